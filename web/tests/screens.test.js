// What is visible without scrolling, on a phone and on a projector.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { checkOutput, assertInView, PHONE, pressButton, PROJECTOR, withPage } from "./browser.js";
import { runPots } from "./command.js";

/** @typedef {import("playwright-core").Page} Page */

const SCREENS = [PHONE, { viewport: { width: 1366, height: 650 } }, PROJECTOR];

/**
 * Returns whether each match of `selector` has its text on one line, without overflow.
 * @param {Page} page
 * @param {string} selector
 */
const isUnwrapped = (page, selector) =>
  page.locator(selector).evaluateAll(
    (all) =>
      all.length > 0 &&
      all.every((item) => {
        const text = document.createRange();
        text.selectNodeContents(item);
        return text.getClientRects().length <= 1 && item.scrollWidth <= item.clientWidth;
      }),
  );

void test("the first screen has the water, the status, every operation, and the links to the forms", async () => {
  for (const screen of SCREENS) {
    const body = async (/** @type {Page} */ page) => {
      for (const name of ["Fill pot 5", "Pour into 4, from pot 5"]) {
        await assertInView(
          page,
          "#status",
          "#board",
          "#undo",
          "#to-puzzle-form",
          "#to-checker-form",
        );
        await pressButton(page, name);
      }
      await assertInView(page, "#status.solved", "#board");
      await pressButton(page, "Set a puzzle");
      await assertInView(page, "#pots");
      await pressButton(page, "Check a program");
      await assertInView(page, "#problem");
    };
    await withPage("#pots=6,10,15,21,35&any=14", body, screen);
  }
});

void test("a plan's water, status, buttons and current row are seen together", async () => {
  for (const screen of SCREENS) {
    const body = async (/** @type {Page} */ page) => {
      await pressButton(page, "Show a shortest plan");
      await pressButton(page, "End");
      await assertInView(page, "#status", "#board", "#next", "#plan [aria-current]");
      assert.ok(await isUnwrapped(page, "#plan .number"));
    };
    await withPage("#pots=1,1204&any=602", body, screen);
  }
});

void test("five pots of six digits break no number, with large text too", async () => {
  for (const width of [360, 390, 1920]) {
    for (const size of ["", "150%"]) {
      const body = async (/** @type {Page} */ page) => {
        await page.locator("html").evaluate((item, size) => (item.style.fontSize = size), size);
        await pressButton(page, "Fill pot 1");
        assert.ok(await isUnwrapped(page, ".level b"), `${String(width)} ${size}`);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      };
      const fragment = "#pots=888888,700001,600011,500009,400009&any=188887";
      await withPage(fragment, body, { viewport: { width, height: 800 } });
    }
  }
});

void test("the picture's labels are at least 11 pixels, and small puzzles need no scrolling", async () => {
  for (const [fragment, fits] of /** @type {const} */ ([
    ["pots=3,5&any=4", true],
    ["pots=99,100&any=50", true],
    ["pots=3000000000,5000000000&any=4", false],
  ])) {
    const body = async (/** @type {Page} */ page) => {
      await pressButton(page, "Explain this puzzle");
      const { zoom, width } = await page
        .locator("#figure img:visible")
        .evaluate(async (/** @type {HTMLImageElement} */ item) => {
          await item.decode();
          return { zoom: item.width / item.naturalWidth, width: item.width };
        });
      assert.ok(
        14 * zoom >= 11 && (width <= 360 || !fits),
        `${fragment}: ${String([zoom, width])}`,
      );
    };
    await withPage(`#${fragment}`, body, PHONE);
  }
});

void test("an error message scrolls into view", async () => {
  await withPage(
    "#pots=3,5&any=x",
    (page) => assertInView(page, "#invalid-link", "#goal", "#goal-error"),
    PHONE,
  );
  const body = async (/** @type {Page} */ page) => {
    await page.getByLabel("Capacities").fill("10,000, 9,999");
    await pressButton(page, "Play this puzzle");
    await assertInView(page, "#pots", "#pots-error");
    await checkOutput(page, "3 x 4", "");
    await assertInView(page, "#input-error");
  };
  await withPage("", body, PHONE);
});

void test("after a check, the verdict and the marked row are in view, and no number is broken", async () => {
  const lines = runPots("2834 2835 1417").split("\n");
  for (const screen of SCREENS) {
    const body = async (/** @type {Page} */ page) => {
      for (const [index, line] of /** @type {const} */ ([
        [1204, "DROP(1)"],
        [1204, "stir"],
        [0, "9999"],
      ])) {
        await checkOutput(page, "2834 2835 1417", lines.with(index, line).join("\n"));
        await assertInView(page, "#verdict", ".marked td", ".marked .note span");
        assert.ok(await isUnwrapped(page, "#marked-output td:not(.note)"));
      }
    };
    await withPage("", body, screen);
  }
});

void test("it is accessible, and fits a phone and a projector, in light and dark", async () => {
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    for (const [width, fragment] of /** @type {const} */ ([
      [1920, ""],
      [360, ""],
      [360, "#pots=3,5,7,11,18446744073709551615&any=1"],
    ])) {
      const body = async (/** @type {Page} */ page) => {
        await pressButton(page, "Fill pot 1");
        await pressButton(page, "Hint");
        for (const fold of await page.locator(".fold:visible").all()) await fold.click();
        await checkOutput(page, "3 1 2", "2 FILL(2) POUR(2,1)");
        if (colorScheme === "dark") {
          await page.locator("#show-plan").click({ force: true });
          await page.getByLabel("The quick set").check();
        }
        await page.evaluate(axe.source);
        const found = await page.evaluate(() =>
          /** @type {Window & {axe?: typeof axe}} */ (window).axe?.run(),
        );
        assert.deepEqual(
          found?.violations.map((item) => [item.id, item.nodes[0].html]),
          [],
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      };
      await withPage(fragment, body, { colorScheme, viewport: { width, height: 900 } });
    }
  }
});
