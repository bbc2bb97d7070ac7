import { readFileSync } from "node:fs";
import { expect, scratchFile, shopArchive, shopChart, shopWith, test } from "./app";

test.beforeEach(({ app }) => app.visit());

test("files are added, renamed and deleted, and a taken path is refused", async ({ app }) => {
  await app.openShop();
  await app.workspace.getByRole("button", { name: "Add a file" }).click();
  await app.answer("shop/values.yaml");
  await expect(app.dialog.getByRole("textbox")).toHaveJSProperty(
    "validationMessage",
    "shop/values.yaml is already there.",
  );
  await app.answer("shop/templates/extra.yaml");
  await expect(app.editor).toHaveAccessibleName("shop/templates/extra.yaml");
  await app.paste("said: {{ .Values.greeting }}");
  await app.onFile("Rename", "shop/templates/extra.yaml");
  await app.answer("shop/templates/other.yaml");
  await app.show("other.yaml");
  await expect(app.rendered).toContainText("said: hello");

  await app.onFile("Rename", "shop");
  await app.answer("store");
  await app.onFile("Delete", "store/templates/other.yaml");
  await expect(app.rendered).toContainText("kind: Deployment");
  await expect(app.output).not.toContainText("other.yaml");
  await app.notice.getByRole("button", { name: "Undo" }).click();
  await expect(app.output).toContainText("other.yaml");
});

test("values files apply in their order", async ({ app }) => {
  await app.openShop("greeting: first");
  await app.drop(scratchFile("prod.yaml", "greeting: second"));
  await expect(app.rendered).toContainText("value: second");
  await app.workspace.getByRole("button", { name: "Apply prod.yaml earlier" }).click();
  await expect(app.rendered).toContainText("value: first");
  await app.workspace.getByRole("button", { name: "Stop applying values.yaml" }).click();
  await expect(app.rendered).toContainText("value: second");
  await app.workspace.getByLabel("Apply another file").selectOption("values.yaml");
  await expect(app.rendered).toContainText("value: first");
});

test("scratch mode renders a snippet, with the release, namespace and Kubernetes version", async ({ app }) => {
  await app.choose("New", "Scratch template");
  await expect(app.rendered).toContainText("hello, world");
  await expect(app.problems).toHaveCount(0);
  await app.paste("a: {{ .Values.name }} {{ .Release.Name }} {{ .Release.Namespace }} {{ .Capabilities.KubeVersion }}");
  for (const [label, text] of Object.entries({ Release: "blue", Namespace: "retail", Kubernetes: "1.29.3" })) {
    await app.workspace.getByLabel(label).pressSequentially(text);
  }
  await expect(app.rendered).toContainText("a: world blue retail v1.29.3");
});

test("an Argo CD Application asks for its chart, and then gives its values with hints on its own lines", async ({
  app,
}) => {
  await app.paste(`apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop}
spec:
  source:
    repoURL: https://charts.example.com
    chart: shop
    helm:
      values: |
        replicaCount: 5
        greting: hi
`);
  await expect(app.problem("input/needs-chart")).toContainText("helm pull");
  await app.drop(shopChart);
  await expect(app.rendered).toContainText("replicas: 5");
  await expect(app.problem("ignored/unknown")).toContainText("values.yaml:11");
});

test("a dropped CustomResourceDefinition checks its kind", async ({ app }) => {
  await app.paste("apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec: {size: big}\n");
  const schema = "{type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}";
  const definition = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: ${schema}}}]
`;
  await app.drop(scratchFile("crd.yaml", definition));
  await expect(app.problem("type/")).toContainText("values.yaml:4");
});

test("a limit's bar names the release's share", async ({ app }) => {
  await app.openShop();
  await expect(app.gauges.getByRole("button", { name: "release name 12" }).first()).toBeVisible();
});

test("a pack's templates are copied out and edited", async ({ app }) => {
  await app.workspace.getByRole("button", { name: "Edit this pack's templates" }).click();
  await app.open("rancher/templates/cluster.yaml");
  await expect(app.rendered).toContainText("payments-production");
  await app.paste("mine: {{ .Values.cluster.name }}");
  await expect(app.rendered).toContainText("mine: payments-production");
});

test("outputs download, and an exported workspace opens again", async ({ app, page }) => {
  await app.openShop("greeting: exported");
  await app.workspace.getByLabel("Release").fill("blue");
  await expect(app.rendered).toContainText("blue-shop");
  const one = await app.downloaded(() => app.choose("Copy or download", "Download deployment.yaml"));
  expect(readFileSync(one, "utf8")).toContain("value: exported");
  const all = await app.downloaded(() => app.choose("Copy or download", "Download all"));
  expect(readFileSync(all, "latin1")).toMatch(/^PK.*shop\/templates\/deployment.yaml.*NOTES.txt/s);

  const exported = await app.downloaded(() => page.getByRole("button", { name: "Export .zip" }).click());
  await app.choose("New", "Blank config");
  await app.drop(exported);
  await expect(app.rendered).toContainText("blue-shop");
  await app.expectLines("greeting: exported");
});

test("a URL opens when the user asks, and one that cannot be fetched gives the helm pull command", async ({
  app,
  page,
}) => {
  const archive = "https://charts.example.com/shop-1.0.0.tgz";
  await page.route(archive, (route) => route.abort());
  await app.choose("Open", "Open a URL");
  await app.answer("oci://registry.example.com/it's");
  await expect(app.dialog).toContainText("helm pull 'oci://registry.example.com/it'\\''s'");
  await app.answer(archive);
  await expect(app.dialog).toContainText(`helm pull ${archive}`);

  await page.route(archive, (route) => route.fulfill({ path: shopArchive() }));
  await app.answer(archive);
  await expect(app.rendered).toContainText("replicas: 1");
  await expect(app.dialog).toBeHidden();
});

test("Compare shows what a newer chart does to the output and the settings", async ({ app }) => {
  await app.openShop("greeting: hi\nsalute: ahoy\n");
  await app.show("Compare");
  await app.show("Pin this state");
  await expect(app.output).toContainText("No change.");
  const template = readFileSync(`${shopChart}/templates/deployment.yaml`, "utf8");
  await app.drop(shopWith("deployment.yaml", template.replace(".Values.greeting", ".Values.salute")));
  await expect(app.output.getByRole("region", { name: "Stopped working" })).toContainText("greeting");
  await expect(app.output.getByRole("region", { name: "Started working" })).toContainText("salute");
  await expect(app.output.getByRole("insertion")).toHaveText(/value: ahoy/);
  await app.paste("salute: edited");
  await expect(app.output.getByRole("insertion")).toHaveText(/value: edited/);
});

test("dropped .tf files are checked together, as a module", async ({ app }) => {
  const variables = scratchFile("variables.tf", 'variable "used" {}\nvariable "spare" {}\n');
  await app.drop(scratchFile("main.tf", 'output "a" {\n  value = var.used\n}\n'), variables);
  await expect(app.kind.locator(":checked")).toHaveText("Detected: Terraform");
  await expect(app.problem("ignored/")).toHaveText([/spare/]);
});
