package edit

import (
	"slices"
	"strings"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// fragment is a value that is on its way to another key.
type fragment struct {
	// block is what follows the key in an indented map, as if the key were in the first column.
	block string
	// flow is the value for use inside brackets. It is empty when that would lose a comment.
	flow string
}

// Move takes the value at from to the path to. A map merges into a map that is
// already there; any other value that is there makes it fail.
func (e *Editor) Move(from, to []string) *Editor {
	entry, parent := e.find(from)
	if e.failed {
		return e
	}
	existing := e.root().Get(to...)
	if entry.Value.Kind == tree.Map && existing != nil && existing.Kind == tree.Map && len(entry.Value.Entries) > 0 {
		for _, child := range slices.Clone(entry.Value.Entries) {
			e.Move(append(slices.Clip(from), child.Key), append(slices.Clip(to), child.Key))
		}
		return e
	}
	last := len(from) - 1
	if existing == nil && len(to) == len(from) && slices.Equal(to[:last], from[:last]) {
		return e.Rename(entry, to[last])
	}
	e.failed = existing != nil
	moved := e.lift(entry, parent)
	// A key that moves under its own name has to go first. Any other goes last, so that its place in a list holds.
	if len(to) > len(from) && slices.Equal(to[:len(from)], from) {
		e.remove(from, false)
		e.add(to, moved)
	} else {
		e.add(to, moved)
		e.remove(from, false)
	}
	return e
}

func (e *Editor) lift(entry *tree.Entry, parent *tree.Node) fragment {
	start, end := entry.KeyRange.End, entry.End
	if parent.Style == tree.Flow {
		text := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(e.file.Text[start:end]), ":"))
		return fragment{block: ": " + reindent(text, 2), flow: text}
	}
	if e.startsLine(entry.KeyRange.Start) {
		end = e.line(end).End
	}
	moved := fragment{block: reindent(e.file.Text[start:end], -e.column(entry.KeyRange.Start))}
	if len(e.comments(source.Range{Start: entry.KeyRange.Start, End: end}, entry)) == 0 {
		moved.flow = e.flowText(entry.Value)
	}
	return moved
}

func (e *Editor) flowText(node *tree.Node) string {
	switch {
	case node.Kind == tree.Null:
		return "null"
	case node.Kind == tree.String && (node.Style != tree.Plain || strings.ContainsAny(e.file.Slice(node.Range), ",[]{}?\n")):
		return Scalar(node.Text)
	case node.IsScalar():
		return node.Text
	}
	parts := make([]string, len(node.Entries))
	for i, entry := range node.Entries {
		if parts[i] = e.flowText(entry.Value); node.Kind == tree.Map {
			parts[i] = keyLike("", entry.Key) + ": " + parts[i]
		}
	}
	if node.Kind == tree.List {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// Add puts a new key into the map that holds path. block is what follows the key
// where maps are indented (": 1", or ":\n  a: 1"), and flow the same value in brackets.
func (e *Editor) Add(path []string, block, flow string) *Editor {
	e.failed = e.root().Find(path...) != nil || e.failed
	e.add(path, fragment{block, flow})
	return e
}

func (e *Editor) add(path []string, v fragment) {
	depth := len(path) - 1
	for depth > 0 && e.root().Get(path[:depth]...) == nil {
		depth--
	}
	holder, outer := e.find(path[:depth])
	if e.failed {
		return
	}
	node, missing := e.root(), path[depth:]
	if holder != nil {
		node = holder.Value
	}
	own := written(node)
	switch {
	case node.Kind != tree.Map && node.Kind != tree.Null, holder != nil && isAlias(holder):
		e.failed = true
	case holder != nil && len(node.Entries) == 0 && outer.Style != tree.Flow && outer.Kind == tree.Map:
		indent := e.column(holder.KeyRange.Start) + e.indentStep()
		e.insert(e.line(holder.End).End, e.blockLines(missing, v, indent))
		e.replace(source.Range{Start: holder.KeyRange.End, End: holder.End}, ":")
	case node.Kind == tree.Null:
		e.replace(node.Range, "{"+e.flowEntry("", missing, v)+"}")
	case node.Style == tree.Flow && len(own) == 0:
		e.insert(node.Start+1, e.flowEntry(`"`, missing, v))
	case node.Style == tree.Flow:
		last, separator := own[len(own)-1], ", "
		if e.startsLine(last.KeyRange.Start) {
			separator = ",\n" + e.file.Text[e.line(last.KeyRange.Start).Start:last.KeyRange.Start]
		}
		e.insert(last.End, separator+e.flowEntry(e.file.Slice(last.KeyRange), missing, v))
	case len(node.Entries) == 0:
		text := e.blockLines(missing, v, 0) + "\n"
		if e.line(len(e.file.Text)).Len() == 0 {
			text = text[1:]
		}
		e.insert(len(e.file.Text), text)
	default:
		end := node.End
		for _, entry := range own {
			end = max(end, entry.End)
		}
		e.insert(e.line(end).End, e.blockLines(missing, v, e.column(node.Start)))
	}
}

// blockLines writes nested keys and their value, starting with a line break.
func (e *Editor) blockLines(keys []string, v fragment, indent int) string {
	var text strings.Builder
	step := e.indentStep()
	for i, key := range keys {
		if i > 0 {
			text.WriteString(":")
			indent += step
		}
		text.WriteString("\n" + strings.Repeat(" ", indent))
		if _, isIndex := tree.Index(key); isIndex && i > 0 {
			e.failed = true // A list that is not there yet has no item to put this in.
		}
		text.WriteString(keyLike("", key))
	}
	return text.String() + reindent(v.block, indent)
}

func (e *Editor) flowEntry(neighbour string, keys []string, v fragment) string {
	e.failed = e.failed || v.flow == ""
	if len(keys) == 1 {
		return keyLike(neighbour, keys[0]) + ": " + v.flow
	}
	return keyLike(neighbour, keys[0]) + ": {" + e.flowEntry(neighbour, keys[1:], v) + "}"
}

// indentStep is how far the file indents a map inside a map.
func (e *Editor) indentStep() int {
	for _, entry := range written(e.root()) {
		if node := entry.Value; node.Kind == tree.Map && node.Style == tree.Plain && !isAlias(&entry) {
			return max(e.column(node.Start)-e.column(entry.KeyRange.Start), 1)
		}
	}
	return 2
}
