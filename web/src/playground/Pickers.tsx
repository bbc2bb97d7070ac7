import { useRef } from "preact/hooks";
import { picked } from "./intake";
import type { Playground } from "./playground";

export function Pickers({ playground }: { playground: Playground }) {
  return (
    <>
      <Picker playground={playground} label="Open chart folder" folder />
      <Picker playground={playground} label="Open .tgz or file" />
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
        {...{ webkitdirectory: folder }}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) void playground.take(picked(currentTarget.files));
          // Picking the same file again must count as a change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
