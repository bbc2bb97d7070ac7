package chart

import (
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// schemaURL is the name that Helm gives every schema.
const schemaURL = "file:///values.schema.json"

// The library compiles a schema in quadratic time.
const maxSchemaObjects = 10_000

func decodeSchema(file *source.File) (any, *report.Diagnostic) {
	if offset, found := tree.TooDeepJSON(file.Text, tree.MaxDepth); found {
		return nil, file.Errorf(source.Range{Start: offset, End: offset + 1}, "input/too-deep", "The chart's schema nests more than %d levels deep here.", tree.MaxDepth)
	}
	doc, err := jsonschema.UnmarshalJSON(strings.NewReader(file.Text))
	if err != nil {
		offset := len(strings.TrimSpace(file.Text))
		if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
			offset = int(syntax.Offset) - 1
		}
		return nil, file.Errorf(file.LineContent(file.LineOf(offset)), "schema/broken", "The chart's schema is not valid JSON: %v.", err)
	}
	objects := 0
	eachObject(doc, new(url.URL), func(map[string]any, *url.URL, []string) bool { objects++; return false })
	if objects > maxSchemaObjects {
		return nil, file.Errorf(source.Range{}, "input/too-large", "The chart's schema has more than %d objects.", maxSchemaObjects)
	}
	dropRemoteRefs(doc)
	return doc, nil
}

func compileSchema(file *source.File, doc any) (*jsonschema.Schema, *report.Diagnostic) {
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(offlineLoader{})
	compiler.UseRegexpEngine(func(expression string) (jsonschema.Regexp, error) { return pattern.Compile(expression) })
	var compiled *jsonschema.Schema
	err := compiler.AddResource(schemaURL, doc)
	if err == nil {
		compiled, err = compiler.Compile(schemaURL)
	}
	if err != nil {
		return nil, brokenSchema(file, err)
	}
	return compiled, nil
}

func brokenSchema(file *source.File, err error) *report.Diagnostic {
	at, problem := source.Range{}, strings.ReplaceAll(err.Error(), schemaURL, "")
	var invalid *jsonschema.SchemaValidationError
	var cause *jsonschema.ValidationError
	if errors.As(err, &invalid) && errors.As(invalid.Err, &cause) {
		for len(cause.Causes) > 0 {
			cause = cause.Causes[0]
		}
		problem = cause.Error()
		if doc, err := tree.ParseAll(file); err == nil {
			if entry := doc.Root.Find(cause.InstanceLocation...); entry != nil {
				at = entry.Head(file)
			}
		}
	}
	return file.Errorf(at, "schema/broken", "Helm cannot use the chart's schema: %s.", problem)
}

// offlineLoader reads nothing. Only a $schema, or a $ref to a file, gets this far.
type offlineLoader struct{}

func (offlineLoader) Load(address string) (any, error) {
	if strings.HasPrefix(address, "file:") {
		return nil, errors.New("a $ref cannot name another file, even one in the chart")
	}
	return map[string]any{}, nil
}

// dropRemoteRefs makes each $ref to another host allow everything.
func dropRemoteRefs(doc any) {
	base, _ := url.Parse(schemaURL)
	local := map[string]bool{}
	eachObject(doc, base, func(_ map[string]any, base *url.URL, _ []string) bool {
		local[base.String()] = true
		return false
	})
	eachObject(doc, base, func(object map[string]any, base *url.URL, loosened []string) bool {
		// Under these keywords, a part that allows more could make the whole allow less.
		for _, keyword := range loosened {
			if _, isList := object[keyword].([]any); keyword == "oneOf" && isList && object["anyOf"] == nil {
				object["anyOf"] = object[keyword]
			}
			if keyword == "oneOf" || keyword == "not" || keyword == "if" {
				delete(object, keyword)
			}
		}
		target := resolveURL(base, object["$ref"])
		remote := target.Scheme != "file" && target.Host != "json-schema.org" && !local[target.String()]
		if remote {
			delete(object, "$ref")
		}
		return remote
	})
}

// eachObject visits the innermost objects first. visit gets the keys under which
// an earlier visit returned true.
func eachObject(data any, base *url.URL, visit func(object map[string]any, base *url.URL, marked []string) bool) bool {
	found := false
	switch data := data.(type) {
	case []any:
		for _, item := range data {
			found = eachObject(item, base, visit) || found
		}
	case map[string]any:
		base = resolveURL(base, data["$id"])
		var marked []string
		for _, key := range slices.Collect(maps.Keys(data)) {
			if eachObject(data[key], base, visit) {
				marked = append(marked, key)
			}
		}
		found = visit(data, base, marked) || marked != nil
	}
	return found
}

// resolveURL gives the document that ref names, or base when ref is not a URL.
func resolveURL(base *url.URL, ref any) *url.URL {
	text, _ := ref.(string)
	if document, _, _ := strings.Cut(text, "#"); document != "" {
		if resolved, err := base.Parse(document); err == nil {
			return resolved
		}
	}
	return base
}

// subschemas lists the schemas that s applies. Some may be nil.
func subschemas(s *jsonschema.Schema) []*jsonschema.Schema {
	all := slices.Concat(s.AllOf, s.AnyOf, s.OneOf, s.PrefixItems, []*jsonschema.Schema{
		s.Ref, s.RecursiveRef, s.Not, s.If, s.Then, s.Else, s.PropertyNames,
		s.UnevaluatedProperties, s.UnevaluatedItems, s.Contains, s.Items2020,
	})
	if s.DynamicRef != nil {
		all = append(all, s.DynamicRef.Ref)
	}
	all = slices.AppendSeq(all, maps.Values(s.Properties))
	all = slices.AppendSeq(all, maps.Values(s.PatternProperties))
	all = slices.AppendSeq(all, maps.Values(s.DependentSchemas))
	for _, other := range slices.AppendSeq([]any{s.AdditionalProperties, s.Items, s.AdditionalItems}, maps.Values(s.Dependencies)) {
		switch other := other.(type) {
		case *jsonschema.Schema:
			all = append(all, other)
		case []*jsonschema.Schema:
			all = append(all, other...)
		}
	}
	return all
}
