import type { Gauge } from "../engine/report";
import { Capped } from "./Capped";
import type { Playground } from "./playground";

export function Gauges({ playground }: { playground: Playground }) {
  const gauges = playground.result.value?.report.gauges;
  return (
    <section class="pane gauges" aria-label="Limits">
      <div class="bar">
        <h2>Limits</h2>
        {gauges && gauges.length > 1 && <span class="count">fullest first</span>}
      </div>
      {gauges?.length === 0 ? (
        <p class="none">Nothing to measure.</p>
      ) : (
        <Capped items={gauges ?? []} row={(gauge) => <GaugeRow gauge={gauge} />} />
      )}
    </section>
  );
}

function GaugeRow({ gauge: { subject, used, max, unit, parts } }: { gauge: Gauge }) {
  const level = used > max ? "error" : used >= max * 0.9 ? "warning" : "";
  const filledBy = parts.map(({ pointer, size }) => `${pointer}: ${size.toLocaleString("en")}`);
  return (
    <li class={`gauge ${level}`} title={[subject, ...filledBy].join("\n")}>
      <span class="subject">{subject}</span>
      <span class="track">
        <span style={{ width: `${Math.min(100, (100 * used) / max)}%` }} />
      </span>
      <span class="figure">
        {used > max && <strong>{(used - max).toLocaleString("en")} over </strong>}
        <b>{used.toLocaleString("en")}</b> / {max.toLocaleString("en")} {unit}
      </span>
    </li>
  );
}
