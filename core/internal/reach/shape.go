package reach

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// shape is everything that an expression could be.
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
	var tests, choices []*condition
	for _, one := range s.atoms {
		switch {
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
func unknown(c *condition) shape { return shape{atoms: []atom{{constant: Any}}, truth: c} }

func (a *analyser) newDict() (*dict, shape) {
	d := &dict{fields: map[string]shape{}, owner: a.call}
	return d, shape{atoms: []atom{{dict: d}}}
}

func (a *analyser) newNode(parent *node, key string) *node {
	a.nodes++
	return &node{id: a.nodes, key: key, parent: parent}
}

func (a *analyser) child(parent *node, key string) *node {
	if parent.children[key] == nil {
		if parent.children == nil {
			parent.children = map[string]*node{}
		}
		parent.children[key] = a.newNode(parent, key)
	}
	return parent.children[key]
}

func (a *analyser) descend(from *node, path []string) *node {
	for _, key := range path {
		from = a.child(from, key)
	}
	return from
}

// selector picks from a map or list: one key, or with key Any, whatever a range or a computed key reaches.
type selector struct {
	key      string
	computed bool
}

func (a *analyser) field(s shape, key string) shape { return a.pick(s, selector{key: key}, 0) }

func (a *analyser) elements(s shape) shape { return a.pick(s, selector{key: Any}, 0) }

// index picks by an expression.
func (a *analyser) index(s, key shape) shape {
	a.use(key, true)
	keys, known := key.keys()
	if !known {
		return a.pick(s, selector{key: Any, computed: true}, 0)
	}
	found := make([]shape, len(keys))
	for i, name := range keys {
		found[i] = a.field(s, name)
	}
	return a.union(found...)
}

func (a *analyser) pick(s shape, by selector, nesting int) shape {
	a.steps++
	if nesting > maxNesting {
		a.escape(s)
		return unknown(nil)
	}
	var few [4]shape
	found := few[:0]
	for _, one := range s.atoms {
		switch {
		case one.node != nil:
			found = append(found, a.pickConfig(one.node, by).onlyWhen(one.when))
		case one.dict != nil && one.dict.scope != "" && by.key == "AsMap":
			found = append(found, shape{atoms: []atom{one}})
		case one.dict != nil:
			found = append(found, a.pickBuilt(one.dict, by, nesting).onlyWhen(one.when))
		case one.constant == Any:
			found = append(found, unknown(s.truth))
		}
	}
	if len(found) == 1 {
		return found[0]
	}
	return a.union(found...)
}

func (a *analyser) pickConfig(n *node, by selector) shape {
	depth := 0
	for up := n; up != nil; up = up.parent {
		depth++
	}
	wildcard := &n.each
	switch {
	case depth > maxPathDepth:
		a.escape(shape{atoms: []atom{{node: n}}})
		return unknown(nil)
	case by.key == "global" && a.globals[n] != nil:
		return shape{atoms: a.globals[n]}
	case by.key == "AsMap" && a.globals[n] != nil:
		return shape{atoms: []atom{{node: n}}}
	case (by.key == "YAML" || by.key == "Table" || by.key == "PathValue") && a.globals[n] != nil:
		a.escape(shape{atoms: []atom{{node: n}}})
		return unknown(nil)
	case by.key != Any:
		return shape{atoms: []atom{{node: a.child(n, by.key)}}}
	case by.computed:
		wildcard = &n.computed
	}
	if *wildcard == nil {
		*wildcard = a.newNode(n, Any)
	}
	return shape{atoms: []atom{{node: *wildcard}}}
}

func (a *analyser) pickBuilt(d *dict, by selector, nesting int) shape {
	if by.key != Any && len(d.rest.atoms)+len(d.bases.atoms) == 0 {
		return d.fields[by.key]
	}
	found := []shape{d.fields[by.key], d.rest, a.pick(d.bases, by, nesting+1)}
	if by.key == Any {
		for _, key := range slices.Sorted(maps.Keys(d.fields)) {
			found = append(found, d.fields[key])
		}
	}
	return a.union(found...)
}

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

// describe writes a text that is the same for shapes that a template would treat alike.
func (s shape) describe(text *strings.Builder, nesting int) {
	for _, one := range s.atoms {
		switch d := one.dict; {
		case one.node != nil:
			text.WriteString("@" + strconv.Itoa(one.node.id))
		case d == nil:
			fmt.Fprintf(text, "=%#v", one.constant)
		case d.scope != "":
			text.WriteString("$" + d.scope)
		case nesting > maxNesting/2:
			fmt.Fprintf(text, "%p", d)
		default:
			text.WriteByte('{')
			for _, key := range slices.Sorted(maps.Keys(d.fields)) {
				text.WriteString(key + ":")
				d.fields[key].describe(text, nesting+1)
			}
			d.rest.describe(text, nesting+1)
			d.bases.describe(text, nesting+1)
			text.WriteByte('}')
		}
	}
	text.WriteByte(';')
}
