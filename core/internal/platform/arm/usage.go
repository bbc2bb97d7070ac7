package arm

import (
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/edit"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

// checkExpressions reads every expression of a scope as it is written, and then reports the declarations that none reads.
func (s *scope) checkExpressions() {
	s.checkNested(s.template)
	for section := range s.template.children() {
		switch strings.ToLower(section.Entry.Key) {
		case parameters:
			for parameter := range section.children() {
				reader{scope: s}.walk(parameter.get("defaultValue"))
			}
		case "functions":
			for namespace := range section.children() {
				for member := range namespace.get("members").children() {
					reader{scope: s, inFunction: true}.walk(member.get("output", "value"))
				}
			}
		case "metadata", "definitions":
		default:
			reader{scope: s, hasVariables: true}.walk(section)
		}
	}
	for _, section := range [...]string{parameters, variables} {
		for _, d := range s.ordered[section] {
			if !d.used {
				s.reportUnused(section, d)
			}
		}
	}
}

type reader struct {
	*scope
	// hasVariables is false where Azure allows none: in a default, and in a user's function.
	hasVariables, inFunction bool
	// lenient is true where Azure may never evaluate the text, so that a fault in it proves nothing.
	lenient bool
}

// checkNested gives each template under owner that has a scope of its own that scope.
func (s *scope) checkNested(owner place) {
	for resource := range owner.get("resources").children() {
		if template, ownScope := s.nestedIn(resource); ownScope {
			s.inner[template.Entry.Value] = s.newScope(template)
			s.inner[template.Entry.Value].checkExpressions()
		} else {
			s.checkNested(template)
		}
		s.checkNested(resource)
	}
}

func (r reader) walk(at place) {
	if !at.exists() || r.inner[at.Entry.Value] != nil {
		return
	}
	if at.is(tree.String) {
		r.read(at.text(), at)
	}
	r.lenient = r.lenient || at.get("condition").exists()
	for child := range at.children() {
		key := child
		key.OnKey = true
		inside := r
		inside.lenient = r.lenient || child.named("metadata") || child.named("comments")
		inside.read(child.Entry.Key, key)
		inside.walk(child)
	}
}

func (r reader) read(written string, at place) {
	text, isExpression := unbracket(written)
	if !isExpression {
		return
	}
	x, err := r.parse(text)
	length := check.Measure{Limit: expressionLength, Subject: "the expression for " + subjectOf(at), Used: characters(text), Spot: at.Spot}
	if err == nil && r.hasVariables && !at.OnKey {
		length.Fixes = func() []report.Fix { return r.splitFix(at, text, x) }
	}
	if r.measure(length); err == nil {
		r.follow(x, at)
		return
	}
	if !r.lenient {
		r.Report("syntax/expression", report.Error, at.Spot, "This expression does not parse: %s. If it is meant as text, start it with [[.", err)
	}
	// It may have been meant to read whatever it names.
	if lower := strings.ToLower(text); (frame{scope: r.scope}).afford(0, len(lower)*(len(r.ordered[parameters])+len(r.ordered[variables]))/16) {
		r.use(parameters, func(name string) bool { return strings.Contains(lower, name) })
		r.use(variables, func(name string) bool { return strings.Contains(lower, name) })
	}
}

// subjectOf names a value by its key, or an item by its list's.
func subjectOf(at place) string {
	if at.OnKey {
		return "a key"
	}
	if at.Entry.KeyRange.Len() > 0 {
		return at.Entry.Key
	}
	path := tree.Path(at.Pointer)
	return tree.Dotted(path[max(len(path)-2, 0):])
}

func (r reader) follow(x *expression, at place) {
	switch {
	case r.inFunction:
		return
	case x.op == opCall && r.declared[x.text] != nil && len(x.args) == 1:
		r.reference(x.text, x.args[0], at)
	case isDeploymentDetail(x):
		return
	case x.calls("deployment"):
		// The whole of it holds the template, and the parameters' values.
		r.use(parameters, func(string) bool { return true })
		r.use(variables, func(string) bool { return true })
	case x.calls("if"):
		r.lenient = true
	}
	for _, arg := range x.args {
		r.follow(arg, at)
	}
}

// isDeploymentDetail reports whether x is a property of deployment() that holds no declarations.
func isDeploymentDetail(x *expression) bool {
	if x.op != opIndex || x.args[1].op != opText {
		return false
	}
	of, key := x.args[0], strings.ToLower(x.args[1].text)
	return of.calls("deployment") && key != "properties" || key == "templatelink" && of.op == opIndex && of.args[0].calls("deployment")
}

func (r reader) reference(section string, name *expression, at place) {
	if name.op != opText {
		prefix, suffix := fixedEnds(name)
		r.use(section, func(name string) bool { return strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) })
	} else if d := r.declared[section][strings.ToLower(name.text)]; d != nil {
		d.used = true
	} else if !r.lenient {
		r.reportUndeclared(section, name.text, at)
	}
}

// fixedEnds returns, in lower case, what every value of a computed name starts and ends with.
func fixedEnds(name *expression) (prefix, suffix string) {
	switch {
	case name.calls("concat") && len(name.args) > 0:
		if first := name.args[0]; first.op == opText {
			prefix = first.text
		}
		if last := name.args[len(name.args)-1]; last.op == opText {
			suffix = last.text
		}
	case name.calls("format") && len(name.args) > 0 && name.args[0].op == opText:
		pattern := name.args[0].text
		prefix, _, _ = strings.Cut(strings.ReplaceAll(pattern, "}", "{"), "{")
		suffix = pattern[strings.LastIndexAny(pattern, "{}")+1:]
	}
	return strings.ToLower(prefix), strings.ToLower(suffix)
}

func (s *scope) use(section string, matches func(name string) bool) {
	for name, d := range s.declared[section] {
		d.used = d.used || !s.budget.Step() || matches(name)
	}
}

// reportUndeclared only warns: Azure fails on such a name when it evaluates it, and the text alone does not prove that it does.
func (s *scope) reportUndeclared(section, name string, at place) {
	s.Report("render/undeclared", report.Warning, at.Spot, "This reads %s('%s'), which the template does not declare. Azure fails when it evaluates that.", section, name)
}

func (s *scope) reportUnused(section string, d *declaration) {
	finding := s.Report("ignored/unread", report.Warning, d.Spot, "The %s %s is declared, but no expression reads it.", strings.TrimSuffix(section, "s"), d.name)
	if finding.OnKey = true; !d.isLoop {
		finding.Fixes = func() []report.Fix { return editorOf(d.place).Delete(tree.Path(d.Pointer)).Fix("Delete it", false) }
	}
}

func editorOf(at place) *edit.Editor {
	doc, _ := parseFile(at.File) // It has parsed once already.
	return edit.New(doc, parseFile)
}
