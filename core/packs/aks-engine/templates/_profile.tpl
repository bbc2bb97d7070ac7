{{/* What single machines and scale sets share. Each takes a group: the control plane, or one pool. */}}

{{- define "aks.sshKeys" }}
{{- if and (kindIs "map" .ssh) (kindIs "slice" .ssh.publicKeys) }}
{{- $comma := "" }}
{{- range .ssh.publicKeys }}
{{- if and (kindIs "map" .) .keyData }}{{ $comma }}{{ $comma = "," }}
      {"path": "[concat('/home/', parameters('adminUsername'), '/.ssh/authorized_keys')]", "keyData": {{ include "aks.text" .keyData }}}
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{- define "aks.linux.variables" -}}
"linuxConfiguration": {
  "disablePasswordAuthentication": true,
  "ssh": {
    "publicKeys": [
      {{- with include "aks.sshKeys" . }}{{ . }}{{ else }}
      {"path": "[concat('/home/', parameters('adminUsername'), '/.ssh/authorized_keys')]", "keyData": "[parameters('sshPublicKey')]"}
      {{- end }}
    ]
  }
},
{{- end }}

{{- define "aks.placement" -}}
"tags": {
  {{- if kindIs "map" .profile.customVMTags }}
  {{- range $name, $value := .profile.customVMTags }}
  {{ include "aks.text" $name }}: {{ include "aks.text" $value }},
  {{- end }}
  {{- end }}
  "k8s-pool": "{{ if .isMaster }}master{{ else }}[parameters('{{ .id }}Name')]{{ end }}"
},
{{- if include "aks.hasZones" .profile }}
{{- if .isScaleSet }}
"zones": {{ include "aks.texts" .profile.availabilityZones }},
{{- else }}
"zones": ["[variables('{{ .id }}Zones')[mod(copyIndex(), length(variables('{{ .id }}Zones')))]]"],
{{- end }}
{{- end }}
{{- end }}

{{- define "aks.hasZones" }}{{ if and (kindIs "slice" .availabilityZones) .availabilityZones }}true{{ end }}{{ end }}

{{- define "aks.capabilities" }}
{{- with .proximityPlacementGroupID }}
    "proximityPlacementGroup": {"id": {{ include "aks.text" . }}},
{{- end }}
{{- if .ultraSSDEnabled }}
    "additionalCapabilities": {"ultraSSDEnabled": true},
{{- end }}
{{- end }}

{{- define "aks.profile" }}
{{- $linux := .model.linux -}}
"osProfile": {
  {{- if .isScaleSet }}
  "computerNamePrefix": "[variables('{{ .id }}Name')]",
  {{- else }}
  "computerName": "[concat(variables('{{ .id }}Name'), '-', copyIndex())]",
  {{- end }}
  "adminUsername": "[parameters('adminUsername')]",
  "customData": "[variables('{{ .id }}Data')]",
  {{- if kindIs "slice" $linux.secrets }}
  "secrets": [
    {{- range $i, $item := $linux.secrets }}{{ if $i }},{{ end }}
    {{- $secret := ternary $item dict (kindIs "map" $item) }}
    {
      {{- if kindIs "map" $secret.sourceVault }}
      "sourceVault": {"id": {{ include "aks.text" $secret.sourceVault.id }}},
      {{- end }}
      "vaultCertificates": [
        {{- range $j, $certificate := ternary $secret.vaultCertificates list (kindIs "slice" $secret.vaultCertificates) }}{{ if $j }},{{ end }}
        { {{- if kindIs "map" $certificate }}"certificateUrl": {{ include "aks.text" $certificate.certificateUrl }}{{ end -}} }
        {{- end }}
      ]
    }
    {{- end }}
  ],
  {{- end }}
  "linuxConfiguration": "[variables('linuxConfiguration')]"
},
{{- if .profile.encryptionAtHost }}
"securityProfile": {"encryptionAtHost": true},
{{- end }}
"storageProfile": {
  "imageReference": {{ include "aks.image" (dict "id" .id "profile" .profile) }},
  "osDisk": {
    {{- with int .profile.osDiskSizeGB }}
    "diskSizeGB": {{ . }},
    {{- end }}
    {{- if eq (asTyped .pool.storageProfile) "Ephemeral" }}
    "diffDiskSettings": {"option": "Local"},
    "caching": "ReadOnly",
    {{- else }}
    "caching": {{ include "aks.text" (.profile.osDiskCachingType | default "ReadWrite") }},
    {{- end }}
    {{ include "aks.managedDisk" .pool }}"createOption": "FromImage"
  },
  "dataDisks": [
    {{- if and .isMaster (int .model.kube.etcdDiskSizeGB) }}
    {"lun": 0, "diskSizeGB": {{ int .model.kube.etcdDiskSizeGB }}, "createOption": "Empty"}
    {{- else if kindIs "slice" .pool.diskSizesGB }}
    {{- range $lun, $size := .pool.diskSizesGB }}{{ if $lun }},{{ end }}
    {"lun": {{ $lun }}, "diskSizeGB": {{ int $size }}, "caching": {{ include "aks.text" ($.pool.dataDiskCachingType | default "ReadOnly") }}, {{ include "aks.managedDisk" $.pool }}"createOption": "Empty"}
    {{- end }}
    {{- end }}
  ]
},
{{- end }}

{{- define "aks.managedDisk" }}{{ with .diskEncryptionSetID }}"managedDisk": {"diskEncryptionSet": {"id": {{ include "aks.text" . }}}}, {{ end }}{{ end }}

{{- define "aks.size" }}{{ include "aks.text" (.vmSize | default "Standard_D2s_v5") }}{{ end }}

{{- define "aks.image" }}
{{- if kindIs "map" .profile.imageReference }}
  {{- $image := printf "variables('%sImage')" .id -}}
  {"id": "[resourceId({{ $image }}.subscription, {{ $image }}.group, {{ if .profile.imageReference.gallery -}}
    'Microsoft.Compute/galleries/images{{ if .profile.imageReference.version }}/versions{{ end }}', {{ $image }}.gallery, {{ $image }}.name{{ if .profile.imageReference.version }}, {{ $image }}.version{{ end }}
  {{- else }}'Microsoft.Compute/images', {{ $image }}.name{{ end }})]"}
{{- else }}
  {{- $distro := asTyped .profile.distro }}
  {{- if not (has $distro (list "" "ubuntu" "ubuntu-24.04" "ubuntu-24.04-gen2")) }}
    {{- include "aks.unsupported" (list .profile.distro (printf "distro is %s, but the machines run Ubuntu 24.04. For another system, give an imageReference." $distro)) }}
  {{- end }}
  {{- /* Sizes up to v3 may lack the second generation, and those from v6 lack the first. */}}
  {{- $second := or (hasSuffix "-gen2" $distro) (regexMatch "_v[4-9]$" (include "aks.size" .profile | trimSuffix "\"")) -}}
  {"publisher": "Canonical", "offer": "ubuntu-24_04-lts", "sku": "server{{ if not $second }}-gen1{{ end }}", "version": "latest"}
{{- end }}
{{- end }}

{{/* The variables that the fields above read. */}}
{{- define "aks.profile.variables" }}
{{- if and (not .isScaleSet) (include "aks.hasZones" .profile) }}
    "{{ .id }}Zones": {{ include "aks.texts" .profile.availabilityZones }},
{{- end }}
{{- if kindIs "map" .profile.imageReference }}
{{- $image := .profile.imageReference }}
    "{{ .id }}Image": {
      "subscription": {{ with $image.subscriptionId }}{{ include "aks.text" . }}{{ else }}"[subscription().subscriptionId]"{{ end }},
      "group": {{ include "aks.text" $image.resourceGroup }},
      {{- if $image.gallery }}
      "gallery": {{ include "aks.text" $image.gallery }},
      "version": {{ include "aks.text" $image.version }},
      {{- end }}
      "name": {{ include "aks.text" $image.name }}
    },
{{- end }}
{{- end }}

{{- define "aks.interface" -}}
"networkSecurityGroup": {"id": "[resourceId('Microsoft.Network/networkSecurityGroups', variables('securityGroup'))]"},
{{- if .pool.acceleratedNetworkingEnabled }}
"enableAcceleratedNetworking": true,
{{- end }}
{{- if kindIs "map" .model.linux.customNodesDNS }}
{{- with .model.linux.customNodesDNS.dnsServer }}
"dnsSettings": {"dnsServers": [{{ include "aks.text" . }}]},
{{- end }}
{{- end }}
"ipConfigurations": [
  {
    "name": "primary",
    "properties": {
      "subnet": {"id": "[variables('{{ .id }}Subnet')]"},
      {{- $isPublic := and .isMaster (not .model.private.enabled) }}
      {{- if .isMaster }}
      "privateIPAllocationMethod": "Static",
      "privateIPAddress": "[variables('masterAddresses')[copyIndex()]]",
      {{- end }}
      {{- if $isPublic }}
      "loadBalancerInboundNatRules": [{"id": "[resourceId('Microsoft.Network/loadBalancers/inboundNatRules', variables('publicBalancer'), concat('ssh-', copyIndex()))]"}],
      {{- end }}
      {{- if and .isScaleSet .pool.enableVMSSNodePublicIP }}
      "publicIPAddressConfiguration": {"name": "public"},
      {{- end }}
      "loadBalancerBackendAddressPools": [
        {{- if kindIs "slice" .pool.loadBalancerBackendAddressPoolIDs }}
        {{- range .pool.loadBalancerBackendAddressPoolIDs }}
        {"id": {{ include "aks.text" . }}},
        {{- end }}
        {{- end }}
        {{- if .isMaster }}
        {"id": "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', variables('internalBalancer'), 'masters')]"},
        {{- end }}
        {{- if $isPublic }}
        {"id": "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', variables('publicBalancer'), 'masters')]"}
        {{- else }}
        {"id": "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', variables('outboundBalancer'), 'kubernetes')]"}
        {{- end }}
      ]
    }
  }
]
{{- end }}
