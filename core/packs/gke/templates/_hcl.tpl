{{/* Takes an indent and then (NAME, HCL) pairs, and aligns them as `tofu fmt` does. A pair with no HCL is left out. */}}
{{- define "gke.arguments" }}
{{- $indent := first . }}
{{- $width := 0 }}
{{- range rest . }}
  {{- if last . }}{{ $width = max $width (len (splitList "" (first .))) }}{{ end }}
{{- end }}
{{- range rest . }}
{{- if last . }}
{{ $indent }}{{ first . }}{{ repeat (int (sub $width (len (splitList "" (first .))))) " " }} = {{ last . }}
{{- end }}
{{- end }}
{{- end }}

{{/* Each of these gives nothing for a setting that is left out. */}}
{{- define "gke.string" }}{{ if asTyped . }}{{ quoteHcl . }}{{ end }}{{ end }}

{{- define "gke.number" }}{{ if not (kindIs "invalid" .) }}{{ int64 . }}{{ end }}{{ end }}

{{- define "gke.boolean" }}{{ if kindIs "bool" . }}{{ . }}{{ end }}{{ end }}

{{- define "gke.strings" }}
{{- with asList . }}[{{ range $i, $item := . }}{{ if $i }}, {{ end }}{{ quoteHcl $item }}{{ end }}]{{ end }}
{{- end }}

{{/* Takes an indent, the argument's name and a map. */}}
{{- define "gke.map" }}
{{- $indent := first . }}
{{- $pairs := list (print $indent "  ") }}
{{- range $key, $value := asMap (last .) }}
  {{- if not (kindIs "invalid" $value) }}{{ $pairs = append $pairs (list (quoteHcl $key) (quoteHcl $value)) }}{{ end }}
{{- end }}
{{- if rest $pairs }}

{{ $indent }}{{ index . 1 }} = {
{{- include "gke.arguments" $pairs }}
{{ $indent }}}
{{- end }}
{{- end }}
