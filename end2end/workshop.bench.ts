// The workshop's figures in docs/performance.md.

import { execFileSync } from "node:child_process";

import { quartiles } from "./support/figures.ts";
import { nativeGame, positions } from "./support/native.ts";
import { KOB } from "./support/server.ts";
import { test } from "./support/test.ts";
import { inAWorker } from "./support/worker.ts";
import { Workshop, houseBot } from "./support/workshop.ts";

/** From the click to the end of the frame that first shows a turn. */
function timeARun(): Promise<number> {
  const stage = document.querySelector<HTMLElement>(".stage");
  const clicked = performance.now();
  document.querySelector<HTMLElement>(".run-bar .btn-primary")?.click();
  return new Promise((resolve) => {
    const look = () => {
      if (stage?.dataset.played === "0") requestAnimationFrame(look);
      else setTimeout(() => resolve(performance.now() - clicked));
    };
    requestAnimationFrame(look);
  });
}

for (const bot of ["flood", "strategist"]) {
  test(`Run to the first turn drawn, with ${bot} as the draft`, async ({ visitor }) => {
    const user = await visitor("author");
    const shop = await Workshop.with(user, houseBot(bot));
    // On this map the first move is a choice, so a search has to think about it.
    await user.page.getByLabel("Seed").fill("2");
    const times = [];
    for (let round = 0; round < 16; round++) {
      // A change, so that each run compiles the draft.
      await user.writeCode(`${houseBot(bot)}// ${round}`);
      times.push(await user.page.evaluate(timeARun));
      await (bot === "flood" ? shop.settled() : shop.work("Stop"));
      // Stop ends the workers, and their successors need a moment to load.
      await user.page.waitForTimeout(1000);
    }
    console.log(`${bot}: ${quartiles(times.slice(1), 0)} ms; the first run took ${times[0]?.toFixed(0)} ms`);
  });
}

test("the worker against native, on strategist", async ({ visitor }, info) => {
  const lines = positions(nativeGame(info.outputPath("game.jsonl"), "house:dfs", "house:dfs", "--seed", "1")).slice(0, 30);
  const guest = await visitor();
  await guest.open("/docs");
  const ratios = [];
  for (let round = 0; round < 9; round++) {
    const started = performance.now();
    execFileSync(KOB, ["bot", "house:strategist"], { input: lines.join("\n") });
    const native = performance.now() - started;
    const played = await inAWorker(guest.page, { code: houseBot("strategist"), seed: 0, budget: 1_000_000, lines });
    ratios.push(played.reduce((sum, { ms }) => sum + ms, 0) / native);
  }
  console.log(`times as long in a new worker: ${quartiles(ratios, 2)}`);
});

test("checking 64 KiB in a worker", async ({ visitor }) => {
  const guest = await visitor();
  await guest.open("/docs");
  // Copies of a real bot, each with functions of its own and a misspelt name.
  const names = Array.from(houseBot("dfs").matchAll(/(?:fn|const) (\w+)/g), ([, name]) => name).join("|");
  const copy = (number: number) => houseBot("dfs").replaceAll(new RegExp(`\\b(${names})\\b`, "g"), `$1${number}`).replace("best = way", "bset = way");
  let code = houseBot("dfs");
  for (let number = 0; code.length + copy(number).length < 64 * 1024 - 8; number++) code += copy(number);
  const times = await guest.page.evaluate(async (code) => {
    const worker = window.kob.startWorker();
    const reply = () => new Promise<MessageEvent<string>>((resolve) => (worker.onmessage = resolve));
    await reply();
    const times = [];
    for (let round = 0; round < 15; round++) {
      const started = performance.now();
      for (const wants_warnings of [false, true]) {
        worker.postMessage(JSON.stringify({ bot: { code: `${code}// ${round}` }, turn: null, wants_warnings }));
        if ((await reply()).data.includes("bset") !== wants_warnings) throw new Error("it was not checked");
      }
      times.push(performance.now() - started);
    }
    return times;
  }, code);
  console.log(`compiling and checking ${code.length} bytes: ${quartiles(times, 0)} ms`);
});
