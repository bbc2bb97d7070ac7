// Package check is the contract between the engine and a platform's checks.
// A check sees only parsed documents and reports places in them, so generated
// and pasted files get the same checks; the engine traces each place to the config.
package check

import (
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Finding is a fault at a place in a document.
type Finding struct {
	Code     string
	Severity report.Severity
	// Message is whole sentences about the output. The engine puts the config value's name before it.
	Message string
	// Doc is the document, and Entry the key or item at Pointer in it.
	Doc     *tree.Document
	Pointer string
	Entry   *tree.Entry
	// OnKey is true when the key is at fault, and false when its value is.
	OnKey bool
	// Other is a second place, such as the first of two objects with one name.
	Other *Finding

	// RenameTo is the known key that a faulty key most likely means.
	RenameTo string
	// WantsString is true when the value would be accepted if it were quoted.
	WantsString bool
}

// Range is the text at fault.
func (f *Finding) Range() source.Range {
	if f.OnKey {
		return f.Entry.KeyRange
	}
	return f.Entry.Value.Range
}

// Measure is the size of something that has a limit. The engine makes the
// gauge, and the limit/exceeded or limit/near diagnostic.
type Measure struct {
	// Limit is the row of data that applies.
	Limit *Limit
	// Subject names what was measured: "the name of StatefulSet db".
	Subject string
	Used    int
	// The place, as in a Finding.
	Doc     *tree.Document
	Pointer string
	Entry   *tree.Entry
	OnKey   bool
}

// Limit is one of a platform's limits.
type Limit struct {
	// ID is platform/limit, such as kubernetes/label-value.
	ID   string
	Max  int
	Unit string
	// Severity is that of going over: a warning where the platform may still take it.
	Severity report.Severity
	// Consequence is a sentence on what happens past Max.
	Consequence string
	// Source says where the number comes from.
	Source string
}

// Result is what checks found.
type Result struct {
	Findings []Finding
	Measures []Measure
}
