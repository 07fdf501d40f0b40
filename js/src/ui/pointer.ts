/** Ignores clicks and touches that were not meant for the control that they land on. */

import { isUsable } from "./focus";

const DRAG_PX = 8;

const nameOf = (button: Element | null): string | null | undefined =>
  button?.getAttribute("aria-label") ?? button?.textContent;

/** Ignores the second half of a double click if another control has taken its button's place. */
export function ignoreStrayClicks(root: HTMLElement): void {
  let last: Element | null = null;
  let lastName = nameOf(last);
  let lastTop = 0;
  const check = (event: MouseEvent): void => {
    const button = (event.target as Element).closest("button");
    const { top } = root.getBoundingClientRect();
    const hasLeft = (last && !isUsable(last)) || top !== lastTop;
    if (event.detail > 1 && hasLeft && nameOf(button) !== lastName) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last = button;
      lastName = nameOf(button);
      lastTop = top;
    }
  };
  root.addEventListener("click", check, { capture: true });
}

/**
 * Calls `onInput` when a slider is moved, but not for a finger that only scrolls the page. A
 * slider jumps to any touch, so that jump counts only once the finger drags or lifts.
 */
export function onSlide(slider: HTMLInputElement, onInput: () => void): void {
  let touch: { x: number; value: string } | null = null;
  const settle = (): void => {
    const hasMoved = touch && touch.value !== slider.value;
    touch = null;
    if (hasMoved) onInput();
  };
  slider.addEventListener("input", () => {
    if (!touch) onInput();
  });
  slider.addEventListener("pointerdown", ({ pointerType, clientX }) => {
    touch = pointerType === "touch" ? { x: clientX, value: slider.value } : null;
  });
  slider.addEventListener("pointermove", ({ clientX }) => {
    if (touch && Math.abs(clientX - touch.x) > DRAG_PX) settle();
  });
  slider.addEventListener("pointerup", settle);
  slider.addEventListener("pointercancel", () => {
    if (touch) slider.value = touch.value;
    touch = null;
  });
}
