// build.mjs WASM DIR: writes the static site to DIR.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { bundle } from "./bundle.mjs";
import { firstReport } from "./first-report.mjs";
import { writeNotices } from "./notices.mjs";
import { writeServiceWorker } from "./offline.mjs";
import { writePage } from "./page.mjs";

const [wasm, site] = process.argv.slice(2).map((path) => resolve(path));

await writePage(site, "index.html", {
  html: "src/playground/index.html",
  entry: "src/playground/main.tsx",
  wasm,
  blanks: { report: firstReport() },
});
copyFileSync(new URL("../src/playground/icon.svg", import.meta.url), join(site, "icon.svg"));

// Other sites depend on the names embed.html and embed.js.
await writePage(site, "embed.html", { html: "src/embed/frame.html", entry: "src/embed/frame.tsx", wasm });
await bundle("src/embed/loader.ts", site, { format: "iife", entryNames: "embed" });

const manual = await bundle("src/manual/main.ts", join(site, "assets"), { format: "esm", entryNames: "manual-[hash]" });
execFileSync("go", ["run", "./manual", "site", site, `assets/${manual.css}`, `assets/${manual.js}`], {
  cwd: new URL("../../scripts", import.meta.url),
  stdio: "inherit",
});

writeNotices(site);
await writeServiceWorker(site);
