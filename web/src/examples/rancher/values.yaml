# A Rancher RKE2 cluster with three mistakes. Edit it, paste
# your own values, or drop a Helm chart anywhere on the page.
cluster:
  name: payments-production-us-west-2
cloudprovider: amazonec2
cloudCredentialSecretName: aws-credentials
kubernetesVersion: v1.34.1+rke2r1

monitoring:
  enabled: false
  version: 107.1.0

nodepools:
  - name: memory-optimized-workers-for-nightly-settlement-and-reconciliation
    worker: true
    quantity: 2
    region: us-west-2
    instanceTpye: r6i.xlarge
    rootSize: 100
  - name: control
    etcd: true
    controlplane: true
    quantity: 3
    region: us-west-2
    instanceType: t3a.large
    rootSize: 16
