// The system under test: PAGE is the page's file, and POTS is the command to compare it with.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

export const PAGE = process.env.PAGE ?? "../docs/index.html";
export const POTS = resolve(process.env.POTS ?? "../target/debug/pots");
/** The checked-in page is rebuilt only for a release, so its wording may be older than the command's. */
export const isFresh = process.env.PAGE !== undefined;

export const directory = mkdtempSync(join(tmpdir(), "pots-"));
after(() => {
  rmSync(directory, { recursive: true });
});

/**
 * Returns a program's path: from the variable of its name in capitals, or else from PATH.
 * @param {string} name
 */
export function findProgram(name) {
  return process.env[name.toUpperCase()] ?? execFileSync("which", [name]).toString().trim();
}

/**
 * What the command prints, on both streams.
 * @param {string} args
 */
export function runPots(args, input = "") {
  const { stdout, stderr, error } = spawnSync(POTS, args.split(" "), { input, encoding: "utf8" });
  assert.ifError(error);
  return stdout + stderr;
}
