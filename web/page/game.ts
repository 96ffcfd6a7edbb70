// A game: the player's steps, hints, and the viewer of an optimal plan.

import * as board from "./board";
import { formatCount, getElement, createElement, onPress, setEnabled } from "./dom";
import type { Solution, Game, Transition, State } from "./messages";
import { clearPlayedSteps, showPlayedSteps } from "./step_list";
import { sendRequest } from "./wasm_client";
import { loadGame, saveGame } from "./session_storage";
import { installPlanControls, showStep } from "./plan_controls";
import { PlanViewer } from "./plan_viewer";

type Content = (Node | string)[];

const status = getElement("status");

let game: Game;
let played: Transition[];
/** `played` in its saved encoding. */
let playedCodes: string;
let restartedCodes: string;
let viewer: PlanViewer | null = null;

export function startGame(next: Game): void {
  game = next;
  played = [];
  viewer = null;
  status.style.minHeight = "";
  getElement("task").textContent = game.task;
  getElement("optimal-count").replaceChildren(...describeSolution(game.solution));
  board.buildBoard(game, requestState().transitions, (index) => {
    playOp(index);
    renderGame();
    board.animateTransition(played[played.length - 1]);
  });

  const saved = loadGame(game.fragment);
  restartedCodes = saved.restartedCodes;
  replayCodes(saved.codes);
  if (saved.viewedStep !== null) openViewer(BigInt(saved.viewedStep));
  renderGame();
  getElement("board").scrollIntoView({ block: "nearest" });
}

function describeSolution(solution: Solution): Content {
  switch (solution.kind) {
    case "found":
      return [
        "The shortest plan takes ",
        createElement("b", "", formatCount(solution.count, "step")),
        ".",
      ];
    case "impossible":
      return ["This is ", createElement("b", "", "impossible"), `. ${solution.reason}`];
    case "too_large": {
      const content = "This puzzle is too large for the page to solve, but you can still play it.";
      if (solution.command === null) return [content];
      return [content, " The pots program can try: ", createElement("code", "", solution.command)];
    }
  }
}

function getLastTransition(): Transition | undefined {
  return viewer ? viewer.transition : played.at(-1);
}

function getStateRequest() {
  return { fragment: game.fragment, levels: getLastTransition()?.after ?? game.start };
}

function requestState(): State {
  return sendRequest("state", getStateRequest());
}

function playOp(index: number): void {
  played.push(requestState().transitions[index]);
  playedCodes += index.toString(36);
}

/** Resets the game, and plays the operations in `codes`. */
function replayCodes(codes: string): void {
  played = [];
  playedCodes = "";
  clearPlayedSteps();
  for (const code of codes) playOp(parseInt(code, 36));
}

function setStatusMessage(...content: Content): void {
  status.replaceChildren(...content);
  // The status never shrinks during a game, so that the buttons below it do not move.
  status.style.minHeight = `${String(status.getBoundingClientRect().height)}px`;
}

function renderGame(): void {
  const state = requestState();
  board.showState(state);
  getElement("game").classList.toggle("viewing-plan", viewer !== null);
  getElement("playing").hidden = viewer !== null;
  getElement("viewing-plan").hidden = viewer === null;
  status.classList.toggle("solved", state.is_solved);
  const levels = state.pots.map((pot) => pot.litres).join(", ");
  const content = viewer ? formatViewerStatus(viewer) : formatPlayStatus(state.is_solved);
  setStatusMessage(
    ...content,
    createElement("span", "visually-hidden", ` The pots hold ${levels}.`),
  );

  if (viewer) {
    showStep(viewer);
    viewer.markRow();
  } else {
    setEnabled(getElement("undo"), played.length > 0);
    getElement("restore").hidden = restartedCodes === "";
    setEnabled(getElement("restart"), played.length > 0);
    setEnabled(getElement("hint"), !state.is_solved);
    setEnabled(
      getElement("show-plan"),
      game.solution.kind === "found" && game.solution.first !== null,
    );
    showPlayedSteps(played);
  }
  saveGame(game.fragment, {
    codes: playedCodes,
    restartedCodes,
    viewedStep: viewer && String(viewer.step),
  });
}

function formatPlayStatus(isSolved: boolean): Content {
  const last = played.at(-1);
  if (isSolved) return [createElement("b", "", formatWin())];
  if (last) return [`Step ${String(played.length)}: ${last.label}.`];
  return ["No steps yet."];
}

function formatWin(): string {
  const { solution } = game;
  if (played.length === 0) return "The goal is met at the start.";
  const solved = `Solved in ${formatCount(played.length, "step")}`;
  if (solution.kind !== "found") return `${solved}!`;
  if (solution.count === String(played.length)) return `${solved}, the fewest possible!`;
  return `${solved}. It can be done in ${solution.count}.`;
}

function formatViewerStatus({ step, length, transition }: PlanViewer): Content {
  if (!transition) return [`The start. Press Next for step 1 of ${String(length)}.`];
  const content = `Step ${String(step)} of ${String(length)}: ${transition.label}.`;
  return step === length
    ? [content, " ", createElement("b", "", "That is a shortest plan.")]
    : [content];
}

function showHint(): void {
  if (game.solution.kind === "impossible") {
    setStatusMessage("No step helps: this puzzle is impossible from the start.");
    return;
  }
  const solution = sendRequest("solution", getStateRequest());
  if (solution.kind === "impossible") {
    setStatusMessage(
      "This is a dead end: the goal cannot be reached from here. Press Undo to go back.",
    );
  } else if (solution.kind === "too_large") {
    setStatusMessage("A hint from here is too large a search for the page. You can play on.");
  } else if (solution.first) {
    board.highlightOp(solution.first.op);
    const distance = ` The goal is ${formatCount(solution.count, "step")} away.`;
    setStatusMessage("Hint: ", createElement("b", "", `${solution.first.label}.`), distance);
  }
}

function openViewer(step: bigint): void {
  if (game.solution.kind !== "found") return;
  viewer = new PlanViewer(game.fragment, BigInt(game.solution.count), goToStep);
  viewer.goTo(step);
}

function goToStep(step: bigint): void {
  if (!viewer) return;
  const before = viewer.step;
  viewer.goTo(step);
  renderGame();
  if (viewer.transition && viewer.step === before + 1n) board.animateTransition(viewer.transition);
}

installPlanControls({
  getViewer: () => (getElement("game").hidden ? null : viewer),
  goTo: goToStep,
  reject: setStatusMessage,
});

onPress(getElement("undo"), () => {
  played.pop();
  playedCodes = playedCodes.slice(0, -1);
  renderGame();
});

onPress(getElement("restart"), () => {
  restartedCodes = playedCodes;
  replayCodes("");
  renderGame();
});
// The two games swap places, so that neither is lost.
onPress(getElement("restore"), () => {
  const codes = restartedCodes;
  restartedCodes = playedCodes;
  replayCodes(codes);
  renderGame();
  getElement("undo").focus({ preventScroll: true });
});

onPress(getElement("hint"), () => {
  showHint();
  status.scrollIntoView({ block: "nearest" });
});

function changeView(focusId: string): void {
  renderGame();
  getElement(focusId).focus({ preventScroll: true });
  // Scroll the pots last, so that they stay in view if the controls do not fit too.
  for (const id of ["game", "board"]) getElement(id).scrollIntoView({ block: "nearest" });
}

onPress(getElement("show-plan"), () => {
  openViewer(0n);
  changeView("next");
});

onPress(getElement("close-plan"), () => {
  viewer = null;
  changeView("show-plan");
});
