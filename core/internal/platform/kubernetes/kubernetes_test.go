package kubernetes

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"throughline/core/internal/check"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

func parse(t rapid.TB, text string) *tree.Document {
	t.Helper()
	doc, err := tree.ParseAll(&source.File{Path: "manifest.yaml", Text: text})
	if err != nil {
		t.Fatalf("%v in %s", err, shorten(text))
	}
	return doc
}

func widgetCRD(tb testing.TB) string {
	tb.Helper()
	text, err := os.ReadFile("testdata/widget.yaml")
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func testKinds(tb testing.TB) *Kinds {
	tb.Helper()
	return NewKinds([]*tree.Document{parse(tb, widgetCRD(tb))})
}

func summarise(findings []check.Finding) string {
	var lines []string
	for _, f := range findings {
		line := fmt.Sprintf("%s %s %s %s", f.Severity, f.Code, f.Pointer, f.RenameTo)
		if f.WantsString {
			line += "quote"
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, "; ")
}

func TestFields(t *testing.T) {
	kinds := testKinds(t)
	machine := func(fields string) string {
		return object(machineConfigGroup+"/v1", "Amazonec2Config", "name: a", fields)
	}
	for _, c := range append(slices.Clone(fieldCases), []struct{ manifest, want string }{
		{object("apps/v9", "Deployment", "name: 1", "zzz: 1"), ""},
		{object("example.com/v1", "Gadget", "name: 1", "zzz: 1"), ""},
		{machine(`rootSize: "16", common: {labels: {}}, ami: null`), ""},
		{machine("rootSize: 16"), "error type/mismatch /rootSize quote"},
		{machine("rootSzie: a"), "warning ignored/dropped /rootSzie rootSize"},
		{machine("somethingNewer: a"), "hint ignored/dropped /somethingNewer"},
		{object(rancherClusterKind.apiVersion, "Cluster", "name: a", "spec: {rkeConfig: {controlPlaneConfig: {}, chartValues: {a: {b: 1}}}}"),
			"warning ignored/dropped /spec/rkeConfig/controlPlaneConfig"},
	}...) {
		if got := summarise(kinds.Check(parse(t, c.manifest)).Findings); got != c.want {
			t.Errorf("%s\n got %q\nwant %q", c.manifest, got, c.want)
		}
	}
}

func TestMessages(t *testing.T) {
	for manifest, want := range map[string]string{
		pod("hostnam: a"):            "Pod NAME has no field spec.hostnam in Kubernetes 1.34, so Helm 4 refuses to install it. Did you mean hostname?",
		pod(`priority: "5"`):         `spec.priority of Pod NAME must be a whole number, but it is the string "5", so Kubernetes refuses it. Remove the quotes.`,
		pod("priority: 3000000000"):  "spec.priority of Pod NAME must be a whole number that fits 32 bits, but it is the number 3000000000, so Kubernetes refuses it.",
		secret("data: {a: hunter2}"): "data.a of Secret NAME must be base64 text, but it is other text, so Kubernetes refuses it. Encode it, as b64enc does.",
	} {
		if got := NewKinds(nil).Check(parse(t, manifest)).Findings; len(got) != 1 || got[0].Message != want {
			t.Errorf("%s\n got %v\nwant %s", manifest, got, want)
		}
	}
}

func TestALongerNameIsSuggestedWithNoFix(t *testing.T) {
	for fields, ending := range map[string]string{
		"secret: a":                "Did you mean secretName?",
		"secret: a, secretName: b": "refuses to install it.",
	} {
		got := NewKinds(nil).Check(parse(t, pod("volumes: [{name: v, secret: {"+fields+"}}]"))).Findings
		if len(got) != 1 || got[0].RenameTo != "" || !strings.HasSuffix(got[0].Message, ending) {
			t.Errorf("%s gives %+v", fields, got)
		}
	}
}

func exceeded(result check.Result) []check.Measure {
	return slices.DeleteFunc(result.Measures, func(m check.Measure) bool { return m.Used <= m.Limit.Max })
}

func TestLimits(t *testing.T) {
	kinds := testKinds(t)
	for _, c := range append(slices.Clone(limitCases),
		limitCase{rancherClusterName, object(rancherClusterKind.apiVersion, "Cluster", "name: FILL", ""), 0},
		limitCase{rancherPoolName, object(rancherClusterKind.apiVersion, "Cluster", "name: a", "spec: {rkeConfig: {machinePools: [{name: FILL}]}}"), 0},
	) {
		want := limits[c.limit]
		if over := exceeded(kinds.Check(parse(t, c.sized("a", want.Max)))); len(over) > 0 && over[0].Limit.ID == want.ID {
			t.Errorf("%s is over at the limit", c.manifest)
		}
		over := exceeded(kinds.Check(parse(t, c.sized("a", want.Max+1))))
		if len(over) != 1 || over[0].Limit.ID != want.ID || over[0].Used != want.Max+1 {
			t.Errorf("%s: one over %s gives %d measures over their limit", c.manifest, want.ID, len(over))
		}
	}
}

func TestOnlyNearAndFullestMeasuresAreReturned(t *testing.T) {
	near := strings.Repeat("x", 57)
	doc := parse(t, configMap("labels: {a: "+near+", bbb: "+near+", cc: short}", "data: {k: v}"))
	var got []string
	for _, m := range NewKinds(nil).Check(doc).Measures {
		m.Spell()
		got = append(got, fmt.Sprint(m.Used, " ", m.Subject))
	}
	want := []string{
		"57 metadata.labels.a of ConfigMap NAME", "57 metadata.labels.bbb of ConfigMap NAME", "4 the name of ConfigMap NAME",
		"3 the key bbb in metadata.labels of ConfigMap NAME", "1 the key k in data of ConfigMap NAME", "1 the data of ConfigMap NAME",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestCollisions(t *testing.T) {
	account := func(metadata string) string { return object("v1", "ServiceAccount", metadata, "") }
	role := func(metadata string) string {
		return object("rbac.authorization.k8s.io/v1", "ClusterRole", metadata, "")
	}
	hook := account("name: a, annotations: {helm.sh/hook: pre-install}")
	for _, c := range []struct{ first, second, pointer string }{
		{account("name: a"), account("name: a"), "/metadata/name"},
		{account("name: a"), account("name: a, namespace: prod"), "/metadata/name"},
		{account("name: a"), account("name: a, namespace: other"), ""},
		{account("name: a"), object("v1", "Secret", "name: a", ""), ""},
		{account("name: a"), object("example.com/v1", "ServiceAccount", "name: a", ""), ""},
		{account("name: a"), "{apiVersion: v1, kind: List, items: [" + account("name: a") + "]}", "/items/0/metadata/name"},
		{account("generateName: a"), account("generateName: a"), ""},
		{hook, account("name: a"), ""},
		{hook, hook, ""},
		{role("name: a, namespace: one"), role("name: a, namespace: two"), "/metadata/name"},
		{object("example.com/v1", "A", "name: a", ""), object("example.com/v2", "A", "name: a", ""), "/metadata/name"},
	} {
		first, second := parse(t, c.first), parse(t, c.second)
		switch got := Collisions([]*tree.Document{first, second}, "prod"); {
		case c.pointer == "" && len(got) == 0:
		case len(got) != 1 || got[0].Pointer != c.pointer || got[0].File != second.File || got[0].Other.File != first.File:
			t.Errorf("%s and %s: got %q", c.first, c.second, summarise(got))
		}
	}
}

func TestOmittedDefault(t *testing.T) {
	deployment := workload("Deployment", "a", "")
	for _, c := range []struct{ manifest, pointer, want string }{
		{deployment, "/spec/replicas", "1"},
		{deployment, "/spec/template/spec/containers/0/securityContext/allowPrivilegeEscalation", "true"},
		{"{apiVersion: v1, kind: List, items: [" + deployment + "]}", "/items/0/spec/revisionHistoryLimit", "10"},
		{deployment, "/spec/paused", ""},
		{deployment, "/zzz/replicas", ""},
		{deployment, "", ""},
		{widget(""), "/spec/replicas", ""},
	} {
		if got, ok := OmittedDefault(parse(t, c.manifest).Root, c.pointer); got != c.want || ok != (c.want != "") {
			t.Errorf("%s: got %q, want %q", c.pointer, got, c.want)
		}
	}
}

func TestCatalogsAreWhole(t *testing.T) {
	for _, c := range []*catalog{builtIn, rancher} {
		for line := range strings.Lines(c.text) {
			name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			if c.line(name) != rest {
				t.Errorf("the search misses %s", name)
			}
			if !strings.Contains(rest, ":") {
				continue
			}
			for key, f := range c.shape(name).loaded().fields {
				s := f.shape.loaded()
				for s.element != nil {
					s = s.element.loaded()
				}
				if s.form == mapForm && len(s.fields) == 0 {
					t.Errorf("%s.%s has the undefined type %s", name, key, s.name)
				}
			}
		}
	}
	isField := func(name string) {
		dot := strings.LastIndexByte(name, '.')
		if _, ok := builtIn.shape(name[:dot]).loaded().fields[name[dot+1:]]; !ok {
			t.Errorf("%s is not a field", name)
		}
	}
	for name := range fieldMeasures {
		isField(name)
	}
	for name := range omittedDefaults {
		isField(name)
	}
}

// checkPlaces runs every check on doc, which may also define its own kind, and follows each pointer.
func checkPlaces(t rapid.TB, crd, doc *tree.Document) {
	result := NewKinds([]*tree.Document{crd, doc}).Check(doc)
	for _, m := range result.Measures {
		m.Spell()
		result.Findings = append(result.Findings, check.Finding{Spot: m.Spot})
	}
	for _, f := range append(result.Findings, Collisions([]*tree.Document{doc, doc}, "")...) {
		if f.Entry == nil || doc.Root.Find(tree.Path(f.Pointer)...) != f.Entry {
			t.Fatalf("%q does not lead to its entry", f.Pointer)
		}
	}
}

func TestPlacesAreTrueWhateverStandsInAField(t *testing.T) {
	var manifests []string
	for _, c := range limitCases {
		manifests = append(manifests, c.manifest)
	}
	for _, c := range fieldCases {
		manifests = append(manifests, c.manifest)
	}
	crdText := widgetCRD(t)
	rapid.Check(t, func(t *rapid.T) {
		crd, doc := parse(t, crdText), parse(t, rapid.SampledFrom(manifests).Draw(t, "manifest"))
		for _, n := range []*tree.Node{crd.Root, doc.Root} {
			for range rapid.IntRange(1, 8).Draw(t, "depth") {
				if len(n.Entries) > 0 {
					n = n.Entries[rapid.IntRange(0, len(n.Entries)-1).Draw(t, "entry")].Value
				}
			}
			*n = *parse(t, rapid.SampledFrom([]string{"null", "1", "a", "[]", "{}", "[null, [a]]", "{name: {a: 1}}"}).Draw(t, "value")).Root
		}
		checkPlaces(t, crd, doc)
	})
}

func FuzzCheck(f *testing.F) {
	crd := parse(f, widgetCRD(f))
	f.Add(crd.File.Text)
	for _, c := range fieldCases {
		f.Add(c.manifest)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if doc, err := tree.ParseAll(&source.File{Text: text}); err == nil {
			checkPlaces(t, crd, doc)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	kinds, doc := NewKinds(nil), parse(b, workload("Deployment", "web", "replicas: 2"))
	b.ReportAllocs()
	for b.Loop() {
		kinds.Check(doc)
	}
}

func BenchmarkCollisions(b *testing.B) {
	var docs []*tree.Document
	for i := range 100 {
		docs = append(docs, parse(b, workload("Deployment", fmt.Sprint("web", i), "")))
	}
	b.ReportAllocs()
	for b.Loop() {
		Collisions(docs, "default")
	}
}
