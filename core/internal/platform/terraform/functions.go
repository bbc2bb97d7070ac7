package terraform

import (
	"slices"
	"strings"
)

// call knows the functions that names and labels are commonly built with. Any other gives an unknown value.
func (m *module) call(name string, args []value, at *setting) value {
	for _, arg := range args {
		if !m.budget.Spend(arg.content) || !m.spend(len(arg.items)) {
			return value{}
		}
	}
	first := args[0]
	switch {
	case name == "tomap" || name == "tolist" || name == "toset":
		return first
	case name == "tostring" && first.isScalar():
		return m.concat(args[:1])
	case name == "lower":
		return recased(first, strings.ToLower)
	case name == "upper":
		return recased(first, strings.ToUpper)
	case name == "format":
		return m.format(first, args[1:], at)
	case name == "join" && len(args) == 2 && args[1].kind == list:
		var parts []value
		for _, element := range args[1].elements() {
			parts = append(parts, first, element.value)
		}
		return m.concat(parts[min(len(parts), 1):]).restingOn(args[1])
	case name == "lookup" && len(args) == 3 && !first.assumed:
		return m.index(first, args[1], args[2])
	case name == "lookup" && len(args) >= 2:
		// A variable's type may add keys that its default lacks.
		return m.index(first, args[1], value{})
	case name == "merge":
		return m.merge(args)
	case name == "concat" && !slices.ContainsFunc(args, func(arg value) bool { return arg.kind != list }):
		var items []item
		for _, arg := range args {
			items = append(items, arg.elements()...)
		}
		return value{kind: list, items: numbered(items)}.restingOn(args...)
	}
	return value{}
}

func recased(v value, change func(string) string) value {
	if v.kind != text {
		return value{}
	}
	v.content.Parts = slices.Clone(v.content.Parts)
	for i := range v.content.Parts {
		v.content.Parts[i].Text = change(v.content.Parts[i].Text)
	}
	return v
}

// format takes the verbs that print a value as it is.
func (m *module) format(pattern value, args []value, at *setting) value {
	rest, known := pattern.likely()
	var parts []value
	for known {
		before, after, hasVerb := strings.Cut(rest, "%")
		parts = append(parts, scalar(text, before, at.Spot))
		if !hasVerb {
			return m.concat(parts).restingOn(pattern)
		}
		if known = after != "" && strings.ContainsAny(after[:1], "sdv") && len(args) > 0; known {
			parts, args, rest = append(parts, args[0]), args[1:], after[1:]
		}
	}
	return value{}
}

// merge keeps the keys of the maps that are known. Their values are lost where an unknown map may replace them.
func (m *module) merge(maps []value) value {
	merged, seen, replaceable := value{kind: object}, map[string]bool{}, false
	for _, from := range slices.Backward(maps) {
		for _, element := range slices.Backward(from.elements()) {
			if !m.budget.Spend(element.key.content) {
				return value{}
			}
			key, known := element.key.likely()
			if replaceable {
				element.value = value{}
			}
			if replaceable = replaceable || !known; known && !seen[key] {
				seen[key], merged.items = true, append(merged.items, element)
			}
		}
		replaceable = replaceable || from.kind == unknown
	}
	if replaceable {
		// One unknown key stands for all that may be there besides.
		merged.items = append(merged.items, item{})
	}
	slices.Reverse(merged.items)
	return merged
}
