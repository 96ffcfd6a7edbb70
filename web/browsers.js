import { readFileSync } from "node:fs";

/** Formats the minimum browser versions of package.json: "Chrome 109, … or Safari 16.4". */
export function formatOldestBrowsers() {
  const text = readFileSync(new URL("package.json", import.meta.url), "utf8");
  /** @type {unknown} */
  const settings = JSON.parse(text);
  const { browserslist } = /** @type {{ browserslist: string[] }} */ (settings);
  const names = browserslist.map((query) => query.replace(" >= ", " "));
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
}
