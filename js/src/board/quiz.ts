/** The live quiz on the board: the claim, then the class's guesses, the coach's, and the truth. */

import { _, marked } from "../common/text";
import { chances, quizClaim } from "../room/quiz";
import { guessQuestion } from "../table/actions/guess";
import { dataTable } from "../ui/controls";
import { button, type Child, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { confirm, MAIN } from "./confirm";
import type { BoardContext } from "./context";
import type { Board, BoardQuiz, QuizScore, QuizSummary } from "./protocol";

const PERCENT_A_COLUMN = 5;

/** How many of the class have answered so far. */
export function tally(): Part<{ answered: number; present: number }> {
  const el = h("div.answered");
  function draw({ answered, present }: { answered: number; present: number }): void {
    const count = { answered: h("strong", {}, String(answered)) };
    fill(el, [answered, present], () => [
      h("p", {}, ...marked(_("{answered} of {present} have answered", { present }), count)),
      h("progress", { max: present || 1, value: answered, "aria-hidden": true }),
    ]);
  }
  return { el, draw };
}

function histogram(spread: number[]): HTMLElement {
  const columns = spread.map((count, step) =>
    h(
      "li",
      { "--at": count / Math.max(...spread, 1) },
      h("strong", {}, count > 0 && String(count)),
      h("i"),
      h("small", {}, _("{percent}%", { percent: step * PERCENT_A_COLUMN })),
    ),
  );
  return h("ol.histogram", { "aria-label": _("How many guessed each chance") }, ...columns);
}

export function quizQuestion(): Part<BoardQuiz> {
  const claim = quizClaim();
  const count = tally();
  const told = h("div.stack.told");
  const answers = h("div.answers", {}, h("h2", {}, guessQuestion()), count.el, told);
  function draw(quiz: BoardQuiz): void {
    const { spread } = quiz;
    claim.draw(quiz);
    count.draw(quiz);
    count.el.hidden = spread !== null;
    fill(told, quiz, () => (spread ? [histogram(spread), chances(quiz)] : []));
  }
  return { el: h("div.board-quiz", {}, claim.el, answers), draw };
}

function scoreTable(scores: QuizScore[]): HTMLElement {
  const rows = scores.map(({ place, name, brier }) =>
    place === null
      ? ["", h("em.muted", {}, name), h("span.muted", {}, brier)]
      : [String(place), name, brier],
  );
  return dataTable(_("The scores"), [_("Place"), _("Name"), _("Brier score")], rows);
}

/** The figures from which the scores of the class, the textbook and the coach are worked out. */
function claimTable(claims: QuizSummary[]): HTMLElement {
  const rows = claims.map(({ mean, textbook, coach, bluff }, index) => [
    String(index + 1),
    mean?.text ?? "–",
    textbook.text,
    coach.text,
    bluff ? _("Bluff (1)") : _("True (0)"),
  ]);
  const columns = [_("Claim"), _("Class"), _("Textbook"), _("Coach"), _("It was")];
  return dataTable(_("Chance of a bluff"), columns, rows);
}

export function quizScores(): Part<BoardQuiz> {
  const el = h("div.scores");
  const notes = (): Child[] =>
    [
      _("A Brier score is the mean of (chance − outcome)², so lower is better."),
      _(
        "A skipped claim counts as 50% in a player’s own score, and is left out of the class’s mean. If all skipped it, the mean counts as 50%.",
      ),
      _("Over only ten claims, luck counts too, even for the coach."),
    ].map((note) => h("p.muted", {}, note));
  function draw({ scores, claims }: BoardQuiz): void {
    fill(el, [scores, claims], () => [
      h("div.places", {}, scoreTable(scores ?? [])),
      h("div.stack", {}, claimTable(claims ?? []), h("div.small-print", {}, ...notes())),
    ]);
  }
  return { el, draw };
}

export function quizControls(screen: BoardContext): Part<Board> {
  const move = (type: "next" | "previous"): unknown =>
    screen.order({ type, step: screen.board.quiz?.step ?? 0 });
  const endNow = (): unknown => screen.orderAndClose({ type: "end" });
  function askToEnd(): void {
    const text = _("The guesses so far are kept.");
    confirm(screen, { title: _("End the quiz?"), text, yes: _("End now"), onYes: endNow });
  }
  const end = button(_("End the quiz"), askToEnd);
  const back = button(_("Back"), () => move("previous"));
  // The scores can be shown again, so ending there needs no asking.
  const next = button(null, () => (screen.board.quiz?.next ? move("next") : endNow()), MAIN);
  function draw({ quiz }: Board): void {
    set(back, { disabled: !quiz?.step });
    write(next, quiz?.next ?? _("End the quiz"));
    end.hidden = !quiz?.next;
  }
  return { el: h("div.row", {}, end, h("span.says"), back, next), draw };
}
