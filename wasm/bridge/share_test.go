package bridge

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"throughline/core"
)

func askLinked(t *testing.T, req request, files ...file) (l linked, texts map[string]string) {
	t.Helper()
	reply := call(t, new(Session), statusOK, req, files...)
	if err := json.Unmarshal(reply.bytes(), &l); err != nil {
		t.Fatal(err)
	}
	texts = map[string]string{}
	for _, f := range reply.files() {
		texts[f.path] = string(f.data)
	}
	return l, texts
}

func TestTheCursorFollowsItsFileIntoALink(t *testing.T) {
	files := append(moved(chartFiles, "web", "web-1.0.0"), file{"prod/my.yaml", []byte("a: 1\n")}, file{"notes.txt", nil})
	options := core.Options{Path: "web-1.0.0", Values: []string{"prod/my.yaml"}}
	for before, want := range map[string]string{"prod/my.yaml": "my.yaml", "web-1.0.0/templates/b.yaml": "web/templates/b.yaml", "notes.txt": ""} {
		made, _ := askLinked(t, request{Op: "make-link", Options: options, Share: sharing{Selected: &core.Position{File: before, Line: 1}}}, files...)
		opened, _ := askLinked(t, request{Op: "open-link", Link: made.Fragment})
		if got := opened.Selected; (got == nil) != (want == "") || got != nil && got.File != want {
			t.Errorf("the cursor in %s is at %+v, want %q", before, got, want)
		}
	}
}

func TestAnAbsentChartStillSaysWhatIsSecret(t *testing.T) {
	schema := file{"web/values.schema.json", []byte(`{"properties": {"licence": {"x-secret": true}}}`)}
	files := append(slices.Clone(chartFiles), schema, values("licence: LEAKED\n"))
	made, _ := askLinked(t, request{Op: "make-link", Options: chartOptions, Share: sharing{Chart: &core.AbsentChart{}}}, files...)
	opened, texts := askLinked(t, request{Op: "open-link", Link: made.Fragment})
	if len(made.Secrets) != 1 || len(texts) != 1 || strings.Contains(fmt.Sprint(texts), "LEAKED") || opened.Options.Path != "values.yaml" {
		t.Errorf("%+v opens to %+v with %q", made.Secrets, opened, texts)
	}
}

func TestALinkThatIsSharedAgainKeepsItsAbsentChart(t *testing.T) {
	absent := core.AbsentChart{Name: "web", URL: "https://charts.example.com/web-1.0.0.tgz", Digest: digestOf(nil)}
	options := core.Options{Path: "values.yaml", Values: []string{"absent"}}
	made, _ := askLinked(t, request{Op: "make-link", Options: options, Share: sharing{Absent: &absent}}, values("a: 1\n"), file{"absent", []byte("a: 2\n")})
	opened, texts := askLinked(t, request{Op: "open-link", Link: made.Fragment})
	if opened.Chart == nil || *opened.Chart != absent || len(texts) != 2 || opened.Options.Path != options.Path || !slices.Equal(opened.Options.Values, options.Values) {
		t.Errorf("the link opens to %+v with %q", opened, texts)
	}
}
