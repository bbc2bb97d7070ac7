package kubernetes

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"throughline/core/internal/check"
	"throughline/core/internal/judge"
	"throughline/core/internal/report"
)

var update = flag.Bool("update", false, "rewrite kinds/builtin.txt from kube-apiserver")

// trials are manifests in a folder, each with a unique name, for one run of kubectl.
type trials struct {
	dir       string
	manifests map[string]string
}

func (r *trials) add(t *testing.T, manifest func(name string) string) {
	t.Helper()
	name := fmt.Sprintf("t%03d", len(r.manifests))
	r.manifests[name] = strings.ReplaceAll(manifest(name), "NAME", name)
	// Without the first line, kubectl would read a manifest that starts with a brace as JSON.
	if err := os.WriteFile(filepath.Join(r.dir, name+".yaml"), []byte("---\n"+r.manifests[name]), 0o600); err != nil {
		t.Fatal(err)
	}
}

// predict reads from a result's severities and words who would refuse the manifest.
func predict(result check.Result) verdict {
	for _, m := range exceeded(result) {
		if m.Limit.Severity == report.Error {
			return refusedByBoth
		}
	}
	for _, f := range result.Findings {
		switch {
		case f.Severity == report.Error, strings.Contains(f.Message, "Helm 4 refuses"):
			return refusedByBoth
		case f.Code == "ignored/dropped":
			return verdict{clientSide: true}
		default:
			return verdict{serverSide: true}
		}
	}
	return accepted
}

func TestVerdictsAgreeWithAPIServer(t *testing.T) {
	server, kinds := judge.StartAPIServer(t), testKinds(t)
	server.Define(t, widgetCRD(t))
	all := trials{t.TempDir(), map[string]string{}}
	for _, c := range fieldCases {
		all.add(t, func(string) string { return c.manifest })
	}
	for _, c := range limitCases {
		for over := range 2 {
			all.add(t, func(name string) string { return c.sized(name, limits[c.limit].Max+over) })
		}
	}
	// kubectl fails, as it should, but goes on and names each object that was accepted.
	// `create` sends what client-side apply does, less the annotation that copies the object.
	strict := []string{"--dry-run=server", "--validate=strict", "-o=name", "-f", all.dir}
	created, _ := server.Kubectl("", append([]string{"create"}, strict...)...)
	applied, _ := server.Kubectl("", append([]string{"apply", "--server-side"}, strict...)...)
	for name, manifest := range all.manifests {
		theirs := verdict{!strings.Contains(created, "/"+name), !strings.Contains(applied, "/"+name)}
		if ours := predict(kinds.Check(parse(t, manifest))); ours != theirs {
			t.Errorf("we say refused is %+v, and the server %+v: %.500s", ours, theirs, manifest)
		}
	}
}

func TestOmittedDefaultsAgreeWithAPIServer(t *testing.T) {
	server := judge.StartAPIServer(t)
	hpa := func(version string) string {
		return object("autoscaling/"+version, "HorizontalPodAutoscaler", "name: a", "spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}")
	}
	for manifest, fields := range map[string]string{
		workload("Deployment", "a", ""):                                 "replicas revisionHistoryLimit progressDeadlineSeconds strategy/rollingUpdate/maxSurge strategy/rollingUpdate/maxUnavailable",
		workload("StatefulSet", "a", ""):                                "replicas revisionHistoryLimit",
		workload("DaemonSet", "a", ""):                                  "revisionHistoryLimit updateStrategy/rollingUpdate/maxUnavailable",
		workload("ReplicaSet", "a", ""):                                 "replicas",
		cronJob("a", ""):                                                "successfulJobsHistoryLimit failedJobsHistoryLimit",
		object("batch/v1", "Job", "name: a", "spec: {"+jobSpec+"}"):     "backoffLimit parallelism",
		object("storage.k8s.io/v1", "CSIDriver", "name: a", "spec: {}"): "attachRequired",
		pod(""): "terminationGracePeriodSeconds enableServiceLinks",
		service("type: LoadBalancer, ports: [{port: 80}]"): "allocateLoadBalancerNodePorts",
		hpa("v1"): "minReplicas",
		hpa("v2"): "minReplicas",
	} {
		text, err := server.Kubectl("---\n"+strings.ReplaceAll(manifest, "NAME", "a"), "create", "--dry-run=server", "-o=yaml", "-f", "-")
		if err != nil {
			t.Fatal(err)
		}
		root := parse(t, text).Root
		for field := range strings.FieldsSeq(fields) {
			ours, ok := OmittedDefault(root, "/spec/"+field)
			if theirs := root.Get("spec").TextAt(strings.Split(field, "/")...); !ok || ours != theirs {
				t.Errorf("%s of %s: we say %q, and the server %q", field, title(root), ours, theirs)
			}
		}
	}
}

func TestBuiltInKindsAreCurrent(t *testing.T) {
	server := judge.StartAPIServer(t, "--runtime-config=api/all=true", "--feature-gates=AllAlpha=true,AllBeta=true")
	out := filepath.Join(t.TempDir(), "builtin.txt")
	if *update {
		out = "../core/internal/platform/kubernetes/kinds/builtin.txt"
	}
	generate := exec.Command("go", "run", "./kinds", "-kubectl", judge.Tool(t, "kubectl"), "-kubeconfig", server.Kubeconfig, "-out", out)
	generate.Dir = "../../../../scripts"
	if log, err := generate.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	if *update {
		return
	}
	if text, err := os.ReadFile(out); err != nil || string(text) != builtInText {
		t.Errorf("kinds/builtin.txt differs from what this kube-apiserver serves (%v). Run this test with -update.", err)
	}
}
