// From a user's key, click or pointer to the frame that shows its result.

import { mediansOf } from "../samples.mjs";
import { atRest, openChart, outputText, setValues, timeToPaint, viewport, visit } from "./user.mjs";

const rounds = 5;
const letters = "abcdefghijklmnopqrst";

/** Keys come at a typist's pace, so each meets the saving and the second phase of the one before. */
async function keystroke(page) {
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("End");
  // The trail brings a line with the name into view.
  await page.waitForSelector(".output .lit");
  return mediansOf(letters.length, async (round) => {
    await page.waitForTimeout(100);
    const press = () => page.keyboard.press(letters[round]);
    const name = `z${letters.slice(0, round + 1)}`;
    return { "a keystroke, to the new output": await timeToPaint(page, "keydown", press, outputText, name) };
  });
}

async function completion(page) {
  await setValues(page, "nameOver");
  const time = await timeToPaint(page, "keydown", () => page.keyboard.press("r"), ".cm-tooltip-autocomplete li");
  return { "a keystroke, to its completions": time };
}

async function hover(page) {
  await setValues(page, "nameOverride: z");
  const { x, y } = await page.locator(".input .cm-line").boundingBox();
  const time = await timeToPaint(page, "mousemove", () => page.mouse.move(x + 30, y + 10), ".about");
  await page.mouse.move(0, 0);
  return { "a hover, with 300 of waiting for the pointer to rest": time };
}

async function follow(page) {
  await setValues(page, "nameOverride: z\n");
  await page.locator(".output .lit").first().waitFor({ state: "detached" });
  const time = await timeToPaint(page, "keydown", () => page.keyboard.press("ArrowUp"), ".output .lit");
  return { "a move of the cursor, to its trail": time };
}

async function fix(page, round) {
  const name = `fixed${round}`;
  await setValues(page, `nameOveride: ${name}`);
  const preview = await timeToPaint(page, "click", () => page.locator(".fix").first().click(), "dialog[open] .diff");
  const applied = await timeToPaint(page, "keydown", () => page.keyboard.press("Enter"), outputText, name);
  await atRest(page);
  return { "a fix, to its preview": preview, "a fix, applied to the output": applied };
}

async function share(page) {
  const click = () => page.getByRole("button", { name: "Share", exact: true }).click();
  const time = await timeToPaint(page, "click", click, ".share-link");
  await page.keyboard.press("Escape");
  return { "Share, to a link with the chart in it": time };
}

export async function timeActions(browser, url, chart) {
  const context = await browser.newContext({ viewport });
  const { page } = await visit(context, url);
  await openChart(page, chart.path, "nameOverride: z");
  const times = await keystroke(page);
  for (const action of [completion, hover, follow, fix, share]) {
    Object.assign(times, await mediansOf(rounds, (round) => action(page, round)));
  }
  await context.close();
  return times;
}
