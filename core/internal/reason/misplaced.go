package reason

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/hint"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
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
