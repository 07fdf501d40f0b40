"""The slides on the class's best bluffers and detectors, and on whether luck explains them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from doubt_widget.class_data.ended_rows import EndedRows
from doubt_widget.class_data.slide import Bar, Row, Slide, part_of
from doubt_widget.probability.intervals import Estimate, wilson
from doubt_widget.text import _, percent

BEST = 5
SHUFFLES = 400


def bluffers(rows: EndedRows) -> Slide:
    """A slide on whose bluffs most often got away, of those that a person could have doubted."""
    bluffs = rows.tested_bluffs
    if bluffs.empty:
        return Slide(_("No game that has ended had a bluff that a person could have doubted."))
    counted = _("Only bluffs that a person could have doubted count, and no last plays.")
    return _leaders(bluffs, "got_away", _("Bluffs that got away"), counted, rows.shown_names)


def detectors(rows: EndedRows) -> Slide:
    """A slide on whose doubts were most often right."""
    if rows.doubts.empty:
        return Slide(_("Nobody has doubted in a game that has ended."))
    counted = _("Doubts of last plays do not count.")
    return _leaders(rows.doubts, "bluff", _("Doubts that were right"), counted, rows.shown_names)


def _leaders(
    rows: pd.DataFrame, column: str, heading: str, counted: str, shown_names: Mapping[str, str]
) -> Slide:
    """The best at `column`, by the low end of each interval, so that one lucky try is not first."""
    (people, names), hits = pd.factorize(rows["name"]), rows[column].to_numpy(bool)
    tries, successes = np.bincount(people), np.bincount(people[hits], minlength=len(names))
    intervals = [wilson(*counts) for counts in zip(successes, tries, strict=True)]
    order = sorted(range(len(names)), key=lambda person: (-intervals[person][0], tries[person]))
    shown = []
    for person in order[:BEST]:
        rate, detail = successes[person] / tries[person], part_of(successes[person], tries[person])
        bar = Bar(Estimate(rate, *intervals[person]), percent(rate), detail, hits.mean())
        shown.append(Row(shown_names[names[person]], [bar]))
    if len(names) == 1 or not hits.any():
        finding = _("There is too little to compare.")
    else:
        luck = chance_of_such_a_leader(people, hits, rows["game"].to_numpy())
        text = _("With no skill at all, {share} of classes would have so good a leader.")
        finding = text.format(share=percent(luck))
        leaders = sum(low == intervals[order[0]][0] for low, _high in intervals)
        if leaders > 1:
            finding = f"{_('{count} share the lead.').format(count=leaders)} {finding}"
    note = _(
        "The best {part}, by the low end of a 95% interval for independent tries. The orange line "
        "is the whole class, at {share}."
    ).format(part=part_of(len(shown), len(names)), share=percent(hits.mean()))
    return Slide(finding, ["", heading], shown, f"{note} {counted}")


def chance_of_such_a_leader(people: Any, hits: Any, games: Any) -> float:
    """How often the best person looks as good once the successes are shuffled.

    They are shuffled within each game, since a trusting table flatters all its bluffers.
    """
    tries = np.bincount(people)
    lows = {n: [wilson(k, n)[0] for k in range(n + 1)] for n in set(tries.tolist())}
    by_game, rng = np.argsort(games, kind="stable"), np.random.default_rng(0)

    def best(order: Any) -> float:
        successes = np.bincount(people[by_game][hits[order]], minlength=len(tries))
        return float(max(lows[n][k] for k, n in zip(successes, tries, strict=True)))

    seen = best(by_game)
    shuffled = (best(np.lexsort((rng.random(len(games)), games))) for _shuffle in range(SHUFFLES))
    return float(1 + sum(low >= seen for low in shuffled)) / (1 + SHUFFLES)
