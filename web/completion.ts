// Completion from the bot API's reference, which the server sends.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

import { keywords } from "./rhai.ts";

export interface ApiEntry {
  usage: string;
  about: string;
  example: string;
  gives: string;
  charge: string;
}

/** What an entry is called on, such as `game` or `snake`. Empty for a free function. */
const receiver = ({ usage }: ApiEntry): string => /^(\w+)\./.exec(usage)?.[1] ?? "";

export const nameOf = ({ usage }: ApiEntry): string => /(\w+)(\(.*\))?$/.exec(usage)?.[1] ?? "";

/** Two dots make a range. */
const endsInDot = (text: string): boolean => /(?<!\.)\.$/.test(text);

/** The entries that can follow the text `before`. */
export function entriesFor(before: string, entries: ApiEntry[]): ApiEntry[] {
  if (/\bgame\.$/.test(before)) return entries.filter((entry) => receiver(entry) === "game");
  return entries.filter((entry) => !receiver(entry) !== endsInDot(before));
}

export function isCode(state: EditorState, position: number): boolean {
  return !["comment", "string", "number"].includes(syntaxTree(state).resolveInner(position, -1).name);
}

function option(entry: ApiEntry): Completion {
  const [label, brackets = ""] = [nameOf(entry), /\(.*\)$/.exec(entry.usage)?.[0]];
  return {
    label,
    detail: brackets,
    info: entry.about.replaceAll("`", ""),
    type: brackets ? "function" : "property",
    apply: brackets === "()" ? `${label}()` : label,
  };
}

/** The functions, constants and variables that the bot itself defines. */
function ownNames(code: string): Completion[] {
  const found = Array.from(code.matchAll(/\b(fn|let|const|for) +([a-z_]\w*)\b(?= *[=(;]| in )/gi));
  const types = new Map(found.map(([, word, name = ""]) => [name, word === "fn" ? "function" : "variable"]));
  return Array.from(types.set("game", "variable"), ([label, type]) => ({ label, type }));
}

export function complete(context: CompletionContext, entries: ApiEntry[]): CompletionResult | null {
  const { state } = context;
  const word = context.matchBefore(/\w*/);
  if (!word || !isCode(state, context.pos)) return null;
  const before = state.sliceDoc(state.doc.lineAt(word.from).from, word.from);
  // A name that is being made up has nothing to be completed to.
  if (/\b(fn|let|const|for) +$/.test(before)) return null;
  if (!endsInDot(before) && !word.text && !context.explicit) return null;

  const options = entriesFor(before, entries).map(option);
  if (!endsInDot(before)) {
    options.push(...ownNames(state.doc.toString()), ...keywords.map((label) => ({ label, type: "keyword" })));
  }
  return { from: word.from, options, validFor: /^\w*$/ };
}
