import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { take } from "../state/opening";
import type { Playground } from "../state/playground";
import { dropped } from "../workspace/intake";

/** Takes files dropped anywhere, before the editor can. Dragged text is left to the editor. */
export function DropTarget({ playground, children }: { playground: Playground; children: ComponentChildren }) {
  const [over, setOver] = useState(false);
  const withFiles = (action: (transfer: DataTransfer) => void) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    action(event.dataTransfer);
  };
  return (
    <div
      class="playground"
      onDragEnterCapture={withFiles(() => setOver(true))}
      onDragOverCapture={withFiles(() => setOver(true))}
      onDropCapture={withFiles((transfer) => {
        setOver(false);
        void take(playground, dropped(transfer));
      })}
    >
      {children}
      {over && (
        <div class="drop-cover" aria-hidden="true" onDragLeave={() => setOver(false)}>
          Drop a folder, a .tgz, a .zip or config files
        </div>
      )}
    </div>
  );
}
