/** The pile, the claim on it, and the coach's figure beside them. */

import { backs, faceDown, faceUp, fanned, tiles } from "../../cards/pictures";
import { _, marked, ngettext } from "../../common/text";
import type { Advice, Snapshot } from "../../protocol";
import { verdictTag, waffle } from "../../ui/controls";
import { type Child, fill, h, keyedChildren, range, set, write } from "../../ui/dom";
import type { Part } from "../../ui/part";
import type { Table } from "../state/table";
import { isWelcoming } from "./welcome-and-ending";

const DEEPEST_HEAP = 14;
const MOST_BACKS = 8;
/** The most cards that a play is fanned out to. More would cover the figures beside the pile. */
const WIDEST_FAN = 4;

/** A card of the heap. It looks tossed, but its index fixes its place, so it never moves. */
const tossed = (index: number): HTMLElement =>
  faceDown({
    "--turn": ((index * 47 + 70) % 110) - 55,
    "--dx": ((index * 5) % 7) - 3,
    "--dy": ((index * 3) % 5) - 2,
  });

/** The cards of the latest play, which lie on top while it can be doubted, face up under x-ray. */
function latestPlay({ claim, pile }: Snapshot): HTMLElement[] {
  const cards = pile.plays.at(-1)?.cards;
  if (cards) return cards.length > WIDEST_FAN ? [tiles(cards, 14)] : fanned(cards.map(faceUp));
  return fanned(backs(claim?.open ? Math.min(claim.count, MOST_BACKS) : 0), WIDEST_FAN);
}

function meter({ bluff, proof }: Advice): Child[] {
  const proven = { lie: _("{chance} proven lie"), truth: _("{chance} proven truth") };
  const words = marked(proof ? proven[proof] : _("{chance} bluff"), {
    chance: h("strong", {}, bluff.text),
  });
  return [waffle(bluff, _("Chance of a bluff")), h("span", {}, ...words)];
}

/** The coach's verdict, for a player who must answer. */
const verdictOf = ({ turn, coach }: Snapshot): string | undefined =>
  turn?.doubt ? coach?.claim?.doubt.title : undefined;

function footnote(state: Snapshot): Child[] {
  const { claim, reveal, pile, result, news } = state;
  const setAside = ngettext("{count} card set aside", "{count} cards set aside", pile.aside);
  const aside = pile.aside > 0 && h("span", {}, setAside);
  if (news) return [h("span.outcome.few-lines.news", {}, news)];
  if (reveal?.fresh && !result) {
    return [
      verdictTag(!reveal.truthful, reveal.verdict),
      h("span.outcome.few-lines", {}, reveal.outcome),
    ];
  }
  const lastPlay = claim?.open && claim.last && h("span.tag.warning", {}, _("Last cards!"));
  const verdict = verdictOf(state);
  const advice = verdict && h("span.tag.coach-says", {}, _("Coach: {verdict}", { verdict }));
  return [typeof claim?.bluff === "boolean" && verdictTag(claim.bluff), lastPlay, advice, aside];
}

export function pileAndClaim(table: Table): Part {
  const under = h("div.heap");
  const top = h("div.latest");
  const size = h("div.pile-size");
  const odds = h("div.meter");
  const beneath = h("div.beneath");
  const headline = h("p.headline");
  const note = h("p.footnote");
  const pile = h(
    "div.pile",
    { role: "group", "aria-label": _("Pile") },
    under,
    top,
    size,
    beneath,
    odds,
  );
  const el = h("div.centre", {}, pile, headline, note);
  const heap = keyedChildren(under, tossed);

  function draw(state: Snapshot): void {
    const { claim, coach } = state;
    pile.hidden = isWelcoming(state);
    const laid = state.pile.plays.at(-1)?.cards;
    const apart = laid?.length ?? (claim?.open ? claim.count : 0);
    const buried = state.pile.cards?.slice(0, state.pile.cards.length - apart) ?? [];
    heap(range(Math.min(state.pile.size - apart, DEEPEST_HEAP)));
    fill(top, [claim?.id, apart, laid], () => latestPlay(state));
    fill(size, state.pile.size, () =>
      marked(_("{size} in the pile"), { size: h("strong", {}, String(state.pile.size)) }),
    );
    fill(beneath, buried, () => [buried.length > 0 && tiles(buried, 14)]);
    fill(odds, coach?.claim, () => (coach?.claim ? meter(coach.claim) : []));
    fill(
      note,
      [
        claim,
        state.reveal,
        state.pile.aside,
        state.result,
        state.news,
        pile.hidden,
        verdictOf(state),
      ],
      () => (pile.hidden ? [] : footnote(state)),
    );
    write(headline, state.headline);
    set(headline, { "data-open": Boolean(claim?.open), "--letters": state.headline.length });
    set(el, { "data-welcome": isWelcoming(state) });
    el.hidden = Boolean(state.result || table.suspense);
  }

  return { el, draw };
}
