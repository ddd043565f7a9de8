import { defineConfig } from "@playwright/test";

import tests from "./playwright.config.ts";

export default defineConfig(tests, { testMatch: "*.bench.ts", timeout: 600_000, workers: 1 });
