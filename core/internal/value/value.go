// Package value holds the data that templates work on. Each value carries a
// trace back to the config behind it.
package value

import "slices"

// Value is one datum and where it came from.
type Value struct {
	// Data is nil, bool, int, int64, float64, string, *Map, *Table, *List, or
	// a Go value that templates can only pass on, print or ask for members.
	Data any
	// Trace is nil for data that owes nothing to the config.
	Trace *Trace
}

// Of wraps data that has no origin.
func Of(data any) Value { return Value{Data: data} }

// Map returns v's map, or nil when v is not one.
func (v Value) Map() *Map {
	switch data := v.Data.(type) {
	case *Map:
		return data
	case *Table:
		return (*Map)(data)
	}
	return nil
}

// List returns v's list, or nil when v is not one.
func (v Value) List() *List {
	list, _ := v.Data.(*List)
	return list
}

// Origin returns the config value that v is, unchanged, or nil.
func (v Value) Origin() *Origin {
	if v.Trace != nil && v.Trace.Exact {
		return v.Trace.Origins[0]
	}
	return nil
}

// Clone copies every map and list in v, keeping traces. v must have no cycle.
func (v Value) Clone() Value {
	switch data := v.Data.(type) {
	case *Map:
		if data != nil {
			v.Data = data.Clone()
		}
	case *Table:
		v.Data = (*Table)(v.Map().Clone())
	case *List:
		list := &List{Items: slices.Clone(data.Items), Type: data.Type}
		for i, item := range data.Items {
			list.Items[i] = item.Clone()
		}
		v.Data = list
	}
	return v
}

// List is a sequence. Templates never change one in place.
type List struct {
	// Items is nil for Go's nil slice, which JSON writes as null.
	Items []Value
	Type  ListType
}

// ListType is the Go type that Helm's templates would see.
type ListType uint8

// The types of list.
const (
	AnyList ListType = iota
	StringList
	IntList
	ListList
)

// NewList returns a list of any values, which is never Go's nil slice.
func NewList(items ...Value) *List {
	if items == nil {
		items = []Value{}
	}
	return &List{Items: items}
}
