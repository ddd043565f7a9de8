// The pages' figures in docs/performance.md.

import { nativeGame } from "./support/native.ts";
import { test } from "./support/test.ts";
import { FOR_GUESTS, FOR_USERS, furnish, visit } from "./support/tour.ts";

test("the page bundle that each page downloads, compressed", async ({ server, visitor }) => {
  const user = await visitor("author");
  await furnish(server, user);
  for (const path of new Set([...FOR_GUESTS, ...FOR_USERS])) {
    await visit(user, path);
    const files = await user.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    const bundle = files.filter((file) => /\/(loader|browser|parts|split|chunk)[^/]*$/.test(file));
    const sizes = ["br", "gzip"].map(async (encoding) => {
      const replies = await Promise.all(bundle.map((file) => fetch(file, { method: "HEAD", headers: { "accept-encoding": encoding } })));
      return `${encoding} ${(replies.reduce((sum, reply) => sum + Number(reply.headers.get("content-length")), 0) / 1000).toFixed(0)} KB`;
    });
    console.log(`${path}: ${bundle.length} files, ${(await Promise.all(sizes)).join(", ")}`);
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
