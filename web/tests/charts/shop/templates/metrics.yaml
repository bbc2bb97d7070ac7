{{- if .Values.metrics.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-metrics
spec:
  ports:
    - port: {{ .Values.metrics.port }}
{{- end }}
