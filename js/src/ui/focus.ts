/** Keeps the keyboard's focus on the table, and the table in view of whoever is playing. */

/** Where the game is played from, best first. */
const GAME_CONTROLS = ["[data-autofocus]", '.hand [tabindex="0"]'];
const TAB_STOPS = "button, input, select, summary, [tabindex='0']";

export const isUsable = (element: Element): boolean =>
  !element.matches(":disabled") && !element.closest("[hidden], [inert]") && element.isConnected;

export const usable = (within: Element, selector: string): HTMLElement[] =>
  [...within.querySelectorAll<HTMLElement>(selector)].filter(isUsable);

export const focusedIn = (element: Element): HTMLElement | null =>
  (element.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;

export function focusGame(root: HTMLElement, ...preferred: string[]): void {
  const [best] = [...preferred, ...GAME_CONTROLS].flatMap((selector) => usable(root, selector));
  (best ?? root).focus({ preventScroll: true });
}

/** A focus that left with its control would go to the notebook, where a key can delete a cell. */
export function keepingFocus(root: HTMLElement, draw: () => void): void {
  const before = focusedIn(root);
  draw();
  const after = focusedIn(root);
  if (!before || (after && isUsable(after))) return;
  // A rebuilt control is found again by its id.
  focusGame(root, ...(before.id ? [`#${before.id}`] : []), ".dialog");
}

/** Where the pane is too short for all of it, the last of these wins. */
export function bringIntoView(root: HTMLElement): void {
  for (const selector of [".keys", ".toolbar", ".hand"]) {
    root.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  }
}

/** Tells whether an element can be seen whole, whenever that changes. */
export function watchVisibility(
  element: Element,
  signal: AbortSignal,
  onChange: (isVisible: boolean) => void,
): void {
  const threshold = 0.9;
  const observer = new IntersectionObserver(
    (entries) => onChange((entries.at(-1)?.intersectionRatio ?? 0) >= threshold),
    { threshold },
  );
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** A key or a click in the game scrolls to it, but only if its hand or its claim is cut off. */
export function followPlayer(root: HTMLElement, signal: AbortSignal): void {
  const cutOff = new Set<Element>();
  for (const part of root.querySelectorAll(".arena, .hand")) {
    watchVisibility(part, signal, (isVisible) =>
      isVisible ? cutOff.delete(part) : cutOff.add(part),
    );
  }
  function follow(event: Event): void {
    const isInGame = (event.composedPath() as Element[]).some(
      (element) => element.matches?.(".felt") || (element === root && event.target === root),
    );
    if (isInGame && cutOff.size && !root.querySelector(".dialog")) bringIntoView(root);
  }
  // Not as the pointer goes down, which would move the button from under it.
  root.addEventListener("click", follow);
  root.addEventListener("keyup", (event) => event.key === "Escape" || follow(event));
}

/** Tab goes round a dialog's controls, and never on to what lies behind it. */
export function trapTab(dialog: HTMLElement): void {
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Tab") return;
    const stops = usable(dialog, TAB_STOPS);
    const [first, last] = [stops[0], stops.at(-1)];
    const ends = event.shiftKey ? [dialog, first] : [last];
    if (!ends.includes(event.target as HTMLElement)) return;
    event.preventDefault();
    (event.shiftKey ? last : first)?.focus();
  });
}

/** Arrow keys, Home and End move among the buttons of a group that is one stop for Tab. */
export function arrowKeys(group: HTMLElement, onMove?: (button: HTMLElement) => void): void {
  group.addEventListener("keydown", (event) => {
    const buttons = usable(group, "button");
    const at = buttons.indexOf(event.target as HTMLElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const next = to === undefined || at < 0 ? undefined : buttons.at(to % buttons.length);
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    next.focus();
    onMove?.(next);
  });
}
