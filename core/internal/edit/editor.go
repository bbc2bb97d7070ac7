// Package edit changes YAML and JSON text by small edits that keep comments and layout.
package edit

import (
	"errors"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Parser reads the kind of file that is being edited.
type Parser func(*source.File) (*tree.Document, error)

// Editor applies steps to one file, parsing it again between them. After a step
// that cannot be done, the rest do nothing and Edits returns nil.
type Editor struct {
	original, file *source.File
	doc            *tree.Document // nil when file has changed since it was parsed
	parse          Parser
	failed         bool
}

// New starts from a document that parse has read.
func New(doc *tree.Document, parse Parser) *Editor {
	return &Editor{original: doc.File, file: doc.File, doc: doc, parse: parse, failed: doc.File.ReadOnly}
}

// Edits returns what turns the original text into the edited one.
func (e *Editor) Edits() []report.Edit {
	if e.failed {
		return nil
	}
	var edits []report.Edit
	for _, change := range udiff.Lines(e.original.Text, e.file.Text) {
		edits = append(edits, report.Edit{File: e.file.Path, Start: change.Start, End: change.End, Text: change.New})
	}
	return edits
}

// Fix returns the edits as a list of one fix, or of none.
func (e *Editor) Fix(title string, safe bool) []report.Fix {
	if edits := e.Edits(); edits != nil {
		return []report.Fix{{Title: title, Safe: safe, Edits: edits}}
	}
	return nil
}

// Apply returns a file's text after those of the edits that are for it.
func Apply(file *source.File, edits []report.Edit) (string, error) {
	var own []udiff.Edit
	for _, edit := range edits {
		if edit.File == file.Path {
			own = append(own, udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text})
		}
	}
	text, err := udiff.Apply(file.Text, own)
	if err != nil {
		return "", errors.New("the fix does not fit " + file.Path + ", which has changed since")
	}
	return text, nil
}

func (e *Editor) root() *tree.Node {
	if e.doc == nil && !e.failed {
		var err error
		e.doc, err = e.parse(e.file)
		e.failed = err != nil
	}
	if e.failed {
		return nil
	}
	return e.doc.Root
}

// find returns the entry at path and the map or list that holds it. It fails
// where the path passes through an alias, since the text there is another key's.
func (e *Editor) find(path []string) (entry *tree.Entry, parent *tree.Node) {
	node := e.root()
	for i, key := range path {
		if entry = node.Entry(key); entry == nil || entry.Merged || i < len(path)-1 && isAlias(entry) {
			e.failed = true
			return nil, nil
		}
		parent, node = node, entry.Value
	}
	return entry, parent
}

func isAlias(entry *tree.Entry) bool { return entry.Value.Aliased && entry.Value.End != entry.End }

// replace writes text in the file's own line ends.
func (e *Editor) replace(r source.Range, text string) {
	if e.failed {
		return
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", e.file.LineEnd())
	e.file, e.doc = &source.File{Path: e.file.Path, Text: e.file.Text[:r.Start] + text + e.file.Text[r.End:]}, nil
}

func (e *Editor) insert(at int, text string) { e.replace(source.Range{Start: at, End: at}, text) }

func (e *Editor) line(offset int) source.Range { return e.file.LineRange(e.file.LineOf(offset)) }

func (e *Editor) column(offset int) int { return offset - e.line(offset).Start }

// startsLine reports whether only blanks come before offset on its line.
func (e *Editor) startsLine(offset int) bool {
	return strings.TrimSpace(e.file.Text[e.line(offset).Start:offset]) == ""
}

// afterLine is the start of the line after the one that holds offset.
func (e *Editor) afterLine(offset int) int {
	if i := strings.IndexByte(e.file.Text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(e.file.Text)
}

// written returns a map's own entries, in the order of the text.
func written(node *tree.Node) []tree.Entry {
	entries := slices.DeleteFunc(slices.Clone(node.Entries), func(entry tree.Entry) bool { return entry.Merged })
	slices.SortFunc(entries, func(a, b tree.Entry) int { return a.KeyRange.Start - b.KeyRange.Start })
	return entries
}

// reindent shifts every line but the first.
func reindent(text string, by int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		switch {
		case strings.TrimSpace(line) == "":
		case by >= 0:
			lines[i+1] = strings.Repeat(" ", by) + line
		default:
			lines[i+1] = line[min(-by, len(line)-len(strings.TrimLeft(line, " "))):]
		}
	}
	return strings.Join(lines, "\n")
}
