// Each line's share of a profile's operations, in a gutter. The marks follow their lines through edits.

import { type EditorState, RangeSet, StateEffect, StateField, type TransactionSpec } from "@codemirror/state";
import { GutterMarker, gutter } from "@codemirror/view";

export interface LineOps {
  line: number;
  ops: number;
}

/** The least percentage for each colour after the palest. */
const LEVELS = [1, 3, 10];

class Heat extends GutterMarker {
  readonly ops: number;
  readonly percent: number;

  constructor(ops: number, percent: number) {
    super();
    this.ops = ops;
    this.percent = percent;
    this.elementClass = `heat-${LEVELS.filter((least) => percent >= least).length}`;
  }

  override toDOM(): Node {
    const textContent = this.percent < 1 ? "·" : `${this.percent.toFixed(0)}%`;
    return Object.assign(document.createElement("div"), { textContent, title: this.ops.toLocaleString() });
  }
}

const replace = StateEffect.define<RangeSet<Heat>>();
const marks = StateField.define<RangeSet<Heat>>({
  create: () => RangeSet.of<Heat>([]),
  update: (before, { changes, effects }) => effects.find((effect) => effect.is(replace))?.value ?? before.map(changes),
});

export const heatGutter = [marks, gutter({ class: "cm-heat", markers: (view) => view.state.field(marks) })];

export function showHeat({ doc }: EditorState, lines: LineOps[]): TransactionSpec {
  const total = lines.reduce((sum, { ops }) => sum + ops, 0);
  const inTheCode = lines.filter(({ line }) => line >= 1 && line <= doc.lines);
  const ranges = inTheCode.map(({ line, ops }) => new Heat(ops, (100 * ops) / total).range(doc.line(line).from));
  return { effects: replace.of(RangeSet.of(ranges, true)) };
}
