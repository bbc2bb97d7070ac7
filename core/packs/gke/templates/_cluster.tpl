{{- define "gke.cluster" }}
{{- $gke := asMap .gke -}}
resource "google_container_cluster" "this" {
{{- include "gke.arguments" (list "  "
  (list "name" (quoteHcl .name))
  (list "project" (quoteHcl $gke.project))
  (list "location" (quoteHcl $gke.location))
  (list "network" (include "gke.string" $gke.network))
  (list "subnetwork" (include "gke.string" $gke.subnetwork))
  (list "min_master_version" (include "gke.string" .kubernetesVersion))
  (list "deletion_protection" (include "gke.boolean" $gke.deletionProtection | default "true"))) }}

  # GKE cannot create a cluster with no pool, so it makes a small one that is then removed.
  remove_default_node_pool = true
  initial_node_count       = 1
{{- include "gke.map" (list "  " "resource_labels" $gke.labels) }}

  release_channel {
    channel = {{ if eq (asTyped $gke.releaseChannel) "none" }}"UNSPECIFIED"{{ else }}{{ asTyped $gke.releaseChannel | default "regular" | upper | quoteHcl }}{{ end }}
  }

  ip_allocation_policy {
{{- include "gke.arguments" (list "    "
  (list "cluster_ipv4_cidr_block" (include "gke.string" .podCIDR))
  (list "services_ipv4_cidr_block" (include "gke.string" .serviceCIDR))) }}
  }
{{- if $gke.privateNodes }}

  private_cluster_config {
{{- include "gke.arguments" (list "    "
  (list "enable_private_nodes" "true")
  (list "master_ipv4_cidr_block" (include "gke.string" $gke.controlPlaneCIDR))) }}
  }
{{- include "gke.checks.range" $gke.controlPlaneCIDR }}
{{- if and (cidrHost $gke.controlPlaneCIDR 0) (not (hasSuffix "/28" (asTyped $gke.controlPlaneCIDR))) }}
  {{- diagnose "schema/invalid" "error" $gke.controlPlaneCIDR "controlPlaneCIDR must be a /28, such as 172.16.0.0/28." }}
{{- end }}
{{- end }}
{{- if kindIs "slice" .apiAllowedCIDRs }}

  master_authorized_networks_config {
{{- range .apiAllowedCIDRs }}
    cidr_blocks {
      cidr_block = {{ quoteHcl . }}
    }
{{- end }}
  }
{{- end }}
{{- if ne (include "gke.boolean" $gke.workloadIdentity) "false" }}

  workload_identity_config {
    workload_pool = {{ printf "%s.svc.id.goog" (asTyped $gke.project) | quoteHcl }}
  }
{{- end }}
{{- with include "gke.string" $gke.serviceAccount }}

  # The small pool needs an account too. It is gone afterwards, so a change must not touch it.
  node_config {
    service_account = {{ . }}
  }

  lifecycle {
    ignore_changes = [node_config]
  }
{{- end }}
}
{{- end }}
