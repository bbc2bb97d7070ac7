import type { Files, Reply } from "./frame";
import type { Options } from "./report";

/** What is saved and exported of a workspace. wasm/bridge/bundle.go has the format. */
export interface Bundle {
  name: string;
  files: Files;
  options: Options;
}

/** wasm/bridge/identify.go documents the roles. */
export interface Opened extends Bundle {
  role?: "workspace" | "chart" | "loose";
}

export function readBundle(reply: Reply): Opened {
  const { name, options, role } = reply.json<Opened>();
  return { name, options, role, files: reply.files() };
}
