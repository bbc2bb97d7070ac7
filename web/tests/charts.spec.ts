import { readdirSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, scratchFile, shopArchive, shopChart, shopWith, test } from "./app";

test.beforeEach(({ app }) => app.visit());

const ways: Record<string, () => string[]> = {
  folder: () => [shopChart],
  ".tgz": () => [shopArchive()],
  "parent folder": () => [dirname(shopChart)],
  "folder's contents": () => readdirSync(shopChart).map((name) => join(shopChart, name)),
};

for (const [way, files] of Object.entries(ways)) {
  test(`a chart's dropped ${way} renders with pasted values, and its templates can be edited`, async ({ app }) => {
    await app.drop(...files());
    await expect(app.rendered).toContainText("replicas: 1");
    await expect(app.kind.locator(":checked")).toHaveText("Detected: Helm chart");
    await expect(app.editor).not.toContainText("nodepools");

    await app.paste("replicaCount: 4\ngreting: hi\n");
    await expect(app.rendered).toContainText("replicas: 4");
    await expect(app.problem("ignored/unknown")).toContainText("greeting");
    await app.show("NOTES.txt");
    await expect(app.rendered).toContainText("The shop runs 4 replicas.");

    await app.workspace.getByRole("button", { name: "NOTES.txt", exact: true }).click();
    await expect(app.editor).toContainText("The shop runs {{");
    await app.paste("Say {{ .Values.greting }}.");
    await expect(app.rendered).toHaveText("Say hi.");
    await expect(app.problems).toHaveCount(0);
  });
}

const pickers = { "Open a folder": () => shopChart, "Open files": shopArchive };

for (const [button, path] of Object.entries(pickers)) {
  test(`values without their chart get a prompt, and "${button}" answers it`, async ({ app, page }) => {
    await app.paste("replicaCount: 7\nimage:\n  tag: edge\n");
    await expect(app.output).toContainText("Add the chart for these values");
    await expect(app.problems).toHaveCount(0);
    const chooser = page.waitForEvent("filechooser");
    await app.output.getByRole("button", { name: button }).click();
    await (await chooser).setFiles(path());
    await expect(app.rendered).toContainText("replicas: 7");

    await app.onFile("Delete", path().endsWith(".tgz") ? "shop-1.0.0" : "shop");
    await expect(app.output).toContainText("Add the chart for these values");
    await expect(app.editor).toContainText("replicaCount: 7");
  });
}

test("a click on a template's problem opens it at that line, ready to mend", async ({ app }) => {
  await app.drop(shopWith("extra.yaml", "kind: Note\n# second\ntext: {{ .Values.missing.deep }}\n"));
  await expect(app.problem("render/")).toContainText("templates/extra.yaml:3");
  await app.problem("render/").getByRole("button").first().click();
  await app.expectCursorOn(".Values.missing.deep");
  await expect(app.editor.locator(".cm-lintRange-error").first()).toBeVisible();

  await app.paste("kind: Note\ntext: {{ .Values.greeting }}\n");
  await expect(app.problem("render/")).toHaveCount(0);
  await app.show("extra.yaml");
  await expect(app.rendered).toContainText("text: hello");
});

test("output that is not YAML is still shown, and the error leads to the template line", async ({ app }) => {
  await app.openShop('greeting: "dear: guest"\n');
  await expect(app.rendered).toContainText("value: dear: guest");
  await expect(app.output).not.toContainText("From before the error");
  await app.problems.getByRole("button", { name: "templates/deployment.yaml:21" }).first().click();
  await app.expectCursorOn(".Values.greeting");
});

test("the file on show stays, marked, while its template fails", async ({ app }) => {
  await app.openShop("metrics: {enabled: true}");
  await app.show("metrics.yaml");
  await app.open("shop/templates/metrics.yaml");
  await expect(app.editor).toContainText("kind: Service");
  await app.paste("port: {{ .Values.no.such }}");
  await expect(app.output).toContainText("From before the error");
  await expect(app.rendered).toContainText("port: 9090");
});

test("a damaged archive gives a problem", async ({ app }) => {
  await app.drop(scratchFile("cut.tgz", Buffer.from([0x1f, 0x8b, 8, 0, 0, 0])));
  await expect(app.problem("input/archive")).toContainText("cut.tgz");
});

test("a folder with no chart is refused, and the text stays", async ({ app }) => {
  await app.drop(join(shopChart, "templates"));
  await expect(app.notice).toContainText("no Chart.yaml");
  await expect(app.editor).toContainText("payments-production");
});

test("a drop past the size limit is refused", async ({ app }) => {
  const huge = scratchFile("huge.tgz", "");
  truncateSync(huge, 101 * 2 ** 20);
  await app.drop(huge);
  await expect(app.notice).toContainText("100 MiB");
});

test("editing a file keeps its CRLF line ends", async ({ app, page }) => {
  const chart = shopWith("length.yaml", 'length: {{ .Files.Get "two.txt" | len }}');
  scratchFile("shop/two.txt", "a\r\nb");
  await app.drop(chart);
  await app.show("length.yaml");
  await app.open("shop/two.txt");
  await app.expectLines("a", "b");
  await app.editor.press("ControlOrMeta+End");
  await page.keyboard.type("cd");
  await expect(app.rendered).toContainText("length: 6");
});

test("a dropped UTF-16 file with CRLF becomes the values", async ({ app }) => {
  await app.openShop();
  await app.drop(scratchFile("prod.yaml", Buffer.from("\ufeffgreeting: grüezi\r\nreplicaCuont: 2\r\n", "utf16le")));
  await expect(app.rendered).toContainText("value: grüezi");
  await expect(app.editor.locator(".cm-lintRange-warning").first()).toHaveText(/^replicaCuont/);
  await expect(app.problem("input/encoding")).toContainText("Helm needs UTF-8");
});
