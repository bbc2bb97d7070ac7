import { isolateHistory } from "@codemirror/commands";
import { EditorSelection, EditorState, type StateEffect } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Position } from "../engine/assist";
import type { Location } from "../engine/report";
import { extensionsFor } from "./extensions";
import { type Help, helpFor } from "./help";
import { type Ignored, type Lit, showIgnored, showLit } from "./lines";
import { type Mark, showMarks } from "./marks";
import { changeBetween, positionAt, rangeOf } from "./positions";
import "./editor.css";

interface Props {
  path: string;
  text: string;
  /** Without it, the text is read-only. */
  onEdit?(path: string, text: string): void;
  /** Leave it out while the marks describe older text: the old ones then move with the edits. */
  marks: Mark[] | undefined;
  /** Each new object moves the cursor there, if it names `path`. */
  reveal: Location | undefined;
  hint?: string;
  isOutput?: boolean;
  /** Keys that have no effect. Leave it out as with `marks`. */
  ignored?: Ignored[];
  lit?: Lit;
  /** `moved` is false when typing carried the cursor along. */
  onCursor?(at: Position, moved: boolean): void;
  help?: Help;
}

/** A file as the editor last saw it. */
interface Buffer {
  text: string;
  state: EditorState;
  scroll?: StateEffect<unknown>;
}

/** Shows one file at a time, and keeps the history and scroll of each. */
export function Editor(props: Props) {
  const { path, text, onEdit, marks, reveal, ignored, lit } = props;
  const host = useRef<HTMLDivElement>(null);
  const [view] = useState(() => new EditorView());
  const [buffers] = useState(() => new Map<string, Buffer>());

  useLayoutEffect(() => {
    host.current?.append(view.dom);
    return () => view.destroy();
  }, [view]);

  // The other props only seed a new buffer.
  useLayoutEffect(() => {
    const buffer = buffers.get(path) ?? newBuffer(props);
    buffers.set(path, buffer);
    view.setState(buffer.state);
    view.dispatch({ effects: buffer.scroll ?? EditorView.scrollIntoView(0) });
    return () => {
      buffer.state = view.state;
      buffer.scroll = view.scrollSnapshot();
    };
  }, [path]);

  useLayoutEffect(() => {
    const buffer = buffers.get(path);
    if (!buffer || buffer.text === text) return;
    buffer.text = text;
    const changes = changeBetween(view.state.doc.toString(), view.state.toText(text).toString());
    view.dispatch({ changes, userEvent: fromOwner, annotations: isolateHistory.of("full") });
    if (view.state.readOnly) return;
    // The button that made the change may be gone, so show the change and take the focus.
    view.dispatch({ selection: { anchor: view.state.doc.lineAt(changes.from).from }, scrollIntoView: true });
    view.focus();
  }, [view, buffers, path, text]);

  useLayoutEffect(() => {
    if (marks) showMarks(view, marks);
  }, [view, marks]);

  useLayoutEffect(() => {
    if (ignored) showIgnored(view, ignored);
  }, [view, ignored]);

  useLayoutEffect(() => showLit(view, lit), [view, path, lit]);

  // Coming back to a file must not repeat the jump.
  useLayoutEffect(() => {
    if (reveal?.file !== path) return;
    const { from, to } = rangeOf(view.state.doc, reveal);
    const selection = onEdit ? EditorSelection.cursor(from) : EditorSelection.range(from, to);
    view.dispatch({ selection, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    view.focus();
  }, [reveal]);

  return <div class="editor" ref={host} />;
}

/** Marks a change that came in through `text`, so that it is not reported back. */
const fromOwner = "owner";

function newBuffer({ path, text, onEdit, onCursor, hint, help, isOutput = false }: Props): Buffer {
  const report = EditorView.updateListener.of(({ state, transactions }) => {
    if (!transactions.some((change) => change.docChanged && !change.isUserEvent(fromOwner))) return;
    // CodeMirror drops carriage returns, and a template's line ends reach its output.
    buffer.text = state.doc.sliceString(0, state.doc.length, buffer.text.includes("\r\n") ? "\r\n" : "\n");
    onEdit?.(path, buffer.text);
  });
  const watchCursor = EditorView.updateListener.of(({ state, selectionSet, docChanged }) => {
    if (selectionSet) onCursor?.(positionAt(state.doc, path, state.selection.main.head), !docChanged);
  });
  const extensions = [
    extensionsFor(path, onEdit !== undefined, isOutput),
    report,
    watchCursor,
    hint ? placeholder(hint) : [],
    help ? helpFor(path, help) : [],
  ];
  const buffer: Buffer = { text, state: EditorState.create({ doc: text, extensions }) };
  return buffer;
}
