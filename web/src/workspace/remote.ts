// Fetches what the user asks for by URL. No other request leaves the page's origin.

import { maxMebibytes, type Offered } from "./intake";
import { nameOf } from "./paths";

export async function fetched(address: string, signal: AbortSignal): Promise<Offered> {
  const url = new URL(address);
  if (url.protocol !== "https:" && url.origin !== location.origin) {
    throw new Error("A page can fetch only https addresses.");
  }
  const response = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer", signal }).catch(() => {
    throw new Error(`${url.host} could not be reached, or does not let other sites read its files.`);
  });
  if (!response.ok) throw new Error(`${url.host} answered with status ${response.status}.`);
  if (response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new Error("That is a web page. Give the address of the file itself.");
  }
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const collector = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      size += chunk.length;
      if (size > maxMebibytes * 2 ** 20) throw new Error(`That is more than ${maxMebibytes} MiB.`);
      chunks.push(chunk);
    },
  });
  await response.body?.pipeTo(collector);
  const name = nameOf(url.pathname) || "download.yaml";
  return [[name, new File(chunks, name)]];
}

/** The command that downloads the same file outside the browser. */
export function pullCommand(address: string): string {
  const word = /^[\w@%+=:,./-]+$/.test(address) ? address : `'${address.replaceAll("'", "'\\''")}'`;
  return /^oci:|\.(tgz|tar\.gz)($|[?#])/.test(address) ? `helm pull ${word}` : `curl -fLO --globoff ${word}`;
}
