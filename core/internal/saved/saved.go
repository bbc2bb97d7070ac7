// Package saved finds what an editor, a shell or a web page has done to a file
// that makes it read differently from how it looks. Each diagnostic carries a fix that has not been tried yet.
package saved

import (
	"errors"
	"fmt"
	"strings"

	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

const (
	spaces    = "\u00a0\u2007\u202f\u2002\u2003\u2009"
	invisible = "\u200b\u200c\u200d\u2060\ufeff"
	curly     = "“”‘’"
	// maxEdits bounds one fix. What is left is reported once that has been applied.
	maxEdits = 10_000
)

// lookalikes matches those characters only where YAML's own are meant: in the indent, in a key, after a dash or a colon, and around a whole value.
var lookalikes = pattern.Lazy(strings.NewReplacer("S", spaces, "I", invisible, "Q", curly).Replace(
	`(?m)^(?:[ \t-]*[SI][ \tSI-]*|[ \t-]*[\w./-]*[I][\w./I-]*:|[ \t-]*[\w./"-]+:[ \t]*[SI][ \tSI]*)` +
		`|(?:^[ \t-]*|[:,\[{][ \t]*)(?:“[^Q"\n]*”|‘[^Q"\n]*’)[ \t]*(?:[:,\]}#]|\r?$)`))

var plain = func() *strings.Replacer {
	pairs := []string{"“", `"`, "”", `"`, "‘", "'", "’", "'"}
	for _, r := range spaces {
		pairs = append(pairs, string(r), " ")
	}
	for _, r := range invisible {
		pairs = append(pairs, string(r), "")
	}
	return strings.NewReplacer(pairs...)
}()

// Characters reports non-breaking spaces, invisible characters and curly quotes that stand where syntax is meant.
func Characters(file *source.File) []*report.Diagnostic {
	if !hasLookalike(file.Text) {
		return nil
	}
	doc, err := tree.ParseValues(file)
	if fault, ok := errors.AsType[*report.Diagnostic](err); ok && strings.HasPrefix(fault.Code, "input/") {
		return nil
	}
	var edits []report.Edit
	var lines []int
	// comment is the first # that is not on an earlier line.
	comment := -1
	for at := 0; at < len(file.Text) && len(edits) < maxEdits; {
		m := lookalikes().FindStringIndex(file.Text[at:])
		if m == nil {
			break
		}
		found := source.Range{Start: at + m[0], End: at + m[1]}
		// The colon after a key in curly quotes may also lead to a value in them.
		found.End -= len(file.Slice(found)) - len(strings.TrimRight(file.Slice(found), ":,"))
		at = found.End
		line := file.LineOf(found.Start)
		if start := file.LineRange(line).Start; comment < start {
			before, _, _ := strings.Cut(file.Text[start:], "#")
			comment = start + len(before)
		}
		if text := file.Slice(found); comment >= found.Start && (err != nil || !isText(doc, found.Start+strings.IndexAny(text, spaces+invisible+curly))) {
			edits, lines = append(edits, report.Edit{File: file.Path, Start: found.Start, End: found.End, Text: plain.Replace(text)}), append(lines, line)
		}
	}
	if edits == nil {
		return nil
	}
	first := source.Range{Start: edits[0].Start, End: edits[0].End}
	diagnostic := file.Errorf(first, "syntax/character", "This line has %s, perhaps from a web page. YAML takes it for part of the text.", name(file.Slice(first)))
	if err == nil {
		diagnostic.Severity = report.Warning
	}
	for i, change := range edits[1:min(len(edits), 100)] {
		if lines[i+1] != lines[i] {
			diagnostic.Related = append(diagnostic.Related, report.Related{Message: "here too", At: file.Locate(source.Range{Start: change.Start, End: change.End})})
		}
	}
	diagnostic.Fixes = []report.Fix{{Title: "Use plain spaces and quotes", Safe: true, Edits: edits}}
	return []*report.Diagnostic{diagnostic}
}

// hasLookalike looks for their first bytes before anything slower.
func hasLookalike(text string) bool {
	return (strings.Contains(text, "\xc2") || strings.Contains(text, "\xe2") || strings.Contains(text, "\xef")) && strings.ContainsAny(text, spaces+invisible+curly)
}

// isText reports whether offset is inside a value in quotes or a block, where any character is meant.
func isText(doc *tree.Document, offset int) bool {
	node, _ := doc.Root.At(offset)
	return node != nil && node.IsScalar() && offset > node.Start && (node.Style != tree.Plain || strings.ContainsAny(doc.File.Text[offset:offset+3], curly))
}

func name(text string) string {
	r := []rune(text[strings.IndexAny(text, spaces+invisible+curly):])[0]
	switch {
	case strings.ContainsRune(curly, r):
		return "a curly quote (" + string(r) + ")"
	case strings.ContainsRune(invisible, r):
		return fmt.Sprintf("an invisible character (%U)", r)
	default:
		return fmt.Sprintf("a non-breaking space (%U)", r)
	}
}

// Unread reports text that YAML readers pass over in silence, because it follows the end of the top-level map.
func Unread(doc *tree.Document) []*report.Diagnostic {
	if doc.Stray == 0 {
		return nil
	}
	file := doc.File
	line := file.LineOf(doc.Stray)
	diagnostic := file.Errorf(file.LineContent(line), "ignored/unread", "Nothing from this line on is read: the map above it has ended.")
	diagnostic.Severity = report.Warning
	first := file.LineOf(doc.Root.Start)
	extra := doc.Root.Start - file.LineRange(first).Start - (doc.Stray - file.LineRange(line).Start)
	if extra > 0 && doc.Root.Style == tree.Plain && line > first {
		diagnostic.Message = fmt.Sprintf("Nothing from this line on is read, because it is indented less than the first key, on line %d.", first)
		fix := report.Fix{Title: "Line the keys up", Safe: true}
		for n := first; n < line; n++ {
			if start := file.LineRange(n).Start; file.LineContent(n).Start-start >= extra {
				fix.Edits = append(fix.Edits, report.Edit{File: file.Path, Start: start, End: start + extra})
			}
		}
		diagnostic.Fixes = []report.Fix{fix}
	}
	return []*report.Diagnostic{diagnostic}
}
