// The oldest supported Firefox, over WebDriver.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { By, until } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { formatOldestBrowsers } from "../browsers.js";
import { directory, PAGE, runPots, findProgram } from "./command.js";

const TIMEOUT_MS = 20_000;

const options = new firefox.Options()
  .setBinary(findProgram("firefox"))
  .setPreference("browser.download.folderList", 2)
  .setPreference("browser.download.dir", directory);
options.addArguments("-headless");
const service = new firefox.ServiceBuilder(findProgram("geckodriver")).build();
const driver = firefox.Driver.createSession(options, service);
after(() => driver.quit());

/** @param {string} selector */
const findElement = (selector) => driver.findElement(By.css(selector));
/** @param {string} selector @param {RegExp} pattern */
const assertText = (selector, pattern) =>
  driver.wait(until.elementTextMatches(findElement(selector), pattern), TIMEOUT_MS);
const waitForGame = () => driver.wait(until.titleContains(" from "), TIMEOUT_MS);

void test("the browser is the oldest supported version", async () => {
  const [major] = (await driver.getCapabilities()).getBrowserVersion()?.split(".") ?? [];
  assert.ok(formatOldestBrowsers().includes(`Firefox ${major} `));
});

void test("the pots are rendered, and a game survives a reload", async () => {
  await driver.get(`${pathToFileURL(PAGE).href}#pots=3,5&any=2`);
  await waitForGame();
  await findElement('[data-op="FILL(2)"]').click();
  assert.doesNotMatch(
    await findElement(".wet .water").getCssValue("background-color"),
    /rgba\(0, 0, 0, 0\)/,
  );
  assert.equal(await findElement(".glass").getCssValue("border-left-style"), "solid");
  await driver.navigate().refresh();
  await waitForGame();
  await findElement('[data-op="POUR(2,1)"]').click();
  await assertText("#status", /Solved in 2 steps, the fewest possible/);
});

void test("a link is followed, and its picture is saved", async () => {
  await driver.findElement(By.linkText("6 from 4 and 9")).click();
  await assertText("#optimal-count", /8 steps/);
  await findElement("#explain").click();
  await findElement("#download").click();
  const file = join(directory, "pots-4-9-any-6.svg");
  const isSaved = () => existsSync(file) && readFileSync(file, "utf8").includes("</svg>");
  await driver.wait(isSaved, TIMEOUT_MS);
  assert.match(readFileSync(file, "utf8"), /to measure 6: 8 steps/);
});

void test("an output is checked, from the box and from a file in UTF-16", async () => {
  await driver.get(pathToFileURL(PAGE).href);
  await waitForGame();
  await findElement("#input").sendKeys("3 5 4");
  await findElement("#output").sendKeys("6\nFILL(1)");
  await findElement("#checker-form .primary").click();
  await assertText("#verdict", /Wrong answer[^]*output line 2: step 1 is the first mistake/);
  const file = join(directory, "output.txt");
  writeFileSync(file, `\uFEFF${runPots("3 5 4")}`, "utf16le");
  await findElement("#output-file").sendKeys(file);
  await assertText("#verdict", /Accepted/);
});
