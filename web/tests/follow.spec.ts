import { expect, test } from "./app";

test.describe("with a chart", () => {
  test.beforeEach(async ({ app }) => {
    await app.visit();
    await app.choose("Examples", "misplaced key");
    await app.settled();
  });

  test("a config line lights the output lines that it produced, with a count for each file", async ({ app }) => {
    await app.clickLine(app.editor, "tag:");
    await expect(app.rendered.locator(".lit")).toHaveText([/version: "2.4.1"/, /image: .*:2.4.1/]);
    await expect(app.output.getByRole("button", { name: "deployment.yaml" })).toHaveAccessibleName(/2 lines/);
    await expect(app.trail).toContainText("image.tag reaches 2 lines in 1 file");

    await app.clickLine(app.editor, "host:");
    await expect(app.rendered.locator(".lit")).toHaveText([/host: "shop.example.com"/]);
  });

  test("an output line gives its config line and its template line, through an include", async ({ app }) => {
    await app.clickLine(app.rendered, "image:");
    await expect(app.editor.locator(".lit")).toHaveText([/tag:/]);
    await expect(app.trail.getByRole("button", { name: "image.tag values.yaml:6" })).toBeVisible();
    await app.trail.getByRole("button", { name: "templates/_helpers.tpl:6" }).click();
    await app.expectCursorOn(".Values.image.repository");
    await expect(app.trail).toContainText("This line reaches 1 line");
  });

  test("a switch shows what it turned on", async ({ app }) => {
    await app.clickLine(app.editor, "enabled:");
    await expect(app.rendered.locator(".lit", { hasText: "kind: Ingress" })).toBeVisible();
    await app.trail.getByRole("button", { name: "See it turned off" }).click();
    await expect(app.dialog.getByRole("deletion").filter({ hasText: "kind: Ingress" })).toBeVisible();
  });

  test("an ignored key is dimmed with all that it holds, and has its reason beside it", async ({ app }) => {
    await expect(app.editor.locator("[data-reason]")).toHaveAttribute("data-reason", "in the wrong place");
    await expect(app.editor.locator(".cm-line:has(.ignored)")).toHaveText([/resources/, /limits/, /memory/]);
  });

  test("keys complete, and hover gives the description, the default and the value in effect", async ({ app, page }) => {
    await app.editor.getByText("replicas", { exact: true }).hover();
    await expect(page.locator(".about")).toHaveText(/server.replicasHow many pods serve requests.In effect3Default1/);

    await app.paste("image: ");
    await page.keyboard.press("Enter");
    await page.keyboard.type("rep");
    await page.getByRole("option", { name: "repository" }).click();
    await page.keyboard.type("mine");
    await expect(app.rendered).toContainText("image: mine:stable");
  });

  test("a template is highlighted, and .Values completes in it", async ({ app, page }) => {
    await app.open("web/templates/ingress.yaml");
    await expect(app.editor.locator(".syntax-name").first()).toHaveText("{{- if .Values.ingress.enabled }}");
    await app.paste("a: {{ .Values.ingress");
    await page.keyboard.type(".");
    await expect(page.getByRole("listbox").getByRole("option")).toHaveText([/^enabled/, /^host/]);
  });
});

test.describe("with a pack", () => {
  test.beforeEach(({ app }) => app.visit());

  test("allowed values complete, and the keyboard calls up a key's description", async ({ app, page }) => {
    await app.editor.press("ControlOrMeta+Home");
    for (let line = 1; line < 5; line++) await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ControlOrMeta+i");
    await expect(page.locator(".about")).toContainText(/cloudprovider.*Allowed.*vsphere/);
    await app.paste("cloudprovider: ");
    await page.keyboard.type("vs");
    await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["vsphere"]);
  });

  test("its template opens read-only from a problem", async ({ app, page }) => {
    await app
      .problem("limit/")
      .getByRole("button", { name: /^pack:rancher/ })
      .click();
    await expect(app.input).toContainText("Read-only");
    await page.keyboard.type("zzz");
    await expect(app.editor).toContainText("quote .name");
    await expect(app.editor).not.toContainText("zzz");
  });

  test("limits come fullest first, show what the last edit added, and lead to their settings", async ({
    app,
    page,
  }) => {
    await expect(app.gauges.first()).toContainText("3 over");
    const both = app.gauges.filter({ hasText: "nodepools[0].name 66" }).filter({ hasText: "cluster.name" }).first();
    await both.locator(".track button").first().click();
    await app.expectCursorOn("memory-optimized");
    await both.getByRole("button", { name: "cluster.name" }).click();
    await app.expectCursorOn("payments-production");
    await page.keyboard.press("End");
    await page.keyboard.insertText("-blue");
    await expect(both).toContainText("+5");
    await expect(both.locator(".added")).toBeVisible();
    await expect(app.gauges.first()).not.toContainText("+");
  });
});
