// Opens the page from disk in Chromium.

import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PAGE, findProgram } from "./command.js";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { viewport: { width: 360, height: 640 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

const browser = await chromium.launch({
  executablePath: findProgram("chromium"),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(() => browser.close());

/**
 * Runs `body` on the page, which must throw nothing and load nothing from elsewhere.
 * @param {string} fragment
 * @param {(page: Page) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function withPage(fragment, body, options = {}) {
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(10_000);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (item) => /^(file|blob|data):/.test(item.url()) || errors.push(item.url()));
  await page.goto(pathToFileURL(PAGE).href + fragment);
  await page.locator("#loading").waitFor({ state: "detached" });
  await body(page);
  await context.close();
  assert.deepEqual(errors, []);
}

/** @param {Page} page @param {string} name */
export const pressButton = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @param {Page} page */
export const getLevels = async (page) =>
  (await page.locator(".level b").allTextContents()).join(",");

/** @param {Page} page @param {string} selector @param {RegExp} pattern */
export async function assertText(page, selector, pattern) {
  assert.match(await page.locator(selector).innerText(), pattern);
}

/**
 * Sets the value directly, because `fill` is slow for thousands of lines.
 * @param {Page} page
 * @param {string} text
 */
export async function pasteOutput(page, text) {
  await page.locator("#output").evaluate((box, value) => Object.assign(box, { value }), text);
}

/** @param {Page} page @param {string} input @param {string} output */
export async function checkOutput(page, input, output) {
  await page.locator("#input").fill(input);
  await pasteOutput(page, output);
  await pressButton(page, "Check the output");
}

/**
 * Asserts that each selector is completely in the viewport, and not clipped by a scroll box.
 * @param {Page} page
 * @param {string[]} selectors
 */
export async function assertInView(page, ...selectors) {
  for (const selector of selectors) {
    const share = await page
      .locator(selector)
      .first()
      .evaluate(
        (target) =>
          new Promise((/** @type {(share: number) => void} */ resolve) => {
            const observer = new IntersectionObserver(([entry]) => {
              resolve(entry.isIntersecting ? entry.intersectionRatio : 0);
            });
            observer.observe(target);
          }),
      );
    assert.ok(share > 0.98, `only ${String(share)} of ${selector} is in view`);
  }
}
