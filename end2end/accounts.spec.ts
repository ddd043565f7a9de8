import { expect, test } from "./support/test.ts";
import { PASSWORD } from "./support/visitor.ts";
import { houseBot } from "./support/workshop.ts";

test("saving a nickname on one device keeps the language that another chose", async ({ visitor }) => {
  const [laptop, phone] = [await visitor("author"), await visitor()];
  await laptop.open("/settings");
  await phone.post("account/login", { username: "author", password: PASSWORD });
  await phone.post("account/update", { language: "zh" });
  await laptop.page.getByLabel("Nickname").fill("Renamed");
  await laptop.button("Save").click();
  await expect(laptop.page.locator(".user-menu summary")).toHaveText("Renamed");
  expect(await phone.get("account/me")).toMatchObject({ nickname: "Renamed", language: "zh" });
});

test("a hidden invite code stops no save, and a form that was open learns to ask for one", async ({ server, visitor }) => {
  const [admin, guest] = [await visitor("admin"), await visitor()];
  server.command("user", "admin", "admin");
  await guest.open("/register");
  await admin.open("/admin");
  const panel = admin.page.locator(".registration");
  await panel.getByRole("radio").nth(1).check();
  await panel.getByLabel("Invite code", { exact: true }).fill("ab");
  await panel.getByRole("radio").nth(2).check();
  await admin.button("Save").click();
  await expect(panel.getByRole("status")).toHaveText("Saved.");

  await admin.post("admin/registration", { mode: "invite", invite_code: "open sesame" });
  await guest.register("newcomer");
  await guest.page.getByLabel("Invite code").fill("open sesame");
  await guest.button("Register").click();
  await expect(guest.page.locator(".user-menu")).toContainText("newcomer");

  const invited = await visitor();
  await invited.open("/register?invite=open%20sesame");
  await invited.page.locator("main a").last().click();
  await expect(invited.page.locator("h1")).toHaveText("Sign in");
  await invited.page.locator("main a").last().click();
  await expect(invited.page.getByLabel("Invite code")).toHaveValue("open sesame");
});

test("nobody has a medal before a game or a rank while banned, and a paused bot says so", async ({ server, visitor }) => {
  const [admin, owner] = [await visitor("admin"), await visitor("owner")];
  server.command("user", "admin", "admin");
  await owner.post("bots/create", { title: "Stopped", code: houseBot("flood") });
  await admin.post("admin/pause_bot", { id: "1", paused: "true" });
  await owner.post("bots/create", { title: "Broken", code: "fn choose(game) { oops }" });
  await owner.post("ladder/enter", { bot: "2" });
  await expect.poll(async () => (await owner.get<{ ladder: { state: string } }>("bots/profile?id=2")).ladder.state).toBe("paused");
  await owner.open("/bots");
  await expect(owner.page.locator(".own-bots .badge")).toHaveText(["Paused", "Paused"]);

  await admin.open("/rankings");
  await expect(admin.page.locator(".medal")).toHaveCount(2);
  await expect(admin.page.locator(".medal[data-rank]")).toHaveCount(0);
  await admin.post("admin/ban", { id: "2", banned: "true" });
  await admin.open("/players/2");
  await expect(admin.page.locator(".standing")).not.toContainText("Rank");
});

test("Next keeps its place on the page, and a missing bot and a refused download each get a message", async ({ server, visitor }) => {
  const user = await visitor("author", { viewport: { width: 1366, height: 625 } });
  for (let number = 10; number < 52; number++) server.command("user", "add", `pupil${number}`);
  await user.open("/rankings");
  await user.link("Next").click();
  await expect(user.page.locator(".pager")).toContainText("Page 2");
  await expect(user.link("Next")).toBeInViewport();

  await user.open("/rankings/bots");
  await user.link("Go to my best bot").click();
  await expect(user.page.locator("main")).toContainText("You have no bot on the ladder.");

  await user.open("/settings");
  const isRefused = async () => (await user.page.request.get(`${server.url}/api/account/export`)).status() === 429;
  await expect.poll(isRefused, { intervals: [0] }).toBe(true);
  await user.page.locator(".your-data a").click();
  await expect(user.page.locator(".your-data").getByRole("alert")).toBeVisible();
});
