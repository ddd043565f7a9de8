// Sessions, disk space and backups, as users and admins see them.

import { expect, test } from "./support/test.ts";
import { PASSWORD } from "./support/visitor.ts";
import { Workshop, houseBot } from "./support/workshop.ts";

test("a user signs another device out from Settings, and it finds out by itself", async ({ visitor }) => {
  const [home, school] = [await visitor("student"), await visitor()];
  await school.post("account/login", { username: "student", password: PASSWORD });
  await school.open("/play");
  await home.open("/settings");
  const rows = home.page.locator(".sessions li");
  await expect(rows).toHaveCount(2);
  await expect(rows.first()).toContainText("This device");

  await home.button("Sign it out").click();
  await home.confirm("Sign it out");
  await expect(rows).toHaveCount(1);
  await expect(school.page.getByRole("alert")).toContainText("You have been signed out");
  await expect(school.link("Sign in").first()).toBeVisible();
  await home.reload();
  await expect(rows).toHaveCount(1);
});

test("signing out says so when it fails", async ({ server, visitor }) => {
  const user = await visitor("student");
  await user.open("/docs");
  await server.stop();
  await user.page.locator(".user-menu summary").click();
  await user.button("Sign out").click();
  await expect(user.page.locator(".user-menu").getByRole("alert")).toContainText("cannot be reached");
});

test("a save over the quota says how to make room, and works once old versions are deleted", async ({ server, visitor }) => {
  await server.stop();
  await server.start("--quota", "1");
  const user = await visitor("hoarder");
  const form = (version: number) => ({ title: "Big", code: `fn choose(game) { UP } // ${version}\n${`// ${"x".repeat(60)}\n`.repeat(970)}` });
  await user.post("bots/create", form(1));
  for (let base = 1; base < 16; base++) await user.post("bots/update", { ...form(base + 1), id: "1", base_version: String(base) });

  await user.open("/settings");
  await expect(user.page.locator(".storage")).toContainText("You use 1.0 MiB of 1.0 MiB.");
  await user.open("/bots/1/edit");
  await user.writeCode(houseBot("flood"));
  await user.button("Save").click();
  await expect(user.page.getByRole("alert")).toContainText("To make room");

  await user.button("History").click();
  await user.page.locator(".versions").getByRole("button", { name: /^Version 15 / }).click();
  await user.button("Delete older versions").click();
  await user.confirm("Delete older versions");
  await expect(user.page.locator(".versions [aria-pressed]")).toHaveCount(2);
  await expect(user.button("Delete older versions")).toBeHidden();
  await new Workshop(user).save(17);
  await expect(user.page.locator(".versions [aria-pressed]")).toHaveCount(3);
  await user.page.locator(".versions").getByRole("button", { name: /^Version 15 / }).click();
  await expect(user.button("Restore version 15")).toBeEnabled();
});

test("a tournament is deleted with its games, and the admin page shows the space and the backup", async ({ server, visitor }) => {
  await server.stop();
  await server.start("--timings", "backup_tick=200");
  const user = await visitor("teacher");
  server.command("user", "admin", "teacher");
  const deadline = new Date(Date.now() + 3_600_000).toISOString();
  await user.post("bots/create", { title: "Mine", code: houseBot("flood") });
  await user.post("tournaments/create", { name: "Cup", deadline, games_per_pairing: "2", house: "random" });
  await user.post("tournaments/enter", { id: "1", bot: "1" });
  await user.post("tournaments/start", { id: "1" });
  const games = async () => (await user.get<{ total: number }>("games/list")).total;
  await expect.poll(games).toBe(2);

  await user.open("/admin");
  await expect(user.page.locator(".space tbody tr")).toContainText(["teacher"]);
  await expect(user.page.locator(".backups code")).toContainText("daily-");

  await user.open("/tournaments/1");
  await user.button("Delete").click();
  await user.page.getByLabel("Also delete the replays").check();
  await user.confirm("Delete");
  await expect(user.page).toHaveURL(/tournaments$/);
  expect(await games()).toBe(0);
});
