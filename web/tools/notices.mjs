import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
const go = (...args) => execFileSync("go", args, { cwd: root, env, encoding: "utf8" }).trim();

function goModules() {
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
  const lines = new Set(go("list", "-deps", "-f", format, "./wasm").split("\n"));
  return [["Go", go("env", "GOROOT")], ...[...lines].sort().map((line) => line.split("\t"))];
}

function scriptPackages() {
  const { packages } = JSON.parse(readFileSync(join(root, "web/package-lock.json"), "utf8"));
  return Object.entries(packages)
    .filter(([path, { dev, optional }]) => path && !dev && !optional)
    .map(([path, { version }]) => [`${path.replace("node_modules/", "")} ${version}`, join(root, "web", path)]);
}

/** Writes the licences of the libraries in the engine and the page, which ask to travel with each copy. */
export function writeNotices(folder) {
  const notices = [...goModules(), ...scriptPackages()].map(([name, source]) => {
    const files = readdirSync(source).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    return [`== ${name}`, ...files.map((file) => readFileSync(join(source, file), "utf8").trim())].join("\n\n");
  });
  writeFileSync(join(folder, "NOTICES.txt"), `${notices.join("\n\n")}\n`);
}
