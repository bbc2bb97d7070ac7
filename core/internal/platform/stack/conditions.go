package stack

import (
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/tree"
)

// Truth is a condition's value: known when the defaults decide it, and certain when nothing can change it.
type Truth struct{ Value, Known, Certain bool }

func (t *Evaluator) condition(name string) Truth {
	holds, seen := t.decided[name]
	if !seen {
		t.decided[name] = Truth{} // What a condition that refers to itself sees.
		holds = t.Decide(t.Conditions[name])
		t.decided[name] = holds
	}
	return holds
}

// Decide evaluates a condition, which may be the name of one.
func (t *Evaluator) Decide(p Place) Truth {
	switch function, argument := t.Call(p); function {
	case "":
		if p.Node().Kind == tree.Bool {
			return Truth{p.Node().Bool, true, true}
		}
		return t.condition(p.Node().Text)
	case "Condition":
		return t.condition(argument.Node().Text)
	case "Not":
		if argument.Node().Kind == tree.List {
			argument = argument.At("0")
		}
		holds := t.Decide(argument)
		holds.Value = !holds.Value
		return holds
	case "Equals":
		both := [2]partial.Text{t.Text(argument.At("0")), t.Text(argument.At("1"))}
		_, known := partial.Concat(both[:]...).Likely()
		_, certain := partial.Concat(both[:]...).Exact()
		return Truth{both[0].Sketch() == both[1].Sketch(), known, certain}
	case "And", "Or":
		all := Truth{function == "And", true, true}
		for _, term := range argument.Children() {
			holds := t.Decide(term)
			if holds.Known && holds.Value != all.Value {
				return holds
			}
			all.Known, all.Certain = all.Known && holds.Known, all.Certain && holds.Certain
		}
		return all
	}
	return Truth{}
}
