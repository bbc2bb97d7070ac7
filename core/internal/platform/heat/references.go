package heat

import (
	"slices"
	"strings"

	"throughline/core/internal/platform/stack"
	"throughline/core/internal/tree"
)

// reference is a use of a resource, or with no resource, of a name whose value comes from elsewhere.
type reference struct {
	to              *resource
	name, attribute string
	at              stack.Place
}

// link finds what refers to what.
func (d *deployment) link() {
	for _, t := range d.templates {
		// Everything counts as a use of a parameter, even a param that matches nothing.
		t.eachCall(t.Root, func(function string, argument, _ stack.Place) bool {
			if name, _, isName := t.named(function, argument); isName {
				_, declared := t.Parameters[name]
				t.usedParameters[name] = true
				t.anyParameter = t.anyParameter || name == "" && function == "Ref"
				t.fragment = t.fragment || name != "" && !declared && t.byName[name] == nil && !strings.Contains(name, "::")
			}
			return true
		})
		t.outputs = t.references(t.Root.At(t.key("Outputs")))
	}
	for _, r := range d.resources {
		if r.member == nil {
			r.references = slices.Concat(r.in.references(r.properties), r.in.references(r.metadata))
		}
		for _, ref := range r.references {
			if ref.to != nil {
				r.needs, ref.to.users = append(r.needs, ref.to), append(ref.to.users, r)
			}
		}
		after := r.at.At(r.in.key("DependsOn"))
		for _, p := range append(after.Children(), after) {
			if needed := r.in.byName[p.Node().Text]; needed != nil {
				r.needs = append(r.needs, needed)
			} else if p.Node().Text != "" {
				r.in.fragment = true
			}
		}
	}
	for _, t := range d.templates {
		for _, ref := range d.carried(t.outputs) {
			if ref.to != nil {
				ref.to.exported = true
			}
		}
	}
}

// eachCall visits the functions under p, and goes into those for which visit is true.
func (t *template) eachCall(p stack.Place, visit func(function string, argument, call stack.Place) bool) {
	if p.Node().IsScalar() || !t.budget.Step() {
		return
	}
	if function, argument := t.Call(p); function != "" && !visit(function, argument, p) {
		return
	}
	entries := p.Node().Entries
	for i := range entries {
		if !entries[i].Value.IsScalar() {
			t.eachCall(p.Child(&entries[i]), visit)
		}
	}
}

// named returns what a function refers to. The name is "" when it is computed.
func (t *template) named(function string, argument stack.Place) (name, attribute string, ok bool) {
	node := argument.Node()
	if node.Kind == tree.List {
		return node.TextAt("0"), node.TextAt("1"), function == "Ref" || function == "GetAtt"
	}
	return node.Text, "", function == "Ref" || function == "GetAtt"
}

// resolve tells a resource from a parameter, which HOT lets share a name.
func (t *template) resolve(function string, argument, call stack.Place) (reference, bool) {
	name, attribute, ok := t.named(function, argument)
	ref := reference{name: name, at: call}
	if ok && argument.Entry.Key != "get_param" {
		ref.to, ref.attribute = t.byName[name], attribute
	}
	return ref, ok
}

// references lists those under p that take effect, with a parameter replaced by what the owner passes for it.
func (t *template) references(p stack.Place) (found []reference) {
	t.eachCall(p, func(function string, argument, call stack.Place) bool {
		if r, ok := t.replacement(function, argument); ok {
			found = append(found, t.references(r.template)...)
			_, unmatched := t.replace(r, false)
			for _, param := range r.params {
				if !unmatched[param.Entry.Key] {
					found = append(found, t.references(param)...)
				}
			}
			return false
		}
		ref, ok := t.resolve(function, argument, call)
		if given := t.given(ref.name); ok && ref.to == nil && given.Exists() {
			if _, seen := t.passed[ref.name]; !seen {
				t.passed[ref.name] = t.owner.in.references(given)
			}
			for _, passed := range t.passed[ref.name] {
				if t.budget.Step() {
					found = append(found, passed)
				}
			}
		} else if ok {
			found = append(found, ref)
		}
		return true
	})
	return found
}

// given is the owner's value for a parameter.
func (t *template) given(parameter string) stack.Place {
	if t.owner == nil {
		return stack.Place{}
	}
	return t.owner.properties.At(parameter)
}

// carried adds the references of the carriers that are referred to.
func (d *deployment) carried(references []reference) []reference {
	all, seen := slices.Clone(references), map[*resource]bool{}
	for i := 0; i < len(all) && d.budget.Step(); i++ {
		if to := all[i].to; to != nil && to.role == carrier && !seen[to] {
			seen[to], all = true, append(all, to.references...)
		}
	}
	return all
}

// isAfter reports whether r is not created until earlier is complete.
func (r *resource) isAfter(earlier *resource) bool {
	var queue []*resource
	for above := r; above != nil; above = above.owner {
		queue = append(queue, above.needs...)
	}
	seen := map[*resource]bool{}
	for ; len(queue) > 0 && r.in.budget.Step(); queue = queue[1:] {
		if next := queue[0]; !seen[next] {
			seen[next], queue = true, append(queue, next.needs...)
			if next.member != nil {
				queue = append(queue, next.member)
			}
		}
	}
	return seen[earlier]
}
