import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { FrameLocator } from "@playwright/test";

import { expect, test } from "./support/test.ts";
import type { Visitor } from "./support/visitor.ts";

/** Shows the reader another site's page, with a frame in it. */
async function blog({ page }: Visitor, address: string, width = 420, height = 480): Promise<FrameLocator> {
  const html = `<!doctype html><iframe src="${address}" width="${width}" height="${height}"></iframe>`;
  const site = createServer((_, reply) => reply.setHeader("content-type", "text/html").setHeader("connection", "close").end(html));
  await once(site.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://localhost:${(site.address() as AddressInfo).port}`);
  site.close();
  return page.frameLocator("iframe");
}

test("another site's frame shows a game live and then as a replay, at any size, and no other page", async ({ server, visitor }) => {
  await server.stop();
  await server.start("--public");
  const [player, reader] = [await visitor("player"), await visitor()];
  const address = `${server.url}/embed/games/1`;
  await blog(reader, address);
  await player.open("/play");
  await player.page.locator(".practice").getByLabel("Inner walls").selectOption("0");
  await player.button("Play the bot").click();
  await expect(player.board).toBeVisible();

  const live = await blog(reader, address);
  await expect(live.locator(".embed")).toContainText("flood");
  await player.press((await player.game()).seat === "A" ? 0 : 2);
  await expect(live.locator(".embed")).toHaveAttribute("data-turn", "1");
  await expect(live.locator(".outcome")).toHaveText(/wins/);

  for (const [width, height] of [[420, 480], [700, 220], [200, 600], [120, 110]]) {
    const frame = await blog(reader, address, width, height);
    await expect(frame.locator(".embed")).toHaveAttribute("data-turn", "1");
    await expect(frame.locator("canvas")).toBeInViewport({ ratio: 0.99 });
    expect(await frame.locator("html").evaluate((it) => [it.scrollWidth, it.scrollHeight])).toEqual([width, height]);
    await expect(frame.locator("a[href]:not([target=_blank])")).toHaveCount(0);
  }
  await player.open("/games/1");
  await player.page.getByText("Embed in another site").click();
  await expect(player.page.getByRole("textbox")).toHaveValue(new RegExp(`<iframe src="${address}"`));

  const refused = await blog(reader, `${server.url}/games/1`);
  await expect.poll(() => reader.complaints.join()).toContain("frame-ancestors 'none'");
  await expect(refused.locator(".game")).toHaveCount(0);
  reader.complaints.length = 0;
});

test("a live embed says so while the server is down, and goes on afterwards", async ({ server, visitor }) => {
  await server.stop();
  await server.start("--public");
  const [player, reader] = [await visitor("player"), await visitor()];
  await player.open("/play");
  await player.page.locator(".practice").getByLabel("Inner walls").selectOption("0");
  await reader.open("/login");
  await player.button("Play the bot").click();
  await player.game();
  await reader.open("/embed/games/1");
  await expect(reader.page.locator(".embed")).toContainText("flood");
  await server.stop("SIGKILL");
  await expect(reader.page.getByText("The connection is lost")).toBeVisible();
  await server.start("--public");
  await player.game();
  await player.press(0);
  await expect(reader.page.locator(".embed")).toHaveAttribute("data-turn", "1");
  await expect(reader.page.getByText("The connection is lost")).toHaveCount(0);
});
