// Collects the licence notices of all the code that is compiled into the page.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * The parts of Rust's standard library in the page, each with its additional licence texts, which
 * the toolchain ships. Its COPYRIGHT-library.html lists every part except compiler-builtins, whose
 * notice is in that crate's LICENSE.txt.
 */
const STANDARD_LIBRARY = [
  {
    notice: `The Rust standard library, with dlmalloc and hashbrown.
Copyright (c) The Rust Project Developers, Alex Crichton, and Amanieu d'Antras.
Used under the Apache License, Version 2.0, whose text is above.`,
    texts: [],
  },
  { notice: "The Unicode tables of the Rust standard library:", texts: ["Unicode-3.0"] },
  {
    notice: `compiler-builtins, which derives from LLVM's compiler-rt and from libm.
Copyright (c) The Rust Project Developers.
Copyright (c) 2009-2016 by the contributors listed in compiler-rt's CREDITS.TXT:
https://github.com/llvm/llvm-project/blob/main/compiler-rt/CREDITS.TXT
Used under the MIT licence and the Apache License, Version 2.0, whose texts are above, the second
with this exception:`,
    texts: ["LLVM-exception"],
  },
];

function listStandardLibraryNotices() {
  const sysroot = execFileSync("rustc", ["--print", "sysroot"]).toString().trim();
  const read = (/** @type {string} */ name) =>
    readFileSync(join(sysroot, "share/doc/rust/licenses", `${name}.txt`), "utf8").trim();
  return STANDARD_LIBRARY.map(({ notice, texts }) => [notice, ...texts.map(read)].join("\n\n"));
}

/** @param {string} args */
function runCargo(args) {
  const options = { cwd: import.meta.dirname, maxBuffer: 1 << 28 };
  return execFileSync("cargo", [...args.split(" "), "--locked"], options).toString();
}

/** Returns the third-party crates that are linked into the page, each with its directory. */
function listLinkedCrates() {
  const target = "wasm32-unknown-unknown";
  const tree = runCargo(
    `tree -p pots-web --target ${target} -e normal,no-proc-macro --prefix none`,
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {unknown} */
  const metadata = JSON.parse(runCargo(`metadata --format-version 1 --filter-platform ${target}`));
  /** @typedef {{ name: string, version: string, source: string | null, manifest_path: string }} Package */
  const { packages } = /** @type {{ packages: Package[] }} */ (metadata);
  return packages
    .filter(({ name, version, source }) => source !== null && linked.has(`${name} v${version}`))
    .map(({ name, manifest_path }) => ({ name, directory: dirname(manifest_path) }));
}

/** @param {string} directory */
function findNoticeFiles(directory) {
  const names = readdirSync(directory).filter((item) =>
    /^((un)?licen[cs]e|copy|notice)/i.test(item),
  );
  return names.sort().flatMap((name) => {
    const path = join(directory, name);
    return statSync(path).isFile() ? [path] : readdirSync(path).map((item) => join(path, item));
  });
}

export function collectLicences() {
  /** Each notice once, by its words alone, with the crates that have it. */
  /** @type {Map<string, { text: string, names: string[] }>} */
  const notices = new Map();
  for (const { name, directory } of [
    { name: "pots", directory: dirname(import.meta.dirname) },
    ...listLinkedCrates(),
  ]) {
    const files = findNoticeFiles(directory);
    if (files.length === 0) throw new Error(`${name} has no licence file to collect`);
    for (const file of files) {
      const text = readFileSync(file, "utf8").replaceAll("\r", "").trim();
      const words = text.replace(/\s+/g, " ");
      const notice = notices.get(words) ?? { text, names: [] };
      notice.names.push(name);
      notices.set(words, notice);
    }
  }
  const blocks = [...notices.values()].map(({ text, names }) => `${names.join(", ")}:\n\n${text}`);
  return [...blocks, ...listStandardLibraryNotices()].join(`\n\n${"-".repeat(40)}\n\n`);
}
