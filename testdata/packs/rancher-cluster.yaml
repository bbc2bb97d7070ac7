# The Cluster that rancher-values.yaml must give.
apiVersion: provisioning.cattle.io/v1
kind: Cluster
metadata:
  name: demo
  namespace: fleet-default
  labels: {team: core}
  annotations: {note: "a: b", provisioning.cattle.io/management-cluster-name: c-m-9d2c5827}
spec:
  cloudCredentialSecretName: cattle-global-data:cc-abcde
  kubernetesVersion: v1.34.1+rke2r1
  enableNetworkPolicy: true
  defaultClusterRoleForProjectMembers: user
  defaultPodSecurityAdmissionConfigurationTemplateName: rancher-restricted
  agentEnvVars: [{name: PORT, value: "3128"}]
  localClusterAuthEndpoint: {enabled: true, fqdn: api.example.com, caCerts: "one\ntwo\n"}
  rkeConfig:
    additionalManifest: "kind: A\n---\nkind: B\n"
    chartValues: {rke2-cilium: {hubble: {enabled: false}}, rancher: {replicas: 0}}
    machineGlobalConfig: {cni: cilium, disable: [rke2-ingress-nginx]}
    etcd: {snapshotRetention: 0}
    registries: {mirrors: {docker.io: {endpoint: ["https://mirror.example.com"]}}}
    machineSelectorConfig:
      - config: {selinux: false}
        machineLabelSelector: {matchLabels: {tier: web}}
      - {}
    upgradeStrategy:
      controlPlaneConcurrency: 10%
      workerConcurrency: "1"
      controlPlaneDrainOptions: {enabled: false, timeout: 0}
      workerDrainOptions: {enabled: true, gracePeriod: -1, preDrainHooks: [{annotation: example.com/wait}]}
    machinePools:
      - name: servers
        displayName: "yes"
        etcdRole: true
        controlPlaneRole: true
        workerRole: false
        quantity: 3
        paused: false
        machineConfigRef: {kind: Amazonec2Config, name: demo-servers}
      - name: "2024"
        workerRole: true
        quantity: 0
        labels: {tier: web}
        taints: [{key: gpu, value: "1", effect: NoSchedule}]
        rollingUpdate: {maxSurge: 1, maxUnavailable: 10%}
        machineDeploymentLabels: {a: b}
        machineDeploymentAnnotations: {c: d}
        cloudCredentialSecretName: other
        drainBeforeDelete: true
        drainBeforeDeleteTimeout: 5m
        hostnameLengthLimit: 15
        machineOS: linux
        maxUnhealthy: "2"
        nodeStartupTimeout: 10m
        unhealthyNodeTimeout: 5m
        machineConfigRef: {kind: Amazonec2Config, name: demo-2024}
