/** Guess first: your own chance of a bluff, before the coach's. */

import { button, h, style, write } from "../dom";
import { focusedIn } from "../focus";
import { onSlide } from "../pointer";
import type { Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { _ } from "../text";

export const guessQuestion = (xray: boolean): string =>
  xray
    ? _("X-ray shows the answer: skip, or your score will flatter you.")
    : _("How likely is it to be a bluff?");

interface ChanceSlider {
  input: HTMLInputElement;
  figure: HTMLElement;
  chance(): number;
  reset(chance?: number): void;
}

export function chanceSlider(onEnter: () => void, onMove?: () => void): ChanceSlider {
  const figure = h("span.figure", { "aria-hidden": true });
  const input = h("input", {
    type: "range",
    min: 0,
    max: 100,
    step: 5,
    "aria-label": _("Your chance that it is a bluff, in percent"),
    "data-autofocus": true,
  });
  const chance = (): number => input.valueAsNumber / 100;
  function showFigure(): void {
    write(figure, _("{percent}% bluff", { percent: input.value }));
    style(input, { at: chance() });
  }
  function reset(to = 0.5): void {
    input.valueAsNumber = Math.round(to * 100);
    showFigure();
  }
  onSlide(input, () => {
    showFigure();
    onMove?.();
  });
  input.addEventListener("keydown", ({ key, repeat }) => key === "Enter" && !repeat && onEnter());
  return { input, figure, chance, reset };
}

export function guessControls(table: Table): Part {
  const send = (chance: number | null): unknown =>
    table.act({ type: "guess", chance, claim: table.claimRead });
  const lockIn = (): unknown => send(slider.chance());
  const slider = chanceSlider(lockIn);
  const lock = button(_("Lock in"), lockIn, { class: "button primary" });
  const skip = button(_("Skip"), () => send(null));
  const el = h("div.row.guess", {}, slider.input, slider.figure, lock, skip);
  let asked = "";

  function draw({ guess, claim, scene, seat }: Snapshot): void {
    const question = guess?.asking ? `${scene} ${claim?.id} ${seat}` : "";
    const hadFocus = focusedIn(el);
    el.hidden = !question;
    if (question === asked) return;
    asked = question;
    slider.reset();
    if (question && hadFocus && !table.dialog) slider.input.focus({ preventScroll: true });
  }

  return { el, draw };
}
