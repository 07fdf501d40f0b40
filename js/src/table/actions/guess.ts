/** The controls of Guess first, where a player gives a chance of a bluff before the coach does. */

import { _ } from "../../common/text";
import type { Snapshot } from "../../protocol";
import { button, h, set, write } from "../../ui/dom";
import { focusedIn } from "../../ui/focus";
import type { Part } from "../../ui/part";
import { onSlide } from "../../ui/pointer";
import type { Table } from "../state/table";

export const guessQuestion = (xray = false): string =>
  xray
    ? _("X-ray shows the answer: skip, or your score will flatter you.")
    : _("How likely is it to be a bluff?");

export interface SliderWords {
  label: string;
  figure(percent: string): string;
}

const ofBluff = (): SliderWords => ({
  label: _("Your chance that it is a bluff, in percent"),
  figure: (percent) => _("{percent}% bluff", { percent }),
});

/** A row with the slider and its figure, and the button that locks the chance in. */
export function chanceSlider(
  onLock: (chance: number) => void,
  onMove?: () => void,
  words = ofBluff(),
) {
  const figure = h("span.figure", { "aria-hidden": true });
  const input = h("input", {
    type: "range",
    min: 0,
    max: 100,
    step: 5,
    "aria-label": words.label,
    "data-autofocus": true,
  });
  const chance = (): number => input.valueAsNumber / 100;
  function showFigure(): void {
    write(figure, words.figure(input.value));
    set(input, { "--at": chance() });
  }
  function reset(to = 0.5): void {
    input.valueAsNumber = Math.round(to * 100);
    showFigure();
  }
  onSlide(input, () => {
    showFigure();
    onMove?.();
  });
  const lock = button(_("Lock in"), () => onLock(chance()), { class: "button primary" });
  input.addEventListener("keydown", ({ key, repeat }) => {
    if (key === "Enter" && !repeat) lock.click();
  });
  return { el: h("div.row.guess", {}, input, figure), input, lock, chance, reset };
}

export function guessControls(table: Table): Part {
  const send = (chance: number | null): unknown =>
    table.act({ type: "guess", chance, claim: table.claimRead });
  const { el, input, lock, reset } = chanceSlider(send);
  el.append(
    lock,
    button(_("Skip"), () => send(null)),
  );
  let asked = "";

  function draw({ guess, claim, scene, seat }: Snapshot): void {
    const question = guess?.asking ? `${scene} ${claim?.id} ${seat}` : "";
    const hadFocus = focusedIn(el);
    el.hidden = !question;
    if (question === asked) return;
    asked = question;
    reset();
    if (question && hadFocus && !table.dialog) input.focus({ preventScroll: true });
  }

  return { el, draw };
}
