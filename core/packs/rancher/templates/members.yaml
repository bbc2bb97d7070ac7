{{- range .Values.clusterMembers }}
{{- $clusterId := include "rancher.clusterId" $ }}
{{- $role := required "Give each of clusterMembers a roleTemplateName, such as cluster-member." .roleTemplateName }}
{{- $principal := required "Give each of clusterMembers a principalName or a groupPrincipalName." (or .principalName .groupPrincipalName) }}
---
apiVersion: management.cattle.io/v3
kind: ClusterRoleTemplateBinding
metadata:
  name: member-{{ toJson (list $principal $role) | sha256sum | trunc 12 }}
  namespace: {{ quote $clusterId }}
clusterName: {{ quote $clusterId }}
roleTemplateName: {{ include "rancher.text" $role | quote }}
{{ if .principalName }}userPrincipalName{{ else }}groupPrincipalName{{ end }}: {{ include "rancher.text" $principal | quote }}
{{- end }}
