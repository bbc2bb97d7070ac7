const packTitles = PACK_TITLES;

const names: Record<string, string> = {
  ...packTitles,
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

/** Whether this is a built-in pack, whose templates can be copied out. */
export const isPack = (kind: string) => kind in packTitles;

/** Whether templates write this kind's output. Any other kind is checked as it stands, and has no trail. */
export const isRendered = (kind = "") => kind === "helm" || isPack(kind);
