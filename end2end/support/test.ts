import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type BrowserContextOptions, test as base, expect } from "@playwright/test";

import { Server } from "./server.ts";
import { PASSWORD, Visitor } from "./visitor.ts";

interface Fixtures {
  server: Server;
  /** Brings in a guest or, given a name, someone who is signed in. Their console must stay clean. */
  visitor: (username?: string, options?: BrowserContextOptions) => Promise<Visitor>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find dependencies.
  server: async ({}, use) => {
    const data = mkdtempSync(join(tmpdir(), "kob-"));
    const server = new Server(data);
    await server.start();
    await use(server);
    await server.stop("SIGKILL");
    rmSync(data, { recursive: true });
  },

  visitor: async ({ browser, server }, use) => {
    const visitors: Visitor[] = [];
    await use(async (username, options) => {
      const context = await browser.newContext(options);
      const visitor = new Visitor(await context.newPage(), server);
      visitors.push(visitor);
      if (username) await visitor.post("account/register", { username, password: PASSWORD });
      return visitor;
    });
    const complaints = visitors.flatMap((visitor) => visitor.complaints);
    await Promise.all(visitors.map((visitor) => visitor.page.context().close()));
    expect(complaints).toEqual([]);
  },
});

export { expect };
