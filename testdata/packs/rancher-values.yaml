cluster:
  name: demo
  labels: {team: core}
  annotations: {note: "a: b"}
cloudprovider: amazonec2
cloudCredentialSecretName: cattle-global-data:cc-abcde
kubernetesVersion: v1.34.1+rke2r1
enableNetworkPolicy: true
defaultClusterRoleForProjectMembers: user
defaultPodSecurityAdmissionConfigurationTemplateName: rancher-restricted
agentEnvs: [{name: PORT, value: 3128}]
rancherValues: {replicas: 0}
clusterMembers:
  - {principalName: "local://u-abcde", roleTemplateName: cluster-member}
  - {principalName: "local://u-abcde", roleTemplateName: nodes-view}
  - {groupPrincipalName: "github_team://1", roleTemplateName: cluster-owner}
monitoring: {enabled: true, version: ">=100", values: "grafana: {enabled: false}"}
rke:
  additionalManifest: "kind: A\n---\nkind: B\n"
  chartValues: {rke2-cilium: {hubble: {enabled: false}}}
  controlPlaneConfig: {cni: cilium, disable: [rke2-ingress-nginx]}
  etcd: {snapshotRetention: 0}
  registries: {mirrors: {docker.io: {endpoint: ["https://mirror.example.com"]}}}
  workerConfig:
    - config: {selinux: false}
      machineLabelSelector: {matchLabels: {tier: web}}
    - config:
  localClusterAuthEndpoint: {enabled: true, fqdn: api.example.com, caCerts: "one\ntwo\n"}
  upgradeStrategy:
    workerConcurrency: 1
    controlPlaneDrainOptions: {enabled: false, timeout: 0}
    workerDrainOptions: {enabled: "true", gracePeriod: -1, preDrainHooks: [{annotation: example.com/wait}]}
nodepools:
  - name: servers
    displayName: "yes"
    etcd: true
    controlplane: true
    worker: false
    quantity: "3"
    paused: false
    labels: {}
    taints: {}
  - name: 2024
    workerRole: true
    quantity: 0
    labels: {tier: web}
    taints: [{key: gpu, value: 1, effect: NoSchedule}]
    rollingUpdate: {maxSurge: "1", maxUnavailable: 10%}
    machineDeploymentLabels: {a: b}
    machineDeploymentAnnotations: {c: d}
    cloudCredentialSecretName: other
    drainBeforeDelete: true
    drainBeforeDeleteTimeout: 5m
    hostnameLengthLimit: 15
    machineOS: linux
    maxUnhealthy: 2
    nodeStartupTimeout: 10m
    unhealthyNodeTimeout: 5m
