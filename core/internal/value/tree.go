package value

import "throughline/core/internal/tree"

// FromDocument converts a parsed values file, giving each value its origin.
// Numbers become float64, as in Helm. The root must be a map.
func FromDocument(doc *tree.Document) *Map {
	return FromNode(doc.Root, Place{File: doc.File.Path}).Map()
}

// FromNode converts the node at place. An alias is copied, with pointers as if it were written out.
func FromNode(node *tree.Node, place Place) Value {
	origin := Origin{Place: place}
	child := func(entry tree.Entry) Value {
		return FromNode(entry.Value, Place{place.File, tree.Child(place.Pointer, entry.Key)})
	}
	data := Scalar(node)
	switch node.Kind {
	case tree.Map:
		m := NewMap(len(node.Entries))
		for _, entry := range node.Entries {
			m.Set(entry.Key, child(entry))
		}
		data = m
	case tree.List:
		items := make([]Value, len(node.Entries))
		for i, entry := range node.Entries {
			items[i] = child(entry)
		}
		data = NewList(items...)
	case tree.Bool, tree.Number:
		origin.Literal = node.Text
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
