import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../engine/client";
import { take } from "../state/opening";
import type { Playground } from "../state/playground";
import { Dialog } from "../ui/Dialog";
import { fetched, pullCommand } from "../workspace/remote";

export function UrlDialog({ playground, onClose }: { playground: Playground; onClose(): void }) {
  const [address, setAddress] = useState<{ text: string }>();
  const [fault, setFault] = useState<string>();
  useEffect(() => {
    if (!address) return;
    const request = new AbortController();
    fetched(address.text, request.signal).then(
      (offered) => take(playground, offered, new URL(address.text).href).then(onClose),
      (error) => request.signal.aborted || setFault(messageOf(error)),
    );
    return () => request.abort();
  }, [address]);
  return (
    <Dialog
      title="Open a URL"
      note="A chart's .tgz, a .zip or one config file. Your browser asks that host for it, and sends none of your work."
      confirm="Open"
      onConfirm={(fields) => {
        setFault(undefined);
        setAddress({ text: String(fields.get("url")) });
      }}
      onClose={onClose}
    >
      <input name="url" type="url" required aria-label="URL" placeholder="https://charts.example.com/web-1.0.0.tgz" />
      {address && !fault && <progress aria-label="Fetching" />}
      {address && fault && (
        <div class="fault" role="alert">
          <p>{fault} Download it, and drop the file on this page:</p>
          <pre class="command">{pullCommand(address.text)}</pre>
        </div>
      )}
    </Dialog>
  );
}
