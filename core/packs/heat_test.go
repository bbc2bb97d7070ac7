package packs_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"throughline/core"
	"throughline/core/internal/judge"
	"throughline/core/internal/tree"
)

const (
	heatBase    = "target: heat\nname: demo\nopenstack: {image: i, externalNetwork: public}\n"
	heatControl = "nodePools:\n- {name: control, role: server, machineType: m}\n"
	volumeID    = "0123456789abcdefghijklmnop"
)

func heatFull(tb aksTest) string { return fullConfig(tb, "heat.yaml") }

// renderHeat returns the report and the stack's resources.
func renderHeat(tb aksTest, config string) (*core.Report, *tree.Node) {
	report, err := core.NewEngine(fstest.MapFS{"cluster.yaml": {Data: []byte(config)}}).Analyze(core.Options{Path: "cluster.yaml", Pack: "heat"})
	if err != nil || !report.Rendered {
		tb.Fatal(err, report, config)
	}
	return report, parseYAML(tb, report.Files[0].Text).Get("resources")
}

// heatServer returns the properties of a server, or of a group's member 7, with stand-ins for what a cloud would give.
func heatServer(resources *tree.Node, name string) func(path ...string) string {
	properties := resources.Get(name, "properties")
	index := properties.TextAt("index_var")
	if index != "" {
		properties = properties.Get("resource_def", "properties")
	}
	var evaluate func(*tree.Node) string
	evaluate = func(node *tree.Node) (text string) {
		switch {
		case node.IsScalar():
			return node.Text
		case node.Get("list_join") != nil:
			for _, item := range node.Get("list_join", "1").Entries {
				text += evaluate(item.Value)
			}
			return text
		case strings.HasSuffix(node.TextAt("get_attr", "0"), "_boot"):
			return evaluate(resources.Get(node.TextAt("get_attr", "0"), "properties", "value"))
		case node.TextAt("get_attr", "1") == "curl_cli":
			return "send -H 'X-Auth-Token: a b'"
		}
		return volumeID
	}
	return func(path ...string) string {
		if index == "" {
			return evaluate(properties.Get(path...))
		}
		return strings.ReplaceAll(evaluate(properties.Get(path...)), index, "7")
	}
}

var heatConfigs = rapid.Custom(func(t *rapid.T) map[string]any {
	maybe := func(into map[string]any, key string, values ...any) map[string]any {
		if rapid.Bool().Draw(t, key) {
			into[key] = rapid.SampledFrom(values).Draw(t, key)
		}
		return into
	}
	wait := func() map[string]any {
		return maybe(maybe(map[string]any{}, "enabled", true, true, false), "timeout", 120, 3000)
	}
	cloud := map[string]any{"image": "ubuntu 24.04", "externalNetwork": "public"}
	maybe(maybe(maybe(cloud, "loadBalancer", true, false), "keyName", "ops", 7), "cni", "calico", "cilium")
	maybe(maybe(cloud, "sshAllowedCIDRs", []string{"192.0.2.0/24"}), "dnsServers", []string{"192.0.2.53"})
	var pools []any
	for i, role := range append([]string{"server"}, rapid.SliceOfN(rapid.SampledFrom([]string{"server", "agent", "block-storage", "block-storage"}), 1, 3).Draw(t, "roles")...) {
		pool := map[string]any{"name": fmt.Sprint("Pool ", i), "role": role, "machineType": "m1", "count": rapid.IntRange(1-min(i, 1), 3).Draw(t, "count")}
		maybe(maybe(maybe(pool, "waitSignal", wait()), "diskSizeGB", 40), "labels", map[string]string{"a": "%index% b"})
		if role == "block-storage" {
			maybe(pool, "storage", map[string]any{"filesystem": "xfs", "mountPath": "/a b"}, map[string]any{"backend": "nfs", "shares": []string{"a:/b", "c:/d e"}})
		}
		pools = append(pools, pool)
	}
	config := map[string]any{"target": "heat", "name": "demo", "openstack": cloud, "nodePools": pools}
	return maybe(maybe(maybe(config, "waitSignal", wait()), "apiAllowedCIDRs", []string{}), "kubernetesVersion", "1.33", "v1.33.1+rke2r1")
})

func heatJSON(tb aksTest, config any) string {
	text, err := json.Marshal(config)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func TestJudgesTakeEveryHeatStack(t *testing.T) {
	configs := []string{heatFull(t)}
	for seed := range 30 {
		configs = append(configs, heatJSON(t, heatConfigs.Example(seed)))
	}
	var stacks []string
	files := map[string]string{}
	for _, config := range configs {
		report, resources := renderHeat(t, config)
		if slices.ContainsFunc(report.Diagnostics, func(d core.Diagnostic) bool { return d.Severity != "hint" }) {
			t.Errorf("%s: %+v", config, report.Diagnostics)
		}
		stacks = append(stacks, report.Files[0].Text)
		for _, entry := range resources.Entries {
			if kind := entry.Value.TextAt("type"); kind == "OS::Heat::ResourceGroup" || kind == "OS::Nova::Server" && strings.HasSuffix(entry.Key, "_0") {
				files[fmt.Sprint(len(files), ".yaml")] = heatServer(resources, entry.Key)("user_data")
			}
		}
	}
	t.Run("heat", func(t *testing.T) {
		if err := judge.Heat(t, stacks, nil); err != nil {
			t.Error(err)
		}
	})
	// cloud-init takes a second for each file, so it gets the full config's pools and a few more.
	commands, scripts := [][]string{{"shellcheck"}}, map[string]bool{}
	for i := range len(files) {
		name := fmt.Sprint(i, ".yaml")
		if i < 8 {
			commands = append(commands, []string{"cloud-init", "schema", "--config-file", name})
		}
		if script := aksBootFiles(t, files[name])[bootScript]; !scripts[script] {
			scripts[script], files[name+".sh"], commands[0] = true, script, append(commands[0], name+".sh")
		}
	}
	dir := judge.WriteFiles(t, files)
	for _, arguments := range commands {
		command := exec.CommandContext(t.Context(), judge.Tool(t, arguments[0]), arguments[1:]...)
		command.Dir = dir
		if out, err := command.CombinedOutput(); err != nil {
			t.Errorf("%v: %v\n%s", arguments, err, out)
		}
	}
}

func TestEachHeatPoolWaitsForItsServers(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		config := heatJSON(t, heatConfigs.Draw(t, "config"))
		_, resources := renderHeat(t, config)
		root := parseYAML(t, config)
		for _, pool := range root.Get("nodePools").Entries {
			setting := func(key, fallback string) string {
				for _, level := range []*tree.Node{pool.Value, root} {
					if text := level.TextAt("waitSignal", key); text != "" {
						return text
					}
				}
				return fallback
			}
			wait, want := resources.Get("pool_pool-"+pool.Key+"_wait", "properties"), " "
			if count := pool.Value.TextAt("count"); count != "0" && setting("enabled", "true") == "true" {
				want = count + " " + setting("timeout", "1800")
			}
			if got := wait.TextAt("count") + " " + wait.TextAt("timeout"); got != want {
				t.Fatalf("pool %s has the count and timeout %q, not %q", pool.Key, got, want)
			}
		}
	})
}

// The script runs with its paths moved into a folder, and stand-ins for all that would leave it.
func TestHeatFormatsOnlyABlankVolume(t *testing.T) {
	_, resources := renderHeat(t, heatBase+heatControl+"- {name: disks, role: block-storage, machineType: m}")
	const disk = "/dev/disk/by-id/virtio-0123456789abcdefghij"
	for _, c := range []struct {
		name, probe, device string
		formats             bool
		status              string
	}{
		{"blank", "2", disk, true, "SUCCESS"},
		{"in use", "0", disk, false, "SUCCESS"},
		{"ambiguous", "8", disk, false, "FAILURE"},
		{"unreadable", "2", disk + "/folder", false, "FAILURE"},
		{"never attached", "2", "/dev/disk/by-id/virtio-another", false, "FAILURE"},
	} {
		t.Run(c.name, func(t *testing.T) {
			root := t.TempDir()
			files := aksBootFiles(t, heatServer(resources, "pool_disks_0")("user_data"))
			files[bootScript] = strings.NewReplacer("/etc/", root+"/etc/", "/var/", root+"/var/", "/dev/disk/", root+"/dev/disk/", "=10 1740 ", "=10 3 ").Replace(files[bootScript])
			files[c.device], files["/etc/rke2-boot/install.sh"] = "", ""
			files["/bin/blkid"] = "#!/bin/sh\n[ \"$2\" = -o ] || exit " + c.probe + "\necho 1234\n"
			for _, name := range []string{"curl", "systemctl", "mount", "mkfs", "send"} {
				files["/bin/"+name] = "#!/bin/sh\necho \"ran " + name + " $*\"\n"
			}
			out, _ := runBootScript(t, root, files)
			signal := `{"status": "` + c.status + `", "reason": "`
			if strings.Count(out, "ran send -H X-Auth-Token: a b ") != 1 || !strings.Contains(out, signal) || !strings.Contains(out, `"id": "demo-disks-0"}`) ||
				strings.Contains(out, "ran mkfs") != c.formats || strings.Contains(out, "ran mkfs -t ext4 "+root+disk) != c.formats ||
				strings.Contains(out, "ran mount") != (c.status == "SUCCESS") {
				t.Error(out)
			}
		})
	}
}

// runBootScript writes files under root and runs the script, with root's bin first on the path.
func runBootScript(t *testing.T, root string, files map[string]string) (string, error) {
	t.Helper()
	for path, text := range files {
		_ = os.MkdirAll(filepath.Dir(root+path), 0o700)
		if err := os.WriteFile(root+path, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), root+bootScript)
	command.Env = []string{"PATH=" + root + "/bin:/usr/bin:/bin"}
	out, err := command.CombinedOutput()
	return string(out), err
}

func TestHeatTextStaysText(t *testing.T) {
	awkward := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"%index%", "$NOTIFY", "NOTIFY", "JOIN_TOKEN=", "{get_param: a}", "{{", "<no value>", "'", `"`, `\`, "\n", "$(id)", " #", "\u0085"}))
	judge.Property(t, func(t *rapid.T) {
		text := "x" + strings.Join(rapid.SliceOfN(awkward, 0, 4).Draw(t, "text"), "")
		_, resources := renderHeat(t, fmt.Sprintf(`name: %[1]s
openstack: {image: %[1]s, keyName: %[1]s, externalNetwork: %[1]s, availabilityZone: %[1]s, apiNames: [%[1]s]}
nodePools:
- {name: a, role: server}
- {name: b, role: block-storage, storage: {volumeType: %[1]s}}
- {name: c, role: block-storage, machineType: %[1]s, labels: {a: %[1]s}, taints: [{key: %[1]s}], storage: {backend: nfs, shares: [%[1]s], mountPath: %[1]s}}
`, strconv.QuoteToASCII(text)))
		member := heatServer(resources, "pool_c")
		files := aksBootFiles(t, member("user_data"))
		agent, server := parseYAML(t, files[rke2Config]), parseYAML(t, aksBootFiles(t, heatServer(resources, "pool_a_0")("user_data"))[rke2Config])
		for place, got := range map[string]string{
			"image": member("image"), "flavor": member("flavor"), "key": member("key_name"), "zone": member("availability_zone"), "name": member("metadata", "cluster"),
			"network":     resources.TextAt("api_address", "properties", "floating_network"),
			"volume type": resources.TextAt("pool_b_0_volume", "properties", "volume_type"),
			"API name":    server.TextAt("tls-san", "0"),
			"label":       strings.TrimPrefix(agent.TextAt("node-label", "0"), "a="),
			"taint":       strings.TrimSuffix(agent.TextAt("node-taint", "0"), "=:NoSchedule"),
		} {
			if got != text {
				t.Fatalf("the %s is %q, not %q", place, got, text)
			}
		}
		if want := "mount --target '" + strings.ReplaceAll(strings.TrimSuffix(text, "/"), "'", `'\''`) + "/0'\n"; !strings.Contains(files[bootScript], want) {
			t.Fatalf("the script lacks %q", want)
		}
	})
}

func TestHeatFindings(t *testing.T) {
	for config, want := range map[string]string{
		heatControl + "gke: {project: a}":                                                                        "hint ignored/unsupported /gke",
		heatControl + "- {name: a, machineType: m, spot: true}":                                                  "hint ignored/unsupported /nodePools/1/spot",
		heatControl + "- {name: a, machineType: m, storage: {sizeGB: 5}}":                                        "hint ignored/switched-off /nodePools/1/storage/sizeGB",
		heatControl + "- {name: a, machineType: m, conut: 5}":                                                    "warning ignored/unknown /nodePools/1/conut",
		heatControl + "- {name: a}":                                                                              "error schema/required /nodePools/1/name",
		heatControl + "- {name: Control, machineType: m}":                                                        "error limit/collision /nodePools/1/name",
		heatControl + "- {name: a, machineType: m, count: 999}":                                                  "warning limit/exceeded /nodePools/1/count",
		heatControl + "- {name: disks, role: block-storage, machineType: m, count: 400}":                         "warning limit/exceeded /nodePools/1/name",
		heatControl + "waitSignal: {timeout: 7200}":                                                              "warning limit/exceeded /waitSignal/timeout",
		heatControl + "podCIDR: 10.0.0.0/8":                                                                      "error schema/invalid /podCIDR",
		heatControl + "kubernetesVersion: 1.33.1":                                                                "error schema/invalid /kubernetesVersion",
		"nodePools: [{name: a, machineType: m}]":                                                                 "error schema/required /nodePools/0/name",
		"nodePools: [{name: a, role: server, machineType: m, labels: {a: " + strings.Repeat("x", 50_000) + "}}]": "error limit/exceeded /nodePools/0/labels/a",
	} {
		report, _ := renderHeat(t, heatBase+config)
		if !slices.ContainsFunc(report.Diagnostics, func(d core.Diagnostic) bool { return string(d.Severity)+" "+d.Code+" "+d.Pointer == want }) {
			t.Errorf("%.200s: want %s, got %+v", config, want, report.Diagnostics)
		}
	}
}

func TestHeatSurvivesAnyWrongType(t *testing.T) {
	config := heatFull(t)
	forEachValue(parseYAML(t, config), func(at *tree.Node) {
		for _, wrong := range []string{"null", "7", "[{a: b}]"} {
			renderHeat(t, config[:at.Start]+wrong+config[at.End:])
		}
	})
}

func TestACopyOfTheHeatPackHasTheSharedSchema(t *testing.T) {
	files, err := core.PackFiles("heat")
	if err != nil || !strings.Contains(files["values.schema.json"], `"nodePools"`) {
		t.Errorf("%v: %.80q", err, files["values.schema.json"])
	}
}
