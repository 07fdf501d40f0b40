/** Shares the keyboard with the notebook, where B inserts a cell and D D deletes one. */

import { bringIntoView, focusGame } from "../ui/focus";

const ARROW_DOWN = { key: "ArrowDown", keyCode: 40, bubbles: true, cancelable: true };

const cellOf = (element: Element): HTMLElement | null => element.closest(".jp-Cell");

/** Hands the focus back to the notebook, so that its shortcuts work again. */
export function leave(container: HTMLElement): void {
  (container.shadowRoot?.activeElement as HTMLElement | null)?.blur();
  const around = cellOf(container) ?? container.parentElement?.closest<HTMLElement>("[tabindex]");
  around?.focus({ preventScroll: true });
}

/** Passes Shift+Enter and Ctrl+S on to Jupyter, which ignores all keys pressed in the widget. */
export function shareKeyboard(container: HTMLElement): void {
  function forward(event: KeyboardEvent): void {
    const cell = cellOf(container);
    if (event.key === "Enter" && event.shiftKey) {
      // It only moves on: running the table's cell again would deal over the game.
      leave(container);
      cell?.dispatchEvent(new KeyboardEvent("keydown", ARROW_DOWN));
    } else if (cell && event.key === "s" && (event.ctrlKey || event.metaKey)) {
      cell.dispatchEvent(new KeyboardEvent("keydown", event));
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
  container.addEventListener("keydown", forward, { capture: true });
  // JupyterLab cancels this event for an Enter within a cell, and the form would not be sent.
  container.addEventListener("beforeinput", (event) => event.stopPropagation(), { capture: true });
}

/** Whether the cell was run by itself: it or the next is active, and no other waits to run. */
function wasRunAlone(cell: HTMLElement): boolean {
  const isActive = [cell, cell.nextElementSibling].some((near) => near?.matches(".jp-mod-active"));
  const prompts = [...(cell.closest(".jp-Notebook")?.querySelectorAll(".jp-InputPrompt") ?? [])];
  const isQueued = (prompt: Element): boolean =>
    !cell.contains(prompt) && prompt.textContent.includes("*");
  return isActive && !prompts.some(isQueued);
}

/** Whether the user has begun to type, or has gone to another panel. */
function isBusyElsewhere(cell: HTMLElement): boolean {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || focused === document.body) return false;
  if (focused.isContentEditable) return Boolean(focused.textContent);
  return !cell.closest(".jp-NotebookPanel")?.contains(focused) || focused.matches("input");
}

/** Focuses the table if its cell was just run by itself, since the user has then come to play. */
export function takeKeyboardIfRunAlone(container: HTMLElement, root: HTMLElement): void {
  const cell = cellOf(container);
  const isReload = navigator.userActivation?.hasBeenActive === false;
  if (!cell || isReload || !wasRunAlone(cell) || isBusyElsewhere(cell)) return;
  focusGame(root);
  bringIntoView(root);
}
