package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"throughline/core"
)

var editorOptions = core.Options{Path: "app", Values: []string{"my.yaml"}}

func editorEngine(t *testing.T, values string) (*core.Engine, fstest.MapFS) {
	t.Helper()
	fsys := workspace(map[string]string{
		"app/Chart.yaml":             "{apiVersion: v2, name: app, version: 1.0.0}",
		"app/values.yaml":            "image:\n  # -- The version to run\n  tag: stable\n  ## @param image.policy When to pull\n  policy: Always\nweb: false\ntype: ClusterIP\n",
		"app/templates/_helpers.tpl": "{{ define \"image\" -}}\napp:{{ .Values.image.tag }}\n{{- end }}",
		"app/templates/a.yaml": `apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}}
data:
  image: {{ include "image" . }}
  policy: {{ .Values.image.policy }}
  {{- if .Values.web }}
  web: "on"
  {{- end }}
  {{- if eq .Values.type "NodePort" }}
  port: {{ .Values.nodePort | quote }}
  {{- end }}
`,
		"my.yaml": values,
	})
	engine := core.NewEngine(fsys)
	if _, err := engine.Analyze(editorOptions); err != nil {
		t.Fatal(err)
	}
	return engine, fsys
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func TestFollowAValueBothWays(t *testing.T) {
	engine, _ := editorEngine(t, "image:\n  tag: &v edge\n  # a comment\n  policy: *v\nweb: true\n")
	follow := func(file string, line int) core.Trail {
		return engine.Follow(core.Position{File: file, Line: line, Column: 1})
	}
	expect(t, follow("my.yaml", 1).Outputs, "[{app/templates/a.yaml [5 6]}]")
	expect(t, follow("my.yaml", 2).Outputs, "[{app/templates/a.yaml [5 6]}]")
	expect(t, follow("my.yaml", 3).Outputs, "[]")
	expect(t, follow("my.yaml", 4).Outputs, "[{app/templates/a.yaml [6]}]")
	expect(t, follow("my.yaml", 5).Switch.Outputs, "[{app/templates/a.yaml [7]}]")
	expect(t, follow("app/templates/a.yaml", 8).Outputs, "[{app/templates/a.yaml [7]}]")

	origin := engine.Back(core.Position{File: "app/templates/a.yaml", Line: 5})
	expect(t, []any{len(origin.Values), origin.Values[0].Message, origin.Values[0].At.Line}, "[1 image.tag 2]")
	expect(t, []any{origin.Templates[0].Line, origin.Templates[1].File, origin.Templates[1].Line}, "[5 app/templates/_helpers.tpl 2]")
}

func TestCompletionWorksOnBrokenText(t *testing.T) {
	for _, c := range [][3]string{
		{"my.yaml", "web: true\nim|", "image: ,nodePort: ,type: "},
		{"my.yaml", "image:\n  tag: a\n  |\nweb: true", "policy: "},
		{"my.yaml", "image: {p|}", "policy: ,tag: "},
		{"my.yaml", "{\n  \"image\": {\n    \"|\"\n    \"tag\": 1\n  }\n}", "policy"},
		{"my.yaml", "type: |", "ClusterIP,NodePort"},
		{"my.yaml", "web: t|", "true,false"},
		{"my.yaml", "# im|", ""},
		{"app/templates/a.yaml", "a: {{ .Values.image.|", "policy,tag"},
	} {
		engine, fsys := editorEngine(t, "")
		before, after, _ := strings.Cut(c[1], "|")
		fsys[c[0]].Data = []byte(before + after)
		if _, err := engine.Update(editorOptions, c[0]); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(before, "\n")
		var inserts []string
		for _, option := range engine.Complete(core.Position{File: c[0], Line: len(lines), Column: len(lines[len(lines)-1]) + 1}).Options {
			if option.Label != "global" {
				inserts = append(inserts, option.Insert)
			}
		}
		expect(t, strings.Join(inserts, ","), c[2])
	}
}

func TestExamplesInCommentsHelp(t *testing.T) {
	fsys := workspace(map[string]string{
		"app/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}",
		"app/values.yaml": `ingress:
  labels: {}
  # Whether to: serve it
  enabled: false
  # tls:
  #   - secretName: web-tls
  #     hosts: [a.example]
  rules: []
  #  - host: a.example
  #    paths:
  #      - path: /
resources: {}
  # We leave this to you.
  # limits:
  #   cpu: 100m
limits: {}
  # cpu: 100m
`,
		"app/templates/a.yaml": "{{ toYaml .Values.ingress.tls }}",
	})
	for text, want := range map[string]string{
		"ingress:\n  tls:\n    - ":                     "hosts secretName",
		"ingress:\n  rules:\n    - {}\n    - ":         "host paths",
		"ingress:\n  rules:\n    - paths:\n        - ": "path",
		"ingress:\n  labels:\n    ":                    "",
		"limits:\n  ":                                  "cpu",
		"resources:\n  limits:\n    ":                  "cpu",
	} {
		fsys["my.yaml"] = &fstest.MapFile{Data: []byte(text)}
		engine := core.NewEngine(fsys)
		if _, err := engine.Analyze(editorOptions); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(text, "\n")
		var labels []string
		for _, option := range engine.Complete(core.Position{File: "my.yaml", Line: len(lines), Column: len(lines[len(lines)-1]) + 1}).Options {
			labels = append(labels, option.Label)
		}
		expect(t, strings.Join(labels, " "), want)
		if strings.Contains(text, "rules") {
			expect(t, strings.HasPrefix(engine.Describe(core.Position{File: "my.yaml", Line: 2, Column: 4}).Description, "For example:\nrules:"), "true")
		}
		if strings.Contains(text, "tls") {
			expect(t, engine.Describe(core.Position{File: "my.yaml", Line: 2, Column: 4}).Description, "For example:\ntls:\n  - secretName: web-tls\n    hosts: [a.example]")
		}
	}
}

func TestAKeyThatMayBeSwitchedOffIsNotCalledUnknownAtFirst(t *testing.T) {
	fsys := workspace(map[string]string{
		"app/Chart.yaml":       "{apiVersion: v2, name: app, version: 1.0.0}",
		"app/templates/a.yaml": `{{ range .Values.sites }}{{ if .enabled }}{{ range $key := splitList "," "title" }}# {{ get $.Values.sites.main $key }}{{ end }}{{ end }}{{ end }}`,
		"my.yaml":              "sites:\n  main: {enabled: false, title: a}",
	})
	engine := core.NewEngine(fsys)
	first, err := engine.Analyze(editorOptions)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, []string{first.Diagnostics[0].Code, engine.Finish().Diagnostics[0].Code}, "[ignored/switched-off ignored/switched-off]")
}

func TestDescribeReadsComments(t *testing.T) {
	engine, _ := editorEngine(t, "image:\n  tag: edge\n")
	expect(t, *engine.Describe(core.Position{File: "my.yaml", Line: 2, Column: 4}), "{image.tag The version to run stable edge []}")
	expect(t, *engine.Describe(core.Position{File: "app/templates/a.yaml", Line: 6, Column: 30}), "{image.policy When to pull Always Always []}")
}

func TestCompareNamesWhatStoppedWorking(t *testing.T) {
	engine, fsys := editorEngine(t, "image: {tag: edge}\nversion: two\n")
	before := engine.Snapshot()
	fsys["app/templates/_helpers.tpl"].Data = []byte(`{{ define "image" }}app:{{ .Values.version }}{{ end }}`)
	if _, err := engine.Analyze(editorOptions); err != nil {
		t.Fatal(err)
	}
	changed := core.Compare(before, engine.Snapshot())
	expect(t, []any{changed.Stopped, changed.Started, strings.Contains(changed.Diff, "-  image: app:edge\n+  image: app:two\n")}, "[[image.tag] [version] true]")
}

func TestCompareSeesThroughAChartThatLooksAtAllValues(t *testing.T) {
	engine, fsys := editorEngine(t, "image: {tag: edge}\nweb: true")
	before := engine.Snapshot()
	fsys["app/values.yaml"].Data = []byte("image: {tag: stable}")
	fsys["app/templates/a.yaml"].Data = []byte(`{{ define "visit" }}{{ range . }}{{ if kindIs "map" . }}{{ include "visit" . }}{{ else if . }}{{ end }}{{ end }}{{ end }}
{{- include "visit" .Values }}# {{ .Values.image.tag }}`)
	if _, err := engine.Analyze(editorOptions); err != nil {
		t.Fatal(err)
	}
	engine.Finish()
	expect(t, core.Compare(before, engine.Snapshot()).Stopped, "[web]")
}

func TestValuesInsideAManifest(t *testing.T) {
	const argo = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: shop}\nspec:\n  source:\n    chart: app\n    repoURL: https://charts.example.com\n    targetRevision: 1.*\n    helm:\n"
	for pointer, text := range map[string]string{
		"/spec/source/helm/valuesObject/image/tga": argo + "      valuesObject:\n        image:\n          tga: edge\n      parameters: [{name: web, value: 'true'}]\n",
		"/spec/source/helm/values/image/tga":       argo + "      values: |\n        image:\n          tga: edge\n        web: true\n      version: v3\n",
		"/spec/values/image/tga":                   "kind: HelmRepository\nspec: {url: x}\n---\napiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: shop}\nspec:\n  values:\n    web: true\n    image:\n      tga: edge\n",
	} {
		engine, fsys := editorEngine(t, text)
		found := engine.Finish().Diagnostics
		if len(found) != 1 || found[0].Pointer != pointer || !strings.Contains(found[0].At.Excerpt, "tga: edge") {
			t.Fatalf("%s: %v", pointer, found)
		}
		edited, err := core.Apply(fsys, found[0].Fixes[0])
		expect(t, []any{string(edited["my.yaml"]) == strings.Replace(text, "tga", "tag", 1), err}, "[true <nil>]")
		output := core.Manifests(engine.Finish())
		expect(t, []bool{strings.Contains(output, "name: shop"), strings.Contains(output, `web: "on"`)}, "[true true]")
	}
	alone, _ := core.Analyze(workspace(map[string]string{"a.yaml": argo}), core.Options{Path: "a.yaml"})
	if !slices.ContainsFunc(alone.Diagnostics, func(d core.Diagnostic) bool {
		return strings.HasSuffix(d.Message, "helm pull app --repo https://charts.example.com --version '1.*'")
	}) {
		t.Errorf("with no chart: %v", alone.Diagnostics)
	}
}

func TestACopiedPackRendersAsThePack(t *testing.T) {
	const config = "cloudprovider: linode\ncluster: {name: demo}\nnodepools: [{name: all, etcd: true, controlplane: true, worker: true}]\n"
	pack, err := core.PackFiles("rancher")
	files := map[string]string{"my.yaml": config}
	for path, text := range pack {
		files["copy/"+path] = text
	}
	builtIn, _ := core.Analyze(workspace(files), core.Options{Path: "my.yaml"})
	copied, _ := core.Analyze(workspace(files), core.Options{Path: "copy", Values: []string{"my.yaml"}})
	if err != nil || !builtIn.Rendered || core.Manifests(copied) != core.Manifests(builtIn) {
		t.Errorf("%v\n%s\n%v", err, core.Manifests(copied), copied.Diagnostics)
	}
}
