{{- define "rancher.clusterName" }}
  {{- include "rancher.text" (required "Set cluster.name." (.Values.cluster).name) }}
{{- end }}

{{- /*
The id under which Rancher keeps the cluster's members. Rancher picks one unless an annotation names it,
so a cluster with members gets that annotation.
*/}}
{{- define "rancher.clusterId" }}
  {{- with index ((.Values.cluster).annotations | default dict) "provisioning.cattle.io/management-cluster-name" }}
    {{- . }}
  {{- else }}c-m-{{ printf "fleet-default/%s" (include "rancher.clusterName" .) | sha256sum | trunc 8 }}
  {{- end }}
{{- end }}

{{- /* Includes .template once for each pool. A provider with no file, such as custom, has no pools. */}}
{{- define "rancher.eachPool" }}
  {{- $root := .root }}
  {{- with $root.Files.Get (printf "providers/%s.yaml" ($root.Values.cloudprovider | default "custom")) }}
    {{- $provider := fromYaml . }}
    {{- range $root.Values.nodepools }}
      {{- include "rancher.onePool" (dict "each" $ "provider" $provider "pool" .) }}
    {{- end }}
    {{- with $root.Values.nodepool }}
      {{- include "rancher.onePool" (dict "each" $ "provider" $provider "pool" .) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- /* Every cluster's machine configs share one namespace, so their names start with the cluster's. */}}
{{- define "rancher.onePool" }}
  {{- $name := include "rancher.text" (required "Give each node pool a name." (.pool).name) }}
  {{- $configName := printf "%s-%s" (include "rancher.clusterName" .each.root) $name }}
  {{- include .each.template (dict "pool" .pool "provider" .provider "table" .each.table "name" $name "configName" $configName) }}
{{- end }}
