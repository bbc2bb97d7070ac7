package cloudformation

import (
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/tree"
)

// place is an entry of the template. One that is absent has no Entry, and so has nothing below it.
type place check.Spot

func (p place) exists() bool { return p.Entry != nil }

func (p place) node() *tree.Node {
	if p.Entry == nil {
		return &tree.Node{}
	}
	return p.Entry.Value
}

func (p place) value() check.Spot { return check.Spot(p) }

func (p place) key() check.Spot {
	p.OnKey = true
	return check.Spot(p)
}

func (p place) child(entry *tree.Entry) place {
	return place{File: p.File, Pointer: tree.Child(p.Pointer, entry.Key), Entry: entry}
}

func (p place) at(path ...string) place {
	for _, key := range path {
		entry := p.node().Entry(key)
		if entry == nil {
			return place{}
		}
		p = p.child(entry)
	}
	return p
}

func (p place) children() []place {
	entries := p.node().Entries
	all := make([]place, len(entries))
	for i := range entries {
		all[i] = p.child(&entries[i])
	}
	return all
}

func (p place) byKey() map[string]place {
	all := map[string]place{}
	for _, child := range p.children() {
		all[child.Entry.Key] = child
	}
	return all
}

// call returns the function at p, without its Fn::, and the argument. The name is "" for plain data.
func (p place) call() (string, place) {
	name, argument := callOf(p.node())
	switch {
	case name == "":
		return "", p
	case argument != nil:
		return name, p.child(argument)
	}
	untagged, entry := *p.node(), *p.Entry
	untagged.Tag, entry.Value = "", &untagged
	p.Entry = &entry
	return name, p
}

// callOf gives no entry for a short tag, whose argument is the node itself.
func callOf(node *tree.Node) (string, *tree.Entry) {
	if node.Tag != "" {
		return node.Tag[1:], nil
	}
	if node.Kind == tree.Map && len(node.Entries) == 1 {
		if name, ok := strings.CutPrefix(node.Entries[0].Key, "Fn::"); ok || name == "Ref" || name == "Condition" && node.Entries[0].Value.IsScalar() {
			return name, &node.Entries[0]
		}
	}
	return "", nil
}

// walk visits a node and all below it. A tagged map is two calls in one node, and is visited as each.
func walk(node *tree.Node, visit func(*tree.Node)) {
	visit(node)
	if node.Tag != "" && node.Kind == tree.Map {
		visit(&tree.Node{Kind: tree.Map, Entries: node.Entries})
	}
	for i := range node.Entries {
		walk(node.Entries[i].Value, visit)
	}
}

// references calls visit with each name that Ref, Fn::GetAtt or Fn::Sub uses under node.
func references(node *tree.Node, visit func(name string)) {
	walk(node, func(node *tree.Node) {
		function, entry := callOf(node)
		if entry != nil {
			node = entry.Value
		}
		if node.Kind == tree.List && len(node.Entries) > 0 {
			node = node.Entries[0].Value
		}
		named := func(text string) {
			name, _, _ := strings.Cut(text, ".")
			visit(name)
		}
		switch function {
		case "Ref", "GetAtt":
			named(node.Text)
		case "Sub":
			scanSub(node.Text, func(string) {}, named)
		}
	})
}

// scanSub splits the text of a Fn::Sub into literal stretches and variables.
func scanSub(text string, literal, variable func(string)) {
	for {
		before, rest, found := strings.Cut(text, "${")
		if found && strings.HasPrefix(rest, "!") {
			literal(text[:len(before)+2])
			text = rest[1:]
			continue
		}
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			literal(text)
			return
		}
		literal(before)
		variable(strings.TrimSpace(name))
		text = after
	}
}
