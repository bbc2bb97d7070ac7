package cloudformation

import (
	"strings"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// unindent brings a template in JSON under the limit by the widest indentation that fits. Often half of its bytes are spaces.
func (t *template) unindent() []report.Fix {
	file := t.doc.File
	if file.ReadOnly || t.doc.Root.Style != tree.Flow || !isJSON(file) {
		return nil
	}
	for _, choice := range [...]struct{ step, title string }{{"  ", "Indent by two spaces"}, {" ", "Indent by one space"}, {"", "Remove the indentation"}} {
		if text := reindent(file.Text, choice.step); len(text) <= body.Near() || choice.step == "" && len(text) <= body.Max {
			return []report.Fix{{Title: choice.title, Safe: true, Edits: []report.Edit{{File: file.Path, End: len(file.Text), Text: text}}}}
		}
	}
	return nil
}

// In strict JSON no string spans lines, so the space at a line's start is never content.
func isJSON(file *source.File) bool {
	_, err := tree.ParseJSON(file, tree.JSONSyntax{})
	return err == nil
}

// reindent takes the first indented line for one level.
func reindent(text, step string) string {
	var out strings.Builder
	level := 0
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " \t")
		width := len(line) - len(content)
		if level == 0 {
			level = width
		}
		out.WriteString(strings.Repeat(step, width/max(level, 1)) + content)
	}
	return out.String()
}
