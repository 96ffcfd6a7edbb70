// The game, the form and the explanation.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { formatOldestBrowsers } from "../browsers.js";
import { getLevels, pressButton, assertText, withPage } from "./browser.js";
import { isFresh, PAGE, runPots } from "./command.js";

/** @typedef {import("playwright-core").Page} Page */

void test("it is one small file, for the browsers that the manual names", () => {
  const page = readFileSync(PAGE);
  assert.ok(page.length <= 700_000);
  for (const word of ["toWellFormed", "light-dark", "<details"]) {
    assert.ok(!page.includes(word), word);
  }
  for (const text of [page.toString(), readFileSync("../docs/page.md", "utf8")]) {
    assert.ok(text.includes(formatOldestBrowsers()));
  }
});

void test("it carries our licences and those of the code in it", () =>
  withPage("", async (page) => {
    await pressButton(page, "Licences");
    const text = await page.locator("#licences pre").innerText();
    assert.ok(text.includes(readFileSync("../LICENSE-MIT", "utf8").trim()));
    for (const name of [
      "Apache License",
      "serde_json",
      "hashbrown",
      "Andrew Gallant",
      "Rust Project",
      "Unicode, Inc.",
      "LLVM Exceptions",
    ]) {
      assert.ok(text.includes(name), name);
    }
  }));

void test("a game is played by mouse and keyboard, with undo, a hint and a count", () =>
  withPage("", async (page) => {
    await assertText(page, "#game", /Measure 4 litres[^]*6 steps/);
    await pressButton(page, "Fill pot 1");
    await page.getByRole("button", { name: "Pour into 2, from pot 1" }).press("Enter");
    assert.equal(await getLevels(page), "0,3");
    await pressButton(page, "Undo");
    assert.equal(await getLevels(page), "3,0");
    for (let left = 7; left > 0; left--) {
      await pressButton(page, "Hint");
      await assertText(page, "#status", new RegExp(`${String(left)} steps? away`));
      await page.locator(".hinted").click();
    }
    await assertText(page, "#status", /Solved in 8 steps. It can be done in 6./);
    await page.getByRole("button", { name: "Empty pot 2" }).click({ force: true });
    await assertText(page, "#status", /Solved in 8 steps/);
    await pressButton(page, "Undo");
    await assertText(page, "#status", /Step 7/);
  }));

void test("reload and Back keep a game, and a plan that is being shown", () =>
  withPage("", async (page) => {
    await pressButton(page, "Fill pot 2");
    await pressButton(page, "Pour into 1, from pot 2");
    await page.getByText("Halve 8").click();
    await pressButton(page, "Show a shortest plan");
    await pressButton(page, "Next");
    await page.reload();
    await page.getByText("Step 1 of 7").waitFor();
    await page.goBack();
    await page.getByText("Step 2: Pour pot 2").waitFor();
    assert.equal(await getLevels(page), "3,2");
    await pressButton(page, "Undo");
    assert.equal(await getLevels(page), "0,5");
  }));

void test("any step of a plan is reached by its row, by keys or by its number", async () => {
  await withPage("#pots=99,100&any=50", async (page) => {
    await pressButton(page, "Show a shortest plan");
    await page.getByRole("button", { name: /^104\. / }).click();
    await assertText(page, "#status", /Step 104 of 196/);
    for (const [key, step] of [
      ["End", "196"],
      ["ArrowRight", "196"],
      ["PageUp", "195"],
      ["Home", "1"],
    ]) {
      await page.keyboard.press(key);
      await assertText(page, "#status", new RegExp(`tep ${step} of 196`));
    }
  });
  await withPage(
    "#pots=1000000000000000000,999999999999999999&any=500000000000000000",
    async (page) => {
      await pressButton(page, "Show a shortest plan");
      await page.getByRole("button", { name: /^1999999999999999996\. / }).click();
      assert.match(await getLevels(page), /500000000000000000/);
      await page.locator("#step").fill("1204");
      await page.keyboard.press("Enter");
      await assertText(
        page,
        "#plan [aria-current]",
        /^1204\.\s+Pour pot 2 into pot 1\s+\(10{18}, 9{15}698\)$/,
      );
    },
  );
});

void test("a step changes the same few rows, however long the list is", async () => {
  /**
   * Returns the number of rows that each press adds to the step lists.
   * @param {Page} page
   * @param {string[]} buttons
   */
  const countAddedRows = (page, buttons) =>
    page.evaluate((buttons) => {
      const observer = new MutationObserver(() => undefined);
      for (const list of document.querySelectorAll(".steps"))
        observer.observe(list, { childList: true });
      return buttons.map((selector) => {
        document.querySelector(selector)?.dispatchEvent(new Event("click"));
        return observer.takeRecords().flatMap((item) => [...item.addedNodes]).length;
      });
    }, buttons);
  await withPage("#pots=1,1000&any=500", async (page) => {
    const moves = Array.from(
      { length: 420 },
      (_, index) => `[data-op="${index % 2 ? "DROP" : "FILL"}(1)"]`,
    );
    assert.ok(Math.max(...(await countAddedRows(page, [...moves, "#undo", "#undo"]))) <= 2);
    await assertText(
      page,
      "#played",
      /^… 218 earlier steps\s+219\.[^]*\s418\.\s+Empty pot 1\s+\(0, 0\)$/,
    );
    await pressButton(page, "Show a shortest plan");
    const rows = await countAddedRows(
      page,
      moves.map(() => "#next"),
    );
    assert.ok(rows.filter((count) => count > 0).length <= 2 && Math.max(...rows) < 210);
  });
});

void test("a hint tells a dead end from an impossible puzzle", async () => {
  await withPage("#pots=6,9&any=5", async (page) => {
    await pressButton(page, "Hint");
    await assertText(page, "#status", /impossible from the start/);
  });
  await withPage("#pots=6,9&from=2,3&any=5", async (page) => {
    await pressButton(page, "Empty pot 1");
    await pressButton(page, "Hint");
    await assertText(page, "#status", /dead end.*Undo/);
  });
});

void test("pots are to scale, and water moves unless the system asks for no motion", async () => {
  for (const reducedMotion of /** @type {const} */ (["no-preference", "reduce"])) {
    const body = async (/** @type {Page} */ page) => {
      const [one, two] = await page
        .locator(".glass")
        .evaluateAll((all) => all.map((item) => item.clientHeight));
      assert.ok(Math.abs(one / two - 3 / 5) < 0.01);
      const animations = await page
        .getByRole("button", { name: "Fill pot 1" })
        .evaluate((button) => {
          button.dispatchEvent(new Event("click"));
          return document.getAnimations().length;
        });
      assert.equal(animations > 0, reducedMotion !== "reduce");
      await page.getByRole("button", { name: "Fill pot 2" }).tap();
      assert.equal(await getLevels(page), "3,5");
    };
    await withPage("", body, { reducedMotion, hasTouch: true });
  }
});

void test("each plan is the command's", async () => {
  for (const [fragment, args] of [
    ["pots=3,5&any=4", "3 5 --any 4"],
    ["pots=4,3&to=2,_", "4 3 --to 2,_"],
    ["pots=7,11&from=2,3&to=0,6", "7 11 --from 2,3 --to 0,6"],
    ["pots=1,104&any=52", "1 104 --any 52"],
    ["pots=8,5,3&from=8,0,0&to=4,4,0&pour-only", "8 5 3 --from 8,0,0 --to 4,4,0 --pour-only"],
    ["pots=6,10,15,21,35&to=1,_,_,2,_", "6 10 15 21 35 --to 1,_,_,2,_"],
    ["pots=9973,9967,9949,9941,9931&any=5000", "9973 9967 9949 9941 9931 --any 5000"],
    ["pots=9007199254740993,2&any=9007199254740989", "9007199254740993 2 --any 9007199254740989"],
  ]) {
    const expected = [...runPots(`search ${args} --json`).matchAll(/"levels":\[(.*?)\]/g)].map(
      (item) => item[1],
    );
    await withPage(`#${fragment}`, async (page) => {
      await assertText(page, "#optimal-count", new RegExp(` ${String(expected.length)} steps`));
      await pressButton(page, "Show a shortest plan");
      for (const state of expected) {
        await page.keyboard.press("Enter");
        assert.equal(await getLevels(page), state, fragment);
      }
      await assertText(page, "#status", /That is a shortest plan/);
    });
  }
});

void test("impossible, huge and too large puzzles are reported", async () => {
  for (const [fragment, pattern] of /** @type {const} */ ([
    ["pots=6,12,18&from=1,0,0&any=2", /impossible.*gcd\(6, 12, 18\) = 6/],
    ["pots=9973,7919,5003&any=4321", / 699 steps/],
    ["pots=6,9&any=5", /impossible.*gcd\(6, 9\) = 3/],
    [
      "pots=18446744073709551615,18446744073709551614&any=9223372036854775807",
      / 36893488147419103226 steps/,
    ],
    [
      "pots=997,998,999&to=499,0,500",
      /too large.*still play.*pots search 997 998 999 --from 0,0,0 --to 499,0,500/,
    ],
  ])) {
    await withPage(`#${fragment}`, (page) => assertText(page, "#optimal-count", pattern));
  }
});

void test("the URL stores the puzzle, across reload and Back", () =>
  withPage("", async (page) => {
    await page.getByLabel("Capacities").fill("12， 7， 5");
    await page.getByLabel("Levels at the start").fill("12,0,0");
    await page.getByLabel("Goal, in litres").fill("6,6,_");
    await page.getByLabel("Pouring only").check();
    await pressButton(page, "Play this puzzle");
    assert.equal(new URL(page.url()).hash, "#pots=12,7,5&from=12,0,0&to=6,6,_&pour-only");
    await page.reload();
    await assertText(page, "#game:visible", /6 in pot 1 and 6 in pot 2[^]*11 steps/);
    assert.equal(
      await page.title(),
      "6,6,_ from 12,7,5, starting with 12,0,0, pouring only · pots",
    );
    assert.equal(await page.getByRole("button", { name: "Fill" }).count(), 0);
    await page.goBack();
    await page.getByRole("heading", { name: "Measure 4 litres" }).waitFor();
    let previousCount = 0;
    for (const classic of await page.locator("#classics a").all()) {
      await classic.click();
      const stepCount = parseInt(await page.locator("#optimal-count b").innerText());
      assert.ok(stepCount >= previousCount);
      previousCount = stepCount;
    }
  }));

void test("a list is a level for each pot, and one number is for any pot", () =>
  withPage("", async (page) => {
    for (const [goal, hash] of [
      ["4,0", "#pots=3,5&to=4,0"],
      ["2", "#pots=3,5&any=2"],
    ]) {
      await page.getByLabel("Goal, in litres").fill(goal);
      await pressButton(page, "Play this puzzle");
      assert.equal(new URL(page.url()).hash, hash);
    }
  }));

void test("the form takes its own text with more typed after it", () =>
  withPage("#pots=3,5&to=0,4", async (page) => {
    assert.equal(await page.getByLabel("Capacities").inputValue(), "3, 5");
    assert.equal(await page.getByLabel("Goal, in litres").inputValue(), "0, 4");
    await page.getByLabel("Capacities").fill("3,5, 8");
    await page.getByLabel("Goal, in litres").fill("4");
    await pressButton(page, "Play this puzzle");
    assert.equal(new URL(page.url()).hash, "#pots=3,5,8&any=4");
  }));

void test("a goal that is both one number and a list is refused in the form, but not in a link", () =>
  withPage("#pots=2000,700&to=1,500", async (page) => {
    await assertText(page, "#task", /1 in pot 1 and 500 in pot 2/);
    await pressButton(page, "Play this puzzle");
    await assertText(page, "#goal-error", /^$/);
    await page.getByLabel("Goal, in litres").fill("1,500");
    await pressButton(page, "Play this puzzle");
    await assertText(page, "#goal-error", /Write 1500 for .* or 1, 500 for /);
  }));

void test("every address that the page writes ends in a letter or a digit", () =>
  withPage("#pots=4,3&to=2,_", async (page) => {
    const assertLinkEnding = () => {
      assert.match(page.url(), /[a-z\d]$/);
    };
    assertLinkEnding();
    await page.getByLabel("Goal, in litres").fill("1, _");
    await pressButton(page, "Play this puzzle");
    assertLinkEnding();
    await page.reload();
    await page.getByRole("heading", { name: "Get 1 in pot 1" }).waitFor();
    for (const classic of await page.locator("#classics a").all()) {
      assert.match((await classic.getAttribute("href")) ?? "", /[a-z\d]$/);
    }
    await assertText(page, "#puzzle-form", /open from your disk/);
  }));

void test("a link works with the punctuation of a sentence after it", async () => {
  for (const fragment of [
    "pots=4,3&to=2,_).",
    "pots=4%2C3&to=2,_%5D",
    "pots=4,3&from=4,0&to=1,_&pour-only.",
  ]) {
    await withPage(`#${fragment}`, (page) => assertText(page, "#optimal-count", /takes [16] step/));
  }
});

void test("a bad field or address gets a message beside it, and stays as text", async () => {
  await withPage("", async (page) => {
    await page.getByLabel("Levels at the start").fill("1, 6");
    await pressButton(page, "Play this puzzle");
    await assertText(page, "#from-error", /Pot 2 cannot start with 6/);
    assert.equal(await page.getByLabel("Levels at the start").inputValue(), "1, 6");
    await assertText(page, "#task", /Measure 4/);
    await page.getByLabel("Capacities").fill("9".repeat(65_536));
    await pressButton(page, "Play this puzzle");
    await assertText(page, "#pots-error", /too large/);
    await page.getByLabel("Capacities").fill("3, 5");
    await page.getByLabel("Levels at the start").fill("1, 5");
    await assertText(page, "#from-error", /^$/);
  });
  for (const [fragment, field, pattern] of /** @type {const} */ ([
    ["pots=3,<i>5&any=4", "pots", /pot 2, "<i>5" is not an integer/],
    ["pots=1,2,3,4,5,6&any=4", "pots", /2 to 5 pots/],
    ["pots=10,000, 9,999&any=4", "pots", /one separator, as in 8,5,3/],
    ["pots=3,5,7&to=4,0", "goal", /no level for pot 3/],
    ["pots=3,5&any=1.000", "goal", /^"1.000" may be .* write plain integers.$/],
    ["pots=8,5&any=4&pour-only", "from", /water at the start, such as 8, 0/],
    ["pots=3,5&to=4", "fragment", /"to" a level for each pot/],
    ["pots=3,5&any=4,0", "fragment", /"any" takes one amount/],
    ["pots=3,5&any=%", "goal", /"%" is not/],
    ["pots=3,5&any=4&least-water", "fragment", /"least-water"/],
    ["pots=3,5&any=4&to=1,1", "fragment", /two goals/],
  ])) {
    await withPage(`#${fragment}`, async (page) => {
      await assertText(page, `#${field}-error`, pattern);
      assert.doesNotMatch(
        await page.locator("#puzzle-form").innerText(),
        /`|\blines?\b|spreadsheet/,
      );
      assert.ok(await page.locator("#game").isHidden());
      await assertText(page, "#invalid-link", /ask whoever sent it for the whole link/);
      await page.getByLabel("Capacities").fill("3, 5");
      assert.ok(await page.locator("#invalid-link").isHidden());
    });
  }
});

void test("the explanation is collapsed, and has the command's reason and picture", () =>
  withPage("#pots=7,11&any=2", async (page) => {
    assert.ok(await page.locator("#reason").isHidden());
    await page.getByText("Explain this puzzle").click();
    await page.getByText("pot 1: 14 steps").waitFor();
    const download = page.waitForEvent("download");
    await page.getByText("Download the picture").click();
    const svg = readFileSync(await (await download).path(), "utf8");
    assert.equal((await download).suggestedFilename(), "pots-7-11-any-2.svg");
    assert.match(svg, /^<svg[^]*to measure 2: 14 steps/);
    if (isFresh) {
      assert.equal(svg, runPots("explain 7 11 2 --svg"));
      const reason = await page.locator("#reason").innerText();
      assert.ok(
        runPots("explain 7 11 2").replace(/\s+/g, " ").includes(reason.replace(/\s+/g, " ")),
      );
    }
    await page.getByText("Halve 8").click();
    assert.ok(await page.locator("#explanation").isHidden());
  }));
