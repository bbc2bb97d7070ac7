// Package assist answers an editor's questions from an analysis: what a value
// became, where a line came from, what may be typed, and what a key means.
package assist

import (
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/blame"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Position is a place in an input. Lines and columns start at 1, and columns count Unicode code points.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// offset is at most the end of the position's line.
func (p Position) offset(file *source.File) int {
	line, column := file.LineRange(p.Line), 1
	for i := range file.Slice(line) {
		if column >= p.Column {
			return line.Start + i
		}
		column++
	}
	return line.End
}

// keyAt returns the key that a cursor is on: the innermost that holds it, or that starts on its line.
func keyAt(r *analysis.Result, at Position) *blame.Key {
	doc := r.Configs.Document(at.File)
	if doc == nil {
		return nil
	}
	content := doc.File.LineContent(at.Line)
	offset := max(at.offset(doc.File), content.Start)
	var key *blame.Key
	for node, path := doc.Root, []string(nil); ; {
		i := slices.IndexFunc(node.Entries, func(e tree.Entry) bool {
			holds := e.KeyRange.Start <= offset && offset <= e.End
			endsOnLine := offset > e.End && e.End > content.Start && node.Style != tree.Flow
			startsOnLine := offset < e.KeyRange.Start && e.KeyRange.Start <= content.End && node.Kind == tree.List && node.Style != tree.Flow
			return !e.Merged && (holds || endsOnLine || startsOnLine)
		})
		if i < 0 {
			break
		}
		entry := &node.Entries[i]
		path = append(slices.Clip(path), entry.Key)
		key, node = &blame.Key{Doc: doc, Path: path, Entry: entry}, entry.Value
	}
	// A blank line or a comment inside a block is no key.
	if key != nil && len(key.Entry.Value.Entries) > 0 && doc.File.LineOf(key.Entry.KeyRange.Start) != at.Line {
		return nil
	}
	return key
}
