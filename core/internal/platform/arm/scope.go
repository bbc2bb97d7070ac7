package arm

import (
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

// The two functions that read declarations, which are also the names of their sections.
const (
	parameters = "parameters"
	variables  = "variables"
)

// scope is one template's parameters, variables and functions.
type scope struct {
	*checker
	template place
	// declared is by section, and then by name in lower case.
	declared map[string]map[string]*declaration
	ordered  map[string][]*declaration
	// functions are the user's own, by namespace.name in lower case.
	functions map[string]place
	// inner are the nested templates that have a scope of their own.
	inner map[*tree.Node]*scope
	// supplied are the parameters' values that come from outside, by name in lower case.
	supplied map[string]value
}

type declaration struct {
	place
	name string
	// isLoop is true for an item of the variables' `copy`.
	isLoop              bool
	used, started, done bool
	value               value
}

func (c *checker) newScope(template place) *scope {
	s := &scope{
		checker: c, template: template, ordered: map[string][]*declaration{}, functions: map[string]place{},
		declared: map[string]map[string]*declaration{parameters: {}, variables: {}},
		inner:    map[*tree.Node]*scope{}, supplied: map[string]value{},
	}
	for section, names := range s.declared {
		declare := func(d *declaration) {
			names[strings.ToLower(d.name)], s.ordered[section] = d, append(s.ordered[section], d)
		}
		for entry := range template.get(section).children() {
			if section == parameters || !entry.isLoops() {
				declare(&declaration{place: entry, name: entry.Entry.Key})
				continue
			}
			for loop := range entry.children() {
				declare(&declaration{place: loop, name: loop.get("name").text(), isLoop: true})
			}
		}
	}
	for namespace := range template.get("functions").children() {
		for member := range namespace.get("members").children() {
			s.functions[strings.ToLower(namespace.get("namespace").text()+"."+member.Entry.Key)] = member
		}
	}
	return s
}

// nestedIn returns the template that a deployment holds, and whether its expressions read its own declarations.
func (s *scope) nestedIn(resource place) (template place, ownScope bool) {
	template = resource.get("properties", "template")
	if !strings.EqualFold(resource.get("type").text(), "Microsoft.Resources/deployments") || !template.is(tree.Map) {
		return place{}, false
	}
	option := resource.get("properties", "expressionEvaluationOptions", "scope").text()
	return template, strings.EqualFold(option, "inner") || option == "" && s.template.get("languageVersion").text() == "2.0"
}

// resolve evaluates a declaration once.
func (s *scope) resolve(section string, d *declaration) value {
	if d.done {
		return d.value
	}
	if d.started {
		if s.guesses == 0 {
			s.Report("render/cycle", report.Error, d.Spot, "%s depends on its own value, so Azure cannot work it out.", d.name)
		}
		d.done = true
		return value{}
	}
	d.started = true
	switch f := (frame{scope: s}); {
	case section == parameters:
		d.value = f.parameter(d)
	case d.isLoop:
		d.value = f.loop(d.place)
	default:
		d.value = f.evaluate(d.place)
	}
	d.done = true
	return d.value
}

func (f frame) parameter(d *declaration) value {
	if supplied, ok := f.supplied[strings.ToLower(d.name)]; ok {
		f.measureSupplied(d, supplied)
		return supplied
	}
	var fallback value
	if at := d.get("defaultValue"); at.exists() {
		fallback = f.evaluate(at)
	}
	least := 0
	if at := d.get("minLength"); at.is(tree.Number) {
		least = int(min(max(at.Entry.Value.Number, 0), maxTemplateBytes))
	}
	switch {
	case fallback.kind == str:
		return textOf(fallback.text.Assumed(least))
	case fallback.kind == unknown && strings.HasSuffix(strings.ToLower(d.get("type").text()), "string"):
		return textOf(partial.Unknown(least, 1, d.Spot))
	}
	return fallback.assume()
}

// measureSupplied sets a parameter file's value against the maxLength that the template declares.
func (f frame) measureSupplied(d *declaration, supplied value) {
	most := f.evaluate(d.get("maxLength"))
	if most.number <= 0 || most.number > largestSize || len(supplied.text.Parts) != 1 {
		return
	}
	if at := (place{supplied.text.Parts[0].Spot}); at.File != d.File {
		declared := &check.Limit{
			ID: limits.Prefix + "parameter-length", Max: int(most.number), Unit: unitText, Severity: report.Error,
			Consequence: "That is its maxLength, so Azure refuses the deployment.", Source: "the template's own maxLength",
		}
		f.measure(lengthOf(supplied.text, declared, "the parameter "+d.name, at))
	}
}
