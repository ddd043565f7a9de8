import { readFileSync } from "node:fs";

import { expect, test } from "./support/test.ts";
import { PASSWORD } from "./support/visitor.ts";
import { Workshop, houseBot } from "./support/workshop.ts";

test("a bot enters the ladder, is paused for a bug, and once fixed is placed and ranked", async ({ visitor }) => {
  const [user, reader] = [await visitor("author"), await visitor("reader")];
  const [{ page }, shop] = [user, await Workshop.with(user, houseBot("random").replace("fn choose(game) {", "fn choose(game) { if game.turn == 2 { oops }"))];
  await user.link("Ladder and sharing").click();
  await user.button("Enter the ladder").click();
  await expect(page.locator(".state")).toContainText("Version 1 is paused");
  await expect(page.locator(".ladder .failure")).toContainText("oops");
  await user.link("Debug its last forfeit").click();
  await expect(shop.turn).toHaveText("Turn 2: no move");

  await user.writeCode(houseBot("random"));
  await shop.save(2);
  await user.link("Ladder and sharing").click();
  await user.button("Put version 2 live").click();
  await expect(page.locator(".state")).toContainText("Version 2 is placed. It plays again", { timeout: 90_000 });
  await expect(page.locator(".chart .version")).toHaveText(["v1", "v2"]);
  await expect(page.locator(".opponents")).toContainText("random");
  const rank = await page.locator(".rank").innerText();

  await user.link("Rankings").click();
  await user.link("Bots").click();
  await user.link("Go to my best bot").click();
  await expect(page.locator(".table-active td").first()).toHaveText(rank);
  await expect(page.locator(".table-active abbr")).toHaveCount(0);

  await reader.open("/rankings/bots");
  await reader.page.getByRole("searchbox").fill("mine");
  await reader.button("Search").click();
  await expect(reader.page.locator(".ranking tbody td:first-child")).toHaveText([rank]);
  await reader.link("Mine v2").click();
  await expect(reader.page.locator(".rank")).toHaveText(rank);
  await expect(reader.page.locator("pre.code")).toHaveCount(0);
  await reader.page.locator(".losses").getByRole("link", { name: "Replay" }).first().click();
  await expect(reader.page.locator(".game-kind")).toContainText("Ladder");
});

test("a tournament goes from a link to its CSV", async ({ visitor }) => {
  const teacher = await visitor("teacher", { timezoneId: "Asia/Shanghai" });
  const { page } = teacher;
  await teacher.open("/play");
  await teacher.link("Tournaments").click();
  await teacher.link("New tournament").click();
  await page.getByLabel("Name").fill("三年二班");
  const day = new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10);
  await page.getByLabel("Deadline").fill(`${day}T09:30`);
  await page.getByLabel("Games per pairing").fill("4");
  await page.getByLabel("random").check();
  await page.getByLabel("may download").check();
  await teacher.button("Create").click();
  await expect(page.locator("time")).toHaveAttribute("datetime", `${day}T01:30:00Z`);
  const link = await page.locator(".organiser").getByRole("textbox").inputValue();

  for (const [name, title, code] of [["小明", "=SUM(A1)", houseBot("flood")], ["second", "Left", "fn choose(game) { 7 }"], ["third", "Copied", houseBot("flood")]] as const) {
    const student = await visitor(name);
    await student.post("bots/create", { title, code });
    await student.open(link);
    await expect(student.page.locator(".entry")).toContainText("The organiser can download");
    await student.button("Enter this bot").click();
    await expect(student.page.locator(".entry h2")).toHaveText(`You have entered ${title}, version 1`);
  }
  await expect(page.locator(".state")).toContainText("24 games, which would take under a minute");
  await page.getByLabel("Remove an entrant").selectOption("third");
  await teacher.button("Remove").click();
  await teacher.confirm("Remove");
  await expect(page.locator(".state")).toContainText("12 games");
  await teacher.button("Start now").click();
  await teacher.confirm("Start now");
  await expect(page.locator(".state")).toHaveText("All 12 games are played.");
  await expect(page.locator(".standings tbody tr").last()).toContainText(/^3second/);

  const [file] = await Promise.all([page.waitForEvent("download"), teacher.link("Download the standings").click()]);
  const lines = readFileSync(await file.path(), "utf8").split("\r\n");
  expect(lines[0]).toMatch(/^\ufeff"rank","player","username","bot"/);
  expect(lines.slice(1, 3)).toContainEqual(expect.stringContaining(`"小明","小明","'=SUM(A1)",1,`));
  expect(lines.slice(3)).toEqual([`3,"second","second","Left",1,0.0,0.0,8,0,0,8`, ""]);

  await page.locator(".crosstable").getByRole("link", { name: "0/4" }).last().click();
  await expect(teacher.link("Replay")).toHaveCount(4);
});

test("settings change the nickname, the avatar, the language and the password", async ({ visitor }) => {
  const [user, phone] = [await visitor("author"), await visitor()];
  const { page } = user;
  await phone.post("account/login", { username: "author", password: PASSWORD });
  await user.open("/settings");
  await page.getByLabel("Choose a picture").setInputFiles({ name: "me.png", mimeType: "image/png", buffer: Buffer.from("no") });
  await expect(page.getByRole("alert")).toContainText("not a PNG");
  await page.getByLabel("Choose a picture").setInputFiles({ name: "me.png", mimeType: "image/png", buffer: await page.screenshot() });
  await expect(page.locator(".user-menu .avatar")).toHaveJSProperty("naturalWidth", 192);

  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("another password");
  await page.getByLabel("Password again").fill("another password");
  await user.button("Change the password").click();
  await expect(page.getByText("other devices are signed out")).toBeVisible();

  await page.getByLabel("Nickname").fill("蛇王");
  await page.getByLabel("Language").selectOption("中文");
  await user.button("Save").click();
  await expect(page.locator("h1")).toHaveText("设置");
  await expect(page.locator(".user-menu summary")).toHaveText("蛇王");

  await phone.open("/players/1");
  await phone.page.getByLabel("Username").fill("author");
  await phone.page.getByLabel("Password").fill("another password");
  await phone.button("Sign in").click();
  await expect(phone.page.locator("h1")).toHaveText("蛇王");
  await expect(phone.page.locator("html")).toHaveAttribute("lang", "zh");
});
