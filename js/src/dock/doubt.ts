/** "I doubt it!" and "Believe", with the countdown. */

import { button, type Child, fill, h, set, style, write } from "../dom";
import { shortcut } from "../keyboard";
import type { DoubtOptions, Seat, Snapshot } from "../protocol";
import type { Part, Table } from "../table";

export function doubtButtons(table: Table): Part {
  const el = h("div.row.callers");

  const call = (label: string, seats: () => Seat[]): HTMLButtonElement =>
    button(label, () => table.act({ type: "doubt", seats: seats() }), { class: "button danger" });

  /** Several may doubt at once: they tick their names, and one of them calls. */
  function jointCall(seats: Seat[], name: (seat: Seat) => string): Child[] {
    const ticked = new Set<Seat>();
    const doubt = call("I doubt it!", () => seats.filter((seat) => ticked.has(seat)));
    set(doubt, { disabled: true, ...shortcut("D") });
    const ticks = seats.map((seat) => {
      const toggle = (): void => {
        if (!ticked.delete(seat)) ticked.add(seat);
        set(tick, { "aria-pressed": ticked.has(seat) });
        doubt.disabled = !ticked.size;
      };
      const tick = button(name(seat), toggle, { class: "chip", "aria-pressed": false });
      return tick;
    });
    return [h("div.ranks", { role: "group", "aria-label": "Who doubts" }, ...ticks), doubt];
  }

  function calls({ seats, together }: DoubtOptions, state: Snapshot): Child[] {
    const name = (seat: Seat): string => state.seats[seat]?.name ?? "";
    if (seats.length > 1 && together) return jointCall(seats, name);
    if (seats.length > 1)
      return seats.map((seat) => call(`I doubt it! (${name(seat)})`, () => [seat]));
    const doubt = call("I doubt it!", () => seats);
    set(doubt, shortcut("D"));
    return [doubt];
  }

  function draw(state: Snapshot): void {
    const doubt = state.turn?.doubt;
    // Spent buttons are only hidden: removing the focused one forces a layout in mid-drawing.
    if (doubt) fill(el, [doubt.seats, state.claim?.id, state.scene], () => calls(doubt, state));
    set(el, { hidden: !doubt, "data-many": (doubt?.seats.length ?? 0) > 1 });
  }

  return { el, draw };
}

export function believeButton(table: Table): Part {
  const clock = h("span.clock", { "aria-hidden": true });
  const believe = button(["Believe", clock], () => table.act({ type: "believe" }), {
    class: "button believe",
    ...shortcut("B"),
  });
  // The row is what hides: hiding the focused button itself forces a layout in mid-drawing.
  const el = h("div.row", {}, believe);

  function draw({ turn }: Snapshot): void {
    const { secondsLeft } = table;
    el.hidden = !turn?.doubt;
    clock.hidden = secondsLeft === null;
    write(clock, String(secondsLeft ?? ""));
    style(clock, { left: (secondsLeft ?? 0) / Math.max(Math.ceil(table.setting("countdown")), 1) });
  }

  return { el, draw };
}
