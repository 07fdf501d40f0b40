"""Stands in for the browser at a table, and sets up small positions."""

import json
from random import Random

import doubt_widget as dw


def send(table, kind, buffers=(), **fields):
    """Send an intent from the position on screen, and return the reply."""
    message = {"type": kind, "position": table.state["position"], "id": "test", **fields}
    return deliver(table, message, buffers)


def deliver(table, message, buffers=()):
    with recorded(table) as sent:
        data = {"method": "custom", "content": message}
        table.comm.handle_msg({"content": {"data": data}, "buffers": list(buffers)})
    assert sent[-1]["method"] == "custom"
    return sent[-1]["content"]


def write(table, **traits):
    """Write traits as the browser does."""
    data = {"method": "update", "state": traits}
    table.comm.handle_msg({"content": {"data": data}, "buffers": []})


class recorded:
    """Collects what the table sends to the browser, as it would arrive."""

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


def do(table, kind, **fields):
    """Send an intent that must be taken."""
    reply = send(table, kind, **fields)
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


def click_through(table, moves=2000, seed=0):
    """Play from the screen until the game ends or `moves` intents are sent."""
    rng = Random(seed)
    for _ in range(moves):
        if table.state["result"]:
            break
        do(table, **next_intent(table.state, rng))
    return table


def believer(view, rng):
    if view.phase == "doubt":
        return dw.Accept()
    return dw.Play(view.hand[:1], view.ranks[0])


def doubter(view, rng):
    return dw.Doubt() if view.phase == "doubt" else believer(view, rng)


BELIEVERS = ["human", believer, believer, believer]
HANDS = ["AS 2S 3S 7S QH", "AC 2C 8C 8D", "AD 3D 9D KD", "AH 4H 5H KH"]


def table_of(seats, rules="cheat", hands=HANDS, *, position=None, **settings):
    """A table on known hands. `position` holds any more arguments for `Game.from_hands`."""
    names = ["You", "West", "North", "East"][: len(hands)] if seats.count("human") == 1 else None
    game = dw.Game.from_hands(hands, rules, names=names, **(position or {}))
    return dw.Table(game=game, seats=seats, **settings)


def claimed_by(seat, cards="6C", rank="A"):
    """The position in which `seat` has just laid `cards`."""
    return {"pile": cards, "claim": dw.Claim(seat, rank, len(cards.split()))}
