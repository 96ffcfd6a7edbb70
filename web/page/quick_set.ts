// The quick set as a file, and the shell commands that run a program on it.

import { copyText, createBlobUrl, getTypedElement, getElement, onPress } from "./dom";
import type { QuickSet } from "./messages";

const SHELLS = ["powershell", "sh"] as const;

export function showQuickSet(set: QuickSet): void {
  const download = getTypedElement("quick-file", HTMLAnchorElement);
  download.href = createBlobUrl(set.text, "text/plain", download.href);
  download.download = set.file_name;
  download.textContent = `Download ${set.file_name}`;
  getElement("quick-size").textContent = String(set.case_count);
  getElement("quick-runs").hidden = !set.has_run_of_all;
  for (const shell of SHELLS) getElement(`${shell}-line`).textContent = set[shell];
  clearCopyNotes();
}

function clearCopyNotes(): void {
  for (const note of getElement("quick").querySelectorAll(".copied")) note.textContent = "";
}

async function copyCommand(shell: string): Promise<void> {
  const line = getElement(`${shell}-line`);
  const note = getElement(`${shell}-copied`);
  clearCopyNotes();
  if (await copyText(line.textContent)) {
    note.textContent = "Copied.";
  } else {
    getSelection()?.selectAllChildren(line);
    note.textContent = "Selected, for you to copy.";
  }
}

for (const shell of SHELLS) {
  onPress(getElement(`${shell}-copy`), () => void copyCommand(shell));
}
