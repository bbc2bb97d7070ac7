import { context } from "esbuild";

/** Serves a folder on loopback. Port 0 takes any free port; none takes the first from 8000. */
export async function serve(folder, port) {
  const server = await context({});
  const address = await server.serve({ servedir: folder, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${address.port}/`, stop: () => server.dispose() };
}
