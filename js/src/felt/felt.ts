/** The green cloth and all that lies on it. */

import { actions } from "../actions/actions";
import { icon } from "../controls";
import { fill, h } from "../dom";
import type { Discard, Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { _ } from "../text";
import { flyingCards } from "./flying-cards";
import { hand } from "./hand";
import { pileAndClaim } from "./pile";
import { reveal } from "./reveal";
import { seats } from "./seats";
import { welcomeAndEnding } from "./welcome-and-ending";

/** A rank that has left the game. */
const discarded = ({ rank, text }: Discard): HTMLElement =>
  h("span.tile", { role: "img", "aria-label": text, title: text }, rank);

export function felt(table: Table): Part {
  const around = [seats(table), pileAndClaim(table), welcomeAndEnding(table), reveal(table)];
  const below = [actions(table), hand(table)];
  const mark = h("div.xray-mark", {}, icon("eye"), _("X-ray on"));
  const discards = h("div.discards");
  const arena = h("div.arena", {}, ...around.map((part) => part.el));
  const board = h("div.board", {}, h("div.cloth"));
  const el = h("div.felt", {}, board, arena, ...below.map((part) => part.el), discards, mark);
  const fly = flyingCards(table, el);

  function draw(state: Snapshot): void {
    mark.hidden = !state.xray;
    discards.hidden = !state.discards.length;
    fill(discards, state.discards, () => [_("Discarded"), ...state.discards.map(discarded)]);
    for (const part of [...around, ...below]) part.draw(state);
    fly(state);
  }

  return { el, draw };
}
