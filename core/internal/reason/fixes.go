package reason

import (
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/hint"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// tryFixes applies each candidate, and keeps those that work.
func (q *inquiry) tryFixes() {
	before := tallyOf(q.base)
	for i := range q.findings {
		if q.isOver() {
			return
		}
		finding := &q.findings[i]
		for _, fix := range q.candidates(finding) {
			if q.works(finding, fix, before) {
				finding.Fixes = append(finding.Fixes, fix)
			}
		}
	}
	// Deleting comes last, so that it never uses up the renders that a real remedy needs.
	for i := range q.findings {
		if finding := &q.findings[i]; finding.Ignored != nil && finding.Code != hint.Misplaced && !q.isOver() {
			q.tryDelete(finding)
		}
	}
}

func (q *inquiry) candidates(finding *analysis.Finding) []report.Fix {
	var fixes []report.Fix
	if file := q.base.File(finding.At.File); file != nil && (finding.Candidates != nil || finding.Ignored != nil) {
		q.parsed += parseCost(file)
	}
	if finding.Candidates != nil {
		fixes = finding.Candidates()
	}
	switch ignored := finding.Ignored; {
	case ignored == nil:
	case ignored.MovedTo != nil:
		fixes = append(fixes, q.move(ignored.Key, ignored.MovedTo, true)...)
	case len(ignored.Nearest) > 0 && finding.Code != "schema/unknown":
		for _, rename := range q.base.Rename(ignored.Key, ignored.Nearest[0]) {
			rename.Safe = len(fixes) == 0
			fixes = append(fixes, rename)
		}
	case ignored.Kin != "":
		for _, rename := range q.base.Rename(ignored.Key, ignored.Kin) {
			rename.Safe = false
			fixes = append(fixes, rename)
		}
	}
	return fixes
}

func (q *inquiry) edited(fix report.Fix) (analysis.Input, bool) {
	in, err := q.base.WithEdits(fix.Edits)
	// Pasted files are checked together, so an edit to one has all of them parsed again.
	files := q.base.Pasted
	if file := q.base.File(fix.Edits[0].File); file != nil && files == nil {
		files = []*source.File{file}
	}
	for _, file := range files {
		q.parsed += parseCost(file)
	}
	return in, err == nil
}

// parseCost is a file's size, or more if its lines are short.
func parseCost(file *source.File) int { return max(len(file.Text), 48*tree.CountItems(file.Text)) }

// works reports whether a fix makes its finding go, and brings no error.
func (q *inquiry) works(finding *analysis.Finding, fix report.Fix, before tally) bool {
	in, ok := q.edited(fix)
	if !ok {
		return false
	}
	result := q.analyse(in)
	if result == nil {
		return false
	}
	// Nothing was known of an input that did not load, so whatever shows now is not the fix's doing.
	if q.base.Unloaded {
		return !result.Unloaded
	}
	after := tallyOf(result)
	for code, n := range after.errors {
		if n > before.errors[code] {
			return false
		}
	}
	if isError(*finding) && after.errors[finding.Code] == before.errors[finding.Code] {
		return false
	}
	isSame := func(f analysis.Finding) bool {
		sameKind := f.Code == finding.Code || f.Ignored != nil && (finding.Ignored != nil || finding.Code == hint.SwitchedOff)
		return sameKind && f.At.File == finding.At.File && f.Pointer == finding.Pointer
	}
	left := count(after.findings, isSame)
	return left == 0 || left < count(before.findings, isSame)
}

// tally is a result's distinct findings, and the number of errors among them by code.
type tally struct {
	findings []analysis.Finding
	errors   map[string]int
}

func tallyOf(result *analysis.Result) tally {
	t := tally{result.Distinct(result.Findings), map[string]int{}}
	for _, f := range t.findings {
		if isError(f) {
			t.errors[f.Code]++
		}
	}
	return t
}

// tryDelete offers to delete an ignored key, unless its mere presence matters.
func (q *inquiry) tryDelete(finding *analysis.Finding) {
	ignored := finding.Ignored
	for _, fix := range q.base.Editor(ignored.Doc).Delete(ignored.Path).Fix("Delete it", false) {
		in, ok := q.edited(fix)
		if !ok {
			continue
		}
		pass := q.render(in)
		if pass == nil {
			continue
		}
		switch same := q.base.SameOutput(pass); {
		case same && !ignored.PresenceMatters():
			finding.Fixes = append(finding.Fixes, fix)
		case !same && !strings.Contains(finding.Message, "presence"):
			finding.Message += " Its mere presence matters, though: deleting it changes the result."
		}
	}
}
