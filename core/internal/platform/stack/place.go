package stack

import (
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/tree"
)

// Place is an entry of the template. One that is absent has no Entry, and so has nothing below it.
type Place check.Spot

// Exists reports whether the template has the entry.
func (p Place) Exists() bool { return p.Entry != nil }

// Node is the value, or null.
func (p Place) Node() *tree.Node {
	if p.Entry == nil {
		return &tree.Node{}
	}
	return p.Entry.Value
}

// Value is the spot of the value.
func (p Place) Value() check.Spot { return check.Spot(p) }

// Key is the spot of the key.
func (p Place) Key() check.Spot {
	p.OnKey = true
	return check.Spot(p)
}

// Child is the place of one of the value's entries.
func (p Place) Child(entry *tree.Entry) Place {
	return Place{File: p.File, Pointer: tree.Child(p.Pointer, entry.Key), Entry: entry}
}

// At follows a path.
func (p Place) At(path ...string) Place {
	for _, key := range path {
		entry := p.Node().Entry(key)
		if entry == nil {
			return Place{}
		}
		p = p.Child(entry)
	}
	return p
}

// Children are the keys or items.
func (p Place) Children() []Place {
	entries := p.Node().Entries
	all := make([]Place, len(entries))
	for i := range entries {
		all[i] = p.Child(&entries[i])
	}
	return all
}

// ByKey indexes the children.
func (p Place) ByKey() map[string]Place {
	all := map[string]Place{}
	for _, child := range p.Children() {
		all[child.Entry.Key] = child
	}
	return all
}

// Call returns the function at p, without its Fn::, and the argument. The name is "" for plain data.
func (p Place) Call() (string, Place) {
	name, argument := CallOf(p.Node())
	switch {
	case name == "":
		return "", p
	case argument != nil:
		return name, p.Child(argument)
	}
	untagged, entry := *p.Node(), *p.Entry
	untagged.Tag, entry.Value = "", &untagged
	p.Entry = &entry
	return name, p
}

// CallOf gives no entry for a short tag, whose argument is the node itself.
func CallOf(node *tree.Node) (string, *tree.Entry) {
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

// Walk visits a node and all below it. A tagged map is two calls in one node, and is visited as each.
func Walk(node *tree.Node, visit func(*tree.Node)) {
	visit(node)
	if node.Tag != "" && node.Kind == tree.Map {
		visit(&tree.Node{Kind: tree.Map, Entries: node.Entries})
	}
	for i := range node.Entries {
		Walk(node.Entries[i].Value, visit)
	}
}

// References calls visit with each name that Ref, Fn::GetAtt or Fn::Sub uses under node.
func References(node *tree.Node, visit func(name string)) {
	Walk(node, func(node *tree.Node) {
		function, entry := CallOf(node)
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
