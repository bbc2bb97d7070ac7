{{/* The parameter file. Its strings are never expressions. A parameter that it leaves out is asked for at deployment. */}}
{{- define "aks.parameters" -}}
{
  "$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#",
  "contentVersion": "1.0.0.0",
  "parameters": {
    {{- with .top.location }}
    "location": {"value": {{ quoteJson . }}},
    {{- end }}
    {{- with .master.dnsPrefix }}
    "dnsPrefix": {"value": {{ quoteJson . }}},
    {{- end }}
    {{- range $i, $pool := .pools }}
    {{- if include "aks.isBuilt" $pool }}
    "pool{{ $i }}Name": {"value": {{ $pool.name | default (print "pool" $i) | quoteJson }}},
    {{- end }}
    {{- end }}
    {{- if .usesPrincipal }}
    {{- with .principal.clientId }}
    "servicePrincipalClientId": {"value": {{ quoteJson . }}},
    {{- end }}
    {{- if .principal.secret }}
    "servicePrincipalSecret": {"value": {{ quoteJson .principal.secret }}},
    {{- else if kindIs "map" .principal.keyvaultSecretRef }}
    "servicePrincipalSecret": {
      "reference": {
        "keyVault": {"id": {{ quoteJson .principal.keyvaultSecretRef.vaultID }}},
        {{- with .principal.keyvaultSecretRef.version }}
        "secretVersion": {{ quoteJson . }},
        {{- end }}
        "secretName": {{ quoteJson .principal.keyvaultSecretRef.secretName }}
      }
    },
    {{- end }}
    {{- end }}
    "adminUsername": {"value": {{ .linux.adminUsername | default "azureuser" | quoteJson }}}
  }
}
{{- end }}

{{- define "aks.isBuilt" }}{{ if and (kindIs "map" .) (ne (lower (asTyped .osType)) "windows") }}true{{ end }}{{ end }}
