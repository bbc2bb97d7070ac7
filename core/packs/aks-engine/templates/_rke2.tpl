{{/* The model's Kubernetes settings, in RKE2's terms. */}}

{{- define "aks.cni" }}
{{- if has (asTyped .networkPolicy) (list "calico" "cilium") }}{{ .networkPolicy }}
{{- else if has (asTyped .networkPlugin) (list "flannel" "cilium") }}{{ .networkPlugin }}
{{- else }}canal{{ end }}
{{- end }}

{{- define "aks.ipv4" }}{{ if contains "," (asTyped .) }}{{ regexFind "[0-9]+(\\.[0-9]+){3}(/[0-9]+)?" (asTyped .) }}{{ else }}{{ asTyped . }}{{ end }}{{ end }}
{{- define "aks.podRange" }}{{ include "aks.ipv4" .clusterSubnet | default "10.244.0.0/16" }}{{ end }}
{{- define "aks.serviceRange" }}{{ include "aks.ipv4" .serviceCidr | default "10.0.0.0/16" }}{{ end }}

{{/* A YAML list of name=value from maps of flags. Of two with one name, the later wins. */}}
{{- define "aks.flags" }}
{{- $flags := dict }}
{{- range . }}
  {{- if kindIs "map" . }}
    {{- range $name, $value := . }}{{ $_ := set $flags (trimPrefix "--" $name) $value }}{{ end }}
  {{- end }}
{{- end -}}
[{{ $comma := "" }}{{ range $name, $value := $flags }}{{ $comma }}{{ $comma = ", " }}{{ printf "%s=%s" $name (asTyped $value) | quoteYaml }}{{ end }}]
{{- end }}

{{/* A group's flags for each component, as YAML. */}}
{{- define "aks.args" }}
{{- $kube := .model.kube }}
{{- $kubelet := dict }}
{{- with $kube.maxPods }}{{ $_ := set $kubelet "max-pods" . }}{{ end }}
{{- with $kube.gchighthreshold }}{{ $_ := set $kubelet "image-gc-high-threshold" . }}{{ end }}
{{- with $kube.gclowthreshold }}{{ $_ := set $kubelet "image-gc-low-threshold" . }}{{ end }}
{{- $own := asMap .profile.kubernetesConfig -}}
kubelet: {{ include "aks.flags" (list $kubelet $kube.kubeletConfig $own.kubeletConfig) }}
{{- with $kube.kubeProxyMode }}
kube-proxy: {{ include "aks.flags" (list (dict "proxy-mode" .)) }}
{{- end }}
{{- if .isMaster }}
{{- $aad := .model.aad }}
{{- $login := dict }}
{{- if $aad.serverAppID }}
  {{- $login = dict "oidc-client-id" (printf "spn:%s" (asTyped $aad.serverAppID)) "oidc-username-claim" "oid" "oidc-groups-claim" "groups"
    "oidc-issuer-url" (printf "https://sts.windows.net/%s/" (asTyped $aad.tenantID)) }}
{{- end }}
kube-apiserver: {{ include "aks.flags" (list $login $kube.apiServerConfig) }}
kube-controller-manager: {{ include "aks.flags" (list $kube.controllerManagerConfig) }}
kube-scheduler: {{ include "aks.flags" (list $kube.schedulerConfig) }}
{{- with int $kube.etcdStorageLimitGB }}
etcd: [quota-backend-bytes={{ mul . 1073741824 }}]
{{- end }}
{{- end }}
{{- end }}

{{/* The release to install, as YAML. RKE2's first is 1.18. */}}
{{- define "aks.release" }}
{{- $given := .orchestratorVersion | default .orchestratorRelease }}
{{- $number := asTyped $given | trimPrefix "v" }}
{{- if not $number -}}
channel: stable
{{- else if not (regexMatch "^1\\.(1[89]|[2-9][0-9])(\\.[0-9]+)?$" $number) }}
  {{- include "aks.unsupported" (list $given (printf "RKE2 has no Kubernetes %s, so its stable release is installed. Choose 1.18 or later." $number)) -}}
channel: stable
{{- else if eq (len (splitList "." $number)) 3 -}}
version: v{{ $number }}+rke2r1
{{- else -}}
channel: v{{ $number }}
{{- end }}
{{- end }}

{{- define "aks.manifest.cloud" -}}
apiVersion: helm.cattle.io/v1
kind: HelmChart
metadata: {name: cloud-provider-azure, namespace: kube-system}
spec:
  repo: https://raw.githubusercontent.com/kubernetes-sigs/cloud-provider-azure/master/helm/repo
  chart: cloud-provider-azure
  targetNamespace: kube-system
  bootstrap: true
  valuesContent: |
    infra: {clusterName: kubernetes}
    cloudControllerManager:
      allocateNodeCidrs: "false"
      configureCloudRoutes: "false"
      nodeSelector: {node-role.kubernetes.io/control-plane: "true"}
{{ end }}

{{- define "aks.manifest.admins" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: aad-admins}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: {{ quoteYaml . }}}]
{{ end }}
