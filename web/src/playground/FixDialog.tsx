import type { Fix } from "../engine/report";
import { Diff } from "./Diff";
import type { Playground } from "./playground";

export const safetyOf = (fix: Fix) => (fix.safe ? "safe" : "review");

/** Shows what a fix does to the input and the output, before it is applied. */
export function FixDialog({ playground }: { playground: Playground }) {
  const preview = playground.preview.value;
  if (!preview) return null;
  const { fix, inputDiff, outputDiff } = preview;
  return (
    <dialog
      class="fix-dialog"
      aria-labelledby="fix-title"
      ref={showModal}
      onClose={({ currentTarget }) => {
        playground.preview.value = undefined;
        if (currentTarget.returnValue === "apply") void playground.applyFix(preview);
      }}
    >
      <header>
        <h2 id="fix-title">{fix.title}</h2>
        <span class={fix.safe ? "badge safe" : "badge warning"}>{fix.safe ? "Safe" : "Review first"}</span>
        <p>
          {fix.safe
            ? "It makes what you wrote take effect."
            : "It deletes something, switches something on, or changes what is deployed in another way."}
        </p>
      </header>
      <div class="diffs">
        <Diff title="Change to your files" text={inputDiff} />
        <Diff title="Effect on the output" text={outputDiff} />
      </div>
      <form method="dialog" class="actions">
        <button type="submit" class="button">
          Cancel
        </button>
        <button type="submit" class="button primary" value="apply" autofocus>
          Apply
        </button>
      </form>
    </dialog>
  );
}

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}
