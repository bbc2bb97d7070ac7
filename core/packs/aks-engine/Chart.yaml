apiVersion: v2
name: aks-engine
description: An RKE2 cluster on Azure, as an ARM template, from an acs-engine or aks-engine API model
version: 0.1.0
dependencies:
  - {name: rke2, version: "*", repository: "file://../rke2"}
annotations:
  throughline/title: aks-engine API model
  throughline/platform: arm
  throughline/functions: "true"
  throughline/detect: |
    - {/apiVersion: "^vlabs$"}
    - {/properties/masterProfile: ""}
    - {/properties/orchestratorProfile: ""}
    - {/properties/agentPoolProfiles: ""}
