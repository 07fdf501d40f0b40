"""What a seat knows, as the text by which OpenSpiel's solvers tell positions apart."""

from typing import assert_never

from doubt_widget.engine import Card, Cards, Rules, View
from doubt_widget.lab.encoding import ACTION_NAMES, Draft

#: Under count lies, an information state ends with this and the sizes that hands showed earlier.
EARLIER_SIZES = "\nearlier sizes:"


def information_state(view: View, steps: Draft = ()) -> str:
    """All that the seat knows, as text without suits. Seats are counted from the dealer's left."""
    seats = [*view.order.starting(view.dealer)[1:], view.dealer]
    lines = [f"seat {seats.index(view.seat)}"]
    for event in view.events:
        words: list[object] = [event.kind]
        match event.kind:
            case "dealt":
                if event.cards is not None:
                    kinds = sorted(kind_of(card, view.rules) for card in event.cards)
                    lines.append(" ".join(["dealt", *kinds]))
                elif event.seat == view.seat:  # In a guessed game, it has no past of its own.
                    lines.append(" ".join(["holds", *_ranks(view.hand)]))
                continue
            case "played":
                words += [event.count, "as", event.rank, *_ranks(event.cards)]
            case "revealed":
                words += _ranks(event.cards)
            case "took":
                words += [event.count, *_ranks(event.cards)]
            case "discarded":
                words.append(event.rank)
            case "set_aside":
                lines.append(f"set_aside {event.count}")
                continue
            case "accepted" | "doubted" | "passed" | "went_out" | "won":
                pass
            case _:
                assert_never(event)
        lines.append(" ".join(map(str, [seats.index(event.seat), *words])))
    lines.append("sizes " + "/".join(str(view.hand_sizes[seat]) for seat in seats))
    if view.actor is not None:
        lines.append(f"{seats.index(view.actor)} to act")
    return with_steps("; ".join(lines), steps)


def with_steps(known: str, steps: Draft) -> str:
    """An information state, followed by the steps of the play that its seat is making."""
    return "; ".join([known, *(ACTION_NAMES[number] for number in steps)])


def kind_of(card: Card, rules: Rules) -> str:
    """A card without its suit, unless it is the card that decides who starts."""
    return rules.starter if str(card) == rules.starter else str(card.rank)


def _ranks(cards: Cards | None) -> list[str]:
    return [] if cards is None else [f"({' '.join(card.rank for card in cards)})"]
