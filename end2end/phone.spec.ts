import type { Locator } from "@playwright/test";

import { COLOURS } from "./support/board.ts";
import { expect, test } from "./support/test.ts";
import type { Visitor } from "./support/visitor.ts";

const phone = (width: number, height: number) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** Puts a finger on something, and drags it so many pixels. What it returns lifts the finger. */
async function touch({ page }: Visitor, target: Locator, right = 0, down = 0): Promise<() => Promise<unknown>> {
  const screen = await page.context().newCDPSession(page);
  const { x, y, width, height } = (await target.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const at = (share: number) => [{ x: x + width / 2 + right * share, y: y + height / 2 + down * share }];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  if (right || down) await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(1) });
  return () => screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function fitsWithoutScrolling({ page }: Visitor): Promise<void> {
  for (const part of await page.locator(".board canvas, .pad, .game aside > .actions").all()) await expect(part).toBeInViewport({ ratio: 0.99 });
  expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBeLessThanOrEqual(0);
  await expect(page.locator("html")).toHaveCSS("overscroll-behavior-y", "none");
}

test("swipes and the pad steer, and holding either repeats", async ({ visitor }) => {
  const guest = await visitor(undefined, phone(390, 664));
  const board = guest.page.locator(".board");
  await guest.open("/play/house/dfs?walls=0");
  await guest.button("Up").tap();
  await guest.seesTurn(2);
  await (await touch(guest, board, 60, 5))();
  await guest.seesTurn(3);
  await (await touch(guest, board, -5, 80))();
  await guest.seesTurn(4);
  await expect.poll(() => guest.colourAt(11, 2)).toBe(COLOURS.blue);
  expect(await guest.page.evaluate(() => scrollY)).toBe(0);

  for (const hold of [() => touch(guest, guest.button("Up")), () => touch(guest, board, 0, -60)]) {
    await guest.reload();
    await guest.seesTurn(1);
    const lift = await hold();
    await expect.poll(() => guest.colourAt(7, 1)).toBe(COLOURS.blue);
    await lift();
  }
});

for (const [width, height] of [[390, 664], [320, 568], [844, 340]] as const) {
  test(`a game fits a screen of ${width} by ${height}, alone, for two and online`, async ({ visitor }) => {
    const user = await visitor("player", phone(width, height));
    for (const path of ["/play/house/flood", "/play/local?walls=0"]) {
      await user.open(path);
      await user.seesTurn(1);
      await fitsWithoutScrolling(user);
    }
    await user.page.getByRole("group", { name: "Blue" }).getByRole("button", { name: "Up" }).tap();
    await user.page.getByRole("group", { name: "Red" }).getByRole("button", { name: "Down" }).tap();
    await user.seesTurn(2);

    await user.open("/play");
    await user.page.locator(".practice").getByLabel("Inner walls").selectOption("0");
    await user.button("Play the bot").tap();
    const { seat } = await user.game();
    await fitsWithoutScrolling(user);
    await user.button(seat === "A" ? "Up" : "Down").tap();
    await user.seesTurn(2);
  });
}

test("the browser finds the site fit for the home screen", async ({ server, playwright, launchOptions }, info) => {
  // It installs nothing from a private window, which is what other tests have.
  const browser = await playwright.chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
  const page = await browser.newPage();
  await page.goto(`${server.url}/login`);
  const tools = await browser.newCDPSession(page);
  const [manifest, { installabilityErrors }] = [await tools.send("Page.getAppManifest"), await tools.send("Page.getInstallabilityErrors")];
  await browser.close();
  expect(manifest.data).toContain("standalone");
  expect([manifest.errors, installabilityErrors]).toEqual([[], []]);
});
