/** "I doubt it!" and "Believe", with the countdown. */

import { button, h, style, write } from "../dom";
import { shortcut } from "../keyboard";
import type { Seat, Snapshot } from "../protocol";
import type { Part, Table } from "../table";

/** Whom the button speaks for: the one human who is asked, or those who have ticked their names. */
function doubters({ state, ticked }: Table): Seat[] {
  const asked = state.turn?.doubt?.seats ?? [];
  return asked.length > 1 ? asked.filter((seat) => ticked.has(seat)) : asked;
}

export function doubtButton(table: Table): Part {
  const doubt = button("I doubt it!", () => table.act({ type: "doubt", seats: doubters(table) }), {
    class: "button danger",
    ...shortcut("D"),
  });
  const el = h("div.row", {}, doubt);

  function draw({ turn }: Snapshot): void {
    const options = turn?.doubt;
    el.hidden = !options || (options.seats.length > 1 && !options.together);
    // A spent button is only hidden: disabling the focused one forces a layout in mid-drawing.
    if (options) doubt.disabled = !doubters(table).length;
  }

  return { el, draw };
}

function belief({ turn, claim }: Snapshot): string {
  if (turn?.doubt?.seats.length === 1) return "Believe";
  return claim?.last ? "All believe, and it wins" : "All believe";
}

export function believeButton(table: Table): Part {
  const [label, clock] = [h("span"), h("span.clock", { "aria-hidden": true })];
  const believe = button([label, clock], () => table.act({ type: "believe" }), {
    class: "button believe",
    ...shortcut("B"),
  });
  // The row is what hides: hiding the focused button itself forces a layout in mid-drawing.
  const el = h("div.row", {}, believe);

  function draw(state: Snapshot): void {
    const { secondsLeft } = table;
    el.hidden = !state.turn?.doubt;
    if (!el.hidden) write(label, belief(state));
    believe.disabled = table.ticked.size > 0 && state.turn?.doubt?.together === true;
    clock.hidden = secondsLeft === null;
    write(clock, String(secondsLeft ?? ""));
    style(clock, { left: (secondsLeft ?? 0) / Math.max(Math.ceil(table.setting("countdown")), 1) });
  }

  return { el, draw };
}
