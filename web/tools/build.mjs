// build.mjs WASM DIR: writes the static site to DIR.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { bundleWithEngine } from "./bundle.mjs";

const [wasm, site] = process.argv.slice(2).map((path) => resolve(path));
const source = (name) => new URL(`../src/playground/${name}`, import.meta.url);

const names = await bundleWithEngine("src/playground/main.tsx", wasm, join(site, "assets"));
const page = readFileSync(source("index.html"), "utf8").replace(/%(\w+)%/g, (_, kind) => `assets/${names[kind]}`);
writeFileSync(join(site, "index.html"), page);
copyFileSync(source("icon.svg"), join(site, "icon.svg"));
