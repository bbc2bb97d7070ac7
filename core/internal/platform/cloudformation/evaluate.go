package cloudformation

import (
	"strconv"
	"strings"

	"throughline/core/internal/platform/partial"
	"throughline/core/internal/tree"
)

// The least and the likely size of what only a deployment knows.
var (
	pseudoSizes = map[string][2]int{
		"AWS::AccountId": {12, 12}, "AWS::Partition": {3, 3}, "AWS::Region": {9, 9},
		"AWS::StackId": {80, 110}, "AWS::StackName": {1, 20}, "AWS::URLSuffix": {10, 13},
	}
	handleSize = [2]int{200, 450}
	otherSize  = [2]int{0, 30}
)

func unknown(size [2]int, at place) partial.Text {
	return partial.Unknown(size[0], size[1], at.value())
}

// text evaluates p to a string.
func (t *template) text(p place) partial.Text {
	if !t.budget.Step() {
		return unknown(otherSize, p)
	}
	return t.paid(t.evaluate(p), p)
}

func (t *template) paid(text partial.Text, at place) partial.Text {
	if !t.budget.Spend(text) {
		return unknown(otherSize, at)
	}
	return text
}

func (t *template) evaluate(p place) partial.Text {
	switch function, argument := p.call(); function {
	case "":
		if p.exists() && p.node().IsScalar() {
			return partial.Known(p.node().TextAt(), p.value())
		}
	case "Ref":
		return t.ref(argument.node().Text, p)
	case "Sub":
		return t.sub(argument)
	case "Base64":
		return t.text(argument).Base64()
	case "Join":
		return t.join(t.text(argument.at("0")), argument.at("1"))
	case "If":
		return t.choose(argument, t.text)
	case "FindInMap":
		return t.findInMap(argument)
	case "Select":
		index, certain := t.text(argument.at("0")).Exact()
		if function, list := argument.at("1").call(); certain && function == "" && list.at(index).exists() {
			return t.text(list.at(index))
		}
	}
	return unknown(otherSize, p)
}

func (t *template) ref(name string, at place) partial.Text {
	if parameter, ok := t.parameters[name]; ok {
		least, _ := strconv.Atoi(parameter.node().TextAt("MinLength"))
		least = min(max(least, 0), parameterValue.Max)
		// The default of an SSM type names the value, and is not the value.
		if fallback := parameter.at("Default"); fallback.exists() && fallback.node().IsScalar() && !strings.Contains(parameter.node().TextAt("Type"), "SSM") {
			return partial.Known(fallback.node().TextAt(), fallback.value()).Assumed(least)
		}
		return unknown([2]int{least, otherSize[1]}, at)
	}
	if size, ok := pseudoSizes[name]; ok {
		return unknown(size, at)
	}
	switch {
	case name == "AWS::NoValue":
		return partial.Text{}
	case t.typeOf(name) == handleType:
		return unknown(handleSize, at)
	}
	return unknown(otherSize, at)
}

func (t *template) typeOf(resource string) string { return t.resources[resource].node().TextAt("Type") }

func (t *template) sub(argument place) partial.Text {
	body, given := argument, map[string]partial.Text{}
	if argument.node().Kind == tree.List {
		body = argument.at("0")
		for _, variable := range argument.at("1").children() {
			given[variable.Entry.Key] = t.text(variable)
		}
	}
	if function, _ := body.call(); function != "" || !body.exists() || !body.node().IsScalar() {
		return unknown(otherSize, argument)
	}
	var parts []partial.Text
	scanSub(body.node().Text, func(literal string) {
		parts = append(parts, partial.Known(literal, body.value()))
	}, func(name string) {
		text, ok := given[name]
		if !ok {
			text = t.ref(name, body)
		}
		parts = append(parts, t.paid(text, body))
	})
	return partial.Concat(parts...)
}

func (t *template) join(separator partial.Text, list place) partial.Text {
	function, argument := list.call()
	if function == "If" {
		return t.choose(argument, func(branch place) partial.Text { return t.join(separator, branch) })
	}
	if function != "" || list.node().Kind != tree.List {
		return unknown(otherSize, list)
	}
	var parts []partial.Text
	for _, item := range list.children() {
		// An item that may be AWS::NoValue takes its separator with it.
		gap := t.paid(separator, list)
		if function, argument := item.call(); function == "Ref" && argument.node().Text == "AWS::NoValue" {
			continue
		} else if function == "If" && gap.Size() > 0 {
			gap = gap.Assumed(0)
		}
		if len(parts) > 0 {
			parts = append(parts, gap)
		}
		parts = append(parts, t.text(item))
	}
	return partial.Concat(parts...)
}

// choose takes the branch that the defaults lead to, or the larger when that is not known.
func (t *template) choose(argument place, evaluate func(place) partial.Text) partial.Text {
	holds := t.condition(argument.node().TextAt("0"))
	likely, other := argument.at("1"), argument.at("2")
	if holds.known && !holds.value {
		likely, other = other, likely
	}
	if holds.certain {
		return evaluate(likely)
	}
	first, second := evaluate(likely), evaluate(other)
	if !holds.known && second.Size() > first.Size() {
		first, second = second, first
	}
	return partial.Either(first, second)
}

func (t *template) findInMap(argument place) partial.Text {
	found, certain := t.root.at("Mappings"), true
	for _, index := range []string{"0", "1", "2"} {
		key := t.text(argument.at(index))
		_, exact := key.Exact()
		t.budget.Spend(partial.Unknown(0, len(found.node().Entries), argument.value()))
		found, certain = found.at(key.Sketch()), certain && exact
	}
	if !found.exists() || !found.node().IsScalar() {
		return unknown(otherSize, argument)
	}
	text := partial.Known(found.node().TextAt(), found.value())
	if !certain {
		return text.Assumed(0)
	}
	return text
}

// truth is a condition's value: known when the defaults decide it, and certain when nothing can change it.
type truth struct{ value, known, certain bool }

func (t *template) condition(name string) truth {
	holds, seen := t.decided[name]
	if !seen {
		t.decided[name] = truth{} // What a condition that refers to itself sees.
		holds = t.decide(t.conditions[name])
		t.decided[name] = holds
	}
	return holds
}

func (t *template) decide(p place) truth {
	switch function, argument := p.call(); function {
	case "Condition":
		return t.condition(argument.node().Text)
	case "Not":
		holds := t.decide(argument.at("0"))
		holds.value = !holds.value
		return holds
	case "Equals":
		both := [2]partial.Text{t.text(argument.at("0")), t.text(argument.at("1"))}
		_, known := partial.Concat(both[:]...).Likely()
		_, certain := partial.Concat(both[:]...).Exact()
		return truth{both[0].Sketch() == both[1].Sketch(), known, certain}
	case "And", "Or":
		all := truth{function == "And", true, true}
		for _, term := range argument.children() {
			holds := t.decide(term)
			if holds.known && holds.value != all.value {
				return holds
			}
			all.known, all.certain = all.known && holds.known, all.certain && holds.certain
		}
		return all
	}
	return truth{}
}

// number evaluates p to a whole number that no deployment can change.
func (t *template) number(p place) (int, bool) {
	text, _ := t.text(p).Exact()
	number, err := strconv.Atoi(text)
	return number, err == nil
}
