package eval

import (
	"slices"

	"throughline/core/internal/value"
)

// inputs is everything that a run saw of the state it shares with other runs.
// If a later render shows the same, the run would write the same, and is skipped.
// Every access to a map therefore goes through this file.
type inputs struct {
	templates map[string]*Template
	// maps has one slot for each shared map that the run reached. Slot 0 is the dot.
	maps  []mapSeen
	items int
}

type mapSeen struct {
	keys []keySeen
	// size is -1 if the run did not depend on it. With whole, keys has all the map's keys.
	size  int
	whole bool
}

type keySeen struct {
	key     string
	present bool
	valueSeen
}

// valueSeen holds no map or list, so that it does not keep an old render's values alive.
type valueSeen struct {
	data  any
	trace *value.Trace
	slot  int
	items []valueSeen
}

// Stand-ins for a valueSeen's data.
type (
	seenMap  struct{ table, strings bool }
	seenList struct{ isNil bool }
)

const (
	// Past this many keys, looking through them costs more than depending on the whole map.
	manyKeys = 96
	// A run that sees more list items than this is not worth remembering.
	maxItemsSeen = 100_000
)

// share gives a map of the shared state its slot.
func (r *run) share(m *value.Map) int {
	if m.Mark.Run != r.id {
		m.Mark = value.Mark{Run: r.id, Slot: len(r.inputs.maps)}
		r.inputs.maps = append(r.inputs.maps, mapSeen{size: -1})
	}
	return m.Mark.Slot
}

// watches reports whether m is shared and not yet known whole. A map that the run made is not.
func (r *run) watches(m *value.Map) bool {
	return m != nil && m.Mark.Run == r.id && !r.unrepeatable && !r.inputs.maps[m.Mark.Slot].whole
}

func (r *run) see(v value.Value) valueSeen {
	seen := valueSeen{data: shapeOf(v), trace: v.Trace}
	if m := v.Map(); m != nil {
		seen.slot = r.share(m)
	}
	if list := v.List(); list != nil {
		// An earlier template may have shared a list that holds itself many times over.
		if r.inputs.items += len(list.Items); r.inputs.items > maxItemsSeen {
			r.unrepeatable = true
			return seen
		}
		seen.items = make([]valueSeen, len(list.Items))
		for i, item := range list.Items {
			seen.items[i] = r.see(item)
		}
	}
	return seen
}

// shapeOf returns a comparable form of v's data, or one that equals nothing.
func shapeOf(v value.Value) any {
	switch data := v.Data.(type) {
	case nil, bool, int, int64, float64, string, Object:
		return data
	case *value.Map:
		if data != nil {
			return seenMap{strings: data.Strings}
		}
	case *value.Table:
		return seenMap{table: true}
	case *value.List:
		if data.Type == value.AnyList {
			return seenList{data.Items == nil}
		}
	}
	return new(byte)
}

// get looks a key up in a map value.
func (r *run) get(container value.Value, key string) (value.Value, bool) {
	m := container.Map()
	found, ok := m.Get(key)
	if !ok {
		r.reads.miss(container, key)
	}
	if r.watches(m) {
		keys := r.inputs.maps[m.Mark.Slot].keys
		for i := range keys {
			if keys[i].key == key {
				return found, ok
			}
		}
		if len(keys) >= manyKeys {
			r.entries(m)
		} else {
			if keys == nil {
				keys = make([]keySeen, 0, 4)
			}
			keys = append(keys, keySeen{key, ok, r.see(found)})
			r.inputs.maps[m.Mark.Slot].keys = keys
		}
	}
	return found, ok
}

// entries returns all of a map's entries, in key order.
func (r *run) entries(m *value.Map) []value.Entry {
	entries := m.Entries()
	if r.watches(m) {
		keys := make([]keySeen, len(entries))
		for i, entry := range entries {
			keys[i] = keySeen{entry.Key, true, r.see(entry.Value)}
		}
		r.inputs.maps[m.Mark.Slot] = mapSeen{keys: keys, size: len(keys), whole: true}
	}
	return entries
}

func (r *run) size(m *value.Map) int {
	if r.watches(m) {
		r.inputs.maps[m.Mark.Slot].size = m.Len()
	}
	return m.Len()
}

// willChange comes before any change to a map. A run that changes shared state always runs again.
func (r *run) willChange(m *value.Map) {
	r.unrepeatable = r.unrepeatable || m.Mark.Run == r.id
}

// lookup finds a template, or returns nil.
func (r *run) lookup(name string) *Template {
	for _, set := range slices.Backward(r.local) {
		if template := set[name]; template != nil {
			return template
		}
	}
	template, known := r.inputs.templates[name]
	if !known {
		if r.inputs.templates == nil {
			r.inputs.templates = map[string]*Template{}
		}
		template = r.Set[name]
		r.inputs.templates[name] = template
	}
	return template
}

func (in *inputs) unchanged(set Set, dot *value.Map) bool {
	if in == nil {
		return false
	}
	for name, template := range in.templates {
		if set[name] != template {
			return false
		}
	}
	return replay{in, make([]*value.Map, len(in.maps))}.sameMap(0, dot)
}

// replay repeats a run's look-ups on a new render's state.
type replay struct {
	*inputs
	bound []*value.Map
}

func (p replay) sameMap(slot int, m *value.Map) bool {
	if p.bound[slot] != nil {
		return p.bound[slot] == m
	}
	p.bound[slot] = m
	seen := &p.maps[slot]
	if seen.size >= 0 && seen.size != m.Len() {
		return false
	}
	for i := range seen.keys {
		key := &seen.keys[i]
		if now, present := m.Get(key.key); present != key.present || !p.same(&key.valueSeen, now) {
			return false
		}
	}
	return true
}

func (p replay) same(seen *valueSeen, now value.Value) bool {
	if seen.data != shapeOf(now) || !seen.trace.Equal(now.Trace) {
		return false
	}
	if m := now.Map(); m != nil {
		return p.sameMap(seen.slot, m)
	}
	if list := now.List(); list != nil {
		if len(list.Items) != len(seen.items) {
			return false
		}
		for i := range seen.items {
			if !p.same(&seen.items[i], list.Items[i]) {
				return false
			}
		}
	}
	return true
}
