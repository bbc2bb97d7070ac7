import { expect, site, test } from "./app";

test("the manual's search leads to a section", async ({ app: { page } }) => {
  await page.goto(`${site}docs/index.html`);
  const search = page.getByRole("searchbox");
  await search.fill("zzyzx");
  await expect(page.locator("#results")).toHaveText("Nothing matches.");
  await search.fill("swallowed");
  await expect(page.locator("#results a").first()).toContainText("ignored/swallowed");
  await search.press("Enter");
  await expect(page.locator(":target")).toHaveText("ignored/swallowed");
  await expect(page.locator(":target")).toBeInViewport();
});

test("the playground links to the manual, and each code to its entry", async ({ app, context }) => {
  await app.visit();
  const code = app.problems.first().getByRole("link");
  const [entry] = await Promise.all([context.waitForEvent("page"), code.click()]);
  await expect(entry.locator(":target")).toHaveText(await code.innerText());
  const [manual] = await Promise.all([
    context.waitForEvent("page"),
    app.page.getByRole("link", { name: "Manual" }).click(),
  ]);
  await expect(manual.getByRole("navigation", { name: "Pages" })).toBeVisible();
});
