/** Makes the second half of a double press do nothing, however slowly the first is answered. */

import { h, set } from "./dom";

/** How long a person needs to notice that the screen has changed. */
const REACTION_MS = 400;

/** Ignores repeats of the press that is being handled, until a moment after `done` settles. */
export type GuardPress = (done?: Promise<unknown>) => void;

/**
 * Watches the presses within `root`. A repeat is the same key again, or a click or a tap in the
 * same place, whatever has come to lie there. Any other press ends the guard at once.
 */
export function guardDoublePresses(root: HTMLElement): GuardPress {
  let press: MouseEvent | KeyboardEvent | null = null;
  let submission: Event | null = null;
  let lastKey = "";
  let guard: { key: string | null; cover: HTMLElement } | null = null;

  function endGuard(): void {
    guard?.cover.remove();
    guard = null;
  }

  function notePress(event: MouseEvent | KeyboardEvent): void {
    const key = event instanceof KeyboardEvent ? event.key.toUpperCase() : null;
    if (key === "SHIFT") return;
    if (key ? key === guard?.key : event.target === guard?.cover) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    endGuard();
    lastKey = key ?? lastKey;
    // A key's handler may click a button, and the key is still the press.
    if (!press?.eventPhase) press = event;
  }
  root.addEventListener("keydown", notePress, { capture: true });
  root.addEventListener("click", notePress, { capture: true });
  // A form is submitted only once the click on its button has been handled.
  root.addEventListener("submit", (event) => (submission = event), { capture: true });

  /** An unseen patch under the pointer, which takes the next click. A key needs none. */
  function coverFor(click: MouseEvent | null): HTMLElement {
    const cover = h("div.press-cover", { hidden: !click });
    if (!click) return cover;
    const { x, y } = root.getBoundingClientRect();
    set(cover, { "--x": `${click.clientX - x}px`, "--y": `${click.clientY - y}px` });
    cover.addEventListener("mousedown", (event) => event.preventDefault());
    return cover;
  }

  return async (done) => {
    // An event's phase is 0 once it has been handled, so a timer's doings guard nothing.
    if (!(press?.eventPhase || submission?.eventPhase)) return;
    // Enter and Space click a button too, and their clicks have a `detail` of 0.
    const click = press instanceof MouseEvent && press.detail > 0 ? press : null;
    const cover = coverFor(click);
    endGuard();
    guard = { key: click ? null : lastKey, cover };
    root.append(cover);
    await done;
    // Unlike a timer, an animation runs on where a test has stopped the page's clock.
    cover.animate(null, REACTION_MS).onfinish = () => {
      if (guard?.cover === cover) endGuard();
    };
  };
}
