// Shows an optimal plan step by step. The plan may be huge, so it is fetched one page at a time.

import { scrollToCenter, getElement, createElement, onPress } from "./dom";
import type { Transition } from "./messages";
import { createCells, formatOmitted, MAX_ROWS } from "./step_list";
import { sendRequest } from "./wasm_client";

const PAGE_SIZE = BigInt(MAX_ROWS);
const list = getElement("plan");

export class PlanViewer {
  /** The one-based number of the current step, or 0 at the start. */
  step = 0n;
  /** The index of the first step on the rendered page. */
  private startIndex: bigint | null = null;
  private transitions: Transition[] = [];
  private rows: HTMLElement[] = [];

  constructor(
    private readonly fragment: string,
    readonly length: bigint,
    private readonly onChoose: (step: bigint) => void,
  ) {}

  /** Goes to `step`, clamped to the plan's range. */
  goTo(step: bigint): void {
    this.step = step;
    if (step < 0n) this.step = 0n;
    if (step > this.length) this.step = this.length;
    const startIndex = this.step === 0n ? 0n : ((this.step - 1n) / PAGE_SIZE) * PAGE_SIZE;
    if (startIndex !== this.startIndex) this.renderPage(startIndex);
  }

  /** The transition of the current step. */
  get transition(): Transition | undefined {
    return this.step === 0n ? undefined : this.transitions[this.index];
  }

  private get index(): number {
    return Number(this.step - 1n - (this.startIndex ?? 0n));
  }

  markRow(): void {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (this.step > 0n) this.rows[this.index].setAttribute("aria-current", "step");
    scrollToCenter(list, this.rows[Math.max(this.index, 0)]);
  }

  private renderPage(startIndex: bigint): void {
    this.startIndex = startIndex;
    this.transitions = this.fetchSteps(startIndex, MAX_ROWS);
    this.rows = this.transitions.map((transition, index) =>
      this.createStepRow(startIndex + BigInt(index + 1), transition),
    );
    list.replaceChildren(...this.rows);
    if (startIndex > 0n)
      list.prepend(this.createRow(startIndex, "gap", formatOmitted(startIndex, "earlier")));
    const next = startIndex + PAGE_SIZE + 1n;
    if (next < this.length)
      list.append(this.createRow(next, "gap", formatOmitted(this.length - next, "later")));
    if (next <= this.length) {
      const [last] = this.fetchSteps(this.length - 1n, 1);
      list.append(this.createStepRow(this.length, last));
    }
  }

  private fetchSteps(startIndex: bigint, count: number): Transition[] {
    return sendRequest("steps", {
      fragment: this.fragment,
      start_index: String(startIndex),
      count,
    });
  }

  private createStepRow(step: bigint, transition: Transition): HTMLElement {
    return this.createRow(step, "row", ...createCells(step, transition));
  }

  private createRow(step: bigint, kind: string, ...content: (Node | string)[]): HTMLElement {
    const button = createElement("button", kind, ...content);
    // The list is one stop for the Tab key, and the arrow keys move within it.
    button.tabIndex = -1;
    onPress(button, () => {
      list.focus({ preventScroll: true });
      this.onChoose(step);
    });
    return createElement("li", "", button);
  }
}
