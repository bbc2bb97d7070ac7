import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundleWithEngine } from "./bundle.mjs";

// https: is for the chart URLs that the user opens.
const policy =
  "default-src 'self'; connect-src 'self' https:; script-src 'self' 'wasm-unsafe-eval'; " +
  "style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

/** Writes a page that runs the engine. Its HTML names the bundle's files as %js%, %css% and %wasm%. */
export async function writePage(site, name, { html, entry, wasm, blanks }) {
  const assets = Object.entries(await bundleWithEngine(entry, wasm, join(site, "assets")));
  const fills = { policy, ...Object.fromEntries(assets.map(([kind, file]) => [kind, `assets/${file}`])), ...blanks };
  const page = readFileSync(new URL(`../${html}`, import.meta.url), "utf8");
  writeFileSync(
    join(site, name),
    page.replace(/%(\w+)%/g, (_, blank) => fills[blank]),
  );
}
