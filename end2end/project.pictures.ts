// The pictures that are kept in the repository.

import { readFileSync } from "node:fs";

import { furnishClass } from "./support/classroom.ts";
import { createTournament, enterAll, playToTheEnd } from "./support/finals.ts";
import { expect, test } from "./support/test.ts";
import { furnish, visit } from "./support/tour.ts";
import { Workshop, houseBot } from "./support/workshop.ts";

const viewport = { width: 1280, height: 720 };

test("project: the icons, from the logo", async ({ page }) => {
  // A phone may cut an icon down to its middle circle, so the logo stands on more grass.
  const grass = "repeating-conic-gradient(#a2d149 0 25%, #aad751 0 50%)";
  await page.setContent(`<body style="margin: 0; padding: 14%; background: ${grass}">${readFileSync("public/favicon.svg", "utf8")}`);
  for (const side of [192, 512]) {
    await page.setViewportSize({ width: side, height: side });
    await page.screenshot({ path: `public/icon-${side}.png` });
  }
});

for (const [locale, path] of [["en", "docs/pictures/home.png"], ["zh", "docs/pictures/home-zh.png"]]) {
  test(`project: the first screen, ${locale}`, async ({ visitor }) => {
    const guest = await visitor(undefined, { viewport, locale });
    await guest.open("/play");
    await expect(guest.page.locator(".exhibition .board")).toHaveAttribute("data-played", /^2[4-9]$/, { timeout: 120_000 });
    await guest.page.screenshot({ path });
  });
}

test("project: a lesson, the workshop and a replay", async ({ server, visitor }) => {
  const user = await visitor("author", { viewport: { width: 1440, height: 810 } });
  await furnish(server, user);
  await user.button("Cancel").click();
  const { items } = await user.get<{ items: { id: number; turns: number }[] }>("games/list");
  const [longest] = items.toSorted((a, b) => b.turns - a.turns);
  await visit(user, `/games/${longest?.id}?turn=30`);
  await user.page.screenshot({ path: "docs/pictures/replay.png" });

  await visit(user, "/bots/new/edit?lesson=3");
  await user.button("Check my bot").click();
  await expect(user.page.locator(".goal")).toContainText("Not yet");
  await user.page.locator(".tally [data-counts=false]").first().click();
  await new Workshop(user).settled();
  await user.page.screenshot({ path: "docs/pictures/lesson.png" });

  await user.page.emulateMedia({ colorScheme: "dark" });
  const talkative = houseBot("flood").replace("        // A random", "        mark(next, room);\n        print(`${next} leaves ${room} cells`);\n$&");
  const shop = await Workshop.with(user, talkative);
  await shop.choose("Opponent", "dfs");
  await shop.work("Run");
  await shop.seek(22);
  await user.page.getByLabel("Territory").check();
  await user.page.screenshot({ path: "docs/pictures/workshop.png" });
});

for (const [locale, ending] of [["en", ""], ["zh", "-zh"]]) {
  test(`project: teaching, ${locale}`, async ({ server, visitor }) => {
    const teacher = await visitor("teacher", { viewport: { width: 1200, height: 640 }, locale });
    const { page } = teacher;
    const take = (name: string) => page.screenshot({ path: `docs/pictures/class-${name}${ending}.png` });
    server.command("user", "teacher", "teacher");
    await furnishClass(server, teacher, locale);

    await visit(teacher, "/classes/1?tab=people");
    await page.locator("input[type=file]").setInputFiles("end2end/files/roster.xlsx");
    await expect(page.locator(".roster tbody tr")).toHaveCount(3);
    await page.locator(".roster").screenshot({ path: `docs/pictures/class-roster${ending}.png` });
    await visit(teacher, "/classes/1?sort=stuck");
    await take("grid");
    const text = locale === "zh" ? "一定有四个安全的方向吗？" : "Are there always four safe moves?";
    await teacher.post("classes/comment", { id: "1", user: "3", topic: "1", line: "3", text });
    await visit(teacher, "/submissions/2?submission=2&maps=practice&number=0");
    await expect(page.locator(".notes .failure")).toBeVisible();
    await take("work");
    await visit(teacher, "/assignments/1");
    await take("marks");
    await visit(teacher, "/assignments/1?tab=similarity&pair=1-3");
    await page.locator(".similarity").screenshot({ path: `docs/pictures/class-similarity${ending}.png` });
  });
}

for (const [locale, path] of [["en", "docs/pictures/show.png"], ["zh", "docs/pictures/show-zh.png"]]) {
  test(`project: the show, ${locale}`, async ({ server, visitor }) => {
    const user = await visitor("organiser", { viewport, locale });
    const made = await createTournament(user, { name: locale === "zh" ? "冬季杯" : "Winter cup", format: "knockout", holds_results: "true" });
    const nicknames = ["Adder", "Boa", "Cobra", "Garter", "Krait", "Mamba", "Python", "Racer", "Rattler", "Sidewinder", "Taipan", "Viper", "Whipsnake"];
    await enterAll(server, made, nicknames.map((nickname, index) => ({ nickname, title: nickname, code: houseBot(index % 3 ? "flood" : "random") })));
    await playToTheEnd(user, made);
    for (const [step, to] of ["next_round", "next", "next", "next", "next"].entries()) await user.post("tournaments/move_show", { id: "1", step: String(step), to });
    await visit(user, "/tournaments/1/show");
    await user.page.screenshot({ path });
  });
}
