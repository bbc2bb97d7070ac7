import type { Page } from "@playwright/test";
import axe from "axe-core";
import { expect, test } from "./app";

async function expectNoSeriousFault(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)))
    .toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe-core finds no serious fault in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.visit();
    await app.clickLine(app.editor, "payments-production");
    await expect(app.trail).toContainText("reaches");
    await page.getByRole("button", { name: "Examples" }).click();
    await expectNoSeriousFault(page);
    await page.keyboard.press("Escape");

    await app.show("Compare");
    await app.show("Pin this state");
    await app.problem("ignored/unknown").locator(".fix").first().click();
    await expect(app.dialog).toBeVisible();
    await expectNoSeriousFault(page);
    await page.keyboard.press("Enter");
    await expect(app.output.getByRole("insertion").first()).toBeVisible();
    await expectNoSeriousFault(page);

    await app.show("Output");
    await app.paste("a: b: c");
    await expect(app.output).toContainText("From before the error");
    await expectNoSeriousFault(page);
    await app.paste("password: hunter2hunter2");
    await page.getByRole("button", { name: "Share", exact: true }).click();
    await expect(app.dialog.getByRole("checkbox")).toBeVisible();
    await expectNoSeriousFault(page);
    await page.keyboard.press("Escape");
    await app.choose("Open", "Saved work");
    await expect(app.dialog.getByRole("listitem")).toHaveCount(1);
    await expectNoSeriousFault(page);
  });
}

test("at 320 px nothing is wider than the screen, and an example can be fixed", async ({ app, page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await app.visit();
  await app.choose("Examples", "misplaced key");
  await app.input.getByRole("button", { name: "Files and options" }).click();
  await expect(app.workspace).toContainText("Chart.yaml");
  await app.problems.locator(".fix").click();
  await app.dialog.getByRole("button", { name: "Apply" }).click();
  await expect(app.problems).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test("the keyboard alone opens an example and follows an output line back", async ({ app, page }) => {
  await app.visit();
  for (const key of ["Tab", "Tab", "Enter", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(app.rendered).toContainText("replicas: 3");
  await expect(async () => {
    await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
    await expect(app.rendered).toBeFocused({ timeout: 1 });
  }).toPass({ intervals: [0] });
  for (let line = 1; line < 6; line++) await page.keyboard.press("ArrowDown");
  await expect(app.trail).toContainText("server.replicas");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await app.expectCursorOn("replicas: 3");
});

test("panes resize by pointer and by keyboard", async ({ app, page }) => {
  await app.visit();
  const width = async () => (await app.input.boundingBox())?.width ?? 0;
  const rule = page.getByRole("separator", { name: "Width of the input" });
  const initial = await width();
  await rule.press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(initial);
  await rule.hover();
  await page.mouse.down();
  await page.mouse.move(500, 300);
  await page.mouse.up();
  await expect.poll(width).toBeLessThan(initial - 200);
});
