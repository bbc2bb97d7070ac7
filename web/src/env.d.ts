// What tools/bundle.mjs supplies.

/** File names with a content hash, beside the script that uses them. */
declare const ENGINE_WASM: string;
declare const ENGINE_WORKER: string;
/** The engine's size, uncompressed. */
declare const ENGINE_BYTES: number;

/** See examples/index.yaml. */
declare const EXAMPLES: {
  title: string;
  failure: string;
  files: [path: string, text: string][];
  options: import("./engine/report").Options;
}[];

/** The built-in packs, by name. */
declare const PACK_TITLES: Record<string, string>;

/** The Go toolchain's loader, which defines `Go`. */
declare module "go:wasm_exec";

declare class Go {
  env: Record<string, string>;
  exited: boolean;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare module "*.css";
