{{/* heat.boot is the #cloud-config of a pool's servers. */}}
{{- define "heat.boot" }}
{{- $v := .c.v }}
{{- $taints := list }}
{{- range asList .spec.taints }}
{{- $taints = append $taints (print (asTyped (valueAt . "key")) "=" (asTyped (valueAt . "value")) ":" (asTyped (valueAt . "effect") | default "NoSchedule")) }}
{{- end }}
{{- $node := dict "role" "agent" "labels" (asMap .spec.labels) "taints" $taints }}

{{- $version := asTyped $v.kubernetesVersion }}
{{- if contains "+rke2r" $version }}
{{- $_ := set $node "version" $version }}
{{- else if regexMatch `^v?1\.[0-9]+$` $version }}
{{- $_ := set $node "channel" (print "v" (trimPrefix "v" $version)) }}
{{- else if and $version (eq .id (first .c.pools).id) }}
{{- diagnose "schema/invalid" "error" $v.kubernetesVersion (print $version " is no version of RKE2. Write a minor version such as 1.33, or a release such as v1.33.1+rke2r1.") }}
{{- end }}

{{- if eq .role "server" }}
{{- $_ := set $node "role" "server" }}
{{- $_ = set $node "cni" .c.cloud.cni }}
{{- $_ = set $node "tlsSANs" (asList .c.cloud.apiNames) }}
{{- $_ = set $node "clusterCIDR" $v.podCIDR }}
{{- $_ = set $node "serviceCIDR" $v.serviceCIDR }}
{{- $_ = set $node "clusterDNS" (cidrHost $v.serviceCIDR 10) }}
{{- else if eq .role "block-storage" }}
{{- $_ := set $node "prepare" (list (include "heat.mount" .)) }}
{{- end }}

{{- if .waits }}
{{- /* The script gives up a minute before the wait does, so that the stack learns why. */}}
{{- $_ := set $node "timeout" (max 30 (sub .timeout 60)) }}
{{- $_ = set $node "signal" (include "heat.signal" .) }}
{{- end }}
{{- include "rke2.cloudConfig" $node }}
{{- end }}

{{/* NOTIFY is the handle's curl command, in shell syntax. The id makes a retried signal count once. */}}
{{- define "heat.signal" }}    bash -c "$NOTIFY \"\$@\"" notify --fail --silent --show-error --max-time 30 \
      --data-binary "{\"status\": \"$STATUS\", \"reason\": \"$REASON\", \"id\": \"$NODE_NAME\"}"
{{- end }}
