package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// schema is the part of an OpenAPI schema that gives names and types.
type schema struct {
	Ref                  string `json:"$ref"`
	AllOf                []*schema
	Type, Format         string
	Properties           map[string]*schema
	Items                *schema
	AdditionalProperties otherKeys
	IntOrString          bool `json:"x-kubernetes-int-or-string"`
	PreserveUnknown      bool `json:"x-kubernetes-preserve-unknown-fields"`
}

// otherKeys is a schema, true for any value, or false for none.
type otherKeys struct{ values *schema }

func (o *otherKeys) UnmarshalJSON(text []byte) error {
	switch string(text) {
	case "false":
		return nil
	case "true":
		text = []byte("{}")
	}
	return json.Unmarshal(text, &o.values)
}

// scalarTypes are the named types that the API server decodes with code of their own.
var scalarTypes = map[string]string{
	"api.resource.Quantity":    "quantity",
	"util.intstr.IntOrString":  "int32OrString",
	"meta.v1.Time":             "time",
	"meta.v1.MicroTime":        "time",
	"pkg.runtime.RawExtension": "any",
}

// catalog collects the lines of the compact form, which catalog.go in the kubernetes package describes.
type catalog struct {
	lines map[string]string
	// components are the schemas that $ref can name.
	components map[string]*schema
	// inline names each unnamed struct by its fields, so that equal ones share a line.
	inline map[string]string
}

func newCatalog() *catalog {
	return &catalog{lines: map[string]string{}, components: map[string]*schema{}, inline: map[string]string{}}
}

func (c *catalog) text() string {
	var lines []string
	for name, rest := range c.lines {
		lines = append(lines, name+" "+rest+"\n")
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// typeOf writes s as a type. An unnamed struct is named after its place.
func (c *catalog) typeOf(s *schema, place string) string {
	switch {
	case len(s.AllOf) == 1:
		return c.typeOf(s.AllOf[0], place)
	case s.Ref != "":
		return c.component(strings.TrimPrefix(s.Ref, "#/components/schemas/"))
	case s.IntOrString:
		return "intOrString"
	case s.Type == "array":
		return "[]" + c.typeOf(s.Items, place)
	case s.AdditionalProperties.values != nil:
		return "{}" + c.typeOf(s.AdditionalProperties.values, place)
	case len(s.Properties) > 0 && !s.PreserveUnknown:
		fields := c.fields(s, place)
		if c.inline[fields] == "" {
			c.inline[fields], c.lines[place] = place, fields
		}
		return c.inline[fields]
	case s.Type == "object":
		return "{}any"
	case s.Type == "":
		return "any"
	case s.Format == "byte":
		return "bytes"
	case s.Format == "int32" && len(c.components) > 0: // custom resources are not held to 32 bits
		return "int32"
	default:
		return s.Type
	}
}

func (c *catalog) component(id string) string {
	parts := strings.Split(id, ".")
	name := strings.Join(parts[len(parts)-3:], ".")
	if scalar, ok := scalarTypes[name]; ok {
		return scalar
	}
	s := c.components[id]
	if len(s.Properties) == 0 {
		return c.typeOf(s, name)
	}
	if _, started := c.lines[name]; !started {
		c.lines[name] = "" // a type may hold itself
		c.lines[name] = c.fields(s, name)
	}
	return name
}

func (c *catalog) fields(s *schema, place string) string {
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		fields = append(fields, name+":"+c.typeOf(s.Properties[name], place+"."+name))
	}
	return strings.Join(fields, " ")
}
