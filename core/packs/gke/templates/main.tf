{{- $gke := asMap .Values.gke }}
{{- include "gke.checks" .Values -}}
terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 7.0"
    }
  }
}

{{ include "gke.cluster" .Values }}
{{- range asList .Values.nodePools }}
{{- if kindIs "map" . }}

{{ include "gke.pool" (dict "pool" . "gke" $gke) }}
{{- end }}
{{- end }}

output "name" {
  value = google_container_cluster.this.name
}

output "endpoint" {
  value = google_container_cluster.this.endpoint
}
