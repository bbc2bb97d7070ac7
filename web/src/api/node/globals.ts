// The globals of engine/worker.ts and Go's loader, in a thread of Node.

import { Console } from "node:console";

export { parentPort as self } from "node:worker_threads";

/** What Go prints as it dies stays out of the program's own output. */
export const console = new Console(process.stderr);
