package reach

import (
	"slices"
	"text/template/parse"

	"throughline/core/internal/eval"
)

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
	base := len(a.args)
	for i := range words[1:] {
		arg := a.command(words[i+1:i+2], nil, dot)
		a.args = append(a.args, arg)
	}
	a.args = append(a.args, piped...)
	result := a.apply(words[0], slices.Clip(a.args[base:]), dot)
	a.args = a.args[:base]
	return result
}

func (a *analyser) apply(head parse.Node, args []shape, dot shape) shape {
	switch head := head.(type) {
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
	terms, options := make([]*condition, 0, 4), make([]shape, 0, 4)
	var reached *condition
	for i := range len(words) + len(piped) {
		var arg shape
		if i < len(words) {
			arg = a.command(words[i:i+1], nil, dot)
		} else {
			arg = piped[0]
		}
		a.use(arg, false)
		goesOn := arg.condition()
		terms, options = append(terms, goesOn), append(options, arg.onlyWhen(reached))
		if i == len(words)+len(piped)-1 {
			break
		}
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
