// The check of a program's output.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import {
  checkOutput,
  assertInView,
  pasteOutput,
  pressButton,
  assertText,
  withPage,
} from "./browser.js";
import { directory, isFresh, POTS, runPots, findProgram } from "./command.js";

/** @typedef {import("playwright-core").Page} Page */

/** Saves the quick set in `directory`, and returns its text. @param {Page} page */
async function downloadQuickSet(page) {
  await page.getByLabel("The quick set").check();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("#quick-file").click(),
  ]);
  const path = join(directory, download.suggestedFilename());
  await download.saveAs(path);
  return readFileSync(path, "utf8");
}

/** @param {Page} page */
async function chooseOutput(page) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    pressButton(page, "Choose a file"),
  ]);
  await chooser.setFiles(join(directory, "pots-runs.txt"));
  await page.locator("#verdict .name").waitFor();
}

/**
 * Writes the student's program, under both names that the shell commands use.
 * @param {string} script
 */
function writeProgram(script) {
  for (const name of ["program", "program.exe"]) {
    writeFileSync(join(directory, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
}

/** @param {Page} page @param {"sh" | "powershell"} shell */
async function spawnShellCommand(page, shell) {
  const line = await page.locator(`#${shell}-line`).innerText();
  // Windows PowerShell writes UTF-16, and the portable one does so when it is told to.
  const utf16 = "$PSDefaultParameterValues['Out-File:Encoding'] = 'unicode'";
  const [command, ...args] =
    shell === "sh"
      ? ["sh", "-c", line]
      : [findProgram("pwsh"), "-NoProfile", "-Command", `${utf16}; ${line}`];
  const env = { ...process.env, POWERSHELL_TELEMETRY_OPTOUT: "1" };
  // In a process group of its own, as at a terminal.
  return spawn(command, args, { cwd: directory, env, stdio: "ignore", detached: true });
}

/**
 * Runs the page's shell command for `problem`, and uploads the log.
 * @param {Page} page
 * @param {"sh" | "powershell"} shell
 * @param {string} problem
 */
async function judgeWithShell(page, shell, problem) {
  await page.getByLabel("Problem", { exact: true }).selectOption(problem);
  await downloadQuickSet(page);
  await once(await spawnShellCommand(page, shell), "exit");
  await chooseOutput(page);
}

void test("each verdict is the command's, with the error marked", () =>
  withPage("", async (page) => {
    for (const [problem, input, output, marked] of /** @type {const} */ ([
      ["poj3414", "3 5 4", runPots("3 5 4"), null],
      ["poj3414", "3 1 2", "4\nFILL(2)\nPOUR(2,1)\nFILL(2)\nPOUR(2,1)\n", /^\scount 4\s*$/],
      ["poj3414", "3 1 2", "2\nFILL(2)\nPOUR(2,1)\n", /^1\sFILL\(2\)\s0\s1$/],
      ["poj3414", "3 5 2", "2\nFILL(2)\n<img src=x>\n", /^3\s<img src=x>$/],
      ["poj3414", "3 5 2\n3 5 3", runPots("3 5 2"), /^4\s\(the end\)$/],
      ["pour1", "2\n5\n2\n3\n2\n3\n4\n", "2\n0\n", /^2\s0$/],
      ["uva571", "3 5 3", "fill A\nsuccess\n", /^\ssuccess\s*$/],
    ])) {
      await page.getByLabel("Problem", { exact: true }).selectOption(problem);
      await checkOutput(page, input, output);
      writeFileSync(join(directory, "input"), input);
      const expected = runPots(`check --problem ${problem} ${join(directory, "input")} -`, output);
      const [name, message] = (await page.locator("#verdict p").allTextContents()).map((item) =>
        item.toLowerCase(),
      );
      assert.ok(expected.startsWith(name.replace("accepted", "ok")), `${expected} ${name}`);
      if (!marked) continue;
      if (isFresh) assert.ok(expected.toLowerCase().startsWith(`${name} - ${message}`), expected);
      assert.match(await page.locator(".marked").first().innerText(), marked);
    }
    await checkOutput(page, "3 5 4\n3 x 4", "6");
    await assertText(page, "#input-error", /Line 2: "x" is not an integer/);
    await page.locator("#input").fill("3 5 4");
    await assertText(page, "#input-error", /^$/);
  }));

void test("advice names the page's menus, and following it gets the output accepted", () =>
  withPage("", async (page) => {
    await checkOutput(page, "3 5 3", "fill A\nsuccess\n");
    await assertText(
      page,
      ".advice",
      /“Jugs: [^”]*” under “Problem”, and “C in either pot” under “Where/,
    );
    await page.getByLabel("Problem", { exact: true }).selectOption("uva571");
    await assertText(page, "#verdict", /^$/);
    await pressButton(page, "Check the output");
    await assertText(
      page,
      ".advice",
      /either jug, choose “C in either pot” under “Where the litres must end up”/,
    );
    assert.doesNotMatch(await page.locator("#verdict").innerText(), /--/);
    await page
      .getByLabel("Where the litres must end up")
      .selectOption({ label: "C in either pot" });
    await pressButton(page, "Check the output");
    await assertText(page, "#verdict", /Accepted/);
  }));

for (const shell of /** @type {const} */ (["sh", "powershell"])) {
  void test(`the command for ${shell} gets a correct program accepted`, () =>
    withPage("", async (page) => {
      // This program reads one puzzle, prints no final newline, and overwrites output.txt.
      writeProgram(`echo debug > output.txt;read -r a b c; printf %s "$("${POTS}" $a $b $c)"`);
      await judgeWithShell(page, shell, "poj3414");
      assert.equal(
        readFileSync(join(directory, "pots-runs.txt"))[0] === 0xff,
        shell === "powershell",
      );
      await assertText(page, "#verdict", /Accepted[^]* 98 puzzles, each in its own run\.$/);
      await assertText(page, "#checked-file", /pots-runs\.txt/);
      await assertInView(page, "#choose-again");

      // This program expects each number on its own line.
      writeProgram(`tr -d ' ' | "${POTS}" --problem pour1`);
      await judgeWithShell(page, shell, "pour1");
      await assertText(page, "#verdict", /Accepted[^]*all of them in one run/);
      await page.getByLabel("Problem", { exact: true }).selectOption("uva571");
      await pressButton(page, "Check the output");
      await assertText(page, "#output-error", /not those of this problem's quick set/);
    }));

  void test(`the command for ${shell} names the puzzle that a program really fails`, () =>
    withPage("", async (page) => {
      const jugs = `"${POTS}" --problem uva571`;
      for (const [problem, script, pattern] of /** @type {const} */ ([
        [
          "poj3414",
          `"${POTS}"; kill -SEGV $$`,
          /^Crash[^]*139\s+Failed on 1 1 1\. The output is correct, but then[^.]*\.\s+Look for[^.]*\.$/,
        ],
        [
          "poj3414",
          `read a b c; [ $a = $b ] && kill -SEGV $$; "${POTS}" $a $b $c`,
          /^Crash[^]*Failed on 1 1 1\.\s+Look for an error message in the terminal[^.]*\.$/,
        ],
        ["poj3414", "true", /Failed on 1 1 1\.[^]*The program printed nothing/],

        [
          "poj3414",
          `read a b c; [ $a$b = 22 ] && exit 3; "${POTS}" $a $b $c`,
          /status: 3\s+Failed on 2 2 1\.\s+Look for/,
        ],
        [
          "uva571",
          `while read a b c; do ${jugs} $a $b $c | if [ $b = $c ]; then grep -v success; else cat; fi; done`,
          /Failed on 1 1 1\. On output line 2, expected "success", found the end of the output\. The goal was met at step 1, on line 1\.$/,
        ],
        ["uva571", `head -n 1 | ${jugs}`, /in a run of several puzzles[^]*passes alone/],
      ])) {
        writeProgram(script);
        await judgeWithShell(page, shell, problem);
        await assertText(page, "#verdict", pattern);
      }
      for (const name of ["program", "program.exe"]) rmSync(join(directory, name));
      await judgeWithShell(page, shell, "poj3414");
      await assertText(
        page,
        "#verdict",
        /did not start\s+Failed on 1 1 1\.\s+In the command, replace/,
      );
      assert.ok(await page.locator("#marked-output").isHidden());
    }));

  void test(`Ctrl-C in the command for ${shell} leaves a file that names the puzzle`, () =>
    withPage("", async (page) => {
      const markerFile = join(directory, `${shell}-hangs`);
      writeProgram(
        `read a b c; [ $a$b = 22 ] && touch "${markerFile}" && exec sleep 60; "${POTS}" $a $b $c`,
      );
      await downloadQuickSet(page);
      const line = await spawnShellCommand(page, shell);
      while (!existsSync(markerFile) && line.exitCode === null) await setTimeout(20);
      assert.ok(line.pid);
      process.kill(-line.pid, "SIGINT");
      await once(line, "exit");
      await chooseOutput(page);
      await assertText(page, "#verdict", / on 2 2 1\./);
    }));
}

for (const shell of ["bash", "zsh"]) {
  void test(`Ctrl-C in interactive ${shell} stops the loop, even if the program catches it`, () =>
    withPage("", async (page) => {
      const markerFile = join(directory, `${shell}-waits`);
      writeProgram(
        `trap 'exit 130' INT; read n; read a; read b; read c; [ $a$b = 22 ] && touch "${markerFile}" && sleep 60; "${POTS}" --problem pour1 $a $b $c`,
      );
      await page.getByLabel("Problem", { exact: true }).selectOption("pour1");
      await downloadQuickSet(page);
      // `script` gives the shell a terminal.
      const options = shell === "bash" ? "--norc" : "-f";
      const terminal = spawn("script", ["-qec", `${shell} ${options} -i`, "/dev/null"], {
        cwd: directory,
        stdio: ["pipe", "ignore", "ignore"],
      });
      terminal.stdin.write(`alias run=false\n${await page.locator("#sh-line").innerText()}\n`);
      for (let count = 0; count < 1000 && !existsSync(markerFile); count++) await setTimeout(20);
      terminal.stdin.write("\x03");
      await setTimeout(1000);
      terminal.stdin.write("exit\n");
      await once(terminal, "exit");
      await chooseOutput(page);
      await assertText(
        page,
        "#verdict",
        /^Unfinished\s+The output stops inside the run on 2 2 1\./,
      );
    }));
}

void test("a missing quick set, infinite output and another input are each reported", () =>
  withPage("", async (page) => {
    await page.getByLabel("Problem", { exact: true }).selectOption("uva571");
    await downloadQuickSet(page);
    const log = join(directory, "pots-runs.txt");
    rmSync(join(directory, "quick-uva571.txt"));
    for (const shell of /** @type {const} */ (["sh", "powershell"])) {
      await once(await spawnShellCommand(page, shell), "exit");
      await page.locator("#output-file").setInputFiles(log);
      await page.getByText("The output is empty").waitFor();
      await assertText(page, "#verdict", /^$/);
    }

    writeFileSync(log, `#run 1 1 1\n${"fill A\n".repeat(8e6)}`);
    await chooseOutput(page);
    await assertText(page, "#verdict", /^Too much output[^]*Failed on 1 1 1\./);

    // The judged part of this file ends in its second run, which is short and correct.
    const formatRun = (/** @type {string} */ puzzle, /** @type {number} */ count) =>
      `#run ${puzzle}\n${"fill A\n".repeat(count)}pour A B\nsuccess\n#exit 0\n`;
    const infiniteRun = `#run 1 2 2\n${"fill A\n".repeat(8e6)}`;
    writeFileSync(log, formatRun("1 1 1", 571_400) + formatRun("1 2 1", 100) + infiniteRun);
    await page.locator("#output-file").setInputFiles([]);
    await page.locator("#output-file").setInputFiles(log);
    await page.getByText("too large for the page to check").waitFor();
    await assertText(page, "#verdict", /^$/);
    writeFileSync(log, formatRun("1 1 1", 0).replace("pour A B", "fill B"));
    await chooseOutput(page);

    await page.getByLabel("My own").check();
    await page.locator("#input").fill("3 5 4");
    await pressButton(page, "Check the output");
    await assertText(page, "#output-error", /not the output for your own input/);
    await assertText(page, "#verdict", /^$/);
  }));

void test("each quick set equals the command's", () =>
  withPage("", async (page) => {
    for (const [problem, arity] of /** @type {const} */ ([
      ["poj3414", 3],
      ["pour1", 3],
      ["uva571", 3],
      ["boj14867", 4],
    ])) {
      await page.getByLabel("Problem", { exact: true }).selectOption(problem);
      const countLength = problem === "pour1" ? 1 : 0;
      const numbers = (await downloadQuickSet(page)).trim().split(/\s+/).slice(countLength);
      const cases = Array.from({ length: numbers.length / arity }, (_, index) =>
        numbers.slice(index * arity, (index + 1) * arity).join(" "),
      );
      const log = join(directory, `${problem}.log`);
      writeProgram(
        `input=$(cat); echo $input >> "${log}"; echo "$input" | "${POTS}" --problem ${problem}`,
      );
      assert.match(
        runPots(`judge --quick --problem ${problem} -- ${join(directory, "program")}`),
        /^ok/,
      );
      const inputs = readFileSync(log, "utf8")
        .trim()
        .split("\n")
        .map((line) => line.split(" ").slice(countLength));
      assert.deepEqual(
        cases.sort(),
        inputs
          .filter((input) => input.length === arity)
          .map((input) => input.join(" "))
          .sort(),
      );
    }
  }));

void test("a pupil's plan is graded, and the strict checker points to that form", () =>
  withPage("#pots=3,5&any=2", async (page) => {
    await checkOutput(page, "3 5 2", "fill B\npour B into A");
    await assertText(page, "#verdict .advice", /Check my plan/);
    await checkOutput(page, "3 5 2", "stir");
    assert.equal(await page.locator("#verdict .advice").count(), 0);

    await pressButton(page, "Check my plan");
    await assertText(page, "#plan-help", /fill A, pour A into B[^]*\(0, 0\) -> \(3, 0\)/);
    for (const [text, pattern] of /** @type {const} */ ([
      ["fill the 5L jug, pour it", /^The plan cannot be read\s+Line 1/],
      ["(0,5) (3,2)", /^Accepted\s+The plan is optimal: 2 steps$/],
      ["(0,5) (2,3)", /^Wrong answer[^]*2\s\(illegal\)\s+↑ The first mistake/],
      [
        "fill B, fill A, empty A, pour B into A",
        /Step 2 is the first[^]*2\sFILL\(1\)\s3\s5\s+↑ The first mistake/,
      ],
    ])) {
      await page.getByLabel("Your plan for this puzzle").fill(text);
      await assertText(page, "#plan-result", /^$/);
      await pressButton(page, "Check it");
      await assertText(page, "#plan-result", pattern);
    }
    await page.getByText("Halve 8").click();
    await pressButton(page, "Check my plan");
    await assertText(page, "#plan-result", /^$/);
  }));

void test("the quick set names the puzzle that fails, and the line for a program that reads one", () =>
  withPage("", async (page) => {
    const input = await downloadQuickSet(page);
    await pasteOutput(page, runPots("--input -", input.replace("29 10 2", "29 10 3")));
    await pressButton(page, "Check the output");
    await assertText(page, "#verdict", /Wrong answer[^]*\(29 10 2\)/);
    await pasteOutput(page, runPots(input.split("\n")[0]));
    await pressButton(page, "Check the output");
    await assertText(page, ".advice", /one puzzle to each run.*command in step 2/);
  }));

void test("a change of problem changes the quick set, and ends the note that a line was copied", () =>
  withPage("", async (page) => {
    await page.locator("#input").fill("3 5 4");
    await page.getByLabel("The quick set").check();
    await pressButton(page, "Copy the command for sh");
    await page.locator(".copied:not(:empty)").waitFor();
    await page.getByLabel("Problem", { exact: true }).selectOption("uva571");
    assert.equal(await page.locator(".copied:not(:empty)").count(), 0);
    await pasteOutput(page, runPots("--problem uva571", await downloadQuickSet(page)));
    await pressButton(page, "Check the output");
    await assertText(page, "#verdict", /Accepted/);
    await page.getByLabel("My own").check();
    assert.equal(await page.locator("#input").inputValue(), "3 5 4");
  }));
