import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { KOB } from "./support/server.ts";
import { expect, test } from "./support/test.ts";
import { Visitor } from "./support/visitor.ts";
import { Workshop } from "./support/workshop.ts";

/** With `ROOM` below 0 it heads for the smallest room. */
const SPOILED = `const ROOM = -0.5;
fn worth(game, way) {
    for wasted in 0..50 { wasted * wasted; }
    ROOM * game.area(game.me.head.step(way)) + random(3)
}
fn choose(game) {
    print(\`turn \${game.turn}\`);
    let best = UP;
    let most = -1000000.0;
    for way in game.safe_moves() {
        let score = worth(game, way);
        if score > most { most = score; best = way; }
    }
    best
}`;

/** Red has room for one step. Blue wins the first game, and in the second runs into the border. */
const WALLED_IN = { map: `${"1".repeat(14)}1000000000100110000000000111${"10000000000001".repeat(9)}${"1".repeat(14)}`, a_sx: 11, a_sy: 1, b_sx: 1, b_sy: 12, a_name: "mine", b_name: "theirs" };
const GAMES = [{ ...WALLED_IN, a_steps: "00", b_steps: "33" }, { ...WALLED_IN, a_steps: "3", b_steps: "3" }];
const FILE = { name: "games.json", mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(GAMES)) };
const BLUNDER = "Blue went LEFT. UP / RIGHT would have forced a win.";

test("a profile has the figures of kob profile, and marks the costly line", async ({ visitor }, info) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, SPOILED);
  writeFileSync(info.outputPath("a.rhai"), SPOILED);
  const native = execFileSync(KOB, ["profile", info.outputPath("a.rhai"), "--games", "1", "--seed", "1", "--json"], { encoding: "utf8" });
  await user.button("Profile").click();
  await user.button("Profile a game").click();
  await expect(shop.at(".tab")).toContainText(`${(JSON.parse(native) as { total: number }).total} operations in`, { timeout: 60_000 });
  await expect(shop.at("table.profile tbody tr").first()).toContainText("worth");
  await expect(shop.at(".cm-heat .heat-3")).toHaveCount(1);
  await user.page.getByRole("button", { name: /^line 3,/ }).click();
  await expect(shop.at(".cm-activeLine")).toContainText("wasted");
  await user.button("Clear").click();
  await expect(shop.at(".cm-heat .heat-3")).toHaveCount(0);
});

test("a search outlasts a pause, a reload and Back, and its values go into the code", async ({ visitor }) => {
  test.slow();
  const user = await visitor("author");
  const shop = await Workshop.with(user, SPOILED.replace("0..50", "0..1").replace("-0.5", "-0.1"));
  await user.button("Tune").click();
  await user.page.getByRole("checkbox", { name: "ROOM" }).check();
  await user.page.getByLabel("Highest ROOM").fill("-3");
  await user.button("Start tuning").click();
  await expect(shop.at(".tab .alert")).toContainText("The range of ROOM");
  await user.page.getByLabel("Lowest ROOM").fill("-1");
  await user.page.getByLabel("Highest ROOM").fill("1");
  await user.button("Start tuning").click();
  await expect(shop.turn).toHaveText(/Searching: [1-9]/, { timeout: 60_000 });
  await shop.at(".tab").getByRole("button", { name: "Pause" }).click();
  await expect(shop.turn).toContainText("Stopped after");
  const stopped = await shop.turn.innerText();

  await user.reload();
  await user.page.getByRole("link", { name: "Rankings" }).click();
  await user.page.goBack();
  await user.button("Tune").click();
  await expect(shop.turn).toHaveText(stopped);
  await user.button("Resume").click();
  await expect(shop.turn).toHaveText("On fresh maps, against the bot as it was", { timeout: 150_000 });
  const found = (await shop.at(".tuned code").innerText()).replace("ROOM = ", "");
  expect(Number(found)).toBeGreaterThan(0);
  await user.writeCode(SPOILED.replaceAll("ROOM", "SPACE"));
  await user.button("Put these values in the code").click();
  await expect(shop.at(".tab .alert")).toContainText("no longer has a constant named ROOM");
  await user.writeCode(SPOILED.replace("0..50", "0..1"));
  await user.button("Put these values in the code").click();
  await expect(shop.code).toHaveValue(SPOILED.replace("0..50", "0..1").replace("-0.5", found));
});

test("a search goes on through a restart, and a second tab leaves it alone", async ({ server, visitor }) => {
  test.slow();
  const user = await visitor("author");
  const shop = await Workshop.with(user, SPOILED.replace("0..50", "0..1"));
  await user.button("Tune").click();
  await user.page.getByRole("checkbox", { name: "ROOM" }).check();
  await user.button("Start tuning").click();
  await expect(shop.turn).toHaveText(/Searching: [1-9]/, { timeout: 60_000 });
  await server.stop();
  await expect(shop.turn).not.toHaveText(await shop.turn.innerText());
  await shop.at(".tab").getByRole("button", { name: "Pause" }).click();
  await expect(shop.turn).toContainText("Stopped after");
  const stopped = await shop.turn.innerText();
  await server.start();

  const second = new Workshop(new Visitor(await user.page.context().newPage(), server));
  await second.user.open(user.page.url());
  await second.user.button("Profile").click();
  await second.user.button("Profile a game").click();
  await expect(second.at("table.profile tbody tr").first()).toBeVisible({ timeout: 60_000 });
  await second.user.button("Tune").click();
  await second.user.page.getByRole("checkbox", { name: "ROOM" }).check();
  await second.user.button("Start tuning").click();
  await expect(second.turn).toHaveText(/Searching: [1-9]/, { timeout: 60_000 });
  await second.user.page.close();
  expect(second.user.complaints).toEqual([]);

  await user.reload();
  await user.button("Tune").click();
  await expect(shop.turn).toHaveText(stopped);
  await user.button("Resume").click();
  await expect(shop.turn).toHaveText("On fresh maps, against the bot as it was", { timeout: 150_000 });
});

test("a loss from a file is reviewed, debugged and pinned", async ({ visitor }) => {
  const user = await visitor("author");
  const { page } = user;
  const shop = await Workshop.with(user, SPOILED);
  await user.open("/games/open");
  await page.locator("input[type=file]").setInputFiles(FILE);
  await expect(page.getByText("No blunder could be proved.")).toBeVisible();
  await page.getByLabel("Only the losses of mine").check();
  await expect(page.locator(".blunders")).toContainText(BLUNDER);
  await user.button("Show the line").click();
  await expect(page.locator(".replay")).toHaveAttribute("data-turn", "2");
  await user.button("Back to the game").click();
  await expect(page.locator(".controls .position")).toHaveText("Turn 0 of 1");

  await user.button("Debug Blue").click();
  await expect(shop.at(".log")).toHaveText("turn 1");
  await user.reload();
  await user.button("Review").click();
  await expect(page.locator(".blunders")).toContainText(BLUNDER);
  await user.button("Pin as a test").click();
  await user.button("Tests 1/1").click();
  await expect(shop.at(".pins")).toContainText("Blunder on turn 1 Accepts UP, RIGHT.");

  await user.button("Review").click();
  await page.getByLabel("A .json or .jsonl file").setInputFiles(FILE);
  await expect(user.result).toContainText("Your bot won");
});

test("another bot of the author's can be compared with", async ({ visitor }) => {
  const user = await visitor("author");
  await user.post("bots/create", { title: "Reckless", code: "fn choose(game) { LEFT }" });
  const shop = await Workshop.with(user, SPOILED);
  await user.button("Is it better?").click();
  await shop.choose("The draft against", "Reckless");
  await user.button("Compare").click();
  await expect(shop.turn).toHaveText("Better than Reckless", { timeout: 60_000 });
});

/** Gives the game's id once it is over. */
function play([bot, opponent]: readonly [number, string]): Promise<number> {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  socket.onopen = () => socket.send(JSON.stringify({ type: "play", bot, opponent }));
  return new Promise((resolve) => {
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const { type, game } = JSON.parse(data) as { type: string; game: number };
      if (type === "end") resolve(game);
    };
  });
}

test("a blunder in a stored game is pinned by the owner of the bot, and by nobody else", async ({ visitor }) => {
  test.slow();
  const user = await visitor("author");
  const { page } = user;
  // It keeps out of harm's way until the opponent is trapped, and then crashes too.
  const code = `fn choose(game) {
    this.turns = game.turn;
    let safe = game.safe_moves();
    if game.opponent_moves().is_empty() { return [UP, RIGHT, DOWN, LEFT].filter(|way| way !in safe)[0]; }
    let room = |way| game.after(way, game.opponent_moves()[0]).territory().mine.len;
    safe.reduce(|best, way| if room.call(way) > room.call(best) { way } else { best }, safe.get(0) ?? UP)
  }`;
  const bot = await user.post<{ id: number }>("bots/create", { title: "Merciful", code });
  await user.open("/play");
  // The random bot nearly always traps itself first. If it did not, another game is played.
  let game = 0;
  await expect(async () => {
    game = await page.evaluate(play, [bot.id, "house:random"] as const);
    const { loser, a_steps } = await user.get<{ loser: string; a_steps: string }>(`games/get?id=${game}`);
    expect([loser, a_steps.length > 1]).toEqual(["all", true]);
  }).toPass({ timeout: 120_000 });

  const stranger = await visitor("stranger");
  for (const viewer of [stranger, user]) {
    await viewer.open(`/games/${game}`);
    await viewer.button("Find blunders").click();
    await expect(viewer.page.locator(".blunders")).toContainText("would have forced", { timeout: 60_000 });
  }
  await expect(stranger.button("Pin as a test")).toHaveCount(0);
  await user.button("Pin as a test").last().click();
  await expect(user.button("Pinned")).toBeDisabled();

  await user.open(`/bots/${bot.id}/edit`);
  await user.button("Tests 0/1").click();
  await expect(page.locator(".pins")).toContainText("Blunder on turn");
});
