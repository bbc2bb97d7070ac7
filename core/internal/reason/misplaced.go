package reason

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/blame"
	"throughline/core/internal/eval"
	"throughline/core/internal/hint"
	"throughline/core/internal/reach"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

const (
	// With more equally likely places than this, a key such as `enabled` could mean anything.
	maxPlaces = 3
	// How many keys of an unknown block are followed one by one.
	maxInnerKeys = 12
)

// findPlaces looks for the right place of each unknown key.
func (q *inquiry) findPlaces() {
	for _, finding := range q.take(func(f analysis.Finding) bool { return f.Ignored != nil && f.Ignored.Code == hint.Unknown }) {
		if q.isOver() {
			q.findings = append(q.findings, finding)
		} else {
			q.findings = append(q.findings, q.place(finding, 0)...)
		}
	}
}

func (q *inquiry) place(finding analysis.Finding, depth int) []analysis.Finding {
	ignored := finding.Ignored
	candidates := q.destinations(ignored.Key, depth)
	var proved [][]string
	for _, group := range candidates {
		for _, to := range group {
			if q.isReadAt(ignored.Block, to) {
				proved = append(proved, to)
			}
		}
		if len(proved) > 0 {
			return []analysis.Finding{q.misplaced(finding, proved)}
		}
	}
	if finding.Code == hint.Unknown && len(ignored.Nearest) == 0 && depth < 2 {
		if inner := q.placeInner(finding, depth); inner != nil {
			return inner
		}
	}
	if len(candidates) > 0 && len(candidates[0]) == 1 && len(ignored.Nearest) == 0 {
		finding.Message += fmt.Sprintf(" The chart has %s.", tree.Dotted(candidates[0][0]))
	}
	return []analysis.Finding{finding}
}

// placeInner takes an unknown block apart, if some of its keys belong elsewhere.
func (q *inquiry) placeInner(finding analysis.Finding, depth int) []analysis.Finding {
	block := finding.Ignored
	if block.Entry.Value.Kind != tree.Map || len(block.Entry.Value.Entries) > maxInnerKeys {
		return nil
	}
	var inner []analysis.Finding
	for _, entry := range block.Entry.Value.Entries {
		leaves := slices.DeleteFunc(slices.Clone(block.Leaves), func(leaf hint.Leaf) bool { return leaf.Path[len(block.Path)] != entry.Key })
		if len(leaves) == 0 {
			continue
		}
		part := hint.Block{Key: leaves[0].Ancestor(len(block.Path) + 1), Leaves: leaves}
		ignored := block.Survey.Ignore(part, hint.Unknown, report.Warning, "%s is ignored: no template reads %s.", part.Name(), block.Name())
		inner = append(inner, q.place(analysis.Finding{Diagnostic: ignored.Diagnostic, Ignored: &ignored}, depth+1)...)
	}
	if slices.ContainsFunc(inner, func(f analysis.Finding) bool { return f.Code == hint.Misplaced }) {
		return inner
	}
	return nil
}

// destinations returns where a key may belong, in groups of equal likelihood.
// Inside an unknown block, that is only somewhere further up.
func (q *inquiry) destinations(key *blame.Key, depth int) [][][]string {
	parent, name := slices.Clip(key.Path[:len(key.Path)-1]), key.Path[len(key.Path)-1]
	if parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '[' || r == ']' }); len(parts) > 1 {
		return [][][]string{{append(parent, parts...)}}
	}
	var groups [4][][]string
	// The block may be a mere wrapper, such as the chart's own name.
	if entries := key.Entry.Value.Entries; key.Entry.Value.Kind == tree.Map && len(entries) > 1 {
		known := q.base.Catalog.Keys(parent)
		strangers := slices.DeleteFunc(slices.Clone(entries), func(e tree.Entry) bool { return slices.Contains(known, e.Key) })
		if 2*len(strangers) < len(entries) {
			groups[3] = [][]string{parent}
		}
	}
	for _, path := range q.base.Catalog.Paths(name) {
		to, ok := bind(path, parent)
		if !ok || slices.Equal(to, key.Path) {
			continue
		}
		distance, related := remoteness(parent, to[:len(to)-1])
		if related && (depth == 0 || len(to) < len(key.Path)) && !slices.ContainsFunc(groups[distance], func(known []string) bool { return slices.Equal(known, to) }) {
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

// bind fills a known path's wildcards from where the key stands.
func bind(path, from []string) ([]string, bool) {
	path = slices.Clone(path)
	for i, key := range path {
		if key == reach.Any {
			if i >= len(from) || !slices.Equal(path[:i], from[:i]) {
				return nil, false
			}
			path[i] = from[i]
		}
	}
	return path, true
}

// remoteness ranks how a key got from the block `to` into the block `from`:
// by one level too many or too few, by more levels, or under a sibling.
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
		return 0, true
	case matched == len(shorter):
		return 2, len(from) > len(to) || len(to) <= len(from)+3
	default:
		_, inList := tree.Index(from[last])
		return 1, len(from) == len(to) && slices.Equal(from[:last], to[:last]) && !inList
	}
}

// isReadAt moves a block and looks whether most of it is then read.
func (q *inquiry) isReadAt(block hint.Block, to []string) bool {
	changes := []change{unset(block.Path)}
	for _, leaf := range topLeaves(block) {
		changes = append(changes, q.put(slices.Concat(to, leaf.path[len(block.Path):]), leaf.value))
	}
	pass := q.render(q.with(nil, changes...))
	return slices.ContainsFunc(block.Leaves, func(leaf hint.Leaf) bool { return isRead(pass, leaf) })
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

func (q *inquiry) misplaced(finding analysis.Finding, places [][]string) analysis.Finding {
	ignored := finding.Ignored
	if len(places) > maxPlaces {
		return finding
	}
	names := make([]string, len(places))
	for i, to := range places {
		names[i] = tree.Dotted(to)
	}
	advice := "The chart reads it at " + strings.Join(names, " or ") + "."
	switch name := ignored.Path[len(ignored.Path)-1]; {
	case len(places[0]) == len(ignored.Path)-1 && !slices.Contains(places[0], name):
		advice = "Its keys belong one level up."
	case strings.Contains(name, "."):
		advice = "In a values file, dots do not nest: write " + names[0] + " as one key inside another."
	}
	if finding.Code == hint.Unknown {
		finding.Code, finding.Message = hint.Misplaced, fmt.Sprintf("%s is ignored where it stands. %s", ignored.Name(), advice)
		if len(ignored.Nearest) > 0 {
			finding.Message += fmt.Sprintf(" Or did you mean %s?", ignored.Nearest[0])
		}
	} else {
		finding.Message += " " + advice
	}
	finding.Candidates = func() (fixes []report.Fix) {
		for _, to := range places {
			fixes = append(fixes, q.move(ignored.Key, to, len(places) == 1)...)
		}
		return fixes
	}
	return finding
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
	itemKeys := catalog.Reach().ItemKeys(key.Path)
	return slices.ContainsFunc(key.Entry.Value.Entries, func(e tree.Entry) bool { return slices.Contains(itemKeys, e.Key) })
}

func (q *inquiry) tryList(key *blame.Key) {
	place := key.Place()
	inside := func(f analysis.Finding) bool { return f.At.File == place.File && tree.Within(f.Pointer, place.Pointer) }
	block := hint.Block{Key: key}
	after := q.analyse(q.with(nil, q.put(key.Path, value.Of(value.NewList(block.Value())))))
	if after == nil || countErrors(after.Findings, "") > countErrors(q.base.Findings, "") {
		return
	}
	read := false
	for at, use := range after.Uses {
		read = read || at.File == place.File && at != place && tree.Within(at.Pointer, place.Pointer) && use&^eval.Present != 0
	}
	if !read || slices.ContainsFunc(after.Findings, func(f analysis.Finding) bool { return inside(f) && f.Severity == report.Error }) {
		return
	}
	wrap := func() []report.Fix {
		return q.base.Editor(key.Doc).Wrap(key.Path).Fix("Make it a list of one item", true)
	}
	q.take(func(f analysis.Finding) bool { return inside(f) && f.Ignored != nil && f.Severity != report.Error })
	message := fmt.Sprintf("%s is a map, but the chart reads a list there. Start the item with a dash.", key.Name())
	q.findings = append(q.findings, analysis.Finding{Diagnostic: key.Diagnostic(hint.Misplaced, report.Warning, message), Candidates: wrap})
}
