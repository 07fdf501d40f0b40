/** The board during a round: every table's progress beside the leaders, or one table enlarged. */

import { _, ngettext } from "../common/text";
import type { Snapshot } from "../protocol";
import { type Served, ServedTable } from "../room/served-table";
import { button, type Child, fill, h, set, write } from "../ui/dom";
import { withWholeNames } from "../ui/name-tag";
import type { Part } from "../ui/part";
import type { BoardContext } from "./context";
import { buttonGrid, fittedName } from "./grid";
import { invitation, invitationKey } from "./invitation";
import type { Board, BoardSeat, BoardTable, Enlarged } from "./protocol";

const LEADERS = 8;
const TABLE_WIDTH = 10;
const SEAT_HEIGHT = 1.35;
const TABLE_MARGINS = 4.5;
/** The number of cards that fills a seat's bar, unless a hand at its table is larger. */
const FULL_BAR = 12;

const seatRow = ({ name, size, awaited, absent, player }: BoardSeat, most: number): HTMLElement =>
  h(
    "span.seat-row",
    { "data-awaited": awaited, "data-bot": player === null || absent, "--at": size / most },
    fittedName(name),
    absent && h("small", {}, _("away")),
    h("strong", {}, String(size)),
  );

function drawTable(el: HTMLElement, table: BoardTable): void {
  const { number, seats, plays, finished, status } = table;
  const most = Math.max(FULL_BAR, ...seats.map(({ size }) => size));
  set(el, { "data-finished": finished, title: _("Enlarge table {number}", { number }) });
  fill(el, table, () => [
    h(
      "span.table-head",
      {},
      h("strong", {}, _("Table {number}", { number })),
      h("small", {}, ngettext("{count} play", "{count} plays", plays)),
    ),
    ...seats.map((seat) => seatRow(seat, most)),
    h("span.table-status.few-lines", {}, withWholeNames(status, seats)),
  ]);
}

function leaders({ players }: Board): Child[] {
  const winners = players.filter(({ wins }) => wins > 0).sort((a, b) => b.wins - a.wins);
  const rows = winners
    .slice(0, LEADERS)
    .map(({ name, wins }) => h("li", {}, fittedName(name), h("strong", {}, String(wins))));
  const more = winners.length - rows.length;
  return [
    rows.length > 0 && h("h2", {}, _("Wins")),
    rows.length > 0 && h("ol", {}, ...rows),
    more > 0 && h("p.muted", {}, ngettext("and {count} more", "and {count} more", more)),
  ];
}

export function pauseButton(screen: BoardContext): Part<Board> {
  const el = button(null, () => screen.order({ type: screen.board.paused ? "resume" : "pause" }));
  function draw({ round, paused }: Board): void {
    write(el, paused ? _("Resume") : _("Pause"));
    el.classList.toggle("primary", paused);
    el.hidden = !round?.playing;
  }
  return { el, draw };
}

export function round(screen: BoardContext): Part<Board> {
  const ways = h("div.invitation");
  const best = h("div.leaders");
  const tables = buttonGrid<BoardTable>(
    _("Tables"),
    ({ number }) => number,
    drawTable,
    ({ number }) => screen.order({ type: "enlarge", table: number }),
  );
  function draw(board: Board): void {
    const all = board.round?.tables ?? [];
    const scores = board.players.map(({ name, wins }) => wins > 0 && [name, wins]);
    fill(ways, invitationKey(board), () => invitation(board));
    fill(best, scores, () => leaders(board));
    tables.draw(all, TABLE_WIDTH, (all[0]?.seats.length ?? 0) * SEAT_HEIGHT + TABLE_MARGINS);
  }
  return { el: h("div.round", {}, h("div.stack", {}, ways, best), tables.el), draw };
}

/** The state and the settings for an enlarged table, which offers nothing to do. */
function lookedAt({ state }: Enlarged): Served {
  const can = { ...state.can, review: false, view_from: false };
  const settings = { pace: 1, countdown: 0, paused: false, coach: false, guess_first: false };
  return { ...settings, xray: state.xray, state: { ...state, can, timeline: null, intro: null } };
}

export function enlarged(first: Enlarged, signal: AbortSignal): Part<Enlarged> {
  function bar(): Part {
    const status = h("strong");
    const name = _("Table {number}", { number: first.number });
    const el = h("div.turn-bar.onlooker", {}, h("p", {}, status));
    const draw = (state: Snapshot): void =>
      write(status, state.status ? `${name} · ${state.status}` : name);
    return { el, draw };
  }
  const served = new ServedTable(lookedAt(first), () => {}, signal, bar);
  set(served.el, { "data-onlooker": true });
  return { el: served.el, draw: (table) => served.show(lookedAt(table)) };
}
