import { type Diagnostic, diagnosticCount, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { Command, EditorView } from "@codemirror/view";
import type { Location, Severity } from "../engine/report";
import { rangeOf } from "./positions";

/** A squiggle, with what its tooltip says and offers. */
export interface Mark {
  at: Location;
  severity: Severity;
  message: string;
  code: string;
  actions: { name: string; apply(): void }[];
}

export function showMarks(view: EditorView, marks: Mark[]): void {
  if (marks.length + diagnosticCount(view.state) === 0) return;
  const diagnostics = marks.map(
    ({ at, code, ...mark }): Diagnostic => ({ ...mark, ...rangeOf(view.state.doc, at), source: code }),
  );
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

/** Takes the first action of a mark on the cursor's line. */
export const quickFix: Command = (view) => {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  let taken = false;
  forEachDiagnostic(view.state, ({ actions: [action] = [] }, from, to) => {
    if (taken || !action || to < line.from || from > line.to) return;
    action.apply(view, from, to);
    taken = true;
  });
  return taken;
};
