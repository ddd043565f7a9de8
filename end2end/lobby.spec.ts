// What a person is doing is the same on every page, and after any load.

import { afterAGame, makeLink, matched, resign, seated } from "./support/duel.ts";
import { expect, test } from "./support/test.ts";

test("going to edit a bot withdraws an offer of a rematch, and moving on ends the chance of one", async ({ visitor }) => {
  const { sender, friend } = await afterAGame(visitor);
  await sender.button("Rematch").click();
  await expect(friend.button("Accept the rematch")).toBeVisible();
  await sender.open("/bots/new/edit");
  await expect(friend.page.getByText("The offer of a rematch has been withdrawn.")).toBeVisible();

  await sender.writeCode("// wasd");
  await friend.button("Rematch").click();
  await expect(sender.link("Your opponent offers a rematch")).toBeVisible();
  await expect(sender.page).toHaveURL(/\/edit$/);
  await sender.link("Your opponent offers a rematch").click();
  await sender.link("New game").click();
  await expect(sender.button("Start")).toBeEnabled();
  await expect(friend.page.getByText("A rematch is no longer possible.")).toBeVisible();
});

test("a rematch taken on the game's own page is shown", async ({ visitor }) => {
  const user = await visitor("player");
  await user.open("/play");
  await user.button("Play the bot").click();
  await user.game();
  await user.link("Games").click();
  await user.link("Watch").click();
  await resign(user);
  await user.button("Rematch").click();
  await expect(user.board).toHaveAttribute("data-game", "2");
  await expect(user.page.getByRole("timer")).toBeVisible();
});

test("a link waits for a sender who is in another tab, whose title says so", async ({ visitor }) => {
  const [sender, friend] = [await visitor("sender"), await visitor()];
  await sender.open("/play");
  const link = await makeLink(sender);
  await sender.setHidden(true);
  await friend.open(link);
  await friend.button("Accept").click();
  await expect(friend.page.getByText("Your friend is not here at the moment")).toBeVisible();
  await expect(sender.page).toHaveTitle(/^● Your game is ready/);
  await sender.setHidden(false);
  await seated(sender, friend);
  await expect(sender.page).toHaveTitle(/^Play/);
});

test("a found match calls someone who is typing, and does not take their page away", async ({ visitor }) => {
  const [writer, rival] = [await visitor("writer"), await visitor("rival")];
  await Promise.all([writer.open("/play"), rival.open("/play")]);
  await writer.button("Start").click();
  await expect(writer.page.getByText("Looking for an opponent")).toBeVisible();
  await writer.open("/bots/new/edit");
  await writer.writeCode("// wasd");
  await expect(writer.link("Looking for an opponent")).toBeVisible();
  await rival.button("Start").click();
  await expect(rival.page.getByText("Your opponent is not looking at the game yet")).toBeVisible();
  await expect(writer.page).toHaveTitle(/^● Your game is ready/);
  await writer.link("Your game is ready and waiting for you. Go to it.").click();
  await seated(writer, rival);
});

test("a result and an offer stay through a reload and a visit to the replay, for a guest too", async ({ visitor }) => {
  const { sender, friend } = await afterAGame(visitor);
  await friend.reload();
  await expect(friend.result).toContainText("You win");
  await expect(friend.page.getByRole("alert")).toHaveCount(0);
  await sender.link("Replay").click();
  await expect(sender.page.locator(".position")).toBeVisible();
  await friend.button("Rematch").click();
  await expect(sender.link("Your opponent offers a rematch")).toBeVisible();
  await sender.page.goBack();
  await expect(sender.result).toContainText("You lose");
  await sender.reload();
  await sender.button("Accept the rematch").click();
  await seated(sender, friend);
});

test("a game is on every page after a load, and so is its result if it ends meanwhile", async ({ visitor }) => {
  const { blue, red } = await matched(visitor);
  await red.open("/games");
  await expect(red.link("You have a game in progress. Go back to it.")).toBeVisible();
  await red.page.goto("about:blank");
  await resign(blue);
  await red.open("/play");
  await expect(red.result).toHaveText("You winBlue resigned.");
});

test("a place in the queue outlasts a reload, and can be given up from any page", async ({ visitor }) => {
  const user = await visitor("player");
  await user.open("/play");
  await user.button("Start").click();
  await expect(user.page.locator(".queue-progress")).toContainText("0:02");
  await user.reload();
  await expect(user.page.locator(".queue-progress")).toContainText(/0:(0[2-9]|[1-5])/);
  await user.open("/rankings");
  await expect(user.link("Looking for an opponent")).toBeVisible();
  await user.button("Cancel").click();
  await expect(user.page.locator(".lobby-banner")).toHaveCount(0);
});

test("the choice of bot, opponent and walls stays, unless the bot is deleted", async ({ visitor }) => {
  const user = await visitor("author");
  const { id } = await user.post<{ id: number }>("bots/create", { title: "Down", code: "fn choose(game) { DOWN }" });
  const [who, opponent] = [user.page.getByLabel("Who plays"), user.page.getByLabel("Opponent")];
  const walls = user.page.locator(".practice").getByLabel("Inner walls");
  await user.open("/play");
  await who.selectOption("Down");
  await makeLink(user);
  await user.reload();
  await expect(who).toHaveValue(String(id));
  await user.button("Cancel").click();

  await opponent.selectOption("king");
  await walls.selectOption("40");
  await user.button("Play the bot").click();
  await user.link("New game").click();
  await expect(opponent).toHaveValue("house:king");
  await expect(walls).toHaveValue("40");

  await user.post("bots/delete", { id: String(id) });
  await user.reload();
  await expect(opponent).toHaveValue("house:king");
  await expect(walls).toHaveValue("40");
  await expect(who).toHaveValue("");
  await user.button("Play the bot").click();
  await expect(user.page.getByRole("timer")).toBeVisible();
});

test("someone who waits for the bots sees their place and an estimate", async ({ server, visitor }) => {
  await server.stop();
  await server.start("--bot-games", "1");
  const [first, second] = [await visitor("first"), await visitor("second")];
  await Promise.all([first.open("/play"), second.open("/play")]);
  await first.button("Play the bot").click();
  await first.game();
  await second.button("Play the bot").click();
  await expect(second.page.getByText(/You are number 1 in line, with about \d+ s to wait/)).toBeVisible();
  await second.game();
});

test("cancelling on one's own link's page leads to the lobby", async ({ visitor }) => {
  const sender = await visitor("sender");
  await sender.open("/play");
  await sender.open(await makeLink(sender));
  await sender.button("Cancel").click();
  await expect(sender.button("Start")).toBeEnabled();
  await expect(sender.page.getByRole("alert")).toHaveCount(0);
});

test("games are filtered by the nickname that they show, and showing all clears the filter", async ({ visitor }) => {
  const user = await visitor("author");
  await user.post("account/update", { nickname: "Snake King" });
  await user.open("/play");
  await user.button("Play the bot").click();
  await resign(user);
  await user.link("Games").click();
  const field = user.page.getByRole("textbox", { name: "Player" });
  await field.fill("snake king");
  await user.page.locator("select[name=kind]").selectOption("live");
  await user.button("Filter").click();
  await expect(user.link("Show all games")).toBeVisible();
  await expect(user.page.locator(".game-rows")).toContainText("Snake King");
  await user.link("Show all games").click();
  await expect(field).toHaveValue("");
  await expect(user.page.locator("select[name=kind]")).toHaveValue("");
});

test("a guest who registers while waiting is warned, and the link is free again at once", async ({ visitor }) => {
  const [sender, friend] = [await visitor("sender"), await visitor()];
  await sender.open("/play");
  const link = await makeLink(sender);
  await sender.setHidden(true);
  await friend.open(link);
  await friend.button("Accept").click();
  await expect(friend.page.getByText("Your friend is not here at the moment")).toBeVisible();
  await friend.link("Register").click();
  await expect(friend.page.getByText("you leave it if you sign in or register now")).toBeVisible();
  await friend.register("friend");
  await expect(friend.page.locator(".site-nav")).toContainText("friend");
  await friend.open(link);
  await friend.button("Accept").click();
  await sender.setHidden(false);
  await seated(sender, friend);
});
