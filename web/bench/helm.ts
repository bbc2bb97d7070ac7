const worker = new Worker("helm-worker.js");
const encoder = new TextEncoder();

/** Calls Helm in its worker with a values file. An Error is Helm's refusal. */
export function helm(method: "load" | "render" | "accept", values: string, chart?: unknown): Promise<string | Error> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
    worker.postMessage([method, encoder.encode(values), chart]);
  });
}
