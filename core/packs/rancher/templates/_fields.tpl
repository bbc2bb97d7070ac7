{{- /*
Writes each of .fields that .from sets, a line break before each. fields.yaml explains the types.
It reads known keys only, so any other key shows up as ignored.
Null, "" and empty blocks count as unset. false and 0 do not.
*/}}
{{- define "rancher.fields" }}
  {{- $from := .from | default dict }}
  {{- $spellings := .spellings | default dict }}
  {{- range $name, $type := .fields }}
    {{- $value := index $from $name }}
    {{- if and (hasKey $spellings $name) (kindIs "invalid" $value) }}
      {{- $value = index $from (index $spellings $name) }}
    {{- end }}
    {{- if kindIs "invalid" $value }}
    {{- else if or (has (kindOf $value) (list "bool" "float64" "int64")) $value }}
      {{- with include "rancher.value" (dict "value" $value "type" $type) }}
{{ $name }}:{{ . }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}

{{- /* Writes .value as .type, to follow a key's colon. A value that cannot be one passes through, for Kubernetes to refuse. */}}
{{- define "rancher.value" }}
  {{- $type := .type }}
  {{- if and (kindIs "map" $type) (kindIs "map" .value) }}
    {{- with include "rancher.fields" (dict "from" .value "fields" $type) }}
      {{- trimPrefix "\n" . | nindent 2 }}
    {{- end }}
  {{- else if and (kindIs "slice" $type) (kindIs "slice" .value) }}
    {{- range .value }}
  - {{ include "rancher.fields" (dict "from" . "fields" (first $type)) | trimPrefix "\n" | default "{}" | indent 4 | trimPrefix "    " }}
    {{- end }}
  {{- else if or (not (kindIs "string" $type)) (eq $type "any") }}
    {{- toYaml .value | nindent 2 }}
  {{- else if eq $type "string" }} {{ include "rancher.text" .value | quote }}
  {{- else if eq $type "strings" }}
    {{- range ternary .value (list .value) (kindIs "slice" .value) }}
  - {{ include "rancher.text" . | quote }}
    {{- end }}
  {{- else if and (kindIs "string" .value) (regexMatch "^(true|false|0|-?[1-9][0-9]*)$" .value) }} {{ .value }}
  {{- else }} {{ toJson .value }}
  {{- end }}
{{- end }}

{{- /* A value's text. Printed directly, a million would be 1e+06. */}}
{{- define "rancher.text" }}
  {{- if kindIs "string" . }}{{ . }}{{ else }}{{ toJson . }}{{ end }}
{{- end }}

{{- /* Not empty when a switch is on. A form may send it as the text "false". */}}
{{- define "rancher.isOn" }}
  {{- if eq (toString .) "true" }}on{{ end }}
{{- end }}
