{{- $table := .Files.Get "fields.yaml" | fromYaml }}
{{- $cluster := .Values.cluster | default dict }}
{{- $rke := .Values.rke | default dict }}
{{- $annotations := $cluster.annotations | default dict }}
{{- $pinsId := and .Values.clusterMembers (not (hasKey $annotations "provisioning.cattle.io/management-cluster-name")) }}
{{- $charts := $rke.chartValues | default dict }}
{{- $rancherValues := and (not (hasKey $charts "rancher")) .Values.rancherValues -}}
apiVersion: provisioning.cattle.io/v1
kind: Cluster
metadata:
  name: {{ include "rancher.clusterName" . | quote }}
  namespace: fleet-default
  {{- with $cluster.labels }}
  labels:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- if or $annotations $pinsId }}
  annotations:
    {{- with $annotations }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
    {{- if $pinsId }}
    provisioning.cattle.io/management-cluster-name: {{ include "rancher.clusterId" . | quote }}
    {{- end }}
  {{- end }}
spec:
  {{- with include "rancher.fields" (dict "from" .Values "fields" $table.spec "spellings" $table.spellings) }}
  {{- trimPrefix "\n" . | nindent 2 }}
  {{- end }}
  {{- with include "rancher.fields" (dict "from" $rke "fields" $table.specFromRke) }}
  {{- trimPrefix "\n" . | nindent 2 }}
  {{- end }}
  rkeConfig:
    {{- if or $charts $rancherValues }}
    chartValues:
      {{- with $charts }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      {{- with $rancherValues }}
      rancher:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    {{- end }}
    {{- with include "rancher.fields" (dict "from" $rke "fields" $table.rkeConfig "spellings" $table.spellings) }}
    {{- trimPrefix "\n" . | nindent 4 }}
    {{- end }}
    machinePools:
      {{- include "rancher.eachPool" (dict "root" . "template" "rancher.machinePool" "table" $table) | default " []" }}

{{- define "rancher.machinePool" }}
      - name: {{ quote .name }}
        {{- with include "rancher.fields" (dict "from" .pool "fields" .table.pool "spellings" .table.spellings) }}
        {{- trimPrefix "\n" . | nindent 8 }}
        {{- end }}
        machineConfigRef:
          kind: {{ .provider.kind }}
          name: {{ quote .configName }}
{{- end }}
