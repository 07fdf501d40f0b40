"""Pages that stand alone, to open or to print."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from doubt_widget.classroom import output
from doubt_widget.classroom.output import as_path, make_folder  # noqa: F401
from doubt_widget.display import render
from doubt_widget.engine import Card, DoubtError, Event, describe_event
from doubt_widget.engine.cards import cards_text
from doubt_widget.engine.errors import raising
from doubt_widget.engine.files import write_atomically
from doubt_widget.text.wording import SUIT_SYMBOLS

CARD_WIDTH, CARD_HEIGHT = 36, 50


@dataclass(frozen=True, repr=False)
class Page:
    """One HTML file that needs no other. It draws itself in a notebook."""

    title: str
    html: str
    style: str = ""

    def __post_init__(self) -> None:
        if self.style:
            head = f"<meta charset=utf-8><style>{asset('page.css')}{asset(self.style)}</style>"
            object.__setattr__(self, "html", f"<!doctype html>{head}<main>{self.html}</main>")

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the page, and return its path."""
        return output.save(path, self.html)

    def __repr__(self) -> str:
        return f'<{self.title}: a page to .save("name.html") and open in a browser>'

    def _repr_html_(self) -> str:
        return str(render("page_frame.html", title=self.title, html=self.html))


def page(template: str, title: str, /, **values: object) -> Page:
    """Fill a template that extends page.html."""
    return Page(title, str(render(template, title=title, **values)))


def write(path: Path, text: str) -> Path:
    make_folder(path.parent)
    with raising(DoubtError):
        write_atomically(path, text)
    return path


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def table(columns: Sequence[str], rows: Iterable[Sequence[object]], kind: str = "") -> str:
    """A table of cells that are HTML already."""
    head = "".join(f'<th scope="col">{name}</th>' for name in columns)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def tell(event: Event, names: Sequence[str], you: int | None = None) -> str:
    """The event as a sentence, with its cards as they look, not as they are typed."""
    sentence, cards = describe_event(event, names, you), getattr(event, "cards", None) or ()
    shown = " ".join("Joker" if c.is_joker else c.rank + SUIT_SYMBOLS[c.suit] for c in cards)
    # From the right, since a name may read like a card.
    return f"{shown.join(sentence.rsplit(cards_text(cards), 1)) if cards else sentence}."


def draw_cards(cards: Sequence[Card | None], step: int = 24, height: str = "3.4em") -> str:
    """A fan of cards, `step` units apart. None lies face down. SVG, since it prints as it looks."""
    width = CARD_WIDTH + step * max(len(cards) - 1, 0)
    drawn = "".join(
        f'<g transform="translate({1 + step * place} 1)">{_face(card) if card else _BACK}</g>'
        for place, card in enumerate(cards)
    )
    label = ", ".join(card.name for card in cards if card) or f"{len(cards)} face down"
    return (
        f'<svg role="img" aria-label="{label}" viewBox="0 0 {width + 2} {CARD_HEIGHT + 2}" '
        f'style="height:{height};max-width:100%;vertical-align:middle" text-anchor="middle" '
        f'font-family="system-ui,Arial,sans-serif">{drawn}</svg>'
    )


_BLANK = f'<rect width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="4" fill="#fff" stroke="#555"/>'
_BACK = (
    f'{_BLANK}<rect x="3" y="3" width="30" height="44" rx="2" fill="#8f2433"/>'
    '<path d="M18 12l9 13-9 13-9-13z" fill="none" stroke="#fff"/>'
)


def _face(card: Card) -> str:
    if card.is_joker:
        return (
            f'{_BLANK}<text transform="translate(8 25) rotate(90)" font-size="11.5" '
            'font-weight="700" fill="#5b2a86">JOKER</text>'
        )
    ink = "#b3202c" if card.suit in "DH" else "#1b1b1f"
    return (
        f'{_BLANK}<text x="12" y="18" font-size="16" font-weight="700" letter-spacing="-1.5" '
        f'fill="{ink}">{card.rank}</text>'
        f'<text x="12" y="36" font-size="17" fill="{ink}">{SUIT_SYMBOLS[card.suit]}\ufe0e</text>'
    )
