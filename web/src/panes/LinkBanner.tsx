import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../engine/client";
import type { AbsentChart } from "../engine/links";
import type { Linking } from "../state/linking";
import type { Playground } from "../state/playground";
import { withFullStop } from "../ui/words";
import { pullCommand } from "../workspace/remote";

/** Says why a link did not open, or which chart it lacks. */
export function LinkBanner({ playground, linking }: { playground: Playground; linking: Linking }) {
  const chart = useComputed(() => playground.workspace.value.absent).value;
  if (linking.fault.value) {
    return (
      <div class="failure" role="alert">
        <p>The link was not opened: {withFullStop(linking.fault.value)}</p>
        <button type="button" class="button" onClick={() => linking.forget()}>
          Dismiss
        </button>
      </div>
    );
  }
  return chart ? <Absent key={playground.id.value} chart={chart} linking={linking} /> : null;
}

function Absent({ chart, linking }: { chart: AbsentChart; linking: Linking }) {
  const { name, url } = chart;
  const [asked, setAsked] = useState(false);
  const [fault, setFault] = useState<string>();
  useEffect(() => {
    if (!asked || !url) return;
    const request = new AbortController();
    setFault(undefined);
    linking.fetchChart({ ...chart, url }, request.signal).catch((error) => {
      setFault(messageOf(error));
      setAsked(false);
    });
    return () => request.abort();
  }, [asked]);
  return (
    <section class="absent-chart" aria-label="The link's chart">
      <div>
        <p>
          These values are for the chart <strong>{name}</strong>,{" "}
          {url ? "which is at " : "which the link leaves out. Drop its folder or .tgz on this page."}
          {url && <code>{url}</code>}
        </p>
        {url && fault && (
          <div role="alert">
            <p>It was not opened: {withFullStop(fault)} You can download it, and drop the file on this page:</p>
            <pre class="command">{pullCommand(url)}</pre>
          </div>
        )}
      </div>
      {url && (
        <button type="button" class="button primary" disabled={asked} onClick={() => setAsked(true)}>
          {asked ? "Fetching…" : "Fetch the chart"}
        </button>
      )}
    </section>
  );
}
