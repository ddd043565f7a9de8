// The pages' figures in docs/performance.md.

import { nativeGame } from "./support/native.ts";
import { test } from "./support/test.ts";
import { FOR_USERS, furnish } from "./support/tour.ts";

/** Over plain HTTP, as on a classroom's network, a browser takes only gzip. */
test("whole first visits, as they cross the network", async ({ server, visitor }) => {
  const author = await visitor("author");
  await furnish(server, author);
  const cookies = await author.page.context().cookies();
  const visits = [...["/login", "/docs", "/docs/bot-api", "/play", "/learn"].map((path) => [path, false] as const), ...FOR_USERS.map((path) => [path, true] as const)];
  for (const [path, isSignedIn] of visits) {
    const sizes = [];
    for (const host of ["127.0.0.1", "kob.example"]) {
      const { page } = await visitor();
      if (isSignedIn) await page.context().addCookies(cookies.map((cookie) => ({ ...cookie, domain: host })));
      const requests: Promise<{ responseHeadersSize: number; responseBodySize: number }>[] = [];
      page.context().on("requestfinished", (request) => requests.push(request.sizes()));
      await page.goto(server.url.replace("127.0.0.1", host) + path);
      await page.locator("html[data-hydrated]").waitFor();
      await page.waitForTimeout(1500);
      const bytes = (await Promise.all(requests)).reduce((sum, one) => sum + one.responseHeadersSize + one.responseBodySize, 0);
      sizes.push(`${(bytes / 1000).toFixed(0)} KB in ${requests.length} requests`);
      await page.close();
    }
    console.log(`${path}${isSignedIn ? ", signed in" : ""}: Brotli ${sizes.join(", gzip ")}`);
  }
});

function countFrames(ms: number): Promise<number> {
  const end = performance.now() + ms;
  return new Promise((resolve) => {
    const count = (frames: number) => requestAnimationFrame((now) => (now < end ? count(frames + 1) : resolve(frames)));
    count(0);
  });
}

for (const [screen, options] of [
  ["a desktop", { viewport: { width: 1440, height: 900 } }],
  ["a phone", { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true }],
] as const) {
  test(`a replay's frames on ${screen}, with the CPU slowed 4 times`, async ({ visitor }, info) => {
    const user = await visitor("viewer", options);
    const game = nativeGame(info.outputPath("game.jsonl"), "house:king", "house:strategist", "--seed", "1");
    await user.open("/games/open");
    await user.page.locator("input[type=file]").setInputFiles({ name: "game.json", mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(game)) });
    await user.page.locator("canvas").click();
    await (await user.page.context().newCDPSession(user.page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
    for (let round = 0; round < 3; round++) {
      await user.page.getByRole("slider").fill(String(game.a_steps.length - 30));
      const atRest = await user.page.evaluate(countFrames, 5000);
      await user.page.keyboard.press("Space");
      const moving = await user.page.evaluate(countFrames, 5000);
      console.log(`${screen}: ${moving} frames moving and ${atRest} at rest, ${(moving / atRest).toFixed(3)}`);
    }
  });
}
