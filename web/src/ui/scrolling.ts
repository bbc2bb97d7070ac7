/** Scrolls an entry's own list to it. On a narrow screen, scrollIntoView would move the page too. */
export function keepInView(entry: HTMLElement | null): void {
  requestAnimationFrame(() => {
    const list = entry?.parentElement;
    if (!entry || !list) return;
    const [inner, outer] = [entry.getBoundingClientRect(), list.getBoundingClientRect()];
    const beyond = (before: number, after: number) => Math.min(before, 0) || Math.max(after, 0);
    list.scrollBy(
      beyond(inner.left - outer.left, inner.right - outer.right),
      beyond(inner.top - outer.top, inner.bottom - outer.bottom),
    );
  });
}
