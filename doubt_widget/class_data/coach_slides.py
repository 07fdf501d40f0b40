"""The slides on what the coach changed: by comparing rounds, and by the experiment."""

from __future__ import annotations

from math import isfinite

from doubt_widget.class_data import experiment as analysis
from doubt_widget.class_data.ended_rows import EndedRows
from doubt_widget.class_data.slide import (
    Bar,
    Panel,
    Row,
    Slide,
    share_bar,
    signed,
    signed_figure,
)
from doubt_widget.display import charts
from doubt_widget.probability.intervals import Estimate
from doubt_widget.text import N_, _, percent, thousands

SHUFFLE_BINS = 31

_METHOD = N_(
    "Figures are rounded, and brackets are 95% intervals. A shuffle draws the lots again, as if "
    "the coach did nothing. By lot, only the coach and luck set these {people} people apart."
)


def coaching(rows: EndedRows) -> Slide:
    """A slide that compares rounds with and without the coach: agreement, and right doubts."""
    compared = _by_round(rows)
    if compared is None:
        return Slide(_("To compare, play a round with the coach for all and a round without."))
    doubts = rows.doubts[~rows.doubts["experiment"]]
    shown = []
    for label, agreed, is_coached in zip(
        (_("Without the coach"), _("With the coach")), compared, (False, True), strict=True
    ):
        part = doubts[doubts["coached"] == is_coached]
        shown.append(Row(label, [agreed, share_bar(part, part["bluff"])]))
    without, coached = compared
    finding = _(
        "In rounds without the coach, {without} of our answers agreed with what it would have "
        "advised. In rounds with it, {coached} did."
    )
    return Slide(
        finding.format(without=without.text, coached=coached.text),
        [_("Rounds"), _("Answers that agreed"), _("Doubts that were right")],
        shown,
        _(
            "This does not show that the coach was the cause. The rounds also differ in practice, "
            "in tables, and perhaps in rules and time. Close calls are not counted as advice. "
            "Whiskers are 95% intervals."
        ),
        answer=coached.estimate.rate,
    )


def experiment(rows: EndedRows) -> Slide:
    """A slide on the coach drawn by lot: the gap in agreement with it, and whether it is luck."""
    found = analysis.agreement(rows.answers)
    if found is None:
        return Slide(_("Play a round in which half of the people at each table get the coach."))
    # A difference of shares lies between -100 and 100 points, whatever the test leaves open.
    low, high = (max(-1, min(1, end)) if isfinite(end) else end for end in (found.low, found.high))
    points, interval = signed_figure(Estimate(100 * found.effect, 100 * low, 100 * high), 0)
    bars = _plain_bars(found.without_coach, found.with_coach)
    effect = _(
        "Those who drew the coach agreed with it {coached} of the time, and the others {without}. "
        "That is a gap of {points} points ({interval})."
    ).format(without=bars[0].text, coached=bars[1].text, points=points, interval=interval)
    luck = (
        _("Shuffles give so large a gap {share} of the time: it is more than luck.")
        if found.is_more_than_luck
        else _("Shuffles give so large a gap {share} of the time: it may be luck.")
    ).format(share=percent(found.p, 1 if found.p < 0.1 else 0))
    shown = [Row(_("By lot: {points}").format(points=points), bars)]
    notes = [*_second_outcome(rows), _(_METHOD).format(people=thousands(found.people))]
    if compared := _by_round(rows):
        without, coached = (bar.estimate.rate for bar in compared)
        label = _("By round: {points}").format(points=signed(100 * (coached - without), 0))
        shown.append(Row(label, _plain_bars(without, coached)))
        notes[-1] += " " + _("By round, practice differs too.")
    return Slide(
        f"{effect}\n{luck}",
        [_("Gap"), _("Without the coach"), _("With the coach")],
        shown,
        "\n".join(notes),
        _shuffles_panel(found, points),
    )


def _by_round(rows: EndedRows) -> tuple[Bar, Bar] | None:
    """The shares of answers that agreed, in rounds without the coach and with it for all."""
    advised = analysis.with_advice(rows.answers[~rows.answers["experiment"]])
    parts = advised[~advised["coached"]], advised[advised["coached"]]
    without, coached = (share_bar(part, part["agreed"]) for part in parts)
    return (without, coached) if without and coached else None


def _plain_bars(*shares: float) -> list[Bar]:
    return [Bar(Estimate(share, share, share), percent(share), "") for share in shares]


def _second_outcome(rows: EndedRows) -> list[str]:
    """A note on the experiment's gap in cards gained, or no note if there is none to measure."""
    gain = analysis.gain(rows.answers)
    if gain is None:
        return []
    cards, interval = signed_figure(Estimate(gain.effect, gain.low, gain.high), 2)
    text = _("The gap in what our doubts gained, by lot: {cards} cards an answer ({interval}).")
    return [text.format(cards=cards, interval=interval)]


def _shuffles_panel(found: analysis.Effect, points: str) -> Panel:
    """A histogram of the shuffles' gaps, with the class's own gap marked."""
    gaps = (100 * found.shuffled).tolist()
    reach = 5 * (int(max(map(abs, gaps)) / 5) + 1)
    ticks: dict[float, str] = {-reach: signed(-reach, 0), 0: "0", reach: signed(reach, 0)}
    marks = {_("Our gap: {points}").format(points=points): 100 * found.effect}
    heading = _("The gaps in {count} shuffles").format(count=thousands(len(gaps)))
    return Panel(heading, charts.histogram(gaps, (-reach, reach), SHUFFLE_BINS, ticks, marks))
