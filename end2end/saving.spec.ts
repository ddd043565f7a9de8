// Saving from several tabs, and over a network that fails.

import type { Server } from "./support/server.ts";
import { expect, test } from "./support/test.ts";
import { Visitor } from "./support/visitor.ts";
import { Workshop } from "./support/workshop.ts";

const going = (way: string) => `fn choose(game) { ${way} }`;

async function anotherTab({ user }: Workshop, server: Server, path = "/bots/1/edit"): Promise<Workshop> {
  const tab = new Visitor(await user.page.context().newPage(), server);
  await tab.open(path);
  return new Workshop(tab);
}

const field = ({ user }: Workshop, name: string) => user.page.getByLabel(name, { exact: true });

test("changes to different fields merge, through a reload too, and a stale tab catches up", async ({ server, visitor }) => {
  const a = await Workshop.with(await visitor("author"), going("UP"));
  const b = await anotherTab(a, server);
  await b.user.writeCode(going("LEFT"));
  await field(a, "Title").fill("Renamed");
  await a.save(1);
  await b.user.reload();
  await b.save(2);
  await expect(field(b, "Title")).toHaveValue("Renamed");

  await field(a, "Description").fill("Goes left");
  await a.save(2);
  await expect(a.code).toHaveValue(going("LEFT"));
  expect(await a.user.get("bots/get?id=1")).toMatchObject({ title: "Renamed", description: "Goes left", code: going("LEFT") });
  await b.user.page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(field(b, "Description")).toHaveValue("Goes left");
});

test("a field that was changed in both tabs is a conflict, and taking theirs keeps the other changes", async ({ server, visitor }) => {
  const a = await Workshop.with(await visitor("author"), going("UP"));
  const b = await anotherTab(a, server);
  await field(a, "Description").fill("From A");
  await a.save(1);
  await field(b, "Description").fill("From B");
  await b.user.writeCode(going("LEFT"));
  await b.user.button("Save").click();
  await expect(b.at(".conflict")).toContainText("also changed somewhere else, to “From A”");
  await b.user.button("Take theirs").click();
  await b.save(2);
  expect(await a.user.get("bots/get?id=1")).toMatchObject({ description: "From A", code: going("LEFT") });
});

test("a second tab only offers the first one's draft, which never replaces newer saves unasked", async ({ server, visitor }) => {
  const a = await Workshop.with(await visitor("author"), going("UP"));
  await a.user.writeCode(going("DOWN"));
  const b = await anotherTab(a, server);
  await expect(b.at(".offer")).toContainText("other unsaved changes to “Mine”");
  await expect(b.code).toHaveValue(going("UP"));
  for (const [version, way] of [[2, "LEFT"], [3, "RIGHT"]] as const) {
    await b.user.writeCode(going(way));
    await b.save(version);
  }
  await b.user.reload();
  await expect(b.status).toHaveText("Saved as version 3");
  await a.user.reload();
  await expect(a.code).toHaveValue(going("DOWN"));
  await expect(a.at(".conflict")).toContainText("Version 3");
});

test("the draft of a deleted bot can be saved as a new one, from its tab or later", async ({ server, visitor }) => {
  const a = await Workshop.with(await visitor("author"), going("UP"));
  const b = await anotherTab(a, server);
  await a.user.writeCode(going("DOWN"));
  await b.user.writeCode(going("LEFT"));
  await a.user.post("bots/delete", { id: "1" });
  await a.user.button("Save").click();
  await a.user.button("Save as a new bot").click();
  await expect(a.user.page).toHaveURL(/\/bots\/2\/edit$/);
  expect(await a.user.get("bots/get?id=2")).toMatchObject({ code: going("DOWN") });

  await b.user.reload();
  await b.user.link("Open the unsaved changes in a new bot").click();
  await b.user.button("Open them here").click();
  await expect(b.code).toHaveValue(going("LEFT"));
});

test("a first save whose reply is lost makes one bot", async ({ visitor }) => {
  const user = await visitor("author");
  const shop = new Workshop(user);
  await user.open("/bots/new/edit");
  await user.page.route("**/api/bots/create", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await user.writeCode(going("LEFT"));
  await user.button("Save").click();
  await expect(shop.status).toContainText("cannot be reached");
  await user.writeCode(going("DOWN"));
  await user.button("Save again").click();
  await expect(shop.status).toHaveText("Saved as version 2");
  expect(await user.get("bots/list")).toMatchObject({ total: 1, items: [{ code: going("DOWN") }] });
});

test("a save that hangs gives up, and can be tried again", async ({ visitor }) => {
  const user = await visitor("author");
  await user.page.clock.install();
  const shop = await Workshop.with(user, going("UP"));
  await user.page.route("**/api/bots/update", () => undefined, { times: 1 });
  await user.writeCode(going("LEFT"));
  const sent = user.page.waitForRequest("**/api/bots/update");
  await user.button("Save").click();
  await sent;
  await user.page.clock.fastForward(21_000);
  await user.button("Save again").click();
  await expect(shop.status).toHaveText("Saved as version 2");
});
