package core_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"throughline/core"
	"throughline/core/internal/judge"
)

// Templates run from z to a, so writer.yaml changes what the others see.
var sharingChart = map[string]string{
	"app/Chart.yaml":  "{apiVersion: v2, name: app, version: 1.0.0, dependencies: [{name: sub, version: 1.0.0, condition: sub.enabled}]}",
	"app/values.yaml": "name: app\nwrite: false\nlabels: {a: b}\nitems: [{name: one}]\nimage: {tag: stable}\nsub: {enabled: true}\nglobal: {zone: {id: z}}\nsize: 1\n",
	"app/templates/_helpers.tpl": `{{ define "name" }}{{ printf "%s-%s" .Release.Name .Values.name | trunc 63 }}{{ end }}
{{ define "head" }}apiVersion: v1
kind: ConfigMap
{{ end }}`,
	"app/templates/writer.yaml": `{{ if .Values.write }}{{ $_ := set .Values.image "tag" .Values.name }}{{ $_ := merge .Values.labels (dict "merged" .Values.image.tag) }}{{ $_ := set . "Shared" .Values.labels }}{{ end }}`,
	"app/templates/reader.yaml": `{{ include "head" . }}metadata:
  name: {{ include "name" . }}
  labels: {{- toYaml .Values.labels | nindent 4 }}
data:
  tag: {{ .Values.image.tag }}
  shared: {{ .Shared | toJson | quote }}`,
	"app/templates/list.yaml": `{{ range .Values.items }}
---
{{ include "head" $ }}metadata: {name: {{ .name }}}
data: {size: {{ $.Values.size | default 3 | quote }}, text: {{ tpl (.text | default "") $ | quote }}}
{{ end }}`,
	"app/templates/NOTES.txt":         `{{ len .Values.labels }} {{ hasKey .Values "debug" }}`,
	"app/charts/sub/Chart.yaml":       "{apiVersion: v2, name: sub, version: 1.0.0}",
	"app/charts/sub/values.yaml":      "port: 1",
	"app/charts/sub/templates/s.yaml": `{{ include "head" . }}metadata: {name: sub}` + "\n" + `data: {port: {{ quote .Values.port }}, zone: {{ .Values.global.zone.id }}}`,
}

var valueLines = []string{
	"name: web", "name: " + strings.Repeat("n", 70), "name: 1.10", "naem: typo # a note", "write: true", "write: false", "debug: false",
	"labels: {c: d}", "labels: {a: null}", "labels:\n  n1: 7 # a number", "labels: &l {e: f}\nother: *l", "size: 0", "size: 1000000",
	"items: []", "items: [{name: two}, {name: two}]", "items:\n  - name: three\n    text: '{{ .Values.image.tag }}'", "items:\n  name: four",
	"image: {tag: edge}", "image:\n  # the tag\n  tga: edge", "image: null", "tag: shallow # too high", "image.tag: dotted",
	"sub: {enabled: false, port: 2}", "sub: {port: 3}", "port: 4", "global: {zone: {id: y}}", "# a comment", "broken: [",
}

func drawValues(t *rapid.T) []byte {
	return []byte(strings.Join(rapid.SliceOfN(rapid.SampledFrom(valueLines), 0, 5).Draw(t, "values"), "\n") + "\n")
}

var sharingOptions = core.Options{Path: "app", Values: []string{"my.yaml", "prod.yaml"}}

func TestIncrementalReportEqualsAFreshOne(t *testing.T) {
	templates := slices.DeleteFunc(slices.Sorted(maps.Keys(sharingChart)), func(path string) bool { return strings.HasSuffix(path, "Chart.yaml") })
	judge.Property(t, func(t *rapid.T) {
		fsys := workspace(sharingChart)
		fsys["my.yaml"], fsys["prod.yaml"] = &fstest.MapFile{}, &fstest.MapFile{}
		engine := core.NewEngine(fsys)
		for range 6 {
			path := rapid.SampledFrom([]string{"my.yaml", "my.yaml", "my.yaml", "prod.yaml", ""}).Draw(t, "edited")
			if path == "" {
				path = rapid.SampledFrom(templates).Draw(t, "template")
				replacer := strings.NewReplacer(rapid.SampledFrom([][]string{{"", ""}, {".name", ".size"}, {"63", "5"}, {"{{", "\n{{"}, {"tag", "tga"}, {"end", ""}}).Draw(t, "change")...)
				fsys[path] = &fstest.MapFile{Data: []byte(replacer.Replace(sharingChart[path]))}
			} else {
				fsys[path] = &fstest.MapFile{Data: drawValues(t)}
			}
			got, err := engine.Update(sharingOptions, path)
			fresh := core.NewEngine(fsys)
			want, freshErr := fresh.Analyze(sharingOptions)
			if err != nil || freshErr != nil {
				t.Fatal(err, freshErr)
			}
			// The second phase is sometimes finished, and sometimes cut short by the next edit.
			if rapid.Bool().Draw(t, "finish") {
				got, want = engine.Finish(), fresh.Finish()
			} else {
				engine.Refine()
			}
			if got, want := asJSON(got), asJSON(want); got != want || strings.Contains(got, "input/internal") {
				t.Fatalf("incremental:\n%s\nfresh:\n%s", got, want)
			}
		}
		engine.Close()
	})
}

func asJSON(report *core.Report) string {
	text, _ := json.Marshal(report)
	return string(text)
}

func TestAFixAddsNoErrorAndDropsNoComment(t *testing.T) {
	countErrors := func(report *core.Report) int {
		return len(slices.DeleteFunc(slices.Clone(report.Diagnostics), func(d core.Diagnostic) bool { return d.Severity != core.Error }))
	}
	applied := 0
	judge.Property(t, func(t *rapid.T) {
		fsys := workspace(sharingChart)
		values := string(drawValues(t))
		lineEnd := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		fsys["my.yaml"], fsys["prod.yaml"] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(values, "\n", lineEnd))}, &fstest.MapFile{}
		before, _ := core.Analyze(fsys, sharingOptions)
		for _, diagnostic := range before.Diagnostics {
			for _, fix := range diagnostic.Fixes {
				edited, err := core.Apply(fsys, fix)
				if err != nil {
					t.Fatal(err)
				}
				fixed := maps.Clone(fsys)
				for path, data := range edited {
					fixed[path] = &fstest.MapFile{Data: data}
				}
				applied++
				text := string(fixed["my.yaml"].Data)
				after, _ := core.Analyze(fixed, sharingOptions)
				if countErrors(after) > countErrors(before) || strings.Count(text, "#") != strings.Count(values, "#") || strings.Count(text, lineEnd) != strings.Count(text, "\n") {
					t.Fatalf("%q turned\n%s\ninto\n%s\n%s", fix.Title, values, text, fmt.Sprint(after.Diagnostics))
				}
			}
		}
	})
	if applied < 50 {
		t.Errorf("only %d fixes were offered", applied)
	}
}

func TestAnEditCancelsTheSecondPhase(t *testing.T) {
	fsys := workspace(sharingChart)
	fsys["my.yaml"], fsys["prod.yaml"] = &fstest.MapFile{Data: []byte("tag: shallow")}, &fstest.MapFile{}
	engine := core.NewEngine(fsys)
	first, _ := engine.Analyze(sharingOptions)
	if d := first.Diagnostics; len(d) != 1 || d[0].Code != "ignored/unknown" || len(d[0].Fixes) > 0 {
		t.Fatalf("the first phase gave %v", d)
	}
	if _, done := engine.Refine(); done {
		t.Fatal("the second phase took one step")
	}
	fsys["my.yaml"].Data = nil
	if _, err := engine.Update(sharingOptions, "my.yaml"); err != nil || len(engine.Finish().Diagnostics) > 0 {
		t.Fatalf("after the edit: %v, %v", err, engine.Finish().Diagnostics)
	}
}
