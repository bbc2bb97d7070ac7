// screenshot.mjs SITE FILE: writes the README's picture of the playground.

import { chromium } from "@playwright/test";
import { executablePath } from "./chromium.mjs";
import { serve } from "./server.mjs";

const [site, path] = process.argv.slice(2);
const server = await serve(site, 0);
const browser = await chromium.launch({ executablePath, args: ["--disable-lcd-text"] });
const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
await page.goto(server.url);
await page.waitForSelector('.output[aria-busy="false"]');
await page.getByRole("button", { name: "Files and options" }).click();
await page.locator(".input .cm-line", { hasText: "name: payments" }).click({ position: { x: 400, y: 10 } });
await page.mouse.move(0, 0);
await page.waitForSelector(".output .lit");
await page.screenshot({ path });
await browser.close();
await server.stop();
