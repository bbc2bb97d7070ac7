package eval

import (
	"slices"

	"throughline/core/internal/value"
)

// inputs is everything that a run saw of the state it shares with other runs.
// If a later render shows the same, the run would write the same, and is skipped.
// Every access to a map therefore goes through this file.
type inputs struct {
	templates []templateSeen
	// lookups are in order, so each is in the dot or in a map that an earlier one found.
	lookups []lookup
	// slots counts the shared maps that the run reached. Slot 0 is the dot.
	slots int
}

type templateSeen struct {
	name     string
	template *Template
}

// lookup is one key of the map in a slot, or that map's size.
type lookup struct {
	key string
	valueSeen
	in int32
	// earlier is the index of the last look-up in the same map, or -1.
	earlier         int32
	present, isSize bool
}

// valueSeen holds no map that a render made, so that it does not keep an old render's values alive.
type valueSeen struct {
	data  any
	trace *value.Trace
	slot  int32
}

// Stand-ins for a valueSeen's data.
type (
	seenMap  struct{ table, strings bool }
	seenList struct{ items []valueSeen }
	// seenEmpty is a list with no items.
	seenEmpty struct{ isNil bool }
)

// watched is how much of one shared map a run has looked at.
type watched struct {
	last         int32
	keys         int
	sized, whole bool
}

const (
	// Past this many keys, looking through them costs more than depending on the whole map.
	manyKeys = 96
	// A run that sees more list items than this is not worth remembering.
	maxItemsSeen = 100_000
)

// share gives a map of the shared state its slot.
func (r *run) share(m *value.Map) int32 {
	if m.Mark.Run != r.id {
		m.Mark = value.Mark{Run: r.id, Slot: len(r.watched)}
		r.watched = append(r.watched, watched{last: -1})
	}
	return int32(m.Mark.Slot)
}

// watches reports whether m is shared. A map that the run made is not.
func (r *run) watches(m *value.Map) bool {
	return m != nil && m.Mark.Run == r.id && !r.unrepeatable
}

// isFixed reports whether m's pointer stands for all that it holds.
func (m *Machine) isFixed(frozen *value.Map) bool { return frozen.Frozen() && len(m.borrowed) == 0 }

func (r *run) see(v value.Value) valueSeen {
	seen := valueSeen{data: v.Data, trace: v.Trace}
	switch m, list := v.Map(), v.List(); {
	case r.isFixed(m):
	case m != nil:
		seen.data, seen.slot = shapeOf(v), r.share(m)
	case list == nil || len(list.Items) == 0 || list.Type != value.AnyList:
		seen.data = shapeOf(v)
	default:
		// An earlier template may have shared a list that holds itself many times over.
		if r.itemsSeen += len(list.Items); r.itemsSeen > maxItemsSeen {
			r.unrepeatable = true
			break
		}
		items := make([]valueSeen, len(list.Items))
		for i, item := range list.Items {
			items[i] = r.see(item)
		}
		seen.data = seenList{items}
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
		if data.Type == value.AnyList && len(data.Items) == 0 {
			return seenEmpty{data.Items == nil}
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
		r.noteKey(m, key, found, ok)
	}
	return found, ok
}

func (r *run) noteKey(m *value.Map, key string, found value.Value, present bool) {
	slot := m.Mark.Slot
	known := r.watched[slot].whole
	for i := r.watched[slot].last; i >= 0 && !known; i = r.seen.lookups[i].earlier {
		known = r.seen.lookups[i].key == key && !r.seen.lookups[i].isSize
	}
	if !known || r.reads.trail.isOpen() {
		r.note(lookup{key: key, present: present, valueSeen: r.see(found), in: int32(slot)}, known)
	}
	if !known && r.watched[slot].keys > manyKeys {
		r.entries(m)
	}
}

// note records a look-up for the helpers that are running, and unless it is known, for the run.
func (r *run) note(l lookup, known bool) {
	if trail := &r.reads.trail; trail.takesMore() {
		trail.lookups = append(trail.lookups, l)
	}
	if !known {
		w := &r.watched[l.in]
		l.earlier, w.last, w.keys = w.last, int32(len(r.seen.lookups)), w.keys+1
		r.seen.lookups = append(r.seen.lookups, l)
	}
}

// entries returns all of a map's entries, in key order.
func (r *run) entries(m *value.Map) []value.Entry {
	entries := m.Entries()
	if !r.watches(m) {
		return entries
	}
	r.size(m)
	slot := m.Mark.Slot
	known := r.watched[slot].whole
	r.watched[slot].whole = true
	for i := 0; i < len(entries) && (!known || r.reads.trail.isOpen()); i++ {
		r.note(lookup{key: entries[i].Key, present: true, valueSeen: r.see(entries[i].Value), in: int32(slot)}, known)
	}
	return entries
}

func (r *run) size(m *value.Map) int {
	if r.watches(m) {
		slot := m.Mark.Slot
		r.note(lookup{isSize: true, valueSeen: valueSeen{data: m.Len()}, in: int32(slot)}, r.watched[slot].sized)
		r.watched[slot].sized = true
	}
	return m.Len()
}

// willChange comes before any change to a map. A run that changes shared state always runs again.
func (r *run) willChange(m *value.Map) {
	r.unrepeatable = r.unrepeatable || m.Mark.Run == r.id || m.Frozen()
	if m.Frozen() {
		r.borrowed = append(r.borrowed, m.Borrow())
	}
}

// lookup finds a template, or returns nil.
func (r *run) lookup(name string) *Template {
	for _, set := range slices.Backward(r.local) {
		if template := set[name]; template != nil {
			return template
		}
	}
	seen := templateSeen{name, r.Set[name]}
	r.noteTemplate(seen)
	return seen.template
}

func (r *run) noteTemplate(seen templateSeen) {
	if trail := &r.reads.trail; trail.takesMore() {
		trail.templates = append(trail.templates, seen)
	}
	// A template can have two names, when its chart has two aliases.
	if t := seen.template; t == nil || t.seenBy != r.id || t.seenAs != seen.name {
		r.seen.templates = append(r.seen.templates, seen)
		if r.unrepeatable = r.unrepeatable || len(r.seen.templates) > maxItemsSeen; r.unrepeatable {
			r.seen.templates = r.seen.templates[:0]
		}
		if t != nil {
			t.seenBy, t.seenAs = r.id, seen.name
		}
	}
}
