// Package reason is the second phase. It finds out why a value is ignored, and
// which fixes work, by rendering again with a change made. It claims nothing
// that such a render has not shown.
package reason

import (
	"iter"
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/eval"
	"throughline/core/internal/hint"
	"throughline/core/internal/report"
	"throughline/core/internal/value"
)

// The phase's limits. Past them, the remaining findings stay as the first phase left them.
const (
	maxRenders = 600
	maxSteps   = 2 * eval.MaxSteps
	// maxParsed bounds the bytes of edited files that are parsed again.
	maxParsed = 8 << 20
)

// inquiry is one run of the phase. Each of its find methods takes some findings, and puts better ones in their place.
type inquiry struct {
	analyser *analysis.Analyser
	base     *analysis.Result
	findings []analysis.Finding
	causes   []*cause
	tried    attempts

	yield                  func(*report.Report) bool
	stopped                bool
	renders, steps, parsed int
	valueBytes             int
}

// Explain yields before each render: nil, or the report so far when that has changed. The last report is the final one.
func Explain(analyser *analysis.Analyser, base *analysis.Result) iter.Seq[*report.Report] {
	return func(yield func(*report.Report) bool) {
		q := &inquiry{analyser: analyser, base: base, findings: slices.Clone(base.Findings), yield: yield}
		for _, layer := range base.Layers {
			q.valueBytes += len(layer.Doc.File.Text)
		}
		for _, file := range base.Pasted {
			q.valueBytes += len(file.Text)
		}
		if base.Catalog != nil && base.Surveys != nil {
			q.findEmptied()
			q.findLists()
			q.findPlaces()
			q.findSwitches()
			q.findSwallowed()
			q.findIndecisive()
			q.reportCauses()
		}
		if q.findings = base.Distinct(q.findings); q.renders > 0 && !q.stopped {
			q.stopped = !yield(base.Report(q.findings))
		}
		q.tryFixes()
		gauge := q.measureRelease()
		if !q.stopped {
			final := base.Report(q.findings)
			final.Gauges = analysis.SortGauges(append(final.Gauges, gauge...))
			yield(final)
		}
	}
}

// mayRender hands control back, and reports whether the phase goes on.
func (q *inquiry) mayRender() bool {
	if q.isOver() {
		return false
	}
	// Each render also merges all the values, whatever the templates do.
	q.renders, q.steps = q.renders+1, q.steps+q.valueBytes
	q.stopped = !q.yield(nil)
	return !q.stopped
}

func (q *inquiry) isOver() bool {
	return q.stopped || q.renders >= maxRenders || q.steps > maxSteps || q.parsed > maxParsed
}

// render returns nil when the phase is over, or when nothing could be rendered.
func (q *inquiry) render(in analysis.Input) *analysis.Pass {
	if !q.mayRender() {
		return nil
	}
	pass := q.analyser.Render(in, q.base)
	if pass.Rendered == nil {
		return nil
	}
	q.steps += pass.Rendered.Steps
	return pass
}

// analyse is render with all the checks.
func (q *inquiry) analyse(in analysis.Input) *analysis.Result {
	if !q.mayRender() {
		return nil
	}
	result := q.analyser.Run(in, q.base)
	if result.Rendered != nil {
		q.steps += result.Rendered.Steps
	}
	q.steps += 50 * len(result.Findings)
	for _, out := range result.Outputs() {
		q.steps += len(out.File.Text) / 16
	}
	return result
}

// isRead reports whether a pass used a leaf's value.
func isRead(pass *analysis.Pass, leaf hint.Leaf) bool {
	return pass != nil && pass.Uses[leaf.Place()]&^eval.Present != 0
}

// take removes the findings that match, and returns them.
func (q *inquiry) take(matches func(analysis.Finding) bool) (taken []analysis.Finding) {
	q.findings = slices.DeleteFunc(q.findings, func(f analysis.Finding) bool {
		if matches(f) {
			taken = append(taken, f)
			return true
		}
		return false
	})
	return taken
}

func count(findings []analysis.Finding, matches func(analysis.Finding) bool) (n int) {
	for _, f := range findings {
		if matches(f) {
			n++
		}
	}
	return n
}

func isError(f analysis.Finding) bool { return f.Severity == report.Error }

// written is a template's action as a related place. The text that `tpl` runs has none.
func written(site value.Site, message string) []report.Related {
	if site.File == nil || site.File.Path == "" {
		return nil
	}
	return []report.Related{{Message: message, At: site.File.Locate(eval.ActionAt(site.File, site.Start))}}
}
