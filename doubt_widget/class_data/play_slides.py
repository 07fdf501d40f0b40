"""The slides on how the class bluffed and doubted."""

from __future__ import annotations

import pandas as pd

from doubt_widget.class_data.ended_rows import EndedRows
from doubt_widget.class_data.slide import Row, Slide, part_of, share_bar, signed_figure
from doubt_widget.lab.frames import clustered_mean
from doubt_widget.text import N_, _, count_cards, percent

LARGEST_CLAIM = 3

_ADVICE = {"doubt": N_("Doubt"), "close": N_("A close call"), "believe": N_("Believe")}


def bluffs(rows: EndedRows) -> Slide:
    """A slide on how often the class bluffed when it had a choice, by the size of the claim."""
    plays, free = rows.plays, rows.free_plays
    if plays.empty:
        return Slide(_("Nobody has made a play in a game that has ended."))
    forced = _("In {part} plays we held no true card, so a bluff was no choice.").format(
        part=part_of(len(plays) - len(free), len(plays))
    )
    overall = share_bar(free, free["bluff"])
    if overall is None:
        return Slide(forced)
    shown = [Row(_("Any number"), [overall])]
    for size, part in free.groupby(free["count"].clip(upper=LARGEST_CLAIM)):
        label = count_cards(int(str(size)))
        label = _("{count} or more").format(count=size) if size == LARGEST_CLAIM else label
        shown.append(Row(label, [share_bar(part, part["bluff"])]))
    finding = _("Of our plays that could have been true, {share} were bluffs.")
    return Slide(
        finding.format(share=overall.text) + (f"\n{forced}" if len(free) < len(plays) else ""),
        [_("Cards claimed"), _("Bluffs, when we had a choice")],
        shown,
        _(
            "A whisker is a 95% interval, which shows how far luck could have moved a figure. "
            "Plays by bots, and by stand-ins for those away or out of time, are left out."
        ),
        answer=overall.estimate.rate,
    )


def doubts(rows: EndedRows) -> Slide:
    """A slide on how often the class doubted and what that gained, beside the coach's advice."""
    answers = rows.choices
    if answers.empty:
        return Slide(_("Nobody has answered a claim in a game that has ended."))
    shown = [
        Row(_(label), [share_bar(part, part["doubted"]), share_bar(part, part["bluff"])])
        for advice, label in _ADVICE.items()
        if not (part := answers[answers["advice"] == advice]).empty
    ]
    advised, doubted = answers[answers["advice"] == "doubt"], answers["doubted"].mean()
    ours = _("We doubted in {share} of our answers, for {cards} cards a doubt ({interval}).")
    coachs = _("The coach would doubt in {share}, for {cards} cards a doubt ({interval}).")
    lines = [
        _with_gain(ours, rows.doubts, len(answers)) or _("We never doubted."),
        _with_gain(coachs, advised, len(answers)) or _("The coach would never have doubted."),
    ]
    if timeouts := (answers["answer"] == "timeout").mean():
        late = _("Time ran out in {share} of our answers, which counts as believing.")
        lines.append(late.format(share=percent(timeouts)))
    return Slide(
        "\n".join(lines),
        [_("Coach’s advice"), _("We doubted"), _("It was a bluff")],
        shown,
        _(
            "The coach is a program that sees only what a player sees. Shares are of answers, one "
            "for each person asked about a claim, without last plays. A wrong doubt loses the "
            "pile; a right one gains the pile divided by the number of rivals. Brackets and "
            "whiskers are 95% intervals."
        ),
        answer=doubted,
    )


def _with_gain(sentence: str, doubts: pd.DataFrame, answers: int) -> str | None:
    """The sentence with these doubts' share of all the answers, and with what each gained."""
    if doubts.empty:
        return None
    cards, interval = signed_figure(clustered_mean(doubts["gain"], doubts["cluster"]), 1)
    return sentence.format(share=percent(len(doubts) / answers), cards=cards, interval=interval)
