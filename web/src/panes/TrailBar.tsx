import { useState } from "preact/hooks";
import type { Origin, Trail } from "../engine/assist";
import type { Location } from "../engine/report";
import type { Playground } from "../state/playground";
import { Dialog } from "../ui/Dialog";
import { Diff } from "../ui/Diff";
import { counted } from "../ui/words";
import { placeOf } from "../workspace/paths";

/** Says in words what the cursor's line produced, or what produced it. */
export function TrailBar({ playground }: { playground: Playground }) {
  const { trail, origin, lines } = playground.following;
  return (
    <section class="trail" aria-label="Trail">
      {origin.value ? (
        <Back playground={playground} origin={origin.value} />
      ) : trail.value && (trail.value.name || lines.value.size > 0) ? (
        <Forward trail={trail.value} lines={lines.value} />
      ) : (
        <span class="muted">Click a line on either side to follow it to the other.</span>
      )}
    </section>
  );
}

function Forward({ trail, lines }: { trail: Trail; lines: Map<string, number[]> }) {
  const [showsChange, setShowsChange] = useState(false);
  const total = [...lines.values()].reduce((sum, { length }) => sum + length, 0);
  const reach = `${counted(total, "line")} in ${counted(lines.size, "file")}`;
  const turned = trail.switch?.on ? "off" : "on";
  let effect = total > 0 ? `reaches ${reach}` : "is not printed in the output";
  if (trail.switch?.diff === "") effect = "makes no difference, on or off";
  else if (trail.switch?.on && total > 0) effect = `is on, and decides ${reach}`;
  else if (trail.switch)
    effect = `is ${trail.switch.on ? "on" : "off"}; turning it ${turned} writes ${counted(trail.switch.adds, "line")}`;
  return (
    <>
      <span>
        {trail.name ? <code>{trail.name}</code> : "This line"} {effect}.
      </span>
      {trail.switch?.diff && (
        <button type="button" class="link" onClick={() => setShowsChange(true)}>
          See it turned {turned}
        </button>
      )}
      {showsChange && trail.switch && (
        <Dialog title={`With ${trail.name} turned ${turned}`} onClose={() => setShowsChange(false)}>
          <Diff title="Effect on the output" text={trail.switch.diff} />
        </Dialog>
      )}
    </>
  );
}

function Back({ playground, origin: { values, templates } }: { playground: Playground; origin: Origin }) {
  const link = (at: Location, name?: string) => (
    <button
      type="button"
      class="link"
      title={at.excerpt?.trim()}
      onClick={() => playground.navigation.open(at.file, at)}
    >
      {name && <code>{name}</code>} {placeOf(playground.options.value.path, at)}
    </button>
  );
  return (
    <>
      <div>
        <span class="muted">{values.length > 0 ? "Set by" : "No setting is printed on this line."}</span>
        {values.map(({ at, message }) => link(at, message))}
      </div>
      <div>
        {templates.length > 0 && <span class="muted">Written by</span>}
        {templates.map((at) => link(at))}
      </div>
    </>
  );
}
