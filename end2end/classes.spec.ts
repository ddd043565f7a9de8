import { readFileSync } from "node:fs";

import { BROKEN, DISGUISED, ORIGINAL, type Slip, furnishClass, submit } from "./support/classroom.ts";
import { expect, test } from "./support/test.ts";
import { PASSWORD, type Visitor } from "./support/visitor.ts";

async function signInWithSlip(student: Visitor, slip: Slip, next: string): Promise<void> {
  await student.open(`/login?next=${encodeURIComponent(next)}`);
  await student.page.locator("[name=username]").fill(slip.username);
  await student.page.locator("[name=password]").fill(slip.password);
  await student.page.locator("main form").getByRole("button").click();
  await expect(student.page.locator("[name=new_password]")).toBeVisible();
  await student.page.locator("[name=password]").fill(slip.password);
  for (const field of await student.page.locator("[autocomplete=new-password]").all()) await field.fill(PASSWORD);
  await student.page.locator("main form").getByRole("button").click();
  await expect(student.page).toHaveURL((url) => url.pathname === next.split("?")[0]);
}

test("a class goes from a spreadsheet to a gradebook, with one extension and one copy found", async ({ server, visitor }) => {
  test.slow();
  const [teacher, student] = [await visitor("teacher", { timezoneId: "Asia/Shanghai" }), await visitor()];
  const { page } = teacher;
  server.command("user", "teacher", "teacher");
  await teacher.open("/classes");
  await page.getByLabel("Name of a new class").fill("Autumn");
  await teacher.button("Make the class").click();
  await page.getByLabel("Upload an .xlsx or CSV file").setInputFiles("end2end/files/roster.xlsx");
  await teacher.button("Import").click();
  await expect(page.locator(".slips .username")).toHaveText(["0071", "0072", "0073"]);
  const passwords = await page.locator(".slips .password").allInnerTexts();
  const [first, second, third] = passwords.map((password, index) => ({ username: `007${index + 1}`, password })) as [Slip, Slip, Slip];

  await teacher.link("Assignments").click();
  await expect(page.locator(".slips li")).toHaveCount(3);
  await teacher.link("New assignment").click();
  await page.getByLabel("Name", { exact: true }).fill("Beat random");
  await page.getByLabel("Brief").fill("Stay **alive**. <img src=x onerror=alert(1)>");
  await page.getByLabel("Starter code").fill(BROKEN);
  await page.getByLabel("flood").uncheck();
  await page.getByLabel("random").check();
  await page.getByLabel("Games against").fill("4");
  await page.getByLabel("Pass mark").fill("10");
  await expect(page.locator("form.panel")).toContainText("Asia/Shanghai");
  await teacher.button("Set the assignment").click();
  await expect(page.locator(".brief")).toHaveText("Stay alive. <img src=x onerror=alert(1)>");
  await expect(page.locator(".facts time")).toContainText("GMT+8");

  await submit(server, first, ORIGINAL);
  await submit(server, second, DISGUISED);
  await teacher.link("Marks").click();
  await expect(page.locator(".summary")).toContainText("Submitted: 2 of 3. Passed: 2.");
  await teacher.post("assignments/deadline", { id: "1", deadline: new Date(Date.now() + 1000).toISOString() });
  await signInWithSlip(student, third, "/assignments/1");
  await expect(student.page.locator(".own-mark")).toContainText("You submitted nothing", { timeout: 20_000 });
  await expect(student.button("Submit")).toHaveCount(0);

  await page.getByRole("row", { name: /0073/ }).getByRole("button").click();
  await page.getByLabel("This student's deadline").fill(new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 16));
  await teacher.confirm("Extend");
  await expect(page.getByRole("row", { name: /0073/ })).toContainText("Extended until");
  await student.reload();
  await student.button("Open my copy of the starter code").click();
  await expect(student.page.locator(".editor .cm-content")).toContainText("moves[3]");
  await student.link("Go and submit").click();
  await student.button("Submit").click();
  await expect(student.page.locator(".submissions .score")).toContainText("forfeited 4 of 4");
  await student.link("Debug its games").click();
  await student.page.locator(".submitted-games .lost").first().click();
  await expect(student.page.locator(".listing .sought")).toContainText("moves[3]");
  await student.link("Open it in the workshop").click();
  await expect(student.page.locator(".notes .failure")).toBeVisible();
  await student.writeCode("fn choose(game) { let best = UP; let most = -1; for way in game.safe_moves() { let n = game.area(game.me.head.step(way)); if n > most { most = n; best = way; } } best }");
  await student.link("Go and submit").click();
  await expect(student.page.locator(".submit")).toContainText("changes that are not saved");
  await student.link("Open it in the workshop").click();
  await expect(student.page.locator(".editor .cm-content")).toContainText("most");
  await student.button("Save").click();
  await expect(student.page.locator("[name=base_version]")).toHaveValue("2");
  await student.link("Go and submit").click();
  await student.button("Submit").click();
  await expect(student.page.locator(".submissions li")).toHaveCount(2);
  await expect(page.locator(".summary")).toContainText("Submitted: 3 of 3. Passed: 3.");
  await expect(student.page.locator(".own-mark")).toHaveCount(0);

  await teacher.link("Similarity").click();
  await expect(page.locator(".pairs li")).toHaveText([/0071.*0072.*100% in common/]);
  await teacher.link("Side by side").click();
  await teacher.reload();
  await expect(page.locator(".side-by-side mark").filter({ hasText: /fn (walls_beside|snug)/ })).toHaveCount(2);

  await teacher.link("Autumn").click();
  const download = page.waitForEvent("download");
  await teacher.link("Download CSV").click();
  const lines = readFileSync(await (await download).path(), "utf8").trim().split("\r\n");
  expect(lines.slice(1)).toEqual([1, 2, 3].map((number) => expect.stringMatching(`^007${number},"学生${number}","enrolled",[\\d.]+,"true","marked",0,".*Z",0$`) as unknown));
});

test("a roster's faults are named, and only the slips are printed", async ({ server, visitor }) => {
  const [teacher, known] = [await visitor("teacher"), await visitor("known")];
  const { page } = teacher;
  server.command("user", "teacher", "teacher");
  await teacher.post("classes/create", { name: "Autumn" });
  await teacher.open("/classes/1?tab=people");
  const upload = (name: string, buffer: Buffer) => page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer });
  await upload("roster.csv", Buffer.from([0xd1, 0xa7, 0xba, 0xc5, 0x0a, 0x31]));
  await expect(page.getByRole("alert")).toContainText("not UTF-8");
  await upload("roster.xlsx", Buffer.from("username"));
  await expect(page.getByRole("alert")).toContainText("not an .xlsx file");
  await upload("roster.csv", Buffer.from("\ufeff三班名单\r\n\r\n姓名;学号\r\n<b>小明</b>;007\r\n小红;known\r\n小刚;007\r\n"));
  await expect(page.locator(".roster tbody tr").first()).toContainText("The same username as row 4");
  await expect(teacher.button("Import")).toBeDisabled();
  await page.getByLabel("Paste cells").fill("<b>小明</b>\t007\n小红\tknown");
  await teacher.button("Preview").click();
  await page.getByRole("combobox", { name: "Column of usernames" }).selectOption({ value: "1" });
  await page.getByRole("combobox", { name: "Column of names" }).selectOption({ value: "0" });
  await expect(page.locator(".roster tbody")).toContainText("小红");
  await teacher.button("Import").click();
  await expect(page.locator(".slips li strong")).toHaveText(["<b>小明</b>"]);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".slips .password")).toBeVisible();
  await expect(page.locator(".roster")).toBeHidden();
  await page.emulateMedia({ media: "screen" });

  await teacher.link("Progress").click();
  await known.open("/classes");
  await known.link("Autumn").click();
  await expect(known.page.locator("main")).toContainText("see your username, your real name");
  await known.page.getByLabel("Your real name").fill("小红");
  await known.button("Join the class").click();
  await expect(page.locator(".class-grid tbody th")).toHaveText([/小明/, /小红/]);
});

test("in Chinese, a teacher finds a stuck student in the grid, runs their code and comments on a line", async ({ server, visitor }) => {
  const [teacher, student] = [await visitor("teacher", { locale: "zh" }), await visitor(undefined, { locale: "zh" })];
  const { page } = teacher;
  server.command("user", "teacher", "teacher");
  await teacher.post("classes/create", { name: "秋季" });
  const { students } = await teacher.post<{ students: [Slip, Slip] }>("classes/import", { id: "1", roster: "学号,姓名\n001,甲\n002,乙" });
  await teacher.open("/classes/1");
  await teacher.link("卡得最久的在前").click();
  await signInWithSlip(student, students[1], "/bots/new/edit?lesson=1");
  await student.writeCode("fn choose(game) {\n  1 / 0 +\n}");
  await student.page.locator(".goal .check").click();
  await expect(page.locator(".class-grid .trying")).toContainText("×1");
  await student.writeCode(BROKEN);
  await student.page.locator(".goal .check").click();
  await expect(page.locator(".class-grid .trying")).toContainText("! 0% ×2");
  await expect(page.locator(".class-grid tbody th")).toHaveText([/乙/, /甲/]);

  await page.locator(".class-grid .trying a").click();
  await page.locator(".run-bar .btn-primary").click();
  await expect(page.locator(".notes .failure")).toContainText("moves[3]");
  await teacher.button("评论第 3 行").click();
  await page.getByLabel("你的评语").fill("<i>不一定有四个</i>");
  await teacher.button("发送").click();
  await expect(page.locator(".line:has-text('moves[3]') + div.comment")).toContainText("<i>不一定有四个</i>");
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("draft")))).toEqual([]);
  await page.goBack();
  await expect(page.locator(".class-grid tbody th")).toHaveText([/乙/, /甲/]);

  await student.open("/classes/1");
  await student.link("第 1 课").click();
  await expect(student.page.locator(".listing .comment")).toContainText("不一定有四个");
});

test("staff override a mark and move the deadline, and an open page says when the server or the assignment has gone", async ({ server, visitor }) => {
  const teacher = await visitor("teacher");
  const { page } = teacher;
  server.command("user", "teacher", "teacher");
  await furnishClass(server, teacher);
  await teacher.open("/assignments/1");
  const row = page.getByRole("row", { name: /006/ });
  await row.getByRole("button").click();
  await page.getByLabel("Mark", { exact: true }).fill("80");
  await page.getByLabel("Why?").fill("Shown in class");
  await teacher.confirm("Override the mark");
  await expect(row).toContainText("80 PassedSet by staff: Shown in class");

  await teacher.button("Deadline and late work").click();
  await page.getByRole("dialog").locator("[name=deadline]").fill(new Date(Date.now() - 2 * 86_400_000).toISOString().slice(0, 16));
  await page.getByLabel("Admit late work").check();
  await teacher.confirm("Save");
  await expect(page.getByRole("row", { name: /001/ })).toContainText("late");

  await server.stop();
  await expect(page.getByRole("alert").first()).toBeVisible();
  await server.start();
  await expect(page.getByRole("alert")).toHaveCount(0, { timeout: 20_000 });
  await teacher.post("assignments/delete", { id: "1" });
  await expect(page.getByRole("alert").first()).toBeVisible();
});

test("a link to join leads through registering, and the class's tournament needs no other", async ({ server, visitor }) => {
  const [teacher, student] = [await visitor("teacher"), await visitor()];
  server.command("user", "teacher", "teacher");
  const { key } = await teacher.post<{ key: string }>("classes/create", { name: "Autumn" });
  await teacher.open("/classes/1?tab=competition");
  await teacher.link("New tournament").click();
  await teacher.page.getByLabel("Name", { exact: true }).fill("Class cup");
  await teacher.button("Create").click();

  await student.open(`/classes/1?key=${key}`);
  await student.page.locator("main").getByRole("link").click();
  await student.register("joiner");
  await student.page.getByLabel("Your real name").fill("小明");
  await student.button("Join the class").click();
  await student.link("Class cup").click();
  await expect(student.link("Write a bot")).toBeVisible();

  await teacher.open("/classes/1?tab=settings");
  await teacher.button("Archive the class").click();
  await teacher.button("Delete the class").click();
  await teacher.confirm("Delete the class");
  await expect(teacher.page.locator(".empty")).toContainText("You are in no class");
});
