package reason

import (
	"fmt"
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/blame"
	"throughline/core/internal/eval"
	"throughline/core/internal/hint"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// findLists looks, around each finding, for a map that stands where a list is wanted.
func (q *inquiry) findLists() {
	tried := map[value.Place]bool{}
	for _, finding := range slices.Clone(q.findings) {
		at := q.base.Configs.Find(value.Place{File: finding.At.File, Pointer: finding.Pointer})
		if at == nil || !q.base.Configs.IsUsers(finding.At.File) || finding.Severity != report.Error && finding.Ignored == nil {
			continue
		}
		for depth := range at.Path {
			key := at.Ancestor(depth + 1)
			if !tried[key.Place()] && key.Entry.Value.Kind == tree.Map && q.wantsList(key, finding) {
				tried[key.Place()] = true
				q.tryList(key)
			}
		}
	}
}

func (q *inquiry) wantsList(key *blame.Key, finding analysis.Finding) bool {
	catalog := q.base.Catalog
	fallback, _ := catalog.Default(key.Path)
	if fallback.List() != nil || catalog.Annotation(key.Path, "type") == "array" ||
		finding.Code == "type/mismatch" && finding.Pointer == key.Place().Pointer {
		return true
	}
	return catalog.LooksLikeItem(key.Entry.Value, key.Path)
}

// tryList takes the map for a list's one item, and then for names and values, as in a container's env.
func (q *inquiry) tryList(key *blame.Key) {
	block := hint.Block{Key: key}.Value()
	var advice string
	var fix func() []report.Fix
	switch pairs := asPairs(block); {
	case q.takesList(key, []value.Value{block}, q.base.Catalog.LooksLikeItem(key.Entry.Value, key.Path)):
		advice = "Start the item with a dash."
		fix = func() []report.Fix {
			return q.base.Editor(key.Doc).Wrap(key.Path).Fix("Make it a list of one item", true)
		}
	case pairs != nil && q.takesList(key, pairs, false):
		advice = "Give each item a name and a value."
		fix = func() []report.Fix {
			return q.base.Editor(key.Doc).Pair(key.Path).Fix("Make it a list of names and values", true)
		}
	case !slices.ContainsFunc(q.findings, func(f analysis.Finding) bool { return f.Code == "schema/type" && f.At == key.Location() }):
		return
	}
	// Whatever is ignored inside only follows from the missing list.
	q.take(func(f analysis.Finding) bool {
		return isInside(f, key) && f.Ignored != nil && f.Severity != report.Error
	})
	if fix != nil {
		message := fmt.Sprintf("%s is a map, but the chart reads a list there. %s", key.Name(), advice)
		q.findings = append(q.findings, analysis.Finding{Diagnostic: key.Diagnostic(hint.Misplaced, report.Warning, message), Candidates: fix})
	}
}

func isInside(f analysis.Finding, key *blame.Key) bool {
	place := key.Place()
	return f.At.File == place.File && tree.Within(f.Pointer, place.Pointer)
}

// asPairs is nil unless all of a map's values are scalars.
func asPairs(block value.Value) []value.Value {
	var pairs []value.Value
	for _, entry := range block.Map().Entries() {
		if entry.Value.Map() != nil || entry.Value.List() != nil {
			return nil
		}
		pair := value.NewMap(2)
		pair.Set("name", value.FromNative(entry.Key, nil))
		pair.Set("value", entry.Value)
		pairs = append(pairs, value.Of(pair))
	}
	return pairs
}

// takesList reports whether items, in the key's place, are read and bring no error.
// After a render that fails the output is not checked, so only items that are known to fit then pass.
func (q *inquiry) takesList(key *blame.Key, items []value.Value, fits bool) bool {
	after := q.analyse(q.with(nil, q.put(key.Path, value.Of(value.NewList(items...)))))
	if after == nil || !fits && !after.Complete() || count(after.Findings, isError) > count(q.base.Findings, isError) ||
		q.dropsMost(after, len(key.Entry.Value.Entries)) {
		return false
	}
	place, read := key.Place(), false
	for at, use := range after.Uses {
		read = read || at.File == place.File && at != place && tree.Within(at.Pointer, place.Pointer) && use&^eval.Present != 0
	}
	return read && !slices.ContainsFunc(after.Findings, func(f analysis.Finding) bool { return isInside(f, key) && isError(f) })
}
