import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { inflateRawSync } from "node:zlib";
import { readExamples } from "../tools/examples.mjs";
import { type App, expect, packed, scratchFile, shopArchive, shopChart, site, test } from "./app";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const root = fileURLToPath(new URL("../..", import.meta.url));
const fixtures = `${root}testdata/links/`;
const chartUrl = "https://charts.example.com/shop-1.0.0.tgz";

const fragmentOf = (link: string) => link.slice(link.indexOf("#")).trim();
const unpacked = (link: string) =>
  JSON.parse(String(inflateRawSync(Buffer.from(fragmentOf(link).slice(4), "base64url"))));
const plain = packed('{"files":{"a.yaml":"from: link"},"options":{"path":"a.yaml"}}');

const share = (app: App) => app.page.getByRole("button", { name: "Share", exact: true }).click();
const follow = (app: App, link: string) => app.page.goto(site + fragmentOf(link));

async function copied(app: App, what: string): Promise<string> {
  await app.dialog.getByRole("button", { name: `Copy ${what}` }).click();
  await expect(app.dialog.getByRole("status")).toHaveText(`Copied the ${what}.`);
  return app.page.evaluate(() => navigator.clipboard.readText());
}

test("a link brings back the files, the options and the line", async ({ app, page }) => {
  await app.visit();
  await app.openShop("# mine\nreplicaCount: 7\n# end");
  await page.getByLabel("Release").fill("blue");
  await app.clickLine(app.editor, "replicaCount: 7");
  await share(app);
  const link = await copied(app, "link");
  await expect(app.dialog).toContainText(`${link.length.toLocaleString("en")} characters.`);
  await expect(app.dialog).toContainText("a snippet cannot hold the release name");
  expect(page.url()).toBe(site);

  await page.goto("about:blank");
  await page.goto(link);
  await app.expectCursorOn("replicaCount: 7");
  await expect(app.rendered).toContainText("replicas: 7");
  await expect(page.getByLabel("Release")).toHaveValue("blue");
});

test("each example gives the same problems through a link", async ({ app, page }) => {
  test.slow();
  const lengths: number[] = [];
  const codes = () => app.problems.getByRole("link").allInnerTexts();
  await app.visit();
  for (const { title } of readExamples()) {
    await app.choose("Examples", title);
    await app.settled();
    const before = await codes();
    await share(app);
    const link = await copied(app, "link");
    await page.keyboard.press("Escape");
    await follow(app, link);
    await expect(app.notice).toContainText("from a link");
    await app.settled();
    expect([title, await codes()]).toEqual([title, before]);
    lengths.push(link.length);
  }
  // A few examples are about texts that are far too long.
  expect(lengths.sort((a, b) => a - b)[lengths.length >> 1]).toBeLessThan(2000);
});

test("secrets are out of every form until one is put back", async ({ app }) => {
  await app.visit();
  await app.openShop("password: LEAKfirst1\napiToken: LEAKsecond2\n");
  await share(app);
  await expect(app.dialog.getByRole("checkbox")).toHaveCount(2);
  expect(unpacked(await copied(app, "link")).files["values.yaml"]).toMatch(
    /^password: (?!LEAK)\w{10}\napiToken: (?!LEAK)\w{11}\n$/,
  );
  for (const form of ["Markdown", "embed snippet"]) expect(await copied(app, form)).toMatch(/^(?!.*LEAK).*apiToken: /s);
  const file = await app.downloaded(() => app.dialog.getByRole("button", { name: "Download a file" }).click());

  await app.dialog.getByRole("checkbox", { name: "values.yaml:2" }).uncheck();
  expect(JSON.stringify(unpacked(await copied(app, "link"))).match(/LEAK\w+/g)).toEqual(["LEAKsecond2"]);

  await app.page.keyboard.press("Escape");
  await app.drop(file);
  await app.expectLines("password: (?!LEAK)\\w{10}", "apiToken: (?!LEAK)\\w{11}", "");
});

test("text stays text in the snippet and in Markdown", async ({ app, page }) => {
  const text = "a: '</code></pre><img src=x> &amp;'\n\nb: |\n  ````\n  # heading\n";
  await app.visit();
  await app.openShop(text);
  await share(app);
  expect(await copied(app, "Markdown")).toContain(`\n\`\`\`\`\`yaml\n${text}\`\`\`\`\`\n`);
  expect(await copied(app, "iframe")).toContain(`<iframe src="${site}embed.html#v1.`);
  const snippet = await copied(app, "embed snippet");
  expect(snippet).not.toContain("\n\n");

  await page.route(`${site}host.html`, (route) => route.fulfill({ contentType: "text/html", body: snippet }));
  await page.goto(`${site}host.html`);
  expect(await page.locator("pre[data-file]").first().textContent()).toBe(text);
  await expect(page.frameLocator("throughline-playground iframe").getByText("replicas: 1")).toBeVisible();
});

test("a long link says that chat tools cut it", async ({ app }) => {
  const line = (_: unknown, n: number) => `k${n}: ${createHash("sha1").update(`${n}`).digest("hex")}\n`;
  await app.visit();
  await share(app);
  await expect(app.dialog).toContainText("characters.");
  await expect(app.dialog).not.toContainText("Discord");
  await app.page.keyboard.press("Escape");
  await app.paste(Array.from({ length: 200 }, line).join(""));
  await share(app);
  await expect(app.dialog).toContainText("Discord cuts a message at 2,000, and Slack at 4,000");
});

test("a chart that is left out is asked for", async ({ app }) => {
  await app.visit();
  await app.openShop("replicaCount: 4");
  await share(app);
  await app.dialog.getByRole("radio", { name: "Leave it out" }).check();
  const link = await copied(app, "link");
  expect(Object.keys(unpacked(link).files)).toEqual(["values.yaml"]);
  await app.page.keyboard.press("Escape");

  await follow(app, link);
  const banner = app.page.getByRole("region", { name: "The link's chart" });
  await expect(banner).toContainText("the chart shop, which the link leaves out");
  await app.drop(shopChart);
  await expect(app.rendered).toContainText("replicas: 4");
  await expect(banner).toBeHidden();
});

test("a chart by URL is fetched on a click, and must match its digest", async ({ app, page }) => {
  const archive = readFileSync(shopArchive());
  let body = archive;
  let requests = 0;
  await page.route(chartUrl, (route) => {
    requests++;
    return route.fulfill({ body });
  });
  await app.visit();
  await app.choose("Open", "Open a URL");
  await app.answer(chartUrl);
  await expect(app.rendered).toContainText("replicas: 1");
  await app.paste("replicaCount: 5");
  await share(app);
  const link = await copied(app, "link");
  const digest = `sha256:${createHash("sha256").update(archive).digest("hex")}`;
  expect(unpacked(link).chart).toEqual({ name: "shop", url: chartUrl, digest });
  await page.keyboard.press("Escape");

  await follow(app, link);
  await expect(app.output).toContainText("Add the chart for these values");
  await app.settled();
  await share(app);
  expect(unpacked(await copied(app, "link")).chart).toEqual({ name: "shop", url: chartUrl, digest });
  await page.keyboard.press("Escape");
  expect(requests).toBe(1);
  body = Buffer.concat([archive, Buffer.of(0)]);
  await page.getByRole("button", { name: "Fetch the chart" }).click();
  await expect(page.getByRole("alert")).toContainText("its digest differs");
  body = archive;
  await page.getByRole("button", { name: "Fetch the chart" }).click();
  await expect(app.rendered).toContainText("replicas: 5");

  // An edited chart is no longer what the URL gives.
  await app.open("shop/values.yaml");
  await app.paste("replicaCount: 9");
  await share(app);
  await expect(app.dialog.getByRole("radio")).toHaveCount(2);
});

test("a link leaves saved work alone, and is saved from its first edit", async ({ app, page }) => {
  await app.visit();
  await app.paste("mine: kept");
  await app.saved();
  await follow(app, plain);
  await app.expectLines("from: link");
  await page.reload();
  await app.expectLines("from: link");
  await page.goto(site);
  await app.expectLines("mine: kept");

  await follow(app, plain);
  await app.expectLines("from: link");
  await app.paste("from: me");
  await app.saved();
  expect(page.url()).toBe(site);
  await page.reload();
  await app.expectLines("from: me");
  await app.choose("Open", "Saved work");
  await expect(app.dialog.getByRole("listitem")).toHaveCount(2);
});

test("a bad link says what is wrong with it", async ({ app, page }) => {
  await app.visit();
  await app.paste("mine: kept");
  await app.saved();
  for (const [link, fault] of [
    [plain.slice(0, -12), "cut short"],
    [packed('{"files":7}'), "damaged"],
    ["#v2.AAAA", "newer Throughline"],
    [packed(" ".repeat(17 << 20)), "at most 16 MiB"],
  ] as const) {
    await follow(app, link);
    await expect(page.getByRole("alert")).toContainText(fault);
  }
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("at most 16 MiB");
  await app.expectLines("mine: kept");
  await page.getByRole("button", { name: "Dismiss" }).click();
  expect(page.url()).toBe(site);
});

for (const name of readdirSync(fixtures).filter((file) => file.endsWith(".link"))) {
  test(`the stored link ${name} opens`, async ({ app }) => {
    const { files, options } = JSON.parse(readFileSync(fixtures + name.replace(".link", ".json"), "utf8"));
    await follow(app, readFileSync(fixtures + name, "utf8"));
    await expect(app.editor).toContainText(files[options.values?.[0] ?? options.path].trim());
    await app.settled();
    await expect(app.page.getByRole("alert")).toHaveCount(0);
    if (options.pack) await expect(app.kind).toHaveValue(options.pack);
  });
}

test("a link from the command line opens, and its flags can be seen and removed", async ({ app }) => {
  test.slow();
  const values = scratchFile("prod.yaml", "replicaCount: 6\n");
  const command = [
    "run",
    "./core/cmd/throughline",
    "share",
    shopChart,
    "-f",
    values,
    "--set",
    "replicaCount=8",
    "--base",
    site,
  ];
  await app.page.goto(execFileSync("go", command, { cwd: root, encoding: "utf8" }).trim());
  await expect(app.rendered).toContainText("replicas: 8");
  await app.page.getByRole("button", { name: "Remove --set replicaCount=8" }).click();
  await expect(app.rendered).toContainText("replicas: 6");
});
