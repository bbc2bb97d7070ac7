package terraform

import (
	"cmp"
	"slices"

	"throughline/core/internal/check"
	"throughline/core/internal/report"
)

const (
	characters = "characters"
	labelRules = "Google Cloud's \"Requirements for labels\""
	nodeLabels = "https://kubernetes.io/docs/concepts/overview/working-with-objects/labels/"
)

var (
	clusterName = limit("cluster-name", 40, characters, "The provider refuses the cluster.", "measured with the Google provider 7.33.0")
	poolName    = limit("pool-name", 40, characters, "The plan passes, and GKE then refuses the pool.", "https://github.com/pulumi/pulumi-gcp/issues/1510")
	poolPrefix  = &check.Limit{
		ID: "gke/pool-name-prefix", Max: 14, Refused: 31, Unit: characters, Severity: report.Warning,
		Consequence: "Before version 8.0 the provider adds 26 characters, and a pool's name may have 40. From 8.0 the prefix may have 31.",
		Source:      "https://github.com/GoogleCloudPlatform/magic-modules/pull/18477",
	}
	labelCount     = limit("labels", 64, "labels", "Google refuses the resource.", labelRules)
	labelKey       = limit("label-key", 63, characters, "Google refuses the label.", labelRules)
	labelValue     = limit("label-value", 63, characters, "Google refuses the label.", labelRules)
	nodeLabelKey   = limit("node-label-key", 63, characters, "Kubernetes refuses it. A prefix before a slash does not count.", nodeLabels)
	nodeLabelValue = limit("node-label-value", 63, characters, "Kubernetes refuses it.", nodeLabels)
	networkTag     = limit("network-tag", 63, characters, "GKE refuses the pool.", "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/1681")
)

func limit(name string, most int, unit, consequence, source string) *check.Limit {
	return &check.Limit{ID: "gke/" + name, Max: most, Unit: unit, Severity: report.Error, Consequence: consequence, Source: source}
}

// Limits lists the platform's limits.
func Limits() []*check.Limit {
	return []*check.Limit{clusterName, poolName, poolPrefix, labelCount, labelKey, labelValue, nodeLabelKey, nodeLabelValue, networkTag}
}

// measure keeps the largest size of each place, and of two equal ones the surer.
func (c *checker) measure(m check.Measure) {
	key := reportKey{m.Limit.ID, m.Entry}
	i, seen := c.measured[key]
	switch {
	case m.Used == 0:
	case !seen:
		c.measured[key], c.Measures = len(c.Measures), append(c.Measures, m)
	case cmp.Or(m.Used-c.Measures[i].Used, c.Measures[i].Uncertain-m.Uncertain) > 0:
		c.Measures[i] = m
	}
}

// keepFullest drops the measures that are neither near their limit nor its fullest.
func (c *checker) keepFullest() {
	fullest := map[*check.Limit]check.Measure{}
	for _, m := range c.Measures {
		if m.Used > fullest[m.Limit].Used {
			fullest[m.Limit] = m
		}
	}
	c.Measures = slices.DeleteFunc(c.Measures, func(m check.Measure) bool {
		return !m.IsNear() && m.Entry != fullest[m.Limit].Entry
	})
}
