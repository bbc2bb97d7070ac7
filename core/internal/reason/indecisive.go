package reason

import (
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/eval"
	"throughline/core/internal/hint"
	"throughline/core/internal/reach"
)

// findIndecisive looks at values that templates test, but whose answer may not matter, as in
// `if and .a .b`. A boolean, or a value that is only checked for being empty, has just one other case to try.
func (q *inquiry) findIndecisive() {
	if !q.base.Complete() {
		return
	}
	for _, survey := range q.base.Surveys {
		idle := slices.DeleteFunc(slices.Clone(survey.Decisive), func(leaf hint.Leaf) bool { return !q.isIdle(leaf) })
		for _, leaf := range q.placeStrangers(survey, idle) {
			if found := q.proveDecisive(leaf); found != nil {
				c := q.addCause(survey, *found)
				c.leaves = append(c.leaves, leaf)
			} else if leaf.Value.Data != false {
				// A false that turns off what is off anyway has done what was asked.
				ignored := survey.Waiting(hint.Block{Key: leaf.Key, Leaves: []hint.Leaf{leaf}})
				q.findings = append(q.findings, analysis.Finding{Diagnostic: ignored.Diagnostic})
			}
		}
	}
}

func (q *inquiry) isIdle(leaf hint.Leaf) bool {
	flip, ok := q.flip(leaf)
	if !ok || q.isReported(leaf) {
		return false
	}
	if flipped := q.render(q.with(nil, flip)); flipped == nil || !q.base.SameOutput(flipped) {
		return false
	}
	return !hint.NeedsCluster(q.plansToDecide(leaf))
}

func (q *inquiry) plansToDecide(leaf hint.Leaf) []reach.Plan {
	reached := q.base.Catalog.Reach()
	return append(reached.PlansToDecide(leaf.Path, q.base.Catalog), reached.Plans(leaf.Path, q.base.Catalog)...)
}

func (q *inquiry) proveDecisive(leaf hint.Leaf) *proof {
	flip, _ := q.flip(leaf)
	return q.proveFor(leaf.Path, q.plansToDecide(leaf), func(settings []reach.Setting, pass *analysis.Pass) bool {
		flipped := q.render(q.with(settings, flip))
		return flipped != nil && !pass.SameOutput(flipped)
	})
}

// flip keeps the leaf's origin, so that the render shows what becomes of it.
func (q *inquiry) flip(leaf hint.Leaf) (change, bool) {
	other := leaf.Value
	switch data := leaf.Value.Data.(type) {
	case bool:
		other.Data = !data
	case string:
		if other.Data = ""; data == "" {
			other.Data = "x"
		}
	case float64, int64:
		if other.Data = 0.0; hint.SameData(leaf.Value, other) {
			other.Data = 1.0
		}
	default:
		return nil, false
	}
	_, isBool := other.Data.(bool)
	return q.put(leaf.Path, other), isBool || leaf.Use&eval.Tested == 0
}

func (q *inquiry) isReported(leaf hint.Leaf) bool {
	place := leaf.Place()
	return slices.ContainsFunc(q.findings, func(f analysis.Finding) bool { return f.At.File == place.File && f.Pointer == place.Pointer })
}
