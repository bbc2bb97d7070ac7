package reach

import (
	"slices"

	"throughline/core/internal/value"
)

// State is the present settings.
type State interface {
	// ValueAt is the value in effect, with nil Data when there is none.
	ValueAt(path []string) value.Value
	HasAPI(api string) bool
	IsEnabled(fullPath string) bool
}

// Setting is one change to the present state: a value at Path, or one more API version.
type Setting struct {
	Path []string
	// Value is a boolean, a string, a float64 or nil. With AnyValue, it is one example of many that would do.
	Value    any
	AnyValue bool
	API      string
}

// Examples of a Setting's Value, where a template wants something to range over.
type (
	// OneItem is a list of one empty map.
	OneItem struct{}
	// OneKey is a map of one key, whose value is an empty map.
	OneKey struct{}
)

// Equal reports whether two settings are the same change.
func (s Setting) Equal(other Setting) bool {
	return s.API == other.API && s.Value == other.Value && slices.Equal(s.Path, other.Path)
}

// Plan is a guess at how to get one place in a template to run.
type Plan struct {
	// Needed are the settings that its conditions ask for, outermost first.
	Needed []Setting
	// Maybe are settings that conditions we do not follow depend on. One of them may be needed too.
	Maybe []Setting
	// Outside is true when the place also depends on the cluster, or on being an upgrade.
	Outside bool
	Site    value.Site
}

const (
	maxAlternatives = 4
	maxMaybe        = 12
)

// Plans returns ways to get the value at path read, simplest first.
func (m *Map) Plans(path []string, state State) []Plan {
	return m.plans(solver{state: state, target: path}, func(n *node) []use { return n.uses })
}

// PlansToDecide returns ways to get the value at path, which templates test, to make a difference.
func (m *Map) PlansToDecide(path []string, state State) []Plan {
	return m.plans(solver{state: state, target: path, eitherWay: true}, func(n *node) []use { return n.decides })
}

func (m *Map) plans(s solver, places func(*node) []use) []Plan {
	s.guards, s.conditions = map[*guard][]Plan{}, map[goal][]Plan{}
	var plans []Plan
	m.root.match(s.target, func(n *node, rest []string) {
		if m.onlyByChance(n, s.target) {
			return
		}
		for _, u := range places(n) {
			if len(rest) > 0 && !u.whole {
				continue
			}
			for _, plan := range product(s.guard(u.guard), s.solve(u.when, true)) {
				plan.Site = u.site
				plans = append(plans, plan)
			}
		}
	})
	return simplest(plans, 2*maxAlternatives)
}

func (s Setting) cost() int {
	if _, isSwitch := s.Value.(bool); isSwitch && !s.AnyValue || s.API != "" {
		return 2
	}
	return 3
}

func (p Plan) cost() int {
	total := 0
	for _, setting := range p.Needed {
		total += setting.cost()
	}
	return total
}

// product combines each of the first plans with each of the second that it does not contradict.
func product(first, second []Plan) []Plan {
	var plans []Plan
	for _, a := range first {
		for _, b := range second {
			contradicts := slices.ContainsFunc(a.Needed, func(x Setting) bool {
				return slices.ContainsFunc(b.Needed, func(y Setting) bool { return x.API == "" && slices.Equal(x.Path, y.Path) && !x.Equal(y) && !x.AnyValue })
			})
			if !contradicts {
				plans = append(plans, Plan{Needed: withNew(a.Needed, b.Needed), Maybe: withNew(a.Maybe, b.Maybe), Outside: a.Outside || b.Outside})
			}
		}
	}
	return simplest(plans, maxAlternatives)
}

func withNew(settings, more []Setting) []Setting {
	settings = slices.Clip(settings)
	for _, setting := range more {
		if !slices.ContainsFunc(settings, setting.Equal) {
			settings = append(settings, setting)
		}
	}
	return settings
}

func simplest(plans []Plan, keep int) []Plan {
	var kept []Plan
	for _, plan := range slices.SortedStableFunc(slices.Values(plans), func(a, b Plan) int { return a.cost() - b.cost() }) {
		i := slices.IndexFunc(kept, func(known Plan) bool { return slices.EqualFunc(known.Needed, plan.Needed, Setting.Equal) })
		if i >= 0 {
			kept[i].Outside = kept[i].Outside || plan.Outside
			kept[i].Maybe = withNew(kept[i].Maybe, plan.Maybe)
			kept[i].Maybe = kept[i].Maybe[:min(len(kept[i].Maybe), 2*maxMaybe)]
		} else if len(kept) < keep {
			kept = append(kept, plan)
		}
	}
	return kept
}
