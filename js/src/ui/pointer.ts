/** Keeps a hand on the mouse, or a finger on the glass, from doing what it did not mean. */

import { isUsable } from "./focus";

const DRAG_PX = 8;

const nameOf = (button: Element | null): string | null | undefined =>
  button?.getAttribute("aria-label") ?? button?.textContent;

/** The second half of a double click must not land on what has taken its button's place. */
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
      [last, lastName, lastTop] = [button, nameOf(button), top];
    }
  };
  root.addEventListener("click", check, { capture: true });
}

/** A slider jumps to a finger at once, but the finger may have come to scroll the page. */
export function onSlide(slider: HTMLInputElement, onInput: () => void): void {
  let touch: { x: number; value: string } | null = null;
  const settle = (): void => {
    const hasMoved = touch && touch.value !== slider.value;
    touch = null;
    if (hasMoved) onInput();
  };
  slider.addEventListener("input", () => touch || onInput());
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
