/** The Hands tab of x-ray: every card, since the felt may have room only for a summary. */

import { countWords } from "../../cards/names";
import { tiles } from "../../cards/pictures";
import { _ } from "../../common/text";
import type { Snapshot } from "../../protocol";
import { verdictTag } from "../../ui/controls";
import { type Child, fill, h } from "../../ui/dom";
import type { Part } from "../../ui/part";

const place = (title: Child[], cards: string[] | null): Child =>
  cards && h("div.place", {}, h("p", {}, ...title), tiles(cards));

export function xrayTab(): Part {
  const el = h("div.stack");
  function draw({ seats, pile }: Snapshot): void {
    fill(el, [seats.map(({ name, cards }) => [name, cards]), pile], () => [
      ...seats.map(({ name, cards }) => place([h("strong", {}, name)], cards)),
      pile.size > 0 && place([h("strong", {}, _("The pile"))], pile.cards),
      ...[...pile.plays]
        .reverse()
        .map(({ seat, count, rank, cards, bluff }) =>
          place(
            [`${seats[seat]?.name}: ${countWords(count, rank)} `, verdictTag(Boolean(bluff))],
            cards,
          ),
        ),
    ]);
  }
  return { el, draw };
}
