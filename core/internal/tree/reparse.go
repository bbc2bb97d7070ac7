package tree

import (
	"slices"
	"strings"

	"throughline/core/internal/source"
)

// Reparse returns what parsing file would, given d, the parse of an earlier text
// of it. It parses only the entries that differ, which is most of what makes a
// keystroke fast. It returns nil where that is not sure to be right.
func (d *Document) Reparse(file *source.File) *Document {
	// An item makes two values at most, and only a whole parse counts them.
	if !d.reparsable || hasMoreItems(file.Text, d.limit/2) || d.Root.Style != Plain || len(d.Root.Entries) == 0 {
		return nil
	}
	p := patcher{old: d.File.Text, file: file}
	changes := differences(p.old, file.Text)
	// Past this, parsing the parts may cost more than parsing the whole.
	if len(changes) > 8+len(file.Text)/100 {
		return nil
	}
	root := p.block(d.Root, len(p.old), changes, 0, 0)
	if root == nil {
		return nil
	}
	return &Document{File: file, Root: root, reparsable: true, limit: d.limit}
}

// isPlainLines reports whether a text's only line ends are LF and CRLF, and it has no directive or byte order mark.
func isPlainLines(text string) bool {
	for _, odd := range [...]string{"\u0085", "\u2028", "\u2029", "\uFEFF", "\n%"} {
		if strings.Contains(text, odd) {
			return false
		}
	}
	return !strings.HasPrefix(text, "%") && (!strings.Contains(text, "\r") || strings.Count(text, "\r") == strings.Count(text, "\r\n"))
}

// difference says that the old bytes in Range became a text that is grown bytes longer.
type difference struct {
	source.Range
	grown int
}

// differences compares line by line if as many lines remain, and otherwise gives one difference.
func differences(old, changed string) []difference {
	whole := trimCommon(old, changed, 0)
	was, now := old[whole.Start:whole.End], changed[whole.Start:whole.End+whole.grown]
	if strings.Count(was, "\n") != strings.Count(now, "\n") {
		return []difference{whole}
	}
	var found []difference
	for at := whole.Start; ; {
		oldLine, oldRest, more := strings.Cut(was, "\n")
		newLine, newRest, _ := strings.Cut(now, "\n")
		if oldLine != newLine {
			found = append(found, trimCommon(oldLine, newLine, at))
		}
		if !more {
			return found
		}
		at, was, now = at+len(oldLine)+1, oldRest, newRest
	}
}

func trimCommon(old, changed string, base int) difference {
	const stride = 64
	start, same, limit := 0, 0, min(len(old), len(changed))
	for start+stride <= limit && old[start:start+stride] == changed[start:start+stride] {
		start += stride
	}
	for start < limit && old[start] == changed[start] {
		start++
	}
	for start+same+stride <= limit && old[len(old)-same-stride:len(old)-same] == changed[len(changed)-same-stride:len(changed)-same] {
		same += stride
	}
	for start+same < limit && old[len(old)-same-1] == changed[len(changed)-same-1] {
		same++
	}
	return difference{source.Range{Start: base + start, End: base + len(old) - same}, len(changed) - len(old)}
}

type patcher struct {
	old  string
	file *source.File
}

func (p patcher) lineStart(offset int) int { return strings.LastIndexByte(p.old[:offset], '\n') + 1 }

// block patches an indented map or list, which owns the old text up to end. Each
// entry owns the text up to the next one's line. shift is how far the block's start has moved.
func (p patcher) block(node *Node, end int, changes []difference, shift, depth int) *Node {
	patched := *node
	patched.Start += shift
	patched.Entries = slices.Clone(node.Entries)
	for i := range patched.Entries {
		entry := &patched.Entries[i]
		own, owned := 0, end
		if len(changes) > 0 && i+1 < len(node.Entries) {
			next := node.Entries[i+1].KeyRange.Start
			// An item whose dash is on an earlier line does not start a line of its own.
			if owned = p.lineStart(next); node.Kind == List && !strings.Contains(p.old[owned:next], "-") || owned <= entry.KeyRange.Start {
				return nil
			}
		}
		grown := 0
		for ; own < len(changes) && (changes[own].Start < owned || i+1 == len(node.Entries)); own++ {
			grown += changes[own].grown
		}
		switch {
		case own == 0:
			entry.shift(shift)
		case changes[0].Start < entry.KeyRange.End || changes[own-1].End > owned:
			return nil
		case !p.entry(entry, node.Kind, owned, changes[:own], shift, grown, depth):
			return nil
		}
		changes, shift = changes[own:], shift+grown
	}
	patched.End = patched.Entries[len(patched.Entries)-1].End
	return &patched
}

// entry patches the value if that is a block which holds all the changes, and otherwise parses the entry's own lines.
func (p patcher) entry(entry *Entry, holder Kind, end int, changes []difference, shift, grown, depth int) bool {
	start := entry.KeyRange.Start
	if value := entry.Value; value.Style == Plain && len(value.Entries) > 0 {
		if inner := p.block(value, end, changes, shift, depth+1); inner != nil {
			entry.KeyRange = source.Range{Start: start + shift, End: entry.KeyRange.End + shift}
			entry.Value, entry.End = inner, inner.End
			return true
		}
	}
	if p.word(entry, changes, shift, grown) {
		return true
	}
	lines := source.Range{Start: p.lineStart(start) + shift, End: end + shift + grown}
	text := p.file.Slice(lines)
	if lines.End < len(p.file.Text) && !strings.HasSuffix(text, "\n") || strings.Contains(text, "\n---") || strings.Contains(text, "\n...") {
		return false
	}
	parsed, err := readYAML(text)
	if err != nil {
		return false
	}
	doc, err := build(p.file, lines, parsed, &tally{limit: maxValues}, depth)
	if err != nil || !doc.reparsable || (&scanner{text: p.file.Text[:lines.End]}).skipBlanks(doc.Root.End) < lines.End {
		return false
	}
	// The line may start with the dashes of the lists around the entry.
	for node := doc.Root; node.Style == Plain && len(node.Entries) == 1; node = node.Entries[0].Value {
		if found := node.Entries[0]; node.Kind == holder && found.KeyRange.Start == start+shift {
			if holder == List {
				found.Key = entry.Key
			}
			same := found.Key == entry.Key
			*entry = found
			return same
		}
		if node.Kind != List {
			break
		}
	}
	return false
}

// word handles the commonest edit with no parser: one word, bare or in quotes, that is still one word.
func (p patcher) word(entry *Entry, changes []difference, shift, grown int) bool {
	old := entry.Value
	inner := old.Range
	if old.Style == Quoted {
		inner = source.Range{Start: old.Start + 1, End: old.End - 1}
	}
	if !old.IsScalar() || old.Style == Block || changes[0].Start < inner.Start || changes[len(changes)-1].End > inner.End || !isWord(p.old[inner.Start:inner.End]) {
		return false
	}
	text := p.file.Text[inner.Start+shift : inner.End+shift+grown]
	if !isWord(text) {
		return false
	}
	node := Node{Kind: String, Text: text}
	if old.Style == Plain {
		node = Resolve(text)
	}
	node.Style, node.Range = old.Style, source.Range{Start: old.Start + shift, End: old.End + shift + grown}
	entry.KeyRange = source.Range{Start: entry.KeyRange.Start + shift, End: entry.KeyRange.End + shift}
	entry.Value, entry.End = &node, node.End
	return true
}

// isWord reports whether text has nothing that means anything to YAML.
func isWord(text string) bool {
	for i := range len(text) {
		c := text[i]
		isPlain := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '/' || c == '_'
		if !isPlain && (i == 0 || c != '-' && c != '.' && c != '=' && c != '@' && (c != ':' || i == len(text)-1)) {
			return false
		}
	}
	return text != ""
}

func (e *Entry) shift(by int) {
	if by == 0 {
		return
	}
	moved := *e.Value
	moved.Range = source.Range{Start: moved.Start + by, End: moved.End + by}
	moved.Entries = slices.Clone(moved.Entries)
	for i := range moved.Entries {
		moved.Entries[i].shift(by)
	}
	e.KeyRange = source.Range{Start: e.KeyRange.Start + by, End: e.KeyRange.End + by}
	e.Value, e.End = &moved, e.End+by
}
