import { writeFileSync } from "node:fs";

import { nativeGame } from "./support/native.ts";
import { type OtherBrowser, isInstalled, startFirefox, startWebKit } from "./support/other-browsers.ts";
import { expect, test } from "./support/test.ts";
import { type KobRecord, PASSWORD } from "./support/visitor.ts";
import { course } from "./support/workshop.ts";

const BROWSERS = [["Firefox", "firefox-esr", startFirefox], ["WebKit", "WebKitWebDriver", startWebKit]] as const;

function helpers(browser: OtherBrowser, site: string) {
  const element = (selector: string) => `document.querySelector(${JSON.stringify(selector)})`;
  const sees = (selector: string, text = "") =>
    expect.poll(() => browser.evaluate(`${element(selector)}?.outerHTML ?? "nothing"`), { timeout: 60_000 }).toMatch(new RegExp(`^<.*${text}`, "s"));
  return {
    sees,
    click: (selector: string) => browser.evaluate(`String(${element(selector)}.click())`),
    open: async (path: string) => {
      await browser.open(site + path);
      await sees("html[data-hydrated] h1");
    },
    post: (endpoint: string, form: object) =>
      browser.evaluate(`fetch("/api/${endpoint}", { method: "POST", body: new URLSearchParams(${JSON.stringify(form)}) }).then((reply) => reply.text())`),
  };
}

for (const [name, program, start] of BROWSERS) {
  test(`${name} hydrates, steers, runs a lesson, and gets the same game as the server`, async ({ server }, info) => {
    test.skip(!isInstalled(program), `${program} is not installed`);
    const browser = await start(info.outputPath("profile"));
    const { open, sees, click, post } = helpers(browser, server.url);
    try {
      await open("/play/house/random?walls=0");
      await sees(".game[data-turn='1']");
      await browser.press("w");
      await sees(".game[data-turn='2']");

      await open("/learn");
      await sees(".cm-content", "choose");
      await click(".run-bar .btn-primary");
      await sees(".result", "Your bot lost");
      await click(".stuck .actions button");
      await click(".goal .check");
      await sees(".goal", "Passed");

      // It uses floats and random numbers, where browsers would differ first.
      const code = "fn choose(game) { let ways = game.safe_moves(); ways.sort(|a, b| (game.after(b, UP).sample(3, 9) - sin(game.after(a, UP).sample(3, 9))).sign()); ways.get(0) ?? UP }";
      await post("account/register", { username: "author", password: PASSWORD });
      await post("bots/create", { title: "Mine", code });
      await open("/bots/1/edit");
      await browser.evaluate(`String(window.kob.download = (_, text) => (window.record = text))`);
      await click(".run-bar .btn-primary");
      await sees(".stage[aria-busy=false] .result", "Your bot (won|lost)");
      await click(".stage aside .actions button");
      const played = JSON.parse(await browser.evaluate("window.record")) as KobRecord;
      writeFileSync(info.outputPath("bot.rhai"), code);
      const native = nativeGame(info.outputPath("game.jsonl"), info.outputPath("bot.rhai"), "house:flood", "--seed", "1");
      expect(course(played)).toEqual(course(native));
    } finally {
      await browser.close();
    }
  });
}
