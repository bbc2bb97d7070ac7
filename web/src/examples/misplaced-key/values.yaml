# Helm takes these without a word, and the pods get no memory limit:
# the chart reads resources under server, not at the top.
server:
  replicas: 3
image:
  tag: "2.4.1"

resources:
  limits:
    memory: 512Mi

ingress:
  enabled: true
  host: shop.example.com
