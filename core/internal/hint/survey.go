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

// isBlank reports whether a leaf asks for nothing.
func isBlank(leaf Leaf) bool {
	return !leaf.Entry.Value.IsScalar() || leaf.Entry.Value.Kind == tree.Null
}
