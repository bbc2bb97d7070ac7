import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { readExamples } from "./examples.mjs";

/** The report on the first example, as JSON for a script element. It has no fixes, since those need the engine. */
export function firstReport() {
  const [{ files, options }] = readExamples();
  const work = mkdtempSync(join(tmpdir(), "throughline-example-"));
  try {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(work, path)), { recursive: true });
      writeFileSync(join(work, path), text);
    }
    const cli = join(work, "throughline.exe");
    execFileSync("go", ["build", "-o", cli, "./core/cmd/throughline"], { cwd: new URL("../..", import.meta.url) });
    const values = (options.values ?? []).flatMap((path) => ["-f", path]);
    // The example has findings, so the exit code is not 0.
    const { stdout } = spawnSync(cli, ["render", options.path, ...values, "--format", "json"], { cwd: work });
    const report = JSON.parse(stdout, (key, value) => (key === "fixes" || key === "spans" ? [] : value));
    return JSON.stringify(report).replaceAll("<", "\\u003c");
  } finally {
    rmSync(work, { recursive: true });
  }
}
