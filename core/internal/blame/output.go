// Package blame follows the trace backwards: from a place in the output to the
// config values and the template line behind it.
package blame

import (
	"cmp"
	"slices"
	"strings"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

// Output is a generated file with its trace, or a pasted one, which is its own source.
type Output struct {
	File   *source.File
	Pieces []value.Piece
	Pasted bool
}

// Publish makes the report's form of the file.
func (o *Output) Publish() *report.File {
	file := &report.File{Path: o.File.Path, Text: o.File.Text, Spans: make([]report.Span, 0, len(o.Pieces))}
	pointers, sources := make([]string, 0, len(o.Pieces)/2), make([]string, 0, len(o.Pieces)/2)
	for _, piece := range o.Pieces {
		if piece.Start == piece.End {
			continue
		}
		span := report.Span{
			Start: int(piece.Start), End: int(piece.End), Literal: piece.Role == value.Literal,
			Template: report.Line{File: piece.Site.File.Path, Line: piece.Site.File.LineOf(piece.Site.Start) + int(piece.Skipped)},
		}
		if piece.Trace != nil {
			first := len(pointers)
			for _, origin := range piece.Trace.Origins {
				if origin.Pointer != "" && origin.File != "" {
					pointers, sources = append(pointers, origin.Pointer), append(sources, origin.File)
				}
			}
			if len(pointers) > first {
				span.Pointers, span.Sources = slices.Clip(pointers[first:]), slices.Clip(sources[first:])
			}
		}
		if last := len(file.Spans) - 1; last >= 0 && isBare(span) && isBare(file.Spans[last]) && file.Spans[last].Template == span.Template {
			file.Spans[last].End = span.End
		} else {
			file.Spans = append(file.Spans, span)
		}
	}
	return file
}

func isBare(span report.Span) bool { return !span.Literal && span.Pointers == nil }

// Template returns the place in a template that wrote the start of r.
func (o *Output) Template(r source.Range) (report.Location, bool) {
	pieces := value.Overlapping(o.Pieces, r.Start, max(r.End, r.Start+1))
	if len(pieces) == 0 {
		if len(o.Pieces) == 0 {
			return report.Location{}, false
		}
		pieces = o.Pieces[len(o.Pieces)-1:]
	}
	piece := pieces[max(slices.IndexFunc(pieces, func(p value.Piece) bool { return p.Start < p.End }), 0)]
	template := piece.Site.File
	if piece.Role != value.Literal {
		return template.Locate(piece.Site.Range), true
	}
	before := o.File.Text[piece.Start:min(max(r.Start, int(piece.Start)), int(piece.End))]
	line := template.LineOf(piece.Site.Start) + int(piece.Skipped) + strings.Count(before, "\n")
	return template.Locate(template.LineContent(line)), true
}

// Share is the number of output bytes that one config value accounts for.
type Share struct {
	value.Place
	Size int
	// Line is set for a part of a pasted file.
	Line int
	// Piece is the first piece that the value is in.
	Piece value.Piece
}

// Shares lists the config values behind r, largest first. A piece with several origins is split evenly.
func (o *Output) Shares(r source.Range, keep func(value.Piece) bool) []Share {
	var shares []Share
	index := map[*value.Origin]int{}
	for _, piece := range value.Overlapping(o.Pieces, r.Start, r.End) {
		if piece.Trace == nil || keep != nil && !keep(piece) {
			continue
		}
		size := min(int(piece.End), r.End) - max(int(piece.Start), r.Start)
		for _, origin := range piece.Trace.Origins {
			if origin.File == "" {
				continue
			}
			i, known := index[origin]
			if !known {
				i, index[origin] = len(shares), len(shares)
				shares = append(shares, Share{Place: origin.Place, Piece: piece})
			}
			shares[i].Size += size / len(piece.Trace.Origins)
		}
	}
	return BySize(shares)
}

// BySize puts the largest share first, and equal ones in the order of the output.
func BySize(shares []Share) []Share {
	slices.SortFunc(shares, func(a, b Share) int {
		if a.Size != b.Size {
			return b.Size - a.Size
		}
		return cmp.Or(int(a.Piece.Start-b.Piece.Start), a.Line-b.Line, strings.Compare(a.Pointer, b.Pointer), strings.Compare(a.File, b.File))
	})
	return shares
}
