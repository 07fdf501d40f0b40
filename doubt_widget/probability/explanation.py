"""The odds in words, and as a picture for a notebook."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from doubt_widget.text import percent, plural, third_person

if TYPE_CHECKING:
    from doubt_widget.probability.claim_odds import Odds

BAYES = "What does Bayes say?"
WORTH_TELLING = 0.02


def headline(odds: Odds) -> str:
    who = "You claim" if odds.claim.seat == odds.view.seat else f"{_name(odds)} claims"
    verdicts = {"lie": "certainly a bluff", "truth": "certainly true"}
    verdict = verdicts[odds.proof] if odds.proof else f"chance of a bluff {percent(odds.bluff)}"
    return f"{who} {odds.claim.words}: {verdict}"


def steps(odds: Odds) -> list[tuple[str, str]]:
    if odds.cost is None:
        verdict = "a bluff" if odds.proof == "lie" else "true"
        return [("Is it a bluff?", f"You laid these cards, so you know: it is {verdict}.")]
    told = [("Could they hold it?", _textbook(odds)), ("What does counting add?", _counting(odds))]
    if not odds.proof:
        told += [(BAYES, _bayes(odds)), ("Are they lying?", _forecast(odds))]
    if _may_doubt(odds):
        told.append(("Should you doubt?", str(odds.cost)))
    return told


def _may_doubt(odds: Odds) -> bool:
    return odds.view.seat in odds.view.asked


def _name(odds: Odds) -> str:
    return third_person(odds.view.names, odds.claim.seat)


def _matching(odds: Odds) -> str:
    return odds.claim.rank.plural + " or Jokers" * bool(odds.view.rules.jokers)


def _textbook(odds: Odds) -> str:
    draw, name = odds.textbook, _name(odds)
    shown = " as announced" * odds.view.rules.count_lies
    return (
        f"{name} claims {odds.claim.words}, from a hand of {draw.hand_size}{shown}. "
        f"The {plural(draw.unseen, 'card')} outside your hand include {draw.matching} of the "
        f"{_matching(odds)}, so the chance that a random hand holds {odds.claim.count} or more "
        f"is {percent(odds.could_hold)}."
    )


def _counting(odds: Odds) -> str:
    draw, name = odds.counted, _name(odds)
    if odds.proof == "truth":
        return f"{name} held nothing but {_matching(odds)}, so the claim is certainly true."
    if odds.proof == "lie":
        most = min(odds.claim.count - 1, draw.known + min(draw.matching, draw.hand_size))
        held = f"at most {most}" if most else "none"
        return f"{name} held {held} of the {_matching(odds)}, so the claim is certainly a bluff."
    if draw == odds.textbook:
        return "Nothing yet: you can place none of those cards."
    known = f"certainly held {draw.known}" if draw.known else "is not known to have held any"
    most = min(draw.matching, draw.hand_size)
    others = f"up to {most}{' more' * bool(draw.known)}" if most else "no more"
    return (
        f"{name} {known} of the {_matching(odds)}, and could have had {others}. So the chance "
        f"of holding {odds.claim.count} or more is {percent(odds.could_hold_counted)}."
    )


def _bayes(odds: Odds) -> str:
    table, name = odds.bayes, _name(odds)
    suppose = (
        f"Players choose what to claim. Suppose that {name} plays every matching card, "
        f"and {table.assumption.habit}."
    )
    if not table.chance_of_claim:
        return f"{suppose} Such a player would never make this claim, so that cannot be right."
    text = f"{suppose} Then the chance that this claim is a bluff is {percent(table.bluff)}."
    if odds._situation and odds._situation.spot.choices > 1:
        text += f" That leaves out that {name} chose the rank, which makes the truth easier."
    return text


def _forecast(odds: Odds) -> str:
    text = (
        f"Allowing for many styles of play, the chance of a bluff is {percent(odds.bluff)}. "
        f"A stranger's claim of one card would start at {percent(odds.baseline)} here."
    )
    moves = [
        f"{item.text} ({_points(item.shift)})"
        for item in odds.evidence[:3]
        if abs(item.shift) >= WORTH_TELLING
    ]
    return f"{text} What moved it most: {'; '.join(moves)}." if moves else text


def _points(shift: float) -> str:
    return f"{'up' if shift > 0 else 'down'} {abs(shift) * 100:.0f} points"


def as_html(odds: Odds) -> str:
    bars = [("Chance of a bluff", odds.bluff)]
    if odds.cost and not odds.proof:
        bars[:0] = (
            ("Too few cards, by the textbook", float(1 - odds.could_hold)),
            ("Too few cards, after counting", float(1 - odds.could_hold_counted)),
            ("A bluff, by the Bayes table", float(odds.bayes.bluff)),
        )
    chart = "".join(_bar(*bar, is_main=bar is bars[-1]) for bar in bars)
    parts = []
    for heading, text in steps(odds):
        parts.append(f'<p style="margin:0.5em 0"><b>{escape(heading)}</b> {escape(text)}</p>')
        if heading == BAYES:
            parts.append(_details("The Bayes table", odds.bayes._repr_html_()))
    if odds.cost and _may_doubt(odds):
        parts.append(_details("What the costs assume", escape(odds.cost.assumptions)))
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="max-width:48em;line-height:1.4">'
        f'<p style="margin:0.3em 0;font-size:1.15em"><b>{escape(headline(odds))}</b></p>'
        '<div style="display:grid;grid-template-columns:max-content minmax(4em,20em) max-content;'
        f'gap:0.2em 0.8em;align-items:center">{chart}</div>{"".join(parts)}</div>'
    )


def _bar(label: str, chance: float, is_main: bool) -> str:
    colour, weight = ("#D55E00", 700) if is_main else ("#8A96A3", 400)
    return (
        f'<span style="font-weight:{weight}">{label}</span>'
        '<div aria-hidden="true" style="background:#8883;border-radius:3px">'
        f'<div style="width:{chance:.1%};height:0.8em;border-radius:3px;background:{colour}">'
        f'</div></div><span style="font-weight:{weight}">{percent(chance)}</span>'
    )


def _details(summary: str, body: str) -> str:
    return f'<details><summary style="cursor:pointer">{summary}</summary>{body}</details>'
