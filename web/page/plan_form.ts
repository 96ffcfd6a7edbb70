// The form that grades a pupil's plan for the current puzzle.

import { createDisclosure, getElement, getTypedElement, setExpanded } from "./dom";
import { catchFieldError, clearFieldErrors } from "./field_errors";
import type { Game } from "./messages";
import { clearVerdict, showVerdict } from "./verdict";
import { sendRequest } from "./wasm_client";

const button = getElement("open-plan-form");
const form = getTypedElement("plan-form", HTMLFormElement);
const text = getTypedElement("plan-text", HTMLTextAreaElement);
const result = getElement("plan-result");
let fragment = "";

/** Clears and collapses the form, and hides it if there is no `game`. */
export function resetPlanForm(game: Game | null): void {
  fragment = game?.fragment ?? "";
  text.value = "";
  clearResults();
  setExpanded(button, false);
  getElement("plan-check").hidden = game === null;
  getElement("op-example").textContent = game?.examples[0] ?? "";
  getElement("trace-example").textContent = game?.examples[1] ?? "";
}

function clearResults(): void {
  clearVerdict(result);
  clearFieldErrors(form);
}

createDisclosure(button);
form.addEventListener("input", clearResults);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const verdict = catchFieldError(form, () => sendRequest("grade", { fragment, text: text.value }));
  if (verdict) showVerdict(result, verdict);
});
