// build.mjs WASM DIR: writes the static site to DIR.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { bundle, bundleWithEngine } from "./bundle.mjs";
import { buildEmbed } from "./embed.mjs";
import { firstReport } from "./first-report.mjs";
import { writeNotices } from "./notices.mjs";
import { writeServiceWorker } from "./offline.mjs";

const [wasm, site] = process.argv.slice(2).map((path) => resolve(path));
const source = (name) => new URL(`../src/playground/${name}`, import.meta.url);

const names = await bundleWithEngine("src/playground/main.tsx", wasm, join(site, "assets"));
const fill = (_, kind) => (kind === "report" ? firstReport() : `assets/${names[kind]}`);
const page = readFileSync(source("index.html"), "utf8").replace(/%(\w+)%/g, fill);
writeFileSync(join(site, "index.html"), page);
copyFileSync(source("icon.svg"), join(site, "icon.svg"));
await buildEmbed(wasm, site);

const manual = await bundle("src/manual/main.ts", join(site, "assets"), { format: "esm", entryNames: "manual-[hash]" });
execFileSync("go", ["run", "./manual", "site", site, `assets/${manual.css}`, `assets/${manual.js}`], {
  cwd: new URL("../../scripts", import.meta.url),
  stdio: "inherit",
});

writeNotices(site);
await writeServiceWorker(site);
