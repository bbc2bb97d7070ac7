# The Cluster's fields that come straight from values, with the type that Rancher wants.
# The files in providers/ use the same types.
#
#   string    text; a number or a boolean becomes its text, and a map becomes JSON
#   strings   a list of those; one value becomes a list of one
#   boolean   true or false, also when it is quoted
#   integer   a whole number, also when it is quoted; other text, such as 10%, stays text
#   any       a block that passes through as it is
#   {…}       a map of these fields
#   [{…}]     a list of such maps

# Rancher's name for a field, and the name that cluster templates also use. Rancher's wins.
spellings:
  agentEnvVars: agentEnvs
  controlPlaneRole: controlplane
  etcdRole: etcd
  machineGlobalConfig: controlPlaneConfig
  machineSelectorConfig: workerConfig
  workerRole: worker

# From the top level.
spec:
  agentEnvVars: [{name: string, value: string}]
  cloudCredentialSecretName: string
  defaultClusterRoleForProjectMembers: string
  defaultPodSecurityAdmissionConfigurationTemplateName: string
  enableNetworkPolicy: boolean
  kubernetesVersion: string

specFromRke:
  localClusterAuthEndpoint: {caCerts: string, enabled: boolean, fqdn: string}

rkeConfig:
  additionalManifest: string
  etcd: any
  machineGlobalConfig: any
  machineSelectorConfig: [{config: any, machineLabelSelector: any}]
  registries: any
  upgradeStrategy:
    controlPlaneConcurrency: string
    controlPlaneDrainOptions: &drain
      deleteEmptyDirData: boolean
      disableEviction: boolean
      enabled: boolean
      force: boolean
      gracePeriod: integer
      ignoreDaemonSets: boolean
      ignoreErrors: boolean
      postDrainHooks: [{annotation: string}]
      preDrainHooks: [{annotation: string}]
      skipWaitForDeleteTimeoutSeconds: integer
      timeout: integer
    workerConcurrency: string
    workerDrainOptions: *drain

pool:
  cloudCredentialSecretName: string
  controlPlaneRole: boolean
  displayName: string
  drainBeforeDelete: boolean
  drainBeforeDeleteTimeout: string
  etcdRole: boolean
  hostnameLengthLimit: integer
  labels: any
  machineDeploymentAnnotations: any
  machineDeploymentLabels: any
  machineOS: string
  maxUnhealthy: string
  nodeStartupTimeout: string
  paused: boolean
  quantity: integer
  rollingUpdate: {maxSurge: integer, maxUnavailable: integer}
  taints: [{effect: string, key: string, value: string}]
  unhealthyNodeTimeout: string
  workerRole: boolean
