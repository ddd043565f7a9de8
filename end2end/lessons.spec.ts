// The lessons, and how their code and progress follow a person from guest to user and between browsers.

import { expect, test } from "./support/test.ts";
import { PASSWORD, type Visitor } from "./support/visitor.ts";
import { Workshop } from "./support/workshop.ts";

const MINE = "// Mine\nfn choose(game) { game.safe_moves().get(-1) ?? UP }";

async function check(who: Visitor, verdict: RegExp): Promise<void> {
  await who.button("Check my bot").click();
  await expect(who.page.locator(".goal").getByRole("status")).toHaveText(verdict, { timeout: 120_000 });
}

async function useTheSolution(who: Visitor): Promise<void> {
  await who.page.getByText("Stuck?").click();
  await who.button("Use this solution").click();
}

test("a guest passes each lesson with its solution, and not with its starter", async ({ visitor }) => {
  test.slow();
  const guest = await visitor();
  await guest.open("/play");
  await guest.link("Learn to write a bot").click();
  for (let lesson = 1; lesson <= 8; lesson++) {
    await expect(guest.page.locator(".steps [aria-current]")).toContainText(String(lesson));
    await check(guest, /^Not yet/);
    await guest.page.locator(".tally [data-counts=false]").first().click();
    await expect(guest.result).toContainText(/Your bot (lost|won)|Draw/);
    await useTheSolution(guest);
    await check(guest, /^Passed/);
    if (lesson < 8) await guest.link("Next lesson").click();
  }
  await guest.reload();
  await expect(guest.page.locator(".steps .passed")).toHaveCount(8);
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

    await guest.signOut();
    await guest.link("Learn").click();
    await expect(shop.code).toHaveValue(/^fn choose\(game\) \{\s+UP/);
    await expect(shop.at(".steps .passed")).toHaveCount(0);
  });
}

test("a guest who left the lessons with only a solution still brings it", async ({ visitor }) => {
  const guest = await visitor(undefined, { viewport: { width: 390, height: 664 } });
  await guest.open("/learn");
  await useTheSolution(guest);
  await check(guest, /^Passed/);
  await guest.page.locator(".tally button").first().click();
  await expect(guest.page.locator(".board canvas")).toBeInViewport({ ratio: 0.99 });
  await guest.link("Next lesson").click();
  await guest.reload();
  await guest.open("/register");
  await guest.register("learner");
  await guest.button("Yes, add it to my account").click();
  await expect(guest.page).toHaveURL(/\/bots\/1\/edit\?lesson=\d$/);
  await expect(guest.page.locator(".steps .passed")).toHaveCount(1);
  expect((await guest.get<{ code: string }>("bots/get?id=1")).code).toContain("safe_moves");
});

test("what is typed in a lesson does not reach the bot that was open before", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, MINE);
  await user.link("Learn").click();
  await expect(shop.at(".lesson h2")).toBeVisible();
  await expect(shop.status).toContainText("Not saved yet");
  await user.writeCode("// Scratch");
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
  await person.button("Yes, add it to my account").click();
  await expect(shop.status).toContainText("Saved as version 1");
  await expect(shop.code).toHaveValue(MINE);
  await expect(shop.at(".lesson .alert")).toHaveCount(0);
});

test("signing in from a lesson with nothing typed leads to one's own bot, and makes no other", async ({ visitor }) => {
  const user = await visitor("student");
  const shop = new Workshop(user);
  await user.open("/learn");
  await user.writeCode(MINE);
  await check(user, /^Passed/);
  await expect(shop.at(".confirmation")).toContainText("has confirmed");
  await user.signOut();
  await user.link("Learn").click();
  await expect(shop.at(".steps [aria-current]")).toContainText("1");
  await user.link("Sign in").click();
  await user.signIn("student");
  await expect(user.page).toHaveURL(/\/bots\/1\/edit\?lesson=2$/);
  await expect(shop.code).toHaveValue(MINE);
  await expect(shop.at(".lesson .alert")).toHaveCount(0);
  expect(await user.get("bots/list")).toMatchObject({ total: 1 });
});

test("progress and code follow the account to another browser, even if the first report is lost", async ({ visitor }) => {
  const [school, home] = [await visitor("student"), await visitor()];
  await school.open("/learn");
  await school.page.route("**/api/lessons/attempt", (route) => route.abort(), { times: 1 });
  await school.writeCode(MINE);
  await check(school, /^Passed/);
  await expect(school.page.locator(".confirmation")).toContainText("has confirmed");

  await home.post("account/login", { username: "student", password: PASSWORD });
  await home.open("/learn");
  await expect(home.page).toHaveURL(/\/bots\/1\/edit\?lesson=2$/);
  await expect(home.page.locator(".steps .passed")).toHaveCount(1);
  await expect(new Workshop(home).code).toHaveValue(MINE);
  await home.open("/learn?lesson=3");
  await expect(home.page).toHaveURL(/\/bots\/1\/edit\?lesson=3$/);
});

test("the ticks and the bot that the first release kept in the browser are taken over", async ({ visitor }) => {
  const user = await visitor("student");
  const { id: me } = await user.get<{ id: number }>("account/me");
  await user.post("bots/create", { title: "From the lessons", code: MINE });
  await user.open("/docs");
  await user.page.evaluate((id) => Object.assign(localStorage, { [`lessons/${id}`]: "7", [`lessons/${id}/bot`]: "1", "lessons/guest": "0" }), me);
  await user.link("Learn").click();
  await expect(user.page).toHaveURL(/\/bots\/1\/edit\?lesson=4$/);
  await expect(user.page.locator(".steps .passed")).toHaveCount(3);
  await expect(user.page.locator(".lesson .alert")).toHaveCount(0);
  const states = async () => (await user.get<{ lessons: { lesson: string; state: string }[] }>("lessons/progress")).lessons;
  await expect.poll(states).toMatchObject([{ lesson: "opponent", state: "unconfirmed" }, { lesson: "room" }, { lesson: "safe-moves", state: "confirmed" }]);
});

test("reading other lessons never replaces the code, and registering saves that code", async ({ visitor }) => {
  const guest = await visitor();
  const shop = new Workshop(guest);
  await guest.open("/learn?lesson=5");
  await useTheSolution(guest);
  await expect(shop.code).toHaveValue(/answer\(best\)/);
  const code = await shop.code.inputValue();
  for (const step of [0, 4]) {
    await shop.at(".steps a").nth(step).click();
    await expect(shop.at(".steps [aria-current]")).toContainText(String(step + 1));
    await expect(shop.code).toHaveValue(code);
  }
  await guest.link("Register to keep it").click();
  await guest.register("learner");
  await expect(shop.status).toContainText("Saved as version 1");
  expect(await guest.get("bots/get?id=1")).toMatchObject({ code });
});

test("if the first save after registering fails, a reload saves the guest's code", async ({ visitor }) => {
  const guest = await visitor();
  const shop = new Workshop(guest);
  await guest.open("/learn");
  await guest.writeCode(MINE);
  await guest.page.route("**/api/bots/create", (route) => route.abort(), { times: 1 });
  await guest.link("Register to keep it").click();
  await guest.register("learner");
  await expect(shop.status).toContainText("cannot be reached");
  await guest.reload();
  await expect(shop.status).toContainText("Saved as version 1");
  expect(await guest.get("bots/list")).toMatchObject({ total: 1, items: [{ code: MINE }] });
});

test("the next person to register is asked about a guest's work, and the guest finds it as they left it", async ({ visitor }) => {
  const person = await visitor();
  const shop = new Workshop(person);
  await person.open("/learn");
  await person.writeCode(MINE);
  await person.open("/play");
  await person.link("Register").click();
  await person.register("stranger");
  await person.button("No, it is not mine").click();
  await expect(shop.code).not.toHaveValue(MINE);
  expect(await person.get("bots/list")).toMatchObject({ total: 0 });

  await person.signOut();
  await person.link("Learn").click();
  await expect(shop.code).toHaveValue(MINE);
  await expect(shop.status).toHaveText("Kept in this browser until you register");
});

test("a comparison in a lesson names its budget, and needs no account", async ({ visitor }) => {
  const guest = await visitor();
  const shop = new Workshop(guest);
  await guest.open("/learn?lesson=8");
  await guest.button("Is it better?").click();
  await guest.button("Keep this code to compare with").click();
  await useTheSolution(guest);
  await guest.button("Compare").click();
  await expect(shop.at(".verdict h2")).toHaveText("Better than the kept code");
  await expect(shop.at(".verdict")).toContainText("280 operations a turn");
});

test("a guest of the first release, who has ticks and no draft, goes on from the last solution", async ({ visitor }) => {
  const guest = await visitor();
  await guest.open("/docs");
  await guest.page.evaluate(() => localStorage.setItem("lessons/guest", "3"));
  await guest.open("/learn");
  await expect(guest.page).toHaveURL(/lesson=3$/);
  await expect(new Workshop(guest).code).toHaveValue(/fn room/);
});

test("a check that fails names the forfeit behind it, and takes an older game off the board", async ({ visitor }) => {
  const guest = await visitor();
  const shop = new Workshop(guest);
  await guest.open("/learn");
  await shop.work("Run");
  await guest.writeCode("fn choose(game) {\n    [UP][1]\n}");
  await check(guest, /^Not yet/);
  await expect(shop.at(".goal .cause")).toContainText("Games forfeited: 20. The first was at line 2. Index 1 is out of bounds");
  await expect(guest.result).toContainText("Ready");
});
