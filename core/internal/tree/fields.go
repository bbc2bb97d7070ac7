package tree

import (
	"strings"

	"throughline/core/internal/source"
)

// Field finds a map's key as Go's JSON decoder does for a struct: letter case
// does not count. It returns nil when n is nil or has none.
func (n *Node) Field(name string) *Entry {
	if n == nil || n.Kind != Map {
		return nil
	}
	var found *Entry
	for i, entry := range n.Entries {
		if strings.EqualFold(entry.Key, name) && (found == nil || entry.Key > found.Key) {
			found = &n.Entries[i]
		}
	}
	return found
}

// Decoder reads entries as Helm reads YAML into a struct. An entry that is nil
// or null gives the zero value, and one of the wrong kind sets Err.
type Decoder struct {
	File *source.File
	// Code is the code of Err.
	Code string
	// Err is the first fault, a *report.Diagnostic.
	Err error
}

// Fail records a fault, unless there is one already.
func (d *Decoder) Fail(at source.Range, format string, args ...any) {
	if d.Err == nil {
		d.Err = d.File.Errorf(at, d.Code, format, args...)
	}
}

// Root returns a document's root, which must be a map or empty.
func (d *Decoder) Root(doc *Document) *Node {
	if root := doc.Root; root.Kind != Map && root.Kind != Null {
		d.Fail(d.File.LineContent(d.File.LineOf(root.Start)), "Helm expects `key: value` lines here, but this is a %s.", root.Kind)
	}
	return doc.Root
}

// Want returns the entry's value if it is of that kind, and otherwise an empty node.
func (d *Decoder) Want(entry *Entry, kind Kind) *Node {
	switch {
	case entry == nil || entry.Value.Kind == Null:
	case entry.Value.Kind == kind, kind == String && entry.Value.IsScalar():
		return entry.Value
	case entry.KeyRange.Len() == 0:
		d.Fail(entry.Head(d.File), "This item must be a %s, but it is a %s.", kind, entry.Value.Kind)
	default:
		d.Fail(entry.KeyRange, "%s must be a %s, but it is a %s.", entry.Key, kind, entry.Value.Kind)
	}
	return &Node{}
}

// String reads any scalar as text.
func (d *Decoder) String(entry *Entry) string { return d.Want(entry, String).AsString() }

// StringMap reads a map of scalars. It is nil when the entry is absent.
func (d *Decoder) StringMap(entry *Entry) map[string]string {
	node := d.Want(entry, Map)
	if node.Kind != Map {
		return nil
	}
	texts := make(map[string]string, len(node.Entries))
	for i, entry := range node.Entries {
		texts[entry.Key] = d.String(&node.Entries[i])
	}
	return texts
}

// Items reads each item of a list. The result is nil when the entry is absent.
func Items[T any](d *Decoder, entry *Entry, read func(*Entry) T) []T {
	node := d.Want(entry, List)
	if node.Kind != List {
		return nil
	}
	items := make([]T, len(node.Entries))
	for i := range node.Entries {
		items[i] = read(&node.Entries[i])
	}
	return items
}
