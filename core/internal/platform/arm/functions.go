package arm

import (
	"slices"
	"strconv"
	"strings"

	"throughline/core/internal/platform/partial"
)

type function func(f frame, args []value) value

// builtins are the functions whose result, or its size, can be told before a deployment. Any other gives an unknown value.
var builtins = map[string]struct {
	needs int
	call  function
}{
	"concat": {1, concat}, "format": {1, format}, "join": {2, join}, "replace": {3, replace}, "split": {2, split},
	"substring": {2, substring}, "take": {2, take}, "skip": {2, skip}, "padleft": {2, padLeft},
	"tolower": {1, recased(strings.ToLower)}, "toupper": {1, recased(strings.ToUpper)}, "trim": {1, trim},
	"base64":         {1, func(f frame, args []value) value { return textOf(args[0].asText(f.at.Spot).Base64()) }},
	"base64tostring": {1, fromBase64},
	"string":         {1, func(f frame, args []value) value { return textOf(args[0].asText(f.at.Spot)) }},

	"uniquestring": {1, sized(13, 13)}, "guid": {1, sized(36, 36)}, "newguid": {0, sized(36, 36)},
	"resourceid":    {2, sized(60, 150)},
	"resourcegroup": {0, record([]string{"id", "name", "location"}, sized(68, 80), sized(1, 1), sized(4, 10))},
	"subscription":  {0, record([]string{"id", "subscriptionId", "tenantId"}, sized(51, 51), sized(36, 36), sized(36, 36))},

	"copyindex": {0, copyIndex}, "int": {1, toInteger}, "length": {1, length}, "range": {2, sequence},
	"add": {2, arithmetic(func(a, b int64) value { return numberOf(a + b) })},
	"sub": {2, arithmetic(func(a, b int64) value { return numberOf(a - b) })},
	"mul": {2, arithmetic(func(a, b int64) value { return numberOf(a * b) })},
	"div": {2, division(func(a, b int64) int64 { return a / b })},
	"mod": {2, division(func(a, b int64) int64 { return a % b })},
	"min": {2, arithmetic(func(a, b int64) value { return numberOf(min(a, b)) })},
	"max": {2, arithmetic(func(a, b int64) value { return numberOf(max(a, b)) })},

	"less":            {2, arithmetic(func(a, b int64) value { return truthOf(a < b) })},
	"lessorequals":    {2, arithmetic(func(a, b int64) value { return truthOf(a <= b) })},
	"greater":         {2, arithmetic(func(a, b int64) value { return truthOf(a > b) })},
	"greaterorequals": {2, arithmetic(func(a, b int64) value { return truthOf(a >= b) })},
	"equals":          {2, equals}, "empty": {1, empty},
	"and": {2, logic(false, false)}, "or": {2, logic(true, true)}, "not": {1, logic(true, false)},
	"true": {0, constant(truthOf(true))}, "false": {0, constant(truthOf(false))}, "null": {0, constant(value{kind: null})},

	"createarray":  {0, func(_ frame, args []value) value { return arrayOf(args) }},
	"createobject": {0, createObject},
	"first":        {1, func(_ frame, args []value) value { return args[0].index(numberOf(0)) }},
	"last":         {1, func(_ frame, args []value) value { return args[0].index(numberOf(int64(len(args[0].items) - 1))) }},
}

func constant(v value) function { return func(frame, []value) value { return v } }

func sized(least, likely int) function {
	return func(f frame, _ []value) value { return textOf(partial.Unknown(least, likely, f.at.Spot)) }
}

func record(keys []string, fields ...function) function {
	return func(f frame, _ []value) value {
		items := make([]value, len(fields))
		for i, field := range fields {
			items[i] = field(f, nil)
		}
		return composite(object, keys, items)
	}
}

func allAre(k kind, values []value) bool {
	return !slices.ContainsFunc(values, func(v value) bool { return v.kind != k })
}

// afford pays for a result before it is built.
func (f frame) afford(steps, bytes int) bool {
	for i := 0; i < steps && f.budget.Step(); {
		i++
	}
	return f.budget.Spend(partial.Unknown(0, bytes, f.at.Spot))
}

func arithmetic(combine func(a, b int64) value) function {
	return func(_ frame, args []value) value {
		if !allAre(integer, args) {
			return value{}
		}
		result := args[0]
		for _, arg := range args[1:] {
			result = combine(result.number, arg.number)
		}
		return result.given(args...)
	}
}

func division(divide func(a, b int64) int64) function {
	return arithmetic(func(a, b int64) value {
		if b == 0 {
			return value{}
		}
		return numberOf(divide(a, b))
	})
}

// logic gives result when any argument is decisive, and the opposite when none is.
func logic(decisive, result bool) function {
	return func(_ frame, args []value) value {
		if i := slices.IndexFunc(args, func(v value) bool { return v.kind == boolean && (v.number == 1) == decisive }); i >= 0 {
			return truthOf(result).given(args[i])
		}
		if !allAre(boolean, args) {
			return value{}
		}
		return truthOf(!result).given(args...)
	}
}

func equals(_ frame, args []value) value {
	a, knowsA := args[0].likelyText()
	b, knowsB := args[1].likelyText()
	if knowsA && knowsB || allAre(integer, args) || allAre(boolean, args) {
		return truthOf(a == b && args[0].number == args[1].number).given(args...)
	}
	return value{}
}

func length(_ frame, args []value) value {
	if text, known := args[0].likelyText(); known {
		return numberOf(int64(characters(text))).given(args[0])
	}
	if k := args[0].kind; k == array || k == object {
		return numberOf(int64(len(args[0].items))).given(args[0])
	}
	return value{}
}

func empty(f frame, args []value) value {
	return equals(f, []value{length(f, args), numberOf(0)})
}

func toInteger(_ frame, args []value) value {
	if args[0].kind == integer {
		return args[0]
	}
	if number, err := strconv.ParseInt(args[0].text.Sketch(), 10, 64); err == nil {
		return numberOf(number).given(args[0])
	}
	return value{}
}

func sequence(f frame, args []value) value {
	const longest = 10000 // Azure refuses more.
	count := args[1].number
	if !allAre(integer, args) || count < 0 || count > longest || !f.afford(int(count), 0) {
		return value{}
	}
	items := make([]value, count)
	for i := range items {
		items[i] = numberOf(args[0].number + int64(i))
	}
	return arrayOf(items).given(args...)
}

func createObject(_ frame, args []value) value {
	var keys []string
	var items, names []value
	for pair := range slices.Chunk(args, 2) {
		key, known := pair[0].likelyText()
		if !known || len(pair) < 2 {
			return value{}
		}
		keys, names, items = append(keys, key), append(names, pair[0]), append(items, pair[1])
	}
	return composite(object, keys, items).given(names...)
}
