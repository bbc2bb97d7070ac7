{{/* Writes the file that .with names, from the model's blocks. One that is missing, or no map, is empty. */}}
{{- define "aks.model" }}
{{- $top := .values }}
{{- $all := asMap $top.properties }}
{{- $orchestrator := asMap $all.orchestratorProfile }}
{{- $kube := asMap $orchestrator.kubernetesConfig }}
{{- $master := asMap $all.masterProfile }}
{{- $linux := asMap $all.linuxProfile }}
{{- $principal := asMap $all.servicePrincipalProfile }}
{{- $private := asMap $kube.privateCluster }}
{{- $aad := asMap $all.aadProfile }}
{{- $pools := asList $all.agentPoolProfiles }}

{{- if and $top.apiVersion (ne (asTyped $top.apiVersion) "vlabs") }}
  {{- fail (printf "apiVersion is %s. This pack reads only API models whose apiVersion is vlabs." (asTyped $top.apiVersion)) }}
{{- end }}
{{- if and $orchestrator.orchestratorType (ne (lower (asTyped $orchestrator.orchestratorType)) "kubernetes") }}
  {{- fail (printf "orchestratorType is %s. This pack builds only Kubernetes clusters." (asTyped $orchestrator.orchestratorType)) }}
{{- end }}

{{- $usesPrincipal := false }}
{{- if kindIs "bool" $kube.useManagedIdentity }}
  {{- $usesPrincipal = not $kube.useManagedIdentity }}
{{- else if or $principal.clientId $principal.secret $principal.keyvaultSecretRef }}
  {{- $usesPrincipal = true }}
{{- end }}

{{- $model := dict "top" $top "orchestrator" $orchestrator "kube" $kube "master" $master "pools" $pools "linux" $linux
  "principal" $principal "usesPrincipal" $usesPrincipal "private" $private "aad" $aad }}
{{- if eq .with "parameters" }}{{ include "aks.parameters" $model }}{{ else }}{{ include "aks.template" $model }}{{ end }}
{{- end }}

{{/* A config's text as a JSON string that ARM takes for text. None is ever put inside an expression. */}}
{{- define "aks.text" }}{{ escapeArm . | quoteJson }}{{ end }}

{{- define "aks.texts" }}[{{ range $i, $item := . }}{{ if $i }}, {{ end }}{{ include "aks.text" $item }}{{ end }}]{{ end }}

{{- define "aks.isFalse" }}{{ if and (kindIs "bool" .) (not .) }}true{{ end }}{{ end }}

{{- define "aks.unsupported" }}{{ diagnose "ignored/unsupported" "warning" (index . 0) (index . 1) }}{{ end }}

{{- define "aks.invalid" }}{{ diagnose "schema/invalid" "error" (index . 0) (index . 1) }}{{ end }}
