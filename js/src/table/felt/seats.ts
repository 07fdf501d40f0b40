/** The players around the felt, clockwise from the one at the bottom. */

import { backs, fanned, tiles } from "../../cards/pictures";
import { _, ngettext } from "../../common/text";
import type { Seat, SeatState, Snapshot } from "../../protocol";
import { fill, h, range, set, write } from "../../ui/dom";
import { nameParts } from "../../ui/name-tag";
import type { Part } from "../../ui/part";
import { portrait } from "../../ui/portraits";
import type { Table } from "../state/table";
import { isWelcoming } from "./welcome-and-ending";

const WIDEST_FAN = 15;

/** How far down the seats at each side are, lowest first. */
function sideRows(opponents: number): number[] {
  if (opponents < 3) return [];
  return opponents < 6 ? [0.62] : [1, 0.5];
}

/** How crowded the table is, for the styles. */
function crowdOf(players: number): "many" | "some" | null {
  if (players > 6) return "many";
  return players > 4 ? "some" : null;
}

/** Where each opponent sits, from 0 to 1 across and down: up the left, over the top, and down. */
function places(opponents: number): [x: number, y: number][] {
  const rows = sideRows(opponents);
  const onTop = opponents - 2 * rows.length;
  const span = Math.min(1, (onTop - 1) * (onTop === 2 ? 0.5 : 0.36));
  const across = (index: number): number =>
    onTop > 1 ? 0.5 + span * (index / (onTop - 1) - 0.5) : 0.5;
  return [
    ...rows.map((y): [number, number] => [0, y]),
    ...range(onTop).map((index): [number, number] => [across(index), 0]),
    ...[...rows].reverse().map((y): [number, number] => [1, y]),
  ];
}

function seatView(table: Table): Part<Seat> {
  const fan = h("div.fan");
  const says = h("div.says");
  const name = h("span.name-tag");
  const size = h("span.size", { "aria-hidden": true });
  const claimed = h("div.claimed");
  const dealer = h(
    "span.dealer",
    { role: "img", "aria-label": _("Dealer"), title: _("Dealer") },
    _("D"),
  );
  const held = h("span.spoken");
  const sitter = h("span.sitter");
  const plate = h("div.plate", {}, sitter, name, size, held, dealer);
  const standIn = h("span.stand-in.tag", {}, _("stand-in"));
  const el = h("li.seat", {}, plate, fan, says, claimed, standIn);

  function draw(index: Seat): void {
    const { state } = table;
    const seat = state.seats[index] as SeatState;
    const own = index === state.seat;
    const crowded = state.seats.length > 4;
    const shown = Math.min(seat.size, WIDEST_FAN);
    fill(name, [index, state.seats.map(({ name }) => name)], () =>
      nameParts(seat.name, state.seats),
    );
    write(size, seat.place ?? String(seat.size));
    write(held, seat.place ?? ngettext("{count} card", "{count} cards", seat.size));
    write(claimed, seat.claimed ?? "");
    const words = table.suspense?.reveal.doubters.includes(index) ? _("I doubt it!") : seat.says;
    fill(says, words, () => [words && h("span", {}, words)]);
    fill(fan, [own, shown, seat.cards, crowded], () => {
      if (own) return [];
      return seat.cards ? [tiles(seat.cards, crowded ? 14 : 21)] : fanned(backs(shown));
    });
    set(fan, { "data-backs": !own && !seat.cards && shown > 0 });
    sitter.hidden = own || !seat.face;
    fill(sitter, seat.face, () => [seat.face && portrait(seat.face)]);
    dealer.hidden = !seat.dealer;
    standIn.hidden = !seat.stand_in;
    set(plate, { title: seat.human ? seat.name : `${seat.name} (${seat.player})` });
    set(el, {
      "data-seat": index,
      "data-own": own,
      "data-stand-in": seat.stand_in,
      "data-low": seat.size <= 2 && !seat.place,
      "data-placed": Boolean(seat.place),
      "data-won": state.result?.winner === index,
      "aria-current": state.actor === index ? "true" : null,
    });
  }

  return { el, draw };
}

export function seats(table: Table): Part {
  const el = h("ul.seats", { "aria-label": _("Seats") });
  let views: Part<Seat>[] = [];

  function draw(state: Snapshot): void {
    const players = state.seats.length;
    fill(el, players, () => {
      views = range(players).map(() => seatView(table));
      const spots = places(players - 1);
      for (const [index, view] of views.slice(1).entries()) {
        const [x, y] = spots[index] ?? [0, 0];
        set(view.el, { "--x": x, "--y": y, "data-top": y === 0 });
      }
      return views.map((view) => view.el);
    });
    const crowd = crowdOf(players);
    set(el, {
      "--abreast": Math.ceil((players - 1) / (crowd === "many" ? 2 : 1)),
      "data-crowd": crowd,
      "data-gathered": isWelcoming(state) && !(state.xray && crowd === "many"),
    });
    for (const [place, view] of views.entries()) view.draw((state.seat + place) % players);
  }

  return { el, draw };
}
