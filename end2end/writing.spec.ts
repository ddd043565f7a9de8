import { expect, test } from "./support/test.ts";
import { Visitor } from "./support/visitor.ts";
import { Workshop, houseBot } from "./support/workshop.ts";

const going = (way: string) => `fn choose(game) { ${way} }`;

test("the editor highlights, completes, explains, searches, and underlines errors as they are typed", async ({ visitor }) => {
  const user = await visitor("author");
  const [{ page }, shop] = [user, new Workshop(user)];
  await user.open("/bots/new/edit");
  const plainColour = await shop.at(".cm-content").evaluate((code) => getComputedStyle(code).color);
  await expect(page.locator(".cm-content span", { hasText: /^fn$/ }).first()).not.toHaveCSS("color", plainColour);
  await expect(async () => {
    await page.mouse.move(0, 0);
    await page.locator(".cm-content span", { hasText: /^area$/ }).hover();
    await expect(shop.at(".api-card")).toContainText("game.area(c)", { timeout: 2000 });
  }).toPass();

  await page.keyboard.press("Escape");
  await user.writeCode("fn choose(game) { game");
  await page.keyboard.type(".terr");
  await expect(shop.at(".cm-tooltip-autocomplete")).toContainText("territory");
  await expect(shop.at(".failure")).toContainText("Line 1");
  await expect(shop.at(".cm-lintRange-error, .cm-lintPoint-error")).toBeAttached();
  await shop.save(1);
  await expect(shop.status).toContainText("does not compile and cannot play");

  await user.writeCode(going("UP"));
  await expect(shop.at(".cm-matchingBracket")).toHaveText(["{", "}"]);
  await expect(shop.at(".failure, .cm-lintRange-error, .cm-lintPoint-error")).toHaveCount(0);
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.type("(");
  await expect(shop.code).toHaveValue(/\(}\)$/);
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("game");
  await expect(shop.at(".cm-searchMatch")).toHaveText("game");
});

test("code comes from a house bot or a file, and goes back to one", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, going("UP"));
  await shop.choose("Start from…", "king");
  await expect(shop.code).toHaveValue(houseBot("king"));
  await user.button("Undo").click();
  await expect(shop.code).toHaveValue(going("UP"));

  const code = `// 蛇\n${going("LEFT")}\n`;
  const upload = (buffer: Buffer) => user.page.getByLabel("Upload").setInputFiles({ name: "bot.rhai", mimeType: "text/plain", buffer });
  await upload(Buffer.from(`\ufeff${code.replaceAll("\n", "\r\n")}`));
  await expect(shop.code).toHaveValue(code);
  await upload(Buffer.from(`\ufeff${going("UP")}`, "utf16le"));
  await expect(user.page.getByRole("alert")).toContainText("not UTF-8");
  await upload(Buffer.alloc(64 * 1024 + 1, "/"));
  await expect(user.page.getByRole("alert")).toContainText("64 KiB");
  await user.writeCode(`${code}// more`);
  const asked = user.page.waitForEvent("dialog");
  await shop.choose("Start from…", "dfs");
  await (await asked).dismiss();
  expect(await shop.download("Download")).toEqual({ name: "Mine.rhai", text: `${code}// more` });
});

test("a draft survives a reload, another bot, a server that is down, an expired sign-in and a closed tab", async ({ server, visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, going("UP"));
  await user.writeCode(going("LEFT"));
  await user.reload();
  await expect(shop.at(".cm-content")).toHaveText(going("LEFT"));

  await shop.at(".user-menu summary").click();
  await user.link("My bots").click();
  await user.link("New bot").click();
  await expect(shop.code).toHaveValue(/most room/);
  await user.page.goBack();
  await user.link("Edit").click();
  await expect(shop.at(".cm-content")).toHaveText(going("LEFT"));
  await shop.work("Run");

  await server.stop();
  await user.writeCode(going("DOWN"));
  await user.button("Save").click();
  await expect(shop.status).toContainText("cannot be reached");
  await shop.work("Run");
  await expect(shop.turn).toHaveText("Turn 1: DOWN");
  await server.start();

  await user.page.context().clearCookies();
  await user.button("Save").click();
  await user.signIn("author");
  await expect(shop.at(".cm-content")).toHaveText(going("DOWN"));

  const later = new Workshop(new Visitor(await user.page.context().newPage(), server));
  await user.page.close();
  await later.user.open("/bots/1/edit");
  await expect(later.at(".cm-content")).toHaveText(going("DOWN"));
  await later.save(2);
  await later.user.reload();
  await expect(later.status).toHaveText("Saved as version 2");
  expect(await later.user.page.evaluate(() => localStorage.length)).toBe(0);
});

test("the next user of a computer cannot see or read a draft, and its author gets it back", async ({ server, visitor }) => {
  const [user] = [await visitor("author"), await visitor("next")];
  const shop = new Workshop(user);
  const switchTo = async (username: string) => {
    await user.signOut();
    await user.link("Sign in").click();
    await user.signIn(username);
    await shop.at(".user-menu summary").click();
    await user.link("My bots").click();
    await user.link("New bot").click();
  };
  await user.open("/bots/new/edit");
  const otherTab = new Visitor(await user.page.context().newPage(), server);
  await otherTab.open("/bots/new/edit");
  await user.writeCode("// my idea");
  await switchTo("next");
  await expect(otherTab.page).toHaveURL(/\/login/);
  await expect(shop.at(".cm-content")).toContainText("most room");
  const stored = await user.page.evaluate(() => Object.values(localStorage) as string[]);
  expect(stored.map((value) => `${value}${Buffer.from(value, "base64url").toString()}`.includes("my idea"))).toEqual([false]);
  await switchTo("author");
  await expect(shop.at(".cm-content")).toHaveText("// my idea");
});

test("two tabs keep a draft each, and saving from the stale one shows the conflict and keeps both", async ({ server, visitor }) => {
  const first = await Workshop.with(await visitor("author"), going("UP"));
  const second = new Workshop(new Visitor(await first.user.page.context().newPage(), server));
  await second.user.open("/bots/1/edit");
  await second.user.writeCode(going("LEFT"));
  await first.user.writeCode(going("DOWN"));
  await second.user.reload();
  await expect(second.code).toHaveValue(going("LEFT"));
  await first.save(2);

  await second.user.reload();
  await second.user.button("Save").click();
  await expect(second.at(".conflict")).toContainText(/Version 2 was saved from somewhere else.*DOWN.*LEFT/s);
  await second.user.button("Keep both: save mine after version 2").click();
  await expect(second.status).toHaveText("Saved as version 3");
  for (const [version, way] of [[2, "DOWN"], [3, "LEFT"]] as const) {
    expect(await first.user.get(`bots/version?id=1&version=${version}`)).toMatchObject({ code: going(way) });
  }
});

test("the editor and the worker load only on pages that use them", async ({ visitor }) => {
  const user = await visitor("author");
  await user.post("bots/create", { title: "Mine", code: going("UP") });
  const heavy = new Set<string>();
  user.page.context().on("request", (request) => /\/assets\/\w+\/(editor|worker)/.exec(request.url())?.slice(1).forEach((name) => heavy.add(name)));
  for (const path of ["/play", "/games", "/bots", "/bots/1", "/docs"]) await user.open(path);
  expect([...heavy]).toEqual([]);
  await user.open("/bots/1/edit");
  await expect.poll(() => [...heavy].sort()).toEqual(["editor", "worker"]);
});

test("a tab that did not change the description does not undo another's change to it", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, going("UP"));
  await user.post("bots/update", { id: "1", title: "Mine", description: "From elsewhere", code: going("UP"), base_version: "1" });
  await user.writeCode(going("LEFT"));
  await shop.save(2);
  expect(await user.get("bots/get?id=1")).toMatchObject({ description: "From elsewhere", code: going("LEFT") });
});

test("the checker warns as code is typed, and one click mends a mistake, in Chinese too", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, going("UP"));
  await user.writeCode(going("/* 🐍 */ if game.turn > 30 and true { game.safeMoves()[0] } else { UP }"));
  await expect(shop.at(".problems .failure")).toContainText("write && in place of and");
  await user.button("Fix it").click();
  await expect(shop.at(".problems .warning")).toContainText("Did you mean safe_moves()?");
  await user.button("中文").click();
  await shop.at(".cm-lintRange-warning").hover();
  await expect(shop.at(".cm-tooltip-lint")).toContainText("你是想写");
  await shop.at(".cm-diagnosticAction").click();
  await expect(shop.code).toHaveValue(going("/* 🐍 */ if game.turn > 30 && true { game.safe_moves()[0] } else { UP }"));
  await expect(shop.at(".problems .alert")).toHaveCount(0);

  await user.reload();
  await user.writeCode(going("0x"));
  await expect(shop.at(".problems .failure")).toContainText("无法识别这个数");
  await shop.at(".cm-content").press("ControlOrMeta+f");
  await expect(shop.at(".cm-search")).not.toContainText(/[a-z]/i);
  await user.button("English").click();
  await expect(user.page.getByPlaceholder("Find")).toBeVisible();
});

test("shortcuts work in a keyboard layout with no Latin letters", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = await Workshop.with(user, going("UP"));
  const press = (key: string, letter: string) =>
    shop.at(".cm-content").dispatchEvent("keydown", { key, code: `Key${letter}`, keyCode: letter.charCodeAt(0), ctrlKey: true });
  await user.writeCode(going("LEFT"));
  await press("ы", "S");
  await expect(shop.status).toHaveText("Saved as version 2");
  await press("ζ", "Z");
  await expect(shop.code).toHaveValue(going("UP"));
  await press("ㄹ", "F");
  await expect(shop.at(".cm-search")).toBeVisible();
});
