import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  title: string;
  badge?: ComponentChildren;
  note?: string;
  /** The label of the button that Enter presses. Without it, the dialog can only be closed. */
  confirm?: string;
  /** Runs in place of closing, when the user confirms. */
  onConfirm?(fields: FormData): void;
  onClose(confirmed: boolean): void;
  children: ComponentChildren;
}

/** A modal that is open for as long as it is drawn. */
export function Dialog({ title, badge, note, confirm, onConfirm, onClose, children }: Props) {
  const id = useId();
  return (
    <dialog
      class="dialog"
      aria-labelledby={id}
      ref={showModal}
      onClose={({ currentTarget }) => onClose(currentTarget.returnValue === "yes")}
    >
      <form
        method="dialog"
        onSubmit={(event) => {
          if (!onConfirm) return;
          event.preventDefault();
          onConfirm(new FormData(event.currentTarget));
        }}
      >
        <header>
          <h2 id={id}>{title}</h2>
          {badge}
          {note && <p>{note}</p>}
        </header>
        <div class="dialog-body">{children}</div>
        <div class="actions">
          <button
            type="button"
            class="button"
            onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close()}
          >
            {confirm ? "Cancel" : "Close"}
          </button>
          {confirm && (
            <button type="submit" class="button primary" value="yes" autofocus={!onConfirm}>
              {confirm}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}

function showModal(dialog: HTMLDialogElement | null): void {
  // A parent that is drawn in the same pass is not in the document yet.
  queueMicrotask(() => dialog?.isConnected && dialog.showModal());
}
