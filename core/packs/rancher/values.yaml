cluster:
  # Lower-case letters, digits and dashes, 63 at most.
  name: my-cluster
  labels: {}
  annotations: {}

# amazonec2, azure, digitalocean, harvester, linode or vsphere.
# With custom, you register the machines yourself and there are no pools.
cloudprovider: custom

# The cloud credential that Rancher makes machines with, such as cattle-global-data:cc-abcde.
cloudCredentialSecretName: ""

# An RKE2 release that your Rancher offers, such as v1.34.1+rke2r1.
kubernetesVersion: ""

# Keep Rancher's projects apart with network policies.
enableNetworkPolicy: false

# Groups of equal machines. A pool takes the keys in fields.yaml, and those of its provider in providers/.
nodepools: []
# - name: control
#   etcd: true
#   controlplane: true
#   quantity: 3
#   instanceType: t3a.large
#   rootSize: 40

# One more pool, written without the list.
nodepool: {}

# Environment variables for Rancher's agents.
agentEnvs: []
# - {name: HTTP_PROXY, value: "http://proxy.internal:3128"}

# Who may use the cluster.
clusterMembers: []
# - {principalName: "local://u-abcde", roleTemplateName: cluster-member}

# Values for a Helm chart named rancher inside the new cluster: short for rke.chartValues.rancher.
rancherValues: {}

rke:
  # RKE2's own settings, for every machine.
  controlPlaneConfig:
    cni: calico
  # RKE2's settings for the machines that a selector picks.
  workerConfig: []
  # - config: {protect-kernel-defaults: true}
  #   machineLabelSelector: {matchLabels: {tier: web}}
  # Values for the charts that RKE2 installs, by chart name.
  chartValues: {}
  # Reach the cluster's API without going through Rancher.
  localClusterAuthEndpoint:
    enabled: false
  upgradeStrategy:
    controlPlaneConcurrency: 10%
    workerConcurrency: 10%

# Install Rancher's monitoring charts in the new cluster.
monitoring:
  enabled: false
  # A version or a range. Empty means the newest.
  version: ""
  # A map, or YAML text.
  values: null
