package analysis

import (
	"errors"
	"slices"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/chart"
	"throughline/core/internal/config"
	"throughline/core/internal/eval"
	"throughline/core/internal/parallel"
	"throughline/core/internal/render"
	"throughline/core/internal/report"
	"throughline/core/internal/value"
)

// Pass is one render, with no checks of its output.
type Pass struct {
	// Root and Rendered are nil when the values could not be put together. Err then says why.
	Root       *chart.Instance
	Rendered   *render.Result
	Err        *report.Diagnostic
	Violations []chart.Violation
	// Uses has the user's values, or with none given, the chart's defaults.
	Uses map[value.Place]eval.Use
}

// Render merges the values and runs the templates.
func (a *Analyser) Render(in Input, previous *Result) *Pass {
	var earlier *render.Result
	if previous != nil {
		earlier = previous.Rendered
	}
	// A new key takes seconds in a browser, so none is made for a render that ends at a limit anyway.
	trial := in
	trial.Release.Trial = true
	pass := a.render(trial, earlier)
	if !in.Release.Trial && pass.Rendered != nil && pass.Rendered.NeedsKeys() {
		return a.render(in, pass.Rendered)
	}
	return pass
}

func (a *Analyser) render(in Input, earlier *render.Result) *Pass {
	pass := &Pass{Uses: map[value.Place]eval.Use{}}
	user, err := config.Merge(in.Layers)
	var resolved *chart.Resolved
	if err == nil {
		if in.Adjust != nil {
			in.Adjust(user)
		}
		resolved, err = chart.Resolve(in.Chart, user)
	}
	if err != nil {
		pass.Err = AsDiagnostic(err)
		return pass
	}
	// Nearly every first analysis goes on to ask what the templates can read.
	if earlier == nil && parallel.HasSpareCore() {
		parallel.Ahead(a.reach(resolved.Root))
	}
	pass.Root, pass.Violations = resolved.Root, resolved.Validate()
	pass.Rendered = a.renderer.Render(resolved.Root, in.Release, earlier)

	watched := blame.Configs{Layers: in.Layers}
	if len(in.Layers) == 0 {
		watched.Layers = []*config.Layer{in.Chart.Defaults}
	}
	for _, origin := range resolved.Reads {
		pass.Uses[origin.Place] |= eval.Tested
	}
	for _, file := range pass.Rendered.Files {
		for _, read := range file.Uses {
			if watched.IsUsers(read.File) {
				pass.Uses[read.Place] |= read.Use
			}
		}
	}
	return pass
}

// AsDiagnostic unwraps the error of a stage whose errors are diagnostics.
func AsDiagnostic(err error) *report.Diagnostic {
	if diagnostic, ok := errors.AsType[*report.Diagnostic](err); ok {
		return diagnostic
	}
	return &report.Diagnostic{Code: "input/unreadable", Severity: report.Error, Message: err.Error(), At: report.Location{Line: 1, Column: 1, EndLine: 1, EndColumn: 1}}
}

// Complete reports whether every template ran to its end.
func (p *Pass) Complete() bool {
	return p.Rendered != nil && p.Rendered.SyntaxErrors == nil &&
		!slices.ContainsFunc(p.Rendered.Files, func(file render.File) bool { return file.Failure != nil })
}

// SameOutput reports whether two passes ran alike and wrote the same files and notes.
func (p *Pass) SameOutput(other *Pass) bool {
	return p.Rendered != nil && other.Rendered != nil && len(p.Violations) >= len(other.Violations) && len(p.raised()) >= len(other.raised()) &&
		slices.EqualFunc(p.written(), other.written(), func(a, b render.File) bool {
			return a.Name == b.Name && (a.Failure == nil) == (b.Failure == nil) &&
				(a.Output == b.Output || strings.TrimSpace(a.Text) == strings.TrimSpace(b.Text))
		})
}

func (p *Pass) written() []render.File {
	return slices.DeleteFunc(slices.Clone(p.Rendered.Files), func(file render.File) bool {
		return file.Failure == nil && strings.TrimSpace(file.Text) == ""
	})
}
