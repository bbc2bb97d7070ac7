package reach

import (
	"maps"
	"runtime"
	"slices"
	"strings"
	"text/template/parse"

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
}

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

type variable struct {
	name string
	shape
}

// Prepare parses the templates of root and of all its subcharts, enabled or not.
// The function that it returns follows them, and may run while they are rendered.
func Prepare(root *chart.Instance, renderer *render.Renderer) func() *Map {
	a := &analyser{Map: &Map{root: &node{}, spelled: spellings{}}, globals: map[*node][]atom{}, calls: map[callKey]*call{}}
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
			enabled.terms = append(enabled.terms, &condition{operator: isSet, node: a.descend(a.root, s.Path)})
		}
		g = g.and(enabled)
	}
	object := func(fields map[string]shape) shape {
		return shape{atoms: []atom{{dict: &dict{fields: fields, scope: instance.FullPath + "/"}}}}
	}
	upgrade := unknown(&condition{operator: outside})
	fields := map[string]shape{
		"Values":       {atoms: []atom{{node: values}}},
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

func (a *analyser) decide(c *condition) {
	if c != nil && (len(a.call.decisions) < maxTerms || c.operator != isSet) && len(a.call.decisions) < 4*maxTerms {
		a.call.decisions = append(a.call.decisions, c)
	}
}

func (a *analyser) list(list *parse.ListNode, dot shape) {
	if list == nil {
		return
	}
	for _, n := range list.Nodes {
		if a.incomplete = a.incomplete || a.steps > maxSteps; a.incomplete {
			return
		}
		at := int(n.Position())
		a.site = value.Site{File: a.call.template.Source, Range: source.Range{Start: at, End: at}}
		switch n := n.(type) {
		case *parse.TextNode:
			if !parse.IsEmptyTree(n) {
				a.noteOutput()
			}
		case *parse.ActionNode:
			if result := a.pipeline(n.Pipe, dot); len(n.Pipe.Decl) == 0 {
				a.noteOutput()
				a.use(result, true)
				a.decide(result.condition())
			}
		case *parse.TemplateNode:
			a.decide(a.include(constant(n.Name), a.pipeline(n.Pipe, dot)).truth)
		case *parse.IfNode:
			a.branch(&n.BranchNode, dot)
		case *parse.WithNode:
			a.branch(&n.BranchNode, dot)
		case *parse.RangeNode:
			a.branch(&n.BranchNode, dot)
		}
	}
}

// noteOutput tells each value that the present guard tests that it decides some output.
func (a *analyser) noteOutput() {
	if a.guard.writes {
		return
	}
	a.guard.writes = true
	var tell func(c *condition, depth int)
	tell = func(c *condition, depth int) {
		a.steps++
		if c.node != nil && len(c.node.decides) < maxUses {
			c.node.decides = append(c.node.decides, use{guard: a.guard, site: a.site})
		}
		for _, term := range c.terms {
			if depth < maxNesting/2 {
				tell(term, depth+1)
			}
		}
	}
	for g := a.guard; g.condition != nil; g = g.outer {
		tell(g.condition, 0)
	}
}

func (a *analyser) branch(n *parse.BranchNode, dot shape) {
	outer, variables := a.guard, len(a.call.variables)
	subject := a.pipeline(n.Pipe, dot)
	a.use(subject, false)
	holds := subject.condition()
	a.decide(holds)
	a.guard = outer.and(holds)
	switch n.NodeType {
	case parse.NodeIf:
		a.list(n.List, dot)
	case parse.NodeWith:
		a.list(n.List, subject)
	default:
		a.loop(n, subject)
	}
	a.guard = outer.and(not(holds))
	a.list(n.ElseList, dot)
	a.guard, a.call.variables = outer, a.call.variables[:variables]
}

func (a *analyser) loop(n *parse.BranchNode, over shape) {
	element := a.elements(over)
	for i, declared := range n.Pipe.Decl {
		if i == len(n.Pipe.Decl)-1 {
			*a.variable(declared.Ident[0]) = element
		} else {
			*a.variable(declared.Ident[0]) = unknown(nil)
		}
	}
	before := slices.Clone(a.call.variables)
	a.list(n.List, element)
	// A variable that the body assigned holds that on the next turn, which is not followed again.
	for i, was := range before {
		now := &a.call.variables[i].shape
		for _, one := range now.atoms {
			if one.node == nil || one.node.key != Any || len(was.atoms) == 0 || was.atoms[0].node == nil || slices.ContainsFunc(was.atoms, one.same) {
				continue
			}
			a.escape(shape{atoms: []atom{one}})
			// A dotted name has at least one key, so a walk never ends where it starts.
			if one.node.walked = one.node == one.node.parent.computed; one.node.walked {
				now.atoms = slices.DeleteFunc(slices.Clone(now.atoms), atom{node: one.node.parent}.same)
			}
		}
	}
}

func (a *analyser) variable(name string) *shape {
	for i, known := range slices.Backward(a.call.variables) {
		if known.name == name {
			return &a.call.variables[i].shape
		}
	}
	return &shape{}
}

func (a *analyser) pipeline(pipe *parse.PipeNode, dot shape) shape {
	var result shape
	if pipe == nil {
		return result
	}
	for i, cmd := range pipe.Cmds {
		var piped []shape
		if i > 0 {
			piped = []shape{result}
		}
		result = a.command(cmd.Args, piped, dot)
	}
	for _, declared := range pipe.Decl {
		if name := declared.Ident[0]; pipe.IsAssign {
			// Where the assignment may not run, the variable may keep what it had.
			when := a.guard.local()
			*a.variable(name) = a.union(a.variable(name).onlyWhen(not(when)), result.onlyWhen(when))
		} else {
			a.call.variables = append(a.call.variables, variable{name, result})
		}
	}
	return result
}

func (a *analyser) command(words []parse.Node, piped []shape, dot shape) shape {
	a.steps++
	identifier, isCall := words[0].(*parse.IdentifierNode)
	if isCall && (identifier.Ident == "and" || identifier.Ident == "or") {
		return a.shortCircuit(identifier.Ident == "and", words[1:], piped, dot)
	}
	args := make([]shape, 0, len(words)-1+len(piped))
	for i := range words[1:] {
		args = append(args, a.command(words[i+1:i+2], nil, dot))
	}
	args = append(args, piped...)
	switch head := words[0].(type) {
	case *parse.IdentifierNode:
		return a.function(head.Ident, args)
	case *parse.FieldNode:
		return a.fields(dot, head.Ident, args)
	case *parse.VariableNode:
		return a.fields(*a.variable(head.Ident[0]), head.Ident[1:], args)
	case *parse.ChainNode:
		return a.fields(a.command([]parse.Node{head.Node}, nil, dot), head.Field, args)
	case *parse.PipeNode:
		return a.pipeline(head, dot)
	case *parse.DotNode:
		return dot
	case *parse.StringNode:
		a.spelled.add(head.Text)
		return constant(head.Text)
	case *parse.BoolNode:
		return constant(head.True)
	case *parse.NumberNode:
		return constant(eval.Number(head))
	}
	return shape{}
}

func (a *analyser) fields(from shape, names []string, args []shape) shape {
	for _, name := range names {
		if len(args) == 1 && name == "Has" && slices.ContainsFunc(from.atoms, atom{constant: apiVersions{}}.same) {
			if apis, known := args[0].keys(); known {
				return depending(&condition{operator: hasAPI, constant: apis[0]})
			}
		}
		from = a.field(from, name)
	}
	if len(args) > 0 {
		return a.opaque(args)
	}
	return from
}

func (a *analyser) shortCircuit(isAnd bool, words []parse.Node, piped []shape, dot shape) shape {
	outer := a.guard
	var terms []*condition
	var options []shape
	var reached *condition
	for i := range len(words) + len(piped) {
		var arg shape
		if i < len(words) {
			arg = a.command(words[i:i+1], nil, dot)
		} else {
			arg = piped[0]
		}
		a.use(arg, false)
		terms, options = append(terms, arg.condition()), append(options, arg.onlyWhen(reached))
		goesOn := arg.condition()
		if !isAnd {
			goesOn = not(goesOn)
		}
		a.guard, reached = a.guard.and(goesOn), combine(allOf, reached, goesOn)
	}
	a.guard = outer
	result := a.union(options...)
	if result.truth = combine(anyOf, terms...); isAnd {
		result.truth = combine(allOf, terms...)
	}
	return result
}
