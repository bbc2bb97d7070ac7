import "go:wasm_exec";

export interface Program {
  exports: WebAssembly.Exports;
  hasEnded(): boolean;
}

/** Runs a Go program's main function until that waits. */
export async function startGo(module: WebAssembly.Module): Promise<Program> {
  const go = new Go();
  // Go collects on the thread that renders: collect seldom, until memory runs short.
  go.env = { GOGC: "400", GOMEMLIMIT: "200MiB" };
  const instance = await WebAssembly.instantiate(module, go.importObject);
  void go.run(instance);
  return { exports: instance.exports, hasEnded: () => go.exited };
}
