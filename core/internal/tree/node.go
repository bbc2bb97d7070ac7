// Package tree parses YAML the way Helm and Kubernetes read it (YAML 1.1
// scalars, the last of two equal keys wins), keeping every byte position.
package tree

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"throughline/core/internal/source"
)

// Kind is a node's JSON type.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Bool
	Number
	String
	Map
	List
)

func (k Kind) String() string {
	return [...]string{"null", "boolean", "number", "string", "map", "list"}[k]
}

// Style is how a node is written.
type Style uint8

// The styles of node.
const (
	Plain  Style = iota // a bare scalar, or an indented map or list
	Quoted              // a scalar in single or double quotes
	Block               // a scalar after | or >
	Flow                // a map or list in brackets
)

// Node is one value. Every alias of an anchor shares the anchor's Node.
type Node struct {
	Kind  Kind
	Style Style
	Bool  bool
	// Aliased is true when an alias elsewhere uses the node.
	Aliased bool
	Number  float64
	// Text is a string's content, or another scalar as it was typed.
	Text string
	// Tag is a local tag such as "!Sub", or empty.
	Tag string
	// Range covers the value with its quotes, without its anchor and tag.
	source.Range
	// Entries are a map's keys in effect, or a list's items, in written order.
	Entries []Entry

	// index is made on the first look-up in a large map.
	index map[string]int
}

// Entry is one key of a map, or one item of a list.
type Entry struct {
	// Key is the key as Helm reads it (`yes` is "true"), or the item's index.
	Key   string
	Value *Node
	// KeyRange covers the key. For a list item it is empty, at the item's start.
	KeyRange source.Range
	// End is where the entry ends as written. For an alias, Value lies elsewhere.
	End int
	// Merged is true for a key that came in through `<<`.
	Merged bool
}

// Document is one parsed text.
type Document struct {
	File *source.File
	// Root is never nil: an empty text gives a Null node.
	Root *Node
	// Base is the path of Root in the file, when that is only a part of it.
	Base []string
	// Stray is the offset of text after Root that YAML readers pass over, or 0.
	Stray int
	// Duplicates are the entries lost to a later equal key.
	Duplicates []Duplicate
	// reparsable is true when each entry can be parsed from its own lines alone.
	reparsable bool
	// limit is the most values that it was allowed.
	limit int
	// typed has, by its offset, each key that Respell changed.
	typed map[int]string
}

// Duplicate is an entry that a later one replaces.
type Duplicate struct {
	Pointer      string
	Lost, Winner Entry
}

// IsScalar reports whether n is neither a map nor a list.
func (n *Node) IsScalar() bool { return n.Kind != Map && n.Kind != List }

// Entry finds a map's key or a list's index. It returns nil when n is nil or has none.
func (n *Node) Entry(key string) *Entry {
	if n == nil {
		return nil
	}
	if n.Kind == List {
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(n.Entries) && n.Entries[i].Key == key {
			return &n.Entries[i]
		}
	}
	if len(n.Entries) > largeMap {
		return n.indexed(key)
	}
	for i := range n.Entries {
		if n.Entries[i].Key == key {
			return &n.Entries[i]
		}
	}
	return nil
}

const largeMap = 256

func (n *Node) indexed(key string) *Entry {
	if n.index == nil {
		n.index = make(map[string]int, len(n.Entries))
		for i := range n.Entries {
			n.index[n.Entries[i].Key] = i
		}
	}
	if i, ok := n.index[key]; ok {
		return &n.Entries[i]
	}
	return nil
}

// Find follows a path of one key or more, and returns nil when it leads nowhere.
func (n *Node) Find(path ...string) *Entry {
	var entry *Entry
	for _, key := range path {
		if entry = n.Entry(key); entry == nil {
			return nil
		}
		n = entry.Value
	}
	return entry
}

// Get returns the node at path, or nil.
func (n *Node) Get(path ...string) *Node {
	if len(path) == 0 {
		return n
	}
	if entry := n.Find(path...); entry != nil {
		return entry.Value
	}
	return nil
}

// TextAt returns the text of the scalar at path, or "" when it is null or absent.
func (n *Node) TextAt(path ...string) string {
	if found := n.Get(path...); found != nil && found.Kind != Null {
		return found.Text
	}
	return ""
}

// Head is the range to underline for an entry: its key, or the first line of a list item.
func (e *Entry) Head(file *source.File) source.Range {
	if e.KeyRange.Len() > 0 {
		return e.KeyRange
	}
	head := source.Range{Start: e.KeyRange.Start, End: max(e.End, e.KeyRange.Start)}
	if i := strings.IndexAny(file.Slice(head), "\r\n"); i >= 0 {
		head.End = head.Start + i
	}
	return head
}

// At returns the innermost node under n whose text holds offset, and its path.
// A key counts as a string. The node is nil for an offset between entries.
func (n *Node) At(offset int) (*Node, []string) {
	var path []string
	for len(n.Entries) > 0 && (n.Style != Flow || offset != n.Start) {
		holds := func(e Entry) bool { return !e.Merged && e.KeyRange.Start <= offset && offset < e.End }
		// Entries are in the text's order, unless a key is there twice.
		i := sort.Search(len(n.Entries), func(i int) bool { return n.Entries[i].End > offset })
		if i == len(n.Entries) || !holds(n.Entries[i]) {
			i = slices.IndexFunc(n.Entries, holds)
		}
		if i < 0 {
			return nil, path
		}
		entry := &n.Entries[i]
		if path = append(path, entry.Key); offset < entry.KeyRange.End {
			return &Node{Kind: String, Text: entry.Key, Range: entry.KeyRange}, path
		}
		n = entry.Value
	}
	return n, path
}
