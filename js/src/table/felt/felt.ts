/** The felt: the green cloth with the seats, the pile, the buttons and the hand. */

import { _ } from "../../common/text";
import type { Discard, Snapshot } from "../../protocol";
import { icon } from "../../ui/controls";
import { fill, h, set } from "../../ui/dom";
import type { Part } from "../../ui/part";
import { actions } from "../actions/actions";
import type { Table } from "../state/table";
import { flyingCards } from "./flying-cards";
import { guide } from "./guide";
import { hand } from "./hand";
import { pileAndClaim } from "./pile";
import { reveal } from "./reveal";
import { seats } from "./seats";
import { welcomeAndEnding } from "./welcome-and-ending";

/** The tile for a rank that has left the game. */
const discarded = ({ rank, text }: Discard): HTMLElement =>
  h("span.tile", { role: "img", "aria-label": text, title: text }, rank);

export function felt(table: Table): Part {
  const around = [seats(table), pileAndClaim(table), welcomeAndEnding(table), reveal(table)];
  const below = [guide(table), actions(table), hand(table)];
  const mark = h("div.xray-mark", {}, icon("eye"), _("X-ray on"));
  const discards = h("div.discards");
  const arena = h("div.arena", {}, ...around.map((part) => part.el));
  const board = h("div.board", {}, h("div.cloth"));
  const el = h("div.felt", {}, board, arena, ...below.map((part) => part.el), discards, mark);
  const fly = flyingCards(table, el);

  function draw(state: Snapshot): void {
    set(el, { "data-can-hide": table.canHideHand });
    mark.hidden = !state.xray;
    discards.hidden = !state.discards.length;
    fill(discards, state.discards, () => [_("Discarded"), ...state.discards.map(discarded)]);
    for (const part of [...around, ...below]) part.draw(state);
    fly(state);
  }

  return { el, draw };
}
