package kubernetes

import (
	"encoding/base64"
	"fmt"
	"strings"
)

// Manifests for the tables below. The object's name is NAME, or starts with FILL.
const podSpec = "containers: [{name: a, image: a}]"

func object(apiVersion, kind, metadata, rest string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {%s}, %s}", apiVersion, kind, metadata, rest)
}

func configMap(metadata, rest string) string {
	return object("v1", "ConfigMap", "name: NAME, "+metadata, rest)
}

func secret(rest string) string { return object("v1", "Secret", "name: NAME", rest) }
func widget(rest string) string { return object("example.com/v1", "Widget", "name: NAME", rest) }
func pod(spec string) string {
	return object("v1", "Pod", "name: NAME", "spec: {"+podSpec+", "+spec+"}")
}
func service(spec string) string {
	return object("v1", "Service", "name: NAME", "spec: {"+spec+"}")
}

func container(fields string) string {
	return object("v1", "Pod", "name: NAME", "spec: {containers: [{name: a, image: a, "+fields+"}]}")
}

func workload(kind, name, spec string) string {
	return object("apps/v1", kind, "name: "+name,
		"spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {"+podSpec+"}}, "+spec+"}")
}

const jobSpec = "template: {metadata: {labels: {a: b}}, spec: {restartPolicy: Never, " + podSpec + "}}"

func cronJob(name, jobMetadata string) string {
	return object("batch/v1", "CronJob", "name: "+name, `spec: {schedule: "@daily", jobTemplate: {metadata: {`+jobMetadata+"}, spec: {"+jobSpec+"}}}")
}

func cpu(quantity string) string { return container("resources: {limits: {cpu: " + quantity + "}}") }

// verdict says who refuses a manifest.
type verdict struct{ clientSide, serverSide bool }

var (
	accepted      = verdict{}
	refusedByBoth = verdict{true, true}
)

// fieldCases give what Check must find, as summarise writes it.
var fieldCases = []struct{ manifest, want string }{
	{pod("hostname: null, volumes: null, nodeSelector: {a: null}"), ""},
	{pod("hostnam: a"), "warning ignored/dropped /spec/hostnam hostname"},
	{pod("hostnam: a, hostname: a"), "warning ignored/dropped /spec/hostnam"},
	{pod("zzz: null"), "warning ignored/dropped /spec/zzz"},
	{pod("zzz: {a: {b: 1}}"), "warning ignored/dropped /spec/zzz"},
	{configMap("label: {a: b}", ""), "warning ignored/dropped /metadata/label labels"},
	{container("resources: {limit: {cpu: 1}}"), "warning ignored/dropped /spec/containers/0/resources/limit limits"},
	{container("ImagePullPolicy: Never"), "warning ignored/dropped /spec/containers/0/ImagePullPolicy imagePullPolicy"},
	{pod("volumes: {}"), "error type/mismatch /spec/volumes"},
	{pod("affinity: []"), "error type/mismatch /spec/affinity"},
	{pod(`affinity: ""`), "error type/mismatch /spec/affinity"},
	{pod(`hostPID: "true"`), "error type/mismatch /spec/hostPID"},
	{pod("hostPID: yes"), ""},
	{pod("activeDeadlineSeconds: 1e+06"), ""},
	{pod("activeDeadlineSeconds: 2.0"), ""},
	{pod("activeDeadlineSeconds: 1.5"), "error type/mismatch /spec/activeDeadlineSeconds"},
	{pod(`activeDeadlineSeconds: "5"`), "error type/mismatch /spec/activeDeadlineSeconds"},
	{workload("Deployment", "NAME", "replicas: 2147483647"), ""},
	{workload("Deployment", "NAME", "replicas: 2147483648"), "error type/mismatch /spec/replicas"},
	{container("args: [null]"), ""},
	{container("args: [80]"), "error type/mismatch /spec/containers/0/args/0 quote"},
	{configMap("", "data: {a/b: Y}"), "error type/mismatch /data/a~1b quote"},
	{configMap("", "data: {a: [b]}"), "error type/mismatch /data/a quote"},
	{configMap("", "data: {a: 2024-01-02}"), ""},
	{configMap("labels: {a: 1.0}", ""), "error type/mismatch /metadata/labels/a quote"},
	{configMap("creationTimestamp: null", ""), ""},
	{configMap("creationTimestamp: 2024-01-02T15:04:05Z", ""), ""},
	{configMap("creationTimestamp: today", ""), "error type/mismatch /metadata/creationTimestamp"},
	{service("ports: [{port: 80, targetPort: http}]"), ""},
	{service("ports: [{port: 80, targetPort: 8e1}]"), ""},
	{service("ports: [{port: 80, targetPort: 1.5}]"), "error type/mismatch /spec/ports/0/targetPort"},
	{service("ports: [{port: 80, targetPort: true}]"), "error type/mismatch /spec/ports/0/targetPort"},
	{cpu("0.5"), ""},
	{cpu("500m"), ""},
	{cpu(`" 1e3 "`), ""},
	{cpu("1.Gi"), ""},
	{cpu("null"), ""},
	{cpu(`""`), "error type/mismatch /spec/containers/0/resources/limits/cpu"},
	{cpu("1GB"), "error type/mismatch /spec/containers/0/resources/limits/cpu"},
	{cpu("1K"), "error type/mismatch /spec/containers/0/resources/limits/cpu"},
	{cpu("1e"), "error type/mismatch /spec/containers/0/resources/limits/cpu"},
	{cpu("true"), "error type/mismatch /spec/containers/0/resources/limits/cpu"},
	{secret(`data: {a: "YQ==\n", b: "", c: null}`), ""},
	{secret("data: {a: YQ}"), "error type/mismatch /data/a"},
	{secret("data: {a: 1234}"), "error type/mismatch /data/a quote"},
	{secret("data: {a: 123}"), "error type/mismatch /data/a"},
	{widget("text: a, nullable: null, defaulted: null, count: 3e9, ratio: 1, port: 5%, status: null"), ""},
	{widget("txet: a"), "warning ignored/dropped /txet text"},
	{widget("zzz: null"), "warning ignored/dropped /zzz"},
	{widget("text: null"), "warning type/mismatch /text"},
	{widget("map: {a: null}"), "warning type/mismatch /map/a"},
	{widget("list: [null]"), "error type/mismatch /list/0"},
	{widget("count: 1.5"), "error type/mismatch /count"},
	{widget("port: true"), "error type/mismatch /port"},
	{widget("map: {a: 1}"), "error type/mismatch /map/a quote"},
	{widget("free: {a: 1}, anything: [{a: 1}], open: {a: {b: 1}}, openList: [{a: 1}]"), ""},
	{widget("anything: null"), ""},
	{widget("bare: {a: 1}"), "warning ignored/dropped /bare/a"},
	{widget("open: {closed: {a: 1}}"), "warning ignored/dropped /open/closed/a"},
	{widget("embedded: {apiVersion: v1, kind: A, metadata: {name: a}, spec: 1}"), ""},
	{widget("embedded: {apiVersion: v1, kind: A, metadata: {nme: a}}"), "warning ignored/dropped /embedded/metadata/nme name"},
	{"{apiVersion: v1, kind: List, items: [" + pod("zzz: 1") + "]}", "warning ignored/dropped /items/0/spec/zzz"},
}

// limitCase is a manifest in which FILL stands for text, and BASE64 for its encoding.
// The text and what else the limit counts, which is taken, add up to the size under test.
type limitCase struct {
	limit    limit
	manifest string
	taken    int
}

func named253(apiVersion, kind, rest string) limitCase {
	return limitCase{objectName, object(apiVersion, kind, "name: FILL", rest), 0}
}

const claimSpec = "accessModes: [ReadWriteOnce], resources: {requests: {storage: 1}}"

var limitCases = []limitCase{
	named253("v1", "ConfigMap", ""),
	named253("v1", "Secret", ""),
	named253("v1", "ServiceAccount", ""),
	named253("v1", "Pod", "spec: {"+podSpec+"}"),
	named253("v1", "PersistentVolumeClaim", "spec: {"+claimSpec+"}"),
	named253("v1", "PersistentVolume", "spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1}, hostPath: {path: /a}}"),
	named253("storage.k8s.io/v1", "StorageClass", "provisioner: a"),
	named253("networking.k8s.io/v1", "Ingress", "spec: {rules: [{host: a}]}"),
	named253("networking.k8s.io/v1", "IngressClass", "spec: {controller: example.com/a}"),
	named253("networking.k8s.io/v1", "NetworkPolicy", "spec: {podSelector: {}}"),
	named253("scheduling.k8s.io/v1", "PriorityClass", "value: 1"),
	named253("autoscaling/v2", "HorizontalPodAutoscaler", "spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}"),
	named253("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", ""),
	named253("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", ""),
	named253("batch/v1", "Job", "spec: {manualSelector: true, selector: {matchLabels: {a: b}}, "+jobSpec+"}"),
	named253("example.com/v1", "Widget", ""),
	{objectName, workload("Deployment", "FILL", ""), 0},
	{objectName, workload("DaemonSet", "FILL", ""), 0},
	{objectName, workload("ReplicaSet", "FILL", ""), 0},
	{namespaceName, object("v1", "Namespace", "name: FILL", ""), 0},
	{namespaceName, configMap("namespace: FILL", ""), 0},
	{serviceName, object("v1", "Service", "name: FILL", "spec: {ports: [{port: 80}]}"), 0},
	{jobName, object("batch/v1", "Job", "name: FILL", "spec: {"+jobSpec+"}"), 0},
	{cronJobName, cronJob("FILL", ""), 0},
	{statefulSetName, workload("StatefulSet", "FILL", ""), 0},
	{statefulSetNameInAPI, workload("StatefulSet", "FILL", ""), 0},
	{containerName, pod("initContainers: [{name: FILL, image: a}]"), 0},
	{volumeName, pod("volumes: [{name: FILL, emptyDir: {}}]"), 0},
	{volumeName, strings.Replace(workload("StatefulSet", "NAME", ""), podSpec, podSpec+", volumes: [{name: FILL, emptyDir: {}}]", 1), 0},
	{servicePortName, service("ports: [{name: FILL, port: 80}]"), 0},
	{portName, service("ports: [{port: 80, targetPort: FILL}]"), 0},
	{portName, container("ports: [{name: FILL, containerPort: 80}]"), 0},
	{portName, container("livenessProbe: {httpGet: {port: FILL}}"), 0},
	{portName, container("livenessProbe: {tcpSocket: {port: FILL}}"), 0},
	{portName, object("networking.k8s.io/v1", "Ingress", "name: NAME", "spec: {defaultBackend: {service: {name: a, port: {name: FILL}}}}"), 0},
	{portName, object("networking.k8s.io/v1", "NetworkPolicy", "name: NAME", "spec: {podSelector: {}, ingress: [{ports: [{port: FILL}]}]}"), 0},
	{labelValue, configMap("labels: {a: FILL}", ""), 0},
	{labelValue, object("example.com/v1", "Widget", "name: NAME, labels: {a: FILL}", ""), 0},
	{labelValue, strings.Replace(workload("Deployment", "NAME", ""), "{labels: {", "{labels: {c: FILL, ", 1), 0},
	{labelValue, service("ports: [{port: 80}], selector: {a: FILL}"), 0},
	{labelValue, pod("nodeSelector: {a: FILL}"), 0},
	{labelValue, pod("tolerations: [{key: a, value: FILL}]"), 0},
	{labelValue, object("policy/v1", "PodDisruptionBudget", "name: NAME", "spec: {selector: {matchLabels: {a: FILL}}}"), 0},
	{labelValue, object("policy/v1", "PodDisruptionBudget", "name: NAME", "spec: {selector: {matchExpressions: [{key: a, operator: In, values: [FILL]}]}}"), 0},
	{labelValue, cronJob("NAME", "labels: {a: FILL}"), 0},
	{labelValue, workload("StatefulSet", "NAME", "volumeClaimTemplates: [{metadata: {name: a, labels: {a: FILL}}, spec: {"+claimSpec+"}}]"), 0},
	{keyName, configMap("labels: {example.com/FILL: a}", ""), 0},
	{keyName, configMap("annotations: {FILL: a}", ""), 0},
	{keyName, pod("tolerations: [{key: FILL, operator: Exists}]"), 0},
	{keyName, object("policy/v1", "PodDisruptionBudget", "name: NAME", "spec: {selector: {matchExpressions: [{key: FILL, operator: Exists}]}}"), 0},
	{keyName, pod("affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: FILL, operator: Exists}]}]}}}"), 0},
	{annotationsSize, configMap("annotations: {a: FILL, b: é}", ""), 4},
	{dataKey, configMap("", "data: {FILL: a}"), 0},
	{dataKey, secret("data: {FILL: YQ==}"), 0},
	{dataSize, configMap("", "data: {a: FILL}, binaryData: {b: YQ==}"), 1},
	{dataSize, secret("data: {a: BASE64, b: YWJj}, stringData: {b: x}"), 1},
}

// sized gives the manifest at a size, with text that starts with name so that objects' names differ.
func (c limitCase) sized(name string, size int) string {
	fill := name + strings.Repeat("x", size-c.taken-len(name))
	return strings.NewReplacer("FILL", fill, "BASE64", base64.StdEncoding.EncodeToString([]byte(fill))).Replace(c.manifest)
}
