# Rancher wants rootSize as a string, and it is one here. The
# template prints it without quotes, so Rancher gets a number.
nodepool:
  name: workers
  region: us-west-2
  instanceType: t3a.large
  rootSize: "16"
