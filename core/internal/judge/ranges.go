package judge

import (
	"errors"
	"testing"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Placed fails unless a parser's error is a diagnostic on a line of the file.
func Placed(t *testing.T, file *source.File, err error) {
	t.Helper()
	if d, ok := errors.AsType[*report.Diagnostic](err); !ok || d.At.Line < 1 || d.At.Line > file.LineCount() {
		t.Fatalf("an error with no place: %v", err)
	}
}

// Ranges fails if a node, or anything in it, has a range outside the file's text.
func Ranges(t *testing.T, file *source.File, node *tree.Node) {
	t.Helper()
	if node.Start < 0 || node.Start > node.End || node.End > len(file.Text) {
		t.Fatalf("a range outside the text: %+v", node)
	}
	for _, entry := range node.Entries {
		Ranges(t, file, &tree.Node{Range: entry.Head(file)})
		Ranges(t, file, entry.Value)
	}
}
