// Package source holds input text, and turns byte offsets into lines and columns.
package source

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"throughline/core/internal/report"
)

// MaxSize is Helm's limit on one file of a chart. It holds for every input.
const MaxSize = 5 << 20

const (
	maxExcerpt = 400
	stride     = 1024
)

// File is the text of one input or output.
type File struct {
	Path string
	Text string
	// ReadOnly marks text that no fix may edit: a flag, or a file of an archive or a pack.
	ReadOnly bool
	// UTF16 is how the file is saved. Text is always UTF-8.
	UTF16 bool
	// CR is set when the file is saved with a lone CR for each LF of Text.
	CR bool

	lineStarts []int
	// charsBefore has a count for each stride of bytes, once a column of a long line has been asked for.
	charsBefore []int
}

// Range is the bytes [Start, End) of a file's text.
type Range struct{ Start, End int }

// Len is the number of bytes in r.
func (r Range) Len() int { return r.End - r.Start }

// Decode reads UTF-8, or UTF-16 with a byte order mark. Line ends stay as they are.
func Decode(path, data string) (*File, error) {
	file := &File{Path: path}
	if len(data) > MaxSize {
		return nil, file.Errorf(Range{}, "input/too-large", "%s has %d bytes, and the limit for one file is %d.", path, len(data), MaxSize)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, file.Errorf(Range{}, "input/encoding", "%s is not readable text: %v.", path, err)
	}
	file.Text, file.UTF16 = text, len(data) > 0 && data[0] >= 0xfe
	return file, nil
}

// WithLineFeeds returns f, or if all its lines end in a lone CR, a copy with LF for each. Offsets hold.
func (f *File) WithLineFeeds() *File {
	if strings.Contains(f.Text, "\n") || !strings.Contains(f.Text, "\r") {
		return f
	}
	return &File{Path: f.Path, Text: strings.ReplaceAll(f.Text, "\r", "\n"), ReadOnly: f.ReadOnly, UTF16: f.UTF16, CR: true}
}

// Errorf returns an error diagnostic at r.
func (f *File) Errorf(r Range, code, format string, args ...any) *report.Diagnostic {
	return &report.Diagnostic{Code: code, Severity: report.Error, Message: fmt.Sprintf(format, args...), At: f.Locate(r)}
}

// Locate gives r as lines and columns.
func (f *File) Locate(r Range) report.Location {
	at := report.Location{File: f.Path}
	at.Line, at.Column = f.position(r.Start)
	at.EndLine, at.EndColumn = f.position(r.End)
	if line := f.LineRange(at.Line); line.Len() <= maxExcerpt {
		at.Excerpt = f.Slice(line)
	}
	return at
}

// Slice returns the text in r.
func (f *File) Slice(r Range) string { return f.Text[r.Start:r.End] }

// LineOf returns the number of the line that holds offset.
func (f *File) LineOf(offset int) int {
	return sort.SearchInts(f.lines(), offset+1)
}

// LineCount counts the lines, including an empty one after a final line break.
func (f *File) LineCount() int { return len(f.lines()) }

// LineRange returns a line without its line end. A number out of range gives the nearest line.
func (f *File) LineRange(line int) Range {
	starts := f.lines()
	line = min(max(line, 1), len(starts))
	r := Range{starts[line-1], len(f.Text)}
	if line < len(starts) {
		r.End = starts[line] - 1
	}
	if r.Len() > 0 && f.Text[r.End-1] == '\r' {
		r.End--
	}
	return r
}

// LineEnd is how the file's first line ends: CRLF, or else LF.
func (f *File) LineEnd() string {
	if strings.HasPrefix(f.Text[f.LineRange(1).End:], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// LineContent returns a line without its indent and line end.
func (f *File) LineContent(line int) Range {
	r := f.LineRange(line)
	r.Start = r.End - len(strings.TrimLeft(f.Slice(r), " \t"))
	return r
}

func (f *File) position(offset int) (line, column int) {
	offset = min(max(offset, 0), len(f.Text))
	line = f.LineOf(offset)
	start := f.lineStarts[line-1]
	if offset-start > stride {
		return line, f.charsUpTo(offset) - f.charsUpTo(start) + 1
	}
	return line, countChars(f.Text[start:offset]) + 1
}

func (f *File) charsUpTo(offset int) int {
	if f.charsBefore == nil {
		for at, count := 0, 0; at <= len(f.Text); at += stride {
			f.charsBefore = append(f.charsBefore, count)
			count += countChars(f.Text[at:min(at+stride, len(f.Text))])
		}
	}
	return f.charsBefore[offset/stride] + countChars(f.Text[offset-offset%stride:offset])
}

// countChars counts first bytes, so that a text may be cut anywhere.
func countChars(text string) (count int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}

func (f *File) lines() []int {
	if f.lineStarts == nil {
		f.lineStarts = make([]int, 1, strings.Count(f.Text, "\n")+1)
		for at := 0; ; {
			next := strings.IndexByte(f.Text[at:], '\n')
			if next < 0 {
				break
			}
			at += next + 1
			f.lineStarts = append(f.lineStarts, at)
		}
	}
	return f.lineStarts
}
