import type { Playground } from "../state/playground";
import { Diff } from "../ui/Diff";

export function Compare({ playground }: { playground: Playground }) {
  const { comparing } = playground;
  const pinned = comparing.pinned.value;
  const comparison = comparing.comparison.value;
  const isBroken = comparing.isBroken.value;
  if (!pinned) {
    return (
      <div class="empty">
        <h2>See what a change does</h2>
        <p>
          Pin this state, then edit it or drop in a newer chart. You get the output's diff, and the settings that
          stopped or started working.
        </p>
        <PinButton playground={playground} label="Pin this state" look="primary" />
      </div>
    );
  }
  return (
    <div class={isBroken ? "compare stale" : "compare"}>
      <div class="actions">
        <p>
          Against <strong>{pinned.name}</strong> as of {pinned.when.toLocaleTimeString([], { timeStyle: "short" })}
        </p>
        <PinButton playground={playground} label="Pin again" look="" />
        <button
          type="button"
          class="button"
          onClick={() => {
            comparing.pinned.value = undefined;
          }}
        >
          Unpin
        </button>
      </div>
      {isBroken && <p class="muted">Mend the errors to compare.</p>}
      {!comparison && !isBroken && <p class="muted">Comparing…</p>}
      {comparison && !(isBroken && comparison.diff === "") && (
        <>
          <Settings title="Stopped working" icon="warning" names={comparison.stopped} />
          <Settings title="Started working" icon="hint" names={comparison.started} />
          <Diff title="Change to the output" text={comparison.diff} />
        </>
      )}
    </div>
  );
}

function PinButton({ playground, label, look }: { playground: Playground; label: string; look: string }) {
  const { comparing, busy } = playground;
  return (
    <button
      type="button"
      class={`button ${look}`}
      disabled={busy.value || comparing.isBroken.value}
      onClick={() => comparing.pin()}
    >
      {label}
    </button>
  );
}

function Settings({ title, icon, names }: { title: string; icon: string; names: string[] }) {
  if (names.length === 0) return null;
  return (
    <section class="settings" aria-label={title}>
      <h3>
        <i class={`severity ${icon}`} /> {title}
      </h3>
      {names.map((name) => (
        <code key={name}>{name}</code>
      ))}
    </section>
  );
}
