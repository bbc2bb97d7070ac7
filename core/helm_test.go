package core_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"throughline/core"
	"throughline/core/internal/judge"
)

func workspace(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for path, text := range files {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// helmTraps are templates whose result depends on Helm's own types, objects and functions.
var helmTraps = []string{
	`{{ typeOf . }} {{ typeOf .Values }} {{ typeOf .Release }} {{ typeOf .Files }} {{ typeOf .Capabilities }} {{ typeOf .Subcharts.sub }}`,
	`{{ toJson .Chart }} {{ toJson .Release }} {{ toJson .Template }} {{ .Chart.Annotations.missing | typeOf }} {{ toJson .Subcharts.sub.Chart }}`,
	`{{ .Capabilities.KubeVersion }} {{ .Capabilities.KubeVersion.GitVersion }} {{ .Capabilities.KubeVersion | toString }} {{ .Capabilities.KubeVersion.Minor }}`,
	`{{ toJson .Capabilities.APIVersions }} {{ .Capabilities.APIVersions.Has "apps/v1" }} {{ has "v1" .Capabilities.APIVersions }} {{ len .Capabilities.APIVersions }}`,
	`{{ semverCompare ">=1.20" .Capabilities.KubeVersion }}`,
	`{{ semverCompare ">=3" .Capabilities.HelmVersion.Version }} {{ (semver "1.2.3-a").Minor }} {{ gt (semver "1.2.3").Major 0 }} {{ semver "1.0.0" | (semver "1.1.0").Compare }}`,
	`{{ .Files.Get "files/a.txt" }} {{ .Files.Get "none" }} {{ .Files.Lines "files/a.txt" }} {{ .Files.GetBytes "files/b.txt" }} {{ len .Files }}`,
	`{{ range $path, $data := .Files.Glob "files/*" }}{{ $path }}={{ toString $data }}{{ end }} {{ if .Files.Glob "none/**" }}some{{ end }}`,
	`{{ (.Files.Glob "files/**").AsConfig }} {{ (.Files.Glob "**.txt").AsSecrets }} {{ (.Files.Glob "none").AsConfig }}`,
	`{{ dig "m" "k" "d" .Values }}`,
	`{{ dig "m" "k" "d" .Values.AsMap }} {{ dig "k" "d" .Values.m }} {{ dig "m" "k" "d" (merge (dict) .Values) }} {{ .Values.YAML }} {{ .Values.PathValue "m.k" }}`,
	`{{ eq .Values.big 1 }}`, `{{ indent .Values.big "x" }}`, `{{ indent (add 1 1) "x" }}`, `{{ hasKey .Values.missing "k" }}`,
	`{{ hasKey (.Values.missing) "k" }} {{ (.Values.missing).k }} {{ .Values.big }} {{ .Values.big | quote }} {{ .Values.big | toYaml }} {{ int .Values.big }}`,
	`{{ .Values.missing.k }}`, `{{ required "need it" .Values.missing }}`, `{{ required "need it" "" }}`, `{{ required "need it" false }}`, `{{ fail "no" }}`,
	`{{ env "HOME" }}`, `{{ gzipBase64 "x" }}`, `{{ include "absent" . }}`, `{{ include "both" . }} {{ include "app/templates/_empty.tpl" . }}`,
	`{{ tpl "{{ define \"both\" }}inner{{ end }}{{ include \"both\" . }}" . }} {{ include "both" . }} {{ tpl "" . }} {{ tpl "{{ .x }}" (dict) | len }}`,
	`{{ include "nothing" . | len }} {{ lookup "v1" "Secret" "a" "b" | toJson }} {{ getHostByName "localhost" }}`,
	`{{ fromYaml "- a" }} {{ fromYaml "a: [" }} {{ fromYaml "" }} {{ fromYamlArray "a: b" }} {{ fromYamlArray "- yes\n- 0644" }} {{ fromYaml "text" }}`,
	`{{ fromJson "[1]" }} {{ fromJsonArray "[1, {\"a\": null}]" }} {{ fromJsonArray "{" }} {{ mustFromJson "[1]" }}`, `{{ mustFromJson "{" }}`,
	`{{ toToml .Values }} {{ fromToml "a = 1\n[b]\nc = 'x'" | toJson }} {{ toYamlPretty .Values }} {{ toYaml .Values }}`,
	`{{ $_ := set .Values.sub "shared" "set" }}{{ .Subcharts.sub.Values.shared }} {{ $_ := mergeOverwrite .Values.m (dict "k" 2) }}{{ .Values.m.k }}`,
	`{{ $ca := genCA "ca" 1 }}{{ $c := genSignedCert "x" nil (list "a") 1 $ca }}{{ $c.Cert | hasPrefix "-----BEGIN CERT" }} {{ $c.Key | trunc 31 }} {{ kindOf $c }}`,
	`{{ randAlphaNum 8 | len }} {{ uuidv4 | len }} {{ randBytes 6 | len }} {{ randInt 3 4 }} {{ shuffle "aa" }} {{ encryptAES "k" "text" | decryptAES "k" }}`,
	`{{ toDate "2006-01-02" "2024-03-04" | dateModify "24h" | date "2006/01/02" }} {{ (toDate "2006" "2024").Year }} {{ gt now.Unix 0 }} {{ duration "95" }}`,
	`{{ urlParse "https://a/b?c" | toJson }} {{ round 1.256 2 }} {{ seq 3 }} {{ derivePassword 1 "pin" "a" "b" "c" }} {{ addf 0.1 0.2 }} {{ regexSplit "a" "bab" -1 }}`,
}

func TestTemplatesRenderAsInHelm(t *testing.T) {
	for _, trap := range helmTraps {
		files := map[string]string{
			"app/Chart.yaml":                  "{apiVersion: v2, name: app, version: 1.0.0, maintainers: [{name: m}], dependencies: [{name: sub, version: 1.0.0}]}",
			"app/values.yaml":                 "{big: 1000000, m: {k: v, l: [1, a]}}",
			"app/files/a.txt":                 "one\ntwo\n",
			"app/files/b.txt":                 "b",
			"app/templates/_empty.tpl":        "",
			"app/templates/_trap.tpl":         `{{ define "both" }}parent{{ end }}{{ define "nothing" }}{{ .x }}{{ end }}{{ define "trap" }}` + trap + `{{ end }}`,
			"app/templates/a.yaml":            `text: {{ include "trap" . | quote }}`,
			"app/charts/sub/Chart.yaml":       "{apiVersion: v2, name: sub, version: 1.0.0}",
			"app/charts/sub/templates/_h.tpl": `{{ define "both" }}sub{{ end }}`,
		}
		want, helmErr := judge.Helm(t, files, "app")
		report, err := core.NewEngine(workspace(files)).Analyze(core.Options{Path: "app"})
		if err != nil {
			t.Fatal(err)
		}
		if got := core.Manifests(report); report.Rendered != (helmErr == nil) || report.Rendered && got != want {
			t.Errorf("%s\ngot  %s%v\nwant %s%v", trap, got, report.Diagnostics, want, helmErr)
		}
	}
}

func TestRandomValuesHoldStillAndDifferBetweenEngines(t *testing.T) {
	fsys := workspace(map[string]string{
		"app/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}",
		"app/templates/a.yaml": `name: {{ .Values.name }}
{{- if .Values.extra }}
extra: {{ randAlphaNum 30 }}
{{- end }}
steady:
{{- range until 2 }}
- {{ randAlphaNum 20 }}
{{- end }}
- {{ uuidv4 }}
- {{ (genCA .Values.name 1).Key | sha256sum }}
- {{ bcrypt "secret" | quote }}`,
		"my.yaml": "name: a",
	})
	steady := func(engine *core.Engine) []string {
		report, err := engine.Analyze(core.Options{Path: "app", Values: []string{"my.yaml"}})
		if err != nil || !report.Rendered {
			t.Fatal(err, report)
		}
		_, text, _ := strings.Cut(report.Files[0].Text, "steady:\n")
		return strings.Split(text, "\n")
	}
	engine := core.NewEngine(fsys)
	first := steady(engine)
	fsys["my.yaml"].Data = []byte("{name: b, extra: true}")
	edited, other := steady(engine), steady(core.NewEngine(fsys))
	for i, line := range first {
		if edited[i] != line || other[i] == line {
			t.Errorf("%s became %s after an edit, and is %s in another engine", line, edited[i], other[i])
		}
	}
	if first[0] == first[1] {
		t.Errorf("two calls both gave %s", first[0])
	}
}
