// CodeMirror over a form's textarea. The textarea keeps the code, so the form works as any other.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { unifiedMergeView } from "@codemirror/merge";
import { closeSearchPanel, highlightSelectionMatches, openSearchPanel, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { type ApiEntry, complete } from "./completion.ts";
import { type LineOps, heatGutter, showHeat } from "./heat.ts";
import { describe } from "./hover.ts";
import { phrases } from "./phrases.ts";
import { type Fix, type Problem, applyFix, diagnostic, offsetOf } from "./problems.ts";
import { rhai } from "./rhai.ts";

export interface Widget {
  close(): void;
}

export interface Editor extends Widget {
  setCode(code: string): void;
  setReference(json: string): void;
  showProblems(json: string, fixLabel: string): void;
  showHeat(json: string): void;
  applyFix(json: string): void;
  goTo(line: number, column: number): void;
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: [tags.atom, tags.number], class: "code-value" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.function(tags.variableName), class: "code-function" },
]);

/** The page's content security policy admits a style only with this. */
const nonce = EditorView.cspNonce.of(document.getElementById("loader")?.nonce ?? "");
const reading = [nonce, rhai, syntaxHighlighting(colours), lineNumbers(), highlightSpecialChars(), EditorView.lineWrapping];

/** Left to itself, Chromium copies the selection's colour into a style attribute, which the policy refuses. */
function typeOverSelection({ inputType, data: text }: InputEvent, view: EditorView): boolean {
  const { state } = view;
  const { from, to } = state.selection.main;
  if (inputType !== "insertText" || !text || from === to) return false;
  const typing = () => state.update(state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
  // One of these puts a bracket or a quote around the selection.
  const isHandled = state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, text, typing));
  if (!isHandled) view.dispatch(typing());
  return true;
}

export function open(field: HTMLTextAreaElement): Editor {
  let reference: ApiEntry[] = [];
  let isReplacing = false;
  const language = new Compartment();
  const words = () => [phrases(), EditorView.contentAttributes.of({ "aria-label": field.ariaLabel ?? "", tabindex: "0" })];
  const view = new EditorView({
    doc: field.value,
    extensions: [
      [reading, heatGutter, lintGutter(), highlightActiveLine(), highlightSelectionMatches()],
      [history(), indentUnit.of("    "), indentOnInput(), bracketMatching(), closeBrackets()],
      autocompletion({ override: [(context) => complete(context, reference)] }),
      hoverTooltip((view, position) => describe(view, position, reference)),
      // The page hears Ctrl+Enter too, and runs the bot. Here it would add a line.
      keymap.of([{ key: "Mod-Enter", run: () => true }, { key: "Tab", run: acceptCompletion }, indentWithTab]),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      language.of(words()),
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
      // A reference comes with each change of language.
      view.dispatch({ effects: language.reconfigure(words()) });
      // An open panel keeps the words that it was made with.
      if (closeSearchPanel(view)) openSearchPanel(view);
    },
    showProblems(json, fixLabel) {
      const problems = JSON.parse(json) as Problem[];
      view.dispatch(setDiagnostics(view.state, problems.map((problem) => diagnostic(view.state, problem, fixLabel))));
    },
    showHeat: (json) => view.dispatch(showHeat(view.state, JSON.parse(json) as LineOps[])),
    applyFix: (json) => applyFix(view, JSON.parse(json) as Fix),
    goTo(line, column) {
      const anchor = offsetOf(view.state, { line, column });
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },
    close: () => view.destroy(),
  };
}

/** `unchanged` stands for a run of lines that is folded away, with `$` for how many. */
export function openDiff(parent: HTMLElement, before: string, after: string, unchanged: string): Widget {
  const name = EditorView.contentAttributes.of({ "aria-label": parent.dataset.name ?? "", tabindex: "0" });
  const view = new EditorView({
    parent,
    doc: after,
    extensions: [
      [reading, name, EditorView.editable.of(false), EditorState.phrases.of({ "$ unchanged lines": unchanged })],
      unifiedMergeView({ original: before, mergeControls: false, collapseUnchanged: { margin: 2 } }),
    ],
  });
  return { close: () => view.destroy() };
}
