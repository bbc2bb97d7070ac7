// Package manifest cuts rendered files into documents, and orders and prints them as Helm does.
package manifest

import (
	"strings"
	"unicode"

	"throughline/core/internal/source"
)

const (
	separator = "---"
	blanks    = " \t\n\f\r"
)

// Split finds the documents of a rendered file. As in Helm, any line that starts
// with --- ends one, and only the last keeps its trailing white space.
func Split(text string) []source.Range {
	var documents []source.Range
	add := func(start, end int) {
		if content := strings.TrimLeftFunc(text[start:end], unicode.IsSpace); content != "" {
			documents = append(documents, source.Range{Start: end - len(content), End: end})
		}
	}
	after := func(separatorStart int) int {
		return len(text) - len(strings.TrimLeft(text[separatorStart+len(separator):], blanks))
	}
	start := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	if strings.HasPrefix(text[start:], separator) {
		start = after(start)
	}
	for {
		before, _, found := strings.Cut(text[start:], "\n"+separator)
		if !found {
			add(start, len(text))
			return documents
		}
		add(start, start+len(strings.TrimRight(before, blanks)))
		start = after(start + len(before) + 1)
	}
}
