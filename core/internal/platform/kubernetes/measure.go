package kubernetes

import (
	"slices"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

var (
	configMapKind      = kindID{"v1", "ConfigMap"}
	secretKind         = kindID{"v1", "Secret"}
	rancherClusterKind = kindID{"provisioning.cattle.io/v1", "Cluster"}
)

// nameLimits lists the built-in kinds whose names are limited. Others, such as RBAC's, take any length.
var nameLimits = map[string]limit{
	"Namespace": namespaceName, "Service": serviceName, "Job": jobName, "CronJob": cronJobName, "StatefulSet": statefulSetName,
	"ConfigMap": objectName, "Secret": objectName, "ServiceAccount": objectName, "Pod": objectName,
	"Deployment": objectName, "DaemonSet": objectName, "ReplicaSet": objectName, "HorizontalPodAutoscaler": objectName,
	"PersistentVolume": objectName, "PersistentVolumeClaim": objectName, "StorageClass": objectName,
	"Ingress": objectName, "IngressClass": objectName, "NetworkPolicy": objectName, "PriorityClass": objectName,
	"MutatingWebhookConfiguration": objectName, "ValidatingWebhookConfiguration": objectName,
}

// fieldMeasures puts limits on the fields of built-in types, wherever those types appear.
var fieldMeasures = map[string]func(*walker, *tree.Node){
	"meta.v1.ObjectMeta.labels":                  (*walker).measureLabels,
	"meta.v1.ObjectMeta.annotations":             (*walker).measureAnnotations,
	"meta.v1.LabelSelector.matchLabels":          (*walker).measureLabels,
	"meta.v1.LabelSelectorRequirement.key":       (*walker).measureSelectorKey,
	"meta.v1.LabelSelectorRequirement.values":    (*walker).measureSelectorValues,
	"core.v1.NodeSelectorRequirement.key":        (*walker).measureSelectorKey,
	"core.v1.Toleration.key":                     (*walker).measureSelectorKey,
	"core.v1.Toleration.value":                   textWithin(labelValue),
	"core.v1.PodSpec.nodeSelector":               (*walker).measureLabels,
	"core.v1.ServiceSpec.selector":               (*walker).measureLabels,
	"core.v1.ReplicationControllerSpec.selector": (*walker).measureLabels,
	"core.v1.Container.name":                     textWithin(containerName),
	"core.v1.Volume.name":                        textWithin(volumeName),
	"core.v1.ServicePort.name":                   textWithin(servicePortName),
	"core.v1.ServicePort.targetPort":             textWithin(portName),
	"core.v1.ContainerPort.name":                 textWithin(portName),
	"core.v1.HTTPGetAction.port":                 textWithin(portName),
	"core.v1.TCPSocketAction.port":               textWithin(portName),
	"networking.v1.ServiceBackendPort.name":      textWithin(portName),
	"networking.v1.NetworkPolicyPort.port":       textWithin(portName),
}

func textWithin(l limit) func(*walker, *tree.Node) {
	return func(w *walker, n *tree.Node) { w.measureText(l, n) }
}

// measureObject measures what depends on the kind, and not on a field's type.
func (w *walker) measureObject(id kindID) {
	w.at(w.object, func(name *tree.Node) {
		if l, ok := w.nameLimit(id, name.Text); ok {
			w.measureText(l, name)
		}
	}, "metadata", "name")
	if w.kind.namespaced {
		w.at(w.object, func(n *tree.Node) { w.measureText(namespaceName, n) }, "metadata", "namespace")
	}
	switch id {
	case configMapKind:
		w.measureData("data", "binaryData")
	case secretKind:
		w.measureData("stringData", "data")
	case rancherClusterKind:
		w.at(w.object, func(pools *tree.Node) {
			w.each(pools, func(pool *tree.Entry) {
				w.at(pool.Value, func(n *tree.Node) { w.measureText(rancherPoolName, n) }, "name")
			})
		}, "spec", "rkeConfig", "machinePools")
	}
}

func (w *walker) nameLimit(id kindID, name string) (limit, bool) {
	l, limited := nameLimits[id.kind]
	switch {
	case id == rancherClusterKind:
		return rancherClusterName, true
	case w.kind.from != builtIn, l == jobName && isTrue(w.object.Get("spec", "manualSelector")):
		return objectName, true
	case l == statefulSetName && len(name) > limits[statefulSetNameInAPI].Max:
		return statefulSetNameInAPI, true
	default:
		return l, limited
	}
}

// measureData adds up a ConfigMap's or a Secret's values, and puts the sum on the larger of its two blocks.
func (w *walker) measureData(plainBlock, encodedBlock string) {
	var plain, encoded int
	// A Secret's stringData replaces the same key of its data.
	replaced := map[string]bool{}
	w.at(w.object, func(block *tree.Node) {
		hasEncoded := w.object.Entry(encodedBlock) != nil
		w.each(block, func(entry *tree.Entry) {
			w.measure(dataKey, len(entry.Key), true)
			plain += len(entry.Value.Text)
			if hasEncoded {
				replaced[entry.Key] = true
			}
		})
	}, plainBlock)
	w.at(w.object, func(block *tree.Node) {
		w.each(block, func(entry *tree.Entry) {
			if !replaced[entry.Key] {
				w.measure(dataKey, len(entry.Key), true)
				encoded += decodedSize(entry.Value.Text)
			}
		})
	}, encodedBlock)
	larger := plainBlock
	if encoded > plain {
		larger = encodedBlock
	}
	w.at(w.object, func(*tree.Node) { w.measure(dataSize, plain+encoded, false) }, larger)
}

func decodedSize(encoded string) int {
	return (len(encoded) - strings.Count(encoded, "=") - strings.Count(encoded, "\n") - strings.Count(encoded, "\r")) * 3 / 4
}

func (w *walker) measureLabels(labels *tree.Node) {
	w.each(labels, func(label *tree.Entry) {
		w.measure(keyName, nameLength(label.Key), true)
		w.measureText(labelValue, label.Value)
	})
}

func (w *walker) measureAnnotations(annotations *tree.Node) {
	size := 0
	w.each(annotations, func(annotation *tree.Entry) {
		w.measure(keyName, nameLength(annotation.Key), true)
		size += len(annotation.Key) + len(annotation.Value.Text)
	})
	w.measure(annotationsSize, size, false)
}

func (w *walker) measureSelectorKey(key *tree.Node) { w.measure(keyName, nameLength(key.Text), false) }

func (w *walker) measureSelectorValues(values *tree.Node) {
	w.each(values, func(value *tree.Entry) { w.measureText(labelValue, value.Value) })
}

// nameLength leaves out a key's prefix, such as example.com/.
func nameLength(key string) int { return len(key) - strings.IndexByte(key, '/') - 1 }

func (w *walker) measureText(l limit, n *tree.Node) {
	if n.Kind == tree.String {
		w.measure(l, len(n.Text), false)
	}
}

// reading is a measure that is not yet put into words.
type reading struct {
	place
	used  int
	onKey bool
}

// measure reports the current place at once when it is near its limit, and otherwise remembers it if it is the fullest.
func (w *walker) measure(l limit, used int, onKey bool) {
	fullest := &w.fullest[l]
	if isNear(l, used) {
		w.reportMeasure(l, &reading{w.place, used, onKey})
	}
	if used > fullest.used {
		kept := w.place
		kept.path = fullest.path[:0] // reuses the slot's memory
		kept.path = append(kept.path, w.path...)
		*fullest = reading{kept, used, onKey}
	}
}

func isNear(l limit, used int) bool { return used >= limits[l].Near() }

func (w *walker) reportFullest() {
	for l := range limitCount {
		fullest := &w.fullest[l]
		if fullest.used > 0 && !isNear(l, fullest.used) {
			w.reportMeasure(l, fullest)
		}
		fullest.used = 0
	}
}

func (w *walker) reportMeasure(l limit, r *reading) {
	row := &limits[l]
	if r.isCheckedLater() {
		later := *row
		later.Severity, later.Consequence = report.Warning, "Kubernetes takes the "+r.object.TextAt("kind")+", but then cannot create objects from this template."
		row = &later
	}
	kept := *r
	kept.path = slices.Clone(r.path)
	w.measures = append(w.measures, check.Measure{
		Limit: row, Used: r.used, Spot: check.Spot{File: w.doc.File, Entry: r.entry(), OnKey: r.onKey},
		Words: func() (string, string) { return kept.subject(l), kept.pointer() },
	})
}

// isCheckedLater is true for metadata that the API server validates only in the objects that a controller makes from it.
func (p *place) isCheckedLater() bool {
	path := p.path[p.objectDepth:]
	return len(path) > 3 && (path[1].Key == "volumeClaimTemplates" && path[3].Key == "metadata" ||
		path[1].Key == "jobTemplate" && path[2].Key == "metadata")
}

func (r *reading) subject(l limit) string {
	of := " of " + r.title
	switch field := r.field(); {
	case r.onKey:
		return "the key " + shorten(r.entry().Key) + " in " + tree.Dotted(r.keys()[r.objectDepth:len(r.path)-1]) + of
	case field == "metadata.name":
		return "the name" + of
	case l == dataSize:
		return "the data" + of
	default:
		return field + of
	}
}
