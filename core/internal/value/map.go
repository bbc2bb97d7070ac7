package value

import (
	"slices"
	"strings"
)

// Map is a mutable map with identity, because charts share state through `set` and `merge`.
// A nil *Map reads as empty.
type Map struct {
	entries []Entry
	// A large map keeps an index and sorts on demand, so that building it stays linear.
	index    map[string]int
	unsorted bool
	frozen   bool
	// Strings marks Go's map[string]string, whose missing keys read as "".
	Strings bool
	// Unset marks a nil map of that type, which JSON writes as null.
	Unset bool
	// Mark belongs to the evaluator, which notes here how a render reached the map.
	Mark Mark
}

// Mark ties a map to one run of one template.
type Mark struct{ Run, Slot int }

// Table is a Map that templates see as Helm's Values type, as for `.` and `.Values`.
type Table Map

// Entry is one key of a Map.
type Entry struct {
	Key   string
	Value Value
}

const largeMap = 128

// NewMap returns an empty map with room for size keys.
func NewMap(size int) *Map { return &Map{entries: make([]Entry, 0, size)} }

// Grow makes room for more keys.
func (m *Map) Grow(keys int) { m.entries = slices.Grow(m.entries, keys) }

// Len counts the keys.
func (m *Map) Len() int {
	if m == nil {
		return 0
	}
	return len(m.entries)
}

// Get returns a key's value, and whether the key is there.
func (m *Map) Get(key string) (Value, bool) {
	if m != nil {
		if i, ok := m.find(key); ok {
			return m.entries[i].Value, true
		}
	}
	return Value{}, false
}

// Set adds or replaces a key.
func (m *Map) Set(key string, v Value) {
	i, ok := m.find(key)
	switch {
	case ok:
		m.entries[i].Value = v
	case len(m.entries) < largeMap && m.index == nil:
		m.entries = slices.Insert(m.entries, i, Entry{key, v})
	default:
		if m.index == nil {
			m.reindex()
		}
		m.unsorted = m.unsorted || len(m.entries) > 0 && key < m.entries[len(m.entries)-1].Key
		m.index[key] = len(m.entries)
		m.entries = append(m.entries, Entry{key, v})
	}
}

// Delete removes a key, if it is there.
func (m *Map) Delete(key string) {
	i, ok := m.find(key)
	switch {
	case !ok:
	case m.index == nil:
		m.entries = slices.Delete(m.entries, i, i+1)
	default:
		last := len(m.entries) - 1
		m.entries[i], m.unsorted = m.entries[last], true
		m.index[m.entries[i].Key] = i
		delete(m.index, key)
		m.entries = m.entries[:last]
	}
}

// Entries returns the keys in byte order. The slice is good until a key is added or deleted.
func (m *Map) Entries() []Entry {
	if m == nil {
		return nil
	}
	if m.unsorted {
		slices.SortFunc(m.entries, func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
		m.unsorted = false
		m.reindex()
	}
	return m.entries
}

// Copy returns a new map with the same values.
func (m *Map) Copy() *Map {
	return &Map{entries: slices.Clone(m.Entries()), Strings: m != nil && m.Strings, Unset: m != nil && m.Unset}
}

// Clone copies m and every map and list in it.
func (m *Map) Clone() *Map {
	clone := m.Copy()
	for i := range clone.entries {
		clone.entries[i].Value = clone.entries[i].Value.Clone()
	}
	return clone
}

// At follows a path through maps, and reports whether it leads to a key.
func (m *Map) At(path ...string) (Value, bool) {
	found, ok := Of(m), true
	for _, key := range path {
		if found, ok = found.Map().Get(key); !ok {
			break
		}
	}
	return found, ok
}

func (m *Map) find(key string) (int, bool) {
	if m.index != nil {
		i, ok := m.index[key]
		return i, ok
	}
	low, high := 0, len(m.entries)
	for low < high {
		if middle := (low + high) / 2; m.entries[middle].Key < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(m.entries) && m.entries[low].Key == key
}

func (m *Map) reindex() {
	m.index = make(map[string]int, len(m.entries))
	for i, entry := range m.entries {
		m.index[entry.Key] = i
	}
}
