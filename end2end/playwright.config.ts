import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../test-results",
  // Live games have real clocks, so no more browsers run at once than a small machine has cores.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    locale: "en-GB",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.KOB_CHROMIUM ?? chromiumOnPath(),
      args: [
        ...["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
        // An unoptimised bundle has a great many functions, and a page calls few of them.
        "--js-flags=--wasm-lazy-validation",
        // A browser trusts loopback as it does HTTPS. Under this name it does not.
        ...["--host-resolver-rules=MAP kob.example 127.0.0.1", "--no-proxy-server"],
      ],
    },
  },
});

/** Without one, Playwright uses the browser that it downloads itself. */
function chromiumOnPath(): string | undefined {
  return execFileSync("sh", ["-c", "command -v chromium || true"], { encoding: "utf8" }).trim() || undefined;
}
