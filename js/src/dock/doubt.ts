/** "I doubt it!" and "Believe", with the countdown. */

import { button, type Child, fill, h, set, style, write } from "../dom";
import { shortcut } from "../keyboard";
import type { DoubtOptions, Seat, Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { nameTag } from "../widgets";

interface Buttons {
  names: HTMLElement[];
  doubt?: HTMLElement;
}

/** `callers` is the row of names that shows when several humans may doubt. */
export function doubtButtons(table: Table): Part & { callers: HTMLElement } {
  const el = h("div.row");
  const callers = h("div.callers", { role: "group", "aria-label": "Who doubts" });

  const call = (label: Child, seats: () => Seat[]): HTMLButtonElement =>
    button(label, () => table.act({ type: "doubt", seats: seats() }), { class: "button danger" });

  function loneCall(seats: () => Seat[]): HTMLButtonElement {
    const doubt = call("I doubt it!", seats);
    set(doubt, shortcut("D"));
    return doubt;
  }

  /** Several may doubt at once: they tick their names, and one of them calls. */
  function jointCall(seats: Seat[], name: (seat: Seat) => string): Buttons {
    const ticked = new Set<Seat>();
    const doubt = loneCall(() => seats.filter((seat) => ticked.has(seat)));
    doubt.disabled = true;
    const names = seats.map((seat) => {
      const toggle = (): void => {
        if (!ticked.delete(seat)) ticked.add(seat);
        set(tick, { "aria-pressed": ticked.has(seat) });
        doubt.disabled = !ticked.size;
      };
      const tick = button(nameTag(name(seat)), toggle, { "aria-pressed": false });
      return tick;
    });
    return { names, doubt };
  }

  function calls({ seats, together }: DoubtOptions, state: Snapshot): Buttons {
    const name = (seat: Seat): string => state.seats[seat]?.name ?? "";
    if (seats.length === 1) return { names: [], doubt: loneCall(() => seats) };
    if (together) return jointCall(seats, name);
    const names = seats.map((seat) => {
      const own = call(nameTag(name(seat)), () => [seat]);
      set(own, { "aria-label": `${name(seat)}: I doubt it!` });
      return own;
    });
    return { names };
  }

  function draw(state: Snapshot): void {
    const options = state.turn?.doubt;
    // Spent buttons are only hidden: removing the focused one forces a layout in mid-drawing.
    if (options) {
      fill(el, [options.seats, state.claim?.id, state.scene], () => {
        const { names, doubt } = calls(options, state);
        callers.replaceChildren(h("span", { "aria-hidden": true }, "Who doubts?"), ...names);
        return [doubt];
      });
    }
    el.hidden = !options || !el.firstChild;
    callers.hidden = (options?.seats.length ?? 0) < 2;
  }

  return { el, callers, draw };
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
