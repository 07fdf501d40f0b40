"""The rules of any variant, on two pages to print. Most of the words are in its templates."""

from collections import Counter
from typing import NamedTuple

from doubt_widget import text
from doubt_widget.bots.game_loop import answer_claim
from doubt_widget.classroom.pages import Page, page
from doubt_widget.engine import (
    HOUSE_RULES,
    Card,
    Cards,
    Claim,
    Discarded,
    Game,
    Play,
    Rank,
    Rules,
    Took,
    as_rules,
    describe_event,
)
from doubt_widget.engine.cards import JOKER_CARD, Pack
from doubt_widget.engine.opening import dealable
from doubt_widget.engine.rules import MAX_PLAYERS, MIN_PLAYERS, checked_players
from doubt_widget.text import (
    N_,
    _,
    capitalised,
    checked_language,
    count_cards,
    count_words,
    listed,
    ngettext,
    number_word,
    rank_name,
)

NAMES = (N_("West"), N_("North"), N_("East"), N_("South"))


class Step(NamedTuple):
    """A step of the worked example: its cards, with None for one face down, and its words."""

    cards: tuple[Card | None, ...]
    text: str


class Example(NamedTuple):
    """The sheet's worked example: North claims `rank` with the cards of `bluff`, or of `truth`.

    There are no `steps` if the pack is too small to lay them out.
    """

    rank: Rank
    truth: Cards
    bluff: Cards
    steps: list[Step]


def rules_sheet(
    rules: Rules | str = "desconfia", players: int | None = None, *, language: str = "en"
) -> Page:
    """The rules as a page to save and print, for any number of players unless one is given."""
    rules, code = as_rules(rules), checked_language(language)
    players = None if players is None else checked_players(players)
    counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    possible = [count for count in counts if len(rules.pack(count)) - rules.removed >= count]
    usual = players or min(possible or counts, key=lambda count: abs(count - 4))
    dealt, pack = dealable(rules, usual), rules.pack(usual)
    with text.language(code):
        return page(
            "printing/rules.html",
            _("The rules of {game}").format(game=rules.title),
            rules=rules,
            players=players,
            possible=possible,
            dealt=dealt,
            pack=pack,
            specimens=_specimens(pack),
            words={key: words for key, (_heading, words) in rules.sections(players).items()},
            starter=next((card for card in pack if str(card) == rules.starter), None),
            example=worked_example(rules, usual),
            house_rules=house_rules(rules),
        )


def _specimens(pack: Pack) -> list[Card]:
    """Cards that show the pack: its lowest and highest ranks in mixed suits, and any Joker."""
    ranks = dict.fromkeys((*pack.ranks[:3], *pack.ranks[-2:]))
    cards = []
    for number, rank in enumerate(ranks):
        last_suit_first = _cards_of(pack, rank)[::-1]
        cards.append(last_suit_first[number % len(last_suit_first)])
    return [*cards, JOKER_CARD] if pack.jokers else cards


def _cards_of(pack: Pack, rank: Rank) -> Cards:
    """The pack's cards of a rank, one of each suit."""
    return tuple(card for card in dict.fromkeys(pack) if card.rank == rank)


def house_rules(rules: Rules) -> list[tuple[str, str, str]]:
    """Each house rule's title and sentence, and whether it is in play or could be added."""
    # The options as they work out in play, since several settings can come to the same thing.
    played = rules.options() | {
        "count_lies": rules.count_lies and rules.max_cards != 1,
        "fresh_rank": "any" if rules.rank_order == "any" else rules.fresh_rank,
        "first_rank": None,
        "jokers": 2 if rules.jokers else 0,
    }
    rows = []
    for key, rule in HOUSE_RULES.items():
        sentence = _(rule.sentence)
        if "jokers" in rule.options and rules.jokers:
            sentence = ngettext(
                "One Joker is in the pack, and counts as any rank.",
                "{number} Jokers are in the pack, and count as any rank.",
                rules.jokers,
            ).format(number=number_word(rules.jokers))
        if rule.options.items() <= played.items():
            state = _("☒ in play")
        else:
            state = _("does not fit") if rules.house_rule_conflict([key]) else "☐"
        rows.append((_(rule.title), capitalised(sentence), state))
    return rows


def worked_example(rules: Rules, players: int) -> Example:
    """An example of two plays and a doubt. The engine plays it, so it suits any rules."""
    pack, names = rules.pack(players), [_(name) for name in NAMES[:players]]
    count = min(2, rules.max_cards or 2, (len(rules.deck_suits) + 1) // 2)
    first = min(rules.first_ranks(), key=lambda rank: rank != "7")
    # The nearest rank above, if the rules allow it.
    second = min(rules.ranks_after(first), key=lambda rank: (rank.order <= first.order, rank.order))
    # Cards of other ranks come first, and of as many ranks as there are, so as to make no set.
    others = sorted(pack, key=lambda c: (c.is_joker, c.rank in (first, second), c.rank == second))
    truth = _cards_of(pack, second)[-count:]
    bluff = (*truth[: count - 1], others[0])
    if pack.jokers and count > 1:
        truth = (truth[0], JOKER_CARD)
    left = Counter(pack) - (Counter(truth) | Counter(bluff))
    unused = sorted(left.elements(), key=lambda card: (card.rank != first, card.suit or ""))
    opening, kept = unused[:count], unused[count:][-len(names) :]
    example = Example(second, truth, bluff, [])
    if len(kept) < len(names) or (rules.discard_sets and pack.copies == 1):
        return example

    def doubted(laid: Cards) -> Game:
        hands = [[card, *(laid if seat == 1 else ())] for seat, card in enumerate(kept)]
        game = Game.from_hands(
            hands,
            rules.replace(decks=pack.decks),
            pile=opening,
            claim=Claim(0, first, count),
            turn=1,
            names=names,
        )
        game.apply(Play(laid, second))
        answer_claim(game, doubters=[game.order.next(1)])
        return game

    caught, cleared = doubted(bluff), doubted(truth)
    if caught.places or cleared.places:
        return example
    opens = _("West lays {cards} and claims {claim}. Nobody doubts it.").format(
        cards=count_cards(count), claim=count_words(count, first)
    )
    follows = _("North follows, and claims {claim}. {name} says “I doubt it!”").format(
        claim=count_words(count, second), name=names[caught.order.next(1)]
    )
    revealed = _("North's play is revealed: a bluff.")
    supposed = _("Suppose that it had been true instead.")
    steps = [
        Step((None,) * count, opens),
        Step((None,) * count * 2, follows),
        Step(bluff, f"{revealed} {_outcome(caught)}"),
        Step(truth, f"{supposed} {_outcome(cleared)}"),
    ]
    return example._replace(steps=steps)


def _outcome(game: Game) -> str:
    """Who takes the pile after the doubt and who leads, as a sentence."""
    (took,) = (event for event in game.events if isinstance(event, Took))
    view = game.view(game.actor or 0)
    ranks = listed([rank_name(rank) for rank in view.ranks], "or")
    if view.ranks == view.ranks_in_play and len(view.ranks) > 1:
        ranks = _("any rank that is left") if game.discarded else _("any rank")
    fields = {
        "taker": game.names[took.seat],
        "cards": count_cards(took.count),
        "leader": game.names[view.seat],
        "ranks": ranks,
    }
    if discards := [describe_event(e, game.names) for e in game.events if isinstance(e, Discarded)]:
        takes = _("{taker} takes the {cards}.").format(**fields)
        leads = _("{leader} leads with {ranks}.").format(**fields)
        return f"{takes} {'. '.join(discards)}. {leads}"
    if took.seat == view.seat:
        return _("{taker} takes the {cards}, and leads with {ranks}.").format(**fields)
    return _("{taker} takes the {cards}, and {leader} leads with {ranks}.").format(**fields)
