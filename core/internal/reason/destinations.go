package reason

import (
	"slices"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/hint"
	"throughline/core/internal/reach"
	"throughline/core/internal/tree"
)

// destinations returns where a key may belong, in groups of equal likelihood.
// Inside an unknown block, a key that could mean anything only moves further up.
func (q *inquiry) destinations(key *blame.Key, depth int) [][][]string {
	parent, name := slices.Clip(key.Path[:len(key.Path)-1]), key.Path[len(key.Path)-1]
	if parts := hint.SplitName(name); len(parts) > 1 {
		return [][][]string{{append(parent, parts...)}}
	}
	var groups [unwrapped + 1][][]string
	// The block may be a mere wrapper, such as the chart's own name.
	if entries := key.Entry.Value.Entries; key.Entry.Value.Kind == tree.Map && len(entries) > 1 {
		known := q.base.Catalog.Keys(parent)
		strangers := slices.DeleteFunc(slices.Clone(entries), func(e tree.Entry) bool { return slices.Contains(known, e.Key) })
		if 2*len(strangers) < len(entries) {
			groups[unwrapped] = [][]string{parent}
		}
	}
	paths := q.base.Catalog.Paths(name)
	isTelling := len(paths) == 1 && name != strings.ToLower(name) || key.Entry.Value.Kind == tree.Map
	for _, path := range paths {
		to, ok := reach.Bind(path, parent)
		if !ok || slices.Equal(to, key.Path) {
			continue
		}
		distance, related := remoteness(parent, to[:len(to)-1])
		if related && (depth == 0 || isTelling || len(to) < len(key.Path)) && !slices.ContainsFunc(groups[distance], func(known []string) bool { return slices.Equal(known, to) }) {
			groups[distance] = append(groups[distance], to)
		}
	}
	var likely [][][]string
	for _, group := range groups {
		if len(group) > 4*maxPlaces {
			break
		}
		if len(group) > 0 {
			likely = append(likely, group)
		}
	}
	return likely
}

// How a key came to stand in the wrong block, likeliest first.
const (
	oneLevel  = iota // too many, or too few
	namesake         // a block of the same name elsewhere
	sibling          // the block beside the right one
	levels           // several too many, or too few
	unwrapped        // its own keys belong where it stands
)

// remoteness ranks how a key got from the block `to` into the block `from`.
func remoteness(from, to []string) (rank int, related bool) {
	shorter, longer := from, to
	if len(from) > len(to) {
		shorter, longer = to, from
	}
	matched := 0
	for _, key := range longer {
		if matched < len(shorter) && key == shorter[matched] {
			matched++
		}
	}
	switch last := len(from) - 1; {
	case matched == len(shorter) && len(longer) == len(shorter)+1:
		return oneLevel, true
	case matched == len(shorter):
		return levels, len(from) > len(to) || len(to) <= len(from)+3
	default:
		_, inList := tree.Index(from[last])
		if from[last] == to[len(to)-1] {
			return namesake, !inList
		}
		return sibling, len(from) == len(to) && slices.Equal(from[:last], to[:last]) && !inList
	}
}

// isSideways reports whether a move takes a common name, such as `create`, to another block, where it may mean something else.
func (q *inquiry) isSideways(from, to []string) bool {
	name := from[len(from)-1]
	if len(to) == 0 || to[len(to)-1] != name {
		return false
	}
	rank, _ := remoteness(from[:len(from)-1], to[:len(to)-1])
	return (rank == namesake || rank == sibling) && len(q.base.Catalog.Paths(name)) > 1
}
