package terraform

import (
	"fmt"
	"strings"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

// fix is never safe: each one here changes what is deployed, or deletes.
func fix(title string, edits []report.Edit) []report.Fix {
	return []report.Fix{{Title: title, Edits: edits}}
}

func deletion(title string, at *setting) func() []report.Fix {
	return func() []report.Fix { return fix(title, []report.Edit{at.remove()}) }
}

func (s *setting) replace(at source.Range, with string) report.Edit {
	with = strings.ReplaceAll(with, "\n", s.File.LineEnd())
	return report.Edit{File: s.File.Path, Start: at.Start, End: at.End, Text: with}
}

// remove deletes a setting with its comma. Where it has its lines to itself they go too, and no stray blank line is left.
func (s *setting) remove() report.Edit {
	file := s.File
	at := source.Range{Start: s.Entry.KeyRange.Start, End: s.Entry.End}
	at.End = len(file.Text) - len(strings.TrimLeft(file.Text[at.End:], " \t,"))
	first, last := file.LineOf(at.Start), file.LineOf(at.End)
	if file.LineContent(first).Start != at.Start || file.LineRange(last).End != at.End {
		return s.replace(at, "")
	}
	line := func(n int) string {
		if n < 1 || n > file.LineCount() {
			return ""
		}
		return file.Slice(file.LineContent(n))
	}
	switch before, after := line(first-1), line(last+1); {
	case first > 1 && before == "" && (after == "" || after == "}"):
		first--
	case after == "" && (first == 1 || strings.HasSuffix(before, "{")):
		last++
	}
	at = source.Range{Start: file.LineRange(first).Start, End: len(file.Text)}
	if last < file.LineCount() {
		at.End = file.LineRange(last + 1).Start
	}
	return s.replace(at, "")
}

type assignment struct{ key, value string }

// assign sets a block's arguments. New ones, and then the extra lines, go at its end as
// paragraphs of their own, so that the alignment of the others holds.
func (s *setting) assign(wanted []assignment, extra []string) []report.Edit {
	var edits []report.Edit
	var added []assignment
	width := 0
	for _, a := range wanted {
		if written := s.get(a.key); written != nil {
			edits = append(edits, s.replace(written.Entry.Value.Range, a.value))
		} else {
			added, width = append(added, a), max(width, len(a.key))
		}
	}
	file, opening, closing := s.File, s.block.OpenBraceRange.End.Byte, s.block.CloseBraceRange.Start.Byte
	indent, closingLine := "  ", file.LineOf(closing)
	if len(s.children) > 0 {
		if line := file.LineOf(s.children[0].Entry.KeyRange.Start); line != file.LineOf(opening) {
			indent = file.Text[file.LineRange(line).Start:file.LineContent(line).Start]
		}
	}
	var lines strings.Builder
	for i, a := range added {
		if i == 0 {
			lines.WriteString("\n")
		}
		fmt.Fprintf(&lines, "%s%-*s = %s\n", indent, width, a.key, a.value)
	}
	if len(extra) > 0 {
		lines.WriteString("\n" + indent + strings.Join(extra, "\n"+indent) + "\n")
	}
	switch {
	case lines.Len() == 0:
		return edits
	case closingLine == file.LineOf(opening):
		// A block on one line may hold only one argument.
		end := len(strings.TrimRight(file.Text[:closing], " \t"))
		start := min(end, len(file.Text)-len(strings.TrimLeft(file.Text[opening:], " \t")))
		return append(edits, s.replace(source.Range{Start: opening, End: start}, "\n"+indent), s.replace(source.Range{Start: end, End: closing}, "\n"+lines.String()))
	case file.LineContent(closingLine).Start == closing:
		closing = file.LineRange(closingLine).Start
	}
	return append(edits, s.replace(source.Range{Start: closing, End: closing}, lines.String()))
}
