import "go:wasm_exec";

/** Runs a Go program's main function, which has set its globals when this resolves. */
export async function startGo(module: WebAssembly.Module): Promise<void> {
  const go = new Go();
  // Go collects on the thread that renders: collect seldom, until memory runs short.
  go.env = { GOGC: "400", GOMEMLIMIT: "200MiB" };
  void go.run(await WebAssembly.instantiate(module, go.importObject));
}
