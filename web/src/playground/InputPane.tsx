import { useMemo } from "preact/hooks";
import { Editor } from "../editor/Editor";
import type { Mark } from "../editor/marks";
import { safetyOf } from "./FixDialog";
import { KindSelect } from "./KindSelect";
import { nameOf, within } from "./paths";
import type { Playground } from "./playground";
import { pastedPath } from "./workspace";

export function InputPane({ playground }: { playground: Playground }) {
  const path = playground.tab.value;
  const { files, chart } = playground.workspace.value;
  const result = playground.result.value;
  const current = result?.input.files.get(path) === files.get(path);
  const marks = useMemo(() => {
    if (!result) return [];
    if (!current) return undefined;
    return result.report.diagnostics
      .filter(({ at }) => at.file === path)
      .map(
        ({ at, severity, message, code, fixes }): Mark => ({
          at,
          severity,
          message,
          code,
          actions: fixes.map((fix) => ({
            name: `${fix.title} (${safetyOf(fix)})`,
            apply: () => void playground.previewFix(fix),
          })),
        }),
      );
  }, [playground, result, current, path]);

  return (
    <section class="pane input" aria-label="Input">
      <div class="bar">
        <Tabs playground={playground} />
        <KindSelect playground={playground} />
      </div>
      {chart !== undefined && <ChartBar playground={playground} chart={chart} />}
      <Editor
        path={path}
        text={playground.textOf(path) ?? ""}
        onEdit={(edited, text) => playground.edit(edited, text)}
        marks={marks}
        reveal={playground.inputJump.value}
        hint={path === pastedPath ? "Paste a chart's values, a cluster config or a manifest." : undefined}
      />
    </section>
  );
}

function Tabs({ playground }: { playground: Playground }) {
  // The chart's own values.yaml must not look like the pasted one.
  const labelOf = (path: string) => (nameOf(path) === pastedPath ? path.split("/").slice(-2).join("/") : nameOf(path));
  return (
    <nav class="tabs" aria-label="Open files">
      {playground.tabs.value.map((path) => (
        <span key={path} class="tab">
          <button
            type="button"
            title={path}
            aria-current={path === playground.tab.value}
            onClick={() => playground.open(path)}
          >
            {labelOf(path)}
          </button>
          {path !== pastedPath && (
            <button type="button" class="close" aria-label={`Close ${path}`} onClick={() => playground.close(path)} />
          )}
        </span>
      ))}
    </nav>
  );
}

function ChartBar({ playground, chart }: { playground: Playground; chart: string }) {
  const paths = [...playground.workspace.value.files.keys()];
  return (
    <div class="bar chart-bar">
      <span class="muted">Chart</span>
      <strong title={chart}>{nameOf(chart)}</strong>
      <select
        aria-label="Open a file of the chart"
        value=""
        onChange={({ currentTarget }) => {
          void playground.open(currentTarget.value);
          currentTarget.value = "";
        }}
      >
        <option value="" hidden>
          Open a file…
        </option>
        {paths
          .filter((path) => path !== pastedPath && !path.endsWith(".tgz"))
          .sort()
          .map((path) => (
            <option key={path} value={path}>
              {within(chart, path)}
            </option>
          ))}
      </select>
      <button type="button" class="button quiet" onClick={() => playground.removeChart()}>
        Remove chart
      </button>
    </div>
  );
}
