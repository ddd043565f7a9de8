// A guest's first minutes: the first screen, the lessons and the manual.

import { expect, test } from "./support/test.ts";
import type { Visitor } from "./support/visitor.ts";
import { Workshop } from "./support/workshop.ts";

const MINE = "// Mine\nfn choose(game) { game.safe_moves().get(-1) ?? UP }";

async function check(who: Visitor, verdict: RegExp): Promise<void> {
  await who.button("Check my bot").click();
  await expect(who.page.locator(".goal").getByRole("status")).toHaveText(verdict, { timeout: 90_000 });
}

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

test("a guest passes each lesson with its solution, and not with its starter", async ({ visitor }) => {
  test.slow();
  const guest = await visitor();
  await guest.open("/play");
  await guest.link("Learn to write a bot").click();
  for (let lesson = 1; lesson <= 5; lesson++) {
    await expect(guest.page.locator(".steps [aria-current]")).toContainText(String(lesson));
    await check(guest, /^Not yet/);
    await guest.page.locator(".tally [data-counts=false]").first().click();
    await expect(guest.result).toContainText(/Your bot lost|Draw/);
    await guest.page.getByText("Stuck?").click();
    await guest.button("Use this solution").click();
    await check(guest, /^Passed/);
    if (lesson < 5) await guest.link("Next lesson").click();
  }
  await guest.reload();
  await expect(guest.page.locator(".steps .passed")).toHaveCount(5);
});

for (const link of ["Register to keep it", "Register"]) {
  test(`a guest's bot and progress come along by "${link}", and stay for no other`, async ({ visitor }) => {
    const guest = await visitor();
    const shop = new Workshop(guest);
    await guest.open("/learn");
    await guest.writeCode(MINE);
    await check(guest, /^Passed/);
    await guest.reload();
    await expect(shop.code).toHaveValue(MINE);

    await guest.link(link).click();
    await guest.register("learner");
    await expect(guest.page).toHaveURL(/\/bots\/1\/edit\?lesson=\d$/);
    await expect(shop.status).toContainText("Saved as version 1");
    await expect(shop.at(".steps .passed")).toHaveCount(1);
    expect(await guest.get("bots/list")).toMatchObject({ total: 1, items: [{ code: MINE }] });

    await guest.page.locator(".site-nav").getByRole("link", { name: "Play" }).click();
    await guest.link("Learn").click();
    await expect(guest.page).toHaveURL(/\/bots\/1\/edit\?lesson=2$/);
    await expect(shop.code).toHaveValue(MINE);
    await guest.post("bots/delete", { id: "1" });
    await guest.reload();
    await expect(shop.status).toContainText("Not saved yet");

    await guest.page.locator(".user-menu summary").click();
    await guest.button("Sign out").click();
    await expect(guest.link("Sign in")).toBeVisible();
    await guest.link("Learn").click();
    await expect(shop.code).toHaveValue(/^fn choose\(game\) \{\s+UP/);
    await expect(shop.at(".steps .passed")).toHaveCount(0);
  });
}

test("a guest who left the lessons with only a solution still brings it", async ({ visitor }) => {
  const guest = await visitor(undefined, { viewport: { width: 390, height: 664 } });
  await guest.open("/learn");
  await guest.page.getByText("Stuck?").click();
  await guest.button("Use this solution").click();
  await check(guest, /^Passed/);
  await guest.page.locator(".tally button").first().click();
  await expect(guest.page.locator(".board canvas")).toBeInViewport({ ratio: 0.99 });
  await guest.link("Next lesson").click();
  await guest.reload();
  await guest.open("/register");
  await guest.register("learner");
  await expect(guest.page).toHaveURL(/\/bots\/1\/edit\?lesson=2$/);
  expect((await guest.get<{ code: string }>("bots/get?id=1")).code).toContain("safe_moves");
});

test("what is typed in a lesson does not reach the bot that was open before", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, MINE);
  await user.link("Learn").click();
  await expect(shop.at(".lesson h2")).toBeVisible();
  await expect(shop.status).toContainText("Not saved yet");
  await user.writeCode("// Scratch");
  await user.page.getByLabel("Title").fill("Scratch");
  await user.page.goBack();
  await expect(shop.status).toContainText("Saved as version 1");
  await expect(shop.code).toHaveValue(MINE);
  await expect(user.page.getByLabel("Title")).toHaveValue("Mine");
});

test("someone who signs in is offered a guest's bot, and does not get it unasked", async ({ visitor }) => {
  const person = await visitor();
  const shop = new Workshop(person);
  await person.open("/learn");
  await person.writeCode(MINE);
  await person.post("account/register", { username: "later", password: "correct horse" });
  await person.reload();
  await expect(shop.code).not.toHaveValue(MINE);
  await person.page.getByRole("link", { name: "A guest left a bot" }).click();
  await expect(shop.status).toContainText("Saved as version 1");
  await expect(shop.code).toHaveValue(MINE);
  await expect(shop.at(".lesson .alert")).toHaveCount(0);
});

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
