// Each button press has only its labelled effect.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertInView,
  getLevels,
  PHONE,
  pressButton,
  PROJECTOR,
  assertText,
  withPage,
} from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const TOUCH = { ...PHONE, hasTouch: true };

/**
 * Returns the centre of a button, after scrolling it into view.
 * @param {Page} page
 * @param {string} name
 */
async function getCenter(page, name) {
  const button = page.getByRole("button", { name, exact: true });
  await button.scrollIntoViewIfNeeded();
  const box = await button.boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

void test("the form and the classics open the game, even after its plan was shown", () =>
  withPage("#pots=3,5&any=4", async (page) => {
    for (const open of [
      () => pressButton(page, "Play this puzzle"),
      () => page.getByText("4 from 3 and 5").click(),
      async () => {
        await page.getByText("6 from 4 and 9").click();
        await page.evaluate(() => (location.hash = "pots=3,5&any=4"));
        await page.getByRole("heading", { name: "Measure 4" }).waitFor();
      },
    ]) {
      await pressButton(page, "Show a shortest plan");
      await pressButton(page, "End");
      await open();
      assert.ok(await page.locator("#viewing-plan").isHidden());
      assert.equal(await getLevels(page), "0,0");
    }
    await page.goBack();
    await page.goBack();
    await page.getByText("Step 6 of 6").waitFor();
  }));

void test("the Step box takes a new number, says when there is none such, and leaves the remote working", () =>
  withPage("#pots=99,100&any=50", async (page) => {
    await pressButton(page, "Show a shortest plan");
    await pressButton(page, "Next");
    for (const [typed, status] of /** @type {const} */ ([
      ["104", /^Step 104 of 196/],
      ["197", /^There is no step “197”. The last is step 196/],
    ])) {
      await page.locator("#step").click();
      await page.keyboard.type(`${typed}\n`);
      await assertText(page, "#status", status);
    }
    await page.keyboard.press("PageDown");
    await assertText(page, "#status", /^Step 105 of/);
    await page.reload();
    await page.getByText("Step 105 of").waitFor();
    await page.keyboard.press("PageDown");
    await assertText(page, "#status", /^Step 106 of/);
    await page.getByLabel("Capacities").press("Home");
    await assertText(page, "#status", /^Step 106 of/);
  }));

void test("the second tap of a double tap does nothing to another control", async () => {
  const body = async (/** @type {Page} */ page) => {
    for (const name of ["Back to my game", "Play this puzzle"]) {
      await pressButton(page, "Show a shortest plan");
      const { x, y } = await getCenter(page, name);
      await page.touchscreen.tap(x, y);
      // Whatever the layout, put an operation's button at the tap coordinates.
      const fill = page.getByRole("button", { name: "Fill pot 1" });
      await fill.evaluate((item) => (item.style.cssText = "position: fixed; inset: 0; z-index: 1"));
      await page.touchscreen.tap(x, y);
      assert.equal(await getLevels(page), "0,0", name);
      await fill.evaluate((item) => (item.style.cssText = ""));
      await page.waitForTimeout(600);
    }
  };
  await withPage("#pots=3,5&any=4", body, TOUCH);
});

void test("two taps on Undo undo two steps, even after a long hint", async () => {
  const body = async (/** @type {Page} */ page) => {
    for (const name of ["Fill pot 2", "Empty pot 1", "Hint"]) await pressButton(page, name);
    await assertText(page, "#status", /dead end/);
    const { x, y } = await getCenter(page, "Undo");
    await page.touchscreen.tap(x, y);
    assert.deepEqual(await getCenter(page, "Undo"), { x, y });
    await page.touchscreen.tap(x, y);
    assert.equal(await getLevels(page), "2,3");
  };
  await withPage("#pots=6,9&from=2,3&any=5", body, {
    ...TOUCH,
    viewport: { width: 320, height: 640 },
  });
});

void test("Undo stops at step 0, and a restarted game has its own button, after a reload too", () =>
  withPage("", async (page) => {
    for (const name of ["Fill pot 2", "Pour into 1, from pot 2", "Restart", "Fill pot 1", "Undo"])
      await pressButton(page, name);
    await page.locator("#undo").click({ force: true });
    assert.equal(await getLevels(page), "0,0");
    await page.reload();
    await pressButton(page, "Restore my last game");
    assert.equal(await getLevels(page), "3,2");
    await assertText(page, "#played", /^1\.[^]*2\./);
  }));

void test("setting a puzzle or opening its link starts a fresh game, and Back restores the old one", () =>
  withPage("#pots=3,5&any=4", async (page) => {
    for (const open of [
      () => page.goto(page.url()),
      () => page.getByText("4 from 3 and 5").click(),
      () => pressButton(page, "Play this puzzle"),
    ]) {
      await pressButton(page, "Fill pot 2");
      await open();
      await page.getByText("No steps yet").waitFor();
    }
    await page.goBack();
    await page.getByText("Step 1: Fill pot 2").waitFor();
  }));

void test("Copy link copies the puzzle's link", () =>
  withPage(
    "#pots=4,9&any=6",
    async (page) => {
      await pressButton(page, "Copy link");
      await page.getByText("Copied. It works only on this computer.").waitFor();
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

void test("the Step box has a button, and a refused number does not move the plan", () =>
  withPage(
    "#pots=99,100&any=50",
    async (page) => {
      await pressButton(page, "Show a shortest plan");
      for (const [typed, status] of /** @type {const} */ ([
        ["3", /^Step 3 of/],
        ["999", /^There is no step “999”/],
      ])) {
        await page.locator("#step").fill(typed);
        await page.getByRole("button", { name: "Go", exact: true }).tap();
        await page.locator("h1").tap();
        await assertText(page, "#status", status);
        await assertText(page, "#plan [aria-current]", /^3\./);
      }
    },
    TOUCH,
  ));

void test("what a press opens comes into view", async () => {
  const onPhone = async (/** @type {Page} */ page) => {
    for (const name of ["Show a shortest plan", "Back to my game"]) {
      await page.getByRole("button", { name }).evaluate((item) => {
        item.scrollIntoView();
      });
      await pressButton(page, name);
      await assertInView(page, "#board");
    }
    await page.getByText("6 from 4 and 9").click();
    await page.goBack();
    await page.getByRole("heading", { name: "Measure 4" }).waitFor();
    await assertInView(page, "#board");
  };
  await withPage("", onPhone, PHONE);
  const onProjector = async (/** @type {Page} */ page) => {
    await pressButton(page, "Explain this puzzle");
    await assertInView(page, "#reason", "#wide-picture");
  };
  for (const fragment of ["", "#pots=99,100&any=50"])
    await withPage(fragment, onProjector, PROJECTOR);
});
