package hint

import (
	"fmt"
	"slices"

	"throughline/core/internal/reach"
	"throughline/core/internal/spell"
)

// Suggestions cost a comparison with every known key, so a file of thousands of strangers gets only so many.
const maxSuggested = 200

// maxCompared bounds the known keys that one survey compares with, in its search for slips.
const maxCompared = 20_000

// Doubt is a sentence for an ignored block where any key would do, but one is a slip away from a known key.
func (s *Survey) Doubt(block Block) string {
	for _, leaf := range block.Leaves {
		for depth := len(block.Path); depth <= len(leaf.Path) && s.compared < maxCompared; depth++ {
			if meant := s.slip(leaf.Path[:depth]); meant != "" {
				return fmt.Sprintf(" And by %s, did you mean %s?", leaf.Path[depth-1], meant)
			}
		}
	}
	return ""
}

// slip returns the known key that the last key of path narrowly misses, or "".
func (s *Survey) slip(path []string) string {
	parent, key := path[:len(path)-1], path[len(path)-1]
	if _, isDefault := s.Default(path); isDefault || s.Reach().Knows(path) == reach.Named {
		return ""
	}
	known := s.unsortedKeys(parent)
	s.compared += len(known) + 1
	if slices.Contains(known, key) {
		return ""
	}
	for _, near := range spell.Nearest(key, known) {
		if spell.IsSlip(key, near) && s.Layer.Doc.Root.Get(parent...).Entry(near) == nil {
			return near
		}
	}
	return ""
}

// suggest names the key that an unknown one may stand for. Keys that the file does not have yet come first.
func (c *classifier) suggest(verdict *Ignored) {
	parent, key := verdict.Path[:len(verdict.Path)-1], verdict.Path[len(verdict.Path)-1]
	siblings, known := verdict.Doc.Root.Get(parent...), c.unsortedKeys(parent)
	var fresh, taken []string
	for _, near := range spell.Nearest(key, known) {
		if siblings.Entry(near) == nil {
			fresh = append(fresh, near)
		} else {
			taken = append(taken, near)
		}
	}
	var meant string
	if verdict.Nearest = slices.Concat(fresh, taken); len(verdict.Nearest) > 0 {
		meant = verdict.Nearest[0]
	} else if kin := spell.Kin(key, known); kin != "" && siblings.Entry(kin) == nil {
		verdict.Kin, meant = kin, kin
	} else {
		return
	}
	verdict.Message += fmt.Sprintf(" Did you mean %s?", meant)
}
