package reach

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"throughline/core/internal/eval"
)

type callKey struct {
	template *eval.Template
	dot      string
}

// call is one template, followed with one shape of dot.
type call struct {
	template  *eval.Template
	caller    *call
	entry     *guard
	variables []variable
	// decisions is what the template's text depends on.
	decisions []*condition
}

// include follows every template that name can be, and returns what its text depends on.
func (a *analyser) include(name, dot shape) shape {
	a.use(name, true)
	names, known := name.keys()
	if !known {
		names = slices.DeleteFunc(slices.Sorted(maps.Keys(a.set)), func(candidate string) bool { return !name.mayBe(candidate) })
	}
	var decisions []*condition
	for _, each := range names {
		if template := a.set[each]; template != nil {
			decisions = append(decisions, a.enter(template, dot)...)
		}
	}
	return unknown(combine(dependsOn, decisions...))
}

func (s shape) mayBe(text string) bool {
	return len(s.atoms) == 0 || slices.ContainsFunc(s.atoms, func(one atom) bool {
		pattern, isText := one.constant.(string)
		parts := strings.Split(pattern, Any)
		return !isText || strings.HasPrefix(text, parts[0]) && strings.HasSuffix(text, parts[len(parts)-1])
	})
}

// enter follows a template once for each shape of dot, and returns what its text depends on.
func (a *analyser) enter(template *eval.Template, dot shape) []*condition {
	var description strings.Builder
	dot.describe(&description, 0)
	key := callKey{template, description.String()}
	a.steps += description.Len() / 16
	if known := a.calls[key]; known != nil {
		if len(known.entry.callers) < maxUses && !slices.Contains(known.entry.callers, a.guard) {
			known.entry.callers = append(known.entry.callers, a.guard)
		}
		return known.decisions
	}
	depth, recursions := 0, 0
	for c := a.call; c != nil; c = c.caller {
		if depth++; c.template == template {
			recursions++
		}
	}
	if a.incomplete = a.incomplete || a.steps > maxSteps || depth > maxCallDepth; a.incomplete || recursions > 1 {
		a.escape(dot)
		return nil
	}
	if depth%8 == 7 {
		runtime.Gosched() // Empties the browser's small stack.
	}
	c := &call{template: template, caller: a.call, entry: &guard{callers: []*guard{a.guard}}, variables: []variable{{"$", dot}}}
	a.calls[key] = c
	outerGuard, outerSite := a.guard, a.site
	a.call, a.guard = c, c.entry
	a.list(template.Tree.Root, dot)
	a.call, a.guard, a.site = c.caller, outerGuard, outerSite
	return c.decisions
}

// decide notes that the running template's text depends on c. Plain tests for emptiness give way first when there are too many.
func (a *analyser) decide(c *condition) {
	if c != nil && (len(a.call.decisions) < maxTerms || c.operator != isSet) && len(a.call.decisions) < 4*maxTerms {
		a.call.decisions = append(a.call.decisions, c)
	}
}

// describe writes a text that is the same for shapes that a template would treat alike.
func (s shape) describe(text *strings.Builder, nesting int) {
	for _, one := range s.atoms {
		switch d := one.dict; {
		case one.node != nil:
			text.WriteString("@" + strconv.Itoa(one.node.id))
		case d == nil:
			fmt.Fprintf(text, "=%#v", one.constant)
		case d.scope != "":
			text.WriteString("$" + d.scope)
		case nesting > maxNesting/2:
			fmt.Fprintf(text, "%p", d)
		default:
			text.WriteByte('{')
			for _, key := range slices.Sorted(maps.Keys(d.fields)) {
				text.WriteString(key + ":")
				d.fields[key].describe(text, nesting+1)
			}
			d.rest.describe(text, nesting+1)
			d.bases.describe(text, nesting+1)
			text.WriteByte('}')
		}
	}
	text.WriteByte(';')
}
