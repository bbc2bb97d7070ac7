package chart

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"throughline/core/internal/judge"
)

func withSchema(tb testing.TB, schema string) *Chart {
	tb.Helper()
	return mustLoad(tb, files{"app/Chart.yaml": chartYAML("app", ""), "app/values.schema.json": schema})
}

func TestViolationsInPlainWords(t *testing.T) {
	c := withSchema(t, `{"properties": {"a": {"additionalProperties": false, "properties": {
		"tag": {"anyOf": [{"type": "string"}, {"$ref": "#/$defs/null"}]},
		"mode": {"type": "string", "enum": ["on", "off"]},
		"pools": {"items": {"required": ["name"], "properties": {"size": {"oneOf": [{"type": "string"}, {"type": "integer", "minimum": 1}]}}}}
	}}}, "$defs": {"null": {"type": "null"}}}`)
	for values, want := range map[string]string{
		"tag: 1.10":                   "schema/type /a/tag true [] a.tag is a number, but the schema wants a string or null.",
		"mode: on":                    "schema/type /a/mode true [] a.mode is a boolean, but the schema wants a string.",
		"mode: up":                    `schema/enum /a/mode false [] a.mode must be one of "on", "off".`,
		"tga: x":                      "schema/unknown /a/tga false [mode pools tag] a.tga is not a key that the schema allows.",
		"pools: [{}]":                 "schema/required /a/pools/0 false [] a.pools[0].name is not set, but the schema requires it.",
		"pools: [{name: x, size: 0}]": "schema/invalid /a/pools/0/size false [] a.pools[0].size must be at least 1.",
	} {
		var got []string
		for _, v := range mustResolve(t, c, "a: {"+values+"}").Validate() {
			got = append(got, fmt.Sprintf("%s %s %v %v %s", v.Code, v.Origin.Pointer, v.WantsString, v.Known, v.Message))
		}
		if !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q, want %q", values, got, want)
		}
	}
}

func TestBrokenSchemas(t *testing.T) {
	var levels []byte
	for i := range 60 {
		levels = fmt.Appendf(levels, `"%d": {"KEYWORD": [{"$ref": "#/$defs/%d"}, {"$ref": "#/$defs/%[2]d"}]}, `, i, i+1)
	}
	doubling := `{"$ref": "#/$defs/0", "$defs": {` + string(levels) + `"60": false}}`
	for schema, line := range map[string]int{
		"{\n\"a\": 1,\n}": 3,
		"{\"properties\": {\n\"a\": {\n\"type\": 1}}}":   3,
		strings.ReplaceAll(doubling, "KEYWORD", "allOf"): 1,
		strings.ReplaceAll(doubling, "KEYWORD", "anyOf"): 1,
	} {
		got := mustResolve(t, withSchema(t, schema), "").Validate()
		if len(got) != 1 || got[0].Broken == nil {
			t.Fatalf("%s: got %+v", schema, got)
		}
		wantFault(t, got[0].Broken, "schema/broken", "app/values.schema.json", line)
	}
}

func TestRemoteRefsAllowEverything(t *testing.T) {
	const remote = `{"$ref": "https://schemas.invalid/a.json#/definitions/b"}`
	c := withSchema(t, `{"properties": {"a": `+remote+`, "b": {"oneOf": [`+remote+`, {"type": "string"}]}, "c": {"not": `+remote+`}, "d": {"type": "string"}}}`)
	if got := mustResolve(t, c, "{a: 1, b: x, c: 1, d: 1}").Validate(); len(got) != 1 || got[0].Path[0] != "d" {
		t.Errorf("only d is wrong, but got %+v", got)
	}
}

func TestSchemaKeys(t *testing.T) {
	c := withSchema(t, `{"$ref": "#", "properties": {"pools": {"items": {"$ref": "#/$defs/pool"}}, "byName": {"additionalProperties": {"$ref": "#/$defs/pool"}}},
		"$defs": {"pool": {"allOf": [{"properties": {"size": {"description": "Nodes"}}}], "oneOf": [{"properties": {"child": {"$ref": "#/$defs/pool"}}}]}}}`)
	for path, want := range map[string]string{"": "byName pools", "pools 0": "child size", "byName x child child": "child size", "pools x": "", "other": ""} {
		if got := strings.Join(c.SchemaKeys(strings.Fields(path)), " "); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	if got := c.SchemaAt([]string{"pools", "3", "size"}); len(got) != 1 || got[0]["description"] != "Nodes" {
		t.Errorf("got %v", got)
	}
}

func genSchema(t *rapid.T, depth int, refs bool) map[string]any {
	sub := func() any { return genSchema(t, depth-1, refs) }
	keywords := []string{"type", "required", "enum", "const", "maxProperties", "minimum"}
	if refs {
		keywords = append(keywords, "$ref")
	}
	schema := map[string]any{}
	if depth > 0 {
		keywords = append(keywords, "allOf", "anyOf", "oneOf", "not", "if", "additionalProperties", "patternProperties", "dependencies", "propertyNames", "items")
		schema["properties"] = map[string]any{"a": sub(), rapid.SampledFrom([]string{"b", "c"}).Draw(t, "key"): sub()}
	}
	for _, keyword := range rapid.Permutation(keywords).Draw(t, "keywords")[:rapid.IntRange(0, 2).Draw(t, "count")] {
		switch keyword {
		case "type":
			schema[keyword] = rapid.SampledFrom([]string{"object", "string", "integer"}).Draw(t, keyword)
		case "required":
			schema[keyword] = []string{"a"}
		case "enum":
			schema[keyword] = []any{1, map[string]any{"a": 1}}
		case "const", "maxProperties", "minimum":
			schema[keyword] = rapid.IntRange(1, 2).Draw(t, keyword)
		case "$ref":
			schema[keyword] = "#/definitions/shared"
		case "allOf", "anyOf", "oneOf":
			schema[keyword] = []any{sub(), sub()}
		case "if":
			schema[keyword], schema["then"] = sub(), sub()
		case "patternProperties", "dependencies":
			schema[keyword] = map[string]any{"b": sub()}
		default:
			if schema[keyword] = false; rapid.Bool().Draw(t, keyword) {
				schema[keyword] = sub()
			}
		}
	}
	return schema
}

func TestValidatingInPiecesEqualsValidatingWhole(t *testing.T) {
	judge.Property(t, func(rt *rapid.T) {
		schema := genSchema(rt, 2, true)
		schema["definitions"] = map[string]any{"shared": genSchema(rt, 1, false)}
		schema["$schema"] = rapid.SampledFrom([]string{"http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2020-12/schema"}).Draw(rt, "draft")
		pieces, whole := withSchema(t, toJSON(schema)), withSchema(t, toJSON(schema))
		whole.schema.validator().indivisible = true
		values := map[string]any{}
		for range 20 {
			key := rapid.SampledFrom([]string{"a", "b", "c"}).Draw(rt, "edited")
			if values[key] = genValues(rt, 2, key)[key]; values[key] == nil {
				delete(values, key)
			}
			clear(whole.schema.validator().pieces)
			got, want := mustResolve(t, pieces, toJSON(values)).Validate(), mustResolve(t, whole, toJSON(values)).Validate()
			if !reflect.DeepEqual(got, want) || len(got) > 0 && got[0].Broken != nil {
				rt.Fatalf("%s against %s\n got %+v\nwant %+v", toJSON(values), toJSON(schema), got, want)
			}
		}
	})
}
