import { useMemo } from "preact/hooks";
import { Editor } from "../editor/Editor";
import type { Mark } from "../editor/marks";
import type { Diagnostic } from "../engine/report";
import type { Playground } from "../state/playground";
import { IconButton } from "../ui/IconButton";
import { keepInView } from "../ui/scrolling";
import { nameOf } from "../workspace/paths";
import { valuesPath } from "../workspace/workspace";
import { safetyOf } from "./FixDialog";
import { ignoredIn } from "./ignored";
import { KindSelect } from "./KindSelect";

export function InputPane({ playground, readOnly }: { playground: Playground; readOnly?: boolean }) {
  const { navigation, following } = playground;
  const path = navigation.tab.value;
  const text = navigation.textOf(path);
  const { files } = playground.workspace.value;
  const result = playground.result.value;
  const current = result?.input.files.get(path) === files.get(path);
  const shown = text !== undefined;
  const editable = !readOnly && files.has(path);
  const [marks, ignored] = useMemo(() => {
    if (result && !current) return [];
    const diagnostics = result?.report.diagnostics ?? [];
    return [
      diagnostics.filter(({ at }) => at.file === path).map((found) => markOf(playground, found)),
      ignoredIn(diagnostics, path),
    ];
  }, [playground, result, current, path, shown]);
  const origin = following.origin.value;
  const lit = useMemo(() => {
    const places = [...(origin?.values.map(({ at }) => at) ?? []), ...(origin?.templates ?? [])];
    return { lines: places.filter(({ file }) => file === path).map(({ line }) => line), scroll: true };
  }, [origin, path]);

  return (
    <section class="pane input" aria-label="Input">
      <div class="bar">
        <IconButton
          icon="sidebar"
          label="Files and options"
          expanded={navigation.showsFiles.value}
          act={() => {
            navigation.showsFiles.value = !navigation.showsFiles.value;
          }}
        />
        <Tabs playground={playground} />
        {editable ? <KindSelect playground={playground} /> : <span class="badge hint">Read-only</span>}
      </div>
      {shown && (
        <Editor
          key={playground.id.value}
          path={path}
          text={text}
          onEdit={editable ? (edited, typed) => playground.edit(edited, typed) : undefined}
          marks={marks}
          ignored={ignored}
          lit={lit}
          reveal={navigation.inputJump.value}
          hint={path === valuesPath ? "Paste a chart's values, a cluster config or a manifest." : undefined}
          help={(op, at) => playground.engine.ask(op, at).catch(() => undefined)}
          onCursor={(at, moved) => {
            following.cursor.value = { at, moved, inOutput: false };
          }}
        />
      )}
    </section>
  );
}

function markOf(playground: Playground, { at, severity, message, code, fixes }: Diagnostic): Mark {
  const actions = fixes.map((fix) => ({
    name: `${fix.title} (${safetyOf(fix)})`,
    apply: () => void playground.fixing.try(fix),
  }));
  return { at, severity, message, code, actions };
}

function Tabs({ playground: { navigation } }: { playground: Playground }) {
  // The chart's own values.yaml must not look like the user's.
  const labelOf = (path: string) => (nameOf(path) === valuesPath ? path.split("/").slice(-2).join("/") : nameOf(path));
  return (
    <nav class="tabs" aria-label="Open files">
      {navigation.tabs.value.map((path) => (
        <span key={path} class="tab" ref={path === navigation.tab.value ? keepInView : undefined}>
          <button
            type="button"
            title={path}
            aria-current={path === navigation.tab.value}
            onClick={() => navigation.open(path)}
          >
            {labelOf(path)}
          </button>
          {path !== navigation.home.value && (
            <button type="button" class="close" aria-label={`Close ${path}`} onClick={() => navigation.close(path)} />
          )}
        </span>
      ))}
    </nav>
  );
}
