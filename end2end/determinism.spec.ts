import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { nativeGame, positions } from "./support/native.ts";
import { KOB } from "./support/server.ts";
import { expect, test } from "./support/test.ts";
import { inAWorker } from "./support/worker.ts";

const SEED = 2 ** 53 - 1;
const BUDGET = 200_000;

const folders = ["../crates/engine/src/house/", "../benches/idioms/", "./bots/"].map((folder) => new URL(folder, import.meta.url));
const bots = folders.flatMap((folder) => readdirSync(folder).map((name) => ({ name, path: fileURLToPath(new URL(name, folder)) })));

for (const { name, path } of bots) {
  test(`${name} gives the same moves, counts and memory natively and in Chromium`, async ({ visitor }, info) => {
    const lines = positions(nativeGame(info.outputPath("game.jsonl"), path, "house:dfs", "--seed", "7", "--budget", String(BUDGET)));
    expect(lines.length).toBeGreaterThan(5);
    const answers = execFileSync(KOB, ["bot", path, "--json", "--seed", String(SEED), "--budget", String(BUDGET)], {
      input: lines.join("\n"),
      encoding: "utf8",
    });
    const native = answers.trim().split("\n").map((line) => JSON.parse(line) as { direction: number; ops: number; this: unknown });

    const guest = await visitor();
    await guest.open("/docs");
    const played = await inAWorker(guest.page, { code: readFileSync(path, "utf8"), seed: SEED, budget: BUDGET, lines });
    const inChromium = played.map(({ report }) => [report.choice.Ok, report.ops, JSON.parse(report.memory ?? "{}") as unknown]);
    expect(inChromium).toEqual(native.map((turn) => [turn.direction, turn.ops, turn.this]));
  });
}
