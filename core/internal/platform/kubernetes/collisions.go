package kubernetes

import (
	"cmp"
	"fmt"

	"throughline/core/internal/check"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

type identity struct{ group, kind, namespace, name string }

// named is an object's name and its place.
type named struct {
	doc    *tree.Document
	object *tree.Node
	// pointer leads to object, and is empty outside a List.
	pointer string
}

// Collisions finds objects that share a group, kind, namespace and name. namespace is that of objects which name none.
// Helm's hooks are left out: they come and go around the release, and often reuse a name on purpose.
func Collisions(docs []*tree.Document, namespace string) []check.Finding {
	c := collider{namespace: namespace, first: make(map[identity]named, len(docs))}
	for _, doc := range docs {
		c.add(named{doc: doc, object: doc.Root})
	}
	return c.findings
}

type collider struct {
	namespace string
	first     map[identity]named
	findings  []check.Finding
}

func (c *collider) add(n named) {
	metadata := n.object.Get("metadata")
	if metadata.Get("annotations", "helm.sh/hook") != nil {
		return
	}
	if items := listItems(n.object); items != nil {
		for _, item := range items.Value.Entries {
			c.add(named{n.doc, item.Value, n.pointer + "/items/" + item.Key})
		}
		return
	}
	id := idOf(n.object)
	key := identity{id.group(), id.kind, cmp.Or(metadata.TextAt("namespace"), c.namespace), metadata.TextAt("name")}
	if key.name == "" || !IsObject(n.object) {
		return
	}
	// A kind that we do not know counts as namespaced, which can only miss a collision.
	if key.namespace != c.namespace && isClusterScoped(id) {
		key.namespace = c.namespace
	}
	first, taken := c.first[key]
	if !taken {
		c.first[key] = n
		return
	}
	finding := n.finding(fmt.Sprintf("Two %s objects are named %s, so only one of them can exist. "+
		"If the name was cut to fit a limit, shorten the part that they share.", id.kind, shorten(key.name)))
	finding.Other = new(first.finding("The first " + id.kind + " with this name."))
	c.findings = append(c.findings, finding)
}

func isClusterScoped(id kindID) bool {
	found, ok := builtIn.kind(id)
	return ok && !found.namespaced
}

func (n named) finding(message string) check.Finding {
	return check.Finding{
		Code: "limit/collision", Severity: report.Error, Message: message,
		Spot: check.Spot{File: n.doc.File, Pointer: n.pointer + "/metadata/name", Entry: n.object.Find("metadata", "name")},
	}
}
