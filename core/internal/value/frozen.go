package value

import (
	"maps"
	"slices"
)

// Freeze marks every map in v as one that outlives a render. Such a map is
// the same whenever it is the same pointer, so nothing need look inside it again.
func (v Value) Freeze() Value {
	if m := v.Map(); m != nil {
		m.frozen = true
		for _, entry := range m.Entries() {
			entry.Value.Freeze()
		}
	}
	if list := v.List(); list != nil {
		for _, item := range list.Items {
			item.Freeze()
		}
	}
	return v
}

// Frozen reports whether m must be copied or borrowed before it is changed.
func (m *Map) Frozen() bool { return m != nil && m.frozen }

// Borrow lets a frozen map be changed in place, until it is given back as it was.
func (m *Map) Borrow() (giveBack func()) {
	was := *m
	m.entries, m.index, m.frozen = slices.Clone(m.entries), maps.Clone(m.index), false
	return func() { *m = was }
}
