vpcCIDR: 10.0.0.0/16
podCIDR: 10.2.0.0/16
serviceCIDR: 10.3.0.0/24
