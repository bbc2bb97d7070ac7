// Package reach works out, without any values, which keys a chart's templates
// can read and under which conditions. It errs towards "can": what it calls
// unreadable is so under any values, and what it suggests is proved by a render.
package reach

import (
	"maps"
	"slices"

	"throughline/core/internal/value"
)

// Map holds every config path that the templates name.
type Map struct {
	root *node
	// incomplete is set when the templates were too much to follow. Everything then counts as readable.
	incomplete bool
	spelled    spellings
}

// node is one config path.
type node struct {
	id       int
	key      string
	parent   *node
	children map[string]*node
	// each stands for any key or index that a range reaches, and computed for one that a look-up computes.
	each, computed *node
	uses           []use
	whole          bool
	// walked marks the first step of a loop that goes down a path, as for "auth.password" split at its dots.
	walked bool
	// constants are what templates compare the value with.
	constants []any
	// decides are the guards of output whose conditions test this value.
	decides []use
	// alone and set are the node as a shape and as a condition. Templates name each node many times.
	alone [1]atom
	set   condition
}

// use is one place where a template takes something from a value.
type use struct {
	// whole is true when everything under the value is used too.
	whole bool
	guard *guard
	when  *condition
	site  value.Site
}

// Any stands for any key or index in a path that Paths returns.
const Any = "\x00"

// Bind fills each Any of a path from another that starts alike, as for `enabled` in the same list item.
func Bind(path, from []string) (bound []string, ok bool) {
	bound = slices.Clone(path)
	for i, key := range bound {
		if key == Any {
			if i >= len(from) || !slices.Equal(bound[:i], from[:i]) {
				return nil, false
			}
			bound[i] = from[i]
		}
	}
	return bound, true
}

func (n *node) path() []string {
	if n.parent == nil {
		return nil
	}
	return append(n.parent.path(), n.key)
}

// Knowledge is what the templates know of a key, from least to most.
type Knowledge uint8

// The degrees of knowledge.
const (
	Unreachable Knowledge = iota // no template can read it
	Walked                       // only a walk down a dotted name could, and no template spells that name
	Computed                     // a look-up with a computed key could
	FreeForm                     // it is part of something that is ranged over or used whole
	Named                        // a template names it
)

// Knows says how the templates could come to the key at path.
func (m *Map) Knows(path []string) Knowledge {
	best := Unreachable
	if m.incomplete {
		best = FreeForm
	}
	m.root.match(path, func(n *node, rest []string) {
		switch {
		case m.onlyByChance(n, path):
			best = max(best, Walked)
		case len(rest) > 0:
			if n.whole {
				best = max(best, FreeForm)
			}
		case n.key != Any:
			best = Named
		case n == n.parent.each:
			best = max(best, FreeForm)
		default:
			best = max(best, Computed)
		}
	})
	return best
}

// TakesAll reports whether the templates go through all the values, as some do to merge or expand them.
// That any key could be read then says nothing about one of them.
func (m *Map) TakesAll() bool {
	each := m.root.each
	return !m.incomplete && (m.root.whole || each != nil && (each.whole || each.each != nil))
}

// match visits each node that a prefix of path leads to, with the keys that are left.
func (n *node) match(path []string, visit func(n *node, rest []string)) {
	if n == nil {
		return
	}
	visit(n, path)
	if len(path) > 0 {
		for _, next := range [...]*node{n.children[path[0]], n.each, n.computed} {
			next.match(path[1:], visit)
		}
	}
}

// Keys returns the keys that templates name under path.
func (m *Map) Keys(path []string) []string {
	var keys []string
	m.root.match(path, func(n *node, rest []string) {
		if len(rest) == 0 {
			keys = slices.AppendSeq(keys, maps.Keys(n.children))
		}
	})
	return keys
}

// ComparedWith returns the constants that templates compare the value at path with.
func (m *Map) ComparedWith(path []string) []any {
	var constants []any
	m.root.match(path, func(n *node, rest []string) {
		if len(rest) == 0 {
			constants = append(constants, n.constants...)
		}
	})
	return constants
}

// ItemKeys returns the keys that templates name in the items of what they range over at path.
func (m *Map) ItemKeys(path []string) []string {
	return m.Keys(append(slices.Clip(path), "0"))
}

// Paths returns every path that the templates name and that ends in key.
func (m *Map) Paths(key string) [][]string {
	var paths [][]string
	var search func(*node)
	search = func(n *node) {
		if n == nil {
			return
		}
		if n.key == key && n.parent != nil {
			paths = append(paths, n.path())
		}
		for _, child := range n.children {
			search(child)
		}
		search(n.each)
		search(n.computed)
	}
	search(m.root)
	return paths
}
