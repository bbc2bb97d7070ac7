target: heat
name: overcloud

openstack:
  image: ubuntu-24.04
  keyName: ops
  externalNetwork: public

nodePools:
  - name: control
    role: server
    count: 3
    machineType: m1.large
  - name: work
    count: 2
    machineType: m1.large
  - name: storage
    role: block-storage
    count: 1
    machineType: m1.medium
    storage:
      backend: volume
      sizeGB: 500
    waitSignal:
      timeOut: 2700 # formatting takes a while
