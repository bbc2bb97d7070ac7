import { useRef } from "preact/hooks";
import { take } from "../state/opening";
import type { Playground } from "../state/playground";
import { picked } from "../workspace/intake";

export function Pickers({ playground }: { playground: Playground }) {
  return (
    <>
      <Picker playground={playground} label="Open a folder…" folder />
      <Picker playground={playground} label="Open files, .tgz or .zip…" />
    </>
  );
}

function Picker({ playground, label, folder }: { playground: Playground; label: string; folder?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...{ webkitdirectory: folder }}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) void take(playground, picked(currentTarget.files));
          // Picking the same file again must count as a change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
