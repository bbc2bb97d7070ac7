package config

import (
	"slices"
	"strconv"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// positions says, for each pointer, where a flag last wrote it.
type positions map[string]position

type position struct{ key, value source.Range }

func (p positions) setKey(pointer string, at source.Range) {
	p[pointer] = position{at, p[pointer].value}
}

func (p positions) setValue(pointer string, at source.Range) {
	p[pointer] = position{p[pointer].key, at}
}

// node gives a flag's values the tree that a file's values have.
func (p positions) node(v value.Value, pointer string) *tree.Node {
	node := &tree.Node{Range: p[pointer].value}
	if origin := v.Origin(); origin != nil {
		node.Text = origin.Literal
	}
	add := func(key string, child value.Value) {
		pointer := tree.Child(pointer, key)
		at := p[pointer]
		if node.Kind == tree.List || at.key.Len() == 0 {
			at.key = source.Range{Start: at.value.Start, End: at.value.Start}
		}
		node.Entries = append(node.Entries, tree.Entry{Key: key, Value: p.node(child, pointer), KeyRange: at.key, End: max(at.key.End, at.value.End)})
	}
	switch data := v.Data.(type) {
	case bool:
		node.Kind, node.Bool = tree.Bool, data
	case int64:
		node.Kind, node.Number = tree.Number, float64(data)
	case float64:
		node.Kind, node.Number = tree.Number, data
	case string:
		node.Kind, node.Text = tree.String, data
	case *value.Map:
		node.Kind = tree.Map
		for _, entry := range data.Entries() {
			add(entry.Key, entry.Value)
		}
		slices.SortStableFunc(node.Entries, func(a, b tree.Entry) int { return a.KeyRange.Start - b.KeyRange.Start })
	case *value.List:
		node.Kind = tree.List
		for i, item := range data.Items {
			if item.Trace != nil {
				add(strconv.Itoa(i), item)
			}
		}
	}
	return node
}
