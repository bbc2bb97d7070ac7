package eval

import (
	"fmt"
	"slices"

	"throughline/core/internal/value"
)

var logicFunctions = map[string]implementation{
	"not":      isEmpty,
	"empty":    isEmpty,
	"default":  defaultTo,
	"coalesce": coalesce,
	"all": func(r *run, args []value.Value) value.Value {
		return r.derive(!slices.ContainsFunc(args, func(v value.Value) bool { return !r.isTrue(v) }), args...)
	},
	"any": func(r *run, args []value.Value) value.Value {
		return r.derive(slices.ContainsFunc(args, r.isTrue), args...)
	},
	"ternary": func(r *run, args []value.Value) value.Value {
		if r.test(args[2]) {
			return args[0]
		}
		return args[1]
	},
	"call": func(r *run, args []value.Value) value.Value {
		r.fail(args[:1], "call needs a function, and got %s.", describe(args[0]))
		return value.Value{}
	},

	"typeOf": func(r *run, args []value.Value) value.Value { return r.ofType(args[0], typeOf(args[0])) },
	"kindOf": func(r *run, args []value.Value) value.Value { return r.ofType(args[0], kindOf(args[0]).String()) },
	"typeIs": func(r *run, args []value.Value) value.Value {
		return r.ofType(args[1], r.text(args[0]) == typeOf(args[1]))
	},
	"typeIsLike": func(r *run, args []value.Value) value.Value {
		want, got := r.text(args[0]), typeOf(args[1])
		return r.ofType(args[1], got == want || got == "*"+want)
	},
	"kindIs": func(r *run, args []value.Value) value.Value {
		return r.ofType(args[1], r.text(args[0]) == kindOf(args[1]).String())
	},
}

func isEmpty(r *run, args []value.Value) value.Value {
	var union value.Union
	union.Add(args[0].Trace)
	return value.Value{Data: !r.test(args[0]), Trace: union.Trace()}
}

// ofType is a result that any other value of v's type would give too.
func (r *run) ofType(v value.Value, result any) value.Value {
	r.notice(v)
	return value.Of(result)
}

func defaultTo(r *run, args []value.Value) value.Value {
	switch {
	case len(args) == 1:
		return args[0]
	case r.isTrue(args[1]):
		return args[1]
	}
	r.read(args[1])
	return r.instead(args[1], args[0], "default")
}

func coalesce(r *run, args []value.Value) value.Value {
	chosen := slices.IndexFunc(args, r.isTrue)
	if chosen < 0 {
		return r.derive(nil, args...)
	}
	result := args[chosen]
	for _, passed := range args[:chosen] {
		r.read(passed)
		result = r.instead(passed, result, "coalesce")
	}
	return result
}

// instead returns the fallback that takes an empty value's place, noting the loss of an explicit false or 0.
func (r *run) instead(empty, fallback value.Value, by string) value.Value {
	if !isExplicitZero(empty) || fallback.Map() != nil || fallback.List() != nil || !r.isTrue(fallback) {
		return fallback
	}
	if became := fmt.Sprint(fallback.Data); became != fmt.Sprint(empty.Data) {
		fallback.Trace = fallback.Trace.With(&value.Loss{Kind: value.Swallowed, Origin: empty.Origin(), Became: became, By: by, Site: r.at})
	}
	return fallback
}

// isExplicitZero reports whether v is a false or a 0 that stands in the config.
func isExplicitZero(v value.Value) bool {
	return v.Origin() != nil && (v.Data == false || v.Data == float64(0) || v.Data == int64(0))
}
