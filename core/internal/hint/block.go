package hint

import (
	"slices"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/eval"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Block is a key under which nothing is used, and the leaves under it that are worth telling of.
type Block struct {
	*blame.Key
	Leaves []Leaf
}

// Cover groups some of the unused leaves into the fewest blocks that hold no other changed or used value.
func (s *Survey) Cover(leaves []Leaf) []Block {
	chosen := map[*blame.Key]bool{}
	for _, leaf := range leaves {
		chosen[leaf.Key] = true
	}
	mixed := map[string]bool{}
	for _, other := range s.Unused {
		if !chosen[other.Key] {
			eachAncestor(other.Path, func(pointer string) bool { mixed[pointer] = true; return false })
		}
	}
	var blocks []Block
	index := map[string]int{}
	for _, leaf := range leaves {
		top := tree.Pointer(leaf.Path)
		eachAncestor(leaf.Path, func(pointer string) bool {
			if mixed[pointer] || s.inUse[pointer] {
				return false
			}
			top = pointer
			return true
		})
		if _, known := index[top]; !known && len(blocks) > MaxFindings {
			break
		} else if !known {
			index[top] = len(blocks)
			blocks = append(blocks, Block{Key: leaf.Ancestor(strings.Count(top, "/"))})
		}
		blocks[index[top]].Leaves = append(blocks[index[top]].Leaves, leaf)
	}
	for i := range blocks {
		blocks[i].narrow()
	}
	return blocks
}

// eachAncestor visits the pointers above a path, outermost first, until visit is done.
func eachAncestor(path []string, visit func(pointer string) (done bool)) {
	pointer := ""
	for _, key := range path[:len(path)-1] {
		if pointer = tree.Child(pointer, key); visit(pointer) {
			return
		}
	}
}

// narrow moves a block down to the smallest map or list that holds all its leaves.
func (b *Block) narrow() {
	first := b.Leaves[0]
	for depth := len(b.Path); depth < len(first.Path) && b.Entry.Value.Kind == tree.Map; depth++ {
		if slices.ContainsFunc(b.Leaves, func(leaf Leaf) bool { return leaf.Path[depth] != first.Path[depth] }) {
			return
		}
		b.Key = first.Ancestor(depth + 1)
	}
}

// Value returns all that the block holds, with its origins.
func (b Block) Value() value.Value { return value.FromNode(b.Entry.Value, b.Place()) }

// PresenceMatters reports whether a template looked at one of the block's keys, though not at its value.
func (b Block) PresenceMatters() bool {
	return slices.ContainsFunc(b.Leaves, func(leaf Leaf) bool { return leaf.Use&eval.Present != 0 })
}
