import { isolateHistory } from "@codemirror/commands";
import { EditorSelection, EditorState, type StateEffect } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Location } from "../engine/report";
import { extensionsFor } from "./extensions";
import { type Mark, showMarks } from "./marks";
import { changeBetween, rangeOf } from "./positions";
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
}

/** A file as the editor last saw it. */
interface Buffer {
  text: string;
  state: EditorState;
  scroll?: StateEffect<unknown>;
}

/** Shows one file at a time, and keeps the history and scroll of each. */
export function Editor({ path, text, onEdit, marks, reveal, hint }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const [view] = useState(() => new EditorView());
  const [buffers] = useState(() => new Map<string, Buffer>());

  useLayoutEffect(() => {
    host.current?.append(view.dom);
    return () => view.destroy();
  }, [view]);

  // The other props only seed a new buffer.
  useLayoutEffect(() => {
    const buffer = buffers.get(path) ?? newBuffer(path, text, onEdit, hint);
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

function newBuffer(path: string, text: string, onEdit: Props["onEdit"], hint: string | undefined): Buffer {
  const report = EditorView.updateListener.of(({ state, transactions }) => {
    if (!transactions.some((change) => change.docChanged && !change.isUserEvent(fromOwner))) return;
    // CodeMirror drops carriage returns, and a template's line ends reach its output.
    buffer.text = state.doc.sliceString(0, state.doc.length, buffer.text.includes("\r\n") ? "\r\n" : "\n");
    onEdit?.(path, buffer.text);
  });
  const extensions = [extensionsFor(path, onEdit !== undefined), report, hint ? placeholder(hint) : []];
  const buffer: Buffer = { text, state: EditorState.create({ doc: text, extensions }) };
  return buffer;
}
