package analysis

import (
	"slices"
	"strings"

	"throughline/core/internal/edit"
	"throughline/core/internal/eval"
	"throughline/core/internal/hint"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

// raised lists the diagnostics that a pack's templates made with `diagnose`.
func (p *Pass) raised() []eval.Raised {
	var all []eval.Raised
	for _, file := range p.Rendered.Files {
		all = append(all, file.Raised...)
	}
	return all
}

// reportRaised puts each on the user's value, or with none, in the template.
func (r *Result) reportRaised() {
	for _, raised := range r.raised() {
		finding := Finding{Diagnostic: report.Diagnostic{Code: raised.Code, Severity: raised.Severity, Message: raised.Message, At: raised.Site.File.Locate(raised.Site.Range)}}
		if raised.Origin != nil {
			if key := r.Configs.Find(raised.Origin.Place); key != nil {
				finding.Diagnostic = key.Diagnostic(raised.Code, raised.Severity, raised.Message)
				if fix := raised.Fix; fix != nil {
					finding.Candidates = func() []report.Fix {
						return r.Editor(key.Doc).Set(tree.Path(fix.Pointer), edit.Scalar(fix.Value)).Fix(fix.Title, fix.Safe)
					}
				}
			}
		}
		r.Findings = append(r.Findings, finding)
	}
}

// unexplained drops the leaves in a block that the pack has itself reported as ignored.
func (r *Result) unexplained(leaves []hint.Leaf) []hint.Leaf {
	for _, raised := range r.raised() {
		if raised.Origin != nil && strings.HasPrefix(raised.Code, "ignored/") {
			leaves = slices.DeleteFunc(leaves, func(leaf hint.Leaf) bool {
				place := leaf.Place()
				return place.File == raised.Origin.File && tree.Within(place.Pointer, raised.Origin.Pointer)
			})
		}
	}
	return leaves
}
