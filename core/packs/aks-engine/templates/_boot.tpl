{{/*
A machine boots in two halves. customData has all that is no secret, compressed. The join extension
brings the secrets in its protected settings, and then waits for the boot's result, as the deployment does.
*/}}

{{/* Each part is a plain string, so no expression grows with the data. */}}
{{- define "aks.boot.variables" }}
{{- $parts := include "aks.cloudConfig" . | gzipBase64 | chunks 20000 }}
{{- range $i, $part := $parts }}
    "{{ $.id }}Data{{ $i }}": "{{ $part }}",
{{- end }}
    "{{ .id }}Data": "[concat({{ range $i, $_ := $parts }}{{ if $i }}, {{ end }}variables('{{ $.id }}Data{{ $i }}'){{ end }})]",
{{- end }}

{{- define "aks.cloudConfig" }}
{{- $kube := .model.kube }}
{{- $linux := .model.linux }}
{{- $files := list }}
{{- $prepare := list (include "aks.step.deployment" .) }}
{{- if kindIs "map" .profile.sysctldConfig }}
  {{- $lines := "" }}
  {{- range $name, $value := .profile.sysctldConfig }}{{ $lines = printf "%s%s = %s\n" $lines $name (asTyped $value) }}{{ end }}
  {{- $files = append $files (dict "path" "/etc/sysctl.d/90-cluster.conf" "content" $lines) }}
  {{- $prepare = append $prepare "sysctl --load /etc/sysctl.d/90-cluster.conf" }}
{{- end }}
{{- if kindIs "bool" $linux.enableUnattendedUpgrades }}
  {{- $files = append $files (dict "path" "/etc/apt/apt.conf.d/99periodic" "content" (printf "APT::Periodic::Unattended-Upgrade \"%s\";\n" (ternary "1" "0" $linux.enableUnattendedUpgrades))) }}
{{- end }}
{{- if $linux.runUnattendedUpgradesOnBootstrap }}
  {{- $prepare = append $prepare "retry apt-get update\nretry unattended-upgrade" }}
{{- end }}

{{- $release := include "aks.release" .model.orchestrator | fromYaml }}
{{- $args := include "aks.args" . | fromYaml }}
{{- /* Azure stops an extension after 90 minutes, and a machine also waits for those that join before it. */}}
{{- $node := dict "version" $release.version "channel" $release.channel "args" $args "files" $files "timeout" 5100
  "signal" "    echo \"$STATUS: $REASON\" >/etc/rke2-boot/result" }}
{{- if .isMaster }}
  {{- $manifests := list (dict "name" "cloud-provider-azure.yaml" "content" (include "aks.manifest.cloud" .)) }}
  {{- with .model.aad.adminGroupID }}
    {{- $manifests = append $manifests (dict "name" "aad-admins.yaml" "content" (include "aks.manifest.admins" .)) }}
  {{- end }}
  {{- $disabled := list }}
  {{- range asList $kube.addons }}
    {{- if kindIs "map" . }}
      {{- $name := asTyped .name }}
      {{- $isOff := include "aks.isFalse" .enabled }}
      {{- $isBuiltIn := has $name (list "coredns" "metrics-server") }}
      {{- if and $isBuiltIn (or $isOff .data) }}{{ $disabled = append $disabled (printf "rke2-%s" $name) }}{{ end }}
      {{- if $isOff }}
      {{- else if not .data }}
        {{- if not $isBuiltIn }}
          {{- include "aks.unsupported" (list . (printf "The add-on %s is not installed, because this pack has no manifest for it. Give one, in base64, as its data." $name)) }}
        {{- end }}
      {{- else if not (regexMatch "^[A-Za-z0-9._-]+$" $name) }}
        {{- include "aks.invalid" (list .name "An add-on's name becomes a file's name, so it takes only letters, digits, dots, hyphens and underscores.") }}
      {{- else if hasPrefix "illegal base64" (asTyped .data | b64dec) }}
        {{- include "aks.invalid" (list .data "An add-on's data must be its manifest in base64.") }}
      {{- else }}
        {{- $manifests = append $manifests (dict "name" (printf "addon-%s.yaml" $name) "content" .data "base64" true) }}
      {{- end }}
    {{- end }}
  {{- end }}
  {{- $prepare = append $prepare "mkdir -p /etc/kubernetes\n(umask 077 && base64 -d <<<\"$CLOUD_CONFIG\" >/etc/kubernetes/azure.json)" }}
  {{- if int $kube.etcdDiskSizeGB }}{{ $prepare = append $prepare (include "aks.step.etcdDisk" .) }}{{ end }}
  {{- $services := include "aks.serviceRange" $kube }}
  {{- include "rke2.cloudConfig" (merge (dict "role" "server" "prepare" $prepare "manifests" $manifests
    "cni" (include "aks.cni" $kube) "clusterCIDR" (include "aks.podRange" $kube) "serviceCIDR" $services
    "clusterDNS" (include "aks.ipv4" $kube.dnsServiceIP | default (cidrHost $services 10))
    "tlsSANs" (append (asList .profile.subjectAltNames) .balancer)
    "taints" (list "node-role.kubernetes.io/control-plane=true:NoSchedule")
    "settings" (dict "cloud-provider-name" "external" "disable-cloud-controller" true "disable" $disabled)) $node) }}
{{- else }}
  {{- $labels := dict "agentpool" .pool.name }}
  {{- if kindIs "map" .pool.customNodeLabels }}
    {{- range $name, $value := .pool.customNodeLabels }}{{ $_ := set $labels $name $value }}{{ end }}
  {{- end }}
  {{- include "rke2.cloudConfig" (merge (dict "role" "agent" "prepare" $prepare "labels" $labels "settings" (dict "cloud-provider-name" "external")) $node) }}
{{- end }}
{{ end }}

{{- define "aks.step.deployment" -}}
until [ -e /etc/rke2-boot/deployment ]; do sleep 2; done
# shellcheck source=/dev/null
. /etc/rke2-boot/deployment
{{- end }}

{{- define "aks.step.etcdDisk" -}}
disk=/dev/disk/azure/scsi1/lun0
[ -e "$disk" ] || disk=/dev/disk/azure/data/by-lun/0
blkid "$disk" || mkfs.ext4 -L etcd "$disk"
mkdir -p /var/lib/rancher/rke2/server/db
echo 'LABEL=etcd /var/lib/rancher/rke2/server/db ext4 defaults 0 2' >>/etc/fstab
mount /var/lib/rancher/rke2/server/db
{{- end }}

{{/* The end of the join script, after the line that holds the deployment's values. */}}
{{- define "aks.join.script" }}
END
mv /etc/rke2-boot/deployment.new /etc/rke2-boot/deployment
until [ -s /etc/rke2-boot/result ]; do sleep 2; done
cat /etc/rke2-boot/result
grep -q ^SUCCESS /etc/rke2-boot/result
{{ end }}

{{- define "aks.join.variables" -}}
"joinStart": "#!/bin/sh\nset -eu\numask 077\nmkdir -p /etc/rke2-boot\ncat >/etc/rke2-boot/deployment.new <<'END'\n",
"joinEnd": {{ include "aks.join.script" . | quoteJson }},
{{- end }}

{{/*
What may hold any character comes in base64. A server joins the first one directly,
because Azure's internal load balancer does not answer its own pool.
*/}}
{{- define "aks.join" -}}
"publisher": "Microsoft.Azure.Extensions",
"type": "CustomScript",
"typeHandlerVersion": "2.1",
"autoUpgradeMinorVersion": true,
"protectedSettings": {
  "script": "[base64(concat(variables('joinStart'), 'JOIN_TOKEN=$(base64 -d <<<', base64(parameters('clusterToken')), ') JOIN_ADDRESS=', {{ if .isMaster -}}
    variables('masterAddresses')[0], ' FIRST_SERVER=', if(equals(copyIndex(), 0), 'true', 'false'), ' PUBLIC_NAMES=', {{ include "aks.apiHost" .model }}, ' CLOUD_CONFIG=', base64(string(variables('cloudConfig')))
  {{- else }}variables('internalAddress'){{ end }}, variables('joinEnd')))]"
}
{{- end }}
