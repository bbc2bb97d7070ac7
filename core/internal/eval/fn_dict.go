package eval

import (
	"reflect"
	"slices"

	"throughline/core/internal/value"
)

var dictFunctions = map[string]implementation{
	"dict":  dict,
	"index": index,
	"dig":   dig,
	"get": func(r *run, args []value.Value) value.Value {
		if found, ok := r.get(args[0], r.text(args[1])); ok {
			return found
		}
		return value.Of("")
	},
	"hasKey": func(r *run, args []value.Value) value.Value {
		found, ok := r.get(args[0], r.text(args[1]))
		return r.ofType(found, ok)
	},
	"set": func(r *run, args []value.Value) value.Value {
		if args[0].Map() == nil {
			r.fail(args[:1], "set needs a map, and got nothing.")
		}
		r.put(args[0].Map(), r.text(args[1]), args[2])
		return asMap(args[0])
	},
	"unset": func(r *run, args []value.Value) value.Value {
		if _, ok := r.get(args[0], r.text(args[1])); ok {
			r.willChange(args[0].Map())
			args[0].Map().Delete(args[1].Text())
		}
		return asMap(args[0])
	},
	"pluck": func(r *run, args []value.Value) value.Value {
		items, key := []value.Value{}, r.text(args[0])
		for _, container := range args[1:] {
			if found, ok := r.get(container, key); ok {
				items = append(items, found)
			}
		}
		return r.list(items)
	},
	"pick": func(r *run, args []value.Value) value.Value {
		picked := r.newMap(len(args) - 1)
		for _, key := range args[1:] {
			if found, ok := r.get(args[0], r.text(key)); ok {
				picked.Set(key.Text(), found)
			}
		}
		return value.Value{Data: picked, Trace: args[0].Trace}
	},
	"omit": func(r *run, args []value.Value) value.Value {
		r.charge(len(r.entries(args[0].Map())) * itemBytes)
		rest := args[0].Map().Copy()
		for _, key := range args[1:] {
			rest.Delete(r.text(key))
		}
		return value.Value{Data: rest, Trace: args[0].Trace}
	},
	"keys": func(r *run, args []value.Value) value.Value {
		keys := r.project(args, keyOf)
		keys.List().Type = value.StringList
		return keys
	},
	"values": func(r *run, args []value.Value) value.Value {
		return r.project(args, func(entry value.Entry) value.Value { return entry.Value })
	},
	"merge":          func(r *run, args []value.Value) value.Value { return r.mergeAll(args, false) },
	"mergeOverwrite": func(r *run, args []value.Value) value.Value { return r.mergeAll(args, true) },
	"deepCopy": func(r *run, args []value.Value) value.Value {
		if args[0].Data == nil {
			r.fail(args, "deepCopy needs a value, and got nothing.")
		}
		r.walk(args[0], func(value.Value) { r.charge(itemBytes) })
		return args[0].Clone()
	},
}

// asMap drops the Values type, as any function that returns a map does.
func asMap(v value.Value) value.Value { return value.Value{Data: v.Map(), Trace: v.Trace} }

func (r *run) newMap(size int) *value.Map {
	r.charge((size + 1) * itemBytes)
	return value.NewMap(size)
}

func (r *run) put(m *value.Map, key string, v value.Value) {
	r.willChange(m)
	r.charge(itemBytes)
	m.Set(key, v)
}

func (r *run) project(maps []value.Value, part func(value.Entry) value.Value) value.Value {
	items := []value.Value{}
	for _, container := range maps {
		r.read(container)
		for _, entry := range r.entries(container.Map()) {
			items = append(items, part(entry))
		}
		r.allow(float64(len(items)) * itemBytes)
	}
	return r.list(items)
}

func dict(r *run, args []value.Value) value.Value {
	m := r.newMap((len(args) + 1) / 2)
	for pair := range slices.Chunk(args, 2) {
		v := value.Of("")
		if len(pair) == 2 {
			v = pair[1]
		}
		m.Set(r.text(r.toString(pair[0])), v)
	}
	return value.Of(m)
}

func index(r *run, args []value.Value) value.Value {
	item := args[0]
	if item.Data == nil {
		r.fail(args[:1], "index needs a map or a list, and got %s.", describe(item))
	}
	for _, key := range args[1:] {
		r.read(key)
		item = r.open(item)
		name, byName := key.Data.(string)
		switch kind := kindOf(item); {
		case kind == reflect.Map && byName:
			item = r.getOrZero(item, name)
		case kind == reflect.Slice:
			item = item.List().Items[r.position(item, key, len(item.List().Items))]
		case kind == reflect.String:
			item = r.derive(item.Text()[r.position(item, key, len(item.Text()))], item)
		default:
			r.fail([]value.Value{item, key}, "index cannot look up %s in %s.", describe(key), describe(item))
		}
	}
	return item
}

func (r *run) position(item, key value.Value, size int) int {
	low, ok := compareIntegers(key, value.Of(0))
	if high, _ := compareIntegers(key, value.Of(size)); !ok || low < 0 || high >= 0 {
		r.fail([]value.Value{item, key}, "index cannot look up %s in %s of length %d.", describe(key), withArticle(kindWord(kindOf(item))), size)
	}
	return int(reflect.ValueOf(key.Data).Convert(reflect.TypeFor[int]()).Int())
}

func dig(r *run, args []value.Value) value.Value {
	if len(args) < 3 {
		r.fail(nil, "dig takes at least a key, a default and a map.")
	}
	keys, fallback, found := args[:len(args)-2], args[len(args)-2], args[len(args)-1]
	for _, key := range keys {
		if _, ok := key.Data.(string); !ok {
			r.fail([]value.Value{key}, "dig needs strings as keys, and got %s.", describe(key))
		}
	}
	for _, key := range keys {
		if _, isTable := found.Data.(*value.Table); isTable {
			r.fail(nil, "dig does not take .Values itself: pass .Values.AsMap.")
		}
		if m, ok := found.Data.(*value.Map); !ok || m != nil && m.Strings {
			r.fail([]value.Value{found}, "dig needs a map to look up %s in, and got %s.", key.Text(), describe(found))
		}
		var ok bool
		if found, ok = r.get(found, r.text(key)); !ok {
			return fallback
		}
	}
	return found
}

func (r *run) mergeAll(args []value.Value, overwrite bool) value.Value {
	merged := asMap(args[0])
	for _, source := range args[1:] {
		if merged.Map() == nil && source.Map() != nil {
			merged.Data = r.newMap(0)
		}
		r.merge(merged.Map(), source.Map(), overwrite, 0)
		// A key that is later missed in the result was missed in the source too.
		if merged.Trace == nil {
			merged.Trace = source.Trace
		}
	}
	return merged
}

// merge changes into as Sprig does: maps are shared rather than copied, and
// without overwrite an empty value counts as unset.
func (r *run) merge(into, from *value.Map, overwrite bool, depth int) {
	if depth > maxValueDepth {
		r.failTooDeep()
	}
	for _, entry := range slices.Clone(r.entries(from)) {
		r.step(1)
		old, _ := r.get(value.Of(into), entry.Key)
		if old.Map() != nil && entry.Value.Map() != nil {
			if r.merge(old.Map(), entry.Value.Map(), overwrite, depth+1); r.isTrue(old) {
				continue
			}
		}
		switch {
		case overwrite:
			r.put(into, entry.Key, entry.Value)
		case entry.Value.Data != nil && !r.isTrue(old):
			r.read(old)
			r.put(into, entry.Key, r.instead(old, entry.Value, "merge"))
		}
	}
}
