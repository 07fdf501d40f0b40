/** The green cloth and all that lies on it. */

import { actions } from "../actions/actions";
import { icon } from "../controls";
import { h } from "../dom";
import type { Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { _ } from "../text";
import { discards } from "./discards";
import { flyingCards } from "./flying-cards";
import { hand } from "./hand";
import { pileAndClaim } from "./pile";
import { reveal } from "./reveal";
import { seats } from "./seats";
import { welcomeAndEnding } from "./welcome-and-ending";

export function felt(table: Table): Part {
  const around = [seats(table), pileAndClaim(table), welcomeAndEnding(table), reveal(table)];
  const below = [actions(table), hand(table), discards()];
  const mark = h("div.xray-mark", {}, icon("eye"), _("X-ray on"));
  const arena = h("div.arena", {}, ...around.map((part) => part.el));
  const board = h("div.board", {}, h("div.cloth"));
  const el = h("div.felt", {}, board, arena, ...below.map((part) => part.el), mark);
  const fly = flyingCards(table, el);

  function draw(state: Snapshot): void {
    mark.hidden = !state.xray;
    for (const part of [...around, ...below]) part.draw(state);
    fly(state);
  }

  return { el, draw };
}
