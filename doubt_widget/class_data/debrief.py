"""The class's charts: a slide for each question, with a few large rows and their intervals."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from doubt_widget.display import charts, render
from doubt_widget.engine import DoubtError
from doubt_widget.engine.files import write_atomically
from doubt_widget.errors import brief
from doubt_widget.lab.frames import clustered_brier, clustered_mean, share, squared_gaps
from doubt_widget.probability.intervals import Estimate, wilson
from doubt_widget.probability.scores import bin_of
from doubt_widget.text import decimal, percent, plural

LARGEST_CLAIM = 4
BINS = 5
BEST = 5
SHUFFLES = 400

_INTERVALS = "Whiskers are 95% intervals."
_NO_GUESSES = "No guesses yet. Play a round with guess first, or the quiz."
_BRIER = "Brier score (shorter is better)"
_ADVICE = {"doubt": "Doubt", "close": "A close call", "believe": "Believe"}


class Bar(NamedTuple):
    """`mark` is an upright line to compare the bar with, on a scale that ends at `longest`."""

    estimate: Estimate
    text: str
    detail: str
    mark: float | None = None
    longest: float = 1

    @property
    def picture(self) -> charts.Picture:
        return charts.interval_bar(*self.estimate, self.longest)


class Row(NamedTuple):
    label: str
    bars: Sequence[Bar | None]


@dataclass(frozen=True, repr=False)
class Slide:
    """A question and its `finding`. The first of the `columns` heads the rows' labels."""

    title: str
    finding: str
    columns: Sequence[str] = ()
    rows: Sequence[Row] = ()
    note: str = ""
    caution: str = ""

    def __repr__(self) -> str:
        lines = [
            f"  {label}: "
            + "; ".join(
                f"{column} {bar.text} ({bar.detail})"
                for column, bar in zip(self.columns[1:], bars, strict=True)
                if bar
            )
            for label, bars in self.rows
        ]
        return "\n".join(filter(None, [self.title, self.caution, self.finding, *lines, self.note]))

    def _repr_html_(self) -> str:
        return render("room/debrief.html", slides=[self])


@dataclass(frozen=True, repr=False)
class Debrief:
    """As a cell's value it shows every slide, and `debrief["bluffs"]` shows one."""

    slides: Mapping[str, Slide]

    def __getitem__(self, key: str) -> Slide:
        if not isinstance(key, str) or key not in self.slides:
            raise DoubtError(f"There is no slide {brief(key)}. Use {', '.join(self.slides)}.")
        return self.slides[key]

    def save(self, path: str | os.PathLike[str]) -> None:
        """A page that needs no other file, with a slide to each screen."""
        slides = self.slides.values()
        write_atomically(path, render("room/debrief_page.html", title="Debrief", slides=slides))

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.slides.values()))

    def _repr_html_(self) -> str:
        return render("room/debrief.html", slides=self.slides.values())


def debrief(tables: Mapping[str, pd.DataFrame]) -> Debrief:
    """From the tables of a room's results."""
    # A game that is still running has secrets, which a count on the projector could give away.
    live = tables["games"].query("live")["game"]
    plays, answers, guesses = (
        table[~table["game"].isin(live)].assign(cluster=lambda rows: rows["game"])
        for table in (tables["plays"], tables["answers"], tables["guesses"])
    )
    plays = plays[plays["by"] == "person"]
    guesses = guesses[guesses["bluff"].notna()]
    # The whole class sees each claim of a quiz, so those guesses go together as a game's do.
    claims = guesses[["game", "quiz"]].assign(claim=guesses["play"].where(guesses["quiz"].notna()))
    guesses = guesses.assign(cluster=claims.groupby([*claims], dropna=False).ngroup())
    # Nearly everyone doubts a last play, so it says nothing about either side.
    choices = answers[~answers["last"]]
    bluffs = plays[plays["bluff"] & ~plays["last"] & plays["doubted"].notna()]
    doubts = choices[choices["doubted"]]
    slides = {
        "bluffs": _bluffs(plays),
        "doubts": _doubts(choices),
        "coaching": _coaching(choices),
        "calibration": _calibration(guesses),
        "forecasts": _forecasts(guesses),
        "coach": _coach(answers[answers["claimer_by"] == "person"]),
        "bluffers": _best(
            "bluffer", "bluff", "Bluffs that got away", bluffs, bluffs["bot"], ~bluffs["doubted"]
        ),
        "detectors": _best(
            "detector", "doubt", "Doubts that were right", doubts, doubts["name"], doubts["bluff"]
        ),
    }
    caution = " ".join(_cautions(tables["people"], len(live)))
    return Debrief({key: replace(slide, caution=caution) for key, slide in slides.items()})


def _cautions(people: pd.DataFrame, running: int) -> Iterator[str]:
    if simulated := int(people["simulated"].sum()):
        yield f"A rehearsal, with {plural(simulated, 'simulated student')}. These are not people."
    if running:
        yield f"Without {plural(running, 'game')} still being played."


def _bluffs(plays: pd.DataFrame) -> Slide:
    title = "How often did we bluff?"
    if plays.empty:
        return Slide(title, "Nobody has made a play in a game that has ended.")
    rows = []
    for size, part in plays.groupby(plays["count"].clip(upper=LARGEST_CLAIM)):
        label = f"{size} or more" if size == LARGEST_CLAIM else plural(int(str(size)), "card")
        chosen = part["bluff"] & ~part["forced"]
        rows.append(Row(label, [_share(part, part["forced"]), _share(part, chosen)]))
    bluffs, forced = plays["bluff"].mean(), plays["forced"].mean()
    return Slide(
        title,
        f"Of our {plural(len(plays), 'play', commas=True)}, {percent(forced)} were forced bluffs "
        f"and {percent(bluffs - forced)} were chosen ones.",
        ["Claim", "Forced: held nothing true", "Chosen: could have been true"],
        rows,
        f"{_INTERVALS} Plays by bots and stand-ins are left out.",
    )


def _doubts(answers: pd.DataFrame) -> Slide:
    title = "Did we doubt when it paid?"
    if answers.empty:
        return Slide(title, "Nobody has answered a claim in a game that has ended.")
    rows = [
        Row(label, [_share(part, part["doubted"]), _share(part, part["bluff"])])
        for advice, label in _ADVICE.items()
        if not (part := answers[answers["advice"] == advice]).empty
    ]
    advised = answers[answers["advice"] == "doubt"]
    ours = answers[answers["doubted"]]
    finding = (
        f"We doubted {percent(len(ours) / len(answers))} of claims{_paid(ours)}\n"
        f"The coach would doubt {percent(len(advised) / len(answers))}{_paid(advised)}"
    )
    note = (
        "A wrong doubt loses the pile, and a right one gains the pile divided among the rivals. "
        "Brackets and whiskers are 95% intervals. Last plays and time-outs are left out."
    )
    return Slide(title, finding, ["Coach's advice", "We doubted", "It was a bluff"], rows, note)


def _paid(doubts: pd.DataFrame) -> str:
    if doubts.empty:
        return "."
    gain, low, high = clustered_mean(doubts["gain"], doubts["cluster"])
    between = f" ({_signed(low)} to {_signed(high)})" if low > -inf else ""
    return f", for {_signed(gain)} cards a doubt{between}."


def _coaching(answers: pd.DataFrame) -> Slide:
    title = "Did the coach change us?"
    answers = answers[answers["advice"].isin(["doubt", "believe"])]
    if answers["coached"].nunique() < 2:
        return Slide(title, "To compare, play a round with the coach and a round without.")
    rows, agreed = [], []
    for is_coached, part in answers.groupby("coached"):
        doubts = part[part["doubted"]]
        agreed.append(_share(part, part["doubted"] == (part["advice"] == "doubt")))
        right = _share(doubts, doubts["bluff"]) if len(doubts) else None
        rows.append(Row("On" if is_coached else "Off", [agreed[-1], right]))
    off, on = agreed
    return Slide(
        title,
        f"We did as it would {off.text} of the time without it, and {on.text} with it.",
        ["Coach", "Answered as the coach would", "Doubts that were right"],
        rows,
        f"{_INTERVALS} A later round also has more practice behind it, and may have other rules.",
    )


def _calibration(guesses: pd.DataFrame) -> Slide:
    title = "Were we calibrated?"
    if guesses.empty:
        return Slide(title, _NO_GUESSES)
    binned = [
        dict(iter(guesses.groupby(guesses[column].map(lambda chance: bin_of(chance, BINS)))))
        for column in ("guess", "coach")
    ]
    rows = []
    for number in sorted(binned[0].keys() | binned[1].keys()):
        bars = [
            _share(part := bins[number], part["bluff"], mark=part[column].mean())
            if number in bins
            else None
            for column, bins in zip(("guess", "coach"), binned, strict=True)
        ]
        low = 100 * int(str(number)) // BINS
        rows.append(Row(f"{low}–{low + 100 // BINS}%", bars))
    said, happened = guesses["guess"].mean(), guesses["bluff"].mean()
    return Slide(
        title,
        f"On average we said {percent(said)}, and {percent(happened)} were bluffs.",
        ["Chance given", "By us: were bluffs", "By the coach: were bluffs"],
        rows,
        f"A calibrated bar ends at the orange line, the mean chance given. {_INTERVALS}",
    )


def _forecasts(guesses: pd.DataFrame) -> Slide:
    title = "Who forecast best?"
    if guesses.empty:
        return Slide(title, _NO_GUESSES)
    columns = {"The class": "guess", "The textbook": "textbook", "The coach": "coach"}
    forecasts = {label: guesses[column] for label, column in columns.items()}
    best = min(forecasts, key=lambda label: squared_gaps(forecasts[label], guesses["bluff"]).sum())
    return Slide(
        title,
        f"{best} scored best. {_compared(guesses, 'the class', 'guess')}",
        ["", _BRIER],
        _brier_rows(guesses, forecasts),
        f"The same {plural(len(guesses), 'forecast', commas=True)} for each. Always saying 50% "
        f"scores 0.25, the orange line. {_INTERVALS}",
    )


def _coach(answers: pd.DataFrame) -> Slide:
    title = "How well does the coach read us?"
    if answers.empty:
        return Slide(title, "Nobody has answered a person's claim in a game that has ended.")
    answers = answers.assign(base_rate=answers["bluff"].mean())
    forecasts = {
        "The coach": answers["coach"],
        "The textbook": answers["textbook"],
        f"Always {percent(answers['bluff'].mean())}": answers["base_rate"],
    }
    claims = len(answers.drop_duplicates(["game", "play"]))
    return Slide(
        title,
        _compared(answers, "the textbook", "textbook")
        + "\n"
        + _compared(answers, "our own rate of bluffs", "base_rate"),
        ["", _BRIER],
        _brier_rows(answers, forecasts),
        f"The coach learnt from bots. Here it judges {plural(claims, 'claim', commas=True)} of "
        f"ours, from each seat that answered. Always saying 50% scores 0.25, the orange line. "
        f"{_INTERVALS}",
    )


def _brier_rows(rows: pd.DataFrame, forecasts: Mapping[str, pd.Series[float]]) -> list[Row]:
    scores = {
        label: clustered_brier(chances, rows["bluff"], rows["cluster"])
        for label, chances in forecasts.items()
    }
    longest = max(0.4, *(score.high for score in scores.values()))
    return [
        Row(label, [Bar(s, decimal(s.rate, 3), f"{s.low:.2f} to {s.high:.2f}", 0.25, longest)])
        for label, s in scores.items()
    ]


def _compared(rows: pd.DataFrame, rival: str, column: str) -> str:
    """The gap is taken claim by claim, so it can be clear even where the whiskers overlap."""
    gaps = squared_gaps(rows[column], rows["bluff"]) - squared_gaps(rows["coach"], rows["bluff"])
    gap, low, high = clustered_mean(gaps, rows["cluster"])
    by = decimal(abs(gap), 3)
    if low > 0 or high < 0:
        return f"The coach {'beat' if gap > 0 else 'lost to'} {rival} by {by}: more than luck."
    return f"The coach {'led' if gap > 0 else 'trailed'} {rival} by {by}, which may be luck."


def _best(
    role: str, act: str, column: str, rows: pd.DataFrame, who: pd.Series[Any], won: pd.Series[Any]
) -> Slide:
    """Ranked by the low end of each interval, so that one lucky try does not come first."""
    title = f"Who was the best {role}?"
    if rows.empty:
        return Slide(title, f"Nobody has made a {act} in a game that has ended.")
    (people, names), hits = pd.factorize(who), won.to_numpy(bool)
    tries, successes = np.bincount(people), np.bincount(people[hits], minlength=len(names))
    intervals = [wilson(*counts) for counts in zip(successes, tries, strict=True)]
    order = sorted(range(len(names)), key=lambda p: (-intervals[p][0], tries[p], str(names[p])))
    shown = []
    for person in order[:BEST]:
        rate = successes[person] / tries[person]
        detail = f"{successes[person]} of {tries[person]}"
        bar = Bar(Estimate(rate, *intervals[person]), percent(rate), detail, hits.mean())
        shown.append(Row(str(names[person]), [bar]))
    leaders = sum(intervals[person][0] == intervals[order[0]][0] for person in order)
    if len(names) == 1 or not hits.any():
        finding = "There is too little to compare."
    else:
        luck = _chance_of_such_a_leader(people, hits, rows["game"].to_numpy())
        tie = f"{leaders} share the lead. " if leaders > 1 else ""
        finding = f"{tie}Luck alone gives so good a leader in {percent(luck)} of classes."
    note = (
        f"Best {len(shown)} of {len(names)}, by the low end of a 95% interval, without last plays. "
        f"Orange: the class, {percent(hits.mean())}."
    )
    return Slide(title, finding, ["", column], shown, note)


def _chance_of_such_a_leader(people: Any, hits: Any, games: Any) -> float:
    """Shuffles the successes within each game, since a trusting table flatters all its bluffers."""
    tries = np.bincount(people)
    lows = {n: [wilson(k, n)[0] for k in range(n + 1)] for n in set(tries.tolist())}
    by_game, rng = np.argsort(games, kind="stable"), np.random.default_rng(0)

    def best(order: Any) -> float:
        successes = np.bincount(people[by_game][hits[order]], minlength=len(tries))
        return float(max(lows[n][k] for k, n in zip(successes, tries, strict=True)))

    seen = best(by_game)
    shuffled = (best(np.lexsort((rng.random(len(games)), games))) for _ in range(SHUFFLES))
    return float(1 + sum(low >= seen for low in shuffled)) / (1 + SHUFFLES)


def _share(rows: pd.DataFrame, hits: pd.Series[Any], mark: float | None = None) -> Bar:
    estimate = share(hits, rows["cluster"])
    return Bar(estimate, percent(estimate.rate), f"of {len(rows):,}", mark)


def _signed(cards: float) -> str:
    return f"{cards:+z.1f}".replace("-", "−")
