// CodeMirror over a form's textarea. The textarea keeps the code, so the form works as any other.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { type ApiEntry, complete } from "./completion.ts";
import { rhai } from "./rhai.ts";

export interface Editor {
  setCode(code: string): void;
  setReference(json: string): void;
  /** Both numbers count from 1, and columns count characters. */
  showError(line: number, column: number, message: string): void;
  clearError(): void;
  close(): void;
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: [tags.atom, tags.number], class: "code-value" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.function(tags.variableName), class: "code-function" },
]);

export function open(field: HTMLTextAreaElement): Editor {
  let reference: ApiEntry[] = [];
  let isReplacing = false;
  const save = () => {
    field.form?.requestSubmit();
    return true;
  };
  const view = new EditorView({
    doc: field.value,
    extensions: [
      rhai,
      syntaxHighlighting(colours),
      [lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars()],
      [history(), indentUnit.of("    "), indentOnInput(), bracketMatching(), closeBrackets()],
      autocompletion({ override: [(context) => complete(context, reference)] }),
      keymap.of([{ key: "Mod-s", run: save }, { key: "Tab", run: acceptCompletion }, indentWithTab]),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": field.ariaLabel ?? "" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        field.value = state.doc.toString();
        if (!isReplacing) field.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    ],
  });
  // The form hears of changes from the textarea alone, once that is up to date.
  view.dom.addEventListener("input", (event) => event.stopPropagation());
  const hadFocus = document.activeElement === field;
  field.after(view.dom);
  field.hidden = true;
  if (hadFocus) view.focus();

  return {
    setCode(code) {
      isReplacing = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code } });
      isReplacing = false;
    },
    setReference(json) {
      reference = JSON.parse(json) as ApiEntry[];
    },
    showError(lineNumber, column, message) {
      const line = view.state.doc.line(Math.min(lineNumber, view.state.doc.lines));
      const from = line.from + Array.from(line.text).slice(0, column - 1).join("").length;
      const to = view.state.wordAt(from)?.to ?? Math.min(from + 1, line.to);
      view.dispatch(setDiagnostics(view.state, [{ from, to, severity: "error", message }]));
    },
    clearError: () => view.dispatch(setDiagnostics(view.state, [])),
    close: () => view.destroy(),
  };
}
