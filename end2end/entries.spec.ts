import { createTournament, enterAll, lasting, playToTheEnd } from "./support/finals.ts";
import { expect, test } from "./support/test.ts";
import { PASSWORD } from "./support/visitor.ts";
import { Workshop, houseBot } from "./support/workshop.ts";

test("a deadline says whose clock it is and how long is left, and a house bot is no entrant", async ({ visitor }) => {
  const user = await visitor("teacher", { timezoneId: "Asia/Shanghai" });
  await user.open("/tournaments/new");
  await expect(user.page.locator("form.panel")).toContainText("Asia/Shanghai");
  await createTournament(user, { house: "random" });
  await user.open("/tournaments/1");
  await expect(user.page.locator(".facts")).toContainText(/Entries close.*GMT\+8.*60 min left/);
  await expect(user.page.locator(".standings h2")).toHaveText("Entrants: 0");
});

test("registering and writing a bot both lead back to the tournament", async ({ server, visitor }) => {
  await server.stop();
  await server.start("--public");
  const { key } = await createTournament(await visitor("teacher"));
  const guest = await visitor();
  await guest.open("/bots/new/edit?lesson=1");
  await guest.writeCode("// Mine\nfn choose(game) { UP }");
  await guest.open(`/tournaments/1?key=${key}`);
  await guest.page.locator(".site-nav").getByRole("link", { name: "Sign in" }).click();
  await guest.page.locator(".site-nav").getByRole("link", { name: "Register" }).click();
  await expect(guest.page.locator("h1")).toHaveText("Register");
  await guest.register("newcomer");
  await guest.link("Write a bot").click();
  await guest.page.getByLabel("Title").fill("First");
  await new Workshop(guest).save(1);
  await guest.reload();
  await guest.page.getByRole("link", { name: "go back to the tournament" }).click();
  await guest.button("Enter this bot").click();
  await expect(guest.page.locator(".entry h2")).toHaveText("You have entered First, version 1");
});

test("an entry names its version, warns of a broken one, and is not deleted unawares", async ({ visitor }) => {
  const user = await visitor("author");
  const { page } = user;
  const made = await createTournament(user, { house: "random" });
  await user.post("bots/create", { title: "Only", code: houseBot("flood") });
  await user.post("tournaments/enter", { id: "1", bot: "1" });
  await user.post("bots/update", { id: "1", title: "Only", code: "fn", base_version: "1" });
  await user.open("/tournaments/1");
  await expect(page.locator(".entry")).toContainText("Version 2 does not compile. Unless you mend it, version 1 will play.");
  await expect(user.button("Withdraw")).toBeVisible();

  await user.open("/bots/1");
  await expect(page.getByRole("button", { name: "Put version 1 on the ladder" })).toBeVisible();
  await user.button("Delete").click();
  await expect(page.getByRole("dialog")).toContainText("This also withdraws it from: Winter cup.");
  await user.confirm("Cancel");
  await playToTheEnd(user, made);
  await user.post("bots/delete", { id: "1" });
  await user.open("/tournaments/1");
  await page.locator(".standings").getByRole("link", { name: "Only v1" }).click();
  await expect(page.locator("main")).toContainText("This bot has been deleted.");
});

test("one that could not be played says so, and its organiser reopens and renames it", async ({ server, visitor }) => {
  const user = await visitor("teacher");
  const { page } = user;
  await enterAll(server, await createTournament(user), [{ nickname: "Alone", title: "Bot", code: lasting(2) }]);
  await user.post("tournaments/update", { id: "1", deadline: new Date(Date.now() + 2000).toISOString() });
  await user.open("/tournaments/1");
  await expect(page.locator(".phase .badge")).toHaveText("Could not be played");
  await expect(page.locator(".medal")).toHaveCount(0);
  await user.button("Reopen the entries").click();
  await user.button("Take entries until then").click();
  await expect(page.locator(".phase .badge")).toHaveText("Open for entries");

  await user.button("Edit").click();
  await page.getByLabel("Name").fill("Second try");
  await user.post("tournaments/update", { id: "1", description: "From another tab" });
  await user.button("Save").click();
  await expect(page.locator("h1")).toHaveText("Second try");
  await expect(page.locator(".description")).toHaveText("From another tab");
});

test("an open page says that its reader was removed, that the server is down, and that it was deleted", async ({ server, visitor }) => {
  const [teacher, student] = [await visitor("teacher"), await visitor("student")];
  const { key } = await createTournament(teacher);
  await student.post("bots/create", { title: "Mine", code: lasting(2) });
  await student.post("tournaments/enter", { id: "1", key, bot: "1" });
  await student.open("/tournaments/1");
  await teacher.post("tournaments/remove", { id: "1", entrant: "1" });
  await expect(student.page.locator("main")).toContainText("The organiser has removed you");
  await expect(student.page.locator(".entry")).toHaveCount(0);
  await server.stop();
  await expect(student.page.getByRole("alert")).toContainText("server");
  await server.start();
  await teacher.post("tournaments/delete", { id: "1" });
  await expect(student.page.getByRole("alert")).toHaveText("This tournament has been deleted.");
  await expect(student.page.locator(".standings")).toHaveCount(0);
});

test("at 390 px no cell of the standings or the rankings is cut off, and a crosstable keeps its names", async ({ server, visitor }) => {
  const user = await visitor("teacher", { viewport: { width: 390, height: 780 } });
  const made = await createTournament(user, { games_per_pairing: "4", walls: "0" });
  await enterAll(server, made, [2, 3, 4, 5, 6, 7].map((turns) => ({ nickname: `A rather long nickname ${turns}`, title: "A long title for a small bot", code: lasting(turns) })));
  await playToTheEnd(user, made);
  for (const path of ["/rankings", "/rankings/bots", "/tournaments/1"]) {
    await user.open(path);
    const faults = await user.page.locator(".figures").evaluate((table) => {
      const edge = table.closest(".panel")?.getBoundingClientRect().right ?? 0;
      const isCut = (cell: Element) => cell.scrollWidth > cell.clientWidth || cell.getBoundingClientRect().right > edge;
      return [...table.querySelectorAll("th, td")].filter(isCut).map((cell) => cell.textContent);
    });
    expect(faults, path).toEqual([]);
  }
  await user.page.locator(".crosstable tbody tr").first().locator("td").last().scrollIntoViewIfNeeded();
  await expect(user.page.locator(".crosstable tbody th").first()).toBeInViewport({ ratio: 0.9 });
});

test("a deleted account leaves a named row, and others' results by opponent still add up", async ({ visitor }) => {
  const [stayer, leaver] = [await visitor("stayer"), await visitor("leaver")];
  const made = await createTournament(stayer);
  for (const [index, user] of [stayer, leaver].entries()) {
    const bot = String(index + 1);
    await user.post("bots/create", { title: "Bot", code: houseBot("random") });
    await user.post("tournaments/enter", { id: "1", key: made.key, bot });
    await user.post("ladder/enter", { bot });
  }
  await playToTheEnd(stayer, made);
  const career = async (bot: number) => (await stayer.get<{ ladder: { state: string; opponents: [{ user: number }][] } }>(`bots/profile?id=${bot}`)).ladder;
  for (const bot of [1, 2]) await expect.poll(async () => (await career(bot)).state, { timeout: 90_000 }).toBe("settled");
  const hadMet = (await career(1)).opponents.some(([player]) => player.user === 2);
  await leaver.post("account/delete", { password: PASSWORD });

  await stayer.open("/tournaments/1");
  await expect(stayer.page.locator(".standings")).toContainText("Deleted user");
  await stayer.open(hadMet ? "/bots/1" : "/bots/house:random");
  await expect(stayer.page.locator(".opponents")).toContainText("Deleted and other bots");
  const sum = (texts: string[]) => texts.reduce((total, text) => total + Number(text), 0);
  const totals = (await stayer.page.locator(".standing dd").allInnerTexts()).slice(-3);
  expect(sum(await stayer.page.locator(".opponents td:not(:first-child)").allInnerTexts())).toBe(sum(totals));
});
