"""The rules of any variant, on two pages to print. Most of the words are in its templates."""

from typing import NamedTuple

from doubt_widget.bots.game_loop import answer_claim
from doubt_widget.classroom.pages import Page, page
from doubt_widget.engine import (
    HOUSE_RULES,
    Card,
    Cards,
    Game,
    Play,
    Rank,
    Rules,
    Took,
    as_rules,
    parse_cards,
    parse_rank,
)
from doubt_widget.engine.rules import checked_players
from doubt_widget.text import (
    N_,
    _,
    capitalised,
    count_cards,
    count_words,
    listed,
    ngettext,
    number_word,
    rank_name,
)

NAMES = (N_("West"), N_("North"), N_("East"), N_("South"))


class Step(NamedTuple):
    cards: tuple[Card | None, ...]
    text: str


class Example(NamedTuple):
    """North claims `rank` with the cards of `bluff`, or else of `truth`."""

    rank: Rank
    truth: Cards
    bluff: Cards
    steps: list[Step]


def rules_sheet(rules: Rules | str = "desconfia", players: int | None = None) -> Page:
    """The rules as a page to save and print, for any number of players unless one is given."""
    rules = as_rules(rules)
    players = None if players is None else checked_players(players)
    return page(
        "printing/rules.html",
        _("The rules of {game}").format(game=rules.title),
        rules=rules,
        players=players,
        words={key: text for key, (_heading, text) in rules.sections(players).items()},
        starter=next((card for card in rules.pack() if str(card) == rules.starter), None),
        example=worked_example(rules, players or 4),
        house_rules=house_rules(rules),
    )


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
    """Two plays and a doubt. The engine plays them, so they are right under any rules."""
    names, ranks = [_(name) for name in NAMES[:players]], rules.pack(players).ranks
    count = min(2, rules.max_cards or 2)
    first = parse_rank(rules.first_rank or "7")
    # The nearest rank above, if the rules allow it.
    second = min(rules.ranks_after(first), key=lambda rank: (rank.order <= first.order, rank.order))
    spares = [rank for rank in reversed(ranks) if rank not in (first, second)]
    opening = parse_cards(f"{first}C {first}D")[:count]
    truth = parse_cards(f"{second}H {'JK' if rules.jokers else second + 'S'}")[:count]
    bluff = parse_cards(f"{second}H {spares[1]}S")[-count:]

    def until_the_doubt(laid: Cards) -> Game:
        kept = [parse_cards(f"{rank}C {rank}D") for rank in spares[2 : 2 + len(names)]]
        hands = [opening + kept[0], laid + kept[1], *kept[2:]]
        game = Game.from_hands(hands, rules, turn=0, names=names)
        game.apply(Play(opening, first))
        answer_claim(game)
        game.apply(Play(laid, second))
        return game

    caught, cleared = until_the_doubt(bluff), until_the_doubt(truth)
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
        Step(bluff, f"{revealed} {_doubt_north(caught)}"),
        Step(truth, f"{supposed} {_doubt_north(cleared)}"),
    ]
    return Example(second, truth, bluff, steps)


def _doubt_north(game: Game) -> str:
    """Have the next player alone doubt, and tell what comes of it."""
    answer_claim(game, doubters=[game.order.next(1)])
    (took,) = (event for event in game.events if isinstance(event, Took))
    view = game.view(game.actor or 0)
    sentence = (
        _("{taker} takes the {cards}, and leads with {ranks}.")
        if took.seat == view.seat
        else _("{taker} takes the {cards}, and {leader} leads with {ranks}.")
    )
    is_free = view.ranks == view.pack.ranks
    return sentence.format(
        taker=game.names[took.seat],
        cards=count_cards(took.count),
        leader=game.names[view.seat],
        ranks=_("any rank") if is_free else listed([rank_name(rank) for rank in view.ranks], "or"),
    )
