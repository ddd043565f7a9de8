import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { KOB } from "./support/server.ts";
import { expect, test } from "./support/test.ts";
import type { KobRecord } from "./support/visitor.ts";

const SEED = 2 ** 53 - 1;
const BUDGET = 200_000;

const folders = ["../src/bots/house/", "../benches/idioms/", "./bots/"].map((folder) => new URL(folder, import.meta.url));
const bots = folders.flatMap((folder) => readdirSync(folder).map((name) => ({ name, path: fileURLToPath(new URL(name, folder)) })));

interface Report {
  choice: { Ok?: number };
  ops: number;
  memory: string | null;
}

/** Every turn of a game that the bot plays natively, as it sees them. */
function positions(bot: string, records: string): string[] {
  const options = ["--games", "1", "--seed", "7", "--budget", String(BUDGET), "--records", records];
  execFileSync(KOB, ["match", bot, "house:dfs", ...options], { stdio: "ignore" });
  const { map, a_steps, b_steps } = JSON.parse(readFileSync(records, "utf8")) as KobRecord;
  return Array.from(a_steps, (_, turn) => `${map}#11#1#(${a_steps.slice(0, turn)})#1#12#(${b_steps.slice(0, turn)})`);
}

for (const { name, path } of bots) {
  test(`${name} gives the same moves, counts and memory natively and in Chromium`, async ({ visitor }, info) => {
    const lines = positions(path, info.outputPath("game.jsonl"));
    expect(lines.length).toBeGreaterThan(5);
    const answers = execFileSync(KOB, ["bot", path, "--json", "--seed", String(SEED), "--budget", String(BUDGET)], {
      input: lines.join("\n"),
      encoding: "utf8",
    });
    const native = answers.trim().split("\n").map((line) => JSON.parse(line) as { direction: number; ops: number; this: unknown });

    const guest = await visitor();
    await guest.open("/docs");
    const job = { bot: { code: readFileSync(path, "utf8") }, seed: SEED, budget: BUDGET };
    const reports = await guest.page.evaluate(async ([job, lines]) => {
      const worker = window.kob.startWorker();
      const reports: Report[] = [];
      for (const line of lines) {
        worker.postMessage(JSON.stringify({ ...job, line, memory: reports.at(-1)?.memory ?? null }));
        const reply = await new Promise<MessageEvent<string>>((resolve) => (worker.onmessage = resolve));
        reports.push(JSON.parse(reply.data) as Report);
      }
      return reports;
    }, [job, lines] as const);

    const inChromium = reports.map(({ choice, ops, memory }) => [choice.Ok, ops, JSON.parse(memory ?? "{}") as unknown]);
    expect(inChromium).toEqual(native.map((turn) => [turn.direction, turn.ops, turn.this]));
  });
}
