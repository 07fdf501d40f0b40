/** Keeps the keyboard's focus on the table: lost to the notebook, a key could delete a cell. */

/** Where the focus goes when its control has gone, best first. */
const REFUGES = ["[data-autofocus]", '.hand [tabindex="0"]'];

export const isUsable = (element: Element): boolean =>
  !element.matches(":disabled") && !element.closest("[hidden], [inert]") && element.isConnected;

export function keepingFocus(shadow: ShadowRoot, root: HTMLElement, draw: () => void): void {
  const before = shadow.activeElement;
  draw();
  const after = shadow.activeElement;
  if (!before || (after && isUsable(after))) return;
  // A rebuilt control is found again by its id.
  const selectors = before.id ? [`#${before.id}`, ...REFUGES] : REFUGES;
  const refuges = selectors.flatMap((selector) => [
    ...root.querySelectorAll<HTMLElement>(selector),
  ]);
  (refuges.find(isUsable) ?? root).focus({ preventScroll: true });
}

/** Hands the focus back to the notebook, so that its shortcuts work again. */
export function leave(root: HTMLElement): void {
  const shadow = root.getRootNode() as ShadowRoot;
  (shadow.activeElement as HTMLElement | null)?.blur();
  const { parentElement } = shadow.host;
  const cell =
    parentElement?.closest<HTMLElement>(".jp-Cell") ??
    parentElement?.closest<HTMLElement>("[tabindex]");
  cell?.focus({ preventScroll: true });
}

/** Arrow keys, Home and End move among the buttons of a group that is one stop for Tab. */
export function arrowKeys(group: HTMLElement, onMove = (_: HTMLElement): void => {}): void {
  group.addEventListener("keydown", (event) => {
    const buttons = [...group.querySelectorAll("button")].filter(isUsable);
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const next = to === undefined || at < 0 ? undefined : buttons.at(to % buttons.length);
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    next.focus();
    onMove(next);
  });
}
