// Highlighting and indentation for Rhai.

import { StreamLanguage, type StringStream } from "@codemirror/language";

export const keywords =
  "let const fn if else switch while loop for in do until break continue return throw try catch".split(" ");
const atoms = "true false this UP RIGHT DOWN LEFT".split(" ");

interface State {
  /** Block comments nest. */
  comments: number;
  /** Backtick strings span lines. */
  inTemplate: boolean;
  brackets: number;
}

function comment(stream: StringStream, state: State): string {
  while (state.comments > 0 && !stream.eol()) {
    if (stream.match("/*")) state.comments += 1;
    else if (stream.match("*/")) state.comments -= 1;
    else stream.next();
  }
  return "comment";
}

function template(stream: StringStream, state: State): string {
  stream.match(/^[^`]*/);
  state.inTemplate = !stream.eat("`");
  return "string";
}

function word(stream: StringStream): string {
  const text = stream.current();
  if (keywords.includes(text)) return "keyword";
  if (atoms.includes(text)) return "atom";
  return stream.match(/^\s*\(/, false) ? "variableName.function" : "variableName";
}

function token(stream: StringStream, state: State): string | null {
  if (state.inTemplate) return template(stream, state);
  if (state.comments > 0) return comment(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match("/*")) {
    state.comments = 1;
    return comment(stream, state);
  }
  if (stream.eat("`")) return template(stream, state);
  if (stream.match(/^"(\\.|[^"\\])*"?/) || stream.match(/^'(\\.|[^'\\])*'?/)) return "string";
  if (stream.match(/^(0[xob][\da-f_]+|\d[\d_]*(\.\d[\d_]*)?(e[+-]?\d+)?)/i)) return "number";
  if (stream.match(/^[a-z_]\w*/i)) return word(stream);
  const symbol = stream.next() ?? "";
  if ("([{".includes(symbol)) state.brackets += 1;
  if (")]}".includes(symbol)) state.brackets = Math.max(0, state.brackets - 1);
  return null;
}

export const rhai = StreamLanguage.define<State>({
  name: "rhai",
  startState: () => ({ comments: 0, inTemplate: false, brackets: 0 }),
  token,
  indent: (state, line, { unit }) => (state.brackets - Number(/^[)\]}]/.test(line))) * unit,
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    closeBrackets: { brackets: ["(", "[", "{", '"', "`"] },
    indentOnInput: /^\s*[)\]}]$/,
  },
});
