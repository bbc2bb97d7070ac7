import type { Gauge } from "../engine/report";
import type { Playground } from "../state/playground";
import { Capped } from "../ui/Capped";
import { figure } from "../ui/words";
import { lineIn } from "../workspace/paths";

/** The largest parts are drawn apart. The rest of a bar is smaller parts and the template's own text. */
const maxParts = 4;

type Part = Gauge["parts"][number];

export function Gauges({ playground }: { playground: Playground }) {
  const gauges = playground.output.value?.gauges;
  const earlier = playground.earlierGauges.value;
  const goTo = ({ file, line }: Part) => {
    // The release's name has no line: it is among the options.
    if (line > 0) void playground.navigation.open(file, lineIn(file, line));
    else playground.navigation.showsFiles.value = true;
  };
  return (
    <section class={playground.outdated.value ? "pane gauges stale" : "pane gauges"} aria-label="Limits">
      <div class="bar">
        <h2>Limits</h2>
        {gauges && gauges.length > 1 && <span class="count">fullest first</span>}
      </div>
      {gauges?.length === 0 ? (
        <p class="none">Nothing to measure.</p>
      ) : (
        <Capped
          items={gauges ?? []}
          row={(gauge) => <GaugeRow gauge={gauge} added={addedTo(gauge, earlier)} goTo={goTo} />}
        />
      )}
    </section>
  );
}

/** A subject can hold the very name that was edited, so a gauge is also known by the settings that fill it. */
function addedTo(gauge: Gauge, earlier: Gauge[]): number {
  const sameLimit = earlier.filter(({ id }) => id === gauge.id);
  const fixedSize = ({ used, parts }: Gauge) => parts.reduce((left, { size }) => left - size, used);
  const sameParts = (other: Gauge) =>
    gauge.parts.length > 0 &&
    fixedSize(other) === fixedSize(gauge) &&
    gauge.parts.every(({ pointer }) => other.parts.some((part) => part.pointer === pointer));
  const before = sameLimit.find(({ subject }) => subject === gauge.subject) ?? sameLimit.find(sameParts);
  return before ? gauge.used - before.used : 0;
}

const nameOf = ({ pointer, file }: Part) =>
  file === "--release"
    ? "release name"
    : pointer
        .slice(1)
        .replace(/\/(\d+)(?=\/|$)/g, "[$1]")
        .replaceAll("/", ".")
        .replaceAll("~1", "/")
        .replaceAll("~0", "~");

function GaugeRow({ gauge, added, goTo }: { gauge: Gauge; added: number; goTo(part: Part): void }) {
  const { subject, used, max, unit, estimated } = gauge;
  const parts = gauge.parts.slice(0, maxParts);
  const level = used > max ? "error" : used >= max * 0.9 ? "warning" : "";
  const share = (size: number) => `${(100 * size) / Math.max(used, max)}%`;
  const rest = parts.reduce((left, { size }) => left - size, used);
  return (
    <li class={`gauge ${level}`}>
      <span class="subject" title={subject}>
        {subject}
      </span>
      <span class="track" aria-hidden="true">
        {parts.map((part, i) => (
          <button
            key={part.file + part.pointer}
            type="button"
            class={`part-${i}`}
            tabIndex={-1}
            title={nameOf(part)}
            style={{ width: share(part.size) }}
            onClick={() => goTo(part)}
          />
        ))}
        {rest > 0 && <span class="rest" style={{ width: share(rest) }} />}
        {added > 0 && <span class="added" style={{ left: share(used - added), width: share(added) }} />}
        {used > max && <span class="limit" style={{ left: share(max) }} />}
      </span>
      <span class="figure">
        {added !== 0 && <em title="by the last edit">{`${added > 0 ? "+" : "−"}${figure(Math.abs(added))}`} </em>}
        {used > max && <strong>{figure(used - max)} over </strong>}
        {estimated && "about "}
        <b>{figure(used)}</b> / {figure(max)} {unit}
      </span>
      <span class="legend">
        {parts.map((part, i) => (
          <button
            key={part.file + part.pointer}
            type="button"
            title={part.line > 0 ? `${part.file}:${part.line}` : undefined}
            onClick={() => goTo(part)}
          >
            <i class={`part-${i}`} />
            {nameOf(part)} <b>{figure(part.size)}</b>
          </button>
        ))}
      </span>
    </li>
  );
}
