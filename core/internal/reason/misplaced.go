package reason

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/blame"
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
	for _, finding := range q.take(func(f analysis.Finding) bool {
		return f.Ignored != nil && (f.Ignored.Code == hint.Unknown || f.Ignored.IfUnread != nil)
	}) {
		if finding.Code == hint.SwitchedOff {
			finding.Diagnostic = *finding.Ignored.IfUnread
		}
		if q.isOver() {
			q.findings = append(q.findings, finding)
		} else {
			q.findings = append(q.findings, q.place(finding, 0)...)
		}
	}
}

// placeStrangers reports the unknown keys above leaves that templates look at to no effect, and returns the other leaves.
func (q *inquiry) placeStrangers(survey *hint.Survey, idle []hint.Leaf) []hint.Leaf {
	strangers, rest := survey.Strangers(idle)
	for _, ignored := range strangers {
		if pass := q.render(q.with(nil, unset(ignored.Path))); pass == nil || !q.base.SameOutput(pass) {
			rest = append(rest, ignored.Leaves...)
			continue
		}
		placed := q.place(analysis.Finding{Diagnostic: *cmp.Or(ignored.IfUnread, &ignored.Diagnostic), Ignored: ignored}, 0)
		// A key that has no better place may yet be one that the templates come to in a way that we do not follow.
		if len(placed) == 1 && placed[0].Code == hint.Unknown && ignored.IfUnread != nil && q.proveDecisive(ignored.Leaves[0]) != nil {
			rest = append(rest, ignored.Leaves...)
		} else {
			q.findings = append(q.findings, placed...)
		}
	}
	return rest
}

func (q *inquiry) place(finding analysis.Finding, depth int) []analysis.Finding {
	ignored := finding.Ignored
	candidates := q.destinations(ignored.Key, depth)
	var proved [][]string
	for _, group := range candidates {
		for _, to := range group {
			if q.isReadAt(ignored.Block, to) && q.fits(ignored.Block, to) {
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
	if len(candidates) > 0 && len(candidates[0]) == 1 && len(ignored.Nearest) == 0 && q.isKnown(candidates[0][0]) {
		finding.Message += fmt.Sprintf(" The chart has %s.", tree.Dotted(candidates[0][0]))
	}
	return []analysis.Finding{finding}
}

func (q *inquiry) isKnown(path []string) bool {
	return len(path) > 0 && slices.Contains(q.base.Catalog.Keys(path[:len(path)-1]), path[len(path)-1])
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
// Inside an unknown block, a key that could mean anything only moves further up.
func (q *inquiry) destinations(key *blame.Key, depth int) [][][]string {
	parent, name := slices.Clip(key.Path[:len(key.Path)-1]), key.Path[len(key.Path)-1]
	if parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '[' || r == ']' }); len(parts) > 1 {
		return [][][]string{{append(parent, parts...)}}
	}
	var groups [unwrapped + 1][][]string
	// The block may be a mere wrapper, such as the chart's own name.
	if entries := key.Entry.Value.Entries; key.Entry.Value.Kind == tree.Map && len(entries) > 1 {
		known := q.base.Catalog.Keys(parent)
		strangers := slices.DeleteFunc(slices.Clone(entries), func(e tree.Entry) bool { return slices.Contains(known, e.Key) })
		if 2*len(strangers) < len(entries) {
			groups[unwrapped] = [][]string{parent}
		}
	}
	paths := q.base.Catalog.Paths(name)
	isTelling := len(paths) == 1 && name != strings.ToLower(name) || key.Entry.Value.Kind == tree.Map
	for _, path := range paths {
		to, ok := bind(path, parent)
		if !ok || slices.Equal(to, key.Path) {
			continue
		}
		distance, related := remoteness(parent, to[:len(to)-1])
		if related && (depth == 0 || isTelling || len(to) < len(key.Path)) && !slices.ContainsFunc(groups[distance], func(known []string) bool { return slices.Equal(known, to) }) {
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

// How a key came to stand in the wrong block, likeliest first.
const (
	oneLevel  = iota // too many, or too few
	namesake         // a block of the same name elsewhere
	sibling          // the block beside the right one
	levels           // several too many, or too few
	unwrapped        // its own keys belong where it stands
)

// remoteness ranks how a key got from the block `to` into the block `from`.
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
		return oneLevel, true
	case matched == len(shorter):
		return levels, len(from) > len(to) || len(to) <= len(from)+3
	default:
		_, inList := tree.Index(from[last])
		if from[last] == to[len(to)-1] {
			return namesake, !inList
		}
		return sibling, len(from) == len(to) && slices.Equal(from[:last], to[:last]) && !inList
	}
}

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
	count := func(findings []analysis.Finding) int {
		return len(slices.DeleteFunc(slices.Clone(findings), func(f analysis.Finding) bool { return f.Code != "ignored/dropped" }))
	}
	return 2*(count(after.Findings)-count(q.base.Findings)) > keys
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
			fixes = append(fixes, q.move(ignored.Key, to, len(places) == 1 && !q.isSideways(ignored.Path, to))...)
		}
		return fixes
	}
	return finding
}

// isSideways reports whether a move takes a common name, such as `create`, to another block, where it may mean something else.
func (q *inquiry) isSideways(from, to []string) bool {
	name := from[len(from)-1]
	if len(to) == 0 || to[len(to)-1] != name {
		return false
	}
	rank, _ := remoteness(from[:len(from)-1], to[:len(to)-1])
	return (rank == namesake || rank == sibling) && len(q.base.Catalog.Paths(name)) > 1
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
