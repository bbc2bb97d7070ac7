{{/* What a schema cannot say: values that this pack cannot meet, and values that contradict each other. */}}
{{- define "aks.checks" }}
{{- include "aks.checks.kubernetes" .kube }}
{{- include "aks.checks.addresses" . }}
{{- $master := .master }}
{{- if and $master.dnsPrefix (not (regexMatch "^[A-Za-z][A-Za-z0-9-]+[A-Za-z0-9]$" (asTyped $master.dnsPrefix))) }}
  {{- include "aks.invalid" (list $master.dnsPrefix "dnsPrefix must have 3 to 45 letters, digits and hyphens, start with a letter, and not end with a hyphen.") }}
{{- end }}
{{- if eq (asTyped $master.availabilityProfile) "VirtualMachineScaleSets" }}
  {{- include "aks.unsupported" (list $master.availabilityProfile "The control plane is built as single machines, not as a scale set, because each needs a fixed address.") }}
{{- end }}
{{- include "aks.checks.group" $master }}
{{- $names := dict }}
{{- range .pools }}
  {{- if include "aks.isBuilt" . }}
    {{- $name := asTyped .name }}
    {{- if and (kindIs "string" .name) (not (regexMatch "^[a-z][a-z0-9]*$" $name)) }}
      {{- include "aks.invalid" (list .name "A pool's name must have up to 12 lower-case letters and digits, and start with a letter.") }}
    {{- else if or (hasKey $names $name) (eq $name "master") }}
      {{- diagnose "limit/collision" "error" .name (printf "The name %s is taken, so two groups of machines would get the same names. Choose another." $name) }}
    {{- end }}
    {{- if $name }}{{ $_ := set $names $name true }}{{ end }}
    {{- if and .vnetSubnetID (not $master.vnetSubnetID) }}
      {{- include "aks.invalid" (list .vnetSubnetID "This pool has a subnet of its own, but the control plane gets a new network. Set masterProfile.vnetSubnetID too.") }}
    {{- end }}
    {{- include "aks.checks.group" . }}
  {{- else if kindIs "map" . }}
    {{- include "aks.unsupported" (list . "This pool is left out: its osType is Windows, and this pack builds Linux machines only.") }}
  {{- end }}
{{- end }}
{{- end }}

{{- define "aks.checks.group" }}
{{- if eq (asTyped .storageProfile) "StorageAccount" }}
  {{- include "aks.unsupported" (list .storageProfile "storageProfile is StorageAccount, but the disks are managed ones: Azure has retired the other kind.") }}
{{- end }}
{{- if and .vnetSubnetID (not (regexMatch "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft.Network/virtualNetworks/[^/]+/subnets/[^/]+$" (asTyped .vnetSubnetID))) }}
  {{- include "aks.invalid" (list .vnetSubnetID "A subnet's ID has the form /subscriptions/ID/resourceGroups/GROUP/providers/Microsoft.Network/virtualNetworks/NETWORK/subnets/SUBNET.") }}
{{- end }}
{{- end }}

{{- define "aks.checks.kubernetes" }}
{{- if include "aks.isFalse" .enableRbac }}
  {{- include "aks.unsupported" (list .enableRbac "enableRbac is false, but RKE2 always runs with RBAC.") }}
{{- end }}
{{- if include "aks.isFalse" .enableDataEncryptionAtRest }}
  {{- include "aks.unsupported" (list .enableDataEncryptionAtRest "enableDataEncryptionAtRest is false, but RKE2 always encrypts secrets.") }}
{{- end }}
{{- if include "aks.isFalse" .useCloudControllerManager }}
  {{- include "aks.unsupported" (list .useCloudControllerManager "useCloudControllerManager is false, but it is installed: Kubernetes has no built-in Azure provider any more.") }}
{{- end }}
{{- if not (has (asTyped .containerRuntime) (list "" "containerd")) }}
  {{- include "aks.unsupported" (list .containerRuntime (printf "containerRuntime is %s, but RKE2 runs containerd." (asTyped .containerRuntime))) }}
{{- end }}
{{- if not (has (lower (asTyped .loadBalancerSku)) (list "" "standard")) }}
  {{- include "aks.unsupported" (list .loadBalancerSku "The load balancers are standard ones: Azure has retired the basic kind.") }}
{{- end }}
{{- $cni := include "aks.cni" . }}
{{- if not (has (asTyped .networkPlugin) (list "" "kubenet" $cni)) }}
  {{- include "aks.unsupported" (list .networkPlugin (printf "networkPlugin is %s, but pods get RKE2's %s overlay network." (asTyped .networkPlugin) $cni)) }}
{{- end }}
{{- if not (has (asTyped .networkPolicy) (list "" "none" $cni)) }}
  {{- include "aks.unsupported" (list .networkPolicy (printf "networkPolicy is %s, but the cluster runs %s. Choose calico or cilium." (asTyped .networkPolicy) $cni)) }}
{{- end }}
{{- end }}

{{- define "aks.checks.addresses" }}
{{- range list .kube.clusterSubnet .kube.serviceCidr .master.vnetCidr }}
  {{- if contains "," (asTyped .) }}
    {{- include "aks.unsupported" (list . "The machines get IPv4 addresses only, so only the IPv4 range is used.") }}
  {{- else if and . (not (cidrHost . 10)) }}
    {{- include "aks.invalid" (list . (printf "%s is not an address range with room for a cluster, such as 10.1.0.0/16." (asTyped .))) }}
  {{- end }}
{{- end }}
{{- $pods := include "aks.podRange" .kube }}
{{- $services := include "aks.serviceRange" .kube }}
{{- if cidrOverlaps $pods $services }}
  {{- include "aks.invalid" (list (.kube.serviceCidr | default .kube.clusterSubnet) (printf "The pods' range %s overlaps the services' range %s. Change clusterSubnet or serviceCidr." $pods $services)) }}
{{- end }}
{{- if and .kube.dnsServiceIP (not (contains "," (asTyped .kube.dnsServiceIP))) (not (cidrContains $services .kube.dnsServiceIP)) }}
  {{- include "aks.invalid" (list .kube.dnsServiceIP (printf "dnsServiceIP must be an address in serviceCidr, which is %s." $services)) }}
{{- end }}
{{- $first := .master.firstConsecutiveStaticIP }}
{{- $range := .master.vnetCidr | default (ternary "10.240.0.0/16" "" (empty .master.vnetSubnetID)) }}
{{- if and $first (not (ipAdd $first 10)) }}
  {{- include "aks.invalid" (list $first "firstConsecutiveStaticIP must be an address, such as 10.240.0.5.") }}
{{- else if and $first $range (not (and (cidrContains $range $first) (cidrContains $range (ipAdd $first 10)))) }}
  {{- /* For a network that exists, vnetCidr may be what is wrong. */}}
  {{- diagnose "schema/invalid" (ternary "error" "warning" (empty .master.vnetSubnetID)) $first (printf "firstConsecutiveStaticIP and the 10 addresses after it must lie in vnetCidr, which is %s." (asTyped $range)) }}
{{- else if not (or $first $range) }}
  {{- diagnose "schema/required" "error" .master.vnetSubnetID "With a subnet of your own, set masterProfile.firstConsecutiveStaticIP to a free address in it." }}
{{- end }}
{{- $nodes := $first | default $range }}
{{- range list $pods $services }}
  {{- if cidrOverlaps . $nodes }}
    {{- diagnose "schema/invalid" "warning" (ternary $nodes . (has . (list "10.244.0.0/16" "10.0.0.0/16"))) (printf "The range %s overlaps the machines' own addresses, at %s. Pods and services need ranges outside the network: set clusterSubnet and serviceCidr." . (asTyped $nodes)) }}
  {{- end }}
{{- end }}
{{- end }}
