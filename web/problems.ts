// Errors and warnings as CodeMirror shows them, each with its fix if it has one.

import type { Diagnostic } from "@codemirror/lint";
import type { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

/** Both numbers count from 1, and columns count characters. */
export interface CodeLocation {
  line: number;
  column: number;
}

export interface Fix {
  from: CodeLocation;
  to: CodeLocation;
  text: string;
}

export interface Problem {
  at: CodeLocation;
  message: string;
  severity: "error" | "warning";
  fix: Fix | null;
}

export function offsetOf({ doc }: EditorState, { line: number, column }: CodeLocation): number {
  const line = doc.line(Math.min(number, doc.lines));
  return line.from + Array.from(line.text).slice(0, column - 1).join("").length;
}

export function applyFix(view: EditorView, fix: Fix): void {
  const changes = { from: offsetOf(view.state, fix.from), to: offsetOf(view.state, fix.to), insert: fix.text };
  view.dispatch({ changes, selection: { anchor: changes.from + fix.text.length }, scrollIntoView: true });
  view.focus();
}

export function diagnostic(state: EditorState, { at, message, severity, fix }: Problem, fixLabel: string): Diagnostic {
  const from = offsetOf(state, at);
  const to = Math.max(from, state.wordAt(from)?.to ?? Math.min(from + 1, state.doc.lineAt(from).to));
  const apply = (view: EditorView) => {
    // A fix's locations hold only for the code that it was made for.
    if (fix && view.state.doc.eq(state.doc)) applyFix(view, fix);
  };
  return { from, to, severity, message, actions: fix ? [{ name: fixLabel, apply }] : [] };
}
