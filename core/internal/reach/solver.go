package reach

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/value"
)

type goal struct {
	*condition
	want bool
}

// solver works back from conditions to the settings that would make them hold.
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
	path, bound := Bind(c.node.path(), s.target)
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
