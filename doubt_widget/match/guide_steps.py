"""The guided moves for any rules: each one's position, the move that it wants, and its words."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from doubt_widget.engine import Card, Claim, Game, Rank, Rules, rules_text
from doubt_widget.match.lineup import HUMAN, default_names
from doubt_widget.text import _, count_words, listed, ngettext, number_word, rank_name

Move: TypeAlias = Literal["truth", "bluff", "believe", "doubt"]

YOU, LEFT, RIGHT = range(3)
SEATS = (HUMAN, "honest", "honest")
RIVALS_HAND = 6
# A smaller pack cannot be laid out for the steps, so its rules are taught with whole decks.
FEWEST_RANKS, FEWEST_COPIES = 8, 3


class Step(NamedTuple):
    """One guided move, worded in the current language."""

    game: Game
    move: Move | None  # None asks only to be read.
    instruction: str
    outcome: str = ""
    doubters: tuple[int, ...] = ()  # Who doubts the player's play.


def teachable(rules: Rules, players: int) -> Rules:
    """The rules for the guide's three seats, with the pack that `players` would have."""
    pack = rules.pack(players)
    if len(pack.ranks) < FEWEST_RANKS or pack.copies < FEWEST_COPIES:
        rules = rules.replace(deck_ranks=Rules.deck_ranks, deck_suits=Rules.deck_suits)
    return rules.replace(decks=pack.decks)


def _goal(rules: Rules) -> Step:
    aim, laying, _doubting = rules_text.welcome(rules.options())
    return Step(_true_play(rules).game, None, f"{aim} {laying}")


def _true_play(rules: Rules) -> Step:
    """The step in which the player lays true cards, and is believed."""
    ranks = rules.first_ranks()
    rank, count = ranks[len(ranks) // 2], min(2, rules.max_cards or 2)
    hand = _of_rank(rules, rank)[:count] + _odd_cards(rules, [rank], 3)
    instruction = ngettext(
        "Start with the truth. You hold {cards}: select it, and press Play.",
        "Start with the truth. You hold {cards}: select them, and press Play.",
        count,
    )
    return Step(
        _position(rules, hand, turn=YOU),
        "truth",
        instruction.format(cards=count_words(count, rank)),
        _("The cards lie face down, so the others have only your word. They believe you."),
    )


def _bluff(rules: Rules) -> Step:
    """The step in which the player must bluff, and gets away with it."""
    claimed = rules.pack().ranks[3]
    allowed = rules.ranks_after(claimed)
    if len(allowed) == len(rules.pack().ranks):
        hand = _odd_cards(rules, [claimed], 4)
        instruction = _("Now bluff. Select a card, choose a rank that it is not, and press Play.")
    else:
        hand = _odd_cards(rules, [claimed, *allowed], 4)
        if len(allowed) == 1:
            instruction = _(
                "You must claim {ranks}, and you have none. Bluff: select any card, and press Play."
            )
        else:
            instruction = _(
                "You must claim {ranks}, and you have none. "
                "Bluff: select any card and a rank, and press Play."
            )
    return Step(
        _position(rules, hand, _of_rank(rules, claimed)[:1], claimed, turn=YOU),
        "bluff",
        instruction.format(ranks=listed([rank_name(rank) for rank in allowed], "or")),
        _("You got away with it. Had anyone doubted, you would have taken the whole pile."),
    )


def _believing(rules: Rules) -> Step:
    """The step in which the player believes a claim that may well be true."""
    claimed = rules.pack().ranks[-2]
    game = _position(rules, _odd_cards(rules, [claimed], 3), _of_rank(rules, claimed)[:1], claimed)
    return Step(
        game,
        "believe",
        _("This may well be true, and whoever doubts a true claim takes the pile. Press Believe."),
        _("The card stays face down, and play goes on.")
        + f" {rules_text.who_doubts(rules.doubters)}",
    )


def _catching(rules: Rules) -> Step:
    """The step in which the player doubts a claim that their own hand proves false."""
    pack = rules.pack()
    claimed, count = pack.ranks[-1], min(pack.matching // 2, rules.max_cards or pack.matching)
    held = pack.matching - count + 1
    naturals, jokers = _of_rank(rules, claimed), [card for card in pack if card.is_joker]
    # A whole set would have been discarded, so its last card comes after the Jokers.
    matching = naturals[1:] + jokers + naturals[:1] if rules.discard_sets else naturals + jokers
    odd = _odd_cards(rules, [claimed], 1)
    laid = [card for card in pack if card.rank is not claimed and card not in odd][::2][:count]
    if jokers:
        proof = ngettext(
            "The pack has {cards} and one wild Joker, and you hold {held} of them.",
            "The pack has {cards} and {number} wild Jokers, and you hold {held} of them.",
            len(jokers),
        )
    else:
        proof = _("The pack has {cards}, and you hold {held} of them.")
    cards = count_words(pack.copies, claimed)
    return Step(
        _position(rules, matching[:held] + odd, laid, claimed),
        "doubt",
        proof.format(cards=cards, number=number_word(len(jokers)), held=held)
        + " "
        + _("So this claim is a lie. Press “I doubt it!”"),
        _("Caught! A doubt turns the cards up, and whoever was wrong takes the pile."),
    )


def _last_play(rules: Rules) -> Step:
    """The step in which the player lays a true last card, and is doubted."""
    claimed = rules.pack().ranks[0]
    last_card = _of_rank(rules, rules.ranks_after(claimed)[-1])[-1]
    return Step(
        _position(rules, [last_card], _of_rank(rules, claimed)[:1], claimed, turn=YOU),
        "truth",
        _("One card is left, and it is true. Select it, and press Play."),
        _("Expect your last play to be doubted, so keep a true card for the end. You are ready!"),
        doubters=(LEFT,),
    )


STEPS: tuple[Callable[[Rules], Step], ...] = (
    _goal,
    _true_play,
    _bluff,
    _believing,
    _catching,
    _last_play,
)


def _of_rank(rules: Rules, rank: Rank) -> list[Card]:
    return [card for card in rules.pack() if card.rank is rank]


def _odd_cards(rules: Rules, avoided: Sequence[Rank], count: int) -> list[Card]:
    """Cards of different ranks, and of mixed suits, that are none of the `avoided` ranks."""
    ranks = [rank for rank in rules.pack().ranks if rank not in avoided]
    spread = (ranks[1::2] + ranks[::2])[:count]
    return [_of_rank(rules, rank)[place % FEWEST_COPIES] for place, rank in enumerate(spread)]


def _position(
    rules: Rules,
    hand: Sequence[Card],
    laid: Sequence[Card] = (),
    claimed: Rank | None = None,
    turn: int | None = None,
) -> Game:
    """A game in which the seat on the player's right has `laid` some cards, if any."""
    rest = list(rules.pack())
    for card in (*hand, *laid):
        rest.remove(card)
    # Every other card, so that neither rival holds a set.
    rivals = rest[::2][:RIVALS_HAND], rest[1::2][:RIVALS_HAND]
    claim = None if claimed is None else Claim(RIGHT, claimed, len(laid))
    return Game.from_hands(
        [hand, *rivals], rules, pile=laid, claim=claim, turn=turn, names=default_names(SEATS)
    )
