// Bundles the script and the style for the browsers in package.json, and puts them into one file
// with the licences of all the code in it. Usage: node assemble.js MODULE.wasm PAGE.html

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import esbuildTargets from "browserslist-to-esbuild";
import { buildSync } from "esbuild";
import { formatOldestBrowsers } from "./browsers.js";
import { collectLicences } from "./licences.js";

const [wasm, page] = process.argv.slice(2);
const source = join(import.meta.dirname, "page");

/** @param {string} entry @param {Record<string, string>} alias */
function bundleEntry(entry, alias = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [join(source, entry)],
    target: esbuildTargets(undefined, { path: import.meta.dirname }),
    loader: { ".gz": "binary" },
    alias,
    bundle: true,
    format: "esm",
    minify: true,
    write: false,
  });
  return outputFiles[0].text.trim();
}

const work = mkdtempSync(join(tmpdir(), "pots-"));
const packed = join(work, "pots.gz");
writeFileSync(packed, gzipSync(readFileSync(wasm), { level: 9 }));
const parts = {
  "/* SCRIPT */": bundleEntry("main.ts", { "pots.wasm.gz": packed }),
  "/* STYLE */": bundleEntry("style.css"),
  "<!-- BROWSERS -->": formatOldestBrowsers(),
  "<!-- LICENCES -->": collectLicences().replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
rmSync(work, { recursive: true });

let html = readFileSync(join(source, "index.html"), "utf8");
for (const [placeholder, text] of Object.entries(parts))
  html = html.replace(placeholder, () => text);
writeFileSync(page, html);
console.log(`wrote ${page}: ${String(Buffer.byteLength(html))} bytes`);
