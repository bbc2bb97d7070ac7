// Has Playwright fetch its Chromium, unless the machine has one.

import { execSync } from "node:child_process";
import { executablePath } from "./chromium.mjs";

if (!executablePath) execSync("npx playwright install --only-shell chromium", { stdio: "inherit" });
