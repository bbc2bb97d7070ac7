package reason

import (
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

const renderFailed = "render/failed"

// findEmptied puts a failed render on the empty key that caused it. Null deletes the chart's
// defaults, so the template that fails never sees a value of the user's to blame.
func (q *inquiry) findEmptied() {
	isFailure := func(f analysis.Finding) bool { return f.Code == renderFailed && !q.base.Configs.IsUsers(f.At.File) }
	if !slices.ContainsFunc(q.findings, isFailure) {
		return
	}
	for _, survey := range q.base.Surveys {
		for _, leaf := range survey.Unused {
			if fallback, _ := survey.Default(leaf.Path); leaf.Entry.Value.Kind != tree.Null || fallback.Map().Len() == 0 {
				continue
			}
			if pass := q.render(q.with(nil, unset(leaf.Path))); pass == nil || !pass.Complete() {
				continue
			}
			failure := q.take(isFailure)[0]
			diagnostic := leaf.Diagnostic(renderFailed, report.Error, leaf.Name()+" is null, which deletes the chart's defaults under it. Indent a key below it, or remove it. "+failure.Message)
			diagnostic.Related = []report.Related{{Message: "the template stops here", At: failure.At}}
			q.findings = append(q.findings, analysis.Finding{Diagnostic: diagnostic, Candidates: func() []report.Fix {
				return q.base.Editor(leaf.Doc).Delete(leaf.Path).Fix("Delete it", false)
			}})
			return
		}
	}
}
