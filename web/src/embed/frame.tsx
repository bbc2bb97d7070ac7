// The entry of embed.html: the element's frame, a plain iframe, or the hidden keeper of the engine.

import { render } from "preact";
import "../ui/theme.css";
import "../panes/layout.css";
import "../ui/overlays.css";
import "../panes/results.css";
import { Embed } from "./Embed";
import { Embedding } from "./embedding";
import { shareEngine } from "./lending";
import { type Example, keeperParameter, type Shape } from "./messages";
import { settings } from "./settings";
import "./frame.css";

const app = document.getElementById("app") as HTMLElement;

function setTheme(theme: string | null): void {
  document.documentElement.style.colorScheme = theme === "light" || theme === "dark" ? theme : "";
}

function start(): Embedding {
  shareEngine((fraction) => {
    embedding.playground.loaded.value = fraction;
  });
  const embedding = new Embedding();
  return embedding;
}

function runPlain(): void {
  const embedding = start();
  setTheme(settings.theme);
  app.className = "fixed";
  render(<Embed embedding={embedding} drawn={() => {}} />, app);
  void embedding.openAddress();
}

function runInElement(example: Example, host: MessagePort): void {
  const embedding = start();
  setTheme(example.theme);
  host.onmessage = ({ data }) => setTheme(data);
  const tellShape = () => {
    const live = embedding.live.peek();
    const fixed = live ? settings.height : undefined;
    app.classList.toggle("fixed", fixed !== undefined);
    host.postMessage({ live, height: fixed ?? Math.ceil(app.getBoundingClientRect().height) } satisfies Shape);
  };
  new ResizeObserver(tellShape).observe(app);
  render(<Embed embedding={embedding} drawn={tellShape} />, app);
  void embedding.openExample(example);
}

if (new URLSearchParams(location.search).has(keeperParameter)) {
  shareEngine();
} else if (settings.host === null) {
  runPlain();
} else {
  window.onmessage = ({ source, origin, data, ports: [port] }) => {
    if (source !== parent || origin !== settings.host || !port) return;
    window.onmessage = null;
    runInElement(data, port);
  };
}
