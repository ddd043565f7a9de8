// The ladder's figures in docs/performance.md.

import { setTimeout as sleep } from "node:timers/promises";

import { quantile } from "./support/figures.ts";
import { test } from "./support/test.ts";
import type { Visitor } from "./support/visitor.ts";
import { houseBot } from "./support/workshop.ts";

const PACE_MS = 200;

async function store(user: Visitor, house: string): Promise<number> {
  return (await user.post<{ id: number }>("bots/create", { title: house, code: houseBot(house) })).id;
}

test("placing a bot that uses its whole budget", async ({ visitor }) => {
  const user = await visitor("author");
  const [bot, started] = [await store(user, "strategist"), performance.now()];
  await user.post("ladder/enter", { bot: String(bot) });
  while ((await user.get<{ ladder: { state: string } }>(`bots/profile?id=${bot}`)).ladder.state === "placing") await sleep(1000);
  console.log(`placed in ${((performance.now() - started) / 1000).toFixed(0)} s`);
});

/** Plays a live game for 12 s, and gives the time from each turn to the next. */
function turnLengths([bot, opponent]: readonly [number, string]): Promise<number[]> {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  const heard: number[] = [];
  socket.onopen = () => socket.send(JSON.stringify({ type: "play", bot, opponent }));
  return new Promise((resolve) => {
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const { type, game } = JSON.parse(data) as { type: string; game: number };
      if (type === "game") setTimeout(() => socket.readyState === 1 && socket.send(JSON.stringify({ type: "resign", game })), 12_000);
      if (type === "turn") heard.push(performance.now());
      if (type !== "end") return;
      socket.close();
      resolve(heard.slice(1).map((at, index) => at - (heard[index] ?? 0)));
    };
  });
}

test("a live turn's delay, with the ladder idle and busy", async ({ visitor }) => {
  const [player, ...rivals] = [await visitor("player"), await visitor("first"), await visitor("second")];
  const live = { flood: await store(player, "flood"), strategist: await store(player, "strategist") };
  const entries = await Promise.all(rivals.map(async (user) => ({ user, bot: String(await store(user, "king")) })));
  await player.open("/docs");
  const delays = new Map<string, number[]>();
  for (let round = 0; round < 2; round++) {
    for (const [ladder, request] of [["idle", "leave"], ["busy", "enter"]]) {
      for (const { user, bot } of entries) await user.post(`ladder/${request}`, { bot });
      await sleep(2000);
      for (const [name, bot] of Object.entries(live)) {
        const lengths = await player.page.evaluate(turnLengths, [bot, `house:${name}`] as const);
        const key = `${name} against itself, ladder ${ladder}`;
        delays.set(key, [...(delays.get(key) ?? []), ...lengths.map((length) => length - PACE_MS)]);
      }
    }
  }
  for (const [key, late] of delays) {
    console.log(`${key}: ${late.length} turns, over the pace by ${quantile(late, 0.5).toFixed(1)} ms, and ${quantile(late, 0.95).toFixed(1)} at the 95th percentile`);
  }
});
