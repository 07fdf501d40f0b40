/** Keeps the keyboard's focus on the table, and the table in view of whoever is playing. */

/** The controls that take the focus for playing, best first. */
const GAME_CONTROLS = ["[data-autofocus]", '.hand [tabindex="0"]'];
const TAB_STOPS = "button, input, select, summary, [tabindex='0']";

/** Whether a control is in the page, shown and enabled. */
export const isUsable = (element: Element): boolean =>
  !element.matches(":disabled") && !element.closest("[hidden], [inert]") && element.isConnected;

export const usable = (within: Element, selector: string): HTMLElement[] =>
  [...within.querySelectorAll<HTMLElement>(selector)].filter(isUsable);

export const focusedIn = (element: Element): HTMLElement | null =>
  (element.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;

/** Focuses the first usable control among `preferred` and the game's own, or else the root. */
export function focusGame(root: HTMLElement, ...preferred: string[]): void {
  const [best] = [...preferred, ...GAME_CONTROLS].flatMap((selector) => usable(root, selector));
  (best ?? root).focus({ preventScroll: true });
}

/**
 * Runs `draw`, and puts the focus back in `root` if its control has gone. Otherwise the focus
 * would pass to the notebook, where a key can delete a cell.
 */
export function keepingFocus(root: HTMLElement, draw: () => void): void {
  const before = focusedIn(root);
  draw();
  const after = focusedIn(root);
  if (!before || (after && isUsable(after))) return;
  // A rebuilt control is found again by its id.
  focusGame(root, ...(before.id ? [`#${before.id}`] : []), ".dialog");
}

/** Scrolls the table into view. In a pane that is too short for all of it, the hand is shown. */
export function bringIntoView(root: HTMLElement): void {
  for (const selector of [".keys", ".toolbar", ".hand"]) {
    root.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  }
}

/** Calls `onChange` whenever an element comes into full view or leaves it. */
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

/** Scrolls to the table at a key or a click in the game, if its hand or its claim is cut off. */
export function followPlayer(root: HTMLElement, signal: AbortSignal): void {
  const cutOff = new Set<Element>();
  for (const part of root.querySelectorAll(".arena, .hand")) {
    watchVisibility(part, signal, (isVisible) => {
      if (isVisible) cutOff.delete(part);
      else cutOff.add(part);
    });
  }
  function follow(event: Event): void {
    // The path still has the felt when the clicked control has since been removed.
    const isOnFelt = (event.composedPath() as Element[]).some((el) => el.matches?.(".felt"));
    const isInGame = isOnFelt || event.target === root;
    if (isInGame && cutOff.size && !root.querySelector(".dialog")) bringIntoView(root);
  }
  // Not as the pointer goes down, which would move the button from under it.
  root.addEventListener("click", follow);
  root.addEventListener("keyup", (event) => {
    if (event.key !== "Escape") follow(event);
  });
}

/** Makes Tab go round a dialog's controls, and never on to what lies behind it. */
export function trapTab(dialog: HTMLElement): void {
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Tab") return;
    const stops = usable(dialog, TAB_STOPS);
    const first = stops[0];
    const last = stops.at(-1);
    const ends = event.shiftKey ? [dialog, first] : [last];
    if (!ends.includes(event.target as HTMLElement)) return;
    event.preventDefault();
    (event.shiftKey ? last : first)?.focus();
  });
}

/** Makes the arrow keys, Home and End move among a group's buttons, which are one stop for Tab. */
export function arrowKeys(group: HTMLElement, onMove?: (button: HTMLElement) => void): void {
  group.addEventListener("keydown", (event) => {
    const buttons = usable(group, "button");
    const at = buttons.indexOf(event.target as HTMLElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || at < 0 || event.altKey || event.metaKey) return;
    const next = buttons.at(to % buttons.length) as HTMLElement;
    event.preventDefault();
    event.stopPropagation();
    next.focus();
    onMove?.(next);
  });
}
