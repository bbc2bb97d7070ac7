package terraform_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"throughline/core"
	"throughline/core/internal/check"
	"throughline/core/internal/judge"
	"throughline/core/internal/platform/terraform"
	"throughline/core/internal/source"
)

// In these files a comment that starts with ! gives the severity and code that its line must get.
func cluster(body string) string {
	return "resource \"google_container_cluster\" \"main\" {\n" + body + "\n}\n"
}

func pool(body string) string {
	return "\nresource \"google_container_node_pool\" \"web\" {\n  cluster = google_container_cluster.main.id\n\n" + body + "\n}\n"
}

const (
	named   = "  name = \"shop\"\n\n"
	removed = named + "  remove_default_node_pool = true\n  initial_node_count       = 1"
	kept    = named + "  initial_node_count = 1"
	web     = `  name = "web"`
	gcloud  = `gcloud container node-pools delete default-pool --cluster ${google_container_cluster.main.name} --quiet`
)

func marked(block, mark string) string { return strings.Replace(block, "{\n", "{ #! "+mark+"\n", 1) }

func remover(resourceType, command string) string {
	return fmt.Sprintf("\nresource %q \"drop\" {\n  provisioner \"local-exec\" {\n    command = %q\n  }\n}\n", resourceType, command)
}

type files = map[string]string

func analyse(t *testing.T, path string, texts files) (*core.Report, fstest.MapFS) {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	report, err := core.Analyze(fsys, core.Options{Path: path})
	if err != nil || report.Kind != "terraform" {
		t.Fatal(err, report)
	}
	return report, fsys
}

func expect(t *testing.T, path string, texts files) {
	t.Helper()
	var got, want []string
	for name, text := range texts {
		for i, line := range strings.Split(text, "\n") {
			if _, mark, found := strings.Cut(line, "#! "); found {
				want = append(want, fmt.Sprintf("%s:%d %s", name, i+1, mark))
			}
		}
	}
	report, _ := analyse(t, path, texts)
	for _, d := range report.Diagnostics {
		got = append(got, fmt.Sprintf("%s:%d %s %s", d.At.File, d.At.Line, d.Severity, d.Code))
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q\n%.2000v", got, want, report.Diagnostics)
	}
}

func TestFindingsInOneFile(t *testing.T) {
	long := strings.Repeat("x", 41)
	inline := "  node_pool {\n    name       = \"a\"\n    node_count = 2\n  }"
	var labels strings.Builder
	for i := range 65 {
		fmt.Fprintf(&labels, "k%d = \"v\", ", i)
	}
	for name, text := range (files{
		"sound":                   cluster(removed) + pool(web),
		"kept":                    marked(cluster(kept), "warning gke/default-pool") + pool(web),
		"kept, by name":           marked(cluster(kept), "warning gke/default-pool") + `resource "google_container_node_pool" "a" { cluster = "shop" }`,
		"same name elsewhere":     cluster(kept) + "resource \"google_container_node_pool\" \"a\" {\ncluster = \"shop\"\nlocation = \"us-east1\"\n}",
		"the only pool":           cluster(kept),
		"another's pool":          cluster(kept) + `resource "google_container_node_pool" "a" { cluster = data.google_container_cluster.main.id }`,
		"pool switched off":       cluster(kept) + pool("count = 0"),
		"windows needs it":        cluster(kept) + pool(`node_config { image_type = "WINDOWS_LTSC_CONTAINERD" }`),
		"removal unknown":         cluster(kept+"\nremove_default_node_pool = var.elsewhere") + pool(web),
		"a sibling may use it":    `variable "size" {}`,
		"removal with no pool":    cluster("remove_default_node_pool = true #! warning gke/conflict"),
		"default's name":          cluster(removed) + pool(`name = "default-pool" #! warning gke/conflict`),
		"inline":                  cluster(marked(inline, "warning gke/inline-pool")),
		"inline and separate":     cluster(marked(inline, "warning gke/conflict")) + pool(web),
		"inline, ignored":         cluster(inline+"\nlifecycle { ignore_changes = [node_pool] }") + pool(web),
		"0.11 placeholder":        cluster("node_pool = [{ #! warning gke/inline-pool\nname = \"default-pool\"\n}]"),
		"gcloud":                  cluster(kept) + pool(web) + marked(remover("null_resource", gcloud), "warning gke/default-pool"),
		"gcloud, other pool":      cluster(kept) + remover("null_resource", strings.Replace(gcloud, "default-pool", "default-pool-2", 1)),
		"autopilot":               cluster("enable_autopilot = false\nenable_shielded_nodes = true #! warning gke/conflict"),
		"autopilot, null":         cluster("enable_autopilot = true\nenable_shielded_nodes = var.a\nremove_default_node_pool = null"),
		"count and scaling":       pool("node_count = 1 #! warning gke/conflict\nautoscaling {}"),
		"count may be null":       pool("node_count = var.a ? null : 1\nautoscaling {}"),
		"two counts":              pool("node_count = 1\ninitial_node_count = 1 #! warning gke/conflict"),
		"min above max":           pool("autoscaling {\nmin_node_count = \"10\" #! warning gke/conflict\nmax_node_count = 9\n}"),
		"zone and total":          pool("autoscaling {\ntotal_max_node_count = 3 #! warning gke/conflict\nmax_node_count = 9\n}"),
		"version and upgrades":    pool("version = \"1.33\" #! warning gke/conflict\nmanagement { auto_upgrade = true }"),
		"spot and preemptible":    pool("node_config {\nspot = true\npreemptible = true #! warning gke/conflict\n}"),
		"the removed pool's size": cluster(removed + "\nnode_config { machine_type = \"e2-small\" } #! hint gke/conflict"),
		"long name":               cluster(`name = "` + long + `${var.a}" #! error limit/exceeded`),
		"long by default":         `variable "a" { default = "` + long + `" }` + pool(`name = format("%s-a", var.a) #! warning limit/exceeded`),
		"long through locals":     `locals { a = { b = ["` + long + `"] } }` + pool(`name = lower(join("-", local.a.b)) #! error limit/exceeded`),
		"cut by a function":       pool(`name = substr("` + long + `", 0, 9)`),
		"long for each":           pool("for_each = toset([\"a\", \"" + long + "\"])\nname = each.key #! error limit/exceeded"),
		"prefix":                  pool(`name_prefix = "fifteen-letters" #! warning limit/exceeded`),
		"bad name":                pool(`name = "${var.a}_pool" #! error schema/invalid`),
		"labels":                  cluster("resource_labels = merge(var.a, {\nTeam = \"a\" #! error schema/invalid\nb = \"May be replaced\"\n}, var.b)"),
		"letters, not bytes":      cluster(`resource_labels = { "ö" = "` + strings.Repeat("ö", 50) + `" }`),
		"many labels":             cluster("resource_labels = {" + labels.String() + "} #! error limit/exceeded"),
		"node labels":             pool("node_config {\nlabels {\na = \"b c\" #! error schema/invalid\n}\ntags = [\"" + long + long + "\"] #! error limit/exceeded\n}"),
		"a key's prefix":          pool(`node_config { labels = { "` + long + `.com/` + long + `" = "" } }`),
		"other providers":         `resource "aws_eks_node_group" "a" { name = "` + long + `_" }`,
		"cycle":                   "locals {\na = local.b #! error render/cycle\nb = local.a\n}" + pool("name = local.a"),
		"broken":                  "locals {\na = = #! error syntax/hcl\n}",
	}) {
		t.Run(name, func(t *testing.T) { expect(t, "values.yaml", files{"values.yaml": text}) })
	}
}

func TestAFolderIsOneModule(t *testing.T) {
	module := files{
		"m/cluster.tf":       cluster(kept + "\nremove_default_node_pool = var.remove #! warning gke/default-pool"),
		"m/pool.tf":          pool(`name = "${local.prefix}-web" #! error limit/exceeded`),
		"m/variables.tf":     "variable \"remove\" { default = true }\nvariable \"team\" {}\nlocals { prefix = var[\"team\"] }\n",
		"m/spare.tf":         "variable \"spare\" { #! warning ignored/unread\nvalidation { condition = var.spare > 0 }\n}",
		"m/terraform.tfvars": "remove = false\nteam = \"a\"\ntaem = 1 #! warning ignored/unknown",
		"m/a.auto.tfvars":    `team = "` + strings.Repeat("x", 40) + `"`,
	}
	expect(t, "m", module)
	expect(t, "m", files{"m/a.tf": `variable "a" {}`, "m/b.tf.json": "{}"})
	expect(t, "m", files{"m/a.tf": `variable "a" {}`, "m/b.tf": "a = = #! error syntax/hcl"})
	expect(t, "m", files{"m/a.tf": cluster(kept) + pool(web), "m/a_override.tf": cluster("remove_default_node_pool = true")})
}

func TestTerraformInsideYAMLIsNotRecognised(t *testing.T) {
	if terraform.Platform.Recognise(&source.File{Path: "values.yaml", Text: "module: |\n  resource \"a\" \"b\" {\n  }\n"}) {
		t.Error("values were taken for Terraform")
	}
}

func TestTofuTakesEachFix(t *testing.T) {
	placeholder := named + "  node_pool {\n    name = \"default-pool\"\n  }"
	var fixed []string
	for _, text := range []string{
		cluster(kept) + pool(web),
		`resource "google_container_cluster" "main" { name = "shop" }` + "\n" + pool(web),
		cluster(kept+"\n\n  remove_default_node_pool = false") + pool(web),
		cluster(kept+"\n\n  enable_autopilot = false") + pool(web),
		cluster(placeholder) + pool(web),
		cluster(placeholder+"\n\n  lifecycle {\n    ignore_changes = [node_pool]\n  }") + pool(web),
		cluster(named+"  node_pool = [{\n    name       = \"default-pool\"\n    node_count = 0\n  }]") + pool(web),
		cluster(kept) + remover("null_resource", gcloud) + pool("  depends_on = [null_resource.drop]"),
		cluster(kept) + remover("terraform_data", gcloud) + pool("  depends_on = [terraform_data.drop, google_container_cluster.main]"),
		cluster(kept + "\n\n  provisioner \"local-exec\" {\n    command = \"gcloud container node-pools delete default-pool\"\n  }"),
		cluster(named + "  remove_default_node_pool = true"),
		cluster(removed) + pool("  node_count = 1\n\n  autoscaling {\n    max_node_count = 2\n  }"),
		cluster(named + "  enable_autopilot = true\n\n  network_policy {\n    enabled = true\n  }"),
		"variable \"spare\" {}\n\n" + cluster(removed),
	} {
		var results [2]string
		for i, ending := range [...]string{"\n", "\r\n"} {
			report, fsys := analyse(t, "m", files{"m/main.tf": strings.ReplaceAll(text, "\n", ending)})
			if len(report.Diagnostics) != 1 || len(report.Diagnostics[0].Fixes) != 1 {
				t.Fatalf("want one fix, got %+v\n%s", report.Diagnostics, text)
			}
			d := report.Diagnostics[0]
			if strings.HasSuffix(d.Code, "-pool") && !strings.Contains(d.Fixes[0].Title, "live cluster") || d.Fixes[0].Safe {
				t.Errorf("%+v does not warn of what it deletes", d.Fixes[0])
			}
			edited, err := core.Apply(fsys, d.Fixes[0])
			if err != nil {
				t.Fatal(err)
			}
			results[i] = string(edited["m/main.tf"])
			expect(t, "m", files{"m/main.tf": results[i]})
		}
		if strings.ReplaceAll(results[0], "\n", "\r\n") != results[1] {
			t.Errorf("with CRLF the fix gives %q", results[1])
		}
		fixed = append(fixed, results[0])
	}
	judge.Terraform(t, fixed)
}

func TestACommandThatDoesMoreIsNotRemoved(t *testing.T) {
	for _, rest := range []string{
		remover("null_resource", gcloud+" && ./announce"),
		remover("null_resource", gcloud) + `output "a" { value = null_resource.drop.id }`,
	} {
		if report, _ := analyse(t, "main.tf", files{"main.tf": cluster(kept) + rest}); len(report.Diagnostics) != 1 || len(report.Diagnostics[0].Fixes) > 0 {
			t.Errorf("%+v", report.Diagnostics)
		}
	}
}

func TestInputPastTheLimitsIsRefused(t *testing.T) {
	repeated := func(text string) string { return "locals {\na = " + strings.Repeat(text, 20_000) + "1\n}" }
	doubling := func(first, step string) string {
		var text strings.Builder
		for i := range 40 {
			fmt.Fprintf(&text, "a%d = "+step+"\n", i+1, i)
		}
		return "locals {\na0 = " + first + "\n" + text.String() + "}" + pool("name = local.a40")
	}
	for code, texts := range map[string][]string{
		"input/too-deep": {
			repeated("("), repeated("[)"), repeated("!"), repeated("1?1:"), repeated("1+"), repeated(`"${`), repeated("{a="), repeated("a[*]."),
			strings.Repeat("a {\n", 20_000), "a = \"" + strings.Repeat("%{if a}", 20_000) + "\"", "a = {\nfor a in b : a => " + strings.Repeat("1+\n", 20_000),
		},
		"input/too-large": {
			doubling(`""`, `"${local.a%[2]d}${local.a%[2]d}"`), doubling("[1]", "concat(local.a%[2]d, local.a%[2]d)"),
			"a = <<E\n" + strings.Repeat("\n", 100_000) + "E\n", strings.Repeat("\n", 1<<20),
		},
	} {
		for _, text := range texts {
			if report, _ := analyse(t, "main.tf", files{"main.tf": text}); len(report.Diagnostics) != 1 || report.Diagnostics[0].Code != code {
				t.Errorf("%.40q: want %s, got %.300v", text, code, report.Diagnostics)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(cluster(kept) + pool(web) + remover("null_resource", gcloud))
	f.Add(cluster("node_pool = [{name = \"a\"}]\nlifecycle { ignore_changes = [\"a\"] }\nresource_labels = merge({(local.a) = 1}, var.b)") + "locals { a = format(\"%s\", 1 == 2) }\nvariable \"b\" { default = {c = [1]} }")
	f.Add(pool("for_each = {a = {b = 1}}\nname = join(\"-\", concat([each.key], [lookup(each.value, \"b\", 2)]))\nnode_count = 1\nautoscaling {}"))
	f.Fuzz(func(t *testing.T, text string) {
		file := &source.File{Path: "main.tf", Text: text}
		for _, finding := range terraform.Platform.Check(check.Input{Files: []*source.File{file}, Folder: []string{file.Path}}).Findings {
			file.Slice(finding.Range())
			if finding.Fixes == nil {
				continue
			}
			for _, fix := range finding.Fixes() {
				for _, edit := range fix.Edits {
					if edit.Start > edit.End || edit.End > len(text) {
						t.Errorf("%+v lies outside the file", edit)
					}
				}
			}
		}
	})
}
