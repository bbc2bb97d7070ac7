server:
  # How many pods serve requests.
  replicas: 1
  # The container's requests and limits.
  resources: {}

image:
  repository: registry.example.com/web
  # The version to run.
  tag: stable

ingress:
  # Reach the pods from outside the cluster.
  enabled: false
  host: web.example.com
