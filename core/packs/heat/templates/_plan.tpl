{{/*
heat.plan checks the config, and fills in the dict that it is given:

  pools     those that have servers: {c, spec, id, host, role, count, waits}
  servers   the resource names of the control plane; the first starts the cluster
  balanced  whether the API's address is a load balancer
*/}}
{{- define "heat.plan" }}
{{- $c := . }}
{{- if ne (asTyped .v.target) "heat" }}
{{- diagnose "ignored/unsupported" "warning" .v.target "The heat pack was chosen, so this target has no effect." }}
{{- end }}
{{- $cluster := include "heat.slug" .v.name | default "cluster" }}
{{- $taken := dict }}
{{- range $i, $spec := asList .v.nodePools }}
{{- $spec = asMap $spec }}
{{- $slug := include "heat.slug" $spec.name | default (toString $i) }}
{{- $count := 1 }}
{{- if not (kindIs "invalid" $spec.count) }}{{ $count = int $spec.count }}{{ end }}
{{- $role := "agent" }}
{{- if hasKey $taken $slug }}
{{- diagnose "limit/collision" "error" $spec.name (print "Two pools give their servers the name " $slug ". Rename one.") }}
{{- else if gt $count 1000 }}
{{- diagnose "limit/exceeded" "error" $spec.count "A pool can have 1000 servers at most, which is Heat's usual limit for a whole stack's resources." }}
{{- else if gt $count 0 }}
{{- if has $spec.role (list "server" "block-storage") }}{{ $role = $spec.role }}{{ end }}
{{- $waits := valueAt $spec "waitSignal" "enabled" }}
{{- if not (kindIs "bool" $waits) }}{{ $waits = ne (toString (valueAt $c.v "waitSignal" "enabled")) "false" }}{{ end }}
{{- $pool := dict "c" $c "spec" $spec "id" (print "pool_" $slug) "host" (print $cluster "-" $slug) "role" $role "count" $count "waits" $waits }}
{{- if gt (len (print $pool.host "-" (sub $count 1))) 63 }}
{{- diagnose "limit/exceeded" "error" $spec.name (print "The servers' names start with " $pool.host ", and Nova cuts a host name to 63 characters, so nodes would share one. Shorten the cluster's name or the pool's.") }}
{{- end }}
{{- $_ := set $c "pools" (append $c.pools $pool) }}
{{- if eq $role "server" }}
{{- range until $count }}{{ $_ = set $c "servers" (append $c.servers (print $pool.id "_" .)) }}{{ end }}
{{- end }}
{{- end }}
{{- $_ := set $taken $slug true }}
{{- end }}
{{- if not .servers }}
{{- diagnose "schema/required" "error" (valueAt (first (append (asList .v.nodePools) dict)) "name" | default .v.target) "No pool runs the control plane. Give one role: server and a count of 1 or more." }}
{{- end }}
{{- $balanced := .cloud.loadBalancer }}
{{- if not (kindIs "bool" $balanced) }}{{ $balanced = gt (len .servers) 1 }}{{ end }}
{{- $_ := set . "balanced" $balanced }}

{{- $ranges := list (list "openstack.nodeCIDR" .cloud.nodeCIDR "10.0.0.0/24") (list "podCIDR" .v.podCIDR "10.42.0.0/16") (list "serviceCIDR" .v.serviceCIDR "10.43.0.0/16") }}
{{- range $i, $range := $ranges }}
{{- $cidr := index $range 1 }}
{{- if not (cidrHost $cidr 10) }}
{{- diagnose "schema/invalid" "error" $cidr (print (first $range) " must be a range of 16 addresses or more, such as " (last $range) ".") }}
{{- end }}
{{- range $earlier := slice $ranges 0 $i }}
{{- if cidrOverlaps $cidr (index $earlier 1) }}
{{- diagnose "schema/invalid" "error" (ternary (index $earlier 1) $cidr (eq (asTyped $cidr) (last $range))) (print (first $earlier) " and " (first $range) " overlap, so traffic would go astray. Change one of them.") }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{/* heat.slug makes a name fit for a host name. It has no _, which parts the names of resources. */}}
{{- define "heat.slug" }}
{{- regexReplaceAll "[^a-z0-9]+" (asTyped . | lower) "-" | trimAll "-" }}
{{- end }}

{{/* heat.required quotes a setting. It takes the setting, the value to blame if that is empty, and what to say. */}}
{{- define "heat.required" }}
{{- if not (asTyped (first .)) }}{{ diagnose "schema/required" "error" (index . 1) (last .) }}{{ end }}
{{- quoteYaml (first .) }}
{{- end }}
