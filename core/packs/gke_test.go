package packs_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"throughline/core"
	"throughline/core/internal/judge"
	"throughline/core/internal/tree"
)

const gkeBase = "target: gke\nname: shop\n"

var gkeAwkward = rapid.Custom(func(t *rapid.T) string {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"${var.a}", "$${", "%{if a}", "%%{", "$", "%", "{", "{{", "<no value>", `"`, `\`, "\n", " #", "\u0085"}))
	return "x" + strings.Join(rapid.SliceOfN(piece, 0, 5).Draw(t, "pieces"), "")
})

func gkeFull(tb aksTest) string {
	text, err := os.ReadFile("../../testdata/packs/gke.yaml")
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// renderGKE fails unless the output parses.
func renderGKE(tb aksTest, config string) (*core.Report, *hclsyntax.Body) {
	report, err := core.NewEngine(fstest.MapFS{"cluster.yaml": {Data: []byte(config)}}).Analyze(core.Options{Path: "cluster.yaml", Pack: "gke"})
	if err != nil || !report.Rendered {
		tb.Fatal(err, report, config)
	}
	file, faults := hclsyntax.ParseConfig([]byte(report.Files[0].Text), "main.tf", hcl.InitialPos)
	if faults.HasErrors() {
		tb.Fatal(faults, config)
	}
	return report, file.Body.(*hclsyntax.Body)
}

var gkeConfigs = rapid.Custom(func(t *rapid.T) map[string]any {
	// some adds each optional key with one of its values, or leaves it out.
	some := func(into map[string]any, optional map[string][]any) map[string]any {
		for _, key := range slices.Sorted(maps.Keys(optional)) {
			if rapid.Bool().Draw(t, key) {
				into[key] = rapid.SampledFrom(optional[key]).Draw(t, key)
			}
		}
		return into
	}
	type fields = map[string]any
	account := "nodes@demo.iam.gserviceaccount.com"
	var pools []any
	for i := range rapid.IntRange(1, 3).Draw(t, "pools") {
		pools = append(pools, some(fields{"name": fmt.Sprint("pool-", i)}, map[string][]any{
			"count": {0, 2}, "machineType": {"e2-small", gkeAwkward.Draw(t, "type")}, "diskSizeGB": {10, 500}, "diskType": {"pd-ssd"}, "spot": {true, false},
			"autoscaling": {fields{"max": 3}, fields{"min": 0, "max": 2}}, "zones": {[]string{"us-west1-b", "us-west1-c"}}, "tags": {[]string{}, []string{"a", "b"}},
			"labels": {fields{}, fields{"a": "", "example.com/b": 1.5}}, "imageType": {"UBUNTU_CONTAINERD"}, "serviceAccount": {account},
			"taints": {[]fields{{"key": "a"}, {"key": "b", "value": true, "effect": "NoExecute"}}},
		}))
	}
	gke := some(fields{"project": "demo", "location": rapid.SampledFrom([]string{"us-west1", "us-west1-a"}).Draw(t, "location")}, map[string][]any{
		"zones": {[]string{"us-west1-a"}}, "network": {"main"}, "subnetwork": {"nodes"}, "releaseChannel": {"rapid", "regular", "stable", "extended", "none"},
		"privateNodes": {true, false}, "controlPlaneCIDR": {"172.16.0.0/28"}, "workloadIdentity": {true, false}, "deletionProtection": {true, false},
		"serviceAccount": {account}, "labels": {fields{"team": "a", "größe": 1}},
	})
	return some(fields{"target": "gke", "name": "shop", "gke": gke, "nodePools": pools}, map[string][]any{
		"kubernetesVersion": {"1.33"}, "podCIDR": {"10.4.0.0/14", "/16"}, "serviceCIDR": {"10.8.0.0/20"}, "apiAllowedCIDRs": {[]string{}, []string{"192.0.2.0/24"}},
	})
})

func TestTofuTakesEveryGKECluster(t *testing.T) {
	configs, resources := []string{gkeFull(t)}, 3
	for seed := range 40 {
		drawn := gkeConfigs.Example(seed)
		config, err := yaml.Marshal(drawn)
		if err != nil {
			t.Fatal(err)
		}
		configs, resources = append(configs, string(config)), resources+1+len(drawn["nodePools"].([]any))
	}
	var modules []string
	for _, config := range configs {
		report, _ := renderGKE(t, config)
		for _, d := range report.Diagnostics {
			if d.Severity != "hint" && !strings.HasPrefix(d.Code, "ignored/") {
				t.Errorf("%s: %+v", config, d)
			}
		}
		modules = append(modules, report.Files[0].Text)
	}
	if plan, want := judge.Terraform(t, modules), fmt.Sprintf("Plan: %d to add", resources); !strings.Contains(plan, want) {
		t.Errorf("the plan lacks %q", want)
	}
}

func TestGKETextStaysText(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		text := gkeAwkward.Draw(t, "text")
		_, body := renderGKE(t, strings.ReplaceAll(`{name: @, kubernetesVersion: @, podCIDR: @, serviceCIDR: @, apiAllowedCIDRs: [@],
 gke: {project: @, location: @, network: @, subnetwork: @, privateNodes: true, controlPlaneCIDR: @, serviceAccount: @, labels: {@: @}},
 nodePools: [{name: @, zones: [@], machineType: @, imageType: @, diskType: @, tags: [@], labels: {@: @}, taints: [{key: @, value: @}]}]}`, "@", strconv.QuoteToASCII(text)))
		found := 0
		_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
			if quoted, ok := node.(*hclsyntax.TemplateExpr); ok {
				// Terraform keeps every string in this normal form.
				if v, faults := quoted.Value(nil); faults.HasErrors() {
					t.Fatal(faults)
				} else if v.AsString() == norm.NFC.String(text) {
					found++
				}
			}
			return nil
		})
		// The config has it 23 times, and the service account is written twice.
		if found != 24 {
			t.Fatalf("the text is there %d times", found)
		}
	})
}

func TestGKEFindings(t *testing.T) {
	const zonal, onePool = "gke: {project: demo, location: us-west1-a}\n", "\nnodePools: [{name: a}]"
	for config, want := range map[string]string{
		"gke: {project: demo, location: us-west1}" + onePool:                                    "gke/per-zone /gke/location",
		"gke: {project: demo, location: us-west1-a, controlPlaneCIDR: 172.16.0.0/28}" + onePool: "ignored/switched-off /gke/controlPlaneCIDR",
		"gke: {project: demo, location: us-west1-a, labels: {Team: a}}" + onePool:               "schema/invalid /gke/labels/Team",
		"gke: {project: demo, location: Oregon}" + onePool:                                      "schema/invalid /gke/location",
		"gke: {location: us-west1-a}" + onePool:                                                 "schema/required /target",
		zonal + "podCIDR: 10.0.0.0" + onePool:                                                   "schema/invalid /podCIDR",
		zonal + "nodePools: [{name: a, zones: [us-west1-a, us-west1-b]}]":                       "gke/per-zone /nodePools/0/zones",
		zonal + "nodePools: [{name: a, zones: [us-east1-b]}]":                                   "schema/invalid /nodePools/0/zones/0",
		zonal + "nodePools: [{name: a}, {name: a}]":                                             "limit/collision /nodePools/1/name",
		zonal + "nodePools: [{name: default-pool}]":                                             "gke/conflict /nodePools/0/name",
		zonal + "nodePools: [{name: " + strings.Repeat("a", 41) + "}]":                          "limit/exceeded /nodePools/0/name",
		zonal + "nodePools: [{name: a, autoscaling: {min: 3, max: 2}}]":                         "gke/conflict /nodePools/0/autoscaling/min",
		zonal + "nodePools: [{name: a, count: 9, autoscaling: {max: 2}}]":                       "gke/conflict /nodePools/0/count",
		zonal + "nodePools: [{name: a, labels: {a: b c}}]":                                      "schema/invalid /nodePools/0/labels/a",
		zonal + "nodePools: [{name: a, role: agent}]":                                           "ignored/unsupported /nodePools/0/role",
		zonal + "nodePools: [{name: a, spto: true}]":                                            "ignored/unknown /nodePools/0/spto",
	} {
		report, err := core.Analyze(fstest.MapFS{"cluster.yaml": {Data: []byte(gkeBase + config)}}, core.Options{Path: "cluster.yaml"})
		if err != nil {
			t.Fatal(err)
		}
		if d := report.Diagnostics; len(d) != 1 || d[0].Code+" "+d[0].Pointer != want {
			t.Errorf("%s: want %s, got %+v", config, want, d)
		}
	}
}

func TestGKESurvivesAnyWrongType(t *testing.T) {
	config := gkeFull(t)
	if report, _ := renderGKE(t, config); len(report.Diagnostics) > 0 {
		t.Errorf("findings: %+v", report.Diagnostics)
	}
	forEachValue(parseYAML(t, config), func(at *tree.Node) {
		for _, wrong := range []string{"null", "7", `"}"`, "[{a: b}]", "{a: [b]}"} {
			renderGKE(t, config[:at.Start]+wrong+config[at.End:])
		}
	})
}

// forEachValue visits what other text can take the place of.
func forEachValue(node *tree.Node, visit func(*tree.Node)) {
	for _, entry := range node.Entries {
		if at := entry.Value; at.IsScalar() || at.Style == tree.Flow {
			visit(at)
		}
		forEachValue(entry.Value, visit)
	}
}
