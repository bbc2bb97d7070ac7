import { expect, test } from "./app";

const manifest = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\n";

test.beforeEach(({ app }) => app.visit());

test("a first visit shows rendered files, a length warning with its gauge, and an ignored field", async ({ app }) => {
  await expect(app.kind.locator(":checked")).toHaveText("Detected: Rancher cluster");
  await expect(app.rendered).toContainText("kind: Cluster");
  await app.show("machine-configs.yaml");
  await expect(app.rendered).toContainText('rootSize: "16"');
  await expect(app.problem("limit/")).toHaveCount(1);
  await expect(app.gauges.first()).toContainText(/\d+ \/ 63/);
  await expect(app.problem("ignored/unknown")).toContainText("instanceType");
  await expect(app.editor.locator(".cm-lintRange-warning", { hasText: "instanceTpye" })).toBeVisible();
});

test("the output, problems and gauges follow each keystroke", async ({ app, page }) => {
  await app.paste(`${manifest}  labels:\n    team: ${"a".repeat(62)}`);
  await expect(app.gauges.first()).toContainText("62 / 63");
  await page.keyboard.type("b");
  await expect(app.rendered).toContainText("ab");
  await expect(app.gauges.first()).toContainText("63 / 63");
  await expect(app.problem("limit/exceeded")).toHaveCount(0);
  await page.keyboard.type("c");
  await expect(app.gauges.first()).toContainText("1 over 64 / 63");
  await expect(app.problem("limit/exceeded")).toHaveCount(1);
});

test("the kind is detected, and can be overridden", async ({ app }) => {
  await app.paste(manifest);
  await expect(app.kind.locator(":checked")).toHaveText("Detected: Kubernetes manifest");
  await app.paste("cluster:\n  name: forced\n");
  await expect(app.kind.locator(":checked")).toHaveText("Detected: Helm values");
  await app.kind.selectOption({ label: "Rancher cluster" });
  await expect(app.rendered).toContainText(/name: "?forced/);
  await app.kind.selectOption("");
  await expect(app.output).toContainText("Add the chart");
});

test("a click on a problem goes to its line", async ({ app }) => {
  await app.problem("ignored/unknown").getByRole("button").first().click();
  await app.expectCursorOn("instanceTpye");
});

test("a squiggle sits on its key after characters of any width", async ({ app }) => {
  await app.openShop('image: {tag: "é😀😀", repositroy: x}\n');
  await expect(app.editor.locator(".cm-lintRange").first()).toHaveText(/^repositroy/);
});

test("broken YAML gives an error on its line, and the last output stays, marked", async ({ app }) => {
  await app.paste("cloudprovider: amazonec2\ncluster:\n  name: a: b\n");
  await expect(app.problem("syntax/")).toContainText("values.yaml:3");
  await expect(app.editor.locator(".cm-lintRange-error").first()).toBeVisible();
  await expect(app.output).toContainText("From before the error");
  await expect(app.rendered).toContainText("payments-production");
  await app.paste("cloudprovider: custom\ncluster:\n  name: mended\n");
  await expect(app.rendered).toContainText("mended");
  await expect(app.output).not.toContainText("From before the error");
});

test("a blank config is an invitation, and can be undone", async ({ app }) => {
  await app.choose("New", "Blank config");
  await expect(app.output).toContainText("Paste a config, or add a chart");
  await expect(app.problems).toHaveCount(0);
  await app.notice.getByRole("button", { name: "Undo" }).click();
  await expect(app.editor).toContainText("payments-production");
});

test("markup in keys and values stays text", async ({ app, page }) => {
  const markup = "<img src=x id=planted>";
  await app.openShop(`greeting: ${markup}\n"${markup}": 1\n`);
  await expect(app.rendered).toContainText(markup);
  await expect(app.problem("ignored/")).toContainText(markup);
  await app.problem("ignored/").locator(".fix").first().click();
  await expect(app.dialog).toContainText(markup);
  await expect(page.locator("#planted")).toHaveCount(0);
});

test("Copy all gives the whole output", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.choose("Copy or download", "Copy all");
  await expect(app.notice).toContainText("Copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain("kind: Cluster");
  expect(copied).toContain("kind: Amazonec2Config");
});

test("Terraform and the output have colours", async ({ app }) => {
  await expect(app.rendered.locator(".syntax-key").first()).toHaveText("apiVersion");
  await app.choose("Examples", "Terraform that keeps");
  await app.paste('# why\nresource "a" "b" {\n  url = "https://x/#y" // note\n}\n');
  await expect(app.editor.locator(".syntax-name")).toHaveText(["resource"]);
  await expect(app.editor.locator(".syntax-key")).toHaveText(["url"]);
  await expect(app.editor.locator(".syntax-string")).toHaveText(['"a"', '"b"', '"https://x/#y"']);
  await expect(app.editor.locator(".syntax-comment")).toHaveText(["# why", "// note"]);
});

test("the theme follows the system", async ({ page }) => {
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(21, 23, 28)");
});

test("the keyboard can leave the editor", async ({ app, page }) => {
  await app.editor.press("Escape");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("separator", { name: "Width of the input" })).toBeFocused();
});
