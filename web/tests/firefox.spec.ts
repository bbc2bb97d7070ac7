// Playwright drives only its own build of Firefox, so Puppeteer drives the installed one.

import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { onPath } from "../tools/chromium.mjs";
import { shopArchive, site } from "./app";

const executablePath = process.env.FIREFOX || onPath("firefox-esr", "firefox");

test("in Firefox, a chart is opened, edited, followed, fixed and there after a reload", async () => {
  test.skip(!executablePath && process.env.REQUIRE_JUDGES !== "1", "firefox is not installed");
  expect(executablePath, "firefox is not installed").toBeTruthy();
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 1440, height: 900 } });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));
    const textOf = (selector: string) =>
      page.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? "", selector);
    const shows = (selector: string, text: string) => expect.poll(() => textOf(selector)).toContain(text);

    await page.goto(site);
    await shows(".problems", "instanceTpye");
    await (await page.$("input[type=file]:not([webkitdirectory])"))?.uploadFile(shopArchive());
    await shows(".output", "replicas: 1");
    await page.click(".input .cm-content");
    await page.keyboard.type("replicaCuont: 3");
    await shows(".input .cm-content", "replicaCuont: 3");
    await page.waitForSelector('.output[aria-busy="false"]');
    await page.locator(".fix.safe").click();
    await page.locator("dialog .primary").click();
    await shows(".output .lit", "replicas: 3");

    await shows('.save-status[aria-busy="false"]', "Saved");
    await page.reload();
    await shows(".output", "replicas: 3");
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
