package chart

import (
	"slices"

	"throughline/core/internal/cache"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// sharedDefaults keeps the blocks of defaults that the user has not touched, frozen, from one
// render to the next. Most of a chart's values are such blocks, and none of them is copied again.
type sharedDefaults struct {
	byParts map[blockParts]*value.Map
	// byPlace outlives edits to the defaults, and lets an equal block keep its pointer.
	byPlace *cache.Cache[blockPlace, **value.Map]
}

// blockParts is all that a block depends on. Two aliases of a chart never share one.
type blockParts struct {
	instance       string
	over, defaults *value.Map
	keepNulls      bool
}

type blockPlace struct {
	instance, pointer string
	isFilled          bool
}

const keptBlocks = 4096

// block returns parts.over, which is frozen or nil, filled from the defaults. path leads to it in its instance.
func (s *sharedDefaults) block(parts blockParts, path []string) *value.Map {
	if known := s.byParts[parts]; known != nil {
		return known
	}
	block := parts.over.Clone()
	filler{}.fill(block, parts.defaults, parts.keepNulls)
	made := value.Of(block).Freeze()
	last := s.byPlace.Get(blockPlace{parts.instance, tree.Pointer(path), parts.over != nil}, 1, func() **value.Map { return new(block) })
	if identical(value.Of(*last), made) {
		block = *last
	}
	*last = block
	s.byParts[parts] = block
	return block
}

func identical(a, b value.Value) bool {
	switch {
	case a.Trace != b.Trace:
		return false
	case a.Map() != nil && b.Map() != nil:
		return a.Map() == b.Map() || slices.EqualFunc(a.Map().Entries(), b.Map().Entries(), func(a, b value.Entry) bool { return a.Key == b.Key && identical(a.Value, b.Value) })
	case a.List() != nil && b.List() != nil:
		return slices.EqualFunc(a.List().Items, b.List().Items, identical)
	default:
		return a.Data == b.Data
	}
}

// thaw gives values its own copy of each frozen map at or under a key.
func thaw(values *value.Map, key string) {
	if found, _ := values.Get(key); found.Map().Frozen() {
		values.Set(key, found.Clone())
	} else {
		for _, entry := range found.Map().Entries() {
			thaw(found.Map(), entry.Key)
		}
	}
}
