import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";

/** A button with a list of actions. The browser closes it on Escape or a click elsewhere. */
export function Menu({ label, children }: { label: string; children: ComponentChildren }) {
  const id = useId();
  const list = useRef<HTMLFieldSetElement>(null);
  const place = (button: HTMLElement) => {
    const { bottom, right } = button.getBoundingClientRect();
    list.current?.style.setProperty("--top", `${bottom + 4}px`);
    list.current?.style.setProperty("--right", `${document.documentElement.clientWidth - right}px`);
  };
  const step = (event: KeyboardEvent) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || !list.current?.matches(":popover-open")) return;
    event.preventDefault();
    const items = [...list.current.querySelectorAll("button")];
    items.at((items.indexOf(event.target as HTMLButtonElement) + by) % items.length)?.focus();
  };
  return (
    <>
      <button
        type="button"
        class="button quiet opens-menu"
        popovertarget={id}
        onClick={({ currentTarget }) => place(currentTarget)}
        onKeyDown={step}
      >
        {label}
      </button>
      <fieldset
        id={id}
        ref={list}
        class="menu"
        popover="auto"
        aria-label={label}
        onKeyDown={step}
        onClick={({ target, currentTarget }) => (target as Element).closest("button") && currentTarget.hidePopover()}
      >
        {children}
      </fieldset>
    </>
  );
}

export function Item({ label, note, act }: { label: string; note?: string; act(): unknown }) {
  return (
    <button type="button" onClick={act}>
      {label}
      {note && <small>{note}</small>}
    </button>
  );
}
