{{/*
heat.pool takes one of the plan's pools. Servers that have a port or a volume of their own are
written one by one, and the others are a resource group.
*/}}
{{- define "heat.pool" }}
{{- $pool := . }}
{{- $_ := set . "volume" (and (eq .role "block-storage") (ne (asTyped (valueAt .spec "storage" "backend")) "nfs")) }}
{{- if .waits }}
{{- $_ = set . "timeout" (valueAt .spec "waitSignal" "timeout" | int) }}
{{- if not .timeout }}{{ $_ = set . "timeout" (valueAt .c.v "waitSignal" "timeout" | default 1800 | int) }}{{ end }}
{{- end }}
{{- $_ = set . "zone" (asTyped .spec.availabilityZone) }}
{{- if not .zone }}{{ $_ = set . "zone" (asTyped .c.cloud.availabilityZone) }}{{ end }}
{{- $boot := include "heat.boot" . }}
{{- $common := include "heat.server" . }}
{{- $awaited := list }}

  {{ .id }}_placement:
    type: OS::Nova::ServerGroup
    properties:
      policies: [soft-anti-affinity]
  {{ .id }}_boot:
    type: OS::Heat::Value
    properties:
      type: string
      value:
        list_join:
          - ""
          - - |-
              {{- $boot | nindent 14 }}
            {{- include "heat.variable" (list "JOIN_TOKEN" "{get_attr: [join_token, value]}") }}
            {{- if .c.balanced }}
            {{- include "heat.variable" (list "JOIN_ADDRESS" "{get_attr: [api, vip_address]}") }}
            {{- else if .c.servers }}
            {{- include "heat.variable" (list "JOIN_ADDRESS" (print "{get_attr: [" (first .c.servers) "_port, fixed_ips, 0, ip_address]}")) }}
            {{- end }}
            {{- if eq .role "server" }}
            {{- include "heat.variable" (list "PUBLIC_NAMES" "{get_attr: [api_address, floating_ip_address]}") }}
            {{- end }}
            {{- if .waits }}
            {{- include "heat.variable" (list "NOTIFY" (print "{get_attr: [" .id "_handle, curl_cli]}")) }}
            {{- end }}
  {{- if or (eq .role "server") .volume }}
  {{- range $i := until .count }}
  {{- $id := print $pool.id "_" $i }}
  {{- $awaited = append $awaited $id }}
  {{ $id }}:
    type: OS::Nova::Server
    depends_on: router_interface
    properties:
      {{- $common }}
      {{- include "heat.node" (list $pool $i $id) }}
  {{- if $pool.volume }}
  {{- include "heat.volume" (list $pool $id) }}
  {{- else }}
  {{ $id }}_port:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: network}
      fixed_ips: [{subnet: {get_resource: subnet}}]
      security_groups: [{get_resource: node_security}, {get_resource: api_security}]
  {{- end }}
  {{- end }}
  {{- else }}
  {{- $awaited = list .id }}
  {{- /* Heat replaces the index in every string of the definition, so it must be in none of the user's. */}}
  {{- $index := "%index%" }}
  {{- if contains $index (print $boot $common) }}{{ $index = print "%index-" (print $boot $common | sha256sum | trunc 12) "%" }}{{ end }}
  {{ .id }}:
    type: OS::Heat::ResourceGroup
    depends_on: router_interface
    properties:
      count: {{ .count }}
      index_var: {{ quoteYaml $index }}
      resource_def:
        type: OS::Nova::Server
        properties:
          {{- print $common (include "heat.node" (list . $index "")) | indent 4 | trimPrefix "    " }}
  {{- end }}
  {{- if .waits }}
  {{ .id }}_handle:
    type: OS::Heat::WaitConditionHandle
  {{- /* A wait's clock starts when it is created, so that is after its servers are. */}}
  {{ .id }}_wait:
    type: OS::Heat::WaitCondition
    depends_on: [{{ join ", " $awaited }}]
    properties:
      handle: {get_resource: {{ .id }}_handle}
      count: {{ .count }}
      timeout: {{ .timeout }}
  {{- end }}
{{- end }}

{{/* heat.server writes the properties that a pool's servers have in common. */}}
{{- define "heat.server" }}
      {{- $image := .spec.image }}
      {{- if not (asTyped $image) }}{{ $image = .c.cloud.image }}{{ end }}
      {{- $image = include "heat.required" (list $image .spec.name "This pool has no image. Set openstack.image, or the pool's own.") }}
      flavor: {{ include "heat.required" (list .spec.machineType .spec.name "This pool has no machineType. Name a Nova flavor, such as m1.large.") }}
      {{- if .spec.diskSizeGB }}
      block_device_mapping_v2:
        - image: {{ $image }}
          boot_index: 0
          delete_on_termination: true
          volume_size: {{ int .spec.diskSizeGB }}
      {{- else }}
      image: {{ $image }}
      {{- end }}
      {{- with asTyped .c.cloud.keyName }}
      key_name: {{ quoteYaml . }}
      {{- end }}
      {{- with .zone }}
      availability_zone: {{ quoteYaml . }}
      {{- end }}
      metadata:
        cluster: {{ quoteYaml .c.v.name }}
        pool: {{ quoteYaml .spec.name }}
      scheduler_hints: {group: {get_resource: {{ .id }}_placement}}
      user_data_format: RAW
      user_data_update_policy: IGNORE
{{- end }}

{{/* heat.node writes the rest. It takes the pool, the server's index and its resource's name. */}}
{{- define "heat.node" }}
      {{- $pool := first . }}
      {{- $id := last . }}
      {{- $name := print $pool.host "-" (index . 1) | quoteYaml }}
      name: {{ $name }}
      {{- if eq $pool.role "server" }}
      networks: [{port: {get_resource: {{ $id }}_port}}]
      {{- else }}
      networks: [{subnet: {get_resource: subnet}}]
      security_groups: [{get_resource: node_security}]
      {{- end }}
      user_data:
        list_join:
          - ""
          - - {get_attr: [{{ $pool.id }}_boot, value]}
            {{- include "heat.variable" (list "NODE_NAME" $name) }}
            {{- if and $id (eq $id (first (append $pool.c.servers ""))) }}
            {{- include "heat.variable" (list "FIRST_SERVER" `"true"`) }}
            {{- end }}
            {{- if $pool.volume }}
            {{- include "heat.variable" (list "VOLUME_ID" (print "{get_resource: " $id "_volume}")) }}
            {{- end }}
{{- end }}

{{/* heat.variable adds one of the boot script's variables to a list_join. Unlike str_replace, that never looks into the user's text. */}}
{{- define "heat.variable" }}
            - {{ include "rke2.variable" (first .) | quoteYaml }}
            - {{ last . }}
{{- end }}
