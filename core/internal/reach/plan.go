package reach

import (
	"fmt"
	"slices"
	"strings"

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

type goal struct {
	*condition
	want bool
}

type solver struct {
	state  State
	target []string
	// eitherWay counts any test of the target itself as passed.
	eitherWay  bool
	guards     map[*guard][]Plan
	conditions map[goal][]Plan
}

var satisfied = []Plan{{}}

func (s *solver) guard(g *guard) []Plan {
	if g == nil {
		return satisfied
	}
	if plans, seen := s.guards[g]; seen {
		return plans
	}
	s.guards[g] = nil // A template that calls itself is no way in.
	var plans []Plan
	if g.condition != nil {
		plans = product(s.guard(g.outer), s.solve(g.condition, true))
	}
	for _, caller := range g.callers {
		plans = append(plans, s.guard(caller)...)
	}
	s.guards[g] = simplest(plans, maxAlternatives)
	return s.guards[g]
}

func (s *solver) solve(c *condition, want bool) []Plan {
	if c == nil {
		return satisfied
	}
	plans, seen := s.conditions[goal{c, want}]
	if !seen {
		plans = simplest(s.options(c, want), maxAlternatives)
		s.conditions[goal{c, want}] = plans
	}
	return plans
}

func (s *solver) options(c *condition, want bool) []Plan {
	var plans []Plan
	switch c.operator {
	case negation:
		return s.solve(c.terms[0], !want)
	case allOf, anyOf:
		if needsAll := (c.operator == allOf) == want; needsAll {
			plans = satisfied
			for _, term := range c.terms {
				plans = product(plans, s.solve(term, want))
			}
			return plans
		}
		for _, term := range c.terms {
			plans = append(plans, s.solve(term, want)...)
		}
		return plans
	case dependsOn:
		return []Plan{s.guess(c.terms)}
	case outside:
		return []Plan{{Outside: true}}
	case hasAPI:
		if api, _ := c.constant.(string); s.state.HasAPI(api) == want {
			return satisfied
		} else if want {
			return []Plan{{Needed: []Setting{{API: api}}}}
		}
		return nil
	case isEnabled:
		if name, _ := c.constant.(string); s.state.IsEnabled(name) {
			return satisfied
		}
		for _, term := range c.terms {
			if path := term.node.path(); s.state.ValueAt(path).Data == false {
				plans = append(plans, Plan{Needed: []Setting{{Path: path, Value: true}}})
			}
		}
		return plans
	default:
		return s.compare(c, want)
	}
}

// guess offers each change that would turn one of the terms around, switches first.
func (s *solver) guess(terms []*condition) Plan {
	var plan Plan
	for _, term := range terms {
		for _, option := range slices.Concat(s.solve(term, true), s.solve(term, false)) {
			plan.Outside = plan.Outside || option.Outside
			plan.Maybe = withNew(plan.Maybe, slices.Concat(option.Needed, option.Maybe))
		}
	}
	slices.SortStableFunc(plan.Maybe, func(a, b Setting) int { return a.cost() - b.cost() })
	plan.Maybe = plan.Maybe[:min(len(plan.Maybe), maxMaybe)]
	return plan
}

func (s *solver) compare(c *condition, want bool) []Plan {
	path, bound := s.bind(c.node.path())
	if !bound {
		return satisfied
	}
	now := s.state.ValueAt(path)
	against := asFloat(c.constant)
	setting := Setting{Path: path, Value: against}
	var holds bool
	switch c.operator {
	case equals:
		holds = asFloat(now.Data) == against || fmt.Sprint(now.Data) == against
		if _, isSwitch := now.Data.(bool); isSwitch {
			setting.Value = (fmt.Sprint(against) == "true") == want
		} else if !want {
			setting.Value, setting.AnyValue = otherThan(now.Data), true
		}
	case atLeast:
		number, _ := asFloat(now.Data).(float64)
		least, _ := against.(float64)
		if holds = number >= least; !want {
			setting.Value = least - 1
		}
	default:
		holds = isTrue(now)
		switch setting.Value = otherThan(now.Data); {
		case now.List() != nil, now.Data == nil && c.node.each != nil:
			setting.Value = OneItem{}
		case now.Map() != nil, now.Data == nil && len(c.node.children) > 0:
			setting.Value = OneKey{}
		case now.Data == nil && c.node.whole && !strings.HasSuffix(strings.ToLower(c.node.key), "enabled"):
			setting.Value = "x"
		}
		_, isSwitch := setting.Value.(bool)
		setting.AnyValue = want && !isSwitch
		if !want && !isSwitch {
			setting.Value = nil
		}
	}
	switch {
	case holds == want, s.eitherWay && slices.Equal(path, s.target):
		return satisfied
	case len(path) <= len(s.target) && slices.Equal(path, s.target[:len(path)]):
		return nil // That would change the value itself.
	}
	return []Plan{{Needed: []Setting{setting}}}
}

// bind fills a path's wildcards from the target, as for `enabled` in the same list item.
func (s *solver) bind(path []string) ([]string, bool) {
	for i, key := range path {
		if key == Any {
			if i >= len(s.target) || !slices.Equal(path[:i], s.target[:i]) {
				return nil, false
			}
			path[i] = s.target[i]
		}
	}
	return path, true
}

func asFloat(data any) any {
	switch number := data.(type) {
	case int:
		return float64(number)
	case int64:
		return float64(number)
	}
	return data
}

// otherThan is a value of about the same type that differs, and is not empty if data is.
func otherThan(data any) any {
	switch data := asFloat(data).(type) {
	case nil:
		return true
	case bool:
		return !data
	case float64:
		return data + 1
	case string:
		return data + "x"
	default:
		return "x"
	}
}

func isTrue(v value.Value) bool {
	if list := v.List(); list != nil {
		return len(list.Items) > 0
	}
	if m := v.Map(); m != nil {
		return m.Len() > 0
	}
	return v.Data != nil && v.Data != false && v.Data != "" && asFloat(v.Data) != 0.0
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
