package core_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"throughline/core"
	"throughline/core/internal/judge"
)

// Each file either gives the clean file's output at once, or says why not and has a fix after which Helm gives it too.
func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "a: é😀/\nm:\n  b: two\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	files := map[string]string{
		"app/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}", "app/values.yaml": "{a: d, m: {b: d}}", "my.yaml": clean,
		"app/templates/a.yaml": "a: {{ quote .Values.a }}\nb: {{ quote (.Values.m).b }}\n",
	}
	options := core.Options{Path: "app", Values: []string{"my.yaml"}}
	want, _ := judge.Helm(t, files, "app", "-f", "my.yaml")
	for text, says := range map[string]string{
		strings.ReplaceAll(clean, "\n", "\r\n"): "", "\ufeff---\n" + clean: "", strings.TrimSpace(clean): "", "    a: é😀/\n    m:\n      b: two": "",
		"a: é😀/ # “quoted”\u00a0\nm: {b: two}": "",
		strings.ReplaceAll(clean, "\n", "\r"):  "", strings.ReplaceAll("---\n"+clean, "\n", "\r"): "lone CR",
		"a: é😀/\r---\rm:\r  b: two\r": "lone CR",
		utf16:                         "UTF-16",
		"  " + clean:                  "indented less than the first key",
		strings.Replace(clean, "  b", "\u00a0\u00a0b", 1):              "non-breaking space",
		strings.Replace(clean, "a: ", "a:\u00a0", 1):                   "non-breaking space",
		strings.Replace(clean, "b: two", "“b”: “two”", 1):              "curly quote",
		strings.Replace(clean, "m:", "\u200bm:", 1):                    "invisible character",
		"// a note\n{\"a\": \"é😀/\", /* b */ \"m\": {\"b\": \"two\"}}": "reads JSON as YAML",
		`{"a": "é\ud83d\ude00\/", "m": {"b": "two"}}`:                  "reads JSON as YAML",
	} {
		fsys := workspace(files)
		fsys["my.yaml"] = &fstest.MapFile{Data: []byte(text)}
		report, _ := core.Analyze(fsys, options)
		if found := report.Diagnostics; says != "" {
			if len(found) != 1 || !strings.Contains(found[0].Message, says) || len(found[0].Fixes) != 1 {
				t.Errorf("%q: %v", text, found)
				continue
			}
			edited, _ := core.Apply(fsys, found[0].Fixes[0])
			fsys["my.yaml"].Data = edited["my.yaml"]
			report, _ = core.Analyze(fsys, options)
		}
		files["my.yaml"] = string(fsys["my.yaml"].Data)
		if helm, err := judge.Helm(t, files, "app", "-f", "my.yaml"); len(report.Diagnostics) > 0 || core.Manifests(report) != want || helm != want {
			t.Errorf("%q became %q: %v\n%s\nHelm: %s%v", text, files["my.yaml"], report.Diagnostics, core.Manifests(report), helm, err)
		}
	}
}

func TestCurlyQuotesInTextAreMeant(t *testing.T) {
	text := "cloudprovider: linode\ncluster:\n  annotations:\n    a: 'say: “hi”'\n    b: she said, “hi”\n    c: |\n      \u00a0key: “hi”\n"
	report, _ := core.Analyze(workspace(map[string]string{"c.yaml": text}), core.Options{Path: "c.yaml"})
	if strings.Contains(asJSON(report), "syntax/") {
		t.Error(report.Diagnostics)
	}
}

func TestAFixKeepsTheEncoding(t *testing.T) {
	for _, lineEnd := range []string{"\r\n", "\r"} {
		encode := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String
		config := strings.ReplaceAll("cloudprovider: custom # é😀\ncluster: {name: demo}\nkubernetesVerzion: v1.34.1+rke2r1\n", "\n", lineEnd)
		before, _ := encode(config)
		want, _ := encode(strings.Replace(config, "Verzion", "Version", 1))
		fsys := workspace(map[string]string{"c.yaml": before})
		report, _ := core.Analyze(fsys, core.Options{Path: "c.yaml"})
		last := report.Diagnostics[len(report.Diagnostics)-1]
		edited, err := core.Apply(fsys, last.Fixes[0])
		if err != nil || string(edited["c.yaml"]) != want || last.At.Line != 3 {
			t.Errorf("line %d: %q, %v", last.At.Line, edited, err)
		}
	}
}
