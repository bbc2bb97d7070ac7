package kubernetes

import "throughline/core/internal/tree"

// omittedDefaults are the fields for which leaving the key out differs from writing false or 0.
var omittedDefaults = map[string]string{
	"apps.v1.DeploymentSpec.replicas":                        "1",
	"apps.v1.DeploymentSpec.revisionHistoryLimit":            "10",
	"apps.v1.DeploymentSpec.progressDeadlineSeconds":         "600",
	"apps.v1.RollingUpdateDeployment.maxSurge":               "25%",
	"apps.v1.RollingUpdateDeployment.maxUnavailable":         "25%",
	"apps.v1.StatefulSetSpec.replicas":                       "1",
	"apps.v1.StatefulSetSpec.revisionHistoryLimit":           "10",
	"apps.v1.DaemonSetSpec.revisionHistoryLimit":             "10",
	"apps.v1.RollingUpdateDaemonSet.maxUnavailable":          "1",
	"apps.v1.ReplicaSetSpec.replicas":                        "1",
	"autoscaling.v1.HorizontalPodAutoscalerSpec.minReplicas": "1",
	"autoscaling.v2.HorizontalPodAutoscalerSpec.minReplicas": "1",
	"batch.v1.JobSpec.backoffLimit":                          "6",
	"batch.v1.JobSpec.parallelism":                           "1",
	"batch.v1.CronJobSpec.successfulJobsHistoryLimit":        "3",
	"batch.v1.CronJobSpec.failedJobsHistoryLimit":            "1",
	"core.v1.ReplicationControllerSpec.replicas":             "1",
	"core.v1.PodSpec.terminationGracePeriodSeconds":          "30",
	"core.v1.PodSpec.enableServiceLinks":                     "true",
	"core.v1.PodSpec.hostUsers":                              "true",
	"core.v1.PodSpec.automountServiceAccountToken":           "true",
	"core.v1.ServiceAccount.automountServiceAccountToken":    "true",
	"core.v1.SecurityContext.allowPrivilegeEscalation":       "true",
	"core.v1.ServiceSpec.allocateLoadBalancerNodePorts":      "true",
	"storage.v1.CSIDriverSpec.attachRequired":                "true",
}

// OmittedDefault returns what Kubernetes uses when the field at pointer is left out, if that is not false or 0.
// Neither the field nor its parents need be in root.
func OmittedDefault(root *tree.Node, pointer string) (text string, ok bool) {
	path := tree.Path(pointer)
	for len(path) > 2 && path[0] == "items" && listItems(root) != nil {
		root, path = root.Get(path[:2]...), path[2:]
	}
	found, ok := builtIn.kind(idOf(root))
	if !ok || len(path) == 0 {
		return "", false
	}
	parent := found.root
	for _, key := range path[:len(path)-1] {
		if parent = parent.loaded().child(key).shape; parent == nil {
			return "", false
		}
	}
	text, ok = omittedDefaults[parent.name+"."+path[len(path)-1]]
	return text, ok
}
