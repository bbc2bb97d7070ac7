apiVersion: v2
name: gke
description: A GKE cluster with no default pool, as Terraform, from a cluster config
version: 0.1.0
annotations:
  throughline/title: GKE cluster
  throughline/platform: terraform
  throughline/functions: "true"
  throughline/schema: cluster
  throughline/detect: |
    - {/target: "^gke$"}
    - {/gke/project: "", /nodePools: ""}
