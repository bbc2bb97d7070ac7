// Package hint finds the values that a render did not use, and says what can
// be said of each without rendering again.
package hint

import (
	"reflect"
	"slices"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/config"
	"throughline/core/internal/eval"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Survey sets one file's values against what a render used.
type Survey struct {
	*Catalog
	Layer *config.Layer
	Uses  map[value.Place]eval.Use
	// Unused are the leaves that differ from the defaults and were not used.
	Unused []Leaf
	// Decisive are the leaves that differ from the defaults and were tested, but not printed.
	Decisive []Leaf

	// keepDefaults surveys a chart's own values.yaml, where every value is the default.
	keepDefaults bool
	// compared counts the known keys that slips were looked for among.
	compared int
	// inUse has the pointer of each map or list with something used in it.
	inUse map[string]bool
	// usedNodes is for aliases: text that is used through one path is used through all.
	usedNodes map[*tree.Node]bool
}

// Leaf is a scalar, or an empty map or list.
type Leaf struct {
	*blame.Key
	Value value.Value
	Use   eval.Use
}

const used = eval.Printed | eval.Tested | eval.Checked

// NewSurvey looks at each of a layer's values.
func NewSurvey(catalog *Catalog, layer *config.Layer, uses map[value.Place]eval.Use) *Survey {
	s := &Survey{Catalog: catalog, Layer: layer, Uses: uses, inUse: map[string]bool{}, keepDefaults: layer == catalog.Root.Chart.Defaults}
	root := value.Of(layer.Values)
	if strings.Contains(layer.Doc.File.Text, "*") {
		s.usedNodes = map[*tree.Node]bool{}
		s.markUsedNodes(layer.Doc.Root, root)
	}
	s.visitEntries(layer.Doc.Root, root, make([]string, 0, 8))
	return s
}

func (s *Survey) use(v value.Value) eval.Use {
	if origin := v.Origin(); origin != nil {
		return s.Uses[origin.Place]
	}
	return 0
}

func (s *Survey) markUsedNodes(node *tree.Node, v value.Value) {
	if len(node.Entries) == 0 && s.use(v)&used != 0 {
		s.usedNodes[node] = true
	}
	for _, entry := range node.Entries {
		child, _ := At(v, []string{entry.Key})
		s.markUsedNodes(entry.Value, child)
	}
}

func (s *Survey) visitEntries(node *tree.Node, v value.Value, path []string) (anyUsed bool) {
	for i := range node.Entries {
		entry := &node.Entries[i]
		path := append(path, entry.Key) // The buffer is shared; a leaf clones its path.
		child, _ := At(v, path[len(path)-1:])
		anyUsed = s.visit(entry, child, path) || anyUsed
	}
	return anyUsed
}

func (s *Survey) visit(entry *tree.Entry, v value.Value, path []string) (anyUsed bool) {
	node, use := entry.Value, s.use(v)
	isAlias := node.End != entry.End && node.Aliased
	switch {
	case node.Aliased && !isAlias && !entry.Merged:
		// An anchor's values are judged where its aliases put them.
		return true
	case len(node.Entries) > 0:
		if anyUsed = s.visitEntries(node, v, path); anyUsed && v.Origin() != nil {
			s.inUse[v.Origin().Pointer] = true
		}
		return anyUsed
	case use&eval.Printed != 0, use == 0 && s.usedNodes[node] && !isAlias && s.Reach().Knows(path[:1]) != 0:
		return true
	}
	if fallback, ok := s.Default(path); s.keepDefaults || !ok || !SameData(fallback, v) {
		leaf := Leaf{&blame.Key{Doc: s.Layer.Doc, Path: slices.Clone(path), Entry: entry}, v, use}
		if use&used == 0 {
			s.Unused = append(s.Unused, leaf)
		} else {
			s.Decisive = append(s.Decisive, leaf)
		}
	}
	return use&used != 0
}

// SameData reports whether two values hold the same, taking --set's integers for the numbers that they are.
func SameData(a, b value.Value) bool {
	plain := func(v value.Value) any {
		if number, ok := v.Data.(int64); ok {
			return float64(number)
		}
		return v.Native()
	}
	return reflect.DeepEqual(plain(a), plain(b))
}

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
