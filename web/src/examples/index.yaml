# The Examples menu. A first visit opens the first entry.
#   files    are in this folder. One inside a subfolder is opened without that subfolder's name.
#   options  are the engine's, with paths as opened.
#   problem  is the code of the diagnostic that shows the failure.
#   fix      is true when that diagnostic's first fix removes it.
# web/tests/examples.spec.ts holds every entry to this.

- title: A Rancher cluster with three mistakes
  failure: A misspelt key, a setting that is switched off and a name that is too long.
  files: [rancher/values.yaml]
  options: {path: values.yaml}
  problem: ignored/unknown
  fix: true

- title: A Helm chart with a misplaced key
  failure: The memory limit is one level too high, so the pods run without one.
  files:
    - misplaced-key/values.yaml
    - misplaced-key/web/Chart.yaml
    - misplaced-key/web/values.yaml
    - misplaced-key/web/templates/_helpers.tpl
    - misplaced-key/web/templates/deployment.yaml
    - misplaced-key/web/templates/ingress.yaml
  options: {path: web, values: [values.yaml]}
  problem: ignored/misplaced
  fix: true

- title: Rancher's rootSize
  failure: A quoted size reaches Rancher as a number, and the machine config is refused.
  files:
    - root-size/values.yaml
    - root-size/pool/Chart.yaml
    - root-size/pool/templates/machine-config.yaml
  options: {path: pool, values: [values.yaml]}
  problem: type/mismatch
  fix: true

- title: An over-long ARM expression
  failure: The customData expression is past the 24,576 characters that ARM documents.
  files: [arm-template.json]
  options: {path: arm-template.json}
  problem: limit/exceeded
  fix: true

- title: An aks-engine model with stray keys
  failure: Two settings stand where aks-engine does not read them.
  files: [aks-engine.json]
  options: {path: aks-engine.json}
  problem: ignored/misplaced
  fix: true

- title: A kube-aws pool that still waits
  failure: waitSignal is off at the top level, which does not reach node pools.
  files: [kube-aws.yaml]
  options: {path: kube-aws.yaml}
  problem: wait/not-inherited
  fix: true

- title: A CloudFormation signal sent to the wrong name
  failure: The group waits for a signal that goes to its old name, so the stack times out.
  files: [cloudformation.yaml]
  options: {path: cloudformation.yaml}
  problem: wait/broken
  fix: false

- title: A GKE pool that never scales
  failure: A misspelt autoscaling leaves the batch pool at one node in each zone.
  files: [gke.yaml]
  options: {path: gke.yaml}
  problem: ignored/unknown
  fix: true

- title: Terraform that keeps GKE's default pool
  failure: Three nodes that nobody asked for run beside the web pool.
  files: [default-pool.tf]
  options: {path: default-pool.tf}
  problem: gke/default-pool
  fix: true

- title: An OpenStack cluster with block storage
  failure: The storage pool's longer timeout is misspelt, so the stack waits only 1,800 seconds.
  files: [heat-cluster.yaml]
  options: {path: heat-cluster.yaml}
  problem: ignored/unknown
  fix: true

- title: A Heat stack that finishes early
  failure: Nothing waits for the boot script, so the stack is complete before its server is ready.
  files: [heat-stack.yaml]
  options: {path: heat-stack.yaml}
  problem: wait/missing
  fix: true
