// Package kubernetes checks manifests as the API server would: unknown fields,
// wrong types, length limits and names that collide.
package kubernetes

import (
	"strings"

	"throughline/core/internal/tree"
)

// Kinds knows the fields of the built-in kinds, of Rancher's, and of some
// custom resources. It is safe for concurrent use.
type Kinds struct {
	custom map[kindID]kind
}

type kindID struct{ apiVersion, kind string }

type kind struct {
	root       *shape
	namespaced bool
	// from is nil for a kind that a CustomResourceDefinition gave.
	from *catalog
	// isMachineConfig marks our own idea of a Rancher node driver's fields.
	isMachineConfig bool
}

// NewKinds adds the kinds that crds define. It skips other documents, and reads a schema only when it is needed.
func NewKinds(crds []*tree.Document) *Kinds {
	k := &Kinds{custom: map[kindID]kind{}}
	for _, crd := range crds {
		if IsCRD(crd.Root) {
			k.define(crd.Root)
		}
	}
	return k
}

// IsObject reports whether root has an apiVersion and a kind.
func IsObject(root *tree.Node) bool {
	id := idOf(root)
	return id.apiVersion != "" && id.kind != ""
}

func (k *Kinds) find(id kindID) (kind, bool) {
	if found, ok := builtIn.kind(id); ok {
		return found, true
	}
	if found, ok := k.custom[id]; ok {
		return found, true
	}
	return rancher.kind(id)
}

func idOf(object *tree.Node) kindID {
	return kindID{object.TextAt("apiVersion"), object.TextAt("kind")}
}

// group is empty for the core API.
func (id kindID) group() string {
	return id.apiVersion[:max(strings.IndexByte(id.apiVersion, '/'), 0)]
}

// listItems returns the items of a List, a ConfigMapList and so on, and nil for any other object.
func listItems(object *tree.Node) *tree.Entry {
	if items := object.Entry("items"); items != nil && items.Value.Kind == tree.List && strings.HasSuffix(object.TextAt("kind"), "List") {
		return items
	}
	return nil
}

// title names an object in a message: "Deployment web".
func title(object *tree.Node) string {
	return strings.TrimSpace(object.TextAt("kind") + " " + shorten(object.TextAt("metadata", "name")))
}

// shorten keeps a message readable when the text in it is very long.
func shorten(text string) string {
	const most = 70
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

func entriesOf(n *tree.Node) []tree.Entry {
	if n == nil {
		return nil
	}
	return n.Entries
}

func isTrue(n *tree.Node) bool { return n != nil && n.Bool }

// IsBuiltIn reports whether Kubernetes itself has a kind, so that no CRD can define it.
func IsBuiltIn(apiVersion, kind string) bool {
	_, ok := builtIn.kind(kindID{apiVersion, kind})
	return ok
}
