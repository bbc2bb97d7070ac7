import { defineConfig } from "@playwright/test";
import { executablePath } from "./tools/chromium.mjs";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/serve-site.ts",
  forbidOnly: Boolean(process.env.CI),
  reporter: "dot",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  // page.route cannot see what a service worker answers, so only offline.spec.ts allows one.
  use: { launchOptions: { executablePath }, serviceWorkers: "block", viewport: { width: 1440, height: 900 } },
});
