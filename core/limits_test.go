package core_test

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"
	"testing"

	"throughline/core"
)

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// analyzeChart adds files, given as pairs of a path and a text, to a chart named app and its values my.yaml.
func analyzeChart(t *testing.T, path string, pairs ...string) *core.Report {
	t.Helper()
	files := map[string]string{"app/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}", "my.yaml": ""}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = pair[1]
	}
	report, err := core.Analyze(workspace(files), core.Options{Path: path, Values: []string{"my.yaml"}})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestOversizedInputIsRefused(t *testing.T) {
	const (
		template = "app/templates/a.yaml"
		object   = "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
		steps    = "10000000 steps"
	)
	loop := func(action string) []string {
		return []string{template, `{{ $s := repeat 10000000 "a" }}{{ range 3000000 }}{{ $_ := ` + action + " }}{{ end }}"}
	}
	variables := numbered(20_000, "variable \"v%d\" {}\n")
	for _, c := range []struct {
		name, says, path string
		files            []string
	}{
		{"keys", "50000 values", "app", []string{"my.yaml", numbered(50_001, "k%d: 1\n")}},
		{"one key again and again", "50000 values", "app", []string{"my.yaml", strings.Repeat("a: 1\n", 50_001)}},
		{"keys on one line", "50000 values", "app", []string{"my.yaml", "{" + numbered(50_001, "k%d: é, ") + "}"}},
		{"lone CRs", "300000 lines", "app", []string{"my.yaml", "\n" + strings.Repeat("a: 1\r", 300_000)}},
		{"dashes", "300000 lines", "app", []string{"my.yaml", "a:\n" + strings.Repeat(strings.Repeat("- ", 100)+"a\n", 3000)}},
		{"documents of values", "10000 documents", "app", []string{"my.yaml", strings.Repeat("a: 1\n---\n", 10_001)}},
		{"pasted documents", "10000 documents", "a.yaml", []string{"a.yaml", strings.Repeat(object, 10_002)}},
		{"rendered documents", "10000 documents", "app", []string{template, "{{ range 10002 }}" + object + "{{ end }}"}},
		{"rendered keys", "100000 values", "app", []string{template, "{{ range 100001 }}k{{ . }}: v\n{{ end }}"}},
		{"rendered pieces", "and pieces", "app", []string{template, "a: {{ range 300000 }}x{{ . }}{{ end }}"}},
		{"JSON", "500000 lines", "a.json", []string{"a.json", `{"AWSTemplateFormatVersion": "2010-09-09", "Resources": [` + strings.Repeat("[],", 250_000) + "1]}"}},
		{"actions", "2000000 parts", "app", []string{template, strings.Repeat("{{1}}", 250_000), "app/templates/b.yaml", strings.Repeat("{{1}}", 250_000)}},
		{"a schema", "10000 objects", "app", []string{"app/values.schema.json", `{"properties": {` + numbered(10_000, `"k%d": {},`) + `"z": {}}}`}},
		{".helmignore", "1000 patterns", "app", []string{"app/.helmignore", numbered(1001, "*.%d\n")}},
		{"a module", "400000 words", "m", []string{"m/a.tf", variables, "m/b.tf", variables, "m/c.tf", variables}},
		{"pools", "5000 keys", "a.yaml", []string{"a.yaml", "target: gke\nname: a\ngke: {project: a}\nnodePools:\n" + numbered(2500, "- name: p%d\n")}},
		{"RSA keys", steps, "app", loop(`genPrivateKey "rsa"`)},
		{"DSA keys", steps, "app", loop(`genPrivateKey "dsa"`)},
		{"authorities", steps, "app", loop(`genCA "a" 1`)},
		{"a huge key", steps, "app", []string{template, `{{ genCAWithKey "a" 1 (print "PRIVATE KEY" (repeat 20000 "A")) }}`}},
		{"derived passwords", steps, "app", loop(`derivePassword 1 "long" "a" "b" "c"`)},
		{"digests", steps, "app", loop("sha256sum $s")},
		{"shuffles", steps, "app", loop("shuffle $s")},
		{"encodings", steps, "app", loop("toYaml $s")},
		{"trims", steps, "app", loop(`trimAll "ab" $s`)},
		{"decimals", steps, "app", loop("mulf . 1.5")},
		{"patterns", steps, "app", loop(`regexMatch "(a|b){500}" ""`)},
		{"variables", "2000000 parts", "app", []string{template, numbered(30_000, "{{ $a%d := $ }}")}},
		{"variables in a loop", steps, "app", []string{template, numbered(5000, "{{ $a%d := 1 }}") + "{{ range 100000 }}{{ $a0 }}{{ end }}"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			found := analyzeChart(t, c.path, c.files...).Diagnostics
			if !slices.ContainsFunc(found, func(d core.Diagnostic) bool {
				return strings.HasPrefix(d.Code, "input/too-") && strings.Contains(d.Message, c.says)
			}) {
				t.Errorf("got %v", found[:min(len(found), 3)])
			}
		})
	}
}

// A first render uses quick stand-ins for keys, which must never reach a finished report.
func TestKeysAreOfTheKindAskedFor(t *testing.T) {
	report := analyzeChart(t, "app", "app/templates/NOTES.txt", `{{ (genCA "a" 1).Key }}{{ genPrivateKey "ecdsa" }}`)
	authority, rest := pem.Decode([]byte(report.Notes.Text))
	curve, _ := pem.Decode(rest)
	if key, err := x509.ParsePKCS1PrivateKey(authority.Bytes); err != nil || key.N.BitLen() != 2048 || curve.Type != "EC PRIVATE KEY" {
		t.Errorf("%v\n%s", err, report.Notes.Text)
	}
}

func TestEachCertificateHasItsOwnKey(t *testing.T) {
	report := analyzeChart(t, "app", "app/templates/NOTES.txt", `{{ list (genCA "a" 1).Key (genCA "a" 1).Key (genCA "a" 1).Key | uniq | len }}`)
	if report.Notes.Text != "3" {
		t.Errorf("got %s keys", report.Notes.Text)
	}
}

func TestASyntaxErrorInALargeFileIsNearItsLine(t *testing.T) {
	for lines, slack := range map[int]int{40_000: 0, 70_000: 3} {
		found := analyzeChart(t, "app", "my.yaml", "m:\n"+numbered(lines, "  k%d: 1\n")+" b: c\n"+numbered(1000, "z%d: 1\n")).Diagnostics
		if len(found) != 1 || found[0].Code != "syntax/yaml" || found[0].At.Line < lines+2 || found[0].At.Line > lines+2+slack {
			t.Errorf("%d lines: %v", lines, found)
		}
	}
}
