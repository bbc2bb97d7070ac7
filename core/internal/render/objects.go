package render

import (
	"encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"throughline/core/internal/chart"
	"throughline/core/internal/pattern"
	"throughline/core/internal/value"
)

// What `helm template` of the Helm release that we follow assumes.
const (
	HelmVersion        = "v4.2.0"
	defaultKubeVersion = "v1.36.0"
	defaultAPIVersions = `v1 admissionregistration.k8s.io/v1 admissionregistration.k8s.io/v1alpha1 admissionregistration.k8s.io/v1beta1
		internal.apiserver.k8s.io/v1alpha1 apps/v1 apps/v1beta1 apps/v1beta2 authentication.k8s.io/v1 authentication.k8s.io/v1alpha1
		authentication.k8s.io/v1beta1 authorization.k8s.io/v1 authorization.k8s.io/v1beta1 autoscaling/v1 autoscaling/v2 batch/v1 batch/v1beta1
		certificates.k8s.io/v1 certificates.k8s.io/v1beta1 certificates.k8s.io/v1alpha1 coordination.k8s.io/v1alpha2 coordination.k8s.io/v1beta1
		coordination.k8s.io/v1 discovery.k8s.io/v1 discovery.k8s.io/v1beta1 events.k8s.io/v1 events.k8s.io/v1beta1 extensions/v1beta1
		flowcontrol.apiserver.k8s.io/v1 flowcontrol.apiserver.k8s.io/v1beta1 flowcontrol.apiserver.k8s.io/v1beta2 flowcontrol.apiserver.k8s.io/v1beta3
		networking.k8s.io/v1 networking.k8s.io/v1beta1 node.k8s.io/v1 node.k8s.io/v1alpha1 node.k8s.io/v1beta1 policy/v1 policy/v1beta1
		rbac.authorization.k8s.io/v1 rbac.authorization.k8s.io/v1beta1 rbac.authorization.k8s.io/v1alpha1 resource.k8s.io/v1 resource.k8s.io/v1beta2
		resource.k8s.io/v1beta1 resource.k8s.io/v1alpha3 scheduling.k8s.io/v1alpha2 scheduling.k8s.io/v1beta1 scheduling.k8s.io/v1
		storage.k8s.io/v1beta1 storage.k8s.io/v1 storage.k8s.io/v1alpha1 storagemigration.k8s.io/v1beta1 apiextensions.k8s.io/v1beta1 apiextensions.k8s.io/v1`
)

// Capabilities is .Capabilities. Two equal ones are interchangeable.
type Capabilities struct {
	KubeVersion kubeVersion
	APIVersions apiVersions
	HelmVersion buildInfo
}

var versionSyntax = pattern.Lazy(`^\s*v?((0|[1-9][0-9]*)\.([0-9]+)(?:\.[0-9]+)*)`)

// NewCapabilities describes a cluster. An empty version means Helm's default.
func NewCapabilities(version string, extraAPIs []string) (Capabilities, error) {
	if version == "" {
		version = defaultKubeVersion
	}
	parts := versionSyntax().FindStringSubmatch(version)
	if parts == nil {
		return Capabilities{}, fmt.Errorf("%q is not a Kubernetes version such as 1.34.0", version)
	}
	minor, _ := strconv.Atoi(parts[3])
	return Capabilities{
		KubeVersion: kubeVersion{"v" + strings.TrimPrefix(version, "v"), "v" + parts[1], parts[2], strconv.Itoa(minor)},
		APIVersions: apiVersions{strings.Join(extraAPIs, " ")},
		HelmVersion: buildInfo{Version: HelmVersion, GitTreeState: "clean", GoVersion: runtime.Version(), KubeClientVersion: strings.TrimSuffix(defaultKubeVersion, ".0")},
	}, nil
}

// WithAPI returns c with one more API version.
func (c Capabilities) WithAPI(api string) Capabilities {
	c.APIVersions.extra += " " + api
	return c
}

// TypeName is what typeOf says.
func (Capabilities) TypeName() string { return "*common.Capabilities" }

// Member gives templates the fields.
func (c Capabilities) Member(name string) any {
	switch name {
	case "KubeVersion":
		return c.KubeVersion
	case "APIVersions":
		return c.APIVersions
	case "HelmVersion":
		return c.HelmVersion
	}
	return nil
}

type kubeVersion struct {
	Version      string
	numbers      string
	Major, Minor string
}

func (kubeVersion) TypeName() string { return "common.KubeVersion" }
func (v kubeVersion) Print() string  { return v.numbers }

func (v kubeVersion) Member(name string) any {
	switch name {
	case "Version", "GitVersion":
		return v.Version
	case "String":
		return v.numbers
	case "Major":
		return v.Major
	case "Minor":
		return v.Minor
	}
	return nil
}

// apiVersions is Helm's own list and the extra ones, separated by spaces.
type apiVersions struct{ extra string }

var builtInAPIs = strings.Fields(defaultAPIVersions)

func (apiVersions) TypeName() string   { return "common.VersionSet" }
func (a apiVersions) Contents() any    { return slices.Concat(builtInAPIs, strings.Fields(a.extra)) }
func (apiVersions) Kind() reflect.Kind { return reflect.Slice }
func (a apiVersions) Len() int         { return len(builtInAPIs) + len(strings.Fields(a.extra)) }
func (a apiVersions) String() string   { return fmt.Sprint(a.Contents()) }

func (a apiVersions) MarshalJSON() ([]byte, error) { return json.Marshal(a.Contents()) }

// Has reports whether the cluster serves an API version.
func (a apiVersions) Has(api string) bool {
	return slices.Contains(builtInAPIs, api) || slices.Contains(strings.Fields(a.extra), api)
}

func (a apiVersions) Member(name string) any {
	if name == "Has" {
		return a.Has
	}
	return nil
}

type buildInfo struct {
	Version           string `json:"version,omitempty"`
	GitCommit         string `json:"git_commit,omitempty"`
	GitTreeState      string `json:"git_tree_state,omitempty"`
	GoVersion         string `json:"go_version,omitempty"`
	KubeClientVersion string `json:"kube_client_version"`
}

// chartObject is .Chart.
func chartObject(instance *chart.Instance) value.Value {
	meta := instance.Chart.Metadata
	maintainers := mapEach(meta.Maintainers, func(m chart.Maintainer) any {
		return map[string]any{"Name": m.Name, "Email": m.Email, "URL": m.URL}
	})
	dependencies := mapEach(instance.Dependencies, func(d chart.Dependency) any {
		return map[string]any{
			"Name": d.Name, "Version": d.Version, "Repository": d.Repository, "Condition": d.Condition, "Tags": anyList(d.Tags),
			"Enabled": d.Enabled, "ImportValues": anyList(d.ImportValues), "Alias": d.Alias,
		}
	})
	return value.FromNative(map[string]any{
		"Name": instance.Name, "Home": meta.Home, "Sources": anyList(meta.Sources), "Version": meta.Version,
		"Description": meta.Description, "Keywords": anyList(meta.Keywords), "Maintainers": maintainers, "Icon": meta.Icon,
		"APIVersion": meta.APIVersion, "Condition": meta.Condition, "Tags": meta.Tags, "AppVersion": meta.AppVersion,
		"Deprecated": meta.Deprecated, "Annotations": meta.Annotations, "KubeVersion": meta.KubeVersion,
		"Dependencies": dependencies, "Type": meta.Type, "IsRoot": len(instance.Scope) == 0,
	}, nil)
}

func mapEach[T any](items []T, convert func(T) any) []any {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func anyList[T any](items []T) []any { return mapEach(items, func(item T) any { return item }) }
