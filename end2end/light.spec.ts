// What works before the page bundle has come, or if it never does, and what the page holds on to.

import { UP } from "./support/board.ts";
import { expect, test } from "./support/test.ts";
import { furnish } from "./support/tour.ts";
import { PASSWORD, type Visitor } from "./support/visitor.ts";

/** Keeps the page bundle back until what it returns is called. */
async function holdBackTheBundle({ page }: Visitor): Promise<() => void> {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/browser_bg.wasm", (route) => released.then(() => route.continue()).catch(() => undefined));
  return release;
}

test("registering, signing in and the lists work before the bundle has come", async ({ server, visitor }) => {
  for (let number = 10; number < 40; number++) server.command("user", "add", `pupil${number}`);
  const early = await visitor();
  const { page } = early;
  await holdBackTheBundle(early);
  await page.goto(`${server.url}/register?next=/rankings`);
  await early.register("pupil10");
  await expect(page.getByRole("alert")).toContainText("taken");
  await early.register("early");
  await expect(page.locator(".ranking tbody tr").first()).toBeVisible();
  await early.link("Next").click();
  await expect(page.locator(".pager")).toContainText("Page 2");
  await page.getByRole("searchbox").fill("pupil17");
  await early.button("Search").click();
  await expect(page.locator(".ranking tbody tr")).toHaveCount(1);

  await page.locator(".user-menu summary").click();
  await early.button("Sign out").click();
  await early.link("Games").click();
  for (const [password, sign] of [["not the password", page.getByRole("alert")], [PASSWORD, page.getByText("There are no games")]] as const) {
    await page.getByLabel("Username").fill("early");
    await page.getByLabel("Password").fill(password);
    await early.button("Sign in").click();
    await expect(sign).toBeVisible();
  }
  await expect(page.locator("html[data-hydrated]")).toHaveCount(0);
});

for (const path of ["/login", "/register", "/rankings", "/games", "/tournaments/new", "/settings"]) {
  test(`what was typed on ${path} stays when the page wakes up`, async ({ server, visitor }) => {
    const typist = await visitor("typist");
    const release = await holdBackTheBundle(typist);
    await typist.page.goto(server.url + path);
    const fields = await typist.page.locator("input:is(:not([type]), [type=search], [type=password]):visible").all();
    expect(fields).not.toEqual([]);
    for (const field of fields) await field.fill("typed early");
    release();
    await typist.hydrated();
    for (const field of fields) await expect(field).toHaveValue("typed early");
  });
}

test("a list shows that it is loading, that it failed, and then that it is empty", async ({ visitor }) => {
  const user = await visitor("reader");
  const { page } = user;
  await user.open("/rankings");
  const asked = new Promise<() => Promise<void>>((resolve) => void page.route("**/api/tournaments/list*", (route) => resolve(() => route.abort()), { times: 1 }));
  await user.link("Tournaments").click();
  await expect(page.getByRole("status")).toHaveText("Loading…");
  await (await asked)();
  await expect(page.getByRole("alert")).toBeVisible();
  await user.button("Try again").click();
  await expect(page.locator(".empty")).toBeVisible();

  await page.route("**/split_workshop.wasm", (route) => route.abort(), { times: 1 });
  await user.link("Learn").click();
  await user.button("Try again").click();
  await expect(page.locator(".lesson h2")).toBeVisible();
  expect(user.complaints.splice(0).join()).toContain("Failed to fetch");
});

test("a board at rest draws nothing, and asks for no frames", async ({ visitor }) => {
  const guest = await visitor();
  await guest.countDrawings();
  await guest.open("/play/house/dfs?walls=0");
  const before = await guest.drawingsAtRest();
  await guest.press(UP);
  await guest.seesTurn(2);
  const after = await guest.drawingsAtRest();
  expect(after).toBeGreaterThan(before);
  const frames = await guest.page.evaluate(() => {
    let asked = 0;
    window.requestAnimationFrame = () => ++asked;
    return new Promise((resolve) => setTimeout(() => resolve(asked), 1500));
  });
  expect([frames, await guest.drawingsAtRest()]).toEqual([0, after]);
});

declare global {
  interface Window {
    /** The timers and frame requests that have neither run nor been cancelled. */
    pending: Set<string>;
  }
}

function trackTimers(): void {
  window.pending = new Set();
  type Start = (action: () => void, delay?: number) => number;
  const clock = window as unknown as Record<string, Start> & Record<`c${string}`, (id: number) => void>;
  for (const [start, cancel] of [["setTimeout", "clearTimeout"], ["setInterval", "clearInterval"], ["requestAnimationFrame", "cancelAnimationFrame"]] as const) {
    const [realStart, realCancel] = [clock[start]?.bind(window), clock[cancel]?.bind(window)];
    const ours: Start = (action, delay) => {
      const run = (...time: []) => {
        if (start !== "setInterval") window.pending.delete(`${start} ${id}`);
        action(...time);
      };
      const id = realStart?.(run, delay) ?? 0;
      window.pending.add(`${start} ${id}`);
      return id;
    };
    Object.assign(window, { [start]: ours, [cancel]: (id: number) => (window.pending.delete(`${start} ${id}`), realCancel?.(id)) });
  }
}

for (const [who, paths] of [
  ["a guest", ["/play", "/play/house/king", "/bots/new/edit?lesson=3", "/games/1", "/play/local"]],
  ["a user", ["/bots/1/edit", "/games", "/games/1", "/tournaments/1", "/bots/1", "/rankings", "/settings", "/admin", "/docs", "/play/house/dfs"]],
] as const) {
  test(`200 page changes by ${who} leave no listener, timer, frame loop or worker`, async ({ server, visitor }) => {
    test.slow();
    const user = await visitor("author");
    await furnish(server, user);
    const { page } = who === "a user" ? user : await visitor();
    await page.addInitScript(trackTimers);
    await page.goto(`${server.url}/nowhere`);
    await expect(page.locator("html[data-hydrated]")).toBeAttached();
    const tools = await page.context().newCDPSession(page);
    const go = async (path: string) => {
      const old = await page.$("main [data-page] > *, main > .panel");
      await page.evaluate((href) => {
        const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
        link.click();
        link.remove();
      }, path);
      await page.waitForFunction((it) => !it?.isConnected && document.querySelector("main h1") && !document.querySelector(".loading"), old);
      await old?.dispose();
    };
    const held = async () => {
      await tools.send("HeapProfiler.collectGarbage");
      const { jsEventListeners } = await tools.send("Memory.getDOMCounters");
      return { listeners: jsEventListeners, timers: await page.evaluate(() => [...window.pending]), workers: page.workers().length };
    };
    // A user has a socket on every page, and one timer checks that it is alive.
    const lasting = who === "a user" ? ["setInterval 1"] : [];
    // The first round loads the parts, and sets up what lasts as long as the app.
    for (const path of [...paths, "/nowhere"]) await go(path);
    await expect.poll(held).toMatchObject({ timers: lasting, workers: 0 });
    const first = await held();
    for (let change = 0; change < 200; change++) await go(paths[change % paths.length] ?? "");
    await go("/nowhere");
    await expect.poll(held).toMatchObject({ timers: lasting, workers: 0 });
    await expect.poll(async () => (await held()).listeners).toBeLessThanOrEqual(first.listeners);
  });
}
