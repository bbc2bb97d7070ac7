{{- define "heat.network" }}

  network:
    type: OS::Neutron::Net
    properties:
      name: {{ quoteYaml .v.name }}
  subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: network}
      cidr: {{ quoteYaml .cloud.nodeCIDR }}
      {{- with asList .cloud.dnsServers }}
      dns_nameservers:
        {{- range . }}
        {{- if not (ipAdd . 0) }}{{ diagnose "schema/invalid" "error" . (print (asTyped .) " is not an IP address, so Neutron refuses the subnet.") }}{{ end }}
        - {{ quoteYaml . }}
        {{- end }}
      {{- end }}
  router:
    type: OS::Neutron::Router
    properties:
      external_gateway_info:
        network: {{ include "heat.required" (list .cloud.externalNetwork .v.target "openstack.externalNetwork is missing. The servers reach the internet through it, and the API gets its address there.") }}
  router_interface:
    type: OS::Neutron::RouterInterface
    properties:
      router: {get_resource: router}
      subnet: {get_resource: subnet}

  node_security:
    type: OS::Neutron::SecurityGroup
    properties:
      description: Traffic between the nodes, and SSH
      rules:
        - {remote_mode: remote_group_id}
        {{- range asList .cloud.sshAllowedCIDRs }}
        {{- include "heat.rule" (list 22 .) }}
        {{- end }}
  api_security:
    type: OS::Neutron::SecurityGroup
    properties:
      description: The Kubernetes API, and the port where nodes join
      rules:
        {{- include "heat.rule" (list 9345 .cloud.nodeCIDR) }}
        {{- range prepend (asList .v.apiAllowedCIDRs) .cloud.nodeCIDR | uniq }}
        {{- include "heat.rule" (list 6443 .) }}
        {{- end }}
{{- end }}

{{/* heat.rule takes a port and a range. */}}
{{- define "heat.rule" }}
        {{- $cidr := last . }}
        {{- if or (not (cidrHost $cidr 0)) (contains ":" (asTyped $cidr)) }}
        {{- diagnose "schema/invalid" "error" $cidr (print (asTyped $cidr) " is not an IPv4 range such as 192.0.2.0/24.") }}
        {{- end }}
        - {protocol: tcp, port_range_min: {{ first . }}, port_range_max: {{ first . }}, remote_ip_prefix: {{ quoteYaml $cidr }}}
{{- end }}

{{/* The API's address rests on ports alone. Servers need it to become ready, so it must not wait for them. */}}
{{- define "heat.api" }}
{{- $c := . }}

  api_address:
    type: OS::Neutron::FloatingIP
    depends_on: router_interface
    properties:
      floating_network: {{ quoteYaml .cloud.externalNetwork }}
      {{- if .balanced }}
      port_id: {get_attr: [api, vip_port_id]}
  api:
    type: OS::Octavia::LoadBalancer
    properties:
      vip_subnet: {get_resource: subnet}
  {{- range $port := list 6443 9345 }}
  api_{{ $port }}:
    type: OS::Octavia::Listener
    properties:
      loadbalancer: {get_resource: api}
      protocol: TCP
      protocol_port: {{ $port }}
      allowed_cidrs:
        {{- range prepend (ternary (asList $c.v.apiAllowedCIDRs) list (eq $port 6443)) $c.cloud.nodeCIDR | uniq }}
        - {{ quoteYaml . }}
        {{- end }}
  api_{{ $port }}_pool:
    type: OS::Octavia::Pool
    properties:
      listener: {get_resource: api_{{ $port }}}
      protocol: TCP
      lb_algorithm: ROUND_ROBIN
  api_{{ $port }}_monitor:
    type: OS::Octavia::HealthMonitor
    properties:
      pool: {get_resource: api_{{ $port }}_pool}
      type: TCP
      delay: 5
      timeout: 3
      max_retries: 2
  {{- range $c.servers }}
  api_{{ $port }}_{{ . }}:
    type: OS::Octavia::PoolMember
    properties:
      pool: {get_resource: api_{{ $port }}_pool}
      subnet: {get_resource: subnet}
      address: {get_attr: [{{ . }}_port, fixed_ips, 0, ip_address]}
      protocol_port: {{ $port }}
  {{- end }}
  {{- end }}
      {{- else if .servers }}
      port_id: {get_resource: {{ first .servers }}_port}
      {{- end }}
{{- end }}
