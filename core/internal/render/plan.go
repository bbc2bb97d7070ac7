package render

import (
	"path"
	"slices"

	"throughline/core/internal/chart"
	"throughline/core/internal/eval"
	"throughline/core/internal/tree"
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
	name string
	// template is .Template.
	template value.Value
	instance int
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
		p.charts = append(p.charts, plannedChart{instance.Chart, instance.FullPath, chartObject(instance).Freeze(), r.filesOf(instance.Chart), r.valuesTrace(instance)})
	}
	var templates []Template
	p.set, templates, p.errors = r.Templates(instances)
	for _, t := range templates {
		p.jobs = append(p.jobs, job{t.Name, r.templateObject(t.Name, BasePath(instances[t.Instance])), t.Instance})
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

// keptObjects bounds what is kept from plan to plan so that its readers need not run again.
const keptObjects = 10_000

func (r *Renderer) templateObject(name, basePath string) value.Value {
	return r.objects.Get([2]string{name, basePath}, 1, func() value.Value {
		object := value.FromNative(map[string]any{"Name": name, "BasePath": basePath}, nil).Freeze()
		return value.Of((*value.Table)(object.Map()))
	})
}

// valuesTrace names no file: it only says where keys that were missed in .Values belong.
func (r *Renderer) valuesTrace(instance *chart.Instance) *value.Trace {
	pointer := tree.Pointer(instance.Scope)
	return r.traces.Get(pointer, 1, func() *value.Trace { return value.NewTrace(value.Origin{Place: value.Place{Pointer: pointer}}) })
}

// BasePath is .Template.BasePath.
func BasePath(instance *chart.Instance) string { return path.Join(instance.FullPath, "templates") }
