apiVersion: v2
name: rke2
description: The cloud-init that boots an RKE2 node and reports how that went
type: library
version: 0.1.0
annotations:
  throughline/functions: "true"
