replicaCount: 1
image:
  repository: shop
  tag: stable
greeting: hello
labels: {}
metrics:
  enabled: false
  port: 9090
