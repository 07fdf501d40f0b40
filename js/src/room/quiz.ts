/** The live quiz: the claim and the chances, which the board shows too, and a phone's guess. */

import { backs, faceUp, tiles } from "../cards/pictures";
import { _ } from "../common/text";
import type { Figure } from "../protocol";
import { chanceSlider, guessQuestion } from "../table/actions/guess";
import { verdictTag } from "../ui/controls";
import { type Child, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import type { PhoneFrame, PhoneQuiz, QuizClaim } from "./protocol";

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

export function phoneQuiz(send: (frame: PhoneFrame) => void): Part<PhoneQuiz> {
  const title = h("h1");
  const claim = quizClaim();
  const stored = h("p.muted", { role: "status" });
  const told = h("div.stack", { role: "status" });
  let asked: PhoneQuiz | null = null;
  const slider = chanceSlider(
    (chance) => {
      if (asked) send({ type: "quiz_guess", step: asked.step, chance });
    },
    () => {
      if (asked) draw(asked);
    },
  );
  const { lock } = slider;
  const asking = h("div.stack", {}, h("strong", {}, guessQuestion()), slider.el, lock, stored);
  const el = h("div.phone-quiz", {}, title, claim.el, h("div.answer", {}, asking, told));

  function draw(quiz: PhoneQuiz): void {
    const { step, stage, yours, score } = quiz;
    if (step !== asked?.step) slider.reset(yours?.value);
    asked = quiz;
    write(title, quiz.title);
    claim.draw(quiz);
    asking.hidden = stage !== "asking";
    const isStored = yours?.value === slider.chance();
    set(lock, { disabled: isStored });
    write(lock, isStored ? _("Locked in") : _("Lock in"));
    const note = _("You said {chance}. You can still change it.", { chance: yours?.text ?? "" });
    write(stored, yours ? note : "");
    fill(told, [step, score], () =>
      asking.hidden
        ? [chances(quiz, yours), h("p.muted", {}, score ?? _("Look at the board."))]
        : [],
    );
  }
  return { el, draw };
}
