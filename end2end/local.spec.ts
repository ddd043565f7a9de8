import { COLOURS, DOWN, RIGHT, UP } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

test("two guests share a keyboard, and a turn waits for both", async ({ visitor }) => {
  const guest = await visitor();
  await guest.open("/play/local?walls=0");
  await guest.page.keyboard.press("w");
  await expect(guest.page.locator("[data-seat=A] .ready")).toBeVisible();
  await guest.seesTurn(1);
  await guest.press(DOWN);
  await guest.seesTurn(2);
  await guest.page.keyboard.press("a");
  await guest.press(DOWN);
  await expect(guest.result).toHaveText("Red winsBlue crashed.");
  await expect.poll(() => guest.colourAt(11, 1)).toBe(COLOURS.dead);
  expect(await guest.colourAt(1, 12)).toBe(COLOURS.red);
});

test("the board has whole-pixel cells on a dense screen, and follows a resize", async ({ visitor }) => {
  const guest = await visitor(undefined, { deviceScaleFactor: 2 });
  await guest.open("/play/local?walls=0");
  const canvas = guest.page.locator(".board canvas");
  const size = () => canvas.evaluate((it: HTMLCanvasElement) => [it.width, it.height, it.getBoundingClientRect().width]);
  await expect.poll(() => guest.colourAt(0, 0)).toBe(COLOURS.wall);
  expect([await guest.colourAt(1, 1), await guest.colourAt(1, 2)]).toEqual(["#AAD751", "#A2D149"]);
  const [width = 0, height, shown] = await size();
  expect([width % 14, height, shown]).toEqual([0, (width / 14) * 13, width / 2]);

  await guest.page.setViewportSize({ width: 400, height: 700 });
  await expect.poll(async () => (await size())[2]).toBeLessThanOrEqual(400);
});

test("a guest plays the king with the server gone, holding a key", async ({ server, visitor }) => {
  const guest = await visitor(undefined, { viewport: { width: 900, height: 300 } });
  await guest.open("/play");
  await guest.page.getByLabel("Inner walls").selectOption("0");
  await guest.page.locator("a.house-bot", { hasText: "king" }).click();
  await guest.seesTurn(1);
  await guest.press(RIGHT);
  await guest.seesTurn(2);
  await server.stop();

  // Quick presses are played in order, but not the one back into the neck.
  for (const direction of [UP, DOWN, RIGHT]) await guest.press(direction);
  await guest.seesTurn(4);
  const scrolled = await guest.page.evaluate(() => scrollY);
  await guest.press(DOWN);
  await guest.seesTurn(5);
  expect(await guest.page.evaluate(() => scrollY)).toBe(scrolled);
  await guest.press(RIGHT);
  await guest.seesTurn(6);
  await guest.press(UP);
  await guest.press(UP);
  await guest.seesTurn(8);
  await guest.page.keyboard.down("ArrowLeft");
  await expect(guest.result).toHaveText("You loseBlue crashed.");
  await guest.seesTurn(12);
  await guest.page.keyboard.up("ArrowLeft");

  await guest.button("Play again").click();
  await guest.seesTurn(1);
});
