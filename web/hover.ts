// What the bot API's reference says of the name under the pointer.

import type { EditorView, Tooltip } from "@codemirror/view";

import { type ApiEntry, entriesFor, isCode, nameOf } from "./completion.ts";

export function describe(view: EditorView, position: number, entries: ApiEntry[]): Tooltip | null {
  const word = view.state.wordAt(position);
  if (!word || !isCode(view.state, word.to)) return null;
  const before = view.state.sliceDoc(view.state.doc.lineAt(word.from).from, word.from);
  const name = view.state.sliceDoc(word.from, word.to);
  const found = entriesFor(before, entries).filter((entry) => nameOf(entry) === name);
  if (found.length === 0) return null;
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom: card(view, found) }) };
}

function card(view: EditorView, entries: ApiEntry[]): HTMLElement {
  const card = element("div", "");
  card.className = "api-card";
  for (const { usage, about, example, gives, charge } of entries) {
    const prose = element("p", "");
    prose.append(...about.split("`").map((part, index) => (index % 2 ? element("code", part) : part)));
    if (charge !== "0") prose.append(` ${view.state.phrase("Extra operations: $", charge)}`);
    card.append(element("strong", usage), prose, element("pre", `${example}  // ${gives}`));
  }
  return card;
}

function element(tag: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}
