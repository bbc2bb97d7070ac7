target: heat
name: overcloud
kubernetesVersion: "1.33"
podCIDR: 10.50.0.0/16
serviceCIDR: 10.51.0.0/16
apiAllowedCIDRs: [192.0.2.0/24]
waitSignal: {timeout: 2400}
openstack:
  image: ubuntu-24.04
  keyName: ops
  externalNetwork: public
  availabilityZone: nova
  nodeCIDR: 10.1.0.0/24
  dnsServers: [192.0.2.53]
  sshAllowedCIDRs: [192.0.2.0/28]
  loadBalancer: true
  apiNames: [api.example.com]
  cni: calico
nodePools:
  - {name: control, role: server, count: 3, machineType: m1.large, diskSizeGB: 50}
  - name: work
    count: 2
    machineType: m1.large
    image: rocky-9
    availabilityZone: east
    labels: {tier: web}
    taints: [{key: dedicated, value: web, effect: NoExecute}]
    waitSignal: {timeout: 900}
  - name: disks
    role: block-storage
    count: 2
    machineType: m1.medium
    storage: {backend: volume, sizeGB: 200, volumeType: fast, filesystem: xfs, mountPath: /srv/data, mountOptions: noatime}
  - name: nfs
    role: block-storage
    machineType: m1.medium
    storage: {backend: nfs, shares: ["10.0.0.5:/cinder", "10.0.0.6:/backup"]}
