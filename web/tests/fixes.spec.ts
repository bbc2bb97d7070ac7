import { expect, test } from "./app";

const typo = "# größer 😀\nreplicaCuont: 3 # for the sale";

test.beforeEach(({ app }) => app.visit());

test("a safe fix shows its effect, applies, and is undone", async ({ app }) => {
  await app.openShop(typo);
  await app.problems.getByRole("button", { name: /replicaCount.* safe$/ }).click();
  await expect(app.dialog.getByText("Safe", { exact: true })).toBeVisible();
  const effect = app.dialog.getByRole("region", { name: "Effect on the output" });
  await expect(effect.getByRole("deletion").last()).toContainText("replicas: 1");
  await expect(effect.getByRole("insertion").last()).toContainText("replicas: 3");
  await expect(app.page.locator(".input .cm-content")).toContainText("replicaCuont");

  await app.dialog.getByRole("button", { name: "Apply" }).click();
  await app.expectLines("# größer 😀", "replicaCount: 3 # for the sale");
  await app.expectCursorOn("replicaCount");
  await expect(app.rendered).toContainText("replicas: 3");
  await expect(app.problems).toHaveCount(0);

  await app.notice.getByRole("button", { name: "Undo" }).click();
  await app.expectLines(...typo.split("\n"));
  await expect(app.rendered).toContainText("replicas: 1");
});

test("a fix that switches something on is marked for review, and Cancel changes nothing", async ({ app }) => {
  await app.openShop("metrics:\n  port: 9100");
  await app
    .problem("ignored/switched-off")
    .getByRole("button", { name: /enabled.* review$/ })
    .click();
  await expect(app.dialog).toContainText("Review first");
  await expect(app.dialog.getByRole("insertion").filter({ hasText: "kind: Service" })).toBeVisible();
  await app.dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(app.dialog).toBeHidden();
  await app.expectLines("metrics:", "  port: 9100");
});

test("a squiggle's tooltip offers the fix", async ({ app }) => {
  await app.openShop(typo);
  await app.editor.locator(".cm-lintRange").first().hover();
  await app.input.getByRole("button", { name: /replicaCount/ }).click();
  await app.dialog.getByRole("button", { name: "Apply" }).click();
  await expect(app.rendered).toContainText("replicas: 3");
});

test("the keyboard alone previews, applies and undoes a fix", async ({ app, page }) => {
  await app.openShop(typo);
  await page.keyboard.press("ControlOrMeta+.");
  await expect(app.dialog).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(app.rendered).toContainText("replicas: 3");
  await expect(app.editor).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await app.expectLines(...typo.split("\n"));
  await expect(app.rendered).toContainText("replicas: 1");
});

test("a fix in a template opens that template", async ({ app }) => {
  await app.openShop('greeting: "12"');
  await app
    .problem("type/")
    .getByRole("button", { name: /quote.* (safe|review)$/ })
    .click();
  await app.dialog.getByRole("button", { name: "Apply" }).click();
  await expect(app.editor).toContainText(".Values.greeting | quote");
  await expect(app.rendered).toContainText('value: "12"');
});
