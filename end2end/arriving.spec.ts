// A guest's first minutes: the first screen and the manual.

import { expect, test } from "./support/test.ts";
import { Workshop } from "./support/workshop.ts";

const MINE = "// Mine\nfn choose(game) { game.safe_moves().get(-1) ?? UP }";

for (const viewport of [{ width: 1440, height: 900 }, { width: 390, height: 664 }]) {
  test(`the first screen shows a duel, and one click starts a game, at ${viewport.width} pixels`, async ({ visitor }) => {
    const guest = await visitor(undefined, { viewport });
    await guest.open("/");
    const duel = guest.page.locator(".exhibition .board");
    await expect(duel).toHaveAttribute("data-played", /^[3-9]$/);
    await expect(duel).toBeInViewport({ ratio: 1 });
    await expect(guest.link("Play now")).toBeInViewport({ ratio: 1 });
    await guest.link("Play now").click();
    await guest.seesTurn(1);
  });
}

test("a link to a section of the old one-page manual opens that page, and Back leaves it", async ({ visitor }) => {
  const guest = await visitor();
  for (const name of ["bot-api", "rhai", "rules"]) {
    await guest.open("/login");
    await guest.open(`/docs#${name}`);
    await expect(guest.page).toHaveURL(new RegExp(`/docs/${name}$`));
    await expect(guest.page.locator(`#${name} h2`)).toBeInViewport();
    await guest.page.goBack();
    await expect(guest.page).toHaveURL(/\/login$/);
  }
});

test("the manual, a lesson and the editor's search change language in place", async ({ visitor }) => {
  const guest = await visitor();
  const shop = new Workshop(guest);
  await guest.open("/docs");
  await expect(shop.at("#rules .picture svg").first()).toBeVisible();
  await guest.page.getByRole("navigation", { name: "Contents" }).getByRole("link").last().click();
  await expect(shop.at("#porting h2")).toBeInViewport();
  await guest.link("Learn").click();
  await guest.writeCode(MINE);
  await guest.button("中文").click();
  await expect(shop.at(".lesson h2")).toHaveText(/\p{Script=Han}/u);
  await expect(shop.code).toHaveValue(MINE);
  await shop.at(".cm-content").press("ControlOrMeta+f");
  await expect(guest.page.getByPlaceholder("查找")).toBeVisible();
});
