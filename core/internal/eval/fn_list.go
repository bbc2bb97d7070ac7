package eval

import (
	"reflect"
	"slices"
	"strings"

	"throughline/core/internal/value"
)

var listFunctions = map[string]implementation{
	"list":   newList,
	"tuple":  newList,
	"append": push,
	"push":   push,
	"prepend": func(r *run, args []value.Value) value.Value {
		return r.list(slices.Concat(args[1:], r.items(args[0])))
	},
	"concat": func(r *run, args []value.Value) value.Value {
		var all []value.Value
		for _, arg := range args {
			items := r.items(arg)
			r.allow(float64(len(all)+len(items)) * itemBytes)
			all = append(all, items...)
		}
		return r.list(all)
	},
	"first": func(r *run, args []value.Value) value.Value { return itemAt(r.items(args[0]), 0) },
	"last": func(r *run, args []value.Value) value.Value {
		items := r.items(args[0])
		return itemAt(items, len(items)-1)
	},
	"rest":    func(r *run, args []value.Value) value.Value { return r.shortened(args[0], 1, 0) },
	"initial": func(r *run, args []value.Value) value.Value { return r.shortened(args[0], 0, 1) },
	"reverse": func(r *run, args []value.Value) value.Value {
		reversed := newList(r, r.items(args[0]))
		slices.Reverse(reversed.List().Items)
		return reversed
	},
	"compact": func(r *run, args []value.Value) value.Value { return r.filter(args[0], r.test) },
	"uniq": func(r *run, args []value.Value) value.Value {
		var seen []any
		return r.filter(args[0], func(item value.Value) bool {
			native := r.comparable(item)
			if r.among(native, seen) {
				return false
			}
			seen = append(seen, native)
			return true
		})
	},
	"without": func(r *run, args []value.Value) value.Value {
		unwanted := r.comparables(args[1:])
		return r.filter(args[0], func(item value.Value) bool { return !r.among(r.comparable(item), unwanted) })
	},
	"has": func(r *run, args []value.Value) value.Value {
		found := args[1].Data != nil && r.among(r.comparable(args[0]), r.comparables(r.items(args[1])))
		return r.derive(found, args...)
	},
	"len":   size,
	"slice": slice,
	"chunk": chunk,
	"join": func(r *run, args []value.Value) value.Value {
		return r.join(r.strings(args[1]).List().Items, r.text(args[0]))
	},
	"toStrings": func(r *run, args []value.Value) value.Value { return r.strings(args[0]) },
	"sortAlpha": sortAlpha,
}

func (r *run) list(items []value.Value) value.Value {
	r.build(len(items) * itemBytes)
	return value.Of(&value.List{Items: items})
}

func newList(r *run, items []value.Value) value.Value {
	return r.list(append([]value.Value{}, items...))
}

func push(r *run, args []value.Value) value.Value {
	return r.list(slices.Concat(r.items(args[0]), args[1:]))
}

// items reads a list's length, but none of its items.
func (r *run) items(v value.Value) []value.Value {
	list := r.open(v).List()
	if list == nil {
		r.fail([]value.Value{v}, "%s needs a list, and got %s.", r.calling.name, describe(v))
	}
	r.read(v)
	return list.Items
}

func itemAt(items []value.Value, i int) value.Value {
	if len(items) == 0 {
		return value.Value{}
	}
	return items[i]
}

func (r *run) shortened(v value.Value, front, back int) value.Value {
	items := r.items(v)
	if len(items) == 0 {
		return r.list(nil)
	}
	return newList(r, items[front:len(items)-back])
}

func (r *run) filter(v value.Value, keep func(value.Value) bool) value.Value {
	kept := []value.Value{}
	for _, item := range r.items(v) {
		r.step(1)
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return r.list(kept)
}

// comparable reads all of v, and returns it in the form that Sprig compares.
func (r *run) comparable(v value.Value) any {
	r.walk(v, r.read)
	return v.Native()
}

func (r *run) comparables(values []value.Value) []any {
	natives := make([]any, len(values))
	for i, v := range values {
		natives[i] = r.comparable(v)
	}
	return natives
}

func (r *run) among(needle any, haystack []any) bool {
	r.step(len(haystack) / 2)
	return slices.ContainsFunc(haystack, func(item any) bool { return reflect.DeepEqual(needle, item) })
}

func size(r *run, args []value.Value) value.Value {
	switch data := args[0].Data.(type) {
	case []byte:
		return r.derive(len(data), args[0])
	case Collection:
		return r.derive(data.Len(), args[0])
	}
	switch v := args[0]; kindOf(v) {
	case reflect.String:
		return r.derive(len(v.Text()), v)
	case reflect.Map:
		return r.derive(r.size(v.Map()), v)
	default:
		return r.derive(len(r.items(v)), v)
	}
}

func slice(r *run, args []value.Value) value.Value {
	items := r.items(args[0])
	if len(items) == 0 {
		return value.Value{}
	}
	bounds := [2]int{0, len(items)}
	for i, arg := range args[1:min(len(args), 3)] {
		bounds[i] = r.integer(r.callLibrary("int", arg))
	}
	if bounds[0] < 0 || bounds[0] > bounds[1] || bounds[1] > len(items) {
		r.fail(args, "slice cannot take items %d to %d of a list of %d.", bounds[0], bounds[1], len(items))
	}
	return value.Of(&value.List{Items: items[bounds[0]:bounds[1]], Type: r.open(args[0]).List().Type})
}

func chunk(r *run, args []value.Value) value.Value {
	width, items := r.integer(args[0]), r.items(args[1])
	if width < 1 {
		r.fail(args[:1], "chunk needs a size of 1 or more.")
	}
	chunks := []value.Value{}
	for part := range slices.Chunk(items, width) {
		chunks = append(chunks, newList(r, part))
	}
	return value.Of(&value.List{Items: chunks, Type: value.ListList})
}

// strings is a list's items as strings, without its nils. Any other value counts as a list of one.
func (r *run) strings(v value.Value) value.Value {
	items := []value.Value{v}
	if list := r.open(v).List(); list != nil {
		if items = r.items(v); list.Type == value.StringList {
			return r.open(v)
		}
	}
	r.build(len(items) * itemBytes)
	texts := make([]value.Value, 0, len(items))
	for _, item := range items {
		if item.Data != nil {
			texts = append(texts, r.toString(item))
		}
	}
	return value.Of(&value.List{Items: texts, Type: value.StringList})
}

// sortAlpha sorts a list of strings in place, as Sprig does.
func sortAlpha(r *run, args []value.Value) value.Value {
	v := args[0]
	if v.Data == nil {
		v = r.show(v)
	}
	sorted := r.strings(v)
	items := sorted.List().Items
	r.step(4 * len(items))
	for _, item := range items {
		r.read(item)
	}
	slices.SortStableFunc(items, func(a, b value.Value) int { return strings.Compare(a.Text(), b.Text()) })
	return sorted
}
