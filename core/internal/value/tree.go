package value

import "throughline/core/internal/tree"

// FromDocument converts a parsed values file, giving each value its origin.
// Numbers become float64, as in Helm. The root must be a map.
func FromDocument(doc *tree.Document) *Map {
	return FromNode(doc.Root, Place{File: doc.File.Path}).Map()
}

// Refresh is FromDocument for a later text of the file that earlier came from.
// A value keeps the trace that it had, so that what was made of it can be kept too.
func Refresh(earlier *Map, doc *tree.Document) *Map {
	return convert(doc.Root, Place{File: doc.File.Path}, Of(earlier)).Map()
}

// FromNode converts the node at place. An alias is copied, with pointers as if it were written out.
func FromNode(node *tree.Node, place Place) Value { return convert(node, place, Value{}) }

func convert(node *tree.Node, place Place, earlier Value) Value {
	origin := Origin{Place: place}
	child := func(entry *tree.Entry, earlier Value) Value {
		if known := earlier.Origin(); known != nil {
			return convert(entry.Value, known.Place, earlier)
		}
		return FromNode(entry.Value, Place{place.File, tree.Child(place.Pointer, entry.Key)})
	}
	data := Scalar(node)
	switch node.Kind {
	case tree.Map:
		m := NewMap(len(node.Entries))
		for i := range node.Entries {
			was, _ := earlier.Map().Get(node.Entries[i].Key)
			m.Set(node.Entries[i].Key, child(&node.Entries[i], was))
		}
		m.Entries() // Sorts now, so that reading the map never writes to it.
		data = m
	case tree.List:
		items := make([]Value, len(node.Entries))
		if was := earlier.List(); was != nil {
			copy(items, was.Items)
		}
		for i := range items {
			items[i] = child(&node.Entries[i], items[i])
		}
		data = NewList(items...)
	case tree.Bool, tree.Number:
		origin.Literal = node.Text
	}
	if known := earlier.Origin(); known != nil && *known == origin {
		return Value{data, earlier.Trace}
	}
	return Value{data, NewTrace(origin)}
}

// Scalar returns a scalar node's data, and nil for a map or a list.
func Scalar(node *tree.Node) any {
	switch node.Kind {
	case tree.Bool:
		return node.Bool
	case tree.Number:
		return node.Number
	case tree.String:
		return node.Text
	default:
		return nil
	}
}
