// Draws the pots, their buttons and the moving water.

import { getTypedElement, getElement, createElement, onPress, setEnabled } from "./dom";
import type { Game, Transition, State } from "./messages";

/** Pots up to this capacity get a tick for each litre. */
const MAX_TICKS = 24;
const STREAM_MS = 650;

const board = getElement("board");
const stream = getTypedElement("stream", SVGPathElement);
let potElements: HTMLElement[] = [];
let levels: HTMLElement[] = [];
const buttons = new Map<string, HTMLElement>();

/** `onSelect` is called with an index into `transitions`. */
export function buildBoard(
  game: Game,
  transitions: Transition[],
  onSelect: (index: number) => void,
): void {
  buttons.clear();
  levels = game.pots.map(() => createElement("b", ""));
  potElements = game.pots.map(({ relative_size }) => {
    const glass = createElement("div", "glass", createElement("div", "water"));
    glass.style.setProperty("--size", String(relative_size));
    return glass;
  });
  const hasTicks = game.pots.every(({ capacity }) => Number(capacity) <= MAX_TICKS);
  const columns = game.pots.map(({ capacity }, index) => {
    if (hasTicks) potElements[index].style.setProperty("--marks", capacity);
    const ownOps = transitions.filter(
      (transition) => (transition.from ?? transition.into) === index,
    );
    const toButton = (transition: Transition) =>
      createOpButton(transition, () => {
        onSelect(transitions.indexOf(transition));
      });
    const name = `Pot ${String(index + 1)}`;
    const column = createElement(
      "div",
      "pot",
      createElement("div", "shelf", potElements[index]),
      createElement("p", "level", levels[index], " ", createElement("span", "", `of ${capacity}`)),
      createElement("p", "name", name),
      createElement("div", "ops", ...ownOps.map(toButton)),
    );
    column.setAttribute("role", "group");
    column.setAttribute("aria-label", name);
    return column;
  });
  board.replaceChildren(...columns);
  board.style.setProperty("--buttons", String(transitions.length / columns.length));
  board.dataset.pots = String(columns.length);
  const digits = Math.max(...game.pots.map(({ capacity }) => capacity.length));
  board.style.setProperty("--digits", String(digits));
  board.classList.toggle("long-numbers", digits > 4);
}

function createOpButton(transition: Transition, action: () => void): HTMLElement {
  const created = createElement("button", "");
  if (transition.from !== null && transition.into !== null) {
    created.append(createElement("span", "verb", "Pour "), `into ${String(transition.into + 1)}`);
    created.setAttribute(
      "aria-label",
      `${created.textContent}, from pot ${String(transition.from + 1)}`,
    );
  } else {
    created.append(transition.from === null ? "Fill" : "Empty");
    created.setAttribute("aria-label", transition.label);
  }
  created.dataset.op = transition.op;
  onPress(created, action);
  buttons.set(transition.op, created);
  return created;
}

export function showState(state: State): void {
  state.pots.forEach(({ litres, fill_fraction, meets_goal }, index) => {
    potElements[index].style.setProperty("--fill", String(fill_fraction));
    potElements[index].classList.toggle("wet", litres !== "0");
    levels[index].textContent = litres;
    board.children[index].classList.toggle("meets-goal", meets_goal);
  });
  for (const transition of state.transitions) {
    const button = buttons.get(transition.op);
    // A solved game accepts no operation until the player undoes a step.
    if (button) setEnabled(button, !state.is_solved && !transition.is_no_op);
  }
  highlightOp(null);
}

/** Highlights the button of `op`, or no button if `op` is null. */
export function highlightOp(op: string | null): void {
  for (const [ownOps, button] of buttons) button.classList.toggle("hinted", ownOps === op);
}

/** Animates a stream of water from the tap or a pot to a pot or the drain. */
export function animateTransition({ from, into }: Transition): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const origin = board.getBoundingClientRect();
  const measurePot = (index: number) => {
    const { left, top, width, height } = potElements[index].getBoundingClientRect();
    return {
      x: left - origin.left + width / 2,
      rim: top - origin.top,
      floor: top - origin.top + height - 8,
      width,
    };
  };
  const setPath = (...path: (string | number)[]) => {
    stream.setAttribute("d", path.join(" "));
  };
  if (from !== null && into !== null) {
    const [source, sink] = [measurePot(from), measurePot(into)];
    const lip = source.x + (Math.sign(sink.x - source.x) * source.width) / 3;
    const crest = Math.min(source.rim, sink.rim) - 45;
    const arc = ["C", lip, crest, sink.x, crest, sink.x, sink.rim];
    setPath("M", lip, source.floor, "V", source.rim, ...arc, "V", sink.floor);
  } else if (into !== null) {
    setPath("M", measurePot(into).x, -10, "V", measurePot(into).floor);
  } else if (from !== null) {
    setPath("M", measurePot(from).x, measurePot(from).floor, "v", 40);
  }
  for (const earlier of stream.getAnimations()) earlier.cancel();
  stream.animate({ strokeDashoffset: [1, 0, 0, -1], opacity: [1, 1] }, STREAM_MS);
}
