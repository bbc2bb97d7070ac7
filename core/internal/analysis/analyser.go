package analysis

import (
	"throughline/core/internal/blame"
	"throughline/core/internal/cache"
	"throughline/core/internal/chart"
	"throughline/core/internal/check"
	"throughline/core/internal/hint"
	"throughline/core/internal/reach"
	"throughline/core/internal/render"
	"throughline/core/internal/report"
)

// Analyser keeps what is slow to work out from one analysis to the next.
type Analyser struct {
	renderer *render.Renderer
	reaches  *cache.Cache[*chart.Chart, func() *reach.Map]
	crds     crdCache
}

// New returns an analyser with empty caches.
func New() *Analyser {
	return &Analyser{
		renderer: render.New(),
		reaches:  cache.New[*chart.Chart, func() *reach.Map](2),
	}
}

// Finding is a diagnostic, with what the second phase needs to go further.
type Finding struct {
	report.Diagnostic
	// Ignored is set for values with no effect.
	Ignored *hint.Ignored
	// Candidates makes fixes that have not been tried yet. It may be nil.
	Candidates func() []report.Fix
}

// Result is one analysis. Nothing changes it once Run has returned.
type Result struct {
	Input
	*Pass
	Findings []Finding
	Configs  blame.Configs
	// Catalog and Surveys are nil unless a chart's templates ran.
	Catalog *hint.Catalog
	Surveys []*hint.Survey

	report   report.Report
	counts   map[string]int
	outputs  []*output
	measures []placed[*check.Measure]
}

// Run analyses an input. It reuses whatever has not changed since previous, which may be nil.
func (a *Analyser) Run(in Input, previous *Result) *Result {
	r := &Result{Input: in, Pass: &Pass{}, Configs: blame.Configs{Layers: in.Layers, Chart: in.Chart}, counts: map[string]int{}}
	r.report.Kind = in.Kind
	for _, note := range in.Notes {
		finding := Finding{Diagnostic: *note, Candidates: func() []report.Fix { return note.Fixes }}
		finding.Fixes = nil
		r.Findings = append(r.Findings, finding)
	}
	switch {
	case in.Unloaded:
		for _, fault := range in.Faults {
			r.add(*fault)
		}
		return r
	case in.Chart != nil:
		r.Pass = a.Render(in, previous)
		r.report.Rendered = r.reportRefusals()
	default:
		r.report.Rendered = true
	}
	r.collectOutputs(previous)
	if platform := in.platform(); platform != nil {
		r.checkPlatform(platform)
	} else {
		a.checkManifests(r)
	}
	r.reportMeasures()
	if r.Surveyed() {
		a.reportIgnored(r)
	}
	r.reportDuplicates()
	return r
}

func (r *Result) add(diagnostic report.Diagnostic) {
	r.Findings = append(r.Findings, Finding{Diagnostic: diagnostic})
}

// hasRoom counts one more finding with a code, and reports whether it is still worth making.
func (r *Result) hasRoom(code string) bool {
	r.counts[code]++
	return r.counts[code] <= hint.MaxFindings
}
