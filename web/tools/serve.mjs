// serve.mjs DIR [PORT]: serves DIR until interrupted.

import { serve } from "./server.mjs";

const [folder, port] = process.argv.slice(2);
const { url } = await serve(folder, port ? Number(port) : undefined);
console.log(`Throughline is at ${url} (Ctrl+C stops it)`);
