// A class in the middle of its term, for the pictures and the tour.

import { readFileSync } from "node:fs";
import { expect, request } from "@playwright/test";

import type { Server } from "./server.ts";
import type { Visitor } from "./visitor.ts";
import { houseBot } from "./workshop.ts";

export interface Slip {
  username: string;
  password: string;
}

export const BROKEN = "fn choose(game) {\n    let moves = game.safe_moves();\n    moves[3]\n}\n";
export const ORIGINAL = `fn walls_beside(game, cell) {
    let walls = 0;
    for way in [UP, RIGHT, DOWN, LEFT] {
        if !game.is_free(cell.step(way)) { walls += 1; }
    }
    walls
}

fn choose(game) {
    let plan = #{ way: UP, worth: -99 };
    for way in game.safe_moves() {
        let next = game.me.head.step(way);
        let worth = game.area(next) * 4 + walls_beside(game, next);
        if worth > plan.worth { plan = #{ way: way, worth: worth }; }
    }
    plan.way
}
`;
export const DISGUISED = `// My own idea.\n${ORIGINAL.split("\n\n").reverse().join("\n")}\n`
  .replaceAll("walls_beside", "snug")
  .replaceAll("walls", "n")
  .replaceAll("worth", "value")
  .replaceAll("plan", "top");

type Post = (endpoint: string, form: Record<string, string>) => Promise<{ id: number }>;

/** Does what a student would, without a browser. */
export async function asStudent(server: Server, slip: Slip, work: (post: Post) => Promise<unknown>): Promise<void> {
  const context = await request.newContext({ baseURL: server.url });
  const post: Post = async (endpoint, form) => {
    const reply = await context.post(`/api/${endpoint}`, { form });
    await expect(reply).toBeOK();
    return (await reply.json()) as { id: number };
  };
  await post("account/login", { username: slip.username, password: slip.password });
  await work(post);
  await context.dispose();
}

export async function submit(server: Server, slip: Slip, code: string): Promise<void> {
  await asStudent(server, slip, async (post) => {
    const bot = await post("bots/create", { title: "Bot", code });
    await post("assignments/submit", { id: "1", bot: String(bot.id) });
  });
}

/** Class 1 and assignment 1. `teacher` must be allowed to make classes. */
export async function furnishClass(server: Server, teacher: Visitor, language = "en"): Promise<Slip[]> {
  const [name, student, task, brief] =
    language === "zh"
      ? ["秋季学期", "学生", "战胜 flood", "写一个能**战胜 `flood`** 的 Bot。"]
      : ["Autumn term", "Student ", "Beat flood", "Write a bot that **beats `flood`**."];
  await teacher.post("classes/create", { name });
  const rows = [1, 2, 3, 4, 5, 6].map((number) => `00${number},${student}${number}`);
  const { students } = await teacher.post<{ students: Slip[] }>("classes/import", { id: "1", roster: ["username,name", ...rows].join("\n") });
  const deadline = new Date(Date.now() + 5 * 86_400_000).toISOString();
  await teacher.post("assignments/create", { class: "1", name: task, brief, deadline, house: "flood", games: "10", pass_mark: "45" });

  const work = [ORIGINAL, BROKEN, DISGUISED, houseBot("random"), houseBot("flood")];
  const passing = readFileSync("lessons/safe-moves/solution.rhai", "utf8");
  for (const [index, slip] of students.entries()) {
    const code = work[index];
    if (code === undefined) continue;
    await asStudent(server, slip, async (post) => {
      await post("lessons/attempt", { lesson: "safe-moves", code: passing, passed: "true", games_counted: "19" });
      if (index % 2) await post("lessons/attempt", { lesson: "room", code: passing, passed: "false", games_counted: "9" });
    });
    await submit(server, slip, code);
  }
  const marked = async () => (await teacher.get<{ mark: { score: number | null } }[]>("assignments/results?id=1")).filter(({ mark }) => mark.score !== null);
  await expect.poll(marked, { timeout: 60_000 }).toHaveLength(work.length);
  return students;
}
