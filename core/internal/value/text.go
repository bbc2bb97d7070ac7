package value

import (
	"slices"
	"strings"
)

// Builder puts a string together, keeping the trace of each part.
type Builder struct {
	Bytes  []byte
	Pieces []Piece
}

// Plain appends text that has no trace.
func (b *Builder) Plain(text string) { b.Bytes = append(b.Bytes, text...) }

// Piece appends text as one piece, whose Start and End it fills in.
func (b *Builder) Piece(text string, piece Piece) {
	start := len(b.Bytes)
	b.Plain(text)
	b.Cover(start, piece)
}

// Cover makes one piece of the bytes written since start.
func (b *Builder) Cover(start int, piece Piece) {
	piece.Start, piece.End = int32(start), int32(len(b.Bytes))
	b.Pieces = append(b.Pieces, piece)
}

// Traced appends text with its trace. With a site, every byte lands in a
// piece, and pieces that had no site get this one.
func (b *Builder) Traced(text string, trace *Trace, site *Site) {
	if trace == nil || trace.Pieces == nil {
		if trace == nil && (site == nil || text == "") {
			b.Plain(text)
		} else {
			b.Piece(text, Piece{Site: site, Trace: trace})
		}
		return
	}
	base := int32(len(b.Bytes))
	covered := base
	b.Plain(text)
	for _, piece := range trace.Pieces {
		piece.Start, piece.End = piece.Start+base, piece.End+base
		if site != nil && piece.Start > covered {
			b.Pieces = append(b.Pieces, Piece{Start: covered, End: piece.Start, Site: site})
		}
		if piece.Site == nil {
			piece.Site = site
		}
		b.Pieces, covered = append(b.Pieces, piece), piece.End
	}
	if site != nil && int(covered) < len(b.Bytes) {
		b.Cover(int(covered), Piece{Site: site})
	}
}

// Position is a point in a Builder to come back to.
type Position struct{ bytes, pieces int }

// Position returns the builder's present end.
func (b *Builder) Position() Position { return Position{len(b.Bytes), len(b.Pieces)} }

// Since returns the text written after from.
func (b *Builder) Since(from Position) string { return string(b.Bytes[from.bytes:]) }

// Take removes what was written after from, and returns it as a string value.
func (b *Builder) Take(from Position) Value {
	taken := Of(b.Since(from))
	if pieces := slices.Clone(b.Pieces[from.pieces:]); len(pieces) > 0 {
		for i := range pieces {
			pieces[i].Start -= int32(from.bytes)
			pieces[i].End -= int32(from.bytes)
		}
		taken.Trace = &Trace{Pieces: pieces}
	}
	b.Bytes, b.Pieces = b.Bytes[:from.bytes], b.Pieces[:from.pieces]
	return taken
}

// Text returns a string value's text, and "" for any other value.
func (v Value) Text() string {
	text, _ := v.Data.(string)
	return text
}

// Rewritten gives text, made from the string v, the pieces of v. move maps an
// offset in v to one in text, and is called with offsets that never decrease.
func (v Value) Rewritten(text string, move func(offset int) int) Value {
	rewritten := v.Moved(func(offset int) int { return min(max(move(offset), 0), len(text)) })
	rewritten.Data = text
	return rewritten
}

// Moved is Rewritten for a caller that sets the text afterwards.
func (v Value) Moved(move func(offset int) int) Value {
	if v.Trace == nil {
		return Value{}
	}
	pieces := slices.Clone(v.Trace.Pieces)
	if pieces == nil {
		pieces = []Piece{{End: int32(len(v.Text())), Trace: v.Trace}}
	}
	for i := range pieces {
		pieces[i].Start = int32(move(int(pieces[i].Start)))
		pieces[i].End = int32(move(int(pieces[i].End)))
	}
	return Value{Trace: &Trace{Pieces: pieces}}
}

// Slice returns the bytes [start, end) of the string v. Pieces outside them
// stay, empty: another value there could have changed what is left.
func (v Value) Slice(start, end int, cut bool) Value {
	text := v.Text()
	if start == 0 && end == len(text) {
		return v
	}
	sliced := v.Rewritten(text[start:end], func(offset int) int { return offset - start })
	if v.Trace == nil {
		return sliced
	}
	for i := range sliced.Trace.Pieces {
		piece, was := &sliced.Trace.Pieces[i], Piece{End: int32(len(text))}
		if v.Trace.Pieces != nil {
			was = v.Trace.Pieces[i]
		}
		if was.Role == Literal && int(was.Start) < start {
			piece.Skipped += int32(strings.Count(text[was.Start:min(int(was.End), start)], "\n"))
		}
		piece.Cut = piece.Cut || cut && piece.End-piece.Start < was.End-was.Start
	}
	return sliced
}

// Replace is strings.ReplaceAll on the string v, after a prefix. old must not be empty.
func (v Value) Replace(prefix, old, replacement string) Value {
	text := v.Text()
	next := strings.Index(text, old)
	if next < 0 && prefix == "" {
		return v
	}
	shift := len(prefix)
	return v.Rewritten(prefix+strings.ReplaceAll(text, old, replacement), func(offset int) int {
		for next >= 0 && next+len(old) <= offset {
			shift += len(replacement) - len(old)
			from := next + len(old)
			if next = strings.Index(text[from:], old); next >= 0 {
				next += from
			}
		}
		if next >= 0 && next < offset {
			return next + shift
		}
		return offset + shift
	})
}

// Overlapping returns the pieces that share bytes with [start, end), and the empty ones in or beside it.
func Overlapping(pieces []Piece, start, end int) []Piece {
	first, _ := slices.BinarySearchFunc(pieces, start, func(p Piece, start int) int {
		if int(p.End) < start || int(p.End) == start && p.Start < p.End {
			return -1
		}
		return 1
	})
	last := first
	for last < len(pieces) && (int(pieces[last].Start) < end || int(pieces[last].End) == end) {
		last++
	}
	return pieces[first:last]
}
