apiVersion: v2
name: heat
description: An OpenStack Heat stack for an RKE2 cluster, from a cluster config
version: 0.1.0
dependencies:
  - {name: rke2, version: 0.1.0, repository: "file://../rke2"}
annotations:
  throughline/title: Heat cluster
  throughline/platform: heat-template
  throughline/functions: "true"
  throughline/schema: cluster
  throughline/detect: |
    - {/target: "^heat$"}
