/** The doubt's scene: the question, the flip, the verdict. A click skips it. */

import { faceDown, faceUp } from "../cards/pictures";
import { fill, h, set, style, write } from "../dom";
import type { Reveal } from "../protocol";
import type { Part, Table } from "../table";
import { icon } from "../widgets";

/** A revealed card, crossed if it gives the claim the lie. */
export function evidence({ cards, matches }: Reveal): HTMLElement[] {
  return cards.map((card, index) => {
    const cross = !matches[index] && h("span.cross", {}, icon("close"));
    const el = h("span.evidence", {}, h("span.flipper", {}, faceDown(), faceUp(card)), cross);
    style(el, { order: index / cards.length });
    return el;
  });
}

export function reveal(table: Table): Part {
  const [call, cards, caption] = [h("p.call"), h("div.spread"), h("p.caption")];
  // The announcer tells the same story, without the wait.
  const el = h("div.reveal", { "aria-hidden": true }, call, cards, caption);
  el.addEventListener("click", () => table.endSuspense());

  function draw(): void {
    const { suspense } = table;
    set(el, { hidden: !suspense, "data-stage": suspense?.stage });
    fill(cards, suspense?.reveal, () => (suspense ? evidence(suspense.reveal) : []));
    const told = suspense?.stage === "verdict" || suspense?.stage === "slide";
    const shown = suspense?.reveal;
    write(call, !shown ? "" : told ? shown.verdict : "Truth or bluff?");
    write(caption, !shown ? "" : told ? shown.outcome : shown.challenge);
    set(el, { "data-verdict": told && (shown?.truthful ? "truth" : "bluff") });
  }

  return { el, draw };
}
