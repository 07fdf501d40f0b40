"""Stands in for the browser at a match, and sets up small positions."""

import json
from dataclasses import replace
from random import Random

import doubt_widget as dw
from doubt_widget import series
from doubt_widget.match import Lineup, TimedMatch, Timing, Viewer, handle, snapshot
from doubt_widget.match.decisions import Notes
from doubt_widget.match.lineup import lineup_of
from doubt_widget.match.record import SavedMatch
from doubt_widget.series.saving import SavedTable


class Screen:
    """A browser that is joined to a match with no widget between."""

    def __init__(self, match, role, seat=None, settings=None):
        self.match, self.game = match, match.game
        self.viewer = Viewer(match, role, seat, settings)

    @property
    def state(self):
        return json.loads(json.dumps(self.snapshot(), allow_nan=False))

    def snapshot(self):
        return snapshot(self.viewer)

    def handle(self, message):
        return handle(self.viewer, message)


class OwnersScreen(Screen):
    """A browser at a series, which saves nothing."""

    def __init__(self, first, **settings):
        self.series = series.Series(first, settings)
        self.series._save = lambda game: None
        self.match, self.viewer = self.series.match, self.series.viewer
        self.game = self.match.game

    def snapshot(self):
        return series.snapshot(self.series)

    def handle(self, message):
        return series.handle(self.series, message)


def send(screen, kind, buffers=(), **fields):
    """Send an intent from the position on a Screen or a Table, and return the reply."""
    message = {"type": kind, "position": screen.state["position"], "id": "test", **fields}
    return deliver(screen, message, buffers)


def deliver(screen, message, buffers=()):
    if isinstance(screen, Screen):
        return screen.handle(message)
    with recorded(screen) as sent:
        data = {"method": "custom", "content": message}
        screen.comm.handle_msg({"content": {"data": data}, "buffers": list(buffers)})
    assert sent[-1]["method"] == "custom"
    return sent[-1]["content"]


class recorded:
    """Collects what a Table sends to the browser, as it would arrive."""

    def __init__(self, table):
        self.comm, self.sent = table.comm, []

    def __enter__(self):
        self.earlier = self.comm.send

        def keep(data=None, **rest):
            self.sent.append(json.loads(json.dumps(data, allow_nan=False)))
            self.earlier(data=data, **rest)

        self.comm.send = keep
        return self.sent

    def __exit__(self, *error):
        self.comm.send = self.earlier


def do(screen, kind, **fields):
    """Send an intent that must be taken."""
    reply = send(screen, kind, **fields)
    assert "error" not in reply, reply
    assert "stale" not in reply
    return reply


def next_intent(state, rng):
    """Something that a person could do next on this screen, knowing no rules."""
    turn = state["turn"]
    if state["intro"] and state["intro"]["waiting"]:
        return {"kind": "start"}
    if state["guess"] and state["guess"]["asking"]:
        return {"kind": "guess", "chance": rng.choice([0.1, 0.5, 0.9, None])}
    if state["curtain"]:
        return {"kind": "unveil", "seat": state["curtain"]["seat"]}
    if state["step"]:
        return {"kind": "step"}
    if turn["doubt"] and (not turn["play"] or rng.random() < 0.4):
        if rng.random() < 0.6:
            return {"kind": "believe"}
        return {"kind": "doubt", "seats": [rng.choice(turn["doubt"]["seats"])]}
    options = turn["play"]
    if options["may_pass"] and rng.random() < 0.2:
        return {"kind": "pass"}
    most = min(options["max_cards"], 3)
    cards = rng.sample(state["hand"], rng.randint(1, most))
    count = {"count": rng.randint(1, most)} if options["count_lies"] else {}
    return {"kind": "play", "cards": cards, "rank": rng.choice(options["ranks"]), **count}


def click_through(screen, moves=2000, seed=0):
    """Play from the screen until the game ends or `moves` intents are sent."""
    rng = Random(seed)
    for _ in range(moves):
        if screen.state["result"]:
            break
        do(screen, **next_intent(screen.state, rng))
    return screen


def believer(view, rng):
    if view.phase == "doubt":
        return dw.Accept()
    return dw.Play(view.hand[:1], view.ranks[0])


def doubter(view, rng):
    return dw.Doubt() if view.phase == "doubt" else believer(view, rng)


BELIEVERS = ["human", believer, believer, believer]
HANDS = ["AS 2S 3S 7S QH", "AC 2C 8C 8D", "AD 3D 9D KD", "AH 4H 5H KH"]


def claimed_by(seat, cards="6C", rank="A"):
    """The position in which `seat` has just laid `cards`."""
    return {"pile": cards, "claim": dw.Claim(seat, rank, len(cards.split()))}


def game_of(seats, rules="cheat", hands=HANDS, position=None):
    """A game on known hands. `position` holds any more arguments for `Game.from_hands`."""
    names = ["You", "West", "North", "East"][: len(hands)] if seats.count("human") == 1 else None
    return dw.Game.from_hands(hands, rules, names=names, **(position or {}))


def screen_of(seats, rules="cheat", hands=HANDS, *, position=None, **settings):
    game = game_of(seats, rules, hands, position)
    return OwnersScreen(SavedTable(SavedMatch(lineup_of(game, seats), game)), **settings)


def timed(seats, game, clock=lambda: 0, **timing):
    return TimedMatch(lineup_of(game, seats), game, Notes(), Timing(**timing), clock)


def dealt(rules=None, seats=None, *, seed=None, hand_size=None, **settings):
    lineup = replace(Lineup().changed(rules, seats=seats), seed=seed, hand_size=hand_size)
    return OwnersScreen(lineup, **settings)
