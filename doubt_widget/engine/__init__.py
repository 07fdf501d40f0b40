"""The rules of the game. Nothing outside this folder works one out."""

from doubt_widget.engine.actions import Accept, Action, Claim, Doubt, Pass, Play
from doubt_widget.engine.cards import (
    JOKER,
    RANKS,
    Card,
    Cards,
    Pack,
    Rank,
    is_truthful,
    matching_cards,
    parse_card,
    parse_cards,
    parse_rank,
)
from doubt_widget.engine.events import (
    Accepted,
    Dealt,
    Discarded,
    Doubted,
    Event,
    Passed,
    Played,
    Revealed,
    SetAside,
    Took,
    WentOut,
    Won,
    describe_event,
)
from doubt_widget.engine.game import Game
from doubt_widget.engine.house_rules import HOUSE_RULES, HouseRule
from doubt_widget.engine.log import EventLog
from doubt_widget.engine.rules import PRESETS, Rules, as_rules
from doubt_widget.engine.turn_order import TurnOrder
from doubt_widget.engine.view import View
from doubt_widget.errors import BotError, DoubtError, IllegalAction, RecordError, RulesError
