/** The live quiz: the claim and its chances, as phones and the board both show them. */

import { backs, faceUp, tiles } from "../cards/pictures";
import { _ } from "../common/text";
import type { Figure } from "../protocol";
import { verdictTag } from "../ui/controls";
import { type Child, fill, h } from "../ui/dom";
import type { Part } from "../ui/part";
import type { QuizClaim } from "./protocol";

const MOST_SIDE_BY_SIDE = 15;

const sideBySide = (cards: HTMLElement[]): HTMLElement =>
  h("div.spread", {}, ...cards.map((card) => h("span.evidence", {}, card)));

export function quizClaim(): Part<QuizClaim> {
  const el = h("div.quiz-claim.baize");
  function draw({ title, sentence, count, situation, earlier, hand, cards, bluff }: QuizClaim) {
    const history = { tabindex: 0, role: "group", "aria-label": _("Before this claim") };
    fill(el, [title, sentence, cards], () => [
      h("div.earlier", history, h("ol", {}, ...earlier.map((line) => h("li", {}, line)))),
      h("h2", {}, sentence),
      h(
        "div.laid",
        {},
        sideBySide(cards?.map(faceUp) ?? backs(count)),
        bluff !== null && verdictTag(bluff),
      ),
      h("p", {}, situation),
      h(
        "div.yours",
        { role: "group", "aria-label": _("Your hand") },
        h("p", { "aria-hidden": true }, _("Your hand")),
        hand.length > MOST_SIDE_BY_SIDE ? tiles(hand) : sideBySide(hand.map(faceUp)),
      ),
    ]);
  }
  return { el, draw };
}

/** A bar for each chance of a bluff that has been shown so far. */
export function chances({ mean, textbook, coach }: QuizClaim, yours?: Figure | null): HTMLElement {
  function bar(label: string, chance: Figure | null | undefined, series: number): Child {
    if (!chance) return null;
    const look = { "--at": chance.value, "--colour": `var(--series-${series})` };
    return h("li", look, h("span", {}, label), h("i"), h("strong", {}, chance.text));
  }
  return h(
    "ul.chances",
    { "aria-label": _("Chance of a bluff") },
    bar(_("You"), yours, 3),
    bar(_("Class"), mean, 0),
    bar(_("Textbook"), textbook, 4),
    bar(_("Coach"), coach, 1),
  );
}
