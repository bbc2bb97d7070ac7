import { readFileSync } from "node:fs";
import { App, expect, scratchFile, site, test } from "./app";

const config = (name: string) => `cloudprovider: custom\ncluster: {name: ${name}}`;

async function savedWork(app: App) {
  await app.choose("Open", "Saved work");
  return app.dialog.getByRole("listitem");
}

test("opening an example or a file leaves the work saved, to be opened or deleted", async ({ app, page }) => {
  await app.visit();
  await app.openShop("greeting: mine");
  await app.choose("Examples", "rootSize");
  await app.choose("New", "Blank config");
  await app.drop(scratchFile("dropped.yaml", config("dropped")));
  await app.saved();
  await page.reload();
  await expect(app.rendered).toContainText("dropped");

  const list = await savedWork(app);
  await expect(list).toHaveText([/^dropped.yaml/, /^shop/]);
  await list.first().getByRole("button", { name: "Delete" }).click();
  await list.first().getByRole("button", { name: "Delete for good" }).click();
  await expect(list).toHaveCount(1);
  await list.getByRole("button", { name: "shop" }).click();
  await expect(app.rendered).toContainText("value: mine");
});

test("two tabs that edit the same work each keep their own", async ({ app, context }) => {
  await app.visit();
  await app.paste(config("shared"));
  await app.saved();
  const other = new App(await context.newPage());
  await other.visit();
  await expect(other.editor).toContainText("shared");

  const tabs = Object.entries({ left: app, right: other });
  await Promise.all(
    tabs.map(async ([name, tab]) => {
      await tab.editor.press("ControlOrMeta+End");
      await tab.page.keyboard.type(` # ${name}`);
      await tab.saved();
    }),
  );
  for (const [name, tab] of tabs) {
    await tab.page.reload();
    await expect(tab.editor).toContainText(`shared} # ${name}`);
  }
  await expect(await savedWork(app)).toHaveCount(2);
});

test("a tab that is only open keeps its work when another writes over it", async ({ app, page, context }) => {
  await app.visit();
  await app.paste(config("idle"));
  await app.saved();
  const other = new App(await context.newPage());
  await other.visit();
  await other.paste(config("busy"));
  await other.saved();
  await expect(async () => {
    await page.keyboard.press("Escape");
    await expect(await savedWork(app)).toHaveCount(2, { timeout: 2000 });
  }).toPass();
  await page.reload();
  await expect(app.rendered).toContainText("idle");
});

test("saving goes on after its own worker dies", async ({ app, page }) => {
  await app.visit();
  await app.paste(config("one"));
  await app.saved();
  await page.workers()[1]?.evaluate("throughlineStore = () => { throw new Error('gone') }; 0");
  await page.keyboard.insertText(" # two");
  await page.getByRole("button", { name: "Save again" }).click();
  await app.saved();
  await page.reload();
  await expect(app.editor).toContainText("# two");
});

test("with storage full, the page says so, keeps working and keeps the last save", async ({ app, page, context }) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site).origin, quotaSize: 200_000 });
  await app.visit();
  await app.paste(config("small"));
  await app.saved();
  const noise = Array.from({ length: 40_000 }, () => `# ${crypto.randomUUID()}\n`).join("");
  await app.drop(scratchFile("large.yaml", `${config("large")}\n${noise}`));
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expect(app.rendered).toContainText("large");
  await expect(await savedWork(app)).toHaveText([/^A Rancher cluster/]);
});

test("with storage denied, the page says so and keeps working", async ({ app, page }) => {
  await page.route("**/worker-*.js", async (route) => {
    const deny = "IDBFactory.prototype.open = () => { throw new DOMException('denied', 'SecurityError') };";
    const response = await route.fetch();
    await route.fulfill({ response, body: deny + (await response.text()) });
  });
  await app.visit();
  await app.paste(config("unsaved"));
  await expect(page.getByRole("alert")).toContainText("not being saved");
  await expect(app.rendered).toContainText("unsaved");
});

// These records are what version 1 left in a browser. Never change them.
test("what version 1 saved opens whole", async ({ app, page }) => {
  const zip = [...readFileSync(new URL("../../wasm/bridge/testdata/workspace-v1.zip", import.meta.url))];
  await page.goto(`${site}icon.svg`);
  await page.evaluate((zip) => {
    const name = "1798900000000_ABCDEFGHIJKLMNOPQRSTUVWXYZ_gr%C3%B6%C3%9Fe%20shop.zip";
    localStorage.setItem("throughline.revision", name);
    const request = indexedDB.open("throughline", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("contents").put(new Uint8Array(zip), name);
      const info = request.result.createObjectStore("info");
      info.createIndex("Parent", "Parent");
      info.put({ ModTime: 1798900000e9, Mode: 2 ** 31 + 0o666, Size: 0 }, ".");
      info.put({ ModTime: 1798900000e9, Mode: 0o644, Size: zip.length, Parent: "." }, name);
    };
    return new Promise((done) => {
      request.onsuccess = () => done(request.result.close());
    });
  }, zip);
  await app.visit();
  await expect(page.getByLabel("Name of this work")).toHaveValue("größe shop");
  await expect(app.workspace.getByLabel("Namespace")).toHaveValue("retail");
  await expect(app.rendered).toContainText("a: 1");
  await app.show("b.yaml");
  await expect(app.rendered).toContainText("b: é");
});
