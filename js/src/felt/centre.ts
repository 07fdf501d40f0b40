/** The pile, the claim on it, and the coach's figure beside them. */

import { cardCount } from "../cards/names";
import { backs, faceDown, faceUp, fanned, tiles } from "../cards/pictures";
import { type Child, fill, h, percent, set, style, write } from "../dom";
import type { Advice, Snapshot } from "../protocol";
import type { Part, Table } from "../table";
import { verdictTag, waffle } from "../widgets";
import { isWelcoming } from "./panel";

const DEEPEST_HEAP = 14;
const MOST_BACKS = 8;
/** A wider play would cover the figures beside the pile. */
const WIDEST_FAN = 4;

/** Looks tossed, yet each card stays where it fell as the pile grows. */
function heap(el: HTMLElement, count: number): void {
  const depth = Math.min(count, DEEPEST_HEAP);
  while (el.childElementCount > Math.max(depth, 0)) el.lastElementChild?.remove();
  for (let index = el.childElementCount; index < depth; index++) {
    const card = faceDown();
    style(card, {
      turn: ((index * 47 + 70) % 110) - 55,
      dx: ((index * 5) % 7) - 3,
      dy: ((index * 3) % 5) - 2,
    });
    el.append(card);
  }
}

/** The latest play lies apart on top while it can be doubted, and face up under x-ray. */
function latestPlay({ claim, pile }: Snapshot): HTMLElement[] {
  const cards = pile.plays.at(-1)?.cards;
  if (cards) return cards.length > WIDEST_FAN ? [tiles(cards, 14)] : fanned(cards.map(faceUp));
  return fanned(backs(claim?.open ? Math.min(claim.count, MOST_BACKS) : 0), WIDEST_FAN);
}

const meter = ({ bluff, proof }: Advice): Child[] => [
  waffle(bluff, "Chance of a bluff"),
  h("span", {}, h("strong", {}, percent(bluff)), proof ? ` proven ${proof}` : " bluff"),
];

function footnote({ claim, reveal, pile, result }: Snapshot): Child[] {
  const aside = pile.aside > 0 && h("span", {}, `${cardCount(pile.aside)} set aside`);
  if (reveal?.fresh && !result) {
    return [verdictTag(!reveal.truthful, reveal.verdict), h("span.outcome", {}, reveal.outcome)];
  }
  const lastPlay = claim?.open && claim.last && h("span.tag.warning", {}, "Last cards!");
  return [typeof claim?.bluff === "boolean" && verdictTag(claim.bluff), lastPlay, aside];
}

export function centre(table: Table): Part {
  const [under, top, size] = [h("div.heap"), h("div.latest"), h("div.pile-size")];
  const [odds, beneath] = [h("div.meter"), h("div.beneath")];
  const [headline, note] = [h("p.headline"), h("p.footnote")];
  const pile = h(
    "div.pile",
    { role: "group", "aria-label": "Pile" },
    under,
    top,
    size,
    beneath,
    odds,
  );
  const el = h("div.centre", {}, pile, headline, note);

  function draw(state: Snapshot): void {
    const { claim, coach } = state;
    pile.hidden = isWelcoming(state);
    const laid = state.pile.plays.at(-1)?.cards;
    const apart = laid?.length ?? (claim?.open ? claim.count : 0);
    const buried = state.pile.cards?.slice(0, state.pile.cards.length - apart) ?? [];
    heap(under, state.pile.size - apart);
    fill(top, [claim?.id, apart, laid], () => latestPlay(state));
    fill(size, state.pile.size, () => [h("strong", {}, String(state.pile.size)), " in the pile"]);
    fill(beneath, buried, () => [buried.length > 0 && tiles(buried, 14)]);
    fill(odds, coach?.claim, () => (coach?.claim ? meter(coach.claim) : []));
    fill(note, [claim, state.reveal, state.pile.aside, state.result, pile.hidden], () =>
      pile.hidden ? [] : footnote(state),
    );
    write(headline, state.headline);
    set(headline, { "data-open": Boolean(claim?.open) });
    set(el, { "data-welcome": isWelcoming(state) });
    el.hidden = Boolean(state.result || table.suspense);
  }

  return { el, draw };
}
