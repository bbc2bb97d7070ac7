import type { Playground } from "./playground";

const names: Record<string, string> = {
  helm: "Helm chart",
  rancher: "Rancher cluster",
  kubernetes: "Kubernetes manifest",
  values: "Helm values",
  unknown: "not recognised",
};

const nameOf = (kind: string) => names[kind] ?? kind;

export function KindSelect({ playground }: { playground: Playground }) {
  const { pack, chart } = playground.workspace.value;
  const result = playground.result.value;
  const detected = result && result.input.options.pack === undefined ? result.report.kind : undefined;
  return (
    <select
      aria-label="Kind of input"
      value={pack ?? ""}
      disabled={chart !== undefined}
      onChange={({ currentTarget }) => playground.overrideKind(currentTarget.value || undefined)}
    >
      <option value="">{detected ? `Detected: ${nameOf(detected)}` : "Detect the kind"}</option>
      {playground.kinds.value.map((kind) => (
        <option key={kind} value={kind}>
          {nameOf(kind)}
        </option>
      ))}
    </select>
  );
}
