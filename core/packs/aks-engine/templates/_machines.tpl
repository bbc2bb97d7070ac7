{{/* A group as single machines, in an availability set or in zones. */}}
{{- define "aks.machines" }}
{{- $name := printf "concat(variables('%sName'), '-', copyIndex())" .id }}
{{- $inSet := not (include "aks.hasZones" .profile) }}
{{- if $inSet -}}
{
  {{ include "aks.head" (list "Compute/availabilitySets" (printf "variables('%sName')" .id)) }}
  "sku": {"name": "Aligned"},
  "properties": {
    {{- with .profile.proximityPlacementGroupID }}
    "proximityPlacementGroup": {"id": {{ include "aks.text" . }}},
    {{- end }}
    "platformFaultDomainCount": {{ int .profile.platformFaultDomainCount | default 2 }},
    "platformUpdateDomainCount": {{ int .profile.platformUpdateDomainCount | default 3 }}
  }
},
{{ end -}}
{
  {{ include "aks.head" (list "Network/networkInterfaces" $name) }}
  "copy": {"name": "{{ .id }}Interfaces", "count": {{ .count }}},
  "dependsOn": [
    {{- if not .isMaster }}
    {{- /* The control plane's fixed addresses are taken first. */}}
    "masterInterfaces",
    {{- else if not .model.private.enabled }}
    "[resourceId('Microsoft.Network/loadBalancers', variables('publicBalancer'))]",
    {{- end }}
    "[resourceId('Microsoft.Network/loadBalancers', variables('internalBalancer'))]",
    "[resourceId('Microsoft.Network/loadBalancers', variables('outboundBalancer'))]",
    "[resourceId('Microsoft.Network/networkSecurityGroups', variables('securityGroup'))]"
  ],
  "properties": {
    {{- include "aks.interface" . | nindent 4 }}
  }
},
{
  {{ include "aks.head" (list "Compute/virtualMachines" $name) }}
  "copy": {"name": "{{ .id }}Machines", "count": {{ .count }}},
  "dependsOn": [
    {{- if $inSet }}
    "[resourceId('Microsoft.Compute/availabilitySets', variables('{{ .id }}Name'))]",
    {{- end }}
    {{- if and .isMaster (include "aks.identity" .model) }}
    "[resourceId('Microsoft.Authorization/roleAssignments', guid(resourceGroup().id, variables('identityName')))]",
    {{- end }}
    "{{ .id }}Interfaces"
  ],
  {{- include "aks.placement" . | nindent 2 }}
  {{- if and .isMaster (not .model.usesPrincipal) }}
  "identity": {"type": "UserAssigned", "userAssignedIdentities": {"[variables('identity')]": {}}},
  {{- end }}
  "properties": {
    "hardwareProfile": {"vmSize": {{ include "aks.size" .profile }}},
    {{- if $inSet }}
    "availabilitySet": {"id": "[resourceId('Microsoft.Compute/availabilitySets', variables('{{ .id }}Name'))]"},
    {{- end }}
    {{- include "aks.capabilities" .profile }}
    {{- include "aks.profile" . | nindent 4 }}
    "networkProfile": {"networkInterfaces": [{"id": "[resourceId('Microsoft.Network/networkInterfaces', {{ $name }})]"}]}
  }
},
{
  {{ include "aks.head" (list "Compute/virtualMachines/extensions" (printf "concat(variables('%sName'), '-', copyIndex(), '/join')" .id)) }}
  {{- /* etcd takes one new member at a time. */}}
  "copy": {"name": "{{ .id }}Joins", "count": {{ .count }}{{ if .isMaster }}, "mode": "serial", "batchSize": 1{{ end }}},
  "dependsOn": [{{ if not .isMaster }}"masterJoins", {{ end }}"{{ .id }}Machines"],
  "properties": {
    {{- include "aks.join" . | nindent 4 }}
  }
}
{{- end }}

{{- define "aks.scaleSet" -}}
{
  {{ include "aks.head" (list "Compute/virtualMachineScaleSets" (printf "variables('%sName')" .id)) }}
  "dependsOn": ["masterJoins"],
  {{- include "aks.placement" . | nindent 2 }}
  "sku": {"name": {{ include "aks.size" .profile }}, "tier": "Standard", "capacity": {{ .count }}},
  "properties": {
    "orchestrationMode": "Uniform",
    "upgradePolicy": {"mode": "Manual"},
    "overprovision": {{ not (not .pool.vmssOverProvisioningEnabled) }},
    "singlePlacementGroup": {{ not (not .pool.singlePlacementGroup) }},
    {{- include "aks.capabilities" .profile }}
    "virtualMachineProfile": {
      {{- if has (asTyped .pool.scaleSetPriority) (list "Spot" "Low") }}
      "priority": "Spot",
      "evictionPolicy": {{ include "aks.text" (.pool.scaleSetEvictionPolicy | default "Delete") }},
      {{- if .pool.spotMaxPrice }}
      "billingProfile": {"maxPrice": "[json('{{ float64 .pool.spotMaxPrice | toJson }}')]"},
      {{- end }}
      {{- end }}
      {{- include "aks.profile" . | nindent 6 }}
      "networkProfile": {
        "networkInterfaceConfigurations": [
          {
            "name": "primary",
            "properties": {
              "primary": true,
              {{- include "aks.interface" . | nindent 14 }}
            }
          }
        ]
      },
      "extensionProfile": {
        "extensions": [
          {
            "name": "join",
            "properties": {
              {{- include "aks.join" . | nindent 14 }}
            }
          }
        ]
      }
    }
  }
}
{{- end }}
