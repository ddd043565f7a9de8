import { COLOURS, RIGHT, UP } from "./support/board.ts";
import { expect, test } from "./support/test.ts";
import { PASSWORD } from "./support/visitor.ts";

test("register, write a bot, beat it by keyboard, and watch the replay after a restart", async ({ server, visitor }) => {
  const user = await visitor();
  const { page } = user;
  await user.open("/");
  await user.link("Register").click();
  await page.getByLabel("Username").fill("小明");
  await page.getByLabel("Password (8 characters or more)").fill(PASSWORD);
  await page.getByLabel("Password again").fill(PASSWORD);
  await user.button("Register").click();

  await page.locator(".user-menu summary").click();
  await user.link("My bots").click();
  await user.link("New bot").click();
  await page.getByLabel("Title").fill("Two left, then up");
  await user.writeCode("fn choose(game) {\n    if game.turn < 3 { LEFT } else { UP }\n}\n");
  await user.button("Save").click();
  await expect(page.getByText("Saved as version 1")).toBeVisible();

  await user.link("Ladder and sharing").click();
  await user.link("Play against it").click();
  await page.locator(".practice").getByLabel("Inner walls").selectOption("0");
  await user.button("Play the bot").click();
  const { game } = await user.game();
  for (const [turn, direction] of [UP, UP, RIGHT].entries()) {
    await user.seesTurn(turn + 1);
    await user.press(direction);
  }
  await expect(user.result).toHaveText("You winRed crashed.");

  await server.stop();
  await server.start();
  await user.open("/games");
  await expect(page.locator(".finished-games")).toContainText("Two left, then up v1");
  await user.link("Replay").click();
  await expect(page).toHaveURL(new RegExp(`/games/${game}$`));
  await user.seesTurn(3);
  await expect(user.result).toHaveText("Blue winsRed crashed.");
  await expect.poll(() => user.colourAt(1, 11)).toBe(COLOURS.dead);
  expect(await user.colourAt(10, 1)).toBe(COLOURS.blue);
});

test("a bot that fails forfeits, and its owner sees where and why", async ({ visitor }) => {
  const owner = await visitor("owner");
  const code = "fn choose(game) {\n    game.safe_move()[0]\n}";
  const { id } = await owner.post<{ id: number }>("bots/create", { title: "Typo", description: "", code });
  await owner.open(`/play?opponent=${id}`);
  await owner.page.locator(".practice").getByLabel("Inner walls").selectOption("0");
  await owner.button("Play the bot").click();
  // The error ends the first turn, with no wait for the owner's move.
  await expect(owner.result).toContainText("You win");
  await expect(owner.page.locator(".failure")).toContainText(/Line 2, column 10.*safe_moves\(\)/s);
});
