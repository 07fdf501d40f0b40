"""Still pictures of games and views, as text and as HTML for a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from doubt_widget.display import render
from doubt_widget.engine.cards import Cards, cards_text
from doubt_widget.text import count_cards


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
        return render("engine/position.html", drawing=self)
