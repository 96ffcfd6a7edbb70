// The buttons, keys and step field that move through a plan.

import { getTypedElement, getElement, onPress, setEnabled } from "./dom";
import type { PlanViewer } from "./plan_viewer";

const stepField = getTypedElement("step", HTMLInputElement);

/** A presenter's remote sends Page Up and Page Down. */
const JUMPS: { id: string; keys: string[]; to: (viewer: PlanViewer) => bigint }[] = [
  { id: "first", keys: ["Home"], to: () => 0n },
  { id: "back", keys: ["ArrowLeft", "ArrowUp", "PageUp"], to: ({ step }) => step - 1n },
  { id: "next", keys: ["ArrowRight", "ArrowDown", "PageDown"], to: ({ step }) => step + 1n },
  { id: "last", keys: ["End"], to: ({ length }) => length },
];

export interface PlanControls {
  /** Returns the open plan viewer, if there is one. */
  getViewer(): PlanViewer | null;
  goTo(step: bigint): void;
  /** Stays at the current step, and shows `reason`. */
  reject(reason: string): void;
}

export function showStep({ step, length }: PlanViewer): void {
  for (const id of ["first", "back"]) setEnabled(getElement(id), step > 0n);
  for (const id of ["next", "last"]) setEnabled(getElement(id), step < length);
  stepField.value = String(step);
  stepField.size = String(length).length;
  getElement("of-steps").textContent = `of ${String(length)}`;
}

/** The plan handles keys while its pots are visible, unless a field or the browser needs them. */
function isForPlan({ altKey, ctrlKey, metaKey, key, target }: KeyboardEvent): boolean {
  if (altKey || ctrlKey || metaKey || !(target instanceof Element)) return false;
  if (target === stepField) return key.startsWith("Page");
  if (getElement("game").contains(target)) return true;
  const arePotsInView = getElement("board").getBoundingClientRect().bottom > 0;
  return arePotsInView && !target.matches("input, select, textarea, [tabindex='0']");
}

export function installPlanControls(plan: PlanControls): void {
  for (const { id, to } of JUMPS) {
    onPress(getElement(id), () => {
      const viewer = plan.getViewer();
      if (viewer) plan.goTo(to(viewer));
    });
  }

  addEventListener("keydown", (event) => {
    const viewer = plan.getViewer();
    const jump = JUMPS.find(({ keys }) => keys.includes(event.key));
    if (!viewer || !jump || !isForPlan(event)) return;
    event.preventDefault();
    plan.goTo(jump.to(viewer));
  });

  // A click puts the caret in the text after the focus has selected it.
  for (const type of ["focus", "click"]) {
    stepField.addEventListener(type, () => {
      stepField.select();
    });
  }

  getElement("jump").addEventListener("submit", (event) => {
    event.preventDefault();
    const length = plan.getViewer()?.length ?? 0n;
    const typed = stepField.value.normalize("NFKC").trim();
    if (/^\d+$/.test(typed) && BigInt(typed) <= length) {
      plan.goTo(BigInt(typed));
      getElement("plan").focus({ preventScroll: true });
    } else {
      plan.reject(`There is no step “${typed}”. The last is step ${String(length)}.`);
    }
  });
}
