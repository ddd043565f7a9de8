import { readdirSync, readFileSync, writeFileSync } from "node:fs";

import { COLOURS, opening, opposite } from "./support/board.ts";
import { nativeGame } from "./support/native.ts";
import { expect, test } from "./support/test.ts";
import type { KobRecord } from "./support/visitor.ts";
import { Workshop, course, houseBot } from "./support/workshop.ts";

/** Its moves depend on its memory and on the seed. */
const WANDERER = `fn choose(game) {
    this.sum = (this.sum ?? 0) + random(100);
    print(\`turn \${game.turn} of the first version\`);
    let moves = game.safe_moves();
    if moves.is_empty() { UP } else { moves[this.sum % moves.len()] }
}`;
const SLOW = "fn choose(game) { let big = []; big.pad(100000, 0); loop { let copy = big; } }";

test("the browser and the server play the same game for the same seed, and a stored game opens with its logs", async ({ visitor }) => {
  const user = await visitor("author");
  const [{ page }, shop] = [user, await Workshop.with(user, WANDERER)];
  await user.open("/play");
  await shop.choose("Who plays", "Mine");
  await shop.choose("Opponent", "dfs");
  await user.button("Play the bot").click();
  await expect(user.result).toBeVisible({ timeout: 60_000 });
  const onTheServer = await user.get<KobRecord>("games/get?id=1");

  await user.open("/bots/1/edit");
  await shop.choose("Opponent", "dfs");
  await page.getByLabel("Seed").fill(String(onTheServer.seed));
  await shop.work("Run");
  expect(course(await shop.record())).toEqual(course(onTheServer));

  await user.writeCode("fn choose(game) { print(`the second version has ${this.sum}`); LEFT }");
  await shop.save(2);
  await user.open("/games/1?turn=1");
  await user.link("Debug Blue at this turn").click();
  await expect(user.result).toContainText("Game 1, played by version 1");
  await expect(shop.at(".log")).toHaveText("turn 2 of the first version");
  await shop.settled();
  await shop.seek(1);
  const sum = (await shop.at(".memory").innerText()).replace("sum: ", "");
  await shop.seek(2);
  await shop.work("Rerun this turn");
  await expect(shop.at(".log")).toHaveText(`the second version has ${sum}`);

  await user.post("bots/delete", { id: "1" });
  await user.open("/games/1");
  await expect(page.locator(".player-card").first()).toContainText("Mine v1");
  await user.seesTurn(onTheServer.a_steps.length);
});

test("a private partner plays from the server as its code would here, and none of it reaches the browser", async ({ visitor }, info) => {
  const [owner, user] = [await visitor("owner"), await visitor("author")];
  const theirs = info.outputPath("theirs.rhai");
  writeFileSync(theirs, WANDERER.replaceAll("sum", "hush"));
  await owner.post("bots/create", { title: "Secretive", code: readFileSync(theirs, "utf8") });
  await owner.post("ladder/enter", { bot: "1" });
  const native = course(nativeGame(info.outputPath("game.jsonl"), theirs, "house:flood", "--seed", "5"));

  const replies: Promise<string>[] = [];
  user.page.on("response", (reply) => reply.url().includes("/assets/") || replies.push(reply.text()));
  const shop = await Workshop.with(user, houseBot("flood"));
  await shop.choose("Opponent", "owner / Secretive");
  await shop.choose("Bot plays", "Red");
  await user.page.getByLabel("Seed").fill("5");
  await shop.work("Run");
  expect(course(await shop.record())).toEqual(native);
  await shop.seek(4);
  await shop.work("Play on from here");
  expect(course(await shop.record())).toEqual(native);
  expect((await Promise.all(replies)).join()).not.toContain("hush");
});

test("the author plays their own draft by keyboard, and an earlier version plays too", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, "fn choose(game) { RIGHT }");
  await user.writeCode(houseBot("flood"));
  await shop.save(2);
  await shop.choose("Opponent", "Mine");
  await shop.choose("Version", "1");
  await shop.work("Run");
  const { map, b_steps } = await shop.record();
  expect(b_steps).toBe("1");

  await shop.choose("Opponent", "Myself, by hand");
  await shop.at(".cm-content").press("ControlOrMeta+Enter");
  await expect(user.result).toContainText("Your move");
  const moves = (opening(map, 3) ?? []).map(opposite);
  for (const [turn, way] of moves.entries()) {
    await user.press(way);
    await expect(shop.at(".stage")).toHaveAttribute("data-played", String(turn + 1));
  }
  await expect.poll(() => user.colourAt(1, 12)).toBe(COLOURS.red);
  await shop.work("Stop");
  await expect(user.result).toContainText("Stopped");
  await expect(shop.code).toHaveValue(houseBot("flood"));
});

test("marks and territory are drawn on the turn that they belong to", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, houseBot("flood").replace("let best", 'if game.turn == 2 { mark(cell(0, 0), ""); } let best'));
  await shop.work("Run");
  await shop.seek(2);
  await expect.poll(() => user.colourAt(0, 0)).not.toBe(COLOURS.wall);
  await shop.seek(1);
  await expect.poll(() => user.colourAt(0, 0)).toBe(COLOURS.wall);
  const row = (await shop.record()).map.slice(11 * 14, 12 * 14);
  await user.page.getByLabel("Territory", { exact: true }).check();
  await expect.poll(() => user.colourAt(11, row.indexOf("0", 3))).toBe("#A9C4F5");
});

test("Stop ends a bot that is stuck, and a slow turn is warned of", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, SLOW);
  await user.button("Run").click();
  await expect(user.result).toContainText("Running");
  await shop.work("Stop");
  await expect(user.result).toContainText("Stopped");

  await shop.work("Run");
  await expect(shop.at(".slow")).toContainText(/Turn 1 took \d+ ms here, and the server stops a turn at 2000 ms/);
  await user.link("Play").click();
  await expect.poll(() => user.page.workers().length).toBe(0);
});

test("every hostile script ends with a message, in a tab that still works", async ({ visitor }) => {
  test.slow();
  const user = await visitor("author");
  const shop = await Workshop.with(user, "");
  const folder = new URL("../tests/hostile/", import.meta.url);
  for (const name of readdirSync(folder)) {
    await test.step(name, async () => {
      const code = readFileSync(new URL(name, folder), "utf8");
      await user.writeCode(code);
      await shop.work("Run");
      await expect(shop.at(".tab .failure")).toBeVisible();
      const { loser, reason, a_steps } = await shop.record();
      // Which limit a script meets first depends on the speed of the machine, but an error is an error.
      expect([loser, a_steps, reason === "bot_error"]).toEqual(["A", "", code.startsWith("// Ends in: bot_error")]);
    });
  }
  await user.writeCode(houseBot("flood"));
  await shop.work("Run");
  await expect(user.result).toContainText("crashed");
});
