package packs_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"throughline/core"
	"throughline/core/internal/judge"
	"throughline/core/internal/tree"
)

const (
	aksKube  = "/properties/orchestratorProfile/kubernetesConfig"
	aksPool  = "/properties/agentPoolProfiles/0"
	aksSmall = `{"apiVersion": "vlabs", "properties": {
  "orchestratorProfile": {"orchestratorType": "Kubernetes", "kubernetesConfig": {}},
  "masterProfile": {"count": 3, "dnsPrefix": "demo", "vmSize": "Standard_D2_v3"},
  "agentPoolProfiles": [{"name": "work", "count": 1, "vmSize": "Standard_D2_v3"}],
  "linuxProfile": {"adminUsername": "ops", "ssh": {"publicKeys": [{"keyData": "ssh-rsa EXAMPLE"}]}}}}`
)

type aksTest interface {
	Fatal(...any)
	Helper()
}

func aksFull(tb aksTest) string {
	text, err := os.ReadFile("../../testdata/packs/aks-engine-full.json")
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// aksWith sets values in a model, by pointer.
func aksWith(tb aksTest, model string, settings map[string]any) string {
	var root any
	if err := json.Unmarshal([]byte(model), &root); err != nil {
		tb.Fatal(err)
	}
	for pointer, value := range settings {
		path := tree.Path(pointer)
		parent, key := aksAt(root, path[:len(path)-1]...), path[len(path)-1]
		if i, isIndex := tree.Index(key); isIndex {
			parent.([]any)[i] = value
		} else {
			parent.(map[string]any)[key] = value
		}
	}
	text, err := json.Marshal(root)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func aksAt(data any, path ...string) any {
	for _, key := range path {
		if i, isIndex := tree.Index(key); isIndex {
			data = data.([]any)[i]
		} else {
			data = data.(map[string]any)[key]
		}
	}
	return data
}

// aksVisit visits every value of decoded JSON.
func aksVisit(data any, pointer string, visit func(pointer string, value any)) {
	visit(pointer, data)
	switch data := data.(type) {
	case map[string]any:
		for key, child := range data {
			aksVisit(child, tree.Child(pointer, key), visit)
		}
	case []any:
		for i, child := range data {
			aksVisit(child, tree.Child(pointer, fmt.Sprint(i)), visit)
		}
	}
}

// aksRun keeps one engine, so that the pack is compiled once.
type aksRun struct {
	files  fstest.MapFS
	engine *core.Engine
}

func newAKSRun() aksRun {
	files := fstest.MapFS{}
	return aksRun{files, core.NewEngine(files)}
}

func (r aksRun) analyze(tb aksTest, model string) *core.Report {
	tb.Helper()
	r.files["model.json"] = &fstest.MapFile{Data: []byte(model)}
	report, err := r.engine.Analyze(core.Options{Path: "model.json"})
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

// render returns the template and the parameter file, which must be strict JSON.
func (r aksRun) render(tb aksTest, model string) (report *core.Report, template, parameters any) {
	tb.Helper()
	if report = r.analyze(tb, model); !report.Rendered || len(report.Files) != 2 {
		tb.Fatal("not rendered:", report.Diagnostics)
	}
	for i, into := range []*any{&template, &parameters} {
		if err := json.Unmarshal([]byte(report.Files[i].Text), into); err != nil {
			tb.Fatal(err)
		}
	}
	return report, template, parameters
}

// aksBootData joins a group's parts, and unpacks them.
func aksBootData(tb aksTest, template any, group string) string {
	var encoded strings.Builder
	for _, name := range regexp.MustCompile(`variables\('(\w+)'\)`).FindAllStringSubmatch(aksAt(template, "variables", group+"Data").(string), -1) {
		encoded.WriteString(aksAt(template, "variables", name[1]).(string))
	}
	return aksUnzip(tb, encoded.String())
}

func aksUnzip(tb aksTest, encoded string) string {
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		tb.Fatal(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// aksBootFiles returns the files that boot data writes, by path.
func aksBootFiles(tb aksTest, bootData string) map[string]string {
	var config struct {
		Files []struct{ Path, Content, Encoding string } `json:"write_files"`
	}
	if err := yaml.Unmarshal([]byte(bootData), &config); err != nil {
		tb.Fatal(err, bootData)
	}
	files := map[string]string{}
	for _, file := range config.Files {
		if files[file.Path] = file.Content; file.Encoding != "" {
			files[file.Path] = aksUnzip(tb, file.Content)
		}
	}
	return files
}

func aksNoise(seed uint64, size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(data)
	return base64.StdEncoding.EncodeToString(data)
}

func aksModels(tb aksTest) map[string]string {
	return map[string]string{
		"full": aksFull(tb),
		"public, with a service principal": aksWith(tb, aksSmall, map[string]any{
			"/properties/servicePrincipalProfile": map[string]any{"clientId": "id", "secret": "hush-hush"},
			aksKube + "/addons":                   []any{map[string]any{"name": "big", "data": aksNoise(1, 30000)}},
		}),
	}
}

func TestAKSModelsHaveNoFindings(t *testing.T) {
	for name, model := range aksModels(t) {
		run := newAKSRun()
		run.render(t, model)
		for _, d := range run.engine.Finish().Diagnostics {
			t.Errorf("%s: %s %s", name, d.Code, d.Message)
		}
	}
}

func TestAKSSettingsReachRKE2(t *testing.T) {
	_, template, _ := newAKSRun().render(t, aksFull(t))
	for group, wants := range map[string][]string{
		"master": {"calico", "10.20.0.0/16", "10.21.0.0/23", "10.21.0.53", "max-pods=30", "v=3", "v=4", "v=5", "api.example.com", "rke2-metrics-server", "quota-backend-bytes=4294967296", "oidc-client-id=spn:server-app", "proxy-mode=ipvs"},
		"pool0":  {"max-pods=200", "v=2", "tier=web", "image-gc-high-threshold=70", "proxy-mode=ipvs"},
	} {
		config := aksBootFiles(t, aksBootData(t, template, group))["/etc/rancher/rke2/config.yaml"]
		for _, want := range wants {
			if !strings.Contains(config, want) {
				t.Errorf("%s has no %s:\n%s", group, want, config)
			}
		}
	}
}

func TestAKSKeepsSecretsInTheParameterFile(t *testing.T) {
	report, template, parameters := newAKSRun().render(t, aksModels(t)["public, with a service principal"])
	if strings.Contains(report.Files[0].Text+aksBootData(t, template, "master"), "hush-hush") ||
		aksAt(parameters, "parameters", "servicePrincipalSecret", "value") != "hush-hush" ||
		aksAt(template, "parameters", "servicePrincipalSecret", "type") != "securestring" {
		t.Error("the secret is not in a secure parameter, and only there")
	}
}

func TestAKSFindings(t *testing.T) {
	const master, principal = "/properties/masterProfile", "/properties/servicePrincipalProfile"
	run := newAKSRun()
	for _, c := range []struct {
		pointer  string
		value    any
		code, at string
	}{
		{"/properties/orchestratorProfile/orchestratorType", "DCOS", "render/", ""},
		{"/apiVersion", "2017-07-01", "render/", ""},
		{aksPool + "/osType", "Windows", "ignored/unsupported", aksPool},
		{aksPool + "/name", "thirteenchars", "limit/exceeded", ""},
		{aksPool + "/name", "Work", "schema/invalid", ""},
		{aksPool + "/name", "master", "limit/collision", ""},
		{aksPool + "/vmSise", "x", "ignored/unknown", ""},
		{aksPool + "/kubernetesConfig", map[string]any{"maxPods": 9}, "ignored/misplaced", aksPool + "/kubernetesConfig/maxPods"},
		{aksPool + "/spotMaxPrice", 1, "ignored/switched-off", ""},
		{master + "/dnsPrefix", strings.Repeat("a", 46), "limit/exceeded", ""},
		{master + "/dnsPrefix", "ab", "schema/invalid", ""},
		{master + "/firstConsecutiveStaticIP", "10.9.0.5", "schema/invalid", ""},
		{master + "/vnetSubnetID", "/subscriptions/0/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/n/subnets/s", "schema/required", ""},
		{aksKube + "/enableRbac", false, "ignored/unsupported", ""},
		{aksKube + "/networkPolicy", "antrea", "ignored/unsupported", ""},
		{aksKube + "/dnsServiceIP", "10.1.0.10", "schema/invalid", ""},
		{aksKube + "/serviceCidr", "10.244.0.0/24", "schema/invalid", ""},
		{aksKube + "/dockerBridgeSubnet", "172.17.0.1/16", "ignored/unsupported", ""},
		{aksKube + "/nodeStatusUpdateFrequency", "1m", "ignored/misplaced", ""},
		{aksKube + "/addons", []any{map[string]any{"name": "tiller", "enabled": true}}, "ignored/unsupported", aksKube + "/addons/0"},
		{aksKube + "/addons", []any{map[string]any{"name": "a", "data": "kind: Pod"}}, "schema/invalid", aksKube + "/addons/0/data"},
		{aksKube + "/addons", []any{map[string]any{"name": "a", "data": aksNoise(1, 66000)}}, "limit/exceeded", aksKube + "/addons/0/data"},
		{principal, map[string]any{"servicePrincipalClientID": "id"}, "ignored/misplaced", principal + "/servicePrincipalClientID"},
	} {
		if c.at == "" {
			c.at = c.pointer
		}
		run.analyze(t, aksWith(t, aksSmall, map[string]any{c.pointer: c.value}))
		if got := run.engine.Finish().Diagnostics; len(got) != 1 || !strings.HasPrefix(got[0].Code, c.code) || got[0].Pointer != c.at {
			t.Errorf("%s: want only %s at %s, got %.700s", c.pointer, c.code, c.at, fmt.Sprint(got))
		}
	}
}

func TestAKSSurvivesAnyWrongType(t *testing.T) {
	run, full := newAKSRun(), aksFull(t)
	var model any
	if err := json.Unmarshal([]byte(full), &model); err != nil {
		t.Fatal(err)
	}
	aksVisit(aksAt(model, "properties"), "/properties", func(pointer string, value any) {
		wrong := []any{map[string]any{"a": `"`}, nil}
		if _, isMap := value.(map[string]any); isMap {
			wrong[0] = `"`
		}
		for _, value := range wrong {
			if report := run.analyze(t, aksWith(t, full, map[string]any{pointer: value})); !report.Rendered && !strings.HasSuffix(pointer, "/orchestratorType") {
				t.Errorf("%s as %v: %.400s", pointer, value, fmt.Sprint(report.Diagnostics))
			}
		}
	})
}

func TestAKSNoExpressionIsTooLong(t *testing.T) {
	run, full := newAKSRun(), aksFull(t)
	judge.Property(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]int{3, 18000, 19000, 45000, 90000})
		seed := rapid.Uint64().Draw(t, "seed")
		long := rapid.SampledFrom([]string{
			aksKube + "/kubeletConfig/--v", aksKube + "/userAssignedID", aksKube + "/tags", aksPool + "/name", aksPool + "/vnetSubnetID",
			aksPool + "/customNodeLabels/tier", "/properties/masterProfile/imageReference/name", "/properties/linuxProfile/adminUsername",
		}).Draw(t, "long")
		_, template, _ := run.render(t, aksWith(t, full, map[string]any{
			long:                                aksNoise(seed, size.Draw(t, "text")),
			aksKube + "/addons/1/data":          aksNoise(seed+1, size.Draw(t, "add-on")),
			aksKube + "/privateCluster/enabled": rapid.Bool().Draw(t, "private"),
			aksKube + "/useManagedIdentity":     rapid.Bool().Draw(t, "identity"),
			aksKube + "/networkPolicy":          rapid.SampledFrom([]string{"", "calico", "cilium"}).Draw(t, "policy"),
		}))
		aksVisit(template, "", func(pointer string, value any) {
			if text, _ := value.(string); strings.HasPrefix(text, "[") && len(text) > 24576 {
				t.Fatal(pointer, "has", len(text))
			}
		})
	})
}

func TestAKSTextStaysText(t *testing.T) {
	run, full := newAKSRun(), aksFull(t)
	piece := rapid.SampledFrom([]string{"[", "]", "[[", "'", `"`, `\`, "\n", "\r", "\t", " ", "é", "😀", "\u2028", "a", ": ", "#", "${x}", "$(x)", "{{", "<no value>", "variables('suffix')"})
	judge.Property(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 1, 6).Draw(t, "text"), "")
		_, template, parameters := run.render(t, aksWith(t, full, map[string]any{
			"/properties/linuxProfile/adminUsername": text, "/properties/linuxProfile/ssh/publicKeys/0/keyData": text,
			aksKube + "/tags": text, aksKube + "/userAssignedID": text, aksKube + "/kubeletConfig/--v": text, aksPool + "/vnetSubnetID": text,
			aksKube + "/addons/1/data": base64.StdEncoding.EncodeToString([]byte(text)),
		}))
		// In a template, a string in brackets is text only behind one more bracket.
		escaped := text
		if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
			escaped = "[" + text
		}
		for _, pointer := range []string{"/linuxConfiguration/ssh/publicKeys/0/keyData", "/cloudConfig/tags", "/identityName", "/pool0Subnet"} {
			if got := aksAt(template, tree.Path("/variables"+pointer)...); got != escaped {
				t.Fatalf("%s is %q", pointer, got)
			}
		}
		files := aksBootFiles(t, aksBootData(t, template, "master"))
		var config struct {
			Kubelet []string `json:"kubelet-arg"`
		}
		if err := yaml.Unmarshal([]byte(files["/etc/rancher/rke2/config.yaml"]), &config); err != nil || !slices.Contains(config.Kubelet, "v="+text) {
			t.Fatalf("the kubelet gets %q: %v", config.Kubelet, err)
		}
		if aksAt(parameters, "parameters", "adminUsername", "value") != text || files["/var/lib/rancher/rke2/server/manifests/addon-shop.yaml"] != text {
			t.Fatal("the user's name or the add-on changed")
		}
	})
}

func TestAKSReadsJSONInAnyLetterCase(t *testing.T) {
	run := newAKSRun()
	want, _, _ := run.render(t, aksFull(t))
	shouted := regexp.MustCompile(`"(apiVersion|properties|\w+Profiles?|kubernetesConfig|count|vmSize|osDiskSizeGB|name)":`).ReplaceAllStringFunc(aksFull(t), strings.ToUpper)
	got, _, _ := run.render(t, "// note\n"+strings.NewReplacer("/subnets/", `\/subnets\/`, "  ", "\t", `"ssh-rsa TWO"}`, `"ssh-rsa TWO",}, /* last */`).Replace(shouted))
	if got.Files[0].Text != want.Files[0].Text || len(got.Diagnostics) > 0 {
		t.Fatal("another result:", got.Diagnostics)
	}
	if !slices.ContainsFunc(got.Files[0].Spans, func(span core.Span) bool {
		return slices.Contains(span.Pointers, "/PROPERTIES/AGENTPOOLPROFILES/0/OSDISKSIZEGB")
	}) {
		t.Error("no span has the model's own spelling")
	}

	model := strings.NewReplacer(`"count": 1,`, `"Count": 2, "COUNT": 1,`, `"kubernetesConfig": {}`, `"KubernetesConfig": {"NodeStatusUpdateFrequency": "1m"}`).Replace(aksSmall)
	run.analyze(t, model)
	found := run.engine.Finish().Diagnostics
	if len(found) != 2 || found[0].Pointer != "/properties/orchestratorProfile/KubernetesConfig/NodeStatusUpdateFrequency" || len(found[0].Fixes) == 0 ||
		!strings.Contains(found[0].Message, "KubernetesConfig.NodeStatusUpdateFrequency") || found[1].Code != "ignored/duplicate" || found[1].Pointer != aksPool+"/Count" {
		t.Fatal(found)
	}
	fixed, err := core.Apply(run.files, found[0].Fixes[0])
	if err != nil || !bytes.Contains(fixed["model.json"], []byte(`"KubernetesConfig"`)) || len(run.analyze(t, string(fixed["model.json"])).Diagnostics) != 1 {
		t.Errorf("%v\n%s", err, fixed["model.json"])
	}
}

func TestBicepTakesTheAKSTemplate(t *testing.T) {
	for name, model := range aksModels(t) {
		report, _, _ := newAKSRun().render(t, model)
		if findings, err := judge.Bicep(t, report.Files[0].Text); err != nil || findings != nil {
			t.Errorf("%s: %v %v", name, err, findings)
		}
	}
	report, _, _ := newAKSRun().render(t, aksSmall)
	if findings, _ := judge.Bicep(t, strings.Replace(report.Files[0].Text, "enableTcpReset", "enableTcpResets", 1)); findings == nil {
		t.Error("Bicep misses a wrong name, so its silence proves nothing")
	}
}

// aksJoinScript is what a worker's extension runs.
func aksJoinScript(template any) string {
	return fmt.Sprint(aksAt(template, "variables", "joinStart"), "JOIN_TOKEN=$(base64 -d <<<YQ==)", aksAt(template, "variables", "joinEnd"))
}

func TestLintersTakeTheAKSBootData(t *testing.T) {
	_, template, _ := newAKSRun().render(t, aksFull(t))
	lint := func(text string, command ...string) {
		path := filepath.Join(t.TempDir(), "data")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if out, err := exec.CommandContext(t.Context(), judge.Tool(t, command[0]), append(command[1:], path)...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", command[0], err, out)
		}
	}
	lint(aksJoinScript(template), "shellcheck")
	for _, group := range []string{"master", "pool0"} {
		bootData := aksBootData(t, template, group)
		lint(bootData, "cloud-init", "schema", "--config-file")
		lint(aksBootFiles(t, bootData)["/etc/rke2-boot/boot.sh"], "shellcheck")
	}
}

func TestAKSJoinPassesOnTheBootsResult(t *testing.T) {
	_, template, _ := newAKSRun().render(t, aksSmall)
	for _, status := range []string{"SUCCESS", "FAILURE"} {
		dir := t.TempDir()
		// A stand-in for the boot script, which answers once it has the token.
		boot := `(until [ -e deployment ]; do sleep 0.01; done; . ./deployment; echo "` + status + `: $JOIN_TOKEN" >result) &` + "\nsleep() { command sleep 0.01; }\n"
		join := exec.CommandContext(t.Context(), "bash", "-c", boot+strings.ReplaceAll(aksJoinScript(template), "/etc/rke2-boot", dir))
		join.Dir = dir
		if out, err := join.Output(); string(out) != status+": a\n" || (err == nil) != (status == "SUCCESS") {
			t.Errorf("%s: %q, %v", status, out, err)
		}
	}
}

func BenchmarkAKSEngineEdit(b *testing.B) {
	run, full, count := newAKSRun(), aksFull(b), 0
	for b.Loop() {
		count++
		run.analyze(b, strings.Replace(full, `"maxPods": 200`, fmt.Sprint(`"maxPods": `, count), 1))
	}
}
