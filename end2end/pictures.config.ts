import { defineConfig } from "@playwright/test";

import tests from "./playwright.config.ts";

export default defineConfig(tests, { testMatch: "*.pictures.ts", timeout: 600_000 });
