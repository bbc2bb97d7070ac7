clusterName: demo
region: eu-west-1
keyName: ops
kubernetesVersion: v1.33
kmsKeyArn: arn:aws:kms:eu-west-1:123456789012:key/00000000-0000-0000-0000-000000000000
sshAuthorizedKeys: ["ssh-ed25519 EXAMPLE o'brien"]
stackTags: {team: platform}
subnets:
  - {name: outer, availabilityZone: eu-west-1a, instanceCIDR: 10.0.1.0/24}
  - {name: inner, availabilityZone: eu-west-1a, private: true, instanceCIDR: 10.0.2.0/24}
apiEndpoints:
  - name: default
    dnsName: api.example.com
    loadBalancer: {hostedZone: {id: Z0000000000000}, apiAccessAllowedSourceCIDRs: [192.0.2.0/24]}
kubelet: {flags: [{name: max-pods, value: 200}]}
etcd: {count: 3, snapshot: {automated: true}}
controller:
  count: 2
  createTimeout: PT20M
  iam:
    role: {name: control}
    policy: {statements: [{effect: Allow, actions: ["s3:GetObject"], resources: ["*"]}]}
  customFiles: [{path: /etc/motd, permissions: 0644, content: "hello\n"}]
  customSystemdUnits:
    - {name: hello.service, enable: true, command: start, content: "[Service]\n", drop-ins: [{name: a.conf, content: "[Unit]\n"}]}
worker:
  nodePools:
    - name: work
      subnets: [{name: inner}]
      autoScalingGroup: {minSize: 2, maxSize: 6}
      waitSignal: {maxBatchSize: 2}
      rootVolume: {size: 100, type: io1, iops: 1000}
      nodeLabels: {version: 1.10}
      taints: [{key: batch, value: "yes", effect: NoSchedule}]
    - name: cheap
      spotFleet: {targetCapacity: 4, launchSpecifications: [{instanceType: m6i.large, weightedCapacity: 2}]}
    - {name: empty, count: 0}
