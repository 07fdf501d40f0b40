/** The green cloth and all that lies on it. */

import { dock } from "../dock/dock";
import { h } from "../dom";
import type { Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { icon } from "../widgets";
import { centre } from "./centre";
import { flights } from "./flights";
import { hand } from "./hand";
import { panel } from "./panel";
import { reveal } from "./reveal";
import { seats } from "./seats";

export function felt(table: Table): Part {
  const around = [seats(table), centre(table), panel(table), reveal(table)];
  const below = [dock(table), hand(table)];
  const mark = h("div.xray-mark", {}, icon("eye"), "X-ray on");
  const arena = h("div.arena", {}, ...around.map((part) => part.el));
  const board = h("div.board", {}, h("div.cloth"));
  const el = h("div.felt", {}, board, arena, ...below.map((part) => part.el), mark);
  const fly = flights(table, el);

  function draw(state: Snapshot): void {
    mark.hidden = !state.xray;
    for (const part of [...around, ...below]) part.draw(state);
    fly(state);
  }

  return { el, draw };
}
