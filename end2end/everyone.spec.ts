// Every page, and the game, for those with a keyboard, a screen reader or a small screen.

import { AxeBuilder } from "@axe-core/playwright";

import { COLOURS, DOWN, LEFT, UP } from "./support/board.ts";
import { expect, test } from "./support/test.ts";
import { FOR_GUESTS, FOR_USERS, furnish, visit } from "./support/tour.ts";
import type { Visitor } from "./support/visitor.ts";
import { Workshop } from "./support/workshop.ts";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const READERS = [
  ["en", { locale: "en-GB", colorScheme: "light", viewport: { width: 1440, height: 900 } }],
  ["zh", { locale: "zh-CN", colorScheme: "dark", ...PHONE }],
] as const;

async function seriousViolations({ page }: Visitor): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

for (const [language, options] of READERS) {
  test(`every page hydrates, fits, has a title and passes axe: ${language}, ${options.colorScheme}`, async ({ server, visitor }) => {
    test.slow();
    const [guest, user] = [await visitor(undefined, options), await visitor("reader", options)];
    const challenge = await furnish(server, user);
    for (const [who, paths] of [[guest, [...FOR_GUESTS, challenge]], [user, FOR_USERS]] as const) {
      for (const path of paths) {
        await visit(who, path);
        await expect(who.page.locator("html")).toHaveAttribute("lang", language);
        await expect(who.page).toHaveTitle(/. · King of Bots/);
        expect(who.complaints, path).toEqual([]);
        expect.soft(await who.page.evaluate(() => document.documentElement.scrollWidth), path).toBe(options.viewport.width);
        expect.soft(await seriousViolations(who), path).toEqual([]);
      }
    }
  });
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`a live game, its end and the workshop's tabs pass axe: ${colorScheme}`, async ({ visitor }) => {
    const user = await visitor("player", { colorScheme });
    const check = async (where: string) => expect.soft(await seriousViolations(user), where).toEqual([]);
    await user.open("/play");
    await user.page.locator(".user-menu summary").click();
    await check("the lobby");
    await user.button("Play the bot").click();
    await user.game();
    await check("a game");
    await expect(user.result).toBeVisible();
    await check("its end");

    const shop = await Workshop.with(user, `// Up\nfn choose(game) { print("up"); if game.turn > 1 { throw 1; } UP }`);
    await shop.work("Run");
    await user.writeCode("fn choose(game) { LEFT }");
    for (const tab of await shop.at(".tabs button").all()) {
      await tab.click();
      await expect(shop.at(".loading")).toHaveCount(0);
      await check(await tab.innerText());
    }
  });
}

test("a guest gets from the first screen to a result by keyboard, and hears of it", async ({ visitor }) => {
  const guest = await visitor();
  const { keyboard } = guest.page;
  const tabTo = async (name: string) => {
    const target = guest.link(name).or(guest.button(name));
    for (let presses = 0; presses < 30 && !(await target.evaluate((it) => it === document.activeElement)); presses++) await keyboard.press("Tab");
    await expect(target).toBeFocused();
    await keyboard.press("Enter");
  };
  await guest.open("/play");
  await tabTo("Skip to the content");
  await expect(guest.page.locator("main")).toBeFocused();
  await tabTo("Play now");
  await guest.seesTurn(1);
  await guest.press(LEFT);
  await expect(guest.page.locator("#announcer[aria-live]")).toHaveText("You lose. Blue crashed.");
  await tabTo("Play again");
  await guest.seesTurn(1);

  await tabTo("Learn");
  await expect(guest.page.locator("#announcer")).toHaveText("Safe moves");
  await expect(guest.page.locator("main")).toBeFocused();
  await guest.page.locator(".cm-content").focus();
  await keyboard.press("Escape");
  await tabTo("Run");
  await expect(guest.result).toContainText("Your bot lost");
});

test("red has stripes, and blue has none", async ({ visitor }) => {
  const guest = await visitor();
  await guest.open("/play/local?walls=0");
  for (const turn of [2, 3]) {
    await guest.page.keyboard.press("w");
    await guest.press(DOWN);
    await guest.seesTurn(turn);
  }
  await expect.poll(() => guest.colourAt(1.58, 12)).toBe(COLOURS.stripe);
  expect([await guest.colourAt(10.42, 1), await guest.colourAt(2, 12)]).toEqual([COLOURS.blue, COLOURS.red]);
});

test("with reduced motion nothing starts by itself, and a snake steps rather than glides", async ({ visitor }) => {
  const guest = await visitor(undefined, { reducedMotion: "reduce" });
  await guest.countDrawings();
  await guest.open("/play");
  await expect(guest.button("Watch")).toBeVisible();
  await expect(guest.page.locator(".exhibition .board")).toHaveAttribute("data-played", "0");

  await guest.open("/play/house/random?walls=0");
  const before = await guest.drawingsAtRest();
  await guest.press(UP);
  await guest.seesTurn(2);
  // Once when the record has its new turn, and once to show it. A glide takes a dozen frames.
  expect(await guest.drawingsAtRest()).toBe(before + 2);
});

test("the theme follows the system until the reader chooses, and the server then renders it", async ({ server, visitor }) => {
  const guest = await visitor(undefined, { colorScheme: "dark" });
  await guest.open("/login");
  await expect(guest.page.locator("body")).toHaveCSS("color", "rgb(234, 243, 226)");
  await guest.button("Switch between light and dark").click();
  await expect(guest.page.locator("body")).toHaveCSS("color", "rgb(27, 42, 31)");
  expect(await (await guest.page.request.get(`${server.url}/docs`)).text()).toContain(`data-theme="light"`);
});

test("a time is in the reader's zone", async ({ visitor }) => {
  const user = await visitor("organiser", { timezoneId: "Asia/Shanghai" });
  const tomorrow = new Date(Date.now() + 86_400_000).toISOString().slice(0, 10);
  await user.post("tournaments/create", { name: "Cup", deadline: `${tomorrow}T02:30:00Z`, games_per_pairing: "2" });
  await user.open("/tournaments");
  await expect(user.page.locator("time")).toContainText("10:30");
});
