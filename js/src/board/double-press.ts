/** Makes every button of the board safe to press twice. */

import { type GuardPress, guardDoublePresses } from "../ui/double-press";

/** Guards each press within `root`. The function that it returns keeps the latest one guarded. */
export function guardButtons(root: HTMLElement): GuardPress {
  const guard = guardDoublePresses(root);
  function checkClick(click: MouseEvent): void {
    if (!(click.target as Element).closest("button")) return;
    if (click.detail > 1) {
      // The system's own limit for a double click may be longer than the guard's.
      click.stopPropagation();
      click.preventDefault();
    } else guard();
  }
  root.addEventListener("click", checkClick, { capture: true });
  root.addEventListener("keydown", (event) => {
    // A key that is held down would press its button again and again.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
  });
  return guard;
}
