package eval

import (
	"slices"

	"throughline/core/internal/value"
)

// replay repeats a run's look-ups on a new render's state.
type replay struct {
	*Machine
	// identical asks for the very same traces, not equal ones. One output must not mix two
	// origins for one value, because they are told apart by their pointers.
	identical bool
}

// unchanged leaves each slot's map in bound.
func (p replay) unchanged(in *inputs, set Set, dot *value.Map) bool {
	for _, seen := range in.templates {
		if set[seen.name] != seen.template {
			return false
		}
	}
	p.bound = slices.Grow(p.bound[:0], in.slots)[:in.slots]
	clear(p.bound)
	p.bound[0] = dot
	for i := range in.lookups {
		l := &in.lookups[i]
		if m := p.bound[l.in]; l.isSize {
			if l.data != m.Len() {
				return false
			}
		} else if now, present := m.Get(l.key); present != l.present || !p.same(&l.valueSeen, now) {
			return false
		}
	}
	return true
}

func (p replay) same(seen *valueSeen, now value.Value) bool {
	if seen.trace != now.Trace && (p.identical || !seen.trace.Equal(now.Trace)) {
		return false
	}
	switch data := seen.data.(type) {
	case *value.Map, *value.Table:
		return data == now.Data && p.isFixed(now.Map())
	case seenMap:
		if data != shapeOf(now) {
			return false
		}
		if p.bound[seen.slot] == nil {
			p.bound[seen.slot] = now.Map()
		}
		return p.bound[seen.slot] == now.Map()
	case seenList:
		list := now.List()
		if list == nil || list.Type != value.AnyList || len(list.Items) != len(data.items) {
			return false
		}
		for i := range data.items {
			if !p.same(&data.items[i], list.Items[i]) {
				return false
			}
		}
		return true
	}
	return seen.data == shapeOf(now)
}
