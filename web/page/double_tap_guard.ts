// A tap may scroll the page. So the second tap of a double tap is ignored unless it hits the same
// control as the first.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 20;

let last: { control: Element; tap: MouseEvent } | null = null;

function findControl({ target }: Event): Element | null {
  if (!(target instanceof Element)) return null;
  const control = target.closest("a, button, input, label, select, textarea");
  return control instanceof HTMLLabelElement ? control.control : control;
}

function isMisdirected(tap: MouseEvent): boolean {
  if (!last || findControl(tap) === last.control) return false;
  const distance = Math.hypot(tap.clientX - last.tap.clientX, tap.clientY - last.tap.clientY);
  return tap.timeStamp - last.tap.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}

function handleTap(tap: MouseEvent): void {
  // A click from the keyboard or a script has no coordinates.
  if (tap.detail === 0) return;
  if (isMisdirected(tap)) {
    tap.preventDefault();
    tap.stopPropagation();
  } else if (tap.type === "click") {
    const control = findControl(tap);
    last = control && { control, tap };
  }
}

export function installDoubleTapGuard(): void {
  // `mousedown` would move the focus, and so open a phone's keyboard.
  addEventListener("mousedown", handleTap, { capture: true });
  addEventListener("click", handleTap, { capture: true });
}
