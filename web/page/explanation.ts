// The reason and the picture, which are computed only when they are expanded.

import { createBlobUrl, getTypedElement, getElement, createDisclosure, setExpanded } from "./dom";
import type { Game, Picture } from "./messages";
import { sendRequest } from "./wasm_client";

const SVG = "image/svg+xml";
/** A picture that would need a smaller font scrolls horizontally instead. */
const MIN_FONT_PX = 11;

const button = getElement("explain");
let fragment = "";

/** Collapses the explanation, and hides it if `game` has none. */
export function resetExplanation(game: Game | null): void {
  fragment = game?.fragment ?? "";
  setExpanded(button, false);
  getElement("explanation").hidden = !game?.can_explain;
}

function showPicture(
  id: string,
  { svg, width_in_ems, aspect_ratio }: Picture,
  title: string,
): string {
  const image = getTypedElement(id, HTMLImageElement);
  image.src = createBlobUrl(svg, SVG, image.src);
  image.alt = `The states and the steps. ${title}`;
  image.style.minWidth = `${String(Math.ceil(width_in_ems * MIN_FONT_PX))}px`;
  // With the aspect ratio known, the layout does not shift when the picture loads.
  image.style.setProperty("--aspect", String(aspect_ratio));
  return image.src;
}

createDisclosure(button, () => {
  const { title, reason, figure } = sendRequest("explain", { fragment });
  getElement("reason").textContent = reason;
  getElement("figure").hidden = figure.kind === "refused";
  getElement("no-picture").hidden = figure.kind === "drawn";
  if (figure.kind === "refused") {
    getElement("no-picture").textContent = `There is no picture: ${figure.reason}.`;
    return;
  }
  showPicture("narrow-picture", figure.narrow, title);
  const download = getTypedElement("download", HTMLAnchorElement);
  download.href = showPicture("wide-picture", figure.wide, title);
  download.download = figure.file_name;
});
