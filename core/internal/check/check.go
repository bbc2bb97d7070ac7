// Package check is the contract between the engine and a platform's checks.
// A check sees only parsed documents and reports places in them, so generated
// and pasted files get the same checks; the engine traces each place to the config.
package check

import (
	"errors"
	"fmt"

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

// Report adds a finding, and returns it so that the caller can give it a fix.
func (r *Result) Report(code string, severity report.Severity, at Spot, format string, args ...any) *Finding {
	r.Findings = append(r.Findings, Finding{Code: code, Severity: severity, Spot: at, Message: fmt.Sprintf(format, args...)})
	return &r.Findings[len(r.Findings)-1]
}

// Failed adds a parser's error, and reports whether there was one.
func (r *Result) Failed(err error) bool {
	fault, failed := errors.AsType[*report.Diagnostic](err)
	if failed {
		r.Errors = append(r.Errors, fault)
	}
	return failed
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
