target: heat
podCIDR: 10.42.0.0/16
serviceCIDR: 10.43.0.0/16
apiAllowedCIDRs: [0.0.0.0/0]
waitSignal:
  enabled: true
  timeout: 1800
openstack:
  nodeCIDR: 10.0.0.0/24
