package render

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"throughline/core/internal/chart"
	"throughline/core/internal/eval"
	"throughline/core/internal/source"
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

// Template is a file that writes output.
type Template struct {
	Name string
	// Instance is an index into the instances that it was listed from.
	Instance int
	file     *source.File
}

// parser keeps the latest parses of each path: the file itself, and a fix that is being tried.
type parser struct{ parsed map[string][2]parsedFile }

type parsedFile struct {
	source *source.File
	isPack bool
	file   *eval.File
	err    error
}

func (p *parser) parse(file *source.File, isPack bool) (*eval.File, error) {
	parse := eval.Parse
	if isPack {
		parse = eval.ParsePack
	}
	recent := p.parsed[file.Path]
	if recent[0].source != file || recent[0].isPack != isPack {
		if recent[1].source != file || recent[1].isPack != isPack {
			recent[1].source, recent[1].isPack = file, isPack
			recent[1].file, recent[1].err = parse(file)
		}
		if recent[0], recent[1] = recent[1], recent[0]; p.parsed == nil {
			p.parsed = map[string][2]parsedFile{}
		}
		p.parsed[file.Path] = recent
	}
	return recent[0].file, recent[0].err
}

// Templates parses the templates of some charts. It returns those that write
// output in Helm's order: deepest first, and then backwards by name.
func (p *parser) Templates(instances []*chart.Instance) (eval.Set, []Template, []error) {
	var all []Template
	for i, instance := range instances {
		for _, file := range instance.Chart.Templates {
			if !strings.EqualFold(instance.Chart.Metadata.Type, "library") || isPartial(file.Name) {
				all = append(all, Template{path.Join(instance.FullPath, file.Name), i, file.File})
			}
		}
	}
	slices.SortFunc(all, func(a, b Template) int {
		return cmp.Or(strings.Count(b.Name, "/")-strings.Count(a.Name, "/"), strings.Compare(b.Name, a.Name))
	})
	set := eval.Set{}
	var errors []error
	for _, template := range all {
		isPack := instances[template.Instance].Chart.Metadata.Annotations[eval.PackAnnotation] == "true"
		if file, err := p.parse(template.file, isPack); err != nil {
			errors = append(errors, err)
		} else {
			set.Add(template.Name, file)
		}
	}
	return set, slices.DeleteFunc(all, func(t Template) bool { return isPartial(t.Name) }), errors
}

func isPartial(name string) bool { return strings.HasPrefix(path.Base(name), "_") }
