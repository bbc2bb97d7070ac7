apiVersion: v2
name: kube-aws
description: A CloudFormation stack for an RKE2 cluster, from a kube-aws cluster.yaml
version: 0.1.0
dependencies:
  - {name: rke2, version: 0.1.0, repository: "file://../rke2"}
annotations:
  throughline/title: kube-aws cluster
  throughline/platform: cloudformation
  throughline/functions: "true"
  throughline/detect: |
    - {/clusterName: "", /externalDNSName: ""}
    - {/clusterName: "", /apiEndpoints: ""}
    - {/clusterName: "", /keyName: ""}
    - {/clusterName: "", /kmsKeyArn: ""}
    - {/clusterName: "", /waitSignal: ""}
    - {/worker/nodePools: ""}
    - {/externalDNSName: "", /region: ""}
