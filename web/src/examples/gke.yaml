target: gke
name: shop
gke:
  project: demo
  location: europe-west1
  releaseChannel: stable
  privateNodes: true
nodePools:
  - name: web
    count: 2
    machineType: e2-standard-4
    labels: {tier: web}
  - name: batch
    machineType: e2-standard-8
    spot: true
    autoscalling: {min: 0, max: 5}
    taints:
      - {key: batch, effect: NoSchedule}
