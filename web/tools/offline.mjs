import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { bundle } from "./bundle.mjs";

const hashOf = (data) => `sha256-${createHash("sha256").update(data).digest("base64")}`;

/** Writes sw.js, which lists every other file of the site. So it comes last. */
export async function writeServiceWorker(site) {
  const files = readdirSync(site, { recursive: true })
    .filter((path) => path !== "sw.js" && statSync(join(site, path)).isFile())
    .sort()
    .map((path) => [path.replaceAll(sep, "/"), hashOf(readFileSync(join(site, path)))]);
  const list = JSON.stringify(files);
  const define = { FILES: list, RELEASE: JSON.stringify(hashOf(list)) };
  await bundle("src/offline/service-worker.js", site, { entryNames: "sw", define });
}
