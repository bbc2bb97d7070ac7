// Package check is the contract between the engine and a platform's checks.
// A check sees only parsed documents and reports places in them, so generated
// and pasted files get the same checks; the engine traces each place to the config.
package check

import (
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Platform checks the templates of one target other than Kubernetes.
type Platform struct {
	// Name is a pasted template's Report.Kind, and what a pack's throughline/platform annotation says.
	Name string
	// Recognise reports whether a file is one of the platform's templates, even one that does not parse.
	Recognise func(file *source.File) bool
	// FolderSuffix, if set, picks the files of a folder that are checked together.
	FolderSuffix string
	Check        func(input Input) Result
	Limits       func() []*Limit
}

// Input is what a platform checks together: a pasted file, a folder's files, or a pack's output.
type Input struct {
	Files []*source.File
	// Folder has the sorted names of all that is in the folder, when a whole folder is checked.
	Folder []string
	// Open returns another file of the workspace, such as a nested template, or nil.
	Open func(path string) *source.File
}

// Result is what checks found.
type Result struct {
	// Errors are the files that do not parse, or that are past our own limits.
	Errors   []*report.Diagnostic
	Findings []Finding
	Measures []Measure
}

// Spot is a place in a checked file.
type Spot struct {
	File *source.File
	// Entry is the key or item at Pointer. A syntax with no tree of ours makes one with just the ranges.
	Pointer string
	Entry   *tree.Entry
	// OnKey is true when the key is meant, and false when its value is.
	OnKey bool
}

// Range is the text that is meant.
func (s Spot) Range() source.Range {
	if s.OnKey {
		return s.Entry.Head(s.File)
	}
	return s.Entry.Value.Range
}

// Finding is a fault at a place in a file.
type Finding struct {
	Code     string
	Severity report.Severity
	// Message is whole sentences about the output. The engine adds which config value is behind it.
	Message string
	Spot
	// Other is a second place, such as the first of two objects with one name.
	Other *Finding

	// RenameTo is the known key that a faulty key most likely means.
	RenameTo string
	// WantsString is true when the value would be accepted if it were quoted.
	WantsString bool
	// Fixes makes edits to the checked files. The engine calls it for pasted
	// files only, after the first result, and offers those that work.
	Fixes func() []report.Fix
}

// Measure is the size of something that has a limit. The engine makes the
// gauge, and the limit/exceeded or limit/near diagnostic.
type Measure struct {
	// Limit is the row of data that applies.
	Limit *Limit
	// Subject names what was measured: "the name of StatefulSet db".
	Subject string
	// Used is the likely size. Uncertain is how much of that is only an estimate:
	// going over by no more than that is a warning.
	Used, Uncertain int
	Spot
	// Shares break Used down. With none, the text at Spot is what fills it.
	Shares []Share
	// Words, if set, gives Subject and Pointer, which are then empty. It is for measures that are seldom shown.
	Words func() (subject, pointer string)
	// Fixes is as in a Finding.
	Fixes func() []report.Fix
}

// Spell fills in Subject and Pointer, where Words stands for them.
func (m *Measure) Spell() {
	if m.Words != nil {
		m.Subject, m.Pointer = m.Words()
		m.Words = nil
	}
}

// Share is the part of a measure that the text at one place contributes.
type Share struct {
	Spot
	Size int
}

// Limit is one of a platform's limits.
type Limit struct {
	// ID is platform/limit, such as kubernetes/label-value.
	ID   string
	Max  int
	Unit string
	// Severity is that of going over: a warning where the platform may still take it.
	Severity report.Severity
	// Refused, if not 0, is a second and larger size, past which going over is an error.
	Refused int
	// Consequence is a sentence on what happens past Max.
	Consequence string
	// Source says where the number comes from.
	Source string
}
