package kubernetes

import "throughline/core/internal/tree"

// IsCRD reports whether root is a CustomResourceDefinition that today's API servers take.
func IsCRD(root *tree.Node) bool {
	return idOf(root) == kindID{"apiextensions.k8s.io/v1", "CustomResourceDefinition"}
}

func (k *Kinds) define(crd *tree.Node) {
	spec := crd.Get("spec")
	for _, version := range entriesOf(spec.Get("versions")) {
		schema := version.Value.Get("schema", "openAPIV3Schema")
		if schema == nil || !isTrue(version.Value.Get("served")) {
			continue
		}
		id := kindID{spec.TextAt("group") + "/" + version.Value.TextAt("name"), spec.TextAt("names", "kind")}
		k.custom[id] = kind{root: schemaShape(schema, schemaRole{object: true}), namespaced: spec.TextAt("scope") == "Namespaced"}
	}
}

// schemaRole is what a schema's parent says about it.
type schemaRole struct {
	object bool // the root of a custom resource
	open   bool // an item of a list that preserves unknown fields
}

// schemaShape converts one level of an OpenAPI schema, on first use.
func schemaShape(schema *tree.Node, role schemaRole) *shape {
	return &shape{load: func(s *shape) {
		s.form = schemaForm(schema)
		s.open = role.open || isTrue(schema.Get("x-kubernetes-preserve-unknown-fields"))
		s.refusesNull = s.form != anyForm && !isTrue(schema.Get("nullable")) && schema.Get("default") == nil
		switch s.form {
		case listForm:
			s.element = schemaShape(schema.Get("items"), schemaRole{open: s.open})
		case mapForm:
			s.loadProperties(schema)
			if role.object || isTrue(schema.Get("x-kubernetes-embedded-resource")) {
				s.addObjectFields()
			}
		}
	}}
}

func (s *shape) loadProperties(schema *tree.Node) {
	properties := entriesOf(schema.Get("properties"))
	s.fields = make(map[string]field, len(properties))
	for _, property := range properties {
		s.fields[property.Key] = field{shape: schemaShape(property.Value, schemaRole{})}
	}
	switch others := schema.Get("additionalProperties"); {
	case others != nil && others.Kind == tree.Map:
		s.element = schemaShape(others, schemaRole{})
	case s.open || isTrue(others):
		s.element = anyShape
	}
}

func schemaForm(schema *tree.Node) form {
	if isTrue(schema.Get("x-kubernetes-int-or-string")) {
		return intOrStringForm
	}
	switch typ := schema.TextAt("type"); typ {
	case "object":
		return mapForm
	case "array":
		return listForm
	case "string", "boolean", "number", "integer":
		return scalarForms[typ]
	default:
		return anyForm
	}
}
