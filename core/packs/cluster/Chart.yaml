apiVersion: v2
name: cluster
description: The schema of the cluster config, for the packs whose throughline/schema names it
type: library
version: 0.1.0
