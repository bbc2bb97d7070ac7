package heat

import (
	"strings"

	"throughline/core/internal/platform/stack"
	"throughline/core/internal/report"
)

func (d *deployment) checkUnused() {
	for _, t := range d.templates {
		t.checkParameters()
		t.eachCall(t.Root, func(function string, argument, _ stack.Place) bool {
			if r, ok := t.replacement(function, argument); ok {
				t.checkParams(r, argument)
			}
			return true
		})
	}
}

func (t *template) checkParameters() {
	for _, p := range t.Root.At(t.key("Parameters")).Children() {
		switch name := p.Entry.Key; {
		case t.usedParameters[name] || t.anyParameter:
		case t.fragment:
			t.report("ignored/unread", report.Hint, p.Key(), "Nothing in this file uses the parameter %s. It has no effect, unless a file that this one is merged with uses it.", name)
		default:
			finding := t.report("ignored/unread", report.Warning, p.Key(), "Nothing in the template uses the parameter %s, so it has no effect. Use it, or remove it.", name)
			// Heat refuses a property, or a member of a parameter group, that has no parameter.
			if t.owner == nil && !t.Root.At("parameter_groups").Exists() {
				finding.Fixes = stack.Removal(t.doc, p)
			}
		}
	}
}

func (t *template) checkParams(r replacement, argument stack.Place) {
	function := argument.Entry.Key
	// Versions are dates or, from Newton on, the names of releases.
	version := t.doc.Root.TextAt("heat_template_version")
	if function == "str_replace_strict" && (version == "newton" || version != "" && version < "2017-02-24") {
		t.report("schema/invalid", report.Error, argument.Key(), "str_replace_strict needs heat_template_version 2017-02-24 or later, and this template has %s.", version)
	}
	_, unmatched := t.replace(r, false)
	for _, param := range r.params {
		key := param.Entry.Key
		if !unmatched[key] {
			continue
		}
		severity, effect, advice := report.Warning, "it has no effect", "Use it, or remove it."
		if strings.HasSuffix(function, "strict") {
			severity, effect = report.Error, "Heat refuses the call"
		}
		braced := "${" + strings.TrimPrefix(key, "$") + "}"
		meant := strings.HasPrefix(key, "$") && strings.Contains(t.Text(r.template).Sketch(), braced)
		if meant {
			advice = "Params match as plain text, and the template has " + braced + "."
		}
		finding := t.report("ignored/unread", severity, param.Key(), "The param %s matches nothing in the template of this %s, so %s. %s", key, function, effect, advice)
		if meant {
			finding.RenameTo = braced
		} else if len(r.params) > 1 {
			finding.Fixes = stack.Removal(t.doc, param)
		}
	}
}
