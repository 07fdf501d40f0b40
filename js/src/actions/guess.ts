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

export function guessControls(table: Table): Part {
  const figure = h("span.figure", { "aria-hidden": true });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 100,
    step: 5,
    "aria-label": _("Your chance that it is a bluff, in percent"),
    "data-autofocus": true,
  });
  const send = (chance: number | null): unknown =>
    table.act({ type: "guess", chance, claim: table.claimRead });
  const lock = button(_("Lock in"), () => send(slider.valueAsNumber / 100), {
    class: "button primary",
  });
  const skip = button(_("Skip"), () => send(null));
  const el = h("div.row.guess", {}, slider, figure, lock, skip);
  let asked = "";
  onSlide(slider, showFigure);
  slider.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && !event.repeat && lock.click(),
  );

  function showFigure(): void {
    write(figure, _("{percent}% bluff", { percent: slider.value }));
    style(slider, { at: slider.valueAsNumber / 100 });
  }

  function draw({ guess, claim, scene, seat }: Snapshot): void {
    const question = guess?.asking ? `${scene} ${claim?.id} ${seat}` : "";
    const hadFocus = focusedIn(el);
    el.hidden = !question;
    if (question === asked) return;
    asked = question;
    slider.value = "50";
    showFigure();
    if (question && hadFocus && !table.dialog) slider.focus({ preventScroll: true });
  }

  return { el, draw };
}
