import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { EMPTY_MAP } from "./support/board.ts";
import { KOB } from "./support/server.ts";
import { expect, test } from "./support/test.ts";
import type { Visitor } from "./support/visitor.ts";

const STARTS = { map: EMPTY_MAP, a_sx: 11, a_sy: 1, b_sx: 1, b_sy: 12 };
/** Blue keeps to its edge and hits the top wall, while red takes the middle. */
const GAME = { ...STARTS, a_steps: "00000000000", b_steps: "23232323233", loser: "A" };

async function openFile(user: Visitor, text: string): Promise<void> {
  const file = { name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) };
  await user.page.locator("input[type=file]").setInputFiles(file);
  await user.page.locator("h1").click();
}

test("a replay obeys its buttons, keys and scrubber, and shows every turn at any speed", async ({ visitor }) => {
  const user = await visitor("viewer");
  await user.open("/games/open");
  await openFile(user, JSON.stringify(GAME, null, 2));
  await user.seesTurn(11);
  await expect(user.page.getByText(/Blue fell behind for good on turn \d+/)).toBeVisible();

  for (const [key, turn] of [["Home", 0], ["ArrowRight", 1], ["End", 11], ["ArrowLeft", 10]] as const) {
    await user.page.keyboard.press(key);
    await user.seesTurn(turn);
  }
  await user.page.getByRole("slider").fill("4");
  await user.button("Forward").click();
  await user.seesTurn(5);
  await user.button("Back").click();
  await user.seesTurn(4);

  await user.page.keyboard.press("Home");
  await user.seesTurn(0);
  const shown = await user.board.evaluateHandle((board: HTMLElement) => {
    const turns = new Set<number>();
    new MutationObserver(() => turns.add(Number(board.dataset.turn))).observe(board, { attributes: true });
    return turns;
  });
  await user.button("0.25×").click();
  await user.button("Play").click();
  await user.button("Pause").click();
  await user.button("Play").click();
  for (const speed of ["4×", "0.5×", "4×"]) await user.button(speed).click();
  await user.seesTurn(11);
  expect(await shown.evaluate((turns) => [...turns])).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
});

test("a file saved on Windows opens, with its forfeits and its faults", async ({ visitor }) => {
  const user = await visitor("viewer");
  await user.open("/games/open");
  const lines = [{ ...STARTS, a_steps: "", b_steps: "", loser: "B" }, { ...GAME, map: "11" }];
  await openFile(user, `\uFEFF${lines.map((line) => JSON.stringify(line)).join("\r\n\r\n")}\r\n`);
  await expect(user.result).toHaveText("Blue winsRed forfeited.");
  await expect(user.page.locator(".position")).toHaveText("Turn 0 of 0");
  await user.page.getByLabel("Game, of 2").fill("2");
  await expect(user.page.getByRole("alert")).toContainText(/Line 3 is not a KOB record.*182/);
});

test("a stored game links to a turn, and downloads as a record that the judge accepts", async ({ visitor }) => {
  const user = await visitor("author");
  await user.post("bots/create", { title: "Up", description: "", code: "fn choose(game) { UP }" });
  await user.open("/play?opponent=house:dfs");
  await user.page.getByLabel("Who plays").selectOption("Up");
  await user.page.locator(".practice").getByLabel("Inner walls").selectOption("0");
  await user.button("Play the bot").click();
  await user.link("Replay").click();
  await user.page.getByRole("slider").fill("2");
  await user.button("4×").click();
  await user.link("Link to this turn").click();
  await expect(user.page.getByText("Link copied")).toBeVisible();
  await user.page.context().grantPermissions(["clipboard-read"]);
  expect(await user.page.evaluate(() => navigator.clipboard.readText())).toMatch(/^http.*\/games\/1\?turn=2$/);
  await expect(user.button("4×")).toHaveAttribute("aria-pressed", "true");
  await expect(user.page).toHaveURL(/\/games\/1\?turn=2$/);
  await user.reload();
  await user.seesTurn(2);

  const [download] = await Promise.all([user.page.waitForEvent("download"), user.link("Download the record").click()]);
  const file = await download.path();
  const { loser, a_steps } = JSON.parse(readFileSync(file, "utf8")) as typeof GAME;
  expect(JSON.parse(execFileSync(KOB, ["judge", file], { encoding: "utf8" }))).toEqual({ loser, turn: a_steps.length });
});

test("the keys work straight after choosing a file, and after clicking a speed", async ({ visitor }) => {
  const user = await visitor("viewer");
  await user.open("/games/open");
  const field = user.page.locator("input[type=file]");
  await field.focus();
  await field.setInputFiles({ name: "game.json", mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(GAME)) });
  await user.seesTurn(11);
  await user.page.keyboard.press("Home");
  await user.seesTurn(0);
  await user.button("4×").click();
  await user.page.keyboard.press("Space");
  await user.seesTurn(11);
});

test("a small screen shows a replay's board and controls together", async ({ visitor }) => {
  const user = await visitor("author");
  await user.post("bots/create", { title: "Up", code: "fn choose(game) { UP }" });
  await user.open("/play");
  await user.page.getByLabel("Who plays").selectOption("Up");
  await user.button("Play the bot").click();
  await expect(user.result).toBeVisible();
  for (const [width, height] of [[390, 720], [844, 390], [667, 375]] as const) {
    await user.page.setViewportSize({ width, height });
    await user.open("/games/1?turn=0");
    for (const part of [user.page.locator(".board canvas"), user.page.getByRole("slider"), user.button("Forward")]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
  }
});
