package eval

import (
	"cmp"
	"reflect"

	"throughline/core/internal/value"
)

var compareFunctions = map[string]implementation{
	"eq": func(r *run, args []value.Value) value.Value {
		if len(args) == 1 {
			r.fail(nil, "eq needs two values to compare.")
		}
		for i, other := range args[1:] {
			if r.equal(args[0], other) {
				return r.derive(true, args[:i+2]...)
			}
		}
		return r.derive(false, args...)
	},
	"ne": func(r *run, args []value.Value) value.Value { return r.derive(!r.equal(args[0], args[1]), args...) },
	"lt": func(r *run, args []value.Value) value.Value { return r.derive(r.less(args[0], args[1]), args...) },
	"ge": func(r *run, args []value.Value) value.Value { return r.derive(!r.less(args[0], args[1]), args...) },
	"le": func(r *run, args []value.Value) value.Value { return r.derive(r.atMost(args[0], args[1]), args...) },
	"gt": func(r *run, args []value.Value) value.Value { return r.derive(!r.atMost(args[0], args[1]), args...) },
}

func (r *run) equal(a, b value.Value) bool {
	if text, ok := a.Data.(string); ok {
		if other, ok := b.Data.(string); ok {
			return text == other
		}
	}
	if a.Data == nil || b.Data == nil {
		return isNil(a) && isNil(b)
	}
	if order, ok := compareIntegers(a, b); ok {
		return order == 0
	}
	kind := kindOf(a)
	if kind != kindOf(b) {
		r.cannotCompare(a, b)
	}
	if kind != reflect.Map && kind != reflect.Slice {
		return a.Data == b.Data
	}
	if !isNil(a) && !isNil(b) {
		r.cannotCompare(a, b)
	}
	return isNil(a) && isNil(b)
}

func (r *run) less(a, b value.Value) bool {
	if order, ok := compareIntegers(a, b); ok {
		return order < 0
	}
	switch first := a.Data.(type) {
	case float64:
		if second, ok := b.Data.(float64); ok {
			return first < second
		}
	case string:
		if second, ok := b.Data.(string); ok {
			return first < second
		}
	}
	r.cannotCompare(a, b)
	return false
}

func (r *run) atMost(a, b value.Value) bool { return r.less(a, b) || r.equal(a, b) }

func (r *run) cannotCompare(a, b value.Value) {
	advice := ""
	if first, second := kindOf(a), kindOf(b); min(first, second) == reflect.Int && max(first, second) == reflect.Float64 {
		advice = " Helm reads every number in a values file as a float: pass it through int."
	}
	r.fail([]value.Value{a, b}, "%s cannot compare %s with %s.%s", r.calling.name, describe(a), describe(b), advice)
}

// compareIntegers compares integers of any size and sign.
func compareIntegers(a, b value.Value) (order int, ok bool) {
	first, second := reflect.ValueOf(a.Data), reflect.ValueOf(b.Data)
	switch {
	case first.CanInt() && second.CanInt():
		return cmp.Compare(first.Int(), second.Int()), true
	case first.CanUint() && second.CanUint():
		return cmp.Compare(first.Uint(), second.Uint()), true
	case first.CanInt() && second.CanUint():
		if first.Int() < 0 {
			return -1, true
		}
		return cmp.Compare(uint64(first.Int()), second.Uint()), true
	case first.CanUint() && second.CanInt():
		order, ok = compareIntegers(b, a)
		return -order, ok
	}
	return 0, false
}

func isNil(v value.Value) bool {
	switch data := v.Data.(type) {
	case *value.Map:
		return data == nil
	case *value.List:
		return data.Items == nil
	default:
		return data == nil
	}
}
