{{- if include "rancher.isOn" (.Values.monitoring).enabled }}
{{- $clusterName := include "rancher.clusterName" . }}
{{- $values := .Values.monitoring.values }}
{{- if kindIs "string" $values }}
  {{- $values = fromYaml $values }}
  {{- with $values.Error }}
    {{- fail (printf "monitoring.values must be a YAML map: %s" .) }}
  {{- end }}
{{- end }}
{{- range $chart := list "monitoring-crd" "monitoring" }}
---
apiVersion: management.cattle.io/v3
kind: ManagedChart
metadata:
  name: {{ printf "%s-%s" $chart $clusterName | quote }}
  namespace: fleet-default
spec:
  repoName: rancher-charts
  chart: rancher-{{ $chart }}
  releaseName: rancher-{{ $chart }}
  defaultNamespace: cattle-monitoring-system
  {{- with $.Values.monitoring.version }}
  version: {{ include "rancher.text" . | quote }}
  {{- end }}
  {{- with $values }}
  values:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- if eq $chart "monitoring" }}
  {{- /* The chart patches its own webhooks once they run, which Fleet would report as drift. */}}
  diff:
    comparePatches:
      {{- range list "Mutating" "Validating" }}
      - apiVersion: admissionregistration.k8s.io/v1
        kind: {{ . }}WebhookConfiguration
        name: rancher-monitoring-admission
        jsonPointers: [/webhooks/0/failurePolicy]
      {{- end }}
  {{- end }}
  targets:
    - clusterName: {{ quote $clusterName }}
{{- end }}
{{- end }}
