import type { Playground } from "../state/playground";
import { kindName } from "../workspace/kinds";
import { isSingleFile } from "../workspace/workspace";

export function KindSelect({ playground }: { playground: Playground }) {
  const { pack } = playground.options.value;
  const result = playground.result.value;
  const detected = result && result.input.options.pack === undefined ? result.report.kind : undefined;
  return (
    <select
      aria-label="Kind of input"
      value={pack ?? ""}
      disabled={!isSingleFile(playground.workspace.value)}
      onChange={({ currentTarget }) => playground.setOptions({ pack: currentTarget.value || undefined })}
    >
      <option value="">{detected ? `Detected: ${kindName(detected)}` : "Detect the kind"}</option>
      {playground.kinds.value.map((kind) => (
        <option key={kind} value={kind}>
          {kindName(kind)}
        </option>
      ))}
    </select>
  );
}
