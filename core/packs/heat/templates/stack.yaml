{{- /* $c is the cluster, as every helper gets it: v has the values, and heat.plan fills in the rest. */}}
{{- $v := .Values }}
{{- $c := dict "v" $v "cloud" (asMap $v.openstack) "pools" list "servers" list }}
{{- include "heat.plan" $c -}}
heat_template_version: 2021-04-16
description: An RKE2 cluster

resources:
  join_token:
    type: OS::Heat::RandomString
    properties:
      length: 48
  {{- include "heat.network" $c }}
  {{- include "heat.api" $c }}
  {{- range $c.pools }}
  {{- include "heat.pool" . }}
  {{- end }}

outputs:
  api_address:
    description: The public address of the Kubernetes API, on port 6443
    value: {get_attr: [api_address, floating_ip_address]}
