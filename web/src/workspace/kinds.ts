/** The built-in packs, whose templates can be copied out. */
export const packs: Record<string, string> = {
  rancher: "Rancher cluster",
  "kube-aws": "kube-aws cluster",
  "aks-engine": "aks-engine API model",
  heat: "Heat cluster",
  gke: "GKE cluster",
};

const names: Record<string, string> = {
  ...packs,
  helm: "Helm chart",
  kubernetes: "Kubernetes manifest",
  cloudformation: "CloudFormation template",
  arm: "ARM template",
  terraform: "Terraform",
  "heat-template": "Heat template",
  values: "Helm values",
  unknown: "not recognised",
};

export const kindName = (kind: string) => names[kind] ?? kind;

/** Whether templates write this kind's output. Any other kind is checked as it stands, and has no trail. */
export const isRendered = (kind = "") => kind === "helm" || kind in packs;
