// Package render runs a chart's templates in Helm's order, with Helm's built-in objects.
package render

import (
	"slices"

	"throughline/core/internal/cache"
	"throughline/core/internal/chart"
	"throughline/core/internal/eval"
	"throughline/core/internal/value"
)

// ReleaseFlag stands for a file in the origin of the release's name.
const ReleaseFlag = "--release"

var releaseOrigin = value.NewTrace(value.Origin{Place: value.Place{File: ReleaseFlag}})

// Release is what a render knows besides the chart and its values.
type Release struct {
	Name, Namespace string
	Capabilities    Capabilities
	// Trial marks a render that only answers a question.
	Trial bool
}

// Renderer keeps parsed templates between renders.
type Renderer struct {
	machine *eval.Machine
	parser
	plans   []*plan
	objects *cache.Cache[[2]string, value.Value]
	traces  *cache.Cache[string, *value.Trace]
	// release is the last render's .Release.
	release value.Value
}

// New returns a renderer whose random values hold still for as long as it lives.
func New() *Renderer {
	return &Renderer{
		machine: eval.NewMachine(), parser: parser{map[string][2]*parsedFile{}},
		objects: cache.New[[2]string, value.Value](keptObjects), traces: cache.New[string, *value.Trace](keptObjects),
	}
}

// Result is every template's output, in the order that they ran.
type Result struct {
	Files []File
	// SyntaxErrors are *report.Diagnostic. With any, no template runs.
	SyntaxErrors []error
	Steps        int
}

// File is one template's output, under Helm's Source name.
type File struct {
	Name string
	*eval.Output
}

// Render runs the templates of root and its enabled subcharts. One whose inputs
// are as they were in previous, which may be nil, keeps its output.
func (r *Renderer) Render(root *chart.Instance, release Release, previous *Result) *Result {
	instances := enabled(nil, root)
	plan := r.plan(instances)
	if plan.errors != nil {
		return &Result{SyntaxErrors: plan.errors}
	}
	scopes := scopes{plan: plan, capabilities: value.Of(release.Capabilities), release: r.releaseObject(release)}
	defer r.machine.EndRender()
	scopes.add(root)

	result := &Result{Files: make([]File, 0, len(plan.jobs))}
	earlier := previous.byName()
	var budget eval.Budget
	for i, job := range plan.jobs {
		dot := scopes.dots[job.instance]
		dot.Set("Template", job.template)
		output := r.machine.Run(eval.Job{Set: plan.set, Name: job.name, Dot: dot, Chart: job.instance, Budget: &budget, Previous: earlier(i, job.name), Trial: release.Trial})
		result.Files = append(result.Files, File{job.name, output})
		if budget.Exhausted() || output.Failure != nil && output.Failure.IsLimit() {
			break
		}
	}
	result.Steps = budget.Steps()
	return result
}

// NeedsKeys reports whether a trial stayed within the limits, but with stand-ins for its keys.
func (r *Result) NeedsKeys() bool {
	return slices.ContainsFunc(r.Files, func(f File) bool { return f.StoodIn }) &&
		!slices.ContainsFunc(r.Files, func(f File) bool { return f.Failure != nil && f.Failure.IsLimit() })
}

// byName finds an output. It is usually at the same index as before.
func (r *Result) byName() func(index int, name string) *eval.Output {
	var all map[string]*eval.Output
	return func(index int, name string) *eval.Output {
		switch {
		case r == nil:
			return nil
		case index < len(r.Files) && r.Files[index].Name == name:
			return r.Files[index].Output
		case all == nil:
			all = make(map[string]*eval.Output, len(r.Files))
			for _, file := range r.Files {
				all[file.Name] = file.Output
			}
		}
		return all[name]
	}
}

// enabled lists an instance and then its subcharts, depth first.
func enabled(list []*chart.Instance, instance *chart.Instance) []*chart.Instance {
	list = append(list, instance)
	for _, sub := range instance.Subcharts {
		list = enabled(list, sub)
	}
	return list
}

func (r *Renderer) releaseObject(release Release) value.Value {
	name, _ := r.release.Map().Get("Name")
	if namespace, _ := r.release.Map().Get("Namespace"); name.Data == release.Name && namespace.Data == release.Namespace {
		return r.release
	}
	object := value.FromNative(map[string]any{
		"Namespace": release.Namespace, "IsInstall": true, "IsUpgrade": false, "Revision": 1, "Service": "Helm",
	}, nil)
	object.Map().Set("Name", value.Value{Data: release.Name, Trace: releaseOrigin})
	r.release = object.Freeze()
	return r.release
}

// scopes builds each instance's dot, in the order of enabled.
type scopes struct {
	plan                  *plan
	capabilities, release value.Value
	dots                  []*value.Map
}

func (s *scopes) add(instance *chart.Instance) *value.Map {
	fixed := s.plan.charts[len(s.dots)]
	dot, subcharts := value.NewMap(7), value.NewMap(len(instance.Subcharts))
	s.dots = append(s.dots, dot)
	for _, sub := range instance.Subcharts {
		subcharts.Set(sub.Name, value.Of(s.add(sub)))
	}
	dot.Set("Capabilities", s.capabilities)
	// A copy, because its readers should not run again for a new plan.
	dot.Set("Chart", value.Of(fixed.object.Map().Copy()))
	dot.Set("Files", value.Of(fixed.files))
	dot.Set("Release", s.release)
	dot.Set("Subcharts", value.Of(subcharts))
	dot.Set("Values", value.Value{Data: (*value.Table)(instance.Values), Trace: fixed.valuesTrace})
	return dot
}
