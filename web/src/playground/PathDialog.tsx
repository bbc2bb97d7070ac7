import { Dialog } from "../ui/Dialog";
import { faultOfPath } from "../workspace/workspace";

export interface PathQuestion {
  title: string;
  confirm: string;
  initial: string;
  /** The paths that the answer must keep clear of. */
  taken: string[];
  act(path: string): void;
}

export function PathDialog({ question, onClose }: { question: PathQuestion; onClose(): void }) {
  const { title, confirm, initial, taken, act } = question;
  const check = (input: HTMLInputElement | null) =>
    input?.setCustomValidity(faultOfPath(taken, input.value.trim()) ?? "");
  return (
    <Dialog
      title={title}
      confirm={confirm}
      onConfirm={(fields) => {
        act(String(fields.get("path")).trim());
        onClose();
      }}
      onClose={onClose}
    >
      <input
        ref={check}
        name="path"
        aria-label="Path"
        autocomplete="off"
        spellcheck={false}
        defaultValue={initial}
        onFocus={({ currentTarget }) => currentTarget.setSelectionRange(initial.lastIndexOf("/") + 1, initial.length)}
        onInput={({ currentTarget }) => check(currentTarget)}
      />
    </Dialog>
  );
}
