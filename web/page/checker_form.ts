// The form that checks a program's output.

import { getTypedElement, getElement, onPress } from "./dom";
import { clearFieldErrors, showFieldError, catchFieldError } from "./field_errors";
import type { MenuItem, ProblemSelection } from "./messages";
import { showQuickSet } from "./quick_set";
import { sendRequest } from "./wasm_client";
import { clearVerdict, showVerdict } from "./verdict";

/** A larger file would keep the page busy for seconds, so only its first bytes are judged. */
const MAX_FILE_BYTES = 50e6;
const TRUNCATED_BYTES = 4e6;

const form = getTypedElement("checker-form", HTMLFormElement);
const result = getElement("result");
const problem = getTypedElement("problem", HTMLSelectElement);
const goal = getTypedElement("check-goal", HTMLSelectElement);
const useQuickSet = getTypedElement("use-quick-set", HTMLInputElement);
const input = getTypedElement("input", HTMLTextAreaElement);
const output = getTypedElement("output", HTMLTextAreaElement);
const picker = getTypedElement("output-file", HTMLInputElement);

interface ChosenFile {
  name: string;
  text: string;
  isTruncated: boolean;
}

/** A file's text is not put in the textarea, which is slow with a long text. */
let chosen: ChosenFile | null = null;

export function populateMenus(): void {
  const toOptions = (choices: MenuItem[]) =>
    choices.map(({ name, label }) => new Option(label, name));
  const { problems, goals } = sendRequest("menus", null);
  problem.append(...toOptions(problems));
  goal.append(...toOptions(goals));
}

function getProblemSelection(): ProblemSelection {
  return { problem: problem.value, goal: goal.value };
}

function showSource(): void {
  getElement("pasted").hidden = useQuickSet.checked;
  getElement("quick").hidden = !useQuickSet.checked;
  if (useQuickSet.checked) showQuickSet(sendRequest("quick_set", getProblemSelection()));
}

function setFile(file: ChosenFile | null): void {
  chosen = file;
  output.hidden = file !== null;
  getElement("chosen").hidden = file === null;
  getElement("file-name").textContent = file?.name ?? "";
}

/**
 * Unlike `File.text`, a `FileReader` respects the byte order mark that Windows PowerShell writes.
 */
function readFile(file: File): void {
  setFile(null);
  clearResults();
  const isTruncated = file.size > MAX_FILE_BYTES;
  const reader = new FileReader();
  reader.addEventListener("load", () => {
    setFile({ name: file.name, text: reader.result as string, isTruncated });
    checkOutput();
  });
  reader.addEventListener("error", () => {
    showFieldError("output", `The file ${file.name} cannot be read.`);
  });
  reader.readAsText(isTruncated ? file.slice(0, TRUNCATED_BYTES) : file);
}

function checkOutput(): void {
  clearResults();
  const request = {
    selection: getProblemSelection(),
    input: useQuickSet.checked ? null : input.value,
    output: chosen?.text ?? output.value,
    is_truncated: chosen?.isTruncated ?? false,
  };
  const verdict = catchFieldError(form, () => sendRequest("check", request));
  if (!verdict) return;
  getElement("checked-file").hidden = chosen === null;
  getElement("checked-name").textContent = chosen?.name ?? "";
  showVerdict(result, verdict, useQuickSet.checked);
}

/** Clears the verdict and the errors, which applied to the previous contents of the form. */
function clearResults(): void {
  clearVerdict(result);
  getElement("checked-file").hidden = true;
  clearFieldErrors(form);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  checkOutput();
});

form.addEventListener("input", clearResults);

for (const choice of [problem, goal, getElement("source")]) {
  choice.addEventListener("change", showSource);
}

for (const id of ["choose-file", "choose-again"]) {
  onPress(getElement(id), () => {
    picker.click();
  });
}

picker.addEventListener("change", () => {
  const file = picker.files?.item(0);
  if (file) readFile(file);
  // Reset the picker, so that the same file can be chosen again after a fix to the program.
  picker.value = "";
});

onPress(getElement("forget-file"), () => {
  setFile(null);
  clearResults();
  output.focus();
});
