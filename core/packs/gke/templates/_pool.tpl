{{/* A pool's resource is named after it, not its place in the list, so that reordering changes nothing. */}}
{{- define "gke.label" }}
{{- regexReplaceAll "^[^A-Za-z]|^$|[^A-Za-z0-9-]" (asTyped .name) "_" }}
{{- end }}

{{- define "gke.pool" }}
{{- $pool := .pool }}
{{- $scales := kindIs "map" $pool.autoscaling }}
{{- $count := include "gke.number" $pool.count }}
{{- $least := include "gke.number" (valueAt $pool "autoscaling" "min") | default "0" -}}
resource "google_container_node_pool" "{{ include "gke.label" $pool }}" {
{{- include "gke.arguments" (list "  "
  (list "name" (quoteHcl $pool.name))
  (list "cluster" "google_container_cluster.this.id")
  (list "project" "google_container_cluster.this.project")
  (list "location" "google_container_cluster.this.location")
  (list "node_locations" (include "gke.strings" (or $pool.zones .gke.zones)))
  (list (ternary "initial_node_count" "node_count" $scales) (or $count (ternary $least "1" $scales)))) }}
{{- if $scales }}

  autoscaling {
    min_node_count = {{ $least }}
    max_node_count = {{ int64 $pool.autoscaling.max }}
  }
{{- end }}

  node_config {
{{- include "gke.arguments" (list "    "
  (list "machine_type" (include "gke.string" $pool.machineType))
  (list "image_type" (include "gke.string" $pool.imageType))
  (list "disk_size_gb" (include "gke.number" $pool.diskSizeGB))
  (list "disk_type" (include "gke.string" $pool.diskType))
  (list "spot" (include "gke.boolean" $pool.spot))
  (list "tags" (include "gke.strings" $pool.tags))
  (list "service_account" (include "gke.string" (or $pool.serviceAccount .gke.serviceAccount)))) }}
{{- if or $pool.serviceAccount .gke.serviceAccount }}

    # The account's roles say what the nodes may do.
    oauth_scopes = ["https://www.googleapis.com/auth/cloud-platform"]
{{- end }}
{{- include "gke.map" (list "    " "labels" $pool.labels) }}
{{- range asList $pool.taints }}
{{- $taint := asMap . }}

    taint {
      key    = {{ quoteHcl $taint.key }}
      value  = {{ quoteHcl $taint.value }}
      effect = {{ asTyped $taint.effect | default "NoSchedule" | snakecase | upper | quoteHcl }}
    }
{{- end }}
{{- if ne (include "gke.boolean" .gke.workloadIdentity) "false" }}

    workload_metadata_config {
      mode = "GKE_METADATA"
    }
{{- end }}
  }
{{- if $scales }}

  # A new initial_node_count would replace the pool, whose size is the autoscaler's by then.
  lifecycle {
    ignore_changes = [initial_node_count]
  }
{{- end }}
}
{{- end }}
