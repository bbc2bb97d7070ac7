package reach

import (
	"maps"
	"slices"
)

// use notes that the running template takes something from s, or with whole, from all that s holds.
func (a *analyser) use(s shape, whole bool) { a.visit(s, whole, true, nil) }

// escape is for a value that goes where we cannot follow. A chart's dot in it
// is left out: what is done with one shows wherever its fields are named.
func (a *analyser) escape(s shape) { a.visit(s, true, false, nil) }

const maxUses = 32

func (a *analyser) visit(s shape, whole, intoScopes bool, seen map[*dict]bool) {
	for _, one := range s.atoms {
		a.steps++
		if n := one.node; n != nil {
			if len(n.uses) < maxUses || whole && !n.whole {
				n.uses = append(n.uses, use{whole, a.guard, one.when, a.site})
			}
			n.whole = n.whole || whole
		}
		d := one.dict
		if d == nil || seen[d] || d.scope != "" && !intoScopes {
			continue
		}
		if seen == nil {
			seen = map[*dict]bool{}
		}
		seen[d] = true
		a.visit(d.bases, whole, intoScopes, seen)
		if whole {
			a.visit(d.rest, true, intoScopes, seen)
			for _, key := range slices.Sorted(maps.Keys(d.fields)) {
				a.visit(d.fields[key], true, intoScopes, seen)
			}
		}
	}
}
