apiVersion: v2
name: rancher
description: An RKE2 cluster for Rancher, on Amazon EC2, Azure, DigitalOcean, Harvester, Linode, vSphere or your own machines
version: 0.1.0
annotations:
  catalog.cattle.io/type: cluster-template
  catalog.cattle.io/namespace: fleet-default
  throughline/title: Rancher cluster
  throughline/platform: kubernetes
  throughline/detect: |
    - {/cloudprovider: "^(amazonec2|azure|digitalocean|harvester|linode|vsphere|custom)$"}
    - {/cloudprovider: "", /nodepools: ""}
    - {/cloudprovider: "", /nodepool: ""}
    - {/cloudprovider: "", /cluster/name: ""}
    - {/cloudCredentialSecretName: ""}
    - {/nodepools/0/controlplane: ""}
    - {/nodepool/controlplane: ""}
    - {/rke/localClusterAuthEndpoint: ""}
    - {/kubernetesVersion: '\+rke2r[0-9]+$', /cluster/name: ""}
