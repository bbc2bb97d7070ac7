target: gke
name: shop
kubernetesVersion: 1.30
podCIDR: 10.4.0.0/14
serviceCIDR: 10.8.0.0/20
apiAllowedCIDRs: [192.0.2.0/24, 198.51.100.7/32]
gke:
  project: demo
  location: europe-west1
  zones: [europe-west1-b]
  network: main
  subnetwork: nodes
  releaseChannel: stable
  privateNodes: true
  controlPlaneCIDR: 172.16.0.0/28
  workloadIdentity: true
  serviceAccount: nodes@demo.iam.gserviceaccount.com
  deletionProtection: false
  labels: {team: shop, größe: klein}
nodePools:
  - name: web
    count: 3
    machineType: e2-standard-4
    diskSizeGB: 50
    diskType: pd-ssd
    imageType: COS_CONTAINERD
    tags: [web, public]
    labels: {tier: web, example.com/version: 1.10}
  - name: batch
    count: 0
    machineType: e2-standard-8
    spot: true
    zones: [europe-west1-c]
    serviceAccount: batch@demo.iam.gserviceaccount.com
    autoscaling: {min: 0, max: 5}
    taints:
      - {key: batch, value: "yes", effect: PreferNoSchedule}
