{{- define "web.name" -}}
{{ .Release.Name }}-web
{{- end }}

{{- define "web.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag }}
{{- end }}
