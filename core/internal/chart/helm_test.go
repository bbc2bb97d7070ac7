package chart

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"throughline/core/internal/config"
	"throughline/core/internal/judge"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

type files = map[string]string

func memory(texts files) fs.FS {
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func chartYAML(name, more string) string {
	return "apiVersion: v2\nname: " + name + "\nversion: 1.0.0\n" + more
}

func resolveText(c *Chart, values string) (*Resolved, error) {
	layer, err := config.Parse(&source.File{Path: "my.yaml", Text: values})
	if err != nil {
		return nil, err
	}
	return Resolve(c, layer.Values.Clone())
}

func mustLoad(tb testing.TB, texts files) *Chart {
	tb.Helper()
	c, err := new(Loader).Load(memory(texts), "app")
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func mustResolve(tb testing.TB, c *Chart, values string) *Resolved {
	tb.Helper()
	r, err := resolveText(c, values)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func wantFault(t *testing.T, err error, code, file string, line int) {
	t.Helper()
	var d *report.Diagnostic
	if !errors.As(err, &d) || d.Code != code || d.At.File != file || d.At.Line != line {
		t.Errorf("got %#v, want %s at %s:%d", err, code, file, line)
	}
}

// probe makes Helm print what a chart sees.
const probe = `{{- $files := list }}{{ range $name, $_ := .Files }}{{ $files = append $files $name }}{{ end }}
{{- $deps := list }}{{ range .Chart.Dependencies }}{{ $deps = append $deps (toString .Name) }}{{ end -}}
# seen {{ toJson (dict .Template.BasePath (dict "values" .Values "files" $files "deps" $deps "app" .Chart.AppVersion)) }}`

func seenBy(in *Instance, all map[string]any) map[string]any {
	names, deps := []string{}, []string{}
	for _, file := range in.Chart.Files {
		names = append(names, file.Name)
	}
	for _, dependency := range in.Dependencies {
		deps = append(deps, dependency.Name)
	}
	values := map[string]any{}
	for _, entry := range in.Values.Entries() {
		values[entry.Key] = entry.Value.Native()
	}
	all[in.FullPath+"/templates"] = map[string]any{"values": values, "files": names, "deps": deps, "app": in.Chart.Metadata.AppVersion}
	for _, sub := range in.Subcharts {
		seenBy(sub, all)
	}
	return all
}

// agreeWithHelm reports whether both accepted the chart in app/ with the values in my.yaml.
func agreeWithHelm(t *testing.T, texts files) bool {
	t.Helper()
	all := files{"my.yaml": "", "app/Chart.yaml": chartYAML("app", "")}
	maps.Copy(all, texts)
	for name := range maps.Clone(all) {
		if dir, ok := strings.CutSuffix(name, "Chart.yaml"); ok {
			all[dir+"templates/probe.yaml"] = probe
		}
	}
	out, helmErr := judge.Helm(t, all, "app", "-f", "my.yaml")
	c, err := new(Loader).Load(memory(all), "app")
	var r *Resolved
	// The second run works from what the first has cached.
	for i := 0; i < 2 && err == nil; i++ {
		r, err = resolveText(c, all["my.yaml"])
	}
	if err == nil {
		if violations := r.Validate(); violations != nil {
			err = errors.New(violations[0].Message)
		}
	}
	if (err == nil) != (helmErr == nil) {
		t.Fatalf("we say %v, and Helm says %v, for %q", err, helmErr, texts)
	}
	if err != nil {
		return false
	}
	var got, want map[string]any
	for line := range strings.Lines(out) {
		if text, ok := strings.CutPrefix(line, "# seen "); ok {
			err = errors.Join(err, json.Unmarshal([]byte(text), &want))
		}
	}
	if err := errors.Join(err, json.Unmarshal([]byte(toJSON(seenBy(r.Root, map[string]any{}))), &got)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("for %q\n  we give %s\nHelm gives %s", texts, toJSON(got), toJSON(want))
	}
	return true
}

func toJSON(data any) string {
	text, _ := json.Marshal(data)
	return string(text)
}

func genValues(t *rapid.T, depth int, keys ...string) map[string]any {
	values := map[string]any{}
	for _, key := range keys {
		switch n := rapid.IntRange(0, 999).Draw(t, "shape") * 7919 % 10; {
		case n < 3:
		case n < 6 && depth > 0:
			values[key] = genValues(t, depth-1, "a", "b")
		default:
			values[key] = rapid.SampledFrom([]any{1, nil, true, false, "s", []any{nil}}).Draw(t, "scalar")
		}
	}
	return values
}

// genScope makes values for a chart, with blocks for its subcharts.
func genScope(t *rapid.T, subcharts ...[]string) map[string]any {
	values := genValues(t, 2, "a", "b")
	for _, key := range []string{"global", "tags", "exports"} {
		if rapid.Bool().Draw(t, key) {
			values[key] = genValues(t, 3, "a", "b")
		}
	}
	if len(subcharts) > 0 {
		for _, name := range subcharts[0] {
			if rapid.Bool().Draw(t, name) {
				values[name] = genScope(t, subcharts[1:]...)
			}
		}
	}
	return values
}

func genDependencies(t *rapid.T, name string, aliases ...string) string {
	var list []any
	for _, alias := range aliases {
		key := Dependency{Name: name, Alias: alias}.key()
		list = append(list, map[string]any{
			"name": name, "alias": alias,
			"version":   rapid.SampledFrom([]string{"1.x", "*", "1.0.0", "^1", "2.x", ""}).Draw(t, "version"),
			"condition": rapid.SampledFrom([]string{"", key + ".a", "a.b," + key + ".b", "global.a", key + ".global.b, b"}).Draw(t, "condition"),
			"tags":      rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b"}), 0, 2).Draw(t, "tags"),
			"import-values": rapid.SliceOfNDistinct(rapid.SampledFrom([]any{
				"a", map[string]any{"child": "a", "parent": "b.a"}, map[string]any{"child": "b", "parent": "b.a"},
				map[string]any{"child": "exports.b", "parent": "global"},
			}), 0, 3, toJSON).Draw(t, "imports"),
		})
	}
	if rapid.IntRange(0, 9).Draw(t, "unlisted") == 5 {
		return ""
	}
	return "dependencies: " + toJSON(list)
}

func TestResolveAgreesWithHelmOnGeneratedCharts(t *testing.T) {
	judge.Tool(t, "helm")
	top, middle := []string{"mid", "other"}, []string{"leaf", "twig"}
	charts := rapid.Custom(func(t *rapid.T) files {
		return files{
			"app/Chart.yaml":                         chartYAML("app", genDependencies(t, "mid", "", "other")),
			"app/values.yaml":                        toJSON(genScope(t, top, middle)),
			"app/charts/mid/Chart.yaml":              chartYAML("mid", genDependencies(t, "leaf", "twig", "")),
			"app/charts/mid/values.yaml":             toJSON(genScope(t, middle)),
			"app/charts/mid/charts/leaf/Chart.yaml":  chartYAML("leaf", ""),
			"app/charts/mid/charts/leaf/values.yaml": toJSON(genScope(t)),
			"my.yaml":                                toJSON(genScope(t, top, middle)),
		}
	})
	const runs = 100
	accepted := 0
	for seed := range runs {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if agreeWithHelm(t, charts.Example(seed)) {
				accepted++
			}
		})
	}
	if accepted < runs/2 {
		t.Errorf("only %d of %d charts rendered, which proves little", accepted, runs)
	}
}

func TestTrapsAgreeWithHelm(t *testing.T) {
	const sub, schema = "app/charts/sub/Chart.yaml", "app/values.schema.json"
	listed := chartYAML("app", "dependencies: [{name: sub, version: 1.x, condition: sub.on1}]")
	accepted := map[string]files{
		"numbers as text":       {"app/Chart.yaml": "name: app\nversion: 1.10\nappVersion: 1.10\nannotations: {a: 1}\nkeywords: [1]\nmaintainers: [{name: 1}]"},
		"keys in any case":      {"app/Chart.yaml": "Name: app\nVERSION: 1.0.0\nappversion: \"a\\tb\""},
		"requirements.yaml":     {"app/Chart.yaml": "name: app\nversion: 1.0.0", "app/requirements.yaml": "dependencies: [{name: sub, version: 1.x, alias: x}]", sub: chartYAML("sub", "")},
		"requirements in v2":    {"app/requirements.yaml": "dependencies: []", "app/Chart.lock": "digest: x", "app/charts/a.tgz.prov": ""},
		"hidden in charts":      {"app/charts/_old/x": "", "app/charts/.keep": ""},
		"helmignore":            {"app/.helmignore": "# c\r\n*.bak\r\n/top\r\ndocs/\r\na/*.txt", "app/x/y.bak": "", "app/top": "", "app/x/top": "", "app/x/docs/a": "", "app/docs": "", "app/a/b.txt": "", "app/x/a/b.txt": ""},
		"hidden template":       {"app/templates/.swap": "{{"},
		"null over a default":   {"app/values.yaml": "a: {b: 1, c: null}\nd: 1", "my.yaml": "a: {b: null, c: null, e: null}\nd: null\nf: null"},
		"null for a subchart":   {"app/Chart.yaml": listed, sub: chartYAML("sub", ""), "app/charts/sub/values.yaml": "a: {b: 1, c: null}", "app/values.yaml": "sub: {z: 1}", "my.yaml": "sub: null"},
		"condition is a string": {"app/Chart.yaml": listed, sub: chartYAML("sub", ""), "my.yaml": "sub: {on1: 'false'}"},
		"schema of a disabled":  {"app/Chart.yaml": listed, sub: chartYAML("sub", ""), "app/charts/sub/values.schema.json": "{", "my.yaml": "sub: {on1: false}"},
		"missing grandchild":    {sub: chartYAML("sub", "dependencies: [{name: gone}]")},
		"urn ref":               {schema: `{"properties": {"a": {"$ref": "urn:x:y"}}}`, "my.yaml": "a: 1"},
		"ref by own id":         {schema: `{"$id": "urn:x:y", "$defs": {"n": {"type": "integer"}}, "properties": {"a": {"$ref": "#/$defs/n"}}}`, "my.yaml": "a: 1.0"},
		"generic $schema":       {schema: `{"$schema": "http://json-schema.org/schema#", "type": "object"}`},
	}
	refused := map[string]files{
		"library":               {"app/Chart.yaml": chartYAML("app", "type: library")},
		"unknown type":          {"app/Chart.yaml": chartYAML("app", "type: App")},
		"apiVersion v3":         {"app/Chart.yaml": "apiVersion: v3\nname: app\nversion: 1.0.0"},
		"bad version":           {"app/Chart.yaml": "name: app\nversion: one"},
		"path as name":          {"app/Chart.yaml": chartYAML("../app", "")},
		"keywords as text":      {"app/Chart.yaml": chartYAML("app", "keywords: a")},
		"quoted deprecated":     {"app/Chart.yaml": chartYAML("app", "deprecated: 'true'")},
		"empty maintainer":      {"app/Chart.yaml": chartYAML("app", "maintainers: [null]")},
		"bad alias":             {"app/Chart.yaml": chartYAML("app", "dependencies: [{name: sub, alias: a.b}]"), sub: chartYAML("sub", "")},
		"listed twice":          {"app/Chart.yaml": chartYAML("app", "dependencies: [{name: sub}, {name: sub}]"), sub: chartYAML("sub", "")},
		"missing dependency":    {"app/Chart.yaml": listed},
		"stray file in charts":  {"app/charts/README.md": ""},
		"bad lock":              {"app/Chart.lock": "- a"},
		"negated ignore":        {"app/.helmignore": "!keep"},
		"double star":           {"app/.helmignore": "**/a"},
		"subchart set to false": {"app/Chart.yaml": listed, sub: chartYAML("sub", ""), "my.yaml": "sub: false"},
		"subchart set to null":  {"app/Chart.yaml": listed, sub: chartYAML("sub", ""), "my.yaml": "sub: null"},
		"empty schema":          {schema: ""},
		"ref to a file":         {schema: `{"$ref": "other.json"}`, "app/other.json": "{}"},
		"ref to itself":         {schema: `{"$ref": "#"}`},
		"global in a subchart":  {sub: chartYAML("sub", ""), "app/charts/sub/values.schema.json": `{"additionalProperties": false}`},
		"format in draft 7":     {schema: `{"$schema": "http://json-schema.org/draft-07/schema#", "properties": {"a": {"format": "ipv4"}}}`, "my.yaml": "a: x"},
	}
	for want, cases := range map[bool]map[string]files{true: accepted, false: refused} {
		for name, texts := range cases {
			t.Run(name, func(t *testing.T) {
				if got := agreeWithHelm(t, texts); got != want {
					t.Errorf("accepted is %v, want %v", got, want)
				}
			})
		}
	}
}
