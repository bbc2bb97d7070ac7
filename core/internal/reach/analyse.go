package reach

import (
	"slices"
	"strings"

	"throughline/core/internal/chart"
	"throughline/core/internal/eval"
	"throughline/core/internal/render"
	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

const (
	maxSteps     = 2_000_000
	maxCallDepth = 40
)

// analyser runs the templates on shapes in place of values, down every branch, and fills in a Map.
type analyser struct {
	*Map
	set eval.Set
	// globals gives, for each chart's .Values, the paths that its `global` comes from.
	globals      map[*node][]atom
	calls        map[callKey]*call
	usesTpl      bool
	nodes, steps int

	// The place being followed.
	call  *call
	guard *guard
	site  value.Site
	// args holds the arguments of the commands being followed.
	args []shape
}

// Prepare parses the templates of root and of all its subcharts, enabled or not.
// The function that it returns follows them, and may run while they are rendered.
func Prepare(root *chart.Instance, renderer *render.Renderer) func() *Map {
	a := &analyser{Map: &Map{spelled: spellings{}}, globals: map[*node][]atom{}, calls: map[callKey]*call{}}
	a.root = a.newNode(nil, "")
	var charts []scope
	a.addScope(&charts, root, nil, nil)
	instances := make([]*chart.Instance, len(charts))
	for i, c := range charts {
		instances[i] = c.instance
	}
	set, templates, errors := renderer.Templates(instances)
	a.set, a.incomplete = set, errors != nil
	return func() *Map { return a.followAll(templates, charts) }
}

func (a *analyser) followAll(templates []render.Template, charts []scope) *Map {
	for _, template := range templates {
		a.guard = charts[template.Instance].guard
		a.enter(a.set[template.Name], charts[template.Instance].dot)
	}
	if a.usesTpl {
		for _, c := range charts {
			a.followTexts(c)
		}
	}
	return a.Map
}

// scope is one chart: the dot that its templates start with, and what must hold for it to be on.
type scope struct {
	instance *chart.Instance
	dot      shape
	guard    *guard
}

func (a *analyser) addScope(charts *[]scope, instance *chart.Instance, g *guard, globals []atom) shape {
	values := a.descend(a.root, instance.Scope)
	globals = append(slices.Clip(globals), atom{node: a.child(values, "global")})
	a.globals[values] = globals
	if len(instance.Switches) > 0 {
		enabled := &condition{operator: isEnabled, constant: instance.FullPath}
		for _, s := range instance.Switches {
			enabled.terms = append(enabled.terms, &a.descend(a.root, s.Path).set)
		}
		g = g.and(enabled)
	}
	object := func(fields map[string]shape) shape {
		return shape{atoms: []atom{{dict: &dict{fields: fields, scope: instance.FullPath + "/"}}}}
	}
	upgrade := unknown(&condition{operator: outside})
	fields := map[string]shape{
		"Values":       values.shape(),
		"Release":      object(map[string]shape{"Name": unknown(nil), "Namespace": unknown(nil), "IsUpgrade": upgrade, "IsInstall": upgrade, "Revision": upgrade}),
		"Template":     object(map[string]shape{"Name": unknown(nil), "BasePath": constant(render.BasePath(instance))}),
		"Capabilities": object(map[string]shape{"APIVersions": constant(apiVersions{}), "KubeVersion": unknown(nil)}),
		"Chart":        unknown(nil),
		"Files":        unknown(nil),
	}
	dot := shape{atoms: []atom{{dict: &dict{fields: fields, scope: instance.FullPath}}}}
	*charts = append(*charts, scope{instance, dot, g})
	subcharts := map[string]shape{}
	for _, sub := range instance.All() {
		subcharts[sub.Name] = a.addScope(charts, sub, g, globals)
	}
	fields["Subcharts"] = object(subcharts)
	for name, field := range fields {
		if d := field.atoms[0].dict; d != nil {
			d.scope += name
		}
	}
	return dot
}

// followTexts follows the defaults and files that `tpl` might be given.
func (a *analyser) followTexts(c scope) {
	a.guard = c.guard
	var search func(v value.Value)
	search = func(v value.Value) {
		a.followText(v.Text(), c.dot)
		for _, entry := range v.Map().Entries() {
			a.followText(entry.Key, c.dot)
			search(entry.Value)
		}
		if list := v.List(); list != nil {
			for _, item := range list.Items {
				search(item)
			}
		}
	}
	search(value.Of(c.instance.Chart.Defaults.Values))
	for _, file := range c.instance.Chart.Files {
		if !strings.HasSuffix(file.Name, ".md") && !strings.HasPrefix(file.Name, "ci/") && !strings.HasPrefix(file.Name, "tests/") {
			a.followText(file.Text, c.dot)
		}
	}
}

func (a *analyser) followText(text string, dot shape) {
	if !strings.Contains(text, "{{") || !strings.Contains(text, "Values") && !strings.Contains(text, "include") && !strings.Contains(text, "template") {
		return
	}
	if file, err := eval.Parse(&source.File{Text: text}); err == nil {
		a.enter(file.Body, dot)
	}
}
