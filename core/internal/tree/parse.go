package tree

import (
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

const (
	// MaxDepth is how deep maps and lists may nest.
	MaxDepth = 200
	// Maps up to this size find equal keys faster without an index.
	smallMap = 16
)

// Parse reads the first YAML document in the given range of file. An error is a *report.Diagnostic.
func Parse(file *source.File, within source.Range) (*Document, error) {
	return parse(file, within, &tally{limit: maxValues})
}

// parse adds to size, so that the documents of a file can share one limit.
func parse(file *source.File, within source.Range, size *tally) (*Document, error) {
	if err := checkItems(file, within, maxItems); err != nil {
		return nil, err
	}
	parsed, err := readYAML(file.Slice(within))
	if err != nil {
		return nil, syntaxError(file, within, err)
	}
	return build(file, within, parsed, size, 0)
}

// build converts the library's tree of a text that stands depth levels deep.
func build(file *source.File, within source.Range, parsed *yaml.Node, size *tally, depth int) (*Document, error) {
	doc := &Document{File: file, limit: size.limit, Root: &Node{Range: source.Range{Start: within.Start, End: within.Start}}}
	if len(parsed.Content) == 0 {
		return doc, nil
	}
	b := builder{doc: doc, size: size, scanner: newScanner(file.Text[:within.End], within.Start)}
	root, _ := b.node(parsed.Content[0], -1)
	if b.err != nil {
		return nil, b.err
	}
	doc.Root = root
	if rest := b.skipBlanks(root.End); rest < within.End && !root.IsScalar() && strings.Trim(file.Text[rest:within.End], ".- \t\r\n") != "" && !strings.HasPrefix(file.Text[rest:], "---") {
		doc.Stray = rest
	}
	doc.reparsable = doc.Stray == 0 && b.anchors == nil && !b.irregular && doc.Duplicates == nil && b.deepest+depth < MaxDepth && isPlainLines(file.Slice(within))
	return doc, nil
}

// ParseAll is Parse over a whole file.
func ParseAll(file *source.File) (*Document, error) {
	return Parse(file, source.Range{End: len(file.Text)})
}

// builder turns the YAML library's nodes into ours.
type builder struct {
	*scanner
	doc     *Document
	path    []string
	anchors map[*yaml.Node]anchor
	size    *tally
	deepest int
	err     *report.Diagnostic
	// irregular is set by a tag, a merge key or a key with no colon, whose values depend on more than their own text.
	irregular bool
}

type anchor struct {
	node        *Node
	size, depth int
}

func (b *builder) fail(at source.Range, code, format string, args ...any) {
	if b.err == nil {
		b.err = b.doc.File.Errorf(at, code, format, args...)
	}
}

// node also returns the range as written, which includes any anchor and tag.
// indent is the column of the map or list that holds the node.
func (b *builder) node(from *yaml.Node, indent int) (*Node, source.Range) {
	written := source.Range{Start: b.offset(from.Line, from.Column)}
	if from.Kind == yaml.AliasNode {
		written.End = min(written.Start+1+len(from.Value), len(b.text))
		return b.alias(from, written), written
	}
	start := written.Start
	b.restoreBareTag(from, start)
	if from.Anchor != "" || from.Style&yaml.TaggedStyle != 0 {
		start = b.afterProperties(start, from.Kind != yaml.ScalarNode || from.Value != "" || from.Style != 0 && from.Style != yaml.TaggedStyle)
	}
	sizeBefore, deepestBefore := b.size.values, b.deepest
	b.deepest = len(b.path)
	node := &Node{Range: source.Range{Start: start, End: start}}
	switch {
	case b.err != nil:
	case len(b.path) > MaxDepth:
		b.failTooDeep(node.Range)
	case from.Kind == yaml.ScalarNode:
		b.scalar(node, from, indent)
	default:
		b.collection(node, from)
	}
	b.irregular = b.irregular || from.Style&yaml.TaggedStyle != 0
	if from.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(from.Tag, "!!") {
		node.Tag = from.Tag
	}
	if from.Anchor != "" {
		if b.anchors == nil {
			b.anchors = map[*yaml.Node]anchor{}
		}

		b.anchors[from] = anchor{node, b.size.values - sizeBefore, b.deepest - len(b.path)}
	}
	b.deepest = max(b.deepest, deepestBefore)
	written.End = node.End
	return node, written
}

// restoreBareTag finds the lone ! that the library drops. It makes a scalar a string.
func (b *builder) restoreBareTag(from *yaml.Node, start int) {
	if from.Kind == yaml.ScalarNode && from.Style&yaml.TaggedStyle == 0 && from.Value != "" && start < len(b.text) && b.text[start] == '!' {
		from.Tag, from.Style = "!!str", from.Style|yaml.TaggedStyle
	}
}

func (b *builder) failTooDeep(at source.Range) {
	b.fail(at, "input/too-deep", "Maps and lists nest more than %d levels deep here.", MaxDepth)
}

func (b *builder) alias(from *yaml.Node, at source.Range) *Node {
	target, finished := b.anchors[from.Alias]
	if !finished {
		b.fail(at, "syntax/yaml", "The alias *%s is inside its own anchor, so it would never end.", from.Value)
		return &Node{}
	}
	if !b.size.add(target.size) {
		b.fail(at, "input/too-large", "Aliases expand to more than %d values here.", b.size.limit)
	}
	if b.deepest = max(b.deepest, len(b.path)+target.depth); b.deepest > MaxDepth {
		b.failTooDeep(at)
	}
	target.node.Aliased = true
	return target.node
}

func (b *builder) scalar(node *Node, from *yaml.Node, indent int) {
	at, style := node.Range, Plain
	switch {
	case from.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		style, at.End = Quoted, b.quotedEnd(at.Start)
	case from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		style, at.End = Block, b.blockEnd(at.Start, indent)
	default:
		at.End = b.plainEnd(at.Start, from.Value)
	}
	*node = Node{Kind: String, Text: from.Value}
	switch {
	case from.Style&yaml.TaggedStyle != 0:
		b.applyTag(node, from, at)
	case style == Plain:
		*node = Resolve(from.Value)
	}
	node.Range, node.Style = at, style
}

func (b *builder) applyTag(node *Node, from *yaml.Node, at source.Range) {
	fits := true
	switch from.Tag {
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(node.Text)
		if err != nil {
			b.fail(at, "syntax/yaml", "A !!binary value must be base64.")
		}
		node.Text = string([]rune(string(data)))
	case "!!bool":
		*node = Resolve(node.Text)
		fits = node.Kind == Bool
	case "!!int", "!!float", "!!null":
		*node = Resolve(node.Text)
		fallthrough
	case "!!timestamp":
		fits = from.Decode(new(any)) == nil
	}
	if !fits {
		b.fail(at, "syntax/yaml", "%q cannot be read as %s.", node.Text, from.Tag)
	}
}

func (b *builder) collection(node *Node, from *yaml.Node) {
	indent := b.column(node.Start)
	if from.Kind == yaml.MappingNode {
		b.mapping(node, from, indent)
	} else {
		b.sequence(node, from, indent)
	}
	if from.Style&yaml.FlowStyle != 0 {
		node.Style, node.End = Flow, b.flowEnd(node.Start, node.End)
	}
}

func (b *builder) sequence(node *Node, from *yaml.Node, indent int) {
	node.Kind, node.Entries = List, make([]Entry, 0, len(from.Content))
	for i, item := range from.Content {
		if b.err != nil {
			return
		}
		key := strconv.Itoa(i)
		value, written := b.child(key, item, indent)
		node.Entries = append(node.Entries, Entry{Key: key, Value: value, KeyRange: source.Range{Start: written.Start, End: written.Start}, End: written.End})
		node.End = written.End
	}
}

func (b *builder) child(key string, from *yaml.Node, indent int) (*Node, source.Range) {
	b.path = append(b.path, key)
	node, written := b.node(from, indent)
	if !b.size.add(1) {
		b.fail(written, "input/too-large", "There are more than %d values by this line. Split the file.", b.size.limit)
	}
	if math.IsNaN(node.Number) || math.IsInf(node.Number, 0) {
		b.fail(written, "syntax/yaml", "%s is not a number that JSON can hold. Quote it to keep it as text.", node.Text)
	}
	b.path = b.path[:len(b.path)-1]
	return node, written
}

// key counts a map or list that stands as a key as a level, so that MaxDepth bounds keys in keys.
func (b *builder) key(from *yaml.Node, indent int) (*Node, source.Range) {
	if len(from.Content) > 0 {
		return b.child("", from, indent)
	}
	return b.node(from, indent)
}

func (b *builder) mapping(node *Node, from *yaml.Node, indent int) {
	node.Kind, node.Entries = Map, make([]Entry, 0, len(from.Content)/2)
	entries := entrySet{node: node}
	for pair := range slices.Chunk(from.Content, 2) {
		if b.err != nil {
			return
		}
		key, keyRange := b.key(pair[0], indent)
		if !key.IsScalar() || key.Kind == Null {
			b.fail(keyRange, "syntax/yaml", "A key must be text, and this is a %s. If it is meant as text, such as {{ … }}, quote it.", key.Kind)
		}
		if key.isUnsigned() {
			b.fail(keyRange, "syntax/yaml", "This number is too large for a key. Quote it.")
		}
		entry := Entry{Key: key.AsString(), KeyRange: keyRange}
		var written source.Range
		entry.Value, written = b.child(entry.Key, pair[1], indent)
		entry.End = max(written.End, keyRange.End)
		b.irregular = b.irregular || written.Len() == 0 && !strings.Contains(b.text[min(keyRange.End, written.Start):written.Start], ":")
		node.End = entry.End
		if pair[0].Tag == "!!merge" {
			b.merge(&entries, entry, pair[1].Kind == yaml.SequenceNode)
		} else {
			b.put(&entries, entry)
		}
	}
}

// merge applies `<<` where it stands, so it replaces keys written above it, as in Helm.
func (b *builder) merge(entries *entrySet, merge Entry, isList bool) {
	b.irregular = true
	maps := []Entry{merge}
	if isList {
		maps = merge.Value.Entries
	}
	for _, from := range slices.Backward(maps) {
		if from.Value.Kind != Map {
			b.fail(merge.KeyRange, "syntax/yaml", "<< takes a map, or a list of maps.")
			return
		}
		for _, entry := range from.Value.Entries {
			entry.Merged = true
			b.put(entries, entry)
		}
	}
}

func (b *builder) put(entries *entrySet, entry Entry) {
	if lost, replaced := entries.put(entry); replaced && !lost.Merged {
		b.doc.Duplicates = append(b.doc.Duplicates, Duplicate{Child(Pointer(b.path), entry.Key), lost, entry})
	}
}

// entrySet adds entries to a map node, one for each key.
type entrySet struct {
	node  *Node
	index map[string]int
}

func (s *entrySet) find(key string) int {
	if len(s.node.Entries) <= smallMap {
		return slices.IndexFunc(s.node.Entries, func(e Entry) bool { return e.Key == key })
	}
	if s.index == nil {
		s.index = make(map[string]int, cap(s.node.Entries))
	}
	for i := len(s.index); i < len(s.node.Entries); i++ {
		s.index[s.node.Entries[i].Key] = i
	}
	if i, ok := s.index[key]; ok {
		return i
	}
	return -1
}

func (s *entrySet) put(entry Entry) (lost Entry, replaced bool) {
	i := s.find(entry.Key)
	if i < 0 {
		s.node.Entries = append(s.node.Entries, entry)
		return Entry{}, false
	}
	lost, s.node.Entries[i] = s.node.Entries[i], entry
	return lost, true
}
