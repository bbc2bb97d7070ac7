{{/* How the control plane reaches Azure. Workers get no credentials. */}}
{{- define "aks.cloud.variables" }}
{{- $identity := "" }}
{{- if not .usesPrincipal }}{{ $identity = asTyped .kube.userAssignedID }}{{ end }}
{{- if hasPrefix "/" $identity -}}
"identity": {{ include "aks.text" $identity }},
{{ else if not .usesPrincipal -}}
"identityName": {{ with $identity }}{{ include "aks.text" . }}{{ else }}"[concat('k8s-identity-', variables('suffix'))]"{{ end }},
"identity": "[resourceId('Microsoft.ManagedIdentity/userAssignedIdentities', variables('identityName'))]",
{{ end -}}
"cloudConfig": {
  "tenantId": "[subscription().tenantId]",
  "subscriptionId": "[subscription().subscriptionId]",
  "resourceGroup": "[resourceGroup().name]",
  "location": "[parameters('location')]",
  "vnetResourceGroup": "[split(variables('masterSubnet'), '/')[4]]",
  "vnetName": "[split(variables('masterSubnet'), '/')[8]]",
  "subnetName": "[last(split(variables('masterSubnet'), '/'))]",
  "securityGroupName": "[variables('securityGroup')]",
  {{- if .usesPrincipal }}
  "aadClientId": "[parameters('servicePrincipalClientId')]",
  "aadClientSecret": "[parameters('servicePrincipalSecret')]",
  {{- else }}
  "useManagedIdentityExtension": true,
  "userAssignedIdentityID": "[variables('identity')]",
  {{- end }}
  "useInstanceMetadata": {{ include "aks.isFalse" .kube.useInstanceMetadata | not }},
  {{- include "aks.scalar" (list "cloudProviderBackoff" .kube.cloudProviderBackoff) }}
  {{- include "aks.scalar" (list "cloudProviderBackoffDuration" .kube.cloudProviderBackoffDuration) }}
  {{- include "aks.scalar" (list "cloudProviderBackoffExponent" .kube.cloudProviderBackoffExponent) }}
  {{- include "aks.scalar" (list "cloudProviderBackoffJitter" .kube.cloudProviderBackoffJitter) }}
  {{- include "aks.scalar" (list "cloudProviderBackoffRetries" .kube.cloudProviderBackoffRetries) }}
  {{- include "aks.scalar" (list "cloudProviderRateLimit" .kube.cloudProviderRateLimit) }}
  {{- include "aks.scalar" (list "cloudProviderRateLimitBucket" .kube.cloudProviderRateLimitBucket) }}
  {{- include "aks.scalar" (list "cloudProviderRateLimitBucketWrite" .kube.cloudProviderRateLimitBucketWrite) }}
  {{- include "aks.scalar" (list "cloudProviderRateLimitQPS" .kube.cloudProviderRateLimitQPS) }}
  {{- include "aks.scalar" (list "cloudProviderRateLimitQPSWrite" .kube.cloudProviderRateLimitQPSWrite) }}
  {{- include "aks.scalar" (list "excludeMasterFromStandardLB" .kube.excludeMasterFromStandardLB) }}
  {{- include "aks.scalar" (list "maximumLoadBalancerRuleCount" .kube.maximumLoadBalancerRuleCount) }}
  {{- with .kube.tags }}
  "tags": {{ include "aks.text" . }},
  {{- end }}
  "loadBalancerSku": "standard",
  "vmType": "vmss"
},
{{- end }}

{{/* A field for a number or a boolean that is set. ARM has no fractions, so json() carries those. */}}
{{- define "aks.scalar" }}
{{- $value := index . 1 }}
{{- if or (kindIs "bool" $value) (kindIs "float64" $value) (kindIs "int64" $value) }}
  "{{ index . 0 }}": {{ if regexMatch "[.e][-+0-9]" (toJson $value) }}"[json('{{ toJson $value }}')]"{{ else }}{{ toJson $value }}{{ end }},
{{- end }}
{{- end }}

{{- define "aks.identity" }}
{{- if and (not .usesPrincipal) (not (hasPrefix "/" (asTyped .kube.userAssignedID))) -}}
{
  "type": "Microsoft.ManagedIdentity/userAssignedIdentities",
  "apiVersion": "2023-01-31",
  "name": "[variables('identityName')]",
  "location": "[parameters('location')]"
},
{
  "type": "Microsoft.Authorization/roleAssignments",
  "apiVersion": "2022-04-01",
  "name": "[guid(resourceGroup().id, variables('identityName'))]",
  "dependsOn": ["[resourceId('Microsoft.ManagedIdentity/userAssignedIdentities', variables('identityName'))]"],
  "properties": {
    "description": "Contributor, for the Kubernetes cloud provider",
    "roleDefinitionId": "[subscriptionResourceId('Microsoft.Authorization/roleDefinitions', 'b24988ac-6180-42a0-ab88-20f7382dd24c')]",
    "principalId": "[reference(variables('identity'), '2023-01-31').principalId]",
    "principalType": "ServicePrincipal"
  }
},
{{- end }}
{{- end }}
