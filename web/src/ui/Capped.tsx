import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";

const step = 40;

/** A list that draws its first rows, and more on request, so that a long one does not slow typing. */
export function Capped<T>({ items, row }: { items: T[]; row(item: T): ComponentChild }) {
  const [cap, setCap] = useState(step);
  return (
    <ul class="rows" tabIndex={0}>
      {items.slice(0, cap).map(row)}
      {items.length > cap && (
        <li>
          <button type="button" class="button quiet more" onClick={() => setCap(cap + step)}>
            Show more ({items.length - cap} left)
          </button>
        </li>
      )}
    </ul>
  );
}
