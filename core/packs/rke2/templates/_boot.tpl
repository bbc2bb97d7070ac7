{{/*
rke2.cloudConfig writes the #cloud-config of one node. It takes a dict, in which only role is required:

  role          server or agent
  version       an RKE2 release such as v1.33.1+rke2r1; or channel, such as v1.33 (default stable)
  cni, clusterCIDR, serviceCIDR, clusterDNS, tlsSANs (a list)
                read for servers only, and must be the same on all of them
  labels        a map
  taints        a list of key=value:Effect
  args          lists of flag=value by component: kubelet, kube-proxy, and for servers
                kube-apiserver, kube-controller-manager, kube-scheduler and etcd
  settings      further keys of config.yaml; each is a boolean, a scalar or a list
  files         a list of {path, content, permissions, base64}; with base64: true, content is decoded on the node
  manifests     a list of {name, content, base64}, which servers deploy; name ends in .yaml
  units         a list of {name, content, enable, command, dropIns: [{name, content}]}
  prepare       shell steps to run before RKE2 is installed
  finish        shell steps to run once RKE2 is up, before the signal
  signal        shell that reports $STATUS (SUCCESS or FAILURE) and $REASON (plain words, safe inside
                JSON quotes). It is tried five times. With none, nothing is sent.
  timeout       seconds for everything before the signal (default 1500); keep it below the platform's wait
  waitPort      the port of JOIN_ADDRESS that must answer before the node joins (default 6443)

Steps run in bash under `set -euo pipefail`, and the first that fails is signalled at once. They may
call `retry COMMAND…`, which tries for a minute. Pass users' text in them through quoteShell.

The result is ASCII with no ${ or {{, and it ends, with no line break, inside a file of variables. The caller
appends what only the platform knows, one "\n      NAME=value" each; rke2.variable NAME writes that up to
the value. A value is any text on one line, and needs no quoting. Steps and the signal see each as $NAME.
These are needed, from there or from a `prepare` step:

  JOIN_ADDRESS  the name or address, on ports 6443 and 9345, of the servers
  JOIN_TOKEN    the cluster's secret: take it from a secure parameter or a secret store
  FIRST_SERVER  true on the one server that starts the cluster, unless one answers at JOIN_ADDRESS; unset or anything else on the others
  PUBLIC_NAMES  optional: more names for a server's certificate, with spaces between
*/}}
{{- define "rke2.cloudConfig" -}}
#cloud-config
runcmd:
  - [/etc/rke2-boot/boot.sh]
write_files:
  - path: /etc/rancher/rke2/config.yaml
    permissions: "0600"
    content: |
      {{- include "rke2.config" . | nindent 6 }}
  {{- range .files }}
  {{- include "rke2.file" . }}
  {{- end }}
  {{- if eq .role "server" }}
  {{- range .manifests }}
  {{- include "rke2.file" (dict "path" (print "/var/lib/rancher/rke2/server/manifests/" (asTyped .name)) "content" .content "base64" .base64 "permissions" "0600") }}
  {{- end }}
  {{- end }}
  {{- range .units }}
  {{- $path := print "/etc/systemd/system/" (asTyped .name) }}
  {{- if .content }}
  {{- include "rke2.file" (dict "path" $path "content" .content) }}
  {{- end }}
  {{- range .dropIns }}
  {{- include "rke2.file" (dict "path" (print $path ".d/" (asTyped .name)) "content" .content) }}
  {{- end }}
  {{- end }}
  {{- include "rke2.file" (dict "path" "/etc/rke2-boot/boot.sh" "content" (include "rke2.script" .) "permissions" "0700") }}
  - path: /etc/rke2-boot/variables
    permissions: "0600"
    content: |
      ROLE={{ .role }}
{{- end }}

{{- define "rke2.variable" }}
      {{ . }}=
{{- end }}

{{- define "rke2.file" }}
  - path: {{ quoteYaml .path }}
    permissions: {{ asTyped .permissions | default "0644" | quoteYaml }}
    encoding: gz+b64
    content: {{ if .base64 }}{{ asTyped .content | b64dec | gzipBase64 }}{{ else }}{{ gzipBase64 .content }}{{ end }}
{{- end }}

{{- define "rke2.config" -}}
token-file: /etc/rke2-boot/token
{{- $labels := list }}
{{- range $name, $text := .labels }}
{{- $labels = append $labels (print $name "=" (asTyped $text)) }}
{{- end }}
{{- $settings := dict "node-label" $labels "node-taint" .taints }}
{{- $components := list "kubelet" "kube-proxy" }}
{{- if eq .role "server" }}
{{- $components = concat $components (list "kube-apiserver" "kube-controller-manager" "kube-scheduler" "etcd") }}
{{- $_ := set $settings "cni" .cni }}
{{- $_ = set $settings "cluster-cidr" .clusterCIDR }}
{{- $_ = set $settings "service-cidr" .serviceCIDR }}
{{- $_ = set $settings "cluster-dns" .clusterDNS }}
{{- $_ = set $settings "tls-san" .tlsSANs }}
{{- end }}
{{- range $components }}
{{- $_ := set $settings (print . "-arg") (get ($.args | default dict) .) }}
{{- end }}
{{- range $key, $setting := .settings }}
{{- $_ := set $settings $key $setting }}
{{- end }}
{{- range $key, $setting := $settings }}
{{- if kindIs "bool" $setting }}
{{ $key }}: {{ $setting }}
{{- else if kindIs "slice" $setting }}
{{- if $setting }}
{{ $key }}:
{{- range $setting }}
  - {{ quoteYaml . }}
{{- end }}
{{- end }}
{{- else if asTyped $setting }}
{{ $key }}: {{ quoteYaml $setting }}
{{- end }}
{{- end }}
{{- end }}
