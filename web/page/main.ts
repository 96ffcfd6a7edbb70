import { populateMenus } from "./checker_form";
import { getElement, createDisclosure, onPress } from "./dom";
import { loadFragment } from "./puzzle_form";
import { installDoubleTapGuard } from "./double_tap_guard";

// These are not links, because the URL fragment stores the puzzle.
for (const name of ["puzzle-form", "checker-form"]) {
  onPress(getElement(`to-${name}`), () => {
    const title = getElement(`${name}-title`);
    title.focus({ preventScroll: true });
    title.parentElement?.scrollIntoView();
  });
}
createDisclosure(getElement("show-licences"));

getElement("loading").remove();
installDoubleTapGuard();
populateMenus();
loadFragment();
