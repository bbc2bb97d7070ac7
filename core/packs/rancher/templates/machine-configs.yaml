{{- include "rancher.eachPool" (dict "root" . "template" "rancher.machineConfig") }}

{{- define "rancher.machineConfig" }}
---
apiVersion: rke-machine-config.cattle.io/v1
kind: {{ .provider.kind }}
metadata:
  name: {{ quote .configName }}
  namespace: fleet-default
  {{- include "rancher.fields" (dict "from" .pool "fields" .provider.fields) }}
  {{- if eq .provider.kind "Amazonec2Config" }}
    {{- include "rancher.securityGroups" .pool }}
  {{- end }}
{{- end }}

{{- define "rancher.securityGroups" }}
  {{- $groups := .securityGroup }}
  {{- if not $groups }}
    {{- $groups = .securityGroups | default list }}
  {{- end }}
  {{- if not (kindIs "slice" $groups) }}
    {{- $groups = list $groups }}
  {{- end }}
  {{- if and (include "rancher.isOn" .createSecurityGroup) (not (has "rancher-nodes" $groups)) }}
    {{- $groups = prepend $groups "rancher-nodes" }}
  {{- end }}
  {{- with $groups }}
securityGroup:{{ include "rancher.value" (dict "value" . "type" "strings") }}
  {{- end }}
{{- end }}
