/** Draws a doubt's scene: the question, the flip and the verdict. A click skips it. */

import { rankOf } from "../../cards/names";
import { countByRank, faceDown, faceUp, tallyCard } from "../../cards/pictures";
import { _ } from "../../common/text";
import type { Reveal } from "../../protocol";
import { icon } from "../../ui/controls";
import { fill, h, set, write } from "../../ui/dom";
import type { Part } from "../../ui/part";
import type { Table } from "../state/table";

const MOST_SIDE_BY_SIDE = 12;

/** The revealed cards, crossed where they do not match the claim. Past `most`, one a rank. */
export function evidence({ cards, matches }: Reveal, most: number): HTMLElement {
  const isTallied = cards.length > most;
  const faces: [rank: string, face: HTMLElement][] = isTallied
    ? countByRank(cards).map(([rank, count]) => [rank, tallyCard(rank, count)])
    : cards.map((card) => [rankOf(card), faceUp(card)]);
  const trueRanks = cards.filter((_, index) => matches[index]).map(rankOf);
  const shown = faces.map(([rank, face], index) => {
    const cross = !trueRanks.includes(rank) && h("span.cross", {}, icon("close"));
    const flipper = h("span.flipper", {}, faceDown(), face);
    return h("span.evidence", { "--order": index / faces.length }, flipper, cross);
  });
  return h("div.spread", { "data-tallied": isTallied }, ...shown);
}

export function reveal(table: Table): Part {
  const call = h("p.call");
  const cards = h("div.revealed");
  const caption = h("p.caption");
  // The announcer tells the same story, without the wait.
  const el = h("div.reveal", { "aria-hidden": true }, call, cards, caption);
  el.addEventListener("click", () => table.endSuspense());

  function draw(): void {
    const { reveal: shown, stage } = table.suspense ?? {};
    const told = stage === "verdict" || stage === "slide";
    const verdict = told && (shown?.truthful ? "truth" : "bluff");
    set(el, { hidden: !shown, "data-stage": stage, "data-verdict": verdict });
    fill(cards, shown, () => [shown && evidence(shown, MOST_SIDE_BY_SIDE)]);
    if (!shown) return;
    write(call, told ? shown.verdict : _("Truth or bluff?"));
    write(caption, told ? shown.outcome : shown.challenge);
  }

  return { el, draw };
}
