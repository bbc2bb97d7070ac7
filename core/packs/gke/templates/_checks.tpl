{{/* What neither the schema nor the checks of the output can say. */}}
{{- define "gke.checks" }}
{{- $gke := asMap .gke }}
{{- if eq (asTyped .target) "heat" }}
  {{- diagnose "schema/invalid" "warning" .target "target is heat, but the gke pack was chosen. Set target to gke." }}
{{- end }}
{{- range $key, $example := dict "project" "my-project" "location" "us-west1-a" }}
  {{- if not (asTyped (get $gke $key)) }}
    {{- diagnose "schema/required" "error" (or $.target $.name) (printf "A GKE cluster needs gke.%s, such as %s." $key $example) }}
  {{- end }}
{{- end }}
{{- $location := asTyped $gke.location }}
{{- $region := regexFind "^[a-z]+-[a-z]+[0-9]+" $location }}
{{- if and $location (not (regexMatch "^[a-z]+-[a-z]+[0-9]+(-[a-z0-9]+)?$" $location)) }}
  {{- diagnose "schema/invalid" "error" $gke.location "location must be a region such as us-west1, or a zone such as us-west1-a." }}
{{- end }}
{{- range list .podCIDR .serviceCIDR }}
  {{- if not (regexMatch "^/[0-9]{1,2}$" (asTyped .)) }}{{ include "gke.checks.range" . }}{{ end }}
{{- end }}
{{- range asList .apiAllowedCIDRs }}{{ include "gke.checks.range" . }}{{ end }}
{{- if cidrOverlaps .podCIDR .serviceCIDR }}
  {{- diagnose "schema/invalid" "error" .serviceCIDR "serviceCIDR overlaps podCIDR. Give each a range of its own." }}
{{- end }}
{{- if and (kindIs "slice" .nodePools) (not .nodePools) }}
  {{- diagnose "schema/invalid" "warning" .nodePools "With no pool and the default one removed, this cluster can run no pod. Add a pool." }}
{{- end }}
{{- $names := dict }}
{{- $takesRegion := false }}
{{- $takesZones := false }}
{{- range asList .nodePools }}
  {{- $pool := asMap . }}
  {{- $name := asTyped $pool.name }}
  {{- if and (kindIs "string" $pool.name) (not $name) }}
    {{- diagnose "schema/invalid" "error" $pool.name "A pool needs a name." }}
  {{- else if and $name (hasKey $names $name) }}
    {{- diagnose "limit/collision" "error" $pool.name (printf "Another pool is named %s too. Choose another name." $name) }}
  {{- end }}
  {{- $_ := set $names $name true }}
  {{- include "gke.checks.size" $pool }}
  {{- if $pool.zones }}{{ include "gke.checks.zones" (list $pool.zones $region) }}
  {{- else if $gke.zones }}{{ $takesZones = true }}
  {{- else }}{{ $takesRegion = true }}{{ end }}
{{- end }}
{{- if $takesZones }}{{ include "gke.checks.zones" (list $gke.zones $region) }}{{ end }}
{{- if and $takesRegion $region (eq $region $location) }}
  {{- diagnose "gke/per-zone" "hint" $gke.location (printf "%s is a region, and counts are per zone: in GKE's usual three zones, a count of 2 gives 6 nodes. Set gke.zones to choose the zones." $location) }}
{{- end }}
{{- end }}

{{- define "gke.checks.range" }}
{{- if and (asTyped .) (not (and (contains "/" (asTyped .)) (cidrHost . 0))) }}
  {{- diagnose "schema/invalid" "error" . (printf "%s is not an address range, such as 10.4.0.0/14." (asTyped .)) }}
{{- end }}
{{- end }}

{{- define "gke.checks.zones" }}
{{- $zones := asList (first .) }}
{{- $region := last . }}
{{- range $zones }}
  {{- if and $region (not (hasPrefix (print $region "-") (asTyped .))) }}
    {{- diagnose "schema/invalid" "error" . (printf "%s is not a zone of the cluster's region, %s." (asTyped .) $region) }}
  {{- end }}
{{- end }}
{{- if gt (len $zones) 1 }}
  {{- diagnose "gke/per-zone" "hint" (first .) (printf "Counts are per zone: in these %d zones, a count of 2 gives %d nodes." (len $zones) (mul 2 (len $zones))) }}
{{- end }}
{{- end }}

{{- define "gke.checks.size" }}
{{- if and (include "gke.number" .diskSizeGB) (lt (int64 .diskSizeGB) 10) }}
  {{- diagnose "schema/invalid" "error" .diskSizeGB "A GKE node's disk needs 10 GB or more." }}
{{- end }}
{{- $bounds := asMap .autoscaling }}
{{- $count := int64 .count }}
{{- if and $bounds.max (include "gke.number" .count) (le (int64 $bounds.min) (int64 $bounds.max)) (or (lt $count (int64 $bounds.min)) (gt $count (int64 $bounds.max))) }}
  {{- diagnose "gke/conflict" "warning" .count (printf "With autoscaling, count is the size that the pool starts at. Choose one from %d to %d." (int64 $bounds.min) (int64 $bounds.max)) }}
{{- end }}
{{- end }}
