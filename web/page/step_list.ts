// The step lists. Each has a bounded number of rows, so a step takes constant time.

import { scrollToCenter, formatCount, getElement, createElement } from "./dom";
import type { Transition } from "./messages";

/** Enough for the longest plan in POJ 3414's input range. */
export const MAX_ROWS = 200;

export function createCells(
  number: number | bigint,
  { label, after }: Transition,
): (Node | string)[] {
  return [
    createElement("span", "number", `${String(number)}.`),
    " ",
    createElement("span", "label", label),
    " ",
    createElement("span", "after", `(${after.join(", ")})`),
  ];
}

export function formatOmitted(steps: number | bigint, where: "earlier" | "later"): string {
  return `… ${formatCount(String(steps), `${where} step`)}`;
}

const played = getElement("played");
/** The index of the first step that has a row. */
let firstShown = 0;
const omittedRow = createElement("li", "gap");

/** Updates the list after steps were appended to `transitions` or removed from its end. */
export function showPlayedSteps(transitions: Transition[]): void {
  const createRow = (index: number) =>
    createElement("li", "row", ...createCells(index + 1, transitions[index]));
  const first = Math.max(0, transitions.length - MAX_ROWS);
  omittedRow.remove();
  while (played.lastChild && firstShown + played.children.length > transitions.length) {
    played.lastChild.remove();
  }
  for (; played.firstChild && firstShown < first; firstShown++) played.firstChild.remove();
  if (!played.firstChild) firstShown = first;
  while (firstShown > first) played.prepend(createRow(--firstShown));
  for (let index = first + played.children.length; index < transitions.length; index++) {
    played.append(createRow(index));
  }
  if (first > 0) {
    omittedRow.textContent = formatOmitted(first, "earlier");
    played.prepend(omittedRow);
  }
  played.hidden = transitions.length === 0;
  if (played.lastElementChild) scrollToCenter(played, played.lastElementChild);
}

export function clearPlayedSteps(): void {
  played.replaceChildren();
}
