// Shows the verdict on an output, with advice in terms of the page's own controls.

import { scrollToCenter, getElement, createElement } from "./dom";
import type { Advice, Table, Verdict } from "./messages";

/** Returns the summary and the table box inside a `.result` element. */
function findParts(result: HTMLElement): NodeListOf<HTMLElement> {
  return result.querySelectorAll(".verdict, .marked-output");
}

export function clearVerdict(result: HTMLElement): void {
  const [summary, box] = findParts(result);
  summary.replaceChildren();
  box.replaceChildren();
  box.hidden = true;
}

export function showVerdict(result: HTMLElement, verdict: Verdict, isQuickSet = false): void {
  clearVerdict(result);
  const [summary, box] = findParts(result);
  const name = verdict.kind === "accepted" ? "Accepted" : verdict.name;
  summary.className = `verdict ${verdict.kind}`;
  summary.append(createElement("p", "name", name), createElement("p", "message", verdict.message));
  if (verdict.kind === "rejected") {
    const { advice, table } = verdict;
    if (advice) summary.append(createElement("p", "advice", formatAdvice(advice, isQuickSet)));
    if (table) showTable(box, table);
  }
  result.scrollIntoView({ block: "nearest" });
}

function showTable(box: HTMLElement, table: Table): void {
  box.replaceChildren(createTable(table));
  box.hidden = false;
  const note = box.querySelector(".marked .note");
  if (note) scrollToCenter(box, note);
}

function formatAdvice(advice: Advice, isQuickSet: boolean): string {
  const label = (id: string) => getElement(`${id}-label`).textContent;
  const choose = (choice: string, menu: string) => `“${choice}” under “${label(menu)}”`;
  const chooseGoal = (goal: string | null) =>
    choose(goal ?? getElement("own-goal").textContent, "check-goal");
  switch (advice.kind) {
    case "other_problem": {
      const problem = choose(advice.problem, "problem");
      return `This output fits another problem. Choose ${problem}, and ${chooseGoal(advice.goal)}.`;
    }
    case "either_jug":
      return `If your judge accepts either jug, choose ${chooseGoal(advice.goal)}.`;
    case "fix_command":
      return "In the command, replace the program's name with what runs your own program.";
    case "check_as_plan":
      return "This form is as strict as a judge. To check a plan that you wrote yourself, set its puzzle above, and press “Check my plan”.";
    case "text":
      return advice.text;
    case "read_every_puzzle":
      return "This judge sends many puzzles at once. Does your program read them all?";
    case "run_once_for_each": {
      const how = isQuickSet
        ? "The command in step 2 above runs it once for each puzzle."
        : `Choose ${choose("The quick set", "source")} for a command that runs it once for each puzzle.`;
      return `This judge sends one puzzle to each run of a program. ${how}`;
    }
  }
}

function createTable({ headings, rows }: Table): HTMLElement {
  const body = rows.flatMap((row) => {
    const cells = headings.map((_, index) => createElement("td", "", row.cells.at(index) ?? ""));
    if (row.note === null) return [createElement("tr", "", ...cells)];
    const kind = row.is_marked ? "marked" : "noted";
    const note = createElement("td", "note", createElement("span", "", `↑ ${row.note}`));
    note.colSpan = headings.length;
    return [createElement("tr", kind, ...cells), createElement("tr", kind, note)];
  });
  const head = createElement(
    "tr",
    "",
    ...headings.map((heading) => createElement("th", "", heading)),
  );
  return createElement(
    "table",
    "",
    createElement("thead", "", head),
    createElement("tbody", "", ...body),
  );
}
