/** The Guesses tab: a player's score beside the coach's, and their calibration at the end. */

import { _ } from "../../common/text";
import type { Calibration, CalibrationBin, Guessing, Snapshot } from "../../protocol";
import { guide, line, lineKey, lines, mark, type Point, scale } from "../../ui/charts";
import { dataTable, verdictTag } from "../../ui/controls";
import { type Child, fill, h } from "../../ui/dom";
import type { Part } from "../../ui/part";

const points = (bins: CalibrationBin[]): Point[] =>
  bins.map(({ said, happened }) => [said.value, happened.value]);

function calibration({ yours, coach }: Calibration, who: string): HTMLElement {
  const words = yours.map(({ said, happened }) =>
    _("When you said {said}, {happened} were bluffs.", {
      said: said.text,
      happened: happened.text,
    }),
  );
  const plot = h(
    "div.plot",
    { role: "img", "aria-label": [_("Your calibration."), ...words].join(" ") },
    lines(guide([0, 0], [1, 1]), line(points(coach), 1), line(points(yours), 0)),
    scale(_("100% were bluffs")),
    ...points(coach).map((point) => mark(point, "coach")),
    ...points(yours).map((point) => mark(point, "yours")),
  );
  return h(
    "div.stack",
    {},
    h("p", {}, h("strong", {}, _("Calibration: the diagonal is perfect."))),
    h(
      "div.chart.square",
      {},
      plot,
      h(
        "div.axis",
        { "aria-hidden": true },
        h("span", {}, _("said 0%")),
        h("span", {}, _("said 100%")),
      ),
    ),
    h("ul.legend", {}, lineKey(0, who), lineKey(1, _("Coach"))),
  );
}

function scores(guess: Guessing, who: string): Child[] {
  const { last, brier, made, scored } = guess;
  const rows = [
    last && [_("Last guess"), last.yours.text, last.coach.text],
    brier && [_("Brier score"), brier.yours, brier.coach],
  ].filter((row) => row !== null);
  const truth = last && (last.bluff === null ? _("(not revealed)") : verdictTag(last.bluff));
  const tally = [
    _("{scored} of {made} scored.", { scored, made }),
    _("Lower is better: always saying 50% scores 0.250."),
    made > scored ? _("The rest are scored when the game ends.") : "",
  ];
  return [
    rows.length > 0 && dataTable(_("Your guesses and the coach’s"), ["", who, _("Coach")], rows),
    guess.calibration && calibration(guess.calibration, who),
    last && h("p", {}, `${last.claim} `, truth),
    h(
      "p.muted",
      {},
      made
        ? tally.join(" ")
        : _("At each claim, give your own chance of a bluff. Then see the coach’s."),
    ),
  ];
}

export function guessesTab(): Part {
  const el = h("div.stack");
  function draw({ guess, hand, finished }: Snapshot): void {
    const isVeiled = !hand && !finished;
    const who = hand ? _("You") : _("Players");
    fill(el, [guess, isVeiled, who], () => {
      if (isVeiled)
        return [h("p.muted", {}, _("Look at your hand to guess, or to see your score."))];
      return guess ? scores(guess, who) : [];
    });
  }
  return { el, draw };
}
