import { readFileSync } from "node:fs";

import { createTournament, enterAll, lasting, playToTheEnd } from "./support/finals.ts";
import { expect, test } from "./support/test.ts";
import type { Visitor } from "./support/visitor.ts";

const PHONE = { viewport: { width: 390, height: 780 } };
const stageOf = (who: Visitor) => who.page.locator(".projector");

interface Side {
  sides: (number | null)[];
  is_bye: boolean;
  winner: number | null;
}

/** How many matches the API gives a result of. */
async function resultsKnownTo(who: Visitor): Promise<number> {
  const { draw } = await who.get<{ draw: { rounds: { matches: Side[] }[]; third_place: Side } }>("tournaments/get?id=1");
  return [...draw.rounds.flatMap((round) => round.matches), draw.third_place].filter((each) => each.winner && !each.is_bye).length;
}

test("a knockout of 13 goes from entries to the podium, and a phone learns no result early", async ({ server, visitor }) => {
  test.slow();
  const teacher = await visitor("teacher", { viewport: { width: 1920, height: 1080 } });
  const phone = await visitor("follower", PHONE);
  const { page } = teacher;
  await teacher.open("/tournaments/new");
  await page.getByLabel("Name").fill("Winter cup");
  await page.getByLabel("Format").selectOption("Knockout");
  await page.getByLabel("Inner walls").selectOption("0");
  await page.getByLabel("Hold the results back").check();
  await teacher.button("Create").click();
  await expect(page.locator(".organiser input[readonly]")).toHaveValue(/key=/);
  const link = await page.locator(".organiser input[readonly]").inputValue();

  const entries = Array.from({ length: 12 }, (_, index) => ({ nickname: `Snake ${index + 1}`, title: `Bot ${index + 1}`, code: lasting(index + 2) }));
  await enterAll(server, { id: 1, key: new URL(link).searchParams.get("key") ?? "" }, entries);
  await phone.post("bots/create", { title: "Champion", code: lasting(16) });
  await phone.open(link);
  await phone.button("Enter this bot").click();
  await expect(page.locator(".standings h2")).toHaveText("Entrants: 13");
  await page.getByLabel("Seed", { exact: true }).last().fill("1");
  await page.keyboard.press("Tab");
  await expect(page.locator(".standings tbody tr").first()).toContainText("follower");
  await teacher.button("Start now").click();
  await teacher.confirm("Start now");
  await expect(page.locator(".state")).toHaveText("All the games are played.", { timeout: 60_000 });
  await expect(page.locator(".bracket .won")).toHaveCount(3);

  await teacher.link("Projector view").click();
  await phone.link("Follow the show").click();
  const both = async (stage: string) => {
    for (const who of [teacher, phone]) await expect(stageOf(who)).toHaveAttribute("data-stage", stage);
  };
  await both("overview");
  await expect(phone.button("Next")).toHaveCount(0);
  await phone.page.keyboard.press("PageDown");

  for (let shown = 0; shown < 13; shown++) {
    await both("overview");
    await expect(phone.page.locator(".bracket .current")).toHaveCount(1);
    await page.keyboard.press("PageDown");
    await both("introduction");
    await page.keyboard.press("ArrowRight");
    await both("game");
    if (shown === 12) {
      await expect(page.locator(".projector > header p")).toHaveText("Final");
      const { game } = await phone.get<{ game: { record: { a_steps: string; loser?: string } } }>("tournaments/show?id=1");
      expect(game.record.loser).toBeFalsy();
      await expect(page.locator(".big-game")).not.toHaveAttribute("data-turn", "0");
      await phone.reload();
      await expect(phone.page.locator(".big-game .outcome")).toContainText("follower wins.", { timeout: 20_000 });
      await expect(page.locator(".big-game .outcome")).toContainText("follower wins.", { timeout: 3000 });
    }
    expect(await resultsKnownTo(phone)).toBe(shown);
    expect((await phone.get<{ total: number }>("games/list")).total).toBeLessThanOrEqual(2 * shown);
    await page.keyboard.press("Space");
    await both("score");
    await expect(phone.page.locator(".verdict")).toContainText("wins the match");
    expect(await resultsKnownTo(phone)).toBe(shown + 1);
    await page.keyboard.press("PageDown");
  }
  await both("podium");
  await expect(phone.page.locator(".podium .name").first()).toHaveText("follower");
  await expect(page.locator(".podium li")).toHaveCount(3);

  await server.stop();
  await server.start();
  await page.keyboard.press("PageUp");
  await both("score");
  await phone.link("Leave").click();
  await phone.page.locator(".bracket .round:last-child > ol .match").click();
  await phone.link("Game 2").click();
  await expect(phone.result).toContainText("wins");
});

test("a replay opens without its result, and is saved as an animated GIF", async ({ visitor }) => {
  const user = await visitor("author", { reducedMotion: "reduce" });
  const { page } = user;
  await playToTheEnd(user, await createTournament(user, { house: "random,flood" }));
  await user.open("/games");
  await user.link("Hide results").click();
  await expect(page.locator(".finished-games")).not.toContainText(/wins|Draw/);
  await user.link("Replay").first().click();
  await expect(user.board).toBeVisible();
  await expect(user.result).toHaveCount(0);
  await expect(page.locator(".graph")).toBeHidden();
  await page.keyboard.press("End");
  await expect(user.result).toBeVisible();
  await expect(page.locator(".graph")).toBeVisible();

  const [file] = await Promise.all([page.waitForEvent("download"), user.button("Save as a GIF").click()]);
  expect(file.suggestedFilename()).toBe("kob-game-2.gif");
  const decoded = await page.evaluate(async (bytes) => {
    const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
    await decoder.tracks.ready;
    await decoder.completed;
    const frames = decoder.tracks.selectedTrack?.frameCount ?? 0;
    return { frames, width: (await decoder.decode({ frameIndex: frames - 1 })).image.displayWidth };
  }, [...readFileSync(await file.path())]);
  const turns = Number(await user.board.getAttribute("data-turn"));
  expect(decoded).toEqual({ frames: 3 * turns + 1, width: 420 });
});

test("a corridor screen goes through a replay, the rankings and a live game, and outlasts a restart", async ({ server, visitor }) => {
  test.slow();
  const [screen, player] = [await visitor("screen"), await visitor("player")];
  const made = await createTournament(screen, { house: "random" });
  await enterAll(server, made, [{ nickname: "Brief", title: "Brief", code: lasting(3) }]);
  await playToTheEnd(screen, made);
  await screen.open("/screen");
  const heading = screen.page.locator(".projector > header p");
  await expect(screen.page.locator(".outcome")).toContainText("random wins.");
  await expect(heading).toHaveText("The best bots");
  await expect(screen.page.locator(".leaders li").first()).toContainText("emperor");
  await server.stop();
  await expect(screen.page.getByRole("alert")).toBeVisible();
  await server.start("--timings", "turn_clock=600000");
  await player.open("/play?opponent=house:flood");
  await player.page.locator(".practice button.btn-primary").click();
  await expect(heading).toHaveText("Live now", { timeout: 45_000 });
  await expect(screen.page.locator(".big-game")).toContainText("player");
});

test("a Swiss shows each round's pairings, and a private one's games only on its own pages", async ({ server, visitor }) => {
  const [teacher, stranger] = [await visitor("teacher"), await visitor("stranger")];
  const made = await createTournament(teacher, { format: "swiss", walls: "0", private: "true" });
  await enterAll(server, made, [2, 3, 4, 5, 6].map((turns) => ({ nickname: `Lasts ${turns}`, title: "Bot", code: lasting(turns) })));
  await playToTheEnd(teacher, made);
  await teacher.open("/tournaments/1");
  await expect(teacher.page.locator(".standings thead")).toContainText("Buchholz");
  await expect(teacher.page.locator(".pairings h3")).toHaveText("Round 3");
  await teacher.page.locator(".page-tabs").getByRole("link", { name: "1" }).click();
  await expect(teacher.page.locator(".pairings h3")).toHaveText("Round 1");
  await teacher.page.locator(".pairings a[href]").first().click();
  await expect(teacher.result).toContainText("wins");
  await stranger.open(teacher.page.url());
  await expect(stranger.page.getByRole("alert")).toContainText("Only this tournament's entrants");
});
