import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base } from "@playwright/test";
import { serve } from "../tools/server.mjs";
import { shopChart } from "./app";

export const inRepo = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** A user's project outside the checkout, with the shop chart and one misspelt value. */
export class Project {
  readonly folder = mkdtempSync(join(tmpdir(), "throughline-project-"));

  constructor() {
    cpSync(shopChart, join(this.folder, "shop"), { recursive: true });
    this.write("values.yaml", "replicaCuont: 3\n");
  }

  write(name: string, text: string) {
    writeFileSync(join(this.folder, name), text);
  }

  /** Fails if the program does, or if it never ends. */
  run(program: string, ...args: string[]): string {
    return execFileSync(program, args, { cwd: this.folder, encoding: "utf8", timeout: 60_000, maxBuffer: 1 << 28 });
  }

  node(script: string): string {
    return this.run(process.execPath, "--input-type=module", "--eval", script);
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }
}

/** `consumer` has installed the tarball of `make package`, and `served` is its folder's URL. */
export const test = base.extend<object, { consumer: Project; served: string }>({
  consumer: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const { name, version } = JSON.parse(readFileSync(inRepo("web/src/api/manifest.json"), "utf8"));
      const project = new Project();
      project.write("package.json", '{"type": "module"}');
      project.write("index.html", "<!doctype html>");
      project.run("npm", "install", "--offline", "--no-audit", inRepo(`bin/${name}-${version}.tgz`));
      await use(project);
      project.remove();
    },
    { scope: "worker" },
  ],
  served: [
    async ({ consumer }, use) => {
      const server = await serve(consumer.folder, 0);
      await use(server.url);
      await server.stop();
    },
    { scope: "worker" },
  ],
});
