import { readExamples } from "../tools/examples.mjs";
import { expect, test } from "./app";

for (const { title, problem, fix } of readExamples()) {
  test(`the example "${title}" shows ${problem}${fix ? ", and its fix removes it" : ""}`, async ({ app }) => {
    await app.visit();
    await app.choose("Examples", title);
    await app.settled();
    await expect(app.rendered).toBeVisible();
    await expect(app.kind.locator(":checked")).toHaveText(/^Detected: ([A-Z]|\S+ \S)/);
    const found = app.problem(problem);
    await expect(found.first()).toBeVisible();
    if (!fix) return;

    const message = await found.first().locator(".message").innerText();
    await found.first().locator(".fix").first().click();
    await app.dialog.getByRole("button", { name: "Apply" }).click();
    await expect(app.notice).toContainText("Applied");
    await app.settled();
    await expect(app.output).not.toContainText("From before the error");
    await expect(app.problems.filter({ hasText: message })).toHaveCount(0);
  });
}
