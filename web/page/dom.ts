// DOM helpers. They insert text only as text nodes, never as HTML.

/** Returns the element with `id`, which must be an instance of `kind`. */
export function getTypedElement<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export function getElement(id: string): HTMLElement {
  return getTypedElement(id, HTMLElement);
}

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  if (className) created.className = className;
  created.append(...children);
  return created;
}

/** Unlike `disabled`, `aria-disabled` keeps the keyboard focus. */
export function setEnabled(button: HTMLElement, isEnabled: boolean): void {
  button.setAttribute("aria-disabled", String(!isEnabled));
}

export function onPress(button: HTMLElement, action: () => void): void {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * Shows or hides the block that `button` controls. The page avoids `<details>`: while one is
 * closed, Chromium takes minutes to select a long text.
 */
export function setExpanded(button: HTMLElement, isExpanded: boolean): void {
  button.setAttribute("aria-expanded", String(isExpanded));
  getElement(button.getAttribute("aria-controls") ?? "").hidden = !isExpanded;
}

/** Makes `button` toggle its block, and scrolls both into view on expansion. */
export function createDisclosure(button: HTMLElement, onExpand?: () => void): void {
  onPress(button, () => {
    const isExpanded = button.getAttribute("aria-expanded") !== "true";
    setExpanded(button, isExpanded);
    if (!isExpanded) return;
    onExpand?.();
    button.parentElement?.scrollIntoView({ block: "nearest" });
  });
}

/** Scrolls `box`, and not the page, so that `row` is centred. */
export function scrollToCenter(box: HTMLElement, row: Element): void {
  const outer = box.getBoundingClientRect();
  const inner = row.getBoundingClientRect();
  box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}

/** Returns a blob URL for `text`, and revokes `oldUrl`. */
export function createBlobUrl(text: string, type: string, oldUrl: string): string {
  URL.revokeObjectURL(oldUrl);
  return URL.createObjectURL(new Blob([text], { type }));
}

/** Formats `count` with the singular or plural of `noun`: "1 step", "2 steps". */
export function formatCount(count: number | string, noun: string): string {
  return `${String(count)} ${noun}${String(count) === "1" ? "" : "s"}`;
}

/** Returns whether `text` was copied. A page that is served without HTTPS has no clipboard. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
