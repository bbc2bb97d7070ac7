package reason

import (
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/blame"
	"throughline/core/internal/hint"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

func (q *inquiry) moved(block hint.Block, to []string) analysis.Input {
	changes := []change{unset(block.Path)}
	for _, leaf := range topLeaves(block) {
		changes = append(changes, q.put(slices.Concat(to, leaf.path[len(block.Path):]), leaf.value))
	}
	return q.with(nil, changes...)
}

// isReadAt moves a block and looks whether it is then read. What was looked at even before has to change the output.
func (q *inquiry) isReadAt(block hint.Block, to []string) bool {
	pass := q.render(q.moved(block, to))
	return slices.ContainsFunc(block.Leaves, func(leaf hint.Leaf) bool {
		return isRead(pass, leaf) && (!isRead(q.base.Pass, leaf) || !q.base.SameOutput(pass))
	})
}

// fits is false where a place only shares the block's name: it prints any key, and Kubernetes knows few of these.
func (q *inquiry) fits(block hint.Block, to []string) bool {
	entries := block.Entry.Value.Entries
	if block.Entry.Value.Kind != tree.Map || len(entries) < 2 {
		return true
	}
	after := q.analyse(q.moved(block, to))
	return after != nil && !q.dropsMost(after, len(entries))
}

// dropsMost reports whether Kubernetes has no field for most of the keys that a change brought to the output.
func (q *inquiry) dropsMost(after *analysis.Result, keys int) bool {
	isDropped := func(f analysis.Finding) bool { return f.Code == "ignored/dropped" }
	return 2*(count(after.Findings, isDropped)-count(q.base.Findings, isDropped)) > keys
}

type part struct {
	path  []string
	value value.Value
}

// topLeaves cuts a block into what merges as a unit: scalars and whole lists.
func topLeaves(block hint.Block) []part {
	var parts []part
	var search func(path []string, v value.Value)
	search = func(path []string, v value.Value) {
		if v.Map().Len() == 0 {
			parts = append(parts, part{slices.Clone(path), v})
		}
		for _, entry := range v.Map().Entries() {
			search(append(path, entry.Key), entry.Value)
		}
	}
	search(slices.Clone(block.Path), block.Value())
	return parts
}

// move is safe only when there is no doubt where the key belongs.
func (q *inquiry) move(key *blame.Key, to []string, safe bool) []report.Fix {
	title := "Move it to " + tree.Dotted(to)
	switch {
	case len(to) == len(key.Path)-1 && slices.Equal(to, key.Path[:len(to)]):
		title = "Move its keys one level up"
	case len(to) == 1:
		title = "Move it to the top level"
	}
	return q.base.Editor(key.Doc).Move(key.Path, to).Fix(title, safe)
}
