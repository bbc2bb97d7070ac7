package reach

import (
	"slices"
	"strconv"
	"strings"
)

// shape is everything that an expression could be. Its atoms are shared, and never changed in place.
type shape struct {
	atoms []atom
	// truth overrides the condition that the atoms imply.
	truth *condition
}

// atom is one possibility: a config path, a map or list that a template built, or a constant.
// A constant string may hold Any for a part that is not known.
type atom struct {
	node     *node
	dict     *dict
	constant any
	// when must hold for the expression to be this atom.
	when *condition
}

// dict is a built map, or a list with its indexes as keys.
type dict struct {
	fields map[string]shape
	// rest is under keys that are not known, and bases are maps whose keys it has too.
	rest, bases shape
	// scope names the chart whose dot this is.
	scope string
	owner *call
}

// apiVersions is the constant for .Capabilities.APIVersions.
type apiVersions struct{}

const (
	maxAtoms     = 48
	maxPathDepth = 16
	maxNesting   = 6
)

func constant(data any) shape { return shape{atoms: []atom{{constant: data}}} }

func depending(c *condition) shape { return shape{truth: c} }

// union is a shape that may be any of the given ones.
func (a *analyser) union(shapes ...shape) shape {
	var all shape
	for _, s := range shapes {
		for _, one := range s.atoms {
			switch {
			case slices.ContainsFunc(all.atoms, one.same):
			case len(all.atoms) < maxAtoms:
				all.atoms = append(all.atoms, one)
			default:
				a.escape(shape{atoms: []atom{one}})
				all.truth = &condition{operator: dependsOn}
			}
		}
		if s.truth != nil {
			all.truth = combine(dependsOn, all.truth, s.truth)
		}
	}
	if all.truth != nil {
		all.truth = combine(dependsOn, all.truth, shape{atoms: all.atoms}.condition())
	}
	return all
}

func (one atom) same(other atom) bool {
	return one.node == other.node && one.dict == other.dict && one.constant == other.constant
}

func (s shape) onlyWhen(c *condition) shape {
	if c == nil {
		return s
	}
	s.atoms = slices.Clone(s.atoms)
	for i := range s.atoms {
		s.atoms[i].when = combine(allOf, s.atoms[i].when, c)
	}
	return s
}

func (s shape) condition() *condition { return s.test(isSet, nil) }

// test is the condition that s passes a test.
func (s shape) test(op operator, against any) *condition {
	if s.truth != nil {
		if op == isSet {
			return s.truth
		}
		return combine(dependsOn, s.truth)
	}
	tests, choices := make([]*condition, 0, 8), make([]*condition, 0, 8)
	for _, one := range s.atoms {
		switch {
		case one.node != nil && op == isSet:
			tests = append(tests, &one.node.set)
		case one.node != nil:
			if text, _ := against.(string); op == equals && text != "" && !strings.Contains(text, Any) && !slices.Contains(one.node.constants, against) {
				one.node.constants = append(one.node.constants, against)
			}
			tests = append(tests, &condition{operator: op, node: one.node, constant: against})
		case one.dict != nil && len(one.dict.bases.atoms) > 0:
			choices = append(choices, shape{atoms: slices.DeleteFunc(slices.Clone(one.dict.bases.atoms), func(b atom) bool { return b.node == nil })}.condition())
		}
		choices = append(choices, one.when)
	}
	if len(tests) == 1 {
		return tests[0]
	}
	return combine(dependsOn, append(tests, choices...)...)
}

// keys returns the strings and integers that s can be, if it can be nothing else.
func (s shape) keys() ([]string, bool) {
	var keys []string
	for _, one := range s.atoms {
		switch key := one.constant.(type) {
		case string:
			if strings.Contains(key, Any) {
				return nil, false
			}
			keys = append(keys, key)
		case int:
			keys = append(keys, strconv.Itoa(key))
		default:
			return nil, false
		}
	}
	return keys, len(keys) > 0
}

// unknown is a result that we do not follow. It may be any text.
func unknown(c *condition) shape { return shape{atoms: anyText, truth: c} }

var anyText = []atom{{constant: Any}}

func (a *analyser) newDict() (*dict, shape) {
	d := &dict{fields: map[string]shape{}, owner: a.call}
	return d, shape{atoms: []atom{{dict: d}}}
}
