package manifest

import (
	"cmp"
	"slices"
	"strings"
)

// installOrder lists the kinds that Helm installs first. Others follow by name.
var installOrder = strings.Fields(`
	PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget
	ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim
	CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList
	Role RoleList RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet
	Deployment HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService
	MutatingWebhookConfiguration ValidatingWebhookConfiguration`)

// Compare gives Helm's print order, in a stable sort of documents that are in order of path.
func Compare(a, b Head) int {
	return cmp.Or(rank(a)-rank(b), strings.Compare(a.Kind, b.Kind))
}

func rank(head Head) int {
	place := slices.Index(installOrder, head.Kind)
	if place < 0 {
		place = len(installOrder)
	}
	if head.Hook {
		place += len(installOrder) + 1
	}
	return place
}
