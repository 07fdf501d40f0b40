/** The row of names that shows when several humans may doubt. */

import { button, fill, h, set } from "../dom";
import { shortcut } from "../keyboard";
import { nameTag } from "../name-tag";
import type { Seat, Snapshot } from "../protocol";
import type { Part, Table } from "../table";

export function callers(table: Table): Part {
  const el = h("div.callers", { role: "group", "aria-label": "Who doubts" });
  let buttons: [Seat, HTMLElement][] = [];

  const call = (seat: Seat, name: string, names: string[]): HTMLElement =>
    button(nameTag(name, names), () => table.act({ type: "doubt", seats: [seat] }), {
      class: "button danger",
      "aria-label": `${name}: I doubt it!`,
    });

  /** Where several may doubt at once, they tick their names, and one of them calls. */
  const tick = (seat: Seat, name: string, names: string[]): HTMLElement =>
    button(nameTag(name, names), () => {
      if (!table.ticked.delete(seat)) table.ticked.add(seat);
      table.redraw();
    });

  function draw(state: Snapshot): void {
    const { seats = [], together = false } = state.turn?.doubt ?? {};
    el.hidden = seats.length < 2;
    if (el.hidden) return;
    const names = state.seats.map(({ name }) => name);
    fill(el, [seats, names, together], () => {
      const build = together ? tick : call;
      buttons = seats.map((seat) => [seat, build(seat, names[seat] ?? "", names)]);
      return [h("span", { "aria-hidden": true }, "Who doubts?"), ...buttons.map(([, own]) => own)];
    });
    for (const [seat, own] of buttons) {
      const isLooking = state.hand !== null && seat === state.seat;
      const isTicked = table.ticked.has(seat);
      // D ticks the name of whoever is looking, and then goes on to the button that calls.
      set(own, {
        "aria-pressed": together ? isTicked : null,
        ...shortcut(isLooking && !isTicked ? "D" : null),
      });
    }
  }

  return { el, draw };
}
