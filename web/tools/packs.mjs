import { existsSync, readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";

const packs = new URL("../../core/packs/", import.meta.url);
const metadataOf = (name) => new URL(`${name}/Chart.yaml`, packs);

/** Each built-in pack's title, by its name. The page needs them before the engine has arrived. */
export function readPackTitles() {
  const charts = readdirSync(packs).filter((name) => existsSync(metadataOf(name)));
  return Object.fromEntries(
    charts.flatMap((name) => {
      const { annotations = {} } = parse(readFileSync(metadataOf(name), "utf8"));
      return annotations["throughline/platform"] ? [[name, annotations["throughline/title"] ?? name]] : [];
    }),
  );
}
