export const [UP, RIGHT, DOWN, LEFT] = [0, 1, 2, 3] as const;
export const COLOURS = { blue: "#4876EC", red: "#F94848", stripe: "#8E1220", dead: "#FFFFFF", wall: "#B37226" };

const COLS = 14;
const STEPS = [-COLS, 1, COLS, -1];
const BLUE_START = 11 * COLS + 1;

/** A board with no inner walls. */
export const EMPTY_MAP = "1".repeat(COLS) + `1${"0".repeat(COLS - 2)}1`.repeat(11) + "1".repeat(COLS);

/** Safe first moves for blue. Maps are symmetric, so red's are the opposite ones. */
export function opening(map: string, turns: number, path = [BLUE_START]): number[] | undefined {
  if (turns === 0) return [];
  for (const [direction, step] of STEPS.entries()) {
    const next = (path.at(-1) ?? 0) + step;
    const rest = map[next] === "0" && !path.includes(next) && opening(map, turns - 1, [...path, next]);
    if (rest) return [direction, ...rest];
  }
  return undefined;
}

export const opposite = (direction: number): number => (direction + 2) % 4;
