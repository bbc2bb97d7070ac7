package reach

import (
	"maps"
	"slices"
)

func (a *analyser) newNode(parent *node, key string) *node {
	a.nodes++
	n := &node{id: a.nodes, key: key, parent: parent}
	n.alone[0].node, n.set = n, condition{operator: isSet, node: n}
	return n
}

func (n *node) shape() shape { return shape{atoms: n.alone[:]} }

func (a *analyser) child(parent *node, key string) *node {
	n := parent.children[key]
	if n == nil {
		if parent.children == nil {
			parent.children = map[string]*node{}
		}
		n = a.newNode(parent, key)
		parent.children[key] = n
	}
	return n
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
		a.escape(n.shape())
		return unknown(nil)
	case by.key == "global" && a.globals[n] != nil:
		return shape{atoms: a.globals[n]}
	case by.key == "AsMap" && a.globals[n] != nil:
		return n.shape()
	case (by.key == "YAML" || by.key == "Table" || by.key == "PathValue") && a.globals[n] != nil:
		a.escape(n.shape())
		return unknown(nil)
	case by.key != Any:
		return a.child(n, by.key).shape()
	case by.computed:
		wildcard = &n.computed
	}
	if *wildcard == nil {
		*wildcard = a.newNode(n, Any)
	}
	return (*wildcard).shape()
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
