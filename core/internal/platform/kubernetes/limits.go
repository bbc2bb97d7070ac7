package kubernetes

import (
	"throughline/core/internal/check"
	"throughline/core/internal/report"
)

// limit is a row of the limits table.
type limit uint8

const (
	objectName limit = iota
	namespaceName
	serviceName
	jobName
	cronJobName
	statefulSetName
	statefulSetNameInAPI
	containerName
	volumeName
	servicePortName
	portName
	labelValue
	keyName
	annotationsSize
	dataKey
	dataSize
	rancherClusterName
	rancherPoolName
	releaseName
	releaseSecret
	limitCount
)

const (
	characters = "characters"
	measured   = "measured on kube-apiserver 1.34"
	refused    = "Kubernetes refuses it."
	webhook    = "rancher/webhook, pkg/resources/provisioning.cattle.io/v1/cluster/validator.go"
)

var limits = [limitCount]check.Limit{
	objectName:    row("kubernetes/name", 253, characters, refused, measured),
	namespaceName: row("kubernetes/namespace-name", 63, characters, refused, measured),
	serviceName:   row("kubernetes/service-name", 63, characters, refused, measured),
	jobName:       row("kubernetes/job-name", 63, characters, "Kubernetes refuses it, because the name becomes a label on the Job's pods.", measured),
	cronJobName:   row("kubernetes/cronjob-name", 52, characters, "Kubernetes refuses it, because each Job's name adds 11 characters.", measured),
	statefulSetName: {
		ID: "kubernetes/statefulset-name", Max: 52, Unit: characters, Severity: report.Warning,
		Consequence: "Kubernetes takes the StatefulSet, but may create no pods: their revision label adds up to 11 characters to the name, and holds 63.",
		Source:      "https://github.com/kubernetes/kubernetes/issues/64023",
	},
	statefulSetNameInAPI: row("kubernetes/statefulset-name-api", 63, characters, "Kubernetes refuses it. Keep to 52, or it may create no pods.", measured),
	containerName:        row("kubernetes/container-name", 63, characters, refused, measured),
	volumeName:           row("kubernetes/volume-name", 63, characters, refused, measured),
	servicePortName:      row("kubernetes/service-port-name", 63, characters, refused, measured),
	portName:             row("kubernetes/port-name", 15, characters, refused, measured),
	labelValue:           row("kubernetes/label-value", 63, characters, refused, measured),
	keyName:              row("kubernetes/key-name", 63, characters, refused, measured),
	annotationsSize:      row("kubernetes/annotations", 256<<10, "bytes", refused, measured),
	dataKey:              row("kubernetes/data-key", 253, characters, refused, measured),
	dataSize:             row("kubernetes/data", 1<<20, "bytes", refused, measured),
	rancherClusterName:   row("rancher/cluster-name", 63, characters, "Rancher refuses the cluster.", webhook),
	rancherPoolName:      row("rancher/pool-name", 63, characters, "Rancher refuses the cluster.", webhook),
	releaseName:          row("helm/release-name", 53, characters, "Helm refuses the release.", "Helm 4.2.0, pkg/chart/v2/util/validate_name.go"),
	releaseSecret: row("helm/release-secret", 1<<20, "bytes",
		"Helm cannot install it: it stores the chart and its output, compressed, in one Secret.", "https://github.com/helm/helm/issues/9788"),
}

// Helm's own limits. The caller measures them, because they are about a release and not one document.
var (
	ReleaseName   = &limits[releaseName]
	ReleaseSecret = &limits[releaseSecret]
)

func row(id string, most int, unit, consequence, source string) check.Limit {
	return check.Limit{ID: id, Max: most, Unit: unit, Severity: report.Error, Consequence: consequence, Source: source}
}

// Limits returns the limits of Kubernetes, Rancher and Helm.
func Limits() []*check.Limit {
	all := make([]*check.Limit, len(limits))
	for i := range limits {
		all[i] = &limits[i]
	}
	return all
}
