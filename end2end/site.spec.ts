import { expect, test } from "./support/test.ts";
import { PASSWORD } from "./support/visitor.ts";

const BOT = { title: "Up", description: "", code: "fn choose(game) { UP }" };

test("the navbar marks the current page, and navigates and translates without a reload", async ({ visitor }) => {
  const user = await visitor("reader");
  await user.open("/play");
  let loads = 0;
  user.page.on("load", () => loads++);
  for (const name of ["Games", "Rankings", "Play"]) {
    await user.page.locator(".site-nav").getByRole("link", { name, exact: true }).click();
    await expect(user.page.locator(".site-nav .nav-link[aria-current=page]")).toHaveText(name);
    await expect(user.page).toHaveTitle(`${name} · King of Bots`);
  }
  await user.button("中文").click();
  await expect(user.button("English")).toBeVisible();
  expect(loads).toBe(0);
  await user.reload();
  await expect(user.page.locator("html")).toHaveAttribute("lang", "zh");
});

test("a wrong password keeps what was typed, and signing out locks the door", async ({ visitor }) => {
  await visitor("Reader");
  const user = await visitor();
  await user.open("/rankings");
  await user.page.getByLabel("Username").fill("reader");
  await user.page.getByLabel("Password").fill("not the password");
  await user.button("Sign in").click();
  await expect(user.page.getByRole("alert")).toContainText("password");
  await user.page.getByLabel("Password").fill(PASSWORD);
  await user.button("Sign in").click();
  await expect(user.page).toHaveURL(/\/rankings$/);

  await user.page.locator(".user-menu summary").click();
  await user.button("Sign out").click();
  await expect(user.link("Sign in")).toBeVisible();
  await expect(user.page).toHaveURL(/\/play$/);
  await user.open("/bots");
  await expect(user.page).toHaveURL(/\/login\?next=/);
});

test("a bot's text stays text, and deleting it asks first", async ({ visitor }) => {
  const user = await visitor("author");
  const markup = `</textarea></script><img src=x onerror="console.error('ran')">&amp;`;
  const code = `\n// ${markup}\n${BOT.code}`;
  await user.post("bots/create", { title: markup, description: markup, code });
  await user.open("/bots/1/edit");
  await expect(user.page.getByLabel("Title")).toHaveValue(markup);
  await expect(user.page.locator("textarea[name=code]")).toHaveValue(code);
  await user.open("/bots/1");
  await expect(user.page).toHaveTitle(`${markup} · King of Bots`);
  await expect(user.page.locator("h1")).toHaveText(markup);

  const dialog = user.page.getByRole("dialog");
  await user.button("Delete").click();
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await user.button("Delete").click();
  await dialog.getByRole("button", { name: "Delete" }).click();
  await expect(user.page.getByText("You have no bots yet")).toBeVisible();
});
