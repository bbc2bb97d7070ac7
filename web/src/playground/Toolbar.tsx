import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { LinkBanner } from "../panes/LinkBanner";
import { Pickers } from "../panes/Pickers";
import { exportWorkspace } from "../state/exporting";
import type { Linking } from "../state/linking";
import { start } from "../state/opening";
import type { Playground } from "../state/playground";
import type { Saving } from "../state/saving";
import { Item, Menu } from "../ui/Menu";
import { blank, examples, scratch } from "../workspace/starts";
import { SavedDialog } from "./SavedDialog";
import { ShareDialog } from "./ShareDialog";
import { UrlDialog } from "./UrlDialog";

export function Toolbar({ playground, saving, linking }: { playground: Playground; saving: Saving; linking: Linking }) {
  const [dialog, setDialog] = useState<"url" | "saved" | "share">();
  const close = () => setDialog(undefined);
  const name = useComputed(() => playground.workspace.value.name).value;
  // Without the engine nothing is saved either, and the output pane says why.
  const trouble = playground.started.value && saving.trouble.value;
  return (
    <header>
      <div class="toolbar">
        <img src="icon.svg" alt="" width="20" height="20" />
        <h1>Throughline</h1>
        <input
          key={name}
          class="work-name"
          aria-label="Name of this work"
          defaultValue={name}
          maxLength={80}
          onChange={({ currentTarget }) =>
            playground.change({ ...playground.workspace.value, name: currentTarget.value.trim() || blank.name })
          }
        />
        <SaveStatus saving={saving} />
        <div class="actions">
          <Menu label="Examples">
            {examples.map((example) => (
              <Item
                key={example.name}
                label={example.name}
                note={example.failure}
                act={() => start(playground, example)}
              />
            ))}
          </Menu>
          <Menu label="New">
            <Item
              label="Blank config"
              note="Paste values, a cluster config or a template."
              act={() => start(playground, blank)}
            />
            <Item
              label="Scratch template"
              note="One template and one values file, to try a snippet."
              act={() => start(playground, scratch)}
            />
          </Menu>
          <Menu label="Open">
            <Pickers playground={playground} />
            <Item label="Open a URL…" act={() => setDialog("url")} />
            <hr />
            <Item label="Saved work…" act={() => setDialog("saved")} />
          </Menu>
          <a class="button quiet" href="docs/index.html" target="_blank" rel="noopener">
            Manual
          </a>
          <button type="button" class="button" onClick={() => exportWorkspace(playground)}>
            Export .zip
          </button>
          <button type="button" class="button primary" onClick={() => setDialog("share")}>
            Share
          </button>
        </div>
      </div>
      {trouble && (
        <div class="failure" role="alert">
          <p title={trouble}>
            Your work is not being saved:{" "}
            {/quota/i.test(trouble)
              ? "this browser's storage is full. Delete some saved work, or export this."
              : "this browser's storage is blocked or has failed. Export the work to keep it."}
          </p>
          <button type="button" class="button" onClick={() => saving.flush()}>
            Save again
          </button>
        </div>
      )}
      <LinkBanner playground={playground} linking={linking} />
      {dialog === "share" && <ShareDialog playground={playground} onClose={close} />}
      {dialog === "url" && <UrlDialog playground={playground} onClose={close} />}
      {dialog === "saved" && <SavedDialog saving={saving} onClose={close} />}
    </header>
  );
}

function SaveStatus({ saving }: { saving: Saving }) {
  const { trouble, revision, working } = saving;
  // A save is over within a blink, so the words hold still for all but the first.
  const saved = revision.value
    ? "Saved in this browser"
    : working.value
      ? "Saving…"
      : "Runs in your browser. Nothing is uploaded.";
  return (
    <p class="save-status" aria-busy={working.value}>
      {trouble.value ? "Not saved" : saved}
    </p>
  );
}
