import { execFileSync } from "node:child_process";

import { expect, test } from "./support/test.ts";
import { PASSWORD } from "./support/visitor.ts";
import { houseBot } from "./support/workshop.ts";

test("an admin invites a student, and then moderates them", async ({ server, visitor }) => {
  const [admin, student] = [await visitor("teacher"), await visitor()];
  const { page } = admin;
  server.command("user", "admin", "teacher");
  await admin.open("/admin");
  await page.getByLabel("Those with the invite code").check();
  await page.getByLabel("Invite code", { exact: true }).fill("Room 12 & 蛇");
  await admin.button("Save").click();
  const link = await page.locator(".registration input[readonly]").inputValue();

  await student.open("/register");
  await student.page.getByLabel("Invite code").fill("a guess");
  await student.register("student");
  await expect(student.page.getByRole("alert")).toContainText("The invite code is missing or wrong");
  await student.open(link);
  await student.register("student");
  await expect(student.page.locator(".user-menu summary")).toHaveText("student");
  await student.post("account/update", { nickname: "Something rude" });
  const { id } = await student.post<{ id: number }>("bots/create", { title: "Mine", code: houseBot("flood") });

  await page.getByRole("searchbox").fill("rude");
  await admin.button("Search").click();
  await expect(page.locator(".managed")).toHaveCount(1);
  await page.locator(".managed summary").click();
  await admin.button("Clear the nickname").click();
  await expect(page.locator(".managed .nickname")).toHaveText("#2");
  await admin.button("Pause").click();
  await expect(admin.button("Release")).toBeVisible();
  await student.open(`/bots/${id}`);
  await expect(student.page.getByText("An admin has paused this bot")).toBeVisible();

  await admin.button("Reset the password").click();
  await admin.confirm("Reset the password");
  const password = await page.locator(".managed code").innerText();
  await admin.button("Ban").click();
  await admin.confirm("Ban");
  await expect(admin.button("Lift the ban")).toBeVisible();
  await student.open("/admin");
  await student.page.getByLabel("Username").fill("student");
  await student.page.getByLabel("Password").fill(password);
  await student.button("Sign in").click();
  await expect(student.page.getByRole("alert")).toContainText("banned");
  await admin.button("Lift the ban").click();
  await expect(admin.button("Ban")).toBeVisible();
  await student.button("Sign in").click();
  await expect(student.page.getByText("Only an admin may do this")).toBeVisible();

  await page.getByLabel("Nobody").check();
  await admin.button("Save").click();
  await expect(page.locator(".registration [role=status]")).toHaveText("Saved.");
  const latecomer = await visitor();
  await latecomer.open("/register");
  await expect(latecomer.page.getByText("takes no new accounts")).toBeVisible();
});

test("a user makes and revokes a token, downloads their data, and deletes their account", async ({ server, visitor, request }) => {
  const user = await visitor("author");
  const { page } = user;
  await user.post("bots/create", { title: "Mine", code: "// My own words" });
  await user.open("/settings");
  await page.getByLabel("What it is for").fill("laptop");
  await user.button("Make a token").click();
  const headers = { authorization: `Bearer ${await page.getByLabel("Token", { exact: true }).inputValue()}` };
  const status = async () => (await request.get(`${server.url}/api/account/me`, { headers })).status();
  expect(await status()).toBe(200);
  await expect(page.locator(".tokens li")).toContainText("Bots and games only");
  expect((await request.get(`${server.url}/api/account/export`, { headers })).status()).toBe(403);
  await user.button("Revoke").click();
  await user.confirm("Revoke");
  await expect(page.locator(".tokens li")).toHaveCount(0);
  expect(await status()).toBe(401);

  const [file] = await Promise.all([page.waitForEvent("download"), user.link("Download my data").click()]);
  expect(execFileSync("unzip", ["-p", await file.path(), "bots/1/v1.rhai"], { encoding: "utf8" })).toContain("// My own words");

  await page.getByText("Delete my account").click();
  await page.getByLabel("Your password").fill("not my password");
  await user.button("Delete it for good").click();
  await expect(page.locator(".your-data").getByRole("alert")).toBeVisible();
  await page.getByLabel("Your password").fill(PASSWORD);
  await user.button("Delete it for good").click();
  await expect(user.link("Sign in").first()).toBeVisible();
  expect(server.command("user", "list")).not.toContain("author");
});

test("a page of an allowed site calls the API with a token, and no other site's can", async ({ server, visitor }) => {
  // Any document of another origin will do. This one is the server's own, under a second name.
  const elsewhere = server.url.replace("127.0.0.1", "kob.example");
  const guest = await visitor(undefined, { bypassCSP: true });
  const { token } = await (await visitor()).post<{ token: string }>("account/register", { username: "author", password: PASSWORD });
  const create = async ([site, token]: readonly [string, string]) => {
    const request = { method: "POST", headers: { authorization: `Bearer ${token}` }, body: new URLSearchParams({ title: "Afar", code: "" }) };
    return fetch(`${site}/api/bots/create`, request).then((reply) => reply.status, () => "refused");
  };
  await guest.page.goto(`${elsewhere}/healthz`);
  expect(await guest.page.evaluate(create, [server.url, token] as const)).toBe("refused");
  expect(guest.complaints.splice(0)).toEqual([expect.stringContaining("CORS")]);
  await server.stop();
  await server.start("--allow-origin", elsewhere);
  expect(await guest.page.evaluate(create, [server.url, token] as const)).toBe(200);
});
