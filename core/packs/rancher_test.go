package packs_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"throughline/core"
	"throughline/core/internal/judge"
	"throughline/core/internal/platform/kubernetes"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

type jsonObject = map[string]any

var rancherProviders = []string{"amazonec2", "azure", "digitalocean", "harvester", "linode", "vsphere"}

func readRancherFile(t *testing.T, path string, into any) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("rancher", path))
	if err == nil {
		err = yaml.Unmarshal(text, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func mustJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func helmTemplateRancher(t *testing.T, values string) (string, error) {
	t.Helper()
	helm := exec.Command(judge.Tool(t, "helm"), "template", "demo", "./rancher", "-f", "-")
	helm.Stdin = strings.NewReader(values)
	out, err := helm.CombinedOutput()
	return string(out), err
}

// renderRancher returns real Helm's output, and its documents by kind. Our own checks must find nothing in them.
func renderRancher(t *testing.T, values string) (string, map[string][]*tree.Document) {
	t.Helper()
	text, err := helmTemplateRancher(t, values)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	file := &source.File{Text: text}
	parts, err := tree.Split(file)
	if err != nil {
		t.Fatal(err)
	}
	byKind := map[string][]*tree.Document{}
	for _, part := range parts[1:] {
		doc, err := tree.Parse(file, part)
		if err != nil || len(doc.Duplicates) > 0 {
			t.Fatalf("a duplicate key, or %v, in\n%s", err, file.Slice(part))
		}
		kind := doc.Root.TextAt("kind")
		byKind[kind] = append(byKind[kind], doc)
		for _, finding := range append(kubernetes.NewKinds(nil).Check(doc).Findings, kubernetes.Collisions(byKind[kind], "")...) {
			t.Error(finding.Message)
		}
	}
	return text, byKind
}

// rancherStructs reads the compact kinds data: what follows each line's first word.
func rancherStructs(t *testing.T) map[string]string {
	t.Helper()
	text, err := os.ReadFile("../internal/platform/kubernetes/kinds/rancher.txt")
	if err != nil {
		t.Fatal(err)
	}
	lines := map[string]string{}
	for line := range strings.Lines(string(text)) {
		name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		lines[name] = rest
	}
	return lines
}

func openAPISchema(structs map[string]string, typ string) jsonObject {
	switch {
	case typ == "any":
		return jsonObject{"x-kubernetes-preserve-unknown-fields": true}
	case typ == "bytes":
		return jsonObject{"type": "string", "format": "byte"}
	case typ == "intOrString":
		return jsonObject{"x-kubernetes-int-or-string": true}
	case strings.HasPrefix(typ, "[]"):
		return jsonObject{"type": "array", "items": openAPISchema(structs, typ[2:])}
	case strings.HasPrefix(typ, "{}"):
		return jsonObject{"type": "object", "additionalProperties": openAPISchema(structs, typ[2:])}
	case structs[typ] == "":
		return jsonObject{"type": typ}
	}
	properties := jsonObject{}
	for pair := range strings.FieldsSeq(structs[typ]) {
		name, fieldType, _ := strings.Cut(pair, ":")
		properties[name] = openAPISchema(structs, fieldType)
	}
	return jsonObject{"type": "object", "properties": properties}
}

func rancherCRDs(t *testing.T) string {
	t.Helper()
	var crds strings.Builder
	structs := rancherStructs(t)
	for name := range structs {
		if id := strings.Split(name, "/"); len(id) == 3 {
			fmt.Fprintf(&crds, `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]ss.%[2]s}
spec:
  group: %[2]s
  scope: Namespaced
  names: {plural: %[1]ss, kind: %[4]s}
  versions: [{name: %[3]s, served: true, storage: true, schema: {openAPIV3Schema: %[5]s}}]
`, strings.ToLower(id[2]), id[0], id[1], id[2], mustJSON(t, openAPISchema(structs, id[2])))
		}
	}
	return crds.String()
}

type rancherProvider struct {
	Kind   string
	Fields map[string]string
}

// fullPool sets every field of a provider, each in a type that the pack has to convert.
func fullPool(provider rancherProvider) (pool, want jsonObject) {
	pool, want = jsonObject{"name": "full"}, jsonObject{}
	for name, typ := range provider.Fields {
		switch typ {
		case "string":
			pool[name], want[name] = 1000000, "1000000"
		case "strings":
			pool[name], want[name] = []any{80, "a: b"}, []any{"80", "a: b"}
		case "boolean":
			pool[name], want[name] = "false", false
		}
	}
	return pool, want
}

func decode(t *testing.T, doc *tree.Document) (object jsonObject) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(doc.File.Slice(doc.Root.Range)), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func TestAPIServerAcceptsRancherOutput(t *testing.T) {
	server := judge.StartAPIServer(t)
	server.Define(t, rancherCRDs(t))
	for _, name := range append(slices.Clone(rancherProviders), "custom") {
		var values jsonObject
		readRancherFile(t, "../../../testdata/packs/rancher-values.yaml", &values)
		values["cloudprovider"] = name
		var provider rancherProvider
		var want jsonObject
		if name != "custom" {
			readRancherFile(t, "providers/"+name+".yaml", &provider)
			values["nodepool"], want = fullPool(provider)
		}
		text, docs := renderRancher(t, mustJSON(t, values))
		for _, verb := range [][]string{{"apply"}, {"apply", "--server-side"}} {
			if _, err := server.Kubectl(text, append(verb, "--dry-run=server", "--validate=strict", "-f", "-")...); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		if name == "custom" {
			continue
		}
		configs := docs[provider.Kind]
		got := decode(t, configs[len(configs)-1])
		maps.DeleteFunc(got, func(key string, _ any) bool { return key == "apiVersion" || key == "kind" || key == "metadata" })
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", name, got, want)
		}
	}
}

func TestRancherValuesReachTheCluster(t *testing.T) {
	var values, want jsonObject
	readRancherFile(t, "../../../testdata/packs/rancher-values.yaml", &values)
	readRancherFile(t, "../../../testdata/packs/rancher-cluster.yaml", &want)
	_, docs := renderRancher(t, mustJSON(t, values))
	if got := decode(t, docs["Cluster"][0]); !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %s\nwant %s", mustJSON(t, got), mustJSON(t, want))
	}
	members := docs["ClusterRoleTemplateBinding"]
	if len(members) != 3 {
		t.Errorf("three members gave %d bindings", len(members))
	}
	id := docs["Cluster"][0].Root.TextAt("metadata", "annotations", "provisioning.cattle.io/management-cluster-name")
	for _, member := range members {
		if got := member.Root.TextAt("clusterName"); got != id {
			t.Errorf("a member is bound to %q, and the cluster is %q", got, id)
		}
	}
	if got := docs["ManagedChart"][1].Root.TextAt("spec", "values", "grafana", "enabled"); got != "false" {
		t.Errorf("monitoring.values, given as text, gave grafana.enabled %q", got)
	}
}

func TestRancherKeepsTextAsTyped(t *testing.T) {
	for _, text := range []string{"no", "0644", "1.10", "null", "a: b # c", " 'x' \"y\" \\n", "{{ .Values }}", "é\t😀", "#cloud-config\n---\n  a: 1\n\n"} {
		_, docs := renderRancher(t, mustJSON(t, jsonObject{
			"cloudprovider": "amazonec2",
			"nodepool":      jsonObject{"name": "a", "userdata": text, "machineDeploymentAnnotations": jsonObject{"note": text}},
			"rke":           jsonObject{"workerConfig": []any{jsonObject{"config": jsonObject{"note": text}}}},
		}))
		rke := docs["Cluster"][0].Root.Get("spec", "rkeConfig")
		for _, got := range []*tree.Node{
			docs["Amazonec2Config"][0].Root.Get("userdata"),
			rke.Get("machinePools", "0", "machineDeploymentAnnotations", "note"),
			rke.Get("machineSelectorConfig", "0", "config", "note"),
		} {
			if got.Kind != tree.String || got.Text != text {
				t.Errorf("%q became the %s %q", text, got.Kind, got.Text)
			}
		}
	}
}

func TestRancherSecurityGroups(t *testing.T) {
	for keys, want := range map[string]string{
		"createSecurityGroup: true":                               `["rancher-nodes"]`,
		"createSecurityGroup: true, securityGroups: [a]":          `["rancher-nodes","a"]`,
		`createSecurityGroup: "false", securityGroups: a`:         `["a"]`,
		"createSecurityGroup: true, securityGroup: rancher-nodes": `["rancher-nodes"]`,
		"securityGroups: []":                                      "null",
	} {
		_, docs := renderRancher(t, "cloudprovider: amazonec2\nnodepool: {name: a, "+keys+"}")
		if got := mustJSON(t, decode(t, docs["Amazonec2Config"][0])["securityGroup"]); got != want {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
	}
}

func TestRancherRefusesWhatItCannotRender(t *testing.T) {
	for values, want := range map[string]string{
		"cloudprovider: aws":                               "cloudprovider",
		"cluster: {name: My_Cluster}":                      "/cluster/name",
		"cloudprovider: azure\nnodepools: [{quantity: 1}]": "Give each node pool a name",
		"clusterMembers: [{principalName: a}]":             "roleTemplateName",
		"monitoring: {enabled: true, values: 'a: ['}":      "monitoring.values",
	} {
		if out, err := helmTemplateRancher(t, values); err == nil || !strings.Contains(out, want) {
			t.Errorf("%s: want an error that names %s, got %s", values, want, out)
		}
	}
}

func TestRancherTablesMatchTheKindsAndTheSchema(t *testing.T) {
	var schema struct {
		Definitions struct {
			Pool struct {
				Properties map[string]struct{ Description string }
			}
		}
	}
	readRancherFile(t, "values.schema.json", &schema)
	structs := rancherStructs(t)
	for _, name := range rancherProviders {
		var provider rancherProvider
		readRancherFile(t, "providers/"+name+".yaml", &provider)
		for pair := range strings.FieldsSeq(structs[provider.Kind]) {
			field, typ, _ := strings.Cut(strings.Replace(pair, "[]string", "strings", 1), ":")
			if field == "common" {
				continue
			}
			if provider.Fields[field] != typ && field != "securityGroup" {
				t.Errorf("providers/%s.yaml lacks %s: %s", name, field, typ)
			}
			if schema.Definitions.Pool.Properties[field].Description == "" {
				t.Errorf("the schema does not describe %s", field)
			}
		}
	}
}

var lostByHelm = regexp.MustCompile(`<no value>|[\x7f-\x9f\x{fffe}\x{ffff}]`)

func TestRancherTextStaysText(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		// This pack is a plain chart, so it loses what Helm does: <no value>, and in toYaml, these characters.
		text := lostByHelm.ReplaceAllString(gkeAwkward.Draw(t, "text"), "")
		config := strings.ReplaceAll(`{cloudprovider: amazonec2, cloudCredentialSecretName: a, cluster: {name: a, annotations: {note: @}}, agentEnvs: [{name: A, value: @}],
 nodepools: [{name: a, userdata: @, region: @, machineDeploymentAnnotations: {note: @}}], rke: {additionalManifest: @, workerConfig: [{config: {note: @}}]}}`, "@", strconv.QuoteToASCII(text))
		report, err := core.NewEngine(fstest.MapFS{"c.yaml": {Data: []byte(config)}}).Analyze(core.Options{Path: "c.yaml", Pack: "rancher"})
		if err != nil || !report.Rendered {
			t.Fatal(err, report)
		}
		found := 0
		for document := range strings.SplitSeq(core.Manifests(report), "\n---\n") {
			written, err := yaml.YAMLToJSON([]byte(document + "\n"))
			if err != nil {
				t.Fatal(err, document)
			}
			quoted, _ := json.Marshal(text)
			found += strings.Count(string(written), ":"+string(quoted))
		}
		if found != 7 {
			t.Fatalf("the text is there %d times in\n%s", found, core.Manifests(report))
		}
	})
}
