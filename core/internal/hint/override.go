package hint

import (
	"slices"

	"throughline/core/internal/blame"
	"throughline/core/internal/report"
	"throughline/core/internal/value"
)

// Overrides finds the unused leaves that lose to another of the user's values,
// and returns the rest. merged is all the user's layers, merged.
func (s *Survey) Overrides(merged *value.Map, configs blame.Configs) (found []Ignored, rest []Leaf) {
	var files []string
	lost, winners := map[string][]Leaf{}, map[*blame.Key]*blame.Key{}
	for _, leaf := range s.Unused {
		winner := winnerOver(leaf, merged)
		var key *blame.Key
		if origin := winner.Origin(); origin != nil && origin.Place != leaf.Place() {
			key = configs.Find(origin.Place)
		}
		switch {
		case key == nil:
			rest = append(rest, leaf)
		case !isBlank(leaf) && !SameData(winner, leaf.Value):
			file := key.Doc.File.Path
			if lost[file] == nil {
				files = append(files, file)
			}
			lost[file], winners[leaf.Key] = append(lost[file], leaf), key
		}
	}
	for _, file := range files {
		for _, block := range s.Cover(lost[file]) {
			winner := winners[block.Leaves[0].Key]
			ignored := s.Ignore(block, Overridden, report.Hint, "%s is overridden by %s, which comes later.", block.Name(), file)
			if winner.Path[0] != block.Path[0] {
				ignored = s.Ignore(block, Overridden, report.Hint, "%s is overridden by %s: a parent chart's globals win.", block.Name(), winner.Name())
			}
			ignored.Related = []report.Related{winner.Related("this value wins")}
			found = append(found, ignored)
		}
	}
	return found, rest
}

// winnerOver returns what stands at a leaf's path in the end, or what took the place of a block above it.
func winnerOver(leaf Leaf, merged *value.Map) value.Value {
	if i := slices.Index(leaf.Path, "global"); i > 0 {
		if global, ok := At(value.Of(merged), leaf.Path[i:]); ok {
			return global
		}
	}
	winner := value.Of(merged)
	for i := range leaf.Path {
		next, ok := At(winner, leaf.Path[i:i+1])
		if !ok {
			break
		}
		winner = next
	}
	return winner
}
