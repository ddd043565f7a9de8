import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TestInfo } from "@playwright/test";

import { nativeGame, positions } from "./support/native.ts";
import { KOB } from "./support/server.ts";
import { expect, test } from "./support/test.ts";
import type { Visitor } from "./support/visitor.ts";
import { inAWorker } from "./support/worker.ts";
import { course, Workshop } from "./support/workshop.ts";

const inCheckout = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const PATH = `${dirname(KOB)}:${process.env.PATH}`;

function emptyFolder(info: TestInfo): string {
  mkdirSync(info.outputDir, { recursive: true });
  return info.outputDir;
}

/** The shell block of the manual that has these words. */
function fromTheManual(words: string): string {
  const blocks = readFileSync(inCheckout("docs/languages.md"), "utf8").split("```sh\n").slice(1);
  return blocks.map((block) => block.split("```")[0] ?? "").find((block) => block.includes(words)) ?? "false";
}

/** The starter, built with `body` at the top of `choose`. */
function cppModule(folder: string, body: string): string {
  execFileSync(KOB, ["new", "cpp", folder]);
  const source = join(folder, "bot.cpp");
  writeFileSync(source, `#include <cmath>\n#include <ctime>\n${readFileSync(source, "utf8").replace("    int best", `${body}\n    int best`)}`);
  execFileSync("make", ["bot.wasm"], { cwd: folder });
  return join(folder, "bot.wasm");
}

function assemble(file: string, folder: string): string {
  const module = join(folder, "hostile.wasm");
  execFileSync("wat2wasm", ["--enable-multi-memory", inCheckout(`tests/hostile_modules/${file}`), "-o", module]);
  return module;
}

async function upload(user: Visitor, site: string, module: string): Promise<string> {
  const reply = await user.page.request.post(`${site}/api/bots/module`, { data: readFileSync(module) });
  return ((await reply.json()) as { code: string }).code;
}

async function environmentOf(user: Visitor, site: string): Promise<NodeJS.ProcessEnv> {
  const { token } = await user.post<{ token: string }>("tokens/create", { name: "Laptop", scope: "bots" });
  return { ...process.env, PATH, KOB_SERVER: site, KOB_TOKEN: token };
}

test("following the manual, a C++ bot is placed on the ladder", async ({ visitor, server }, info) => {
  const user = await visitor("author");
  execFileSync("bash", ["-ec", fromTheManual("kob new cpp")], { cwd: emptyFolder(info), env: await environmentOf(user, server.url) });
  const state = async () => (await user.get<{ ladder: { state: string } }>("bots/profile?id=1")).ladder.state;
  await expect.poll(state, { timeout: 100_000 }).toMatch(/^settl/);
  await user.open("/rankings/bots");
  await expect(user.page.getByRole("row", { name: /author/ }).locator(".kind")).toHaveText("wasm");
});

test("following the manual, a Python bot on another process beats a person", async ({ visitor, server }, info) => {
  const [author, person] = [await visitor("author"), await visitor("person")];
  const shell = spawn("bash", ["-ec", fromTheManual("kob new python")], { cwd: emptyFolder(info), env: await environmentOf(author, server.url), detached: true });
  let terminal = "";
  shell.stdout.on("data", (text) => (terminal += String(text)));
  try {
    await expect.poll(() => terminal, { timeout: 60_000 }).toContain("is online");
    await person.open("/bots");
    await expect(person.page.locator(".partners .kind")).toHaveText("remote · online");
    await person.link("Play against it").click();
    await person.button("Play the bot").click();
    const { seat } = await person.game();
    await expect(person.page.locator(".player-card .kind")).toHaveText("remote");
    // Into the border.
    await person.press(seat === "A" ? 3 : 1);
    await expect(person.result).toContainText("You lose");
    await expect.poll(() => terminal).toMatch(/Won as (blue|red) against person, by a crash/);
  } finally {
    if (shell.pid && shell.exitCode === null) {
      process.kill(-shell.pid, "SIGTERM");
      await once(shell, "exit");
    }
  }
  await expect.poll(async () => (await author.get<{ online: boolean }>("bots/profile?id=1")).online).toBe(false);
  await author.open("/bots/1");
  await expect(author.page.locator(".kind")).toHaveText("remote · offline");
  await expect(author.page.locator("pre")).toContainText("kob connect");
  await author.link("Edit").click();
  await author.page.getByLabel("Description").fill("At home");
  await new Workshop(author).save(1);
});

test("a module is uploaded, debugged, pinned, compared and restored, and its runtime loads only then", async ({ visitor }, info) => {
  const first = cppModule(join(emptyFolder(info), "first"), `print("turn " + std::to_string(game.turn)); mark(game.me.head, "here"); remember("plan");`);
  const user = await visitor("author");
  const fetched: string[] = [];
  user.page.context().on("request", (request) => fetched.push(request.url()));
  const workshop = await Workshop.with(user, "fn choose(game) { UP }");
  await workshop.work("Run");
  expect(fetched.filter((url) => url.includes("module"))).toEqual([]);

  const picker = user.page.locator("input[type=file]").first();
  await picker.setInputFiles({ name: "bot.py", mimeType: "text/plain", buffer: Buffer.from("print(0)") });
  await expect(workshop.at(".alert-danger")).toContainText("kob connect");
  await picker.setInputFiles(first);
  await expect(workshop.at(".no-editor")).toContainText("A WebAssembly module of");
  await workshop.work("Run");
  expect(fetched.some((url) => url.endsWith("module-worker_bg.wasm"))).toBe(true);
  const record = await workshop.record();
  expect(course(record)).toEqual(course(nativeGame(info.outputPath("game.jsonl"), first, "house:flood", "--seed", String(record.seed))));
  await workshop.seek(2);
  await expect(workshop.at(".log")).toHaveText("turn 2");
  await expect(workshop.at(".marks")).toContainText("here");
  await expect(workshop.at(".memory")).toContainText("plan");
  await user.button("Pin as a test").click();
  await user.page.getByRole("checkbox", { name: "UP" }).check();
  await workshop.at(".tab form button.btn-primary").click();
  await expect(user.page.getByRole("button", { name: /^Tests/ })).toContainText("1");

  const other = await user.page.context().newPage();
  await other.goto(user.page.url());
  await user.page.getByLabel("Upload a new version").setInputFiles(assemble("use_a_socket.wat", info.outputDir));
  await expect(workshop.at(".problems")).toContainText("wasi_snapshot_preview1.sock_accept");
  await other.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(other.locator(".problems")).toContainText("sock_accept");
  await other.close();
  await user.reload();
  await user.button("History").click();
  await user.page.getByRole("button", { name: /^Version 1/ }).click();
  await user.button("Restore version 1").click();
  await expect(workshop.status).toContainText("Saved as version 3");
  await expect(workshop.at(".problems")).toBeEmpty();

  await user.button("Is it better?").click();
  await user.page.getByLabel("The draft against").selectOption({ label: "Version 1" });
  await workshop.at(".tab button.btn-primary").click();
  await expect(workshop.at(".tab")).toContainText(/[1-9]\d* won/);
});

test("the pages with an upload button render every time", async ({ visitor, server }, info) => {
  const user = await visitor("author");
  const code = await upload(user, server.url, assemble("use_a_socket.wat", emptyFolder(info)));
  const { id } = await user.post<{ id: number }>("bots/create", { title: "Module", code });
  // A value that must stay on one thread fails only when a request happens to change threads.
  for (let round = 0; round < 20; round++) {
    const replies = await Promise.all(["/bots", `/bots/${id}/edit`].map((path) => user.page.request.get(server.url + path)));
    expect(replies.map((reply) => reply.status())).toEqual([200, 200]);
  }
});

test("a module that watches the clock gives the same moves, counts and memory natively and in Chromium", async ({ visitor, server }, info) => {
  const thinking = `double sum = 0; while (clock() < CLOCKS_PER_SEC / 50) sum += std::sin(random(1000)); remember(std::to_string(sum));`;
  const module = cppModule(emptyFolder(info), thinking);
  const lines = positions(nativeGame(info.outputPath("game.jsonl"), module, "house:dfs", "--seed", "7"));
  const answers = execFileSync(KOB, ["bot", module, "--json", "--seed", "9"], { input: lines.join("\n"), encoding: "utf8" });
  const native = answers.trim().split("\n").map((line) => JSON.parse(line) as { direction: number; ops: number; this: unknown });
  expect(native[0]?.ops).toBeGreaterThan(20_000);

  const user = await visitor("author");
  await user.open("/docs");
  const played = await inAWorker(user.page, { code: await upload(user, server.url, module), seed: 9, budget: 1_000_000, lines });
  const inChromium = played.map(({ report }) => [report.choice.Ok, report.ops, JSON.parse(report.memory ?? "{}") as unknown]);
  expect(inChromium).toEqual(native.map((turn) => [turn.direction, turn.ops, turn.this]));
});

test("every hostile module ends in the browser as it does on the server", async ({ visitor, server }, info) => {
  const user = await visitor("author");
  await user.open("/docs");
  const lines = positions(nativeGame(info.outputPath("game.jsonl"), "house:flood", "house:flood")).slice(0, 1);
  for (const file of readdirSync(inCheckout("tests/hostile_modules"))) {
    const fate = /Ends in: (\w+)/.exec(readFileSync(inCheckout(`tests/hostile_modules/${file}`), "utf8"))?.[1];
    const code = await upload(user, server.url, assemble(file, emptyFolder(info)));
    const [played] = await inAWorker(user.page, { code, seed: 1, budget: 20_000, lines });
    const problem = played?.report.choice.Err?.problem ?? "";
    expect(typeof problem === "string" ? problem : Object.keys(problem)[0], file).toBe(fate);
  }
});
