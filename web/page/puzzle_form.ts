// The form that sets a puzzle, and the URL fragment that stores it.

import { copyText, getTypedElement, getElement, onPress } from "./dom";
import * as explanation from "./explanation";
import { clearFieldErrors, catchFieldError } from "./field_errors";
import * as game from "./game";
import { sendRequest } from "./wasm_client";
import { resetPlanForm } from "./plan_form";

const form = getTypedElement("puzzle-form", HTMLFormElement);
const pots = getTypedElement("pots", HTMLInputElement);
const from = getTypedElement("from", HTMLInputElement);
const goal = getTypedElement("goal", HTMLInputElement);
const pourOnly = getTypedElement("pour-only", HTMLInputElement);

/** Fills in the form from the URL fragment, and starts its puzzle. */
export function loadFragment(): void {
  const fragment = location.hash.slice(1);
  const values = sendRequest("form", { fragment });
  pots.value = values.pots;
  from.value = values.from;
  goal.value = values.goal;
  pourOnly.checked = values.pour_only;

  // An error scrolls into view, so first lay out the page as it is with an error.
  getElement("game").hidden = true;
  getElement("invalid-link").hidden = false;
  explanation.resetExplanation(null);
  resetPlanForm(null);
  getElement("link-copied").textContent = "";
  document.title = "pots";
  const next = catchFieldError(
    form,
    () => sendRequest("game", { fragment }),
    getElement("invalid-link"),
  );
  if (!next) return;
  // Canonicalize the URL, so that a copy of the address bar is a valid link.
  if (fragment && fragment !== next.fragment)
    history.replaceState(history.state, "", `#${next.fragment}`);
  getElement("game").hidden = false;
  getElement("invalid-link").hidden = true;
  document.title = `${next.title} · pots`;
  explanation.resetExplanation(next);
  resetPlanForm(next);
  scrollTo(0, 0);
  game.startGame(next);
}

function openFragment(hash: string): void {
  history.pushState(null, "", hash);
  loadFragment();
  getElement("task").focus({ preventScroll: true });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const values = {
    pots: pots.value,
    from: from.value,
    goal: goal.value,
    pour_only: pourOnly.checked,
  };
  const fragment = catchFieldError(form, () => sendRequest("fragment", values));
  if (fragment !== null) openFragment(`#${fragment}`);
});

form.addEventListener("input", () => {
  clearFieldErrors(form);
  getElement("invalid-link").hidden = true;
});

for (const link of getElement("classics").querySelectorAll("a")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openFragment(link.hash);
  });
}

// Unlike `hashchange`, this also fires between two history entries for the same puzzle.
addEventListener("popstate", loadFragment);
// On Back, the browser would scroll to the form instead of the game.
history.scrollRestoration = "manual";

const isOnDisk = location.protocol === "file:";

getElement("share-file").hidden = !isOnDisk;

onPress(getElement("copy-link"), () => {
  const note = getElement("link-copied");
  void copyText(location.href).then((isCopied) => {
    const warning = isOnDisk ? " It works only on this computer." : "";
    note.textContent = isCopied ? `Copied.${warning}` : `Copy it from the address bar.${warning}`;
  });
});
