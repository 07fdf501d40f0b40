/** The doubt's scene: the question, the flip, the verdict. A click skips it. */

import { rankOf } from "../cards/names";
import { countByRank, faceDown, faceUp, tallyCard } from "../cards/pictures";
import { icon } from "../controls";
import { fill, h, set, style, write } from "../dom";
import type { Reveal } from "../protocol";
import type { Part, Table } from "../table";
import { _ } from "../text";

const MOST_SIDE_BY_SIDE = 12;

/** The revealed cards, crossed if they give the claim the lie; past `most`, one for each rank. */
export function evidence({ cards, matches }: Reveal, most: number): HTMLElement[] {
  const faces: [rank: string, face: HTMLElement][] =
    cards.length > most
      ? countByRank(cards).map(([rank, count]) => [rank, tallyCard(rank, count)])
      : cards.map((card) => [rankOf(card), faceUp(card)]);
  const trueRanks = cards.filter((_, index) => matches[index]).map(rankOf);
  return faces.map(([rank, face], index) => {
    const cross = !trueRanks.includes(rank) && h("span.cross", {}, icon("close"));
    const el = h("span.evidence", {}, h("span.flipper", {}, faceDown(), face), cross);
    style(el, { order: index / faces.length });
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
    fill(cards, suspense?.reveal, () =>
      suspense ? evidence(suspense.reveal, MOST_SIDE_BY_SIDE) : [],
    );
    const told = suspense?.stage === "verdict" || suspense?.stage === "slide";
    const shown = suspense?.reveal;
    write(call, !shown ? "" : told ? shown.verdict : _("Truth or bluff?"));
    write(caption, !shown ? "" : told ? shown.outcome : shown.challenge);
    set(el, { "data-verdict": told && (shown?.truthful ? "truth" : "bluff") });
  }

  return { el, draw };
}
