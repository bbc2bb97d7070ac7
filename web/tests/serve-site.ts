import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../tools/server.mjs";

/** Serves dist/ under a sub-path, so that every test also shows that URLs are relative. */
export default async function serveSite() {
  const root = mkdtempSync(join(tmpdir(), "throughline-site-"));
  cpSync(new URL("../../dist", import.meta.url), join(root, "some/path"), { recursive: true });
  const server = await serve(root, 0);
  process.env.SITE_URL = `${server.url}some/path/`;
  process.env.SITE_FOLDER = join(root, "some/path");
  return async () => {
    await server.stop();
    rmSync(root, { recursive: true });
  };
}
