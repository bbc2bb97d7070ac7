package value

import (
	"strings"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Place names a config value. It has no offsets, so it holds across edits;
// the file's current tree gives the position.
type Place struct {
	File    string
	Pointer string
}

// Origin is a value as its config file has it.
type Origin struct {
	Place
	// Literal is a bare number or boolean as it was typed: 1.10, 0644, yes.
	Literal string
}

// Trace says what a value owes to the config. It never changes once made.
type Trace struct {
	// Origins are the config values that the whole value depends on.
	Origins []*Origin
	// Exact means that the value is Origins[0] itself, not something computed from it.
	Exact bool
	// Losses are what went wrong on the way here. They count once the value is used.
	Losses []*Loss
	// Pieces replace the above for a string that was put together from parts. They are in order.
	Pieces []Piece
}

// NewTrace returns the trace of a value that stands in a config file.
func NewTrace(origin Origin) *Trace {
	block := &struct {
		trace   Trace
		origin  Origin
		origins [1]*Origin
	}{origin: origin}
	block.origins[0] = &block.origin
	block.trace = Trace{Origins: block.origins[:], Exact: true}
	return &block.trace
}

// Site is a place in a template.
type Site struct {
	File *source.File
	source.Range
}

// Piece is the bytes [Start, End) of a string. It may be empty, so that a
// value which printed as nothing still counts as printed.
type Piece struct {
	Start, End int32
	// Skipped counts the line breaks trimmed from the front of a Literal piece.
	Skipped int32
	Role    Role
	// Cut is true when `trunc` took bytes from the piece.
	Cut bool
	// Site is the template text or action that wrote the piece; nil until one does.
	Site *Site
	// Trace has no pieces of its own. It is nil for what owes nothing to the config.
	Trace *Trace
}

// Role says what a piece's bytes are.
type Role uint8

// The roles of a piece.
const (
	Printed   Role = iota // a value, printed as it is
	Literal               // the template's own text
	Encoded               // a scalar, written by toYaml or toJson
	Key                   // a value's key
	Estimated             // a value's estimated share of compressed data
)

// Loss records that a config value did not come through as it was written.
type Loss struct {
	Kind   LossKind
	Origin *Origin
	// Became is the text, or the other value, that took its place.
	Became string
	// By is the function or keyword that did it, and Site where.
	By   string
	Site *Site
}

// LossKind tells one way of losing a value from another.
type LossKind uint8

// The kinds of loss.
const (
	Drifted   LossKind = iota // its text changed on the way into a string
	Swallowed                 // an explicit false or 0 gave way to a fallback
)

// HasKey reports whether key is the last key of the place's pointer.
func (p Place) HasKey(key string) bool {
	if strings.ContainsAny(key, "~/") {
		return strings.HasSuffix(p.Pointer, tree.Child("", key))
	}
	rest, ok := strings.CutSuffix(p.Pointer, key)
	return ok && strings.HasSuffix(rest, "/")
}
