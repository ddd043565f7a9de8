import { expect } from "@playwright/test";

import { furnishClass } from "./classroom.ts";
import { playToTheEnd } from "./finals.ts";
import type { Server } from "./server.ts";
import type { Visitor } from "./visitor.ts";
import { houseBot } from "./workshop.ts";

export const FOR_GUESTS = ["/play", "/play/local", "/play/house/king", "/bots/new/edit?lesson=2", "/docs", "/docs/bot-api", "/docs/languages", "/login", "/register", "/nowhere", "/embed/games/1"];
export const FOR_USERS = [
  ...["/play", "/games", "/games/open", "/games/1?turn=20", "/games/999999", "/rankings", "/rankings/bots", "/players/1"],
  ...["/bots", "/bots/new", "/bots/1", "/bots/1/edit", "/bots/house:king", "/settings", "/admin"],
  ...["/tournaments", "/tournaments/new", "/tournaments/1", "/tournaments/1/show", "/tournaments/1/match/1/2", "/tournaments/2", "/tournaments/2/show", "/screen", "/classes", "/password"],
  ...["progress", "assignments", "people", "competition", "settings"].map((tab) => `/classes/1?tab=${tab}`),
  ...["marks", "similarity&pair=1-3", "edit"].map((tab) => `/assignments/1?tab=${tab}`),
  ...["/assignments/new?class=1", "/submissions/2"],
];

/**
 * Gives every page of the tour something to show, and returns the one whose address varies. The user
 * must be the site's first, and becomes its admin.
 */
export async function furnish(server: Server, user: Visitor): Promise<string> {
  const { username } = await user.get<{ username: string }>("account/me");
  await server.stop();
  server.command("user", "admin", username);
  await server.start("--public");
  await user.post("bots/create", { title: "Roomy", description: "Goes where there is most room.", code: houseBot("flood") });
  await furnishClass(server, user);
  const deadline = new Date(Date.now() + 3_600_000).toISOString();
  const { key } = await user.post<{ key: string }>("tournaments/create", { name: "Autumn cup", deadline, games_per_pairing: "2", house: "random,dfs" });
  await user.post("tournaments/enter", { id: "1", key, bot: "1" });
  await user.post("tournaments/start", { id: "1" });
  await expect.poll(async () => (await user.get<{ total: number }>("games/list")).total, { timeout: 60_000 }).toBe(6);
  await user.post("tournaments/create", { name: "Winter cup", deadline, games_per_pairing: "2", format: "knockout", house: "random,flood,dfs", holds_results: "true" });
  await user.post("tournaments/enter", { id: "2", bot: "1" });
  await playToTheEnd(user, { id: 2, key: "" });

  await user.open("/play");
  await user.page.locator(".friend button").click();
  const link = user.page.locator("input[readonly]");
  await expect(link).toHaveValue(/challenge/);
  return new URL(await link.inputValue()).pathname;
}

/** Opens a page, and waits until nothing on it is still loading. */
export async function visit(who: Visitor, path: string): Promise<void> {
  await who.open(path);
  await expect(who.page.locator(".loading, .board.vacant")).toHaveCount(0);
  if (await who.page.locator(".editor:not(.listing)").count()) await expect(who.page.locator(".editor .cm-editor")).toBeVisible();
}
