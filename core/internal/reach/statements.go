package reach

import (
	"slices"
	"text/template/parse"

	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

type variable struct {
	name string
	shape
}

func (a *analyser) list(list *parse.ListNode, dot shape) {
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
	if n.ElseList != nil {
		a.guard = outer.and(not(holds))
		a.list(n.ElseList, dot)
	}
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
