let compiled: Promise<WebAssembly.Module> | undefined;

/** Downloads and compiles the engine once for all of a page's workers. After a failure, the next call tries again. */
export function loadEngine(progress?: (fraction: number) => void): Promise<WebAssembly.Module> {
  compiled ??= download(progress).catch((error) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

async function download(progress?: (fraction: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(ENGINE_WASM, import.meta.url));
  let received = 0;
  const counter = new WritableStream<Uint8Array>({
    write(chunk) {
      received += chunk.length;
      progress?.(received / ENGINE_BYTES);
    },
  });
  // The browser caches compiled code only for the response itself, so a copy is counted.
  const counted = response.clone().body?.pipeTo(counter);
  return (await Promise.all([WebAssembly.compileStreaming(response), counted]))[0];
}
