// Package core renders a Helm chart or a cluster config with a trace, and
// reports ignored fields, length limits and type drift on the config line behind each.
package core

import (
	"fmt"
	"io/fs"
	"iter"
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/manifest"
	"throughline/core/internal/reason"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

// Analyze runs both phases once. An error means wrong options or a path that
// cannot be read; a fault in the input is a diagnostic.
func Analyze(fsys fs.FS, options Options) (*Report, error) {
	engine := NewEngine(fsys)
	if _, err := engine.Analyze(options); err != nil {
		return nil, err
	}
	return engine.Finish(), nil
}

// Engine analyses the same files again and again, redoing only what an edit
// touches. Its random values hold still for as long as it lives. One goroutine
// uses it at a time. Call Finish or Close after the last Refine.
type Engine struct {
	loader   loader
	analyser *analysis.Analyser
	// rendered is the last result that got as far as output, which the next may reuse.
	result, rendered *analysis.Result
	report           *Report

	refined bool
	next    func() (*Report, bool)
	stop    func()
}

// NewEngine returns an engine over fsys.
func NewEngine(fsys fs.FS) *Engine {
	return &Engine{loader: loader{fsys: fsys}, analyser: analysis.New(), refined: true}
}

// Analyze is the first phase: one render and its checks. It reads every file again.
func (e *Engine) Analyze(options Options) (*Report, error) {
	return e.analyze(options, changes{all: true})
}

// Update is Analyze for a caller who knows that, since the last call, only the
// named paths were written or removed.
func (e *Engine) Update(options Options, changed ...string) (*Report, error) {
	return e.analyze(options, changes{paths: changed})
}

func (e *Engine) analyze(options Options, changed changes) (result *Report, err error) {
	e.Close()
	defer func() {
		if cause := recover(); cause != nil {
			*e = *NewEngine(e.loader.fsys)
			e.report = &Report{Kind: kindUnknown, Gauges: []Gauge{}, Diagnostics: []Diagnostic{internalFault(options.Path, cause)}}
			result, err = e.report, nil
		}
	}()
	input, err := e.loader.load(options, changed)
	if err != nil {
		return nil, err
	}
	e.result = e.analyser.Run(input, e.rendered)
	if e.result.Surveyed() || len(input.Pasted) > 0 {
		e.rendered = e.result
	}
	e.report, e.refined = e.result.Report(e.result.Findings), false
	return e.report, nil
}

// Refine does one step of the second phase, which proves reasons and tries
// fixes: at most one render. The report is nil unless it has changed. The next
// Analyze or Update drops the steps that are left.
func (e *Engine) Refine() (changed *Report, done bool) {
	if e.refined {
		return nil, true
	}
	defer func() {
		if cause := recover(); cause != nil {
			failed := *e.report
			failed.Diagnostics = append(slices.Clip(failed.Diagnostics), internalFault(e.loader.options.Path, cause))
			e.report, e.refined = &failed, true
			changed, done = e.report, true
		}
	}()
	if e.next == nil {
		e.next, e.stop = iter.Pull(reason.Explain(e.analyser, e.result))
	}
	changed, more := e.next()
	if changed != nil {
		e.report = changed
	}
	if !more {
		e.Close()
	}
	return changed, !more
}

// Finish does all the remaining steps of the second phase, and returns the final report.
func (e *Engine) Finish() *Report {
	for done := false; !done; {
		_, done = e.Refine()
	}
	return e.report
}

// Close drops the remaining steps of the second phase. The engine stays usable.
func (e *Engine) Close() {
	if e.stop != nil {
		e.stop()
	}
	e.next, e.stop, e.refined = nil, nil, true
}

// Manifests returns what `helm template` prints for a report.
func Manifests(r *Report) string { return manifest.Print(r) }

func internalFault(path string, cause any) Diagnostic {
	diagnostic := (&source.File{Path: path}).Errorf(source.Range{}, "input/internal", "Throughline failed on this input, through a fault of its own: %s.", fmt.Sprint(cause))
	diagnostic.Related, diagnostic.Fixes = []report.Related{}, []report.Fix{}
	return *diagnostic
}
