import type { Fix } from "../engine/report";
import type { Playground } from "../state/playground";
import { Dialog } from "../ui/Dialog";
import { Diff } from "../ui/Diff";

export const safetyOf = (fix: Fix) => (fix.safe ? "safe" : "review");

/** Shows what a fix does to the input and the output, before it is applied. */
export function FixDialog({ playground, readOnly }: { playground: Playground; readOnly?: boolean }) {
  const preview = playground.fixing.preview.value;
  if (!preview) return null;
  const { fix, inputDiff, outputDiff } = preview;
  return (
    <Dialog
      title={fix.title}
      badge={<span class={fix.safe ? "badge safe" : "badge warning"}>{fix.safe ? "Safe" : "Review first"}</span>}
      note={
        fix.safe
          ? "It makes what you wrote take effect."
          : "It deletes something, switches something on, or changes what is deployed in another way."
      }
      confirm={readOnly ? undefined : "Apply"}
      onClose={(confirmed) => {
        playground.fixing.preview.value = undefined;
        if (confirmed) void playground.fixing.apply(preview);
      }}
    >
      <Diff title="Change to your files" text={inputDiff} />
      <Diff title="Effect on the output" text={outputDiff} />
    </Dialog>
  );
}
