package source

import (
	"errors"
	"strings"
	"testing"

	"throughline/core/internal/report"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"": "", "a": "a", "é\r\n": "é\r\n", "\uFEFFé": "é", "\xff\xfe\xe9\x00\n\x00": "é\n", "\xfe\xff\x00\xe9": "é", "a\xff": "a\xff",
	} {
		if file, err := Decode("a", data); err != nil || file.Text != want {
			t.Errorf("%q: got %+v, %v", data, file, err)
		}
	}
	_, err := Decode("a", string(make([]byte, MaxSize+1)))
	if d := (*report.Diagnostic)(nil); !errors.As(err, &d) || d.Code != "input/too-large" || d.At.Line != 1 {
		t.Errorf("got %v", err)
	}
}

func TestLocateCountsCodePoints(t *testing.T) {
	file := &File{Path: "a", Text: "x\r\n  é😀: y\r\n"}
	start := strings.Index(file.Text, "y")
	want := report.Location{File: "a", Line: 2, Column: 7, EndLine: 3, EndColumn: 1, Excerpt: "  é😀: y"}
	if got := file.Locate(Range{start, len(file.Text) + 9}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := (&File{Text: strings.Repeat("x", maxExcerpt+1)}).Locate(Range{}); got.Excerpt != "" {
		t.Error("a very long line must have no excerpt")
	}
}

func TestLines(t *testing.T) {
	file := &File{Text: "a\r\n\n \tb"}
	for line, want := range map[int]string{-1: "a", 1: "a", 2: "", 3: "b", 9: "b"} {
		if got := file.Slice(file.LineContent(line)); got != want {
			t.Errorf("line %d is %q, want %q", line, got, want)
		}
	}
	if file.LineCount() != 3 || file.LineOf(2) != 1 || file.LineOf(3) != 2 {
		t.Error("a line break belongs to the line that it ends")
	}
}
