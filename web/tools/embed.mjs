import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, bundleWithEngine } from "./bundle.mjs";

/** Writes embed.js and embed.html, whose names other sites depend on. */
export async function buildEmbed(wasm, site) {
  await bundle("src/embed/loader.ts", site, { format: "iife", entryNames: "embed" });
  const names = await bundleWithEngine("src/embed/frame.tsx", wasm, join(site, "assets"));
  const page = readFileSync(new URL("../src/embed/frame.html", import.meta.url), "utf8");
  writeFileSync(
    join(site, "embed.html"),
    page.replace(/%(\w+)%/g, (_, kind) => `assets/${names[kind]}`),
  );
}
