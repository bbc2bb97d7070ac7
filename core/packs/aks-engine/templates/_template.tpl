{{- define "aks.template" }}
{{- include "aks.checks" . }}
{{- $range := .master.vnetCidr | default "10.240.0.0/16" }}
{{- $first := ipAdd .master.firstConsecutiveStaticIP 0 | default (cidrHost $range 5) | default "10.240.0.5" }}
{{- $count := min (max (int .master.count) 1) 5 }}
{{- $net := dict "model" . "range" $range "first" $first "count" $count "balancer" (ipAdd $first 10) }}
{{- $control := dict "model" . "id" "master" "profile" .master "pool" dict "count" $count "balancer" $net.balancer "isMaster" true "isScaleSet" false -}}
{
  "$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
  "contentVersion": "1.0.0.0",
  "parameters": {
    "location": {"type": "string", "defaultValue": "[resourceGroup().location]"},
    "dnsPrefix": {"type": "string", "minLength": 3, "maxLength": 45},
    {{- range $i, $pool := .pools }}
    {{- if include "aks.isBuilt" $pool }}
    "pool{{ $i }}Name": {"type": "string", "maxLength": 12},
    {{- end }}
    {{- end }}
    "adminUsername": {"type": "string"},
    {{- if not (include "aks.sshKeys" .linux) }}
    "sshPublicKey": {"type": "string"},
    {{- end }}
    {{- if or (not .private.enabled) (kindIs "map" .private.jumpboxProfile) }}
    "sshSource": {
      "type": "string",
      "defaultValue": "VirtualNetwork",
      "metadata": {"description": "The address or range that may reach port 22, such as 203.0.113.7/32."}
    },
    {{- end }}
    {{- if .usesPrincipal }}
    "servicePrincipalClientId": {"type": "string"},
    "servicePrincipalSecret": {"type": "securestring"},
    {{- end }}
    "clusterToken": {
      "type": "securestring",
      "minLength": 16,
      "metadata": {"description": "The secret with which machines join the cluster. Give the same one at every deployment."}
    }
  },
  "variables": {
    "suffix": "[take(uniqueString(resourceGroup().id, parameters('dnsPrefix')), 8)]",
    {{- include "aks.network.variables" $net | nindent 4 }}
    {{- include "aks.cloud.variables" . | nindent 4 }}
    {{- include "aks.linux.variables" .linux | nindent 4 }}
    {{- include "aks.profile.variables" $control }}
    {{- include "aks.boot.variables" $control }}
    {{- range $i, $pool := .pools }}
    {{- if include "aks.isBuilt" $pool }}
    {{- $isScaleSet := ne (asTyped $pool.availabilityProfile) "AvailabilitySet" }}
    {{- if and $isScaleSet $pool.vmssName }}
    "pool{{ $i }}Name": {{ include "aks.text" $pool.vmssName }},
    {{- else }}
    "pool{{ $i }}Name": "[concat('k8s-', parameters('pool{{ $i }}Name'), '-', variables('suffix'))]",
    {{- end }}
    "pool{{ $i }}Subnet": {{ with $pool.vnetSubnetID }}{{ include "aks.text" . }}{{ else }}"[variables('masterSubnet')]"{{ end }},
    {{- $group := dict "model" $ "id" (print "pool" $i) "profile" $pool "pool" $pool "isMaster" false "isScaleSet" $isScaleSet }}
    {{- include "aks.profile.variables" $group }}
    {{- include "aks.boot.variables" $group }}
    {{- end }}
    {{- end }}
    {{- include "aks.join.variables" . | nindent 4 }}
    "masterName": "[concat('k8s-master-', variables('suffix'))]"
  },
  "resources": [
    {{- include "aks.network" $net | nindent 4 }}
    {{- with include "aks.identity" . }}{{ nindent 4 . }}{{ end }}
    {{- include "aks.machines" $control | nindent 4 }}
    {{- range $i, $pool := .pools }}
    {{- if include "aks.isBuilt" $pool }},
    {{- $isScaleSet := ne (asTyped $pool.availabilityProfile) "AvailabilitySet" }}
    {{- $group := dict "model" $ "id" (print "pool" $i) "profile" $pool "pool" $pool "count" (int $pool.count) "isMaster" false "isScaleSet" $isScaleSet }}
    {{- if $isScaleSet }}
    {{- include "aks.scaleSet" $group | nindent 4 }}
    {{- else }}
    {{- include "aks.machines" $group | nindent 4 }}
    {{- end }}
    {{- end }}
    {{- end }}
    {{- if and .private.enabled (kindIs "map" .private.jumpboxProfile) }},
    {{- include "aks.jumpbox" . | nindent 4 }}
    {{- end }}
  ],
  "outputs": {
    "apiServer": {"type": "string", "value": "[concat('https://', {{ include "aks.apiHost" . }}, ':6443')]"}
  }
}
{{- end }}
