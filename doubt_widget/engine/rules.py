"""The options that pick a variant of the game, its presets and its house rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import combinations
from types import MappingProxyType
from typing import Any, Self

from doubt_widget.display import render
from doubt_widget.engine import rules_text
from doubt_widget.engine.cards import (
    DECK,
    JOKER_CARD,
    RANKS,
    Pack,
    Rank,
    parse_rank,
    sort_cards,
)
from doubt_widget.engine.house_rules import CONFLICTS, FORTY, HOUSE_RULES
from doubt_widget.engine.options import checked_option, keyword
from doubt_widget.engine.turn_order import followers
from doubt_widget.errors import RulesError, brief, whole_number
from doubt_widget.text import N_, _
from doubt_widget.text.wording import SUIT_NAMES

MIN_PLAYERS, MAX_PLAYERS = 2, 10


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A variant of the game. The defaults are Desconfia's; see also `Rules.preset`."""

    rank_order: str = "same"
    decks: int | None = None
    jokers: int = 2
    max_cards: int | None = None
    doubters: str = "next"
    starter: str = "QD"
    first_rank: str | None = None
    leader: str = "winner"
    fresh_rank: str = "any"
    passing: bool = False
    count_lies: bool = False
    deck_ranks: str = " ".join(RANKS)
    deck_suits: str = "".join(SUIT_NAMES)
    removed: int = 0
    discard_sets: bool = False
    ending: str = "first_out"

    def __new__(cls, *unnamed: object, **options: object) -> Self:
        if unnamed:
            raise RulesError('Options are given by name. For a preset: Rules.preset("cheat").')
        known = [field.name for field in fields(cls)]
        for name in options:
            if name not in known:
                raise RulesError(f"There is no option {brief(name)}. Use {', '.join(known)}.")
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, value in self.options().items():
            object.__setattr__(self, name, checked_option(name, value))
        if self.rank_order == "same" and self.fresh_rank == "continue":
            raise RulesError(
                'With rank_order="same" and fresh_rank="continue" the rank could never change. '
                'Use fresh_rank="any" or "any_unless_true", or another rank_order.'
            )
        if self.first_rank and self.first_rank not in self.deck_ranks.split():
            raise RulesError(
                f"first_rank is {self.first_rank}, but the deck has only {self.deck_ranks}."
            )

    @classmethod
    def preset(cls, name: str, **options: Any) -> Rules:
        """One of `PRESETS`, such as "cheat", with any options changed."""
        rules = PRESETS.get(keyword(name))
        if rules is None:
            raise RulesError(f"There is no preset {brief(name)}. Use {', '.join(PRESETS)}.")
        return rules.replace(**options) if options else rules

    def options(self) -> dict[str, Any]:
        """Every option by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def replace(self, **options: Any) -> Rules:
        """These rules with some options changed."""
        return Rules(**self.options() | options)

    def with_house_rules(self, *keys: str) -> Rules:
        """These rules with some of `HOUSE_RULES` added. Those that cannot all hold are refused."""
        if conflict := self.house_rule_conflict(keys):
            raise RulesError(conflict)
        return self.replace(**{o: v for key in keys for o, v in HOUSE_RULES[key].options.items()})

    def house_rule_conflict(self, keys: Sequence[str]) -> str | None:
        """Why these house rules cannot be added, or None if they can."""
        for key in keys:
            if not isinstance(key, str) or key not in HOUSE_RULES:
                raise RulesError(
                    f"There is no house rule {brief(key)}. Use {', '.join(HOUSE_RULES)}."
                )
        if "count_lies" in keys and self.max_cards == 1:
            return _("“{rule}” needs plays of more than one card.").format(
                rule=_(HOUSE_RULES["count_lies"].title)
            )
        if "forty_cards" in keys and self.first_rank not in (None, *FORTY.split()):
            return _("“{rule}” takes out the rank that this game must open with.").format(
                rule=_(HOUSE_RULES["forty_cards"].title)
            )
        wanted = [rule for key, rule in HOUSE_RULES.items() if key in (*keys, *_closest(self)[1])]
        for first, second in combinations(wanted, 2):
            for option, value in first.options.items():
                if second.options.get(option, value) != value:
                    return _(CONFLICTS[option]).format(first=_(first.title), second=_(second.title))
        return None

    def spelling(self) -> tuple[str, tuple[str, ...]] | None:
        """The preset and the fewest house rules that make these rules, if any do."""
        preset, keys, is_exact = _closest(self)
        return (preset, keys) if is_exact else None

    def ranks_after(self, rank: str | int) -> tuple[Rank, ...]:
        """The claims that may follow a claim of `rank`, while no rank has been discarded."""
        return followers(self.rank_order, self.pack().ranks)[parse_rank(rank).order]

    def first_ranks(self, in_play: tuple[Rank, ...] = ()) -> tuple[Rank, ...]:
        """The claims that may open the game, among the ranks that the deal left `in_play`."""
        in_play = in_play or self.pack().ranks
        if self.first_rank is None:
            return in_play
        rank = parse_rank(self.first_rank)
        return (rank,) if rank in in_play else followers("up", in_play)[rank.order]

    def pack(self, players: int = 4) -> Pack:
        """All the cards of a game, sorted."""
        if type(players) is not int or not MIN_PLAYERS <= players <= MAX_PLAYERS:
            players = checked_players(players)  # Slow, and bots ask at each move.
        decks = self.decks or (1 if players <= 4 else 2)
        return _pack(self.deck_ranks, self.deck_suits, decks, self.jokers)

    @property
    def name(self) -> str:
        """The preset that these rules are, or come from with the fewest changes."""
        return _closest(self)[0]

    @property
    def title(self) -> str:
        """What to call the game: "Cheat", or "Cheat with house rules"."""
        title = _(_TITLES[self.name])
        is_preset = self == PRESETS[self.name]
        return title if is_preset else _("{game} with house rules").format(game=title)

    def describe(self, players: int | None = 4) -> list[tuple[str, str]]:
        """How to play, as headings with a few sentences each. None is any number of players."""
        return list(self.sections(players).values())

    def sections(self, players: int | None) -> dict[str, tuple[str, str]]:
        """What `describe` gives, by keys that no language changes."""
        decks = self.decks if players is None else self.pack(players).decks
        return rules_text.how_to_play(self.options(), decks)

    def code(self) -> str:
        """Python that makes these rules."""
        return f"dw.{self!r}"

    def _changes_from(self, preset: str) -> dict[str, object]:
        base = PRESETS[preset]
        return {name: v for name, v in self.options().items() if v != getattr(base, name)}

    def __repr__(self) -> str:
        changes = [f"{name}={value!r}" for name, value in self._changes_from(self.name).items()]
        return f"Rules.preset({', '.join([repr(self.name), *changes])})".replace("'", '"')

    def _repr_html_(self) -> str:
        return render("engine/rules.html", title=self.title, sections=self.describe(None))


def as_rules(rules: Rules | str) -> Rules:
    """The rules that a preset's name or a Rules stands for."""
    return rules if isinstance(rules, Rules) else Rules.preset(rules)


def checked_players(players: object) -> int:
    return whole_number(players, "The number of players", MIN_PLAYERS, MAX_PLAYERS, RulesError)


@lru_cache(maxsize=256)
def _pack(ranks: str, suits: str, decks: int, jokers: int) -> Pack:
    deck = [card for card in DECK if card.rank in ranks.split() and card.suit in suits]
    return Pack(sort_cards(deck * decks + [JOKER_CARD] * jokers))


@lru_cache(maxsize=256)
def _closest(rules: Rules) -> tuple[str, tuple[str, ...], bool]:
    """The nearest preset, the house rules added to it, and whether those explain every change."""
    options, found = rules.options().items(), []
    holding = [key for key, rule in HOUSE_RULES.items() if rule.options.items() <= options]
    if rules.max_cards == 1 and rules.count_lies:
        holding.remove("count_lies")
    for preset in PRESETS:
        changes, keys = set(rules._changes_from(preset)), []
        # The largest first, as it may include a smaller one.
        for key in sorted(holding, key=lambda key: -len(HOUSE_RULES[key].options)):
            if changes & HOUSE_RULES[key].options.keys():
                changes -= HOUSE_RULES[key].options.keys()
                keys.append(key)
        found.append((len(changes), preset, tuple(key for key in HOUSE_RULES if key in keys)))
    unexplained, preset, added = min(found, key=lambda each: (each[0], len(each[2])))
    return preset, added, not unexplained


_FOR_PLACES = Rules(
    jokers=0,
    max_cards=3,
    starter="dealer_left",
    leader="after_taker",
    discard_sets=True,
    ending="last_loses",
)
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "desconfia": Rules(),
        "cheat": Rules(
            rank_order="up",
            jokers=0,
            max_cards=4,
            doubters="anyone",
            starter="dealer_left",
            first_rank="A",
            leader="next",
            fresh_rank="continue",
        ),
        "one_card": Rules(
            jokers=0, max_cards=1, doubters="anyone", starter="dealer_left", passing=True
        ),
        "dubito": _FOR_PLACES.replace(deck_ranks=FORTY),
        "verish": _FOR_PLACES.replace(deck_ranks="A 6 7 8 9 10 J Q K", removed=1),
    }
)


_TITLES = {
    "desconfia": N_("Desconfia"),
    "cheat": N_("Cheat"),
    "one_card": N_("One card"),
    "dubito": N_("Dubito"),
    "verish": N_("Verish'"),
}
