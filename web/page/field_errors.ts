// Shows an error beside its field.

import { getElement } from "./dom";
import { RequestError } from "./wasm_client";

export function clearFieldErrors(form: HTMLElement): void {
  for (const note of form.querySelectorAll(".error")) note.textContent = "";
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
  }
}

/** `heading` is moved above the field, so that both scroll into view. */
export function showFieldError(id: string, message: string, heading?: HTMLElement): void {
  const note = getElement(`${id}-error`);
  if (heading) note.parentElement?.prepend(heading);
  note.textContent = message;
  const field = document.getElementById(id);
  field?.setAttribute("aria-invalid", "true");
  field?.focus({ preventScroll: true });
  note.parentElement?.scrollIntoView({ block: "nearest" });
}

/** Returns the result of `action`, or null after showing its `RequestError`. */
export function catchFieldError<Result>(
  form: HTMLElement,
  action: () => Result,
  heading?: HTMLElement,
): Result | null {
  clearFieldErrors(form);
  try {
    return action();
  } catch (error) {
    if (!(error instanceof RequestError) || error.error.field === "request") throw error;
    showFieldError(error.error.field, error.error.message, heading);
    return null;
  }
}
