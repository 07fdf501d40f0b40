/** The ranks that have left the game, on the rail. */

import { fill, h } from "../dom";
import type { Discard, Snapshot } from "../protocol";
import type { Part } from "../table";
import { _ } from "../text";

const tile = ({ rank, text }: Discard): HTMLElement =>
  h("span.tile", { role: "img", "aria-label": text, title: text }, rank);

export function discards(): Part {
  const el = h("div.discards");
  function draw({ discards }: Snapshot): void {
    el.hidden = !discards.length;
    fill(el, discards, () => [_("Discarded"), ...discards.map(tile)]);
  }
  return { el, draw };
}
