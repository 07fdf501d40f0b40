/** The live quiz on the board: the claim, then the class's guesses, the coach's, and the truth. */

import { _, marked } from "../common/text";
import { chances, quizClaim } from "../room/quiz";
import { guessQuestion } from "../table/actions/guess";
import { dataTable } from "../ui/controls";
import { type Child, fill, h, set } from "../ui/dom";
import type { Part } from "../ui/part";
import type { BoardQuiz, QuizScore } from "./protocol";

function histogram(spread: number[]): HTMLElement {
  const columns = spread.map((count, step) =>
    h(
      "li",
      { "--at": count / Math.max(...spread, 1) },
      h("strong", {}, count > 0 && String(count)),
      h("i"),
      h("small", {}, step % 2 ? "\u00a0" : _("{percent}%", { percent: step * 5 })),
    ),
  );
  return h("ol.histogram", { "aria-label": _("How many guessed each chance") }, ...columns);
}

function answers(quiz: BoardQuiz): Child[] {
  const { spread, answered, present } = quiz;
  const question = h("h2", {}, guessQuestion());
  if (spread) return [question, histogram(spread), chances(quiz)];
  const tally = marked(_("{answered} of {present} have answered", { present }), {
    answered: h("strong", {}, String(answered)),
  });
  const progress = h("progress", { max: present || 1, value: answered, "aria-hidden": true });
  return [question, h("div.answered", {}, h("p", {}, ...tally), progress)];
}

function scoreTable(scores: QuizScore[]): Child[] {
  const rows = scores.map(({ place, name, brier }) =>
    place === null
      ? ["", h("em.muted", {}, name), h("span.muted", {}, brier)]
      : [String(place), name, brier],
  );
  return [
    dataTable(_("The scores"), [_("Place"), _("Name"), _("Brier score")], rows),
    h("p.muted", {}, _("Lower is better: always saying 50% scores 0.250.")),
    h("p.muted", {}, _("Over only ten claims, luck counts too, even for the coach.")),
  ];
}

export function quiz(): Part<BoardQuiz> {
  const claim = quizClaim();
  const side = h("div.answers");
  const el = h("div.board-quiz", {}, claim.el, side);
  function draw(quiz: BoardQuiz): void {
    const { scores } = quiz;
    claim.draw(quiz);
    claim.el.hidden = scores !== null;
    set(el, { "data-stage": quiz.stage });
    fill(side, quiz, () => (scores ? scoreTable(scores) : answers(quiz)));
  }
  return { el, draw };
}
