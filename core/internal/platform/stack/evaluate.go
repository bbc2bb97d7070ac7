package stack

import (
	"strconv"
	"strings"

	"throughline/core/internal/platform/partial"
	"throughline/core/internal/tree"
)

// The types of a wait in AWS's format.
const (
	HandleType = "AWS::CloudFormation::WaitConditionHandle"
	WaitType   = "AWS::CloudFormation::WaitCondition"
)

// MaxParameter is the most bytes that CloudFormation takes in a parameter.
const MaxParameter = 4096

// The least and the likely size of what only a deployment knows.
var (
	pseudoSizes = map[string][2]int{
		"AWS::AccountId": {12, 12}, "AWS::Partition": {3, 3}, "AWS::Region": {9, 9},
		"AWS::StackId": {80, 110}, "AWS::StackName": {1, 20}, "AWS::URLSuffix": {10, 13},
	}
	handleSize = [2]int{200, 450}
	otherSize  = [2]int{0, 30}
)

func unknown(size [2]int, at Place) partial.Text {
	return partial.Unknown(size[0], size[1], at.Value())
}

// Evaluator works out the functions of one template.
type Evaluator struct {
	Root                              Place
	Parameters, Resources, Conditions map[string]Place
	Budget                            *partial.Budget
	// Call names the function at a place as CloudFormation would, as Place.Call does.
	Call func(Place) (string, Place)
	// Own, if set, has the first say on each function.
	Own func(function string, argument, call Place) (partial.Text, bool)

	decided map[string]Truth
}

// NewEvaluator reads a template in AWS's format.
func NewEvaluator(doc *tree.Document, budget *partial.Budget) *Evaluator {
	root := Place{File: doc.File, Entry: &tree.Entry{Value: doc.Root}}
	return &Evaluator{
		Root: root, Parameters: root.At("Parameters").ByKey(), Resources: root.At("Resources").ByKey(), Conditions: root.At("Conditions").ByKey(),
		Budget: budget, Call: Place.Call, decided: map[string]Truth{},
	}
}

// Text evaluates p to a string.
func (t *Evaluator) Text(p Place) partial.Text {
	if !t.Budget.Step() {
		return unknown(otherSize, p)
	}
	return t.Paid(t.evaluate(p), p)
}

// Paid is text, or something unknown and small once the budget is spent.
func (t *Evaluator) Paid(text partial.Text, at Place) partial.Text {
	if !t.Budget.Spend(text) {
		return unknown(otherSize, at)
	}
	return text
}

func (t *Evaluator) evaluate(p Place) partial.Text {
	function, argument := t.Call(p)
	if t.Own != nil {
		if text, ok := t.Own(function, argument, p); ok {
			return text
		}
	}
	switch function {
	case "":
		if p.Exists() && p.Node().IsScalar() {
			return partial.Known(p.Node().TextAt(), p.Value())
		}
	case "Ref":
		return t.ref(argument.Node().Text, p)
	case "Sub":
		return t.sub(argument)
	case "Base64":
		return t.Text(argument).Base64()
	case "Join":
		return t.join(t.Text(argument.At("0")), argument.At("1"))
	case "If":
		return t.choose(argument, t.Text)
	case "FindInMap":
		return t.findInMap(argument)
	case "Select":
		index, certain := t.Text(argument.At("0")).Exact()
		if function, list := t.Call(argument.At("1")); certain && function == "" && list.At(index).Exists() {
			return t.Text(list.At(index))
		}
	}
	return unknown(otherSize, p)
}

func (t *Evaluator) ref(name string, at Place) partial.Text {
	if parameter, ok := t.Parameters[name]; ok {
		least, _ := strconv.Atoi(parameter.Node().TextAt("MinLength"))
		least = min(max(least, 0), MaxParameter)
		// The default of an SSM type names the value, and is not the value.
		if fallback := parameter.At("Default"); fallback.Exists() && fallback.Node().IsScalar() && !strings.Contains(parameter.Node().TextAt("Type"), "SSM") {
			return partial.Known(fallback.Node().TextAt(), fallback.Value()).Assumed(least)
		}
		return unknown([2]int{least, likelyLength(parameter)}, at)
	}
	if size, ok := pseudoSizes[name]; ok {
		return unknown(size, at)
	}
	switch {
	case name == "AWS::NoValue":
		return partial.Text{}
	case t.TypeOf(name) == HandleType:
		return unknown(handleSize, at)
	}
	return unknown(otherSize, at)
}

// likelyLength keeps the estimate for a parameter with no default within what the parameter allows.
func likelyLength(parameter Place) int {
	likely := otherSize[1]
	if most, err := strconv.Atoi(parameter.Node().TextAt("MaxLength")); err == nil {
		likely = min(likely, most)
	}
	if allowed := parameter.At("AllowedValues").Children(); len(allowed) > 0 {
		likely = 0
		for _, choice := range allowed {
			likely = max(likely, len(choice.Node().TextAt()))
		}
	}
	return likely
}

// TypeOf is the type of a resource in AWS's format, or "".
func (t *Evaluator) TypeOf(resource string) string {
	return t.Resources[resource].Node().TextAt("Type")
}

func (t *Evaluator) sub(argument Place) partial.Text {
	body, given := argument, map[string]partial.Text{}
	if argument.Node().Kind == tree.List {
		body = argument.At("0")
		for _, variable := range argument.At("1").Children() {
			given[variable.Entry.Key] = t.Text(variable)
		}
	}
	if function, _ := t.Call(body); function != "" || !body.Exists() || !body.Node().IsScalar() {
		return unknown(otherSize, argument)
	}
	var parts []partial.Text
	scanSub(body.Node().Text, func(literal string) {
		parts = append(parts, partial.Known(literal, body.Value()))
	}, func(name string) {
		text, ok := given[name]
		if !ok {
			text = t.ref(name, body)
		}
		parts = append(parts, t.Paid(text, body))
	})
	return partial.Concat(parts...)
}

func (t *Evaluator) join(separator partial.Text, list Place) partial.Text {
	function, argument := t.Call(list)
	if function == "If" {
		return t.choose(argument, func(branch Place) partial.Text { return t.join(separator, branch) })
	}
	if function != "" || list.Node().Kind != tree.List {
		return unknown(otherSize, list)
	}
	var parts []partial.Text
	for _, item := range list.Children() {
		// An item that may be AWS::NoValue takes its separator with it.
		gap := t.Paid(separator, list)
		if function, argument := t.Call(item); function == "Ref" && argument.Node().Text == "AWS::NoValue" {
			continue
		} else if function == "If" && gap.Size() > 0 {
			gap = gap.Assumed(0)
		}
		if len(parts) > 0 {
			parts = append(parts, gap)
		}
		parts = append(parts, t.Text(item))
	}
	return partial.Concat(parts...)
}

// choose takes the branch that the defaults lead to, or the larger when that is not known.
func (t *Evaluator) choose(argument Place, evaluate func(Place) partial.Text) partial.Text {
	holds := t.Decide(argument.At("0"))
	likely, other := argument.At("1"), argument.At("2")
	if holds.Known && !holds.Value {
		likely, other = other, likely
	}
	if holds.Certain {
		return evaluate(likely)
	}
	first, second := evaluate(likely), evaluate(other)
	if !holds.Known && second.Size() > first.Size() {
		first, second = second, first
	}
	return partial.Either(first, second)
}

func (t *Evaluator) findInMap(argument Place) partial.Text {
	found, certain := t.Root.At("Mappings"), true
	for _, index := range []string{"0", "1", "2"} {
		key := t.Text(argument.At(index))
		_, exact := key.Exact()
		t.Budget.Spend(partial.Unknown(0, len(found.Node().Entries), argument.Value()))
		found, certain = found.At(key.Sketch()), certain && exact
	}
	if !found.Exists() || !found.Node().IsScalar() {
		return unknown(otherSize, argument)
	}
	text := partial.Known(found.Node().TextAt(), found.Value())
	if !certain {
		return text.Assumed(0)
	}
	return text
}

// Number evaluates p to a whole number that no deployment can change.
func (t *Evaluator) Number(p Place) (int, bool) {
	text, _ := t.Text(p).Exact()
	number, err := strconv.Atoi(text)
	return number, err == nil
}
