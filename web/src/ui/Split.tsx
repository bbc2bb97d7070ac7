import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";

const [least, most, keyStep] = [15, 85, 3];

interface Props {
  label: string;
  /** The first pane's share, in percent. */
  initial: number;
  stacked?: boolean;
  children: [ComponentChild, ComponentChild];
}

/** Two panes, with a rule between them that the pointer or the arrow keys move. */
export function Split({ label, initial, stacked, children: [first, second] }: Props) {
  const [share, setShare] = useState(initial);
  const resize = (wanted: number) => setShare(Math.min(most, Math.max(least, wanted)));
  return (
    <div class={stacked ? "split stacked" : "split"} style={{ "--share": `${share}%` }}>
      {first}
      <hr
        tabIndex={0}
        aria-label={label}
        aria-orientation={stacked ? "horizontal" : "vertical"}
        aria-valuenow={Math.round(share)}
        aria-valuemin={least}
        aria-valuemax={most}
        onDblClick={() => setShare(initial)}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
          const box =
            currentTarget.hasPointerCapture(pointerId) && currentTarget.parentElement?.getBoundingClientRect();
          if (box) resize(100 * (stacked ? (clientY - box.top) / box.height : (clientX - box.left) / box.width));
        }}
        onKeyDown={({ key }) => {
          const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
          if (by) resize(share + by * keyStep);
        }}
      />
      {second}
    </div>
  );
}
