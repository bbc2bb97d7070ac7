clusterName: demo
region: eu-west-1
availabilityZone: eu-west-1a
keyName: ops
externalDNSName: demo.example.com

# This covers controllers and etcd. The pool below still waits.
waitSignal:
  enabled: false

controller:
  count: 2

worker:
  nodePools:
    - name: work
      count: 4
      instanceType: m6i.large
