package render

import (
	"path"
	"slices"

	"throughline/core/internal/chart"
	"throughline/core/internal/eval"
	"throughline/core/internal/value"
)

// plan is what stays the same for as long as the same charts are enabled.
type plan struct {
	charts []plannedChart
	set    eval.Set
	jobs   []job
	errors []error
}

type plannedChart struct {
	chart       *chart.Chart
	fullPath    string
	object      value.Value
	files       *files
	valuesTrace *value.Trace
}

type job struct {
	name                string
	nameValue, basePath value.Value
	instance            int
}

// Trying a switch or a fix needs a plan of its own, and must not cost the usual one.
const keptPlans = 4

func (r *Renderer) plan(instances []*chart.Instance) *plan {
	for i, known := range r.plans {
		if slices.EqualFunc(known.charts, instances, func(c plannedChart, instance *chart.Instance) bool {
			return c.chart == instance.Chart && c.fullPath == instance.FullPath
		}) {
			r.plans[0], r.plans[i] = known, r.plans[0]
			return known
		}
	}
	p := &plan{}
	for _, instance := range instances {
		p.charts = append(p.charts, plannedChart{instance.Chart, instance.FullPath, chartObject(instance), r.filesOf(instance.Chart), valuesTrace(instance)})
	}
	var templates []Template
	p.set, templates, p.errors = r.Templates(instances)
	for _, t := range templates {
		p.jobs = append(p.jobs, job{t.Name, value.Of(t.Name), value.Of(BasePath(instances[t.Instance])), t.Instance})
	}
	r.plans = slices.Insert(r.plans[:min(len(r.plans), keptPlans-1)], 0, p)
	return p
}

// filesOf keeps .Files the same object through edits to other files, so that its readers need not run again.
func (r *Renderer) filesOf(c *chart.Chart) *files {
	for _, p := range r.plans {
		for _, known := range p.charts {
			if slices.Equal(known.files.list, c.Files) {
				return known.files
			}
		}
	}
	return &files{c.Files}
}

// BasePath is .Template.BasePath.
func BasePath(instance *chart.Instance) string { return path.Join(instance.FullPath, "templates") }
