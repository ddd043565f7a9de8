import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { KOB } from "./support/server.ts";
import { expect, test } from "./support/test.ts";
import { Workshop, houseBot } from "./support/workshop.ts";

/** It has two bugs: a slip on turn 4, and it prefers the least room. */
const BUGGY = `fn choose(game) {
    this.turns = (this.turns ?? 0) + 1;
    if game.turn == 4 { game.safe_move(); }
    let best = UP;
    let most = ();
    for way in game.safe_moves() {
        let next = game.me.head.step(way);
        let room = game.after(way, game.opponent_moves().get(0) ?? UP).territory().mine.len();
        mark(next, \`\${room}\`);
        print(\`way \${way} leaves \${room}\`);
        let score = -room;
        if most == () || score > most { best = way; most = score; }
    }
    best
}`;
const NO_SLIP = BUGGY.replace("game.safe_move();", "");
const FIXED = NO_SLIP.replace("-room", "room");

test("a buggy bot becomes a proven better version", async ({ visitor }, info) => {
  const user = await visitor("author");
  const [{ page }, shop] = [user, new Workshop(user)];
  await user.open("/bots/new");

  await test.step("an error leads to its turn and its line", async () => {
    await user.writeCode(BUGGY);
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(shop.turn).toHaveText("Turn 4: no move");
    await expect(shop.at(".tab .failure")).toContainText(/Line 3, column 30.*safe_moves\(\)/s);
    await expect(shop.at(".cm-activeLine")).toContainText("game.safe_move()");
    await expect(shop.at(".cm-lintRange-error")).toHaveText("safe_move");
    await expect(shop.code).toHaveValue(BUGGY);
  });

  await test.step("the fix is tried on that turn, with that memory, and the game goes on", async () => {
    await user.writeCode(NO_SLIP);
    await shop.work("Rerun this turn");
    await expect(shop.turn).toHaveText(/Turn 4 rerun: [A-Z]+ \(was no move\)/);
    await expect(shop.at(".memory")).toHaveText("turns: 4");
    await shop.work("Play on from here");
    await expect(user.result).toContainText("Your bot lost");
    const { a_steps } = await shop.record();
    await expect(shop.at(".memory")).toHaveText(`turns: ${a_steps.length}`);
    await shop.save(1);
    await expect(page).toHaveURL(/\/bots\/1\/edit$/);
    await expect(user.result).toContainText("Your bot lost");
  });

  await test.step("its notes show a bad choice, which becomes a failing test", async () => {
    for (let turn = 1; ; turn++) {
      await shop.seek(turn);
      await expect(shop.turn).toContainText(`Turn ${turn}:`);
      const ways = Array.from((await shop.at(".log").innerText()).matchAll(/way (\d) leaves (\d+)/g));
      const most = Math.max(...ways.map(([, , room]) => Number(room)));
      const roomiest = ways.filter(([, , room]) => Number(room) === most);
      if (roomiest.length === ways.length) continue;
      await expect(shop.at(".marks")).toContainText(`) ${most}`);
      await user.button("Pin as a test").click();
      for (const [, way] of roomiest) await page.getByLabel(["UP", "RIGHT", "DOWN", "LEFT"][Number(way)] ?? "").check();
      break;
    }
    await page.getByLabel("Name of the test").fill("Take the room");
    await user.button("Pin").click();
    await user.button("Tests 0/1").click();
    await expect(shop.at(".pins")).toContainText(/Fails.*Take the room/);
  });

  await test.step("the draft is better than version 1, by the figures of kob match", async () => {
    await user.writeCode(FIXED);
    await user.button("Is it better?").click();
    await user.button("Compare").click();
    await expect(shop.turn).toHaveText("Better than Version 1", { timeout: 90_000 });
    const figures = await shop.at(".verdict p").first().innerText();
    const games = Array.from(figures.matchAll(/(\d+) (won|lost|drawn)/g)).reduce((sum, [, count]) => sum + Number(count), 0);

    const files = [FIXED, NO_SLIP].map((code, index) => {
      writeFileSync(info.outputPath(`${index}.rhai`), code);
      return info.outputPath(`${index}.rhai`);
    });
    const report = execFileSync(KOB, ["match", ...files, "--seed", "1", "--games", String(games)], { encoding: "utf8" });
    const [, results, score, low, high] = /: (\d+ won.*drawn)\nScore +(\S+) \(95% interval (\S+) to (\S+)\)/.exec(report) ?? [];
    expect(figures).toBe(`Score ${score}, with a 95% interval of ${low} to ${high}. ${results}.`);
  });

  await test.step("the save passes the test, and the history shows the change", async () => {
    await shop.save(2);
    await expect(user.button("Tests 1/1")).toBeVisible();
    await user.button("History").click();
    await expect(shop.at(".cm-deletedLine")).toHaveText(/= -room/);
    await expect(shop.at(".cm-changedLine")).toHaveText(/= room/);
  });
});

test("a worse draft is called worse, its losses open, and a match can be cancelled", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, houseBot("flood"));
  await user.button("Is it better?").click();
  await shop.choose("The draft against", "king");
  await user.button("Compare").click();
  await expect(shop.turn).toContainText("of 100 games");
  await user.button("Cancel").click();
  await expect(shop.turn).toHaveText("Not yet clear against king");

  await user.writeCode(NO_SLIP);
  await shop.choose("The draft against", "Version 1");
  await user.button("Compare").click();
  await expect(shop.turn).toHaveText("Worse than Version 1", { timeout: 90_000 });
  const turn = /turn (\d+)/.exec(await shop.at(".losses li").nth(1).innerText())?.[1];
  await user.button("Open").nth(1).click();
  await expect(user.result).toContainText("Your bot lost");
  await expect(shop.at(".memory")).toHaveText(`turns: ${turn}`);
});

test("restoring a version keeps the unsaved code as a version too", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, BUGGY);
  await user.writeCode(FIXED);
  await user.button("History").click();
  await user.button("Restore version 1").click();
  await expect(shop.status).toHaveText("Saved as version 3");
  await expect(shop.code).toHaveValue(BUGGY);
  expect(await user.get("bots/version?id=1&version=2")).toMatchObject({ code: FIXED });
});

test("a shared bot is read and forked by another user", async ({ visitor }) => {
  const [owner, reader] = [await visitor("owner"), await visitor("reader")];
  await Workshop.with(owner, FIXED);
  await owner.link("Ladder and sharing").click();
  await owner.button("Share the code").click();
  await expect(owner.button("Stop sharing")).toBeVisible();

  await reader.open("/bots");
  await reader.link("Read the code").click();
  await expect(reader.page.locator("pre.code")).toHaveText(FIXED);
  await expect(reader.button("Delete")).toHaveCount(0);
  await reader.button("Fork").click();
  await expect(reader.page).toHaveURL(/\/bots\/2\/edit$/);
  await expect(new Workshop(reader).code).toHaveValue(FIXED);
});
