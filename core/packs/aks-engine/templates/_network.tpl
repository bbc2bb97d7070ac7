{{/* The network, its rules and the load balancers. Each resource here ends in a comma. */}}
{{- define "aks.network.variables" -}}
{{- if .model.master.vnetSubnetID -}}
"masterSubnet": {{ include "aks.text" .model.master.vnetSubnetID }},
{{- else -}}
"masterSubnet": "[resourceId('Microsoft.Network/virtualNetworks/subnets', concat('k8s-vnet-', variables('suffix')), 'nodes')]",
{{- end }}
"masterAddresses": [{{ range $i := until (int .count) }}{{ if $i }}, {{ end }}{{ ipAdd $.first $i | quoteJson }}{{ end }}],
"internalAddress": {{ quoteJson .balancer }},
"securityGroup": "[concat('k8s-nsg-', variables('suffix'))]",
{{- /* The cloud provider adds services to the load balancer and the pool that have this name. */}}
"outboundBalancer": "kubernetes",
"internalBalancer": "[concat('k8s-internal-', variables('suffix'))]",
{{- if not .model.private.enabled }}
"publicBalancer": "[concat('k8s-api-', variables('suffix'))]",
{{- end }}
{{- end }}

{{- define "aks.apiHost" }}
{{- if .private.enabled }}variables('internalAddress')
{{- else }}reference(resourceId('Microsoft.Network/publicIPAddresses', variables('publicBalancer'))).dnsSettings.fqdn
{{- end }}
{{- end }}

{{/* The fields that open a resource: its type, and the expression for its name. */}}
{{- define "aks.head" -}}
"type": "Microsoft.{{ index . 0 }}",
  "apiVersion": "{{ if hasPrefix "Compute" (index . 0) }}2023-09-01{{ else }}2023-05-01{{ end }}",
  "name": "[{{ index . 1 }}]",
  "location": "[parameters('location')]",
{{- end }}

{{- define "aks.network" }}
{{- $kube := .model.kube }}
{{- $outbound := min (max (int $kube.loadBalancerOutboundIPs) 1) 16 -}}
{
  {{ include "aks.head" (list "Network/networkSecurityGroups" "variables('securityGroup')") }}
  "properties": {
    "securityRules": [
      {{- if not .model.private.enabled }}
      {
        "name": "control-plane",
        "properties": {
          "priority": 100,
          "direction": "Inbound",
          "access": "Allow",
          "protocol": "Tcp",
          "sourceAddressPrefix": "*",
          "sourcePortRange": "*",
          "destinationAddressPrefixes": "[variables('masterAddresses')]",
          "destinationPortRange": "6443"
        }
      },
      {
        "name": "ssh",
        "properties": {
          "priority": 101,
          "direction": "Inbound",
          "access": "Allow",
          "protocol": "Tcp",
          "sourceAddressPrefix": "[parameters('sshSource')]",
          "sourcePortRange": "*",
          "destinationAddressPrefixes": "[variables('masterAddresses')]",
          "destinationPortRange": "22"
        }
      }
      {{- end }}
    ]
  }
},
{{- if not .model.master.vnetSubnetID }}
{
  {{ include "aks.head" (list "Network/virtualNetworks" "concat('k8s-vnet-', variables('suffix'))") }}
  "properties": {
    "addressSpace": {"addressPrefixes": [{{ include "aks.text" .range }}]},
    "subnets": [{"name": "nodes", "properties": {"addressPrefix": {{ include "aks.text" .range }}}}]
  }
},
{{- end }}
{
  {{ include "aks.head" (list "Network/loadBalancers" "variables('internalBalancer')") }}
  {{- if not .model.master.vnetSubnetID }}
  "dependsOn": ["[resourceId('Microsoft.Network/virtualNetworks', concat('k8s-vnet-', variables('suffix')))]"],
  {{- end }}
  "sku": {"name": "Standard"},
  "properties": {
    "frontendIPConfigurations": [
      {
        "name": "api",
        "properties": {
          "subnet": {"id": "[variables('masterSubnet')]"},
          "privateIPAllocationMethod": "Static",
          "privateIPAddress": "[variables('internalAddress')]"
        }
      }
    ],
    {{- include "aks.balancing" (dict "name" "internalBalancer" "ports" (list 6443 9345)) | nindent 4 }}
  }
},
{{- if not .model.private.enabled }}
{
  {{ include "aks.head" (list "Network/publicIPAddresses" "variables('publicBalancer')") }}
  "sku": {"name": "Standard"},
  "properties": {"publicIPAllocationMethod": "Static", "dnsSettings": {"domainNameLabel": "[toLower(parameters('dnsPrefix'))]"}}
},
{
  {{ include "aks.head" (list "Network/loadBalancers" "variables('publicBalancer')") }}
  "dependsOn": ["[resourceId('Microsoft.Network/publicIPAddresses', variables('publicBalancer'))]"],
  "sku": {"name": "Standard"},
  "properties": {
    "frontendIPConfigurations": [
      {"name": "api", "properties": {"publicIPAddress": {"id": "[resourceId('Microsoft.Network/publicIPAddresses', variables('publicBalancer'))]"}}}
    ],
    "inboundNatRules": [
      {{- range $i := until (int .count) }}{{ if $i }},{{ end }}
      {
        "name": "ssh-{{ $i }}",
        "properties": {
          "frontendIPConfiguration": {"id": "[resourceId('Microsoft.Network/loadBalancers/frontendIPConfigurations', variables('publicBalancer'), 'api')]"},
          "protocol": "Tcp",
          "frontendPort": {{ if $i }}{{ add 2200 $i }}{{ else }}22{{ end }},
          "backendPort": 22
        }
      }
      {{- end }}
    ],
    {{- include "aks.balancing" (dict "name" "publicBalancer" "ports" (list 6443)) | nindent 4 }}
  }
},
{{- end }}
{
  {{ include "aks.head" (list "Network/publicIPAddresses" "concat('k8s-outbound-', variables('suffix'), '-', copyIndex())") }}
  "copy": {"name": "outboundAddresses", "count": {{ $outbound }}},
  "sku": {"name": "Standard"},
  "properties": {"publicIPAllocationMethod": "Static"}
},
{
  {{ include "aks.head" (list "Network/loadBalancers" "variables('outboundBalancer')") }}
  "dependsOn": ["outboundAddresses"],
  "sku": {"name": "Standard"},
  "properties": {
    "frontendIPConfigurations": [
      {{- range $i := until (int $outbound) }}{{ if $i }},{{ end }}
      {"name": "outbound-{{ $i }}", "properties": {"publicIPAddress": {"id": "[resourceId('Microsoft.Network/publicIPAddresses', concat('k8s-outbound-', variables('suffix'), '-{{ $i }}'))]"}}}
      {{- end }}
    ],
    "backendAddressPools": [{"name": "kubernetes"}],
    "outboundRules": [
      {
        "name": "outbound",
        "properties": {
          "protocol": "All",
          "idleTimeoutInMinutes": {{ int $kube.outboundRuleIdleTimeoutInMinutes | default 30 }},
          "enableTcpReset": true,
          "backendAddressPool": {"id": "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', variables('outboundBalancer'), 'kubernetes')]"},
          "frontendIPConfigurations": [
            {{- range $i := until (int $outbound) }}{{ if $i }},{{ end }}
            {"id": "[resourceId('Microsoft.Network/loadBalancers/frontendIPConfigurations', variables('outboundBalancer'), 'outbound-{{ $i }}')]"}
            {{- end }}
          ]
        }
      }
    ]
  }
},
{{- end }}

{{- define "aks.balancing" -}}
"backendAddressPools": [{"name": "masters"}],
"probes": [
  {{- range $i, $port := .ports }}{{ if $i }},{{ end }}
  {"name": "tcp-{{ $port }}", "properties": {"protocol": "Tcp", "port": {{ $port }}, "intervalInSeconds": 5}}
  {{- end }}
],
"loadBalancingRules": [
  {{- range $i, $port := .ports }}{{ if $i }},{{ end }}
  {
    "name": "tcp-{{ $port }}",
    "properties": {
      "frontendIPConfiguration": {"id": "[resourceId('Microsoft.Network/loadBalancers/frontendIPConfigurations', variables('{{ $.name }}'), 'api')]"},
      "backendAddressPool": {"id": "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', variables('{{ $.name }}'), 'masters')]"},
      "probe": {"id": "[resourceId('Microsoft.Network/loadBalancers/probes', variables('{{ $.name }}'), 'tcp-{{ $port }}')]"},
      "protocol": "Tcp",
      "frontendPort": {{ $port }},
      "backendPort": {{ $port }}
    }
  }
  {{- end }}
]
{{- end }}
