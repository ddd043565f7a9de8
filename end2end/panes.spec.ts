// The workshop's layout on real screens, and what it shows of results that have gone stale.

import type { Locator } from "@playwright/test";

import { expect, test } from "./support/test.ts";
import { Workshop } from "./support/workshop.ts";

const LAPTOP = { viewport: { width: 1366, height: 625 } };
const going = (way: string) => `fn choose(game) { ${way} }`;
const size = async (element: Locator) => (await element.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };

test("the first lesson shows a large board and Run, and tools come with later lessons", async ({ visitor }) => {
  const guest = await visitor(undefined, LAPTOP);
  const shop = new Workshop(guest);
  await guest.open("/learn");
  const controls = shop.at(":is(.writing, .stage) :is(button, select, input):visible");
  await expect(controls).toHaveText(["Run"]);
  await expect.poll(async () => (await size(shop.at(".board canvas"))).width).toBeGreaterThan(420);
  await shop.at(".steps a").nth(2).click();
  await expect(guest.page.getByLabel("Territory")).toBeVisible();
});

for (const [name, viewport] of [["phone", { width: 390, height: 664 }], ["tablet", { width: 768, height: 1024 }]] as const) {
  test(`a lesson's game can be read on a ${name}`, async ({ visitor }) => {
    const guest = await visitor(undefined, { viewport });
    const shop = new Workshop(guest);
    await guest.open("/learn");
    await shop.work("Run");
    await expect(shop.at(".board canvas")).toBeInViewport({ ratio: 0.99 });
    expect((await size(shop.at(".board canvas"))).width).toBeGreaterThan(340);
    expect((await size(guest.result)).width).toBeGreaterThan(220);
    expect(await guest.page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  });
}

test("a laptop shows an error beside a long log, and the panes can be resized", async ({ visitor }) => {
  const user = await visitor("author", LAPTOP);
  const shop = await Workshop.with(user, going("for n in 0..20 { print(n); } [UP][game.turn]"));
  await shop.work("Run");
  for (const part of [".tab .failure", ".log", ".board canvas"]) await expect(shop.at(part)).toBeInViewport({ ratio: 0.99 });
  expect((await size(shop.at(".log"))).height).toBeGreaterThan(110);

  const before = await size(shop.at(".editor"));
  const handle = await size(shop.at(".workshop > .splitter"));
  await user.page.mouse.move(handle.x + 5, handle.y + 50);
  await user.page.mouse.down();
  await user.page.mouse.move(handle.x + 155, handle.y + 50);
  await user.page.mouse.up();
  await shop.at(".writing > .splitter").press("ArrowDown");
  await user.reload();
  await shop.work("Run");
  const after = await size(shop.at(".editor"));
  expect([after.width > before.width + 100, after.height > before.height]).toEqual([true, true]);
});

test("a test's result goes out of date with the code, and a broken baseline is named", async ({ visitor }) => {
  const user = await visitor("author");
  await user.post("bots/create", { title: "Mine", code: "fn choose(" });
  await user.post("bots/update", { id: "1", title: "Mine", code: going("UP"), base_version: "1" });
  const map = Array.from({ length: 182 }, (_, cell) => Number(cell < 14 || cell >= 168 || [0, 13].includes(cell % 14))).join("");
  await user.post("pins/create", { bot: "1", position: `${map}#11#1#()#1#12#()`, accepted: "0" });
  await user.open("/bots/1/edit");
  const shop = new Workshop(user);
  await user.button("Is it better?").click();
  await user.button("Compare").click();
  await expect(shop.at(".tab").getByRole("alert")).toContainText("Version 1 does not compile");
  await expect(shop.at(".verdict")).toHaveCount(0);

  await user.page.getByRole("button", { name: /^Tests/ }).click();
  await expect(shop.at(".pins .badge")).toHaveText("Passes");
  await user.writeCode(going("LEFT"));
  await expect(shop.at(".pins .badge")).toHaveText("Out of date");
  await user.reload();
  await user.page.getByRole("button", { name: /^Tests/ }).click();
  await expect(shop.at(".pins .badge")).toHaveText("Fails");
  await user.button("Discard them").click();
  await expect(shop.at(".pins .badge")).toHaveText("Out of date");
});

test("a reload keeps the opponent, a page past the end leads to the last, and a long word wraps", async ({ visitor }) => {
  const user = await visitor("author");
  await user.post("bots/create", { title: "Mine", description: "w".repeat(300), code: going("UP") });
  await user.open("/bots/1/edit");
  await new Workshop(user).choose("Opponent", "dfs");
  await user.reload();
  await expect(user.page.getByRole("combobox", { name: "Opponent" })).toHaveValue("dfs");

  await user.open("/bots?page=9");
  await expect(user.link("Mine")).toBeVisible();
  await user.link("Mine").click();
  await expect(user.page.locator(".description")).toBeVisible();
  expect(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});
