/** The buttons that answer a claim: "I doubt it!", "Believe", and each asked human's name. */

import { _ } from "../../common/text";
import type { Seat, Snapshot } from "../../protocol";
import { button, fill, h, set, write } from "../../ui/dom";
import { nameTag } from "../../ui/name-tag";
import type { Part } from "../../ui/part";
import { shortcut } from "../keyboard";
import type { Table } from "../state/table";

const MOST_IN_A_ROW = 4;

/** What to tell a player whose time ran out on a claim. */
export function lateNote({ timeUp, host }: Table): string {
  if (!timeUp?.wasAnswered) return _("Time ran out, so you believed.");
  return host.isServed
    ? _("Too late: that claim has already been settled.")
    : _("Too late: that claim was believed. Undo goes back to it.");
}

/** The seats that the button doubts for: the one that is asked, or those that are ticked. */
function doubters({ state, ticked }: Table): Seat[] {
  const asked = state.turn?.doubt?.seats ?? [];
  return asked.length > 1 ? asked.filter((seat) => ticked.has(seat)) : asked;
}

export function doubtButton(table: Table): Part {
  const doubt = button(_("I doubt it!"), () => table.answer("doubt", doubters(table)), {
    class: "button danger",
    ...shortcut("D"),
  });
  // The row is what hides: hiding or disabling the focused button forces a layout in mid-drawing.
  const el = h("div.row.answer-row", {}, doubt);

  function draw({ turn }: Snapshot): void {
    const options = turn?.doubt;
    const isLate = table.timeUp !== null;
    // After the countdown both buttons stay, to catch a click that is on its way.
    el.hidden = !isLate && (!options || (options.seats.length > 1 && !options.together));
    if (!el.hidden)
      set(doubt, { disabled: !isLate && !doubters(table).length, "data-late": isLate });
  }

  return { el, draw };
}

function belief({ turn, claim }: Snapshot): string {
  if (!turn?.doubt || turn.doubt.seats.length === 1) return _("Believe");
  return claim?.wins ? _("All believe, and it wins") : _("All believe");
}

export function believeButton(table: Table): Part {
  const label = h("span");
  const clock = h("span.clock", { "aria-hidden": true });
  const believe = button([label, clock], () => table.answer("believe"), {
    class: "button believe",
    ...shortcut("B"),
  });
  const el = h("div.row.answer-row", {}, believe);

  function draw(state: Snapshot): void {
    const { secondsLeft } = table.countdown;
    const isLate = table.timeUp !== null;
    el.hidden = !isLate && !state.turn?.doubt;
    if (!el.hidden) write(label, belief(state));
    const isTicked = table.ticked.size > 0 && state.turn?.doubt?.together === true;
    set(believe, { disabled: isTicked, "data-late": isLate });
    write(clock, String(secondsLeft ?? 0));
    set(clock, {
      hidden: secondsLeft === null && !isLate,
      "--left": (secondsLeft ?? 0) / Math.max(Math.ceil(table.setting("countdown")), 1),
    });
  }

  return { el, draw };
}

/** A button for each name, where several humans at one screen may doubt. */
export function whoDoubts(table: Table): Part {
  const el = h("div.callers", { role: "group", "aria-label": _("Who doubts") });

  function caller(seat: Seat, together: boolean): HTMLElement {
    const { seats } = table.state;
    const name = seats[seat]?.name ?? "";
    // Where several may doubt at once, they tick their names, and one of them calls.
    const tick = (): void => {
      if (table.ticked.has(seat)) table.ticked.delete(seat);
      else table.ticked.add(seat);
      table.redraw();
    };
    if (together) return button(nameTag(name, seats), tick);
    return button(nameTag(name, seats), () => table.answer("doubt", [seat]), {
      class: "button danger",
      "aria-label": _("{name}: I doubt it!", { name }),
    });
  }

  function draw(state: Snapshot): void {
    const { seats = [], together = false } = state.turn?.doubt ?? {};
    el.hidden = seats.length < 2;
    if (el.hidden) return;
    set(el, { "data-few": seats.length <= MOST_IN_A_ROW });
    fill(el, [seats, state.seats.map(({ name }) => name), together], () => [
      h("span", { "aria-hidden": true }, _("Who doubts?")),
      ...seats.map((seat) => caller(seat, together)),
    ]);
    for (const [index, own] of el.querySelectorAll("button").entries()) {
      const isLooking = state.hand !== null && seats[index] === state.seat;
      const isTicked = table.ticked.has(seats[index] ?? -1);
      // D ticks the name of whoever is looking, and then goes on to the button that calls.
      set(own, {
        "aria-pressed": together ? isTicked : null,
        ...shortcut(isLooking && !isTicked ? "D" : null),
      });
    }
  }

  return { el, draw };
}
