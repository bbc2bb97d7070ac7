import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../engine/client";
import type { Saved } from "../engine/store";
import type { Saving } from "../state/saving";
import { Dialog } from "../ui/Dialog";
import { figure } from "../ui/words";

export function SavedDialog({ saving, onClose }: { saving: Saving; onClose(): void }) {
  const [list, setList] = useState<Saved[]>();
  const [fault, setFault] = useState<string>();
  const [doomed, setDoomed] = useState<string>();
  const thenList = (action: Promise<void>) =>
    action
      .catch((error) => setFault(messageOf(error)))
      .then(() => saving.store.list())
      .then(setList, (error) => setFault(messageOf(error)));
  useEffect(() => void thenList(Promise.resolve()), [saving.revision.value]);
  return (
    <Dialog
      title="Saved work"
      note="It is kept in this browser alone. Export what you cannot afford to lose."
      onClose={onClose}
    >
      {fault && (
        <p class="fault" role="alert">
          {fault}
        </p>
      )}
      {list?.length === 0 && <p class="muted">Nothing yet. Work is saved from its first edit.</p>}
      <ul class="rows saved">
        {list?.map(({ revision, name, saved, size }) => (
          <li key={revision}>
            <button type="button" class="open" onClick={() => thenList(saving.open(revision).then(onClose))}>
              <strong>{name}</strong> {revision === saving.revision.value && <span class="badge hint">Open now</span>}
              <small>
                {new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" })} ·{" "}
                {figure(Math.ceil(size / 1000))} kB
              </small>
            </button>
            <button
              type="button"
              class={doomed === revision ? "button error" : "button quiet"}
              onClick={() => (doomed === revision ? thenList(saving.delete(revision)) : setDoomed(revision))}
            >
              {doomed === revision ? "Delete for good" : "Delete"}
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
