package packs_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"throughline/core"
	"throughline/core/internal/judge"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

const (
	kubeAWSBase = "clusterName: demo\nregion: eu-west-1\nkeyName: ops\n"
	bootScript  = "/etc/rke2-boot/boot.sh"
	rke2Config  = "/etc/rancher/rke2/config.yaml"
)

func kubeAWSFull(tb aksTest) string { return fullConfig(tb, "kube-aws.yaml") }

func fullConfig(tb aksTest, name string) string {
	text, err := os.ReadFile("../../testdata/packs/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func parseYAML(tb aksTest, text string) *tree.Node {
	doc, err := tree.ParseAll(&source.File{Text: text})
	if err != nil {
		tb.Fatal(err, text)
	}
	return doc.Root
}

// renderKubeAWS returns the report and the stack's resources.
func renderKubeAWS(tb aksTest, config string) (*core.Report, *tree.Node) {
	files := fstest.MapFS{"cluster.yaml": {Data: []byte(config)}}
	report, err := core.NewEngine(files).Analyze(core.Options{Path: "cluster.yaml", Pack: "kube-aws"})
	if err != nil || !report.Rendered {
		tb.Fatal(err, report, config)
	}
	return report, parseYAML(tb, report.Files[0].Text).Get("Resources")
}

// userData fills each variable of the Fn::Sub with its own name.
func userData(resources *tree.Node, group string) string {
	text := resources.TextAt(group+"Launch", "Properties", "LaunchTemplateData", "UserData", "Fn::Base64")
	return regexp.MustCompile(`\$\{([^}]*)\}`).ReplaceAllString(text, "$1")
}

func TestJudgesTakeTheKubeAWSStack(t *testing.T) {
	report, resources := renderKubeAWS(t, kubeAWSFull(t))
	if len(report.Diagnostics) > 0 {
		t.Errorf("findings: %+v", report.Diagnostics)
	}
	lint := func(text string, command ...string) {
		path := filepath.Join(judge.WriteFiles(t, map[string]string{"data.yaml": text}), "data.yaml")
		if out, err := exec.CommandContext(t.Context(), judge.Tool(t, command[0]), append(command[1:], path)...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", command[0], err, out)
		}
	}
	lint(report.Files[0].Text, "cfn-lint", "--non-zero-exit-code", "error", "--regions", "eu-west-1", "--template")
	for _, group := range []string{"Etcd", "Controllers", "PoolWork", "PoolCheap"} {
		lint(userData(resources, group), "cloud-init", "schema", "--config-file")
		lint(aksBootFiles(t, userData(resources, group))[bootScript], "shellcheck")
	}
}

// The script runs with its paths moved into a folder, and stand-ins for all that would leave it.
func TestTheBootScriptSignals(t *testing.T) {
	_, resources := renderKubeAWS(t, kubeAWSBase)
	for _, c := range []struct{ name, start, winner, status, reason string }{
		{"first", "exit 0", "i-1", "SUCCESS", "is ready"},
		{"joining", "exit 0", "i-2", "SUCCESS", "is ready"},
		{"first, of a cluster that runs", "exit 0", "i-1", "SUCCESS", "is ready"},
		{"failure", "exit 3", "i-1", "FAILURE", "status 3"},
		{"time-out", "exec sleep 600", "i-1", "FAILURE", "not ready in time"},
	} {
		t.Run(c.name, func(t *testing.T) {
			root := t.TempDir()
			files := aksBootFiles(t, userData(resources, "Etcd"))
			files[bootScript] = strings.NewReplacer("/etc/", root+"/etc/", "/var/", root+"/var/", "=10 780 ", "=10 3 ").Replace(files[bootScript])
			files["/var/lib/cloud/data/instance-id"], files["/etc/rke2-boot/install.sh"] = "i-1\n", ""
			running := strings.HasSuffix(c.name, "runs")
			if files["/bin/curl"] = "#!/bin/sh\n"; running {
				files["/bin/curl"] += "case $* in */ping) printf pong;; esac\n"
			}
			files["/bin/systemctl"] = "#!/bin/sh\n[ \"$1\" = start ] || exit 0\n" + c.start
			files["/bin/aws"] = "#!/bin/sh\ncase $1 in dynamodb) echo " + c.winner + ";; secretsmanager) echo secret;; *) echo \"sent $*\";; esac\n"
			out, err := runBootScript(t, root, files)
			want := "--logical-resource-id Etcd --unique-id i-1 --status " + c.status
			if strings.Count(out, "sent ") != 1 || !strings.Contains(out, want) || !strings.Contains(out, c.reason) || (err == nil) != (c.status == "SUCCESS") {
				t.Errorf("%v\n%s", err, out)
			}
			if join, _ := os.ReadFile(root + rke2Config + ".d/50-join.yaml"); strings.Contains(string(join), "server: https://Join.DNSName:9345") != (c.name == "joining" || running) {
				t.Errorf("it joins with %q", join)
			}
		})
	}
}

func TestKubeAWSTextStaysText(t *testing.T) {
	awkward := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"${AWS::Region}", "${!a}", "{{", "<no value>", "'", `"`, `\`, "\n", "$(id)", " #", "\u0085"}))
	judge.Property(t, func(t *rapid.T) {
		text := "x" + strings.Join(rapid.SliceOfN(awkward, 0, 4).Draw(t, "text"), "")
		_, resources := renderKubeAWS(t, fmt.Sprintf("clusterName: demo\nkeyName: %[1]s\ncontroller:\n  nodeLabels: {a: %[1]s}\n  customFiles: [{path: %[1]s, content: %[1]s}]\n", strconv.QuoteToASCII(text)))
		files := aksBootFiles(t, userData(resources, "Controllers"))
		for place, got := range map[string]string{
			"key":   resources.TextAt("EtcdLaunch", "Properties", "LaunchTemplateData", "KeyName"),
			"file":  files[text],
			"label": strings.TrimPrefix(parseYAML(t, files[rke2Config]).TextAt("node-label", "0"), "a="),
		} {
			if got != text {
				t.Fatalf("the %s is %q, not %q", place, got, text)
			}
		}
	})
}

func TestKubeAWSFindings(t *testing.T) {
	for config, want := range map[string]string{
		"worker: {nodePools: [{name: a, spotFleet: {targetCapacity: 1}, waitSignal: {enabled: true}}]}": "wait/broken /worker/nodePools/0/waitSignal/enabled",
		"worker: {waitSignal: {enabled: false}, nodePools: [{name: a}]}":                                "ignored/misplaced /worker/waitSignal",
		"waitSignal: {enabled: false}\nworker: {nodePools: [{name: a}]}":                                "wait/not-inherited /worker/nodePools/0/name",
		"controller: {createTimeout: PT2H}":                                                             "limit/exceeded /controller/createTimeout",
		"controller: {subnets: [{name: nowhere}]}":                                                      "schema/invalid /controller/subnets/0/name",
		"controllerInstanceType: m5.large":                                                              "ignored/misplaced /controllerInstanceType",
		"experimental: {nodeDrainer: {enabled: true}}":                                                  "ignored/unsupported /experimental/nodeDrainer",
	} {
		report, _ := renderKubeAWS(t, kubeAWSBase+config)
		if !slices.ContainsFunc(report.Diagnostics, func(d core.Diagnostic) bool { return d.Code+" "+d.Pointer == want }) {
			t.Errorf("%s: want %s, got %+v", config, want, report.Diagnostics)
		}
	}
}

func TestKubeAWSSurvivesAnyWrongType(t *testing.T) {
	config := kubeAWSFull(t)
	var visit func(*tree.Node)
	visit = func(node *tree.Node) {
		for _, entry := range node.Entries {
			if at := entry.Value; at.IsScalar() || at.Style == tree.Flow {
				for _, wrong := range []string{"null", "7", "[{a: b}]"} {
					renderKubeAWS(t, config[:at.Start]+wrong+config[at.End:])
				}
			}
			visit(entry.Value)
		}
	}
	visit(parseYAML(t, config))
}

func BenchmarkCloudFormationCheck(b *testing.B) {
	report, _ := renderKubeAWS(b, kubeAWSFull(b))
	files := fstest.MapFS{"stack.yaml": {Data: []byte(report.Files[0].Text)}}
	for b.Loop() {
		if report, err := core.Analyze(files, core.Options{Path: "stack.yaml"}); err != nil || report.Kind != "cloudformation" {
			b.Fatal(err, report)
		}
	}
}

// BenchmarkCloudFormationLinter is cfn-lint on the stack that BenchmarkCloudFormationCheck checks.
func BenchmarkCloudFormationLinter(b *testing.B) {
	report, _ := renderKubeAWS(b, kubeAWSFull(b))
	path := filepath.Join(judge.WriteFiles(b, map[string]string{"stack.yaml": report.Files[0].Text}), "stack.yaml")
	for b.Loop() {
		if err := exec.CommandContext(b.Context(), judge.Tool(b, "cfn-lint"), "--non-zero-exit-code", "error", "--template", path).Run(); err != nil {
			b.Fatal(err)
		}
	}
}
