package manifest

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"throughline/core/internal/judge"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

func printAll(outputs map[string]string) (string, error) {
	type document struct {
		head Head
		report.Document
	}
	var r report.Report
	var documents []document
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		file := &source.File{Path: "app/" + name, Text: outputs[name]}
		r.Files = append(r.Files, &report.File{Path: file.Path, Text: file.Text})
		for _, at := range Split(file.Text) {
			doc, err := tree.Parse(file, at)
			if err != nil {
				return "", err
			}
			head, err := ReadHead(doc)
			if err != nil {
				return "", err
			}
			if !head.Skipped {
				documents = append(documents, document{head, report.Document{Path: file.Path, Start: at.Start, End: at.End, Hook: head.Hook}})
			}
		}
	}
	slices.SortStableFunc(documents, func(a, b document) int { return Compare(a.head, b.head) })
	for _, doc := range documents {
		r.Documents = append(r.Documents, doc.Document)
	}
	return Print(&r), nil
}

func agreeWithHelm(t *testing.T, outputs map[string]string) {
	t.Helper()
	chart := maps.Clone(outputs)
	chart["Chart.yaml"] = "name: app\nversion: 1.0.0"
	want, helmErr := judge.Helm(t, chart, ".")
	if got, err := printAll(outputs); got != want || (err == nil) != (helmErr == nil) {
		t.Errorf("for %q\n  we give %q, %v\nHelm gives %q, %v", outputs, got, err, want, helmErr)
	}
}

func hook(kind, events string) string {
	return "kind: " + kind + "\nmetadata: {annotations: {helm.sh/hook: '" + events + "'}}"
}

func TestPrintAgreesWithHelm(t *testing.T) {
	documents := rapid.SampledFrom([]string{
		"kind: Service", "kind: Zebra", "kind: Apple", "kind: Namespace", "# comment", "", "  kind: Pod",
		hook("Job", "pre-install, TEST"), hook("Secret", "test-success"), hook("Pod", "crd-install"),
	})
	separators := rapid.SampledFrom([]string{"\n---\n", " \r\n\r\n---\r\n", "\n--- # c\n", "\n---", "\n---\n---\n", "\n\n---  \n\n"})
	file := rapid.Custom(func(t *rapid.T) string {
		parts := []string{rapid.SampledFrom([]string{"", "---\n", "\n ---\n"}).Draw(t, "start"), documents.Draw(t, "document")}
		for range rapid.IntRange(0, 5).Draw(t, "count") {
			parts = append(parts, separators.Draw(t, "separator"), documents.Draw(t, "document"))
		}
		return strings.Join(parts, "") + rapid.SampledFrom([]string{"", "\n", "\n \n", "\n---"}).Draw(t, "end")
	})
	for seed := range 100 {
		agreeWithHelm(t, map[string]string{"templates/a.yaml": file.Example(seed), "templates/b.yaml": file.Example(seed + 1000)})
	}
}

func TestReadHeadAgreesWithHelm(t *testing.T) {
	for _, text := range []string{
		"text", "- a", "1", "null", "kind: [a]", "kind: 1", "Kind: {}", "apiVersion: true", "metadata: a", "metadata: []", "metadata:",
		"metadata: {name: 1.10}", "metadata: {name: {a: b}}", "metadata: {annotations: []}", "metadata: {annotations: {a: 1, b: null, c: true}}",
		"metadata: {annotations: {a: [1]}}", "metadata: {labels: 1}", "metadata: {annotations: {helm.sh/hook: }}", hook("Pod", "test"),
	} {
		agreeWithHelm(t, map[string]string{"templates/a.yaml": text})
	}
}

func TestRefusalIsOnItsLine(t *testing.T) {
	_, err := printAll(map[string]string{"a": "kind: A\n---\nmetadata:\n  annotations:\n  - a\n"})
	if d := (*report.Diagnostic)(nil); !errors.As(err, &d) || d.At.Line != 4 || !strings.Contains(d.Message, "annotations must be a map") {
		t.Errorf("got %#v", err)
	}
}
