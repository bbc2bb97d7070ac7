package reason

import (
	"throughline/core/internal/analysis"
	"throughline/core/internal/hint"
	"throughline/core/internal/reach"
)

// cause is the leaves of one file that wait for one setting: the outermost of those they need.
type cause struct {
	proof
	survey *hint.Survey
	leaves []hint.Leaf
}

// findSwitches names the setting behind each value that some template could read.
func (q *inquiry) findSwitches() {
	for _, finding := range q.take(func(f analysis.Finding) bool {
		// A pack may raise these codes itself, and then has no block.
		return f.Ignored != nil && (f.Code == hint.SwitchedOff || f.Code == hint.Unknown && q.base.Complete() && q.base.Catalog.Reach().Knows(f.Ignored.Path) > reach.Walked)
	}) {
		var unproved []hint.Leaf
		failures := 0
		for _, leaf := range finding.Ignored.Leaves {
			known := q.knownCause(finding.Ignored.Survey, leaf)
			// Leaves of one block mostly stand or fall together.
			if known == nil && failures < 2 && !q.isOver() {
				plans := q.base.Catalog.Reach().Plans(leaf.Path, q.base.Catalog)
				if found := q.proveFor(leaf.Path, plans, func(_ []reach.Setting, pass *analysis.Pass) bool { return isRead(pass, leaf) }); found != nil {
					known = q.addCause(finding.Ignored.Survey, *found)
				}
			}
			if known != nil {
				known.leaves = append(known.leaves, leaf)
			} else {
				unproved, failures = append(unproved, leaf), failures+1
			}
		}
		q.keepUnproved(finding, unproved)
	}
}

func (q *inquiry) knownCause(survey *hint.Survey, leaf hint.Leaf) *cause {
	for _, c := range q.causes {
		if c.survey == survey && isRead(c.pass, leaf) {
			return c
		}
	}
	return nil
}

// addCause joins a proof to the cause with the same outermost setting, keeping the shorter list of settings.
func (q *inquiry) addCause(survey *hint.Survey, found proof) *cause {
	for _, c := range q.causes {
		if c.survey == survey && c.settings[0].Equal(found.settings[0]) {
			if len(found.settings) < len(c.settings) {
				c.settings, c.site = found.settings, found.site
			}
			c.pass = found.pass
			return c
		}
	}
	c := &cause{proof: found, survey: survey}
	q.causes = append(q.causes, c)
	return c
}

func (q *inquiry) keepUnproved(finding analysis.Finding, unproved []hint.Leaf) {
	survey := finding.Ignored.Survey
	if len(unproved) == len(finding.Ignored.Leaves) {
		q.findings = append(q.findings, finding)
		return
	}
	for _, block := range survey.Cover(unproved) {
		ignored := survey.Waiting(block)
		q.findings = append(q.findings, analysis.Finding{Diagnostic: ignored.Diagnostic, Ignored: &ignored})
	}
}
