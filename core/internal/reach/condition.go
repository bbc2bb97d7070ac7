package reach

import "slices"

type operator uint8

const (
	isSet     operator = iota // node is not empty
	equals                    // node is constant
	atLeast                   // node is constant or more
	hasAPI                    // the cluster serves the API version constant
	isEnabled                 // the subchart constant is on; terms are its switches
	negation
	allOf
	anyOf
	dependsOn // in some way that we do not follow, on terms
	outside   // on the cluster's state, or on being an upgrade
)

// condition is what decides whether a value is true. nil is one that owes nothing to the config.
type condition struct {
	operator
	node     *node
	constant any
	terms    []*condition
}

const maxTerms = 24

func not(c *condition) *condition {
	if c == nil {
		return nil
	}
	return &condition{operator: negation, terms: []*condition{c}}
}

func combine(op operator, terms ...*condition) *condition {
	kept := make([]*condition, 0, maxTerms)
	for _, term := range terms {
		// In a choice, a term that owes nothing to the config may be the true one.
		if term == nil && op == anyOf {
			op = dependsOn
		}
		if term != nil && !slices.Contains(kept, term) {
			kept = append(kept, term)
		}
	}
	switch {
	case len(kept) == 0:
		return nil
	case len(kept) == 1 && (op != dependsOn || kept[0].operator == dependsOn):
		return kept[0]
	}
	return &condition{operator: op, terms: slices.Clone(kept)}
}

// guard is a chain of conditions that must all hold for a place in a template to run.
type guard struct {
	condition *condition
	outer     *guard
	// callers starts a called template's chain: any one of them will do.
	callers []*guard
	writes  bool
}

func (g *guard) and(c *condition) *guard {
	if c == nil {
		return g
	}
	return &guard{condition: c, outer: g}
}

// local is the conditions since the start of the running template.
func (g *guard) local() *condition {
	var terms []*condition
	for ; g != nil && g.condition != nil; g = g.outer {
		terms = append(terms, g.condition)
	}
	slices.Reverse(terms)
	return combine(allOf, terms...)
}
