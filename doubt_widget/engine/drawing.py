"""Still pictures of games, views and rules, as text and as HTML for a notebook.

Styles are inline and paint their own background, so that they hold in any host and theme.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from doubt_widget.engine.actions import Claim
from doubt_widget.engine.cards import SUIT_SYMBOLS, Card, Cards, cards_text, count_cards

_FELT = (
    "background:#14532d;color:#f5f1e3;font:14px/1.45 system-ui,sans-serif;"
    "padding:12px 16px;border-radius:12px;max-width:46em;box-sizing:border-box"
)
_GRID = "display:grid;grid-template-columns:auto 1fr;gap:6px 16px;margin-top:8px"
_CARD = (
    "display:inline-block;height:34px;border-radius:4px;box-sizing:border-box;"
    "text-align:center;font:600 13px/32px system-ui,sans-serif;"
)
_BACK = (
    f'<span style="{_CARD}width:24px;margin-right:-15px;'
    'background:#8f2433;border:1.5px solid #f5f1e3"></span>'
)


class Row(NamedTuple):
    """A hand or the pile. `cards` is None where they lie face down."""

    label: str
    size: int
    cards: Cards | None


@dataclass(frozen=True, repr=False)
class Drawing:
    """A picture that prints as text and shows in a notebook."""

    title: str
    status: str
    rows: Sequence[Row]

    def __repr__(self) -> str:
        width = max(len(row.label) for row in self.rows)
        lines = [
            f"{row.label:<{width}}  {cards_text(row.cards) if row.cards else count_cards(row.size)}"
            for row in self.rows
        ]
        return "\n".join([f"{self.title}: {self.status}", *lines])

    def _repr_html_(self) -> str:
        cells = [
            (
                f"{escape(row.label)}<br><small>{count_cards(row.size)}</small>",
                _BACK * row.size if row.cards is None else "".join(map(_face, row.cards)),
            )
            for row in self.rows
        ]
        fan = "display:flex;flex-wrap:wrap;align-items:center;row-gap:3px;padding-right:15px"
        return _panel(f"<b>{escape(self.title)}</b> · {escape(self.status)}", cells, fan)


def status(
    names: Sequence[str], phase: str, actor: int | None, claim: Claim | None, winner: int | None
) -> str:
    """Where a game stands, in a few words."""
    if actor is None:
        return f"won by {names[winner or 0]}"
    turn = f"{names[actor]} to {'play' if phase == 'play' else 'doubt or believe'}"
    return f"{names[claim.seat]} claimed {claim.words}, {turn}" if claim else turn


def definitions(title: str, sections: Iterable[tuple[str, str]]) -> str:
    cells = [(f"<b>{escape(heading)}</b>", escape(text)) for heading, text in sections]
    return _panel(f'<b style="font-size:1.2em">{escape(title)}</b>', cells)


def _panel(heading: str, cells: Iterable[tuple[str, str]], style: str = "") -> str:
    body = "".join(f'<div>{left}</div><div style="{style}">{right}</div>' for left, right in cells)
    # The classes stop a notebook from typesetting a name with dollar signs as mathematics.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="{_FELT}">'
        f'{heading}<div style="{_GRID}">{body}</div></div>'
    )


def _face(card: Card) -> str:
    ink = "#b3202c" if card.suit in ("D", "H") else "#1b1b1f"
    label = "Joker" if card.is_joker else f"{card.rank}{SUIT_SYMBOLS[card.suit]}"
    return (
        f'<span title="{card.name}" style="{_CARD}min-width:28px;padding:0 3px;margin-right:3px;'
        f'background:#fffdf7;color:{ink}">{label}</span>'
    )
