package analysis

import (
	"fmt"
	"slices"
	"sync"

	"throughline/core/internal/blame"
	"throughline/core/internal/chart"
	"throughline/core/internal/config"
	"throughline/core/internal/hint"
	"throughline/core/internal/reach"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

func (r *Result) catalog() *hint.Catalog {
	if r.Catalog == nil {
		r.Catalog = &hint.Catalog{Root: r.Root, Capabilities: r.Release.Capabilities, Rendered: r.Rendered}
	}
	return r.Catalog
}

func (a *Analyser) reach(root *chart.Instance) func() *reach.Map {
	return a.reaches.Get(root.Chart, 1, func() func() *reach.Map { return sync.OnceValue(reach.Prepare(root, a.renderer)) })
}

func (a *Analyser) reportIgnored(r *Result) {
	r.reportRaised()
	catalog := r.catalog()
	catalog.Reach = sync.OnceValue(func() *reach.Map { return a.reach(r.Root)() })
	if len(r.Layers) == 0 {
		r.reportForAuthor()
		return
	}
	merged := sync.OnceValue(func() *value.Map {
		user, _ := config.Merge(r.Layers) // It has merged once already.
		return user
	})
	for _, layer := range r.Layers {
		survey := hint.NewSurvey(catalog, layer, r.Uses)
		survey.Unused, survey.Decisive = r.unexplained(survey.Unused), r.unexplained(survey.Decisive)
		r.Surveys = append(r.Surveys, survey)
		if len(survey.Unused) > 0 {
			overridden, rest := survey.Overrides(merged(), r.Configs)
			r.addIgnored(overridden)
			r.addIgnored(survey.Classify(rest, r.isPack(), r.Complete()))
		}
	}
}

func (r *Result) addIgnored(found []hint.Ignored) {
	for i := range found {
		// A key that the schema forbids has its error already. That error gets the reasons and fixes.
		if refused := slices.IndexFunc(r.Findings[:min(len(r.Findings), maxDiagnostics)], func(f Finding) bool {
			return f.Code == "schema/unknown" && f.At == found[i].At
		}); refused >= 0 {
			r.Findings[refused].Ignored = &found[i]
		} else {
			r.Findings = append(r.Findings, Finding{Diagnostic: found[i].Diagnostic, Ignored: &found[i]})
		}
	}
}

// reportForAuthor looks at the chart's own files, when there are no values to look at.
func (r *Result) reportForAuthor() {
	r.addIgnored(hint.NewSurvey(r.Catalog, r.Chart.Defaults, r.Uses).DeadDefaults())
	for _, file := range r.Chart.Files {
		if file.Name != "questions.yaml" && file.Name != "questions.yml" {
			continue
		}
		// Helm does not read this file, so its faults are not ours to report.
		if doc, err := tree.ParseAll(file.File); err == nil {
			for _, diagnostic := range r.Catalog.DeadQuestions(doc) {
				r.add(diagnostic)
			}
		}
	}
}

func (r *Result) reportDuplicates() {
	layers := r.Layers
	if len(layers) == 0 && r.Chart != nil {
		layers = []*config.Layer{r.Chart.Defaults}
	}
	for _, layer := range layers {
		for _, duplicate := range layer.Doc.Duplicates[:min(len(layer.Doc.Duplicates), hint.MaxFindings)] {
			path := tree.Path(duplicate.Pointer)
			lost := &blame.Key{Doc: layer.Doc, Path: path, Entry: &duplicate.Lost}
			winner := &blame.Key{Doc: layer.Doc, Path: path, Entry: &duplicate.Winner}
			message := fmt.Sprintf("%s is set again on line %d, which replaces this whole.", lost.Name(), winner.Location().Line)
			if duplicate.Winner.Merged {
				message = fmt.Sprintf("%s is replaced by the << below it. Helm reads keys in order, so put the << first.", lost.Name())
			}
			diagnostic := lost.Diagnostic(hint.Duplicate, report.Warning, message)
			diagnostic.Related = []report.Related{winner.Related("this one wins")}
			r.Findings = append(r.Findings, Finding{Diagnostic: diagnostic, Candidates: func() []report.Fix { return r.duplicateFixes(lost) }})
		}
	}
}

// duplicateFixes first gives the lost key a name of its own, since a path leads only to the winner.
func (r *Result) duplicateFixes(lost *blame.Key) []report.Fix {
	const interim = "throughline-duplicate"
	aside := append(slices.Clone(lost.Path[:len(lost.Path)-1]), interim)
	return slices.Concat(
		r.Editor(lost.Doc).Rename(lost.Entry, interim).Move(aside, lost.Path).Fix("Merge it into the later block", true),
		r.Editor(lost.Doc).Rename(lost.Entry, interim).Delete(aside).Fix("Delete the earlier one", false),
	)
}

// Surveyed reports whether a chart's templates ran, so that Catalog can be asked.
func (r *Result) Surveyed() bool { return r.Rendered != nil && r.Rendered.SyntaxErrors == nil }

// Effective returns the value that templates are given at path, before any of them changes it.
func (r *Result) Effective(path []string) value.Value {
	user, _ := config.Merge(r.Layers) // Both steps have succeeded once already.
	resolved, _ := chart.Resolve(r.Chart, user)
	return (&hint.Catalog{Root: resolved.Root}).ValueAt(path)
}
