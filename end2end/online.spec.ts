import { DOWN, opposite, UP } from "./support/board.ts";
import { matched, seated } from "./support/duel.ts";
import { expect, test } from "./support/test.ts";
import type { KobRecord } from "./support/visitor.ts";

test("a rated game survives a reload, ends on the clock, and is watched throughout", async ({ visitor }) => {
  const watcher = await visitor("watcher");
  await watcher.open("/rankings");
  const { game, blue, red, moves, playTurn } = await matched(visitor);
  await playTurn(1);
  await watcher.link("Games").click();
  await watcher.link("Watch").click();
  await watcher.seesTurn(2);
  await playTurn(2);

  await red.page.goto("about:blank");
  await expect(blue.page.locator("[data-seat=B] .away")).toContainText(/Disconnected, with \d+ s/);
  await red.open("/play");
  await red.seesTurn(3);
  await expect(red.page.locator("[data-seat=B] .you")).toBeVisible();
  await playTurn(3);
  await watcher.seesTurn(4);

  await blue.press(moves[3] ?? UP);
  await expect(blue.result).toHaveText("You winRed ran out of time.");
  await expect(red.result).toContainText("You lose");
  await expect(watcher.result).toContainText("Blue wins");
  await expect(watcher.page.locator(".player-card .rating")).toHaveText(["1662 (+162)", "1338 (-162)"]);
  const stored = await watcher.get<KobRecord>(`games/get?id=${game}`);
  expect(stored.a_steps).toBe(moves.slice(0, 3).join(""));

  await watcher.link("Replay").click();
  await expect(watcher.page.locator(".position")).toHaveText("Turn 0 of 3");
});

test("a draw is rated, and its rematch swaps the seats and can be resigned", async ({ visitor }) => {
  const watcher = await visitor("watcher");
  await watcher.open("/rankings");
  const { blue, red } = await matched(visitor);
  await watcher.link("Games").click();
  await watcher.link("Watch").click();
  await watcher.seesTurn(1);
  await blue.press(DOWN);
  await red.press(UP);
  for (const one of [blue, red, watcher]) await expect(one.result).toHaveText("DrawBoth crashed.");
  await expect(blue.page.locator(".player-card .rating")).toHaveText(["1500 (+0)", "1500 (+0)"]);

  await blue.button("Rematch").click();
  await red.button("Accept the rematch").click();
  await expect(blue.page.locator("[data-seat=B] .you")).toBeVisible();
  await expect(blue.page.locator(".game-kind")).toHaveText("Unrated");
  await blue.button("Resign").click();
  await blue.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await expect(red.result).toHaveText("You winRed resigned.");
});

test("a reload keeps a move that was already made", async ({ visitor }) => {
  const { blue, red, moves, playTurn } = await matched(visitor);
  await playTurn(1);
  await blue.press(moves[1] ?? UP);
  await expect(blue.page.locator(".prompt")).toContainText("Your move is in");
  await Promise.all([blue.reload(), red.reload()]);
  await expect(blue.page.locator(".prompt")).toContainText("Your move is in");
  await red.game();
  await red.press(opposite(moves[1] ?? UP));
  await blue.seesTurn(3);
});

test("a rated game goes on after kill -9, from the turn that was shown, to its result", async ({ server, visitor }) => {
  const { game, blue, red, moves, playTurn } = await matched(visitor);
  await playTurn(1);
  await playTurn(2);
  await server.stop("SIGKILL");
  await expect(blue.page.locator(".overlay.offline")).toBeVisible();
  await expect(blue.page.getByRole("timer")).toHaveCount(0);

  await server.start();
  for (const one of [blue, red]) expect(await one.game()).toMatchObject({ game, turn: 3 });
  await playTurn(3);
  await blue.press(moves[3] ?? UP);
  await expect(blue.result).toHaveText("You winRed ran out of time.");
  await expect(red.page.locator(".player-card .rating")).toHaveText(["1662 (+162)", "1338 (-162)"]);
  expect(await blue.get<KobRecord>(`games/get?id=${game}`)).toMatchObject({ a_steps: moves.slice(0, 3).join(""), loser: "B" });
});

test("a wait goes on after an upgrade, and the notice of the stop goes", async ({ server, visitor }) => {
  const [player, queuer, late] = [await visitor("player"), await visitor("queuer"), await visitor("late")];
  await Promise.all([player, queuer, late].map((one) => one.open("/play")));
  await queuer.button("Start").click();
  await expect(queuer.page.getByText("Looking for an opponent")).toBeVisible();
  await expect(late.button("Start")).toBeEnabled();
  await player.button("Play the bot").click();
  await player.game();
  const stopped = server.stop();
  await expect.poll(async () => (await fetch(`${server.url}/healthz`)).status, { intervals: [20] }).toBe(503);
  await late.button("Start").click();
  await expect(late.page.getByText("The server is stopping")).toBeVisible();
  await stopped;

  await server.start();
  await expect(late.page.getByRole("alert")).toHaveCount(0);
  await player.game();
  await late.button("Start").click();
  await seated(queuer, late);
});

test("a friend with no account accepts a link while its sender is away", async ({ visitor }) => {
  const [sender, friend] = [await visitor("sender"), await visitor()];
  await sender.open("/play");
  await sender.page.locator(".friend").getByLabel("Inner walls").selectOption("6");
  await sender.button("Make a link").click();
  const link = await sender.page.getByLabel("Challenge link").inputValue();
  await sender.page.goto("about:blank");

  await friend.open(link);
  await expect(friend.page.getByText("an unrated game with 6 inner walls")).toBeVisible();
  await friend.button("Accept").click();
  await expect(friend.page.getByText("Your friend is not here at the moment")).toBeVisible();
  await sender.open("/play");
  const { blue, red } = await seated(sender, friend);
  await blue.press(DOWN);
  await red.press(UP);
  await expect(friend.result).toContainText("Draw");
  await friend.button("Rematch").click();
  await sender.button("Accept the rematch").click();
  await expect(friend.page.locator(".overlay")).toContainText("You are the");
});

test("someone who waits can cancel, or play a house bot with a bot of their own", async ({ visitor }) => {
  const user = await visitor("author");
  await user.post("bots/create", { title: "Down", description: "", code: "fn choose(game) { DOWN }" });
  await user.open("/play");
  await user.page.getByLabel("Who plays").selectOption("Down");
  await user.button("Start").click();
  await user.button("Cancel").click();
  await user.button("Start").click();
  await user.button("random").click();
  await expect(user.result).toHaveText("You loseBlue crashed.");
});
