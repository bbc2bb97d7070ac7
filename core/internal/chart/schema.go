package chart

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// schema is one values.schema.json. Its parts are made when first needed.
type schema struct {
	decoded   func() (any, *report.Diagnostic)
	validator func() *validator
	patterns  map[string]*regexp.Regexp
}

func newSchema(file *source.File) *schema {
	file = new(*file) // A file is not safe for concurrent use.
	s := &schema{patterns: map[string]*regexp.Regexp{}}
	s.decoded = sync.OnceValues(func() (any, *report.Diagnostic) { return decodeSchema(file) })
	s.validator = sync.OnceValue(func() *validator { return newValidator(file, s.decoded) })
	return s
}

func (s *schema) root() located {
	doc, _ := s.decoded()
	return located{"", asObject(doc)}
}

// UseSchemaOf gives c the schema of another chart. Call it before c is used.
func (c *Chart) UseSchemaOf(other *Chart) { c.SchemaFile, c.schema = other.SchemaFile, other.schema }

// SchemaKeys returns, sorted, the property names that c's own schema declares under path.
func (c *Chart) SchemaKeys(path []string) []string {
	var keys []string
	for _, object := range c.SchemaAt(path) {
		keys = slices.AppendSeq(keys, maps.Keys(asObject(object["properties"])))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// SchemaAt returns the objects of c's own schema that can apply to the value at
// path, as decoded JSON with json.Number for numbers. Treat them as read-only.
func (c *Chart) SchemaAt(path []string) []map[string]any {
	s := c.schema
	if s == nil {
		return nil
	}
	found := s.alternatives([]located{s.root()})
	for _, key := range path {
		var children []located
		for _, parent := range found {
			children = append(children, s.children(parent, key)...)
		}
		found = s.alternatives(children)
	}
	objects := make([]map[string]any, len(found))
	for i, l := range found {
		objects[i] = l.object
	}
	return objects
}

// located is a schema object, or nil, and its pointer.
type located struct {
	pointer string
	object  map[string]any
}

func asObject(data any) map[string]any {
	object, _ := data.(map[string]any)
	return object
}

func (l located) at(path ...string) located {
	var data any = l.object
	for _, key := range path {
		l.pointer = tree.Child(l.pointer, key)
		list, _ := data.([]any)
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(list) {
			data = list[i]
		} else {
			data = asObject(data)[key]
		}
	}
	return located{l.pointer, asObject(data)}
}

// alternatives adds the objects that describe the same value, each once.
func (s *schema) alternatives(queue []located) []located {
	var all []located
	seen := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		l := queue[0]
		if l.object == nil || seen[l.pointer] {
			continue
		}
		seen[l.pointer], all = true, append(all, l)
		if ref, ok := l.object["$ref"].(string); ok {
			queue = append(queue, s.follow(ref))
		}
		for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
			list, _ := l.object[keyword].([]any)
			for i := range list {
				queue = append(queue, l.at(keyword, strconv.Itoa(i)))
			}
		}
		for _, keyword := range []string{"then", "else"} {
			if l.object[keyword] != nil {
				queue = append(queue, l.at(keyword))
			}
		}
	}
	return all
}

// follow resolves a $ref that is a pointer into this file.
func (s *schema) follow(ref string) located {
	document, fragment, _ := strings.Cut(ref, "#")
	pointer, err := url.PathUnescape(fragment)
	if err != nil || document != "" && document != s.root().object["$id"] || pointer != "" && pointer[0] != '/' {
		return located{}
	}
	return s.root().at(tree.Path(pointer)...)
}

func (s *schema) children(parent located, key string) []located {
	var found []located
	if _, ok := asObject(parent.object["properties"])[key]; ok {
		found = append(found, parent.at("properties", key))
	}
	for _, expression := range slices.Sorted(maps.Keys(asObject(parent.object["patternProperties"]))) {
		if _, ok := s.patterns[expression]; !ok {
			s.patterns[expression], _ = pattern.Compile(expression)
		}
		if compiled := s.patterns[expression]; compiled != nil && compiled.MatchString(key) {
			found = append(found, parent.at("patternProperties", expression))
		}
	}
	if found == nil {
		found = append(found, parent.at("additionalProperties"))
	}
	if _, err := strconv.Atoi(key); err == nil {
		found = append(found, parent.at("items"), parent.at("items", key), parent.at("prefixItems", key))
	}
	return found
}
