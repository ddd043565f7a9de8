// Completion from the bot API's reference, which the server sends.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";

import { keywords } from "./rhai.ts";

export interface ApiEntry {
  usage: string;
  about: string;
}

/** What an entry is called on, such as `game` or `snake`. Empty for a free function. */
const receiver = ({ usage }: ApiEntry): string => /^(\w+)\./.exec(usage)?.[1] ?? "";

function option(entry: ApiEntry): Completion {
  const [, label = "", brackets = ""] = /(\w+)(\(.*\))?$/.exec(entry.usage) ?? [];
  return {
    label,
    detail: brackets,
    info: entry.about.replaceAll("`", ""),
    type: brackets ? "function" : "property",
    apply: brackets === "()" ? `${label}()` : label,
  };
}

export function complete(context: CompletionContext, entries: ApiEntry[]): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  const before = context.matchBefore(/\w*\.+\w*/)?.text;
  const token = syntaxTree(context.state).resolveInner(context.pos, -1).name;
  if (!word || ["comment", "string", "number"].includes(token)) return null;

  // Two dots make a range.
  const isMember = before !== undefined && !before.includes("..");
  if (!isMember && !word.text && !context.explicit) return null;
  const fits = (entry: ApiEntry) =>
    isMember && before.startsWith("game.") ? receiver(entry) === "game" : !receiver(entry) !== isMember;
  const options = entries.filter(fits).map(option);
  if (!isMember) options.push(...keywords.map((label) => ({ label, type: "keyword" })));
  return { from: word.from, options, validFor: /^\w*$/ };
}
