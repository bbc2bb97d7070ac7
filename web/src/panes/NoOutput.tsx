import type { Playground } from "../state/playground";
import { isBlank } from "../workspace/workspace";
import { Pickers } from "./Pickers";

/** Says why there is no output, and what to do about it. */
export function NoOutput({ playground, resuming }: { playground: Playground; resuming: boolean }) {
  const report = playground.output.value;
  if (!report || resuming) {
    const loaded = playground.loaded.value;
    const loading = !playground.started.value;
    return (
      <div class="empty">
        <p>{loading ? "Loading the engine…" : resuming ? "Opening your saved work…" : "Rendering…"}</p>
        {loading && <progress aria-label="Loading the engine" value={loaded} />}
      </div>
    );
  }
  const blank = isBlank(playground.workspace.value);
  if (blank || report.kind === "values") {
    return (
      <div class="empty">
        <h2>{blank ? "Paste a config, or add a chart" : "Add the chart for these values"}</h2>
        <p>
          {blank
            ? "Cluster configs, cloud templates and Kubernetes manifests work by themselves. For Helm values, drop the chart's folder or .tgz here."
            : "Only the chart can tell what they render and which of them it ignores. Drop its folder or .tgz here."}
        </p>
        <div class="actions">
          <Pickers playground={playground} />
        </div>
        <p>
          <code>helm pull REPO/CHART</code> downloads a chart as a .tgz.
        </p>
      </div>
    );
  }
  return (
    <div class="empty">
      <h2>No output</h2>
      <p>{report.rendered ? "With these values, every template is blank." : "The problems say why."}</p>
    </div>
  );
}
