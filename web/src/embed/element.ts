// The part that runs in the host's page. It only reads code blocks and holds a frame, so the
// host needs no permission for WebAssembly, workers or inline styles.

import { fetched } from "../workspace/remote";
import { blocksIn } from "./blocks";
import { themeOf, watchTheme } from "./host-theme";
import { type Example, keeperParameter, type Shape } from "./messages";

const tag = "throughline-playground";
const forwarded = ["pack", "panes", "read-only", "height"];

// The frame is in a shadow root, where neither the host's styles nor React's hydration meet it.
const css =
  ":host(:not([hidden])){display:block}iframe{display:block;width:100%;height:0;border:0;border-radius:6px}" +
  "iframe[tabindex='-1']{visibility:hidden}iframe:not([tabindex]){margin:1em 0}";

/** Defines `<throughline-playground>`. `site` is the URL of a hosted Throughline site. */
export function define(site: string | URL): void {
  if (customElements.get(tag)) return;
  const page = new URL(site, document.baseURI);
  page.pathname = page.pathname.replace(/\/?(index\.html)?$/, "/embed.html");
  page.search = page.hash = "";
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);

  customElements.define(
    tag,
    class extends HTMLElement {
      readonly #root = this.attachShadow({ mode: "open" });
      #removal: AbortController | undefined;

      connectedCallback(): void {
        this.#removal = new AbortController();
        this.#root.adoptedStyleSheets = [sheet];
        this.#root.replaceChildren(document.createElement("slot"));
        void bringToLife(this, this.#root, page, this.#removal.signal);
      }

      disconnectedCallback(): void {
        this.#removal?.abort();
      }
    },
  );
}

async function bringToLife(element: HTMLElement, root: ShadowRoot, page: URL, removed: AbortSignal): Promise<void> {
  if (document.readyState === "loading") await next(document, "DOMContentLoaded");
  await nearScreen(element, removed);
  const [chart] = await Promise.all([chartOf(element, removed), keepEngine(page)]);
  if (removed.aborted) return;

  const query = new URLSearchParams({ host: window.origin });
  for (const { name, value } of element.attributes) if (forwarded.includes(name)) query.set(name, value);
  const frame = Object.assign(document.createElement("iframe"), {
    src: `${page}?${query}`,
    title: "Live example",
    allow: "clipboard-write",
    tabIndex: -1,
  });
  root.append(frame);
  await next(frame, "load");

  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: { height, live } }: MessageEvent<Shape>) => {
    frame.style.height = `${height}px`;
    if (height > 0) frame.removeAttribute("tabindex");
    root.querySelector("slot")?.toggleAttribute("hidden", live);
  };
  const example: Example = { blocks: blocksIn(element), chart, theme: themeOf(element) };
  frame.contentWindow?.postMessage(example, page.origin, [port2]);
  watchTheme(element, () => port1.postMessage(themeOf(element)), removed);
}

function next(target: EventTarget, type: string): Promise<unknown> {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}

function nearScreen(element: Element, removed: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && resolve(),
      { rootMargin: "400px" },
    );
    observer.observe(element);
    removed.addEventListener("abort", () => observer.disconnect());
  });
}

/** The host fetches the chart, so that one beside its pages needs no CORS. */
async function chartOf(element: Element, removed: AbortSignal): Promise<Example["chart"]> {
  const address = element.getAttribute("chart");
  try {
    return address ? await fetched(new URL(address, document.baseURI).href, removed) : undefined;
  } catch (error) {
    return new Error(`The chart at ${address} could not be fetched: ${(error as Error).message}`);
  }
}

let keeper: { frame: Element; loaded: Promise<unknown> } | undefined;

/** Frames in shadow roots cannot find each other, but all of them can find this one. See lending.ts. */
function keepEngine(page: URL): Promise<unknown> {
  if (!keeper?.frame.isConnected) {
    const frame = Object.assign(document.createElement("iframe"), { src: `${page}?${keeperParameter}` });
    frame.style.display = "none";
    keeper = { frame, loaded: next(frame, "load") };
    document.body.append(frame);
  }
  return keeper.loaded;
}
