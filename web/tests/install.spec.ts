import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { inRepo, Project } from "./consumer";

test("the CLI installs from a clone, and works once the clone is gone", () => {
  test.setTimeout(600_000);
  const [build, project] = [new Project(), new Project()];
  try {
    build.run("git", "clone", "--quiet", "--depth=1", pathToFileURL(inRepo("")).href, "clone");
    // The version comes from git, as it does by default; a machine's settings may turn that off.
    const env = { ...process.env, GOFLAGS: "-buildvcs=auto", GOBIN: join(project.folder, "bin") };
    execFileSync("make", ["install"], { cwd: join(build.folder, "clone"), env });
  } finally {
    build.remove();
  }
  try {
    const cli = join(project.folder, "bin/throughline");
    expect(project.run(cli, "--version")).toMatch(/^throughline version v\d/);
    expect(project.run(cli, "--help")).toMatch(/check .*fix .*render /s);
    for (const shell of ["bash", "zsh", "fish", "powershell"]) {
      expect(project.run(cli, "completion", shell)).toContain("__complete");
    }
    expect(project.run(cli, "__complete", "ren")).toMatch(/^render\t/);

    const input = ["shop", "-f", "values.yaml"];
    const found = spawnSync(cli, ["check", ...input], { cwd: project.folder, encoding: "utf8" });
    expect(found).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("values.yaml:1:1 warning ignored/unknown"),
    });
    project.run(cli, "fix", ...input);
    project.run(cli, "check", ...input);
    expect(project.run(cli, "render", ...input)).toContain("replicas: 3");
  } finally {
    project.remove();
  }
});
