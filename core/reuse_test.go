package core_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"throughline/core"
	"throughline/core/internal/judge"
)

// reuseActions read and change shared state. The helpers h0 to h2 and the files are made of them.
var reuseActions = []string{
	`{{ .Values.name }}`, `{{ .Values.m.k }}`, `{{ toJson .Values.m }}`, `{{ len .Values.m }}`, `{{ toJson .Values.list }}`, `{{ .Values.absent }}`,
	`{{ .Values.m.off | default "on" }}`, `{{ .Values.name }}{{ .Values.m.k | upper }}`, `{{ .Template.Name }}`, `{{ toJson .Shared }}`, `{{ toJson .Values.global }}`,
	`{{ if .Values.m.off }}{{ .Values.hidden }}{{ end }}`, `{{ if .Capabilities.APIVersions.Has "a/v1" }}{{ .Values.hidden }}{{ end }}`,
	`{{ toJson .Subcharts.one.Values }}`, `{{ toJson .Values.two }}`, `{{ tpl "{{ define \"h2\" }}local{{ end }}{{ include \"h2\" . }}" . }}`,
	`{{ $_ := set .Values.m "k" (print .Values.m.k "+") }}`, `{{ $_ := unset .Values.m "k" }}`, `{{ $_ := set (first .Values.list) "k" .Values.name }}`,
	`{{ $_ := set .Values.one.m "k" .Values.name }}`, `{{ $_ := set .Values.global.m "k" .Values.name }}`,
	`{{ $own := dict }}{{ $_ := set . "Shared" $own }}{{ include "h2" DOT }}{{ $_ := set $own "k" 1 }}{{ include "h2" DOT }}`,
	`{{ include "h1" DOT }}`, `{{ include "h2" DOT }}`, `{{ template "h2" DOT }}`,
}

func drawActions(t *rapid.T, from []string) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(from), 1, 4).Draw(t, "actions"), " ")
}

// A helper is remembered only when it is given the dot itself, and a block of defaults is shared only while the user leaves it alone.
func TestReuseChangesNoResult(t *testing.T) {
	const (
		defaults     = "name: app\nm: {k: v, \"off\": false}\nlist: [{k: v}]\nhidden: a\nglobal: {m: {k: v}}\n"
		spelledOut   = defaults + "one: {m: {k: v}}\ntwo: {m: {k: v}}\n"
		dependencies = "[{name: sub, version: 1.0.0, alias: one}, {name: sub, version: 1.0.0, alias: two}]"
	)
	last := len(reuseActions)
	calls := []string{`{{ include "h0" DOT }}`, `{{ include "h1" DOT }}`, `{{ template "h2" DOT }}`}
	judge.Property(t, func(t *rapid.T) {
		helpers := fmt.Sprintf("{{ define \"h0\" }}%s{{ end }}\n{{ define \"h1\" }}%s{{ end }}\n{{ define \"h2\" }}%s{{ end }}",
			drawActions(t, reuseActions), drawActions(t, append(reuseActions[:last-3:last-3], reuseActions[last-2:]...)), drawActions(t, reuseActions[:last-4]))
		files := map[string]string{"app/templates/_h.tpl": strings.ReplaceAll(helpers, "DOT", "$")}
		for _, name := range []string{"a", "b", "c"} {
			files["app/templates/"+name+".yaml"] = "# " + drawActions(t, calls) + "\n# " + drawActions(t, reuseActions) + "\n# " + drawActions(t, calls)
		}
		chart := func(dot string) fstest.MapFS {
			texts := map[string]string{
				"app/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0, dependencies: " + dependencies + "}", "app/values.yaml": defaults, "all.yaml": spelledOut,
				"app/charts/sub/Chart.yaml": "{apiVersion: v2, name: sub, version: 1.0.0}", "app/charts/sub/values.yaml": "m: {k: v}",
			}
			for path, text := range files {
				texts[path] = strings.ReplaceAll(text, "DOT", dot)
			}
			return workspace(texts)
		}
		reusing, plain := chart("$      "), chart("$.AsMap")
		options := core.Options{Path: "app", Values: []string{"my.yaml"}}
		engine := core.NewEngine(reusing)
		for range 3 {
			values := &fstest.MapFile{Data: []byte(rapid.SampledFrom([]string{"name: web", "name: app", "m: {k: w}", "m: {\"off\": true}", "hidden: b", "absent: 1.10", "absnet: 1"}).Draw(t, "values"))}
			reusing["my.yaml"], plain["my.yaml"] = values, values
			if _, err := engine.Update(options, "my.yaml"); err != nil {
				t.Fatal(err)
			}
			got := engine.Finish()
			want, _ := core.Analyze(plain, options)
			unshared, _ := core.Analyze(plain, core.Options{Path: "app", Values: []string{"all.yaml", "my.yaml"}})
			if got, want := asJSON(got), strings.ReplaceAll(asJSON(want), "$.AsMap", "$      "); got != want {
				t.Fatalf("with helpers remembered:\n%s\nwithout:\n%s", got, want)
			}
			if got, want := core.Manifests(got), core.Manifests(unshared); got != want || got == "" {
				t.Fatalf("with defaults shared:\n%s\nwithout:\n%s", got, want)
			}
		}
	})
}
