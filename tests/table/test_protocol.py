"""What the kernel sends is what js/src/protocol.ts says, and stays small."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.engine import PRESETS
from doubt_widget.match import Role, Viewer, snapshot
from scripts import write_protocol
from tests.match.helpers import (
    BELIEVERS,
    believer,
    click_through,
    do,
    next_intent,
    send,
    timed,
)
from tests.table.helpers import table_of
from tests.variants import random_rules

JS = Path(__file__).parents[2] / "js"
EVERYTHING = {"coach": True, "xray": True, "guess_first": True}


def samples():
    """Messages with the names of their types, from tables in many states."""
    rules = dw.Rules.preset("cheat", doubters="together", count_lies=True, passing=True, jokers=2)
    rng = Random(1)
    for table in [
        dw.Table(seed=1, hand_size=4, level="rebel", **EVERYTHING),
        dw.Table(rules, seats=["human", "honest", "human"], seed=1, hand_size=3, coach=True),
        dw.Table(dw.Rules.preset("dubito", deck_ranks="J Q K"), 3, seed=1, language="pt"),
    ]:
        yield "Menu", table.menu
        yield "Reply", do(table, "preview", setup=table.menu["setup"])
        for _ in range(2000):
            if table.state["can"]["hint"] and table.game.plays < 5:
                do(table, "hint")
                yield "Reply", send(table, "risk", cards=table.state["hand"][:1], rank="A")
            yield "Snapshot", table.state
            if table.state["result"]:
                break
            do(table, **next_intent(table.state, rng))
        yield "Reply", do(table, "download")
        yield "Reply", do(table, "save_record")
        do(table, "review")
        do(table, "grade")
        table.seek(table.state["review"]["chart"][0][0])
        yield "Snapshot", table.state
    table = table_of([believer, lambda view, rng: None], hands=["AS 2S", "3S"])
    table.on_event(lambda event: 1 / 0)
    for _ in range(2):
        do(table, "step", manual=True)
    yield "Snapshot", table.state
    table_of(BELIEVERS).act(dw.Play("AS"))
    yield "Snapshot", dw.Table().state
    table.learn()
    yield "Snapshot", table.state
    match = timed(BELIEVERS, dw.Game("cheat"), turn_seconds=20)
    yield "Snapshot", snapshot(Viewer(match, Role.SPECTATOR))
    match.act(dw.Play(match.game.hands[0][:1]), "stand_in")
    yield "Snapshot", snapshot(Viewer(match, Role.PLAYER, 0))


def test_the_typescript_types_are_those_of_python():
    for source, target in write_protocol.TARGETS.items():
        expected = write_protocol.typescript(source)
        assert target.read_text(encoding="utf-8") == expected, "Run scripts/write_protocol.py."


def is_plain(value):
    """Pyodide hands over only these exact types: a Rank, though it is a str, would not arrive."""
    if type(value) in (dict, list):
        return all(map(is_plain, value.values() if type(value) is dict else value))
    return type(value) in (str, int, float, bool, type(None))


def test_every_message_has_the_type_that_the_front_end_expects(tmp_path):
    found = list(samples())
    snapshots = [value for kind, value in found if kind == "Snapshot"]
    never_filled = [key for key in snapshots[0] if all(s[key] is None for s in snapshots)]
    assert never_filled == []
    assert all(is_plain(value) for _, value in found)
    for name in ("protocol.ts", "messages.ts"):
        (tmp_path / name).write_bytes((JS / "src" / name).read_bytes())
    lines = ['import type { Menu, Reply, Snapshot } from "./protocol";']
    lines += [f"({json.dumps(value)}) satisfies {kind};" for kind, value in found]
    (tmp_path / "samples.ts").write_text("\n".join(lines))
    tsc = [JS / "node_modules/.bin/tsc", "--strict", "--noEmit", "--lib", "es2022", "samples.ts"]
    result = subprocess.run(tsc, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[:2000]


def stubborn(view, rng):
    if view.phase == "doubt":
        return dw.Doubt() if view.pile_size > 8 or 0 in view.hand_sizes else dw.Accept()
    card = view.hand[0]
    return dw.Play([card], next(rank for rank in view.ranks if rank != card.rank))


@pytest.mark.parametrize("players", [4, 10])
def test_a_snapshot_stays_under_20_kb_however_long_the_game(players):
    table = dw.Table(dw.Rules(jokers=0, rank_order="any"), seats=[stubborn] * players, seed=1)
    table.run()
    table.step()
    assert table.game.plays > 1000
    table = dw.Table(game=table.game, seats=["human"] * players, coach=True, xray=True)
    assert table.state["timeline"]
    assert table.state["coach"]["claim"]
    assert len(json.dumps(table.state)) < 20_000


@pytest.mark.usefixtures("no_autosave")
@pytest.mark.parametrize("seed", range(12))
def test_any_table_always_offers_a_way_on(seed):
    rng = Random(seed)
    rules = dw.Rules.preset(rng.choice(list(PRESETS)))
    for key in dw.HOUSE_RULES:
        if rng.random() < 0.4 and not rules.house_rule_conflict([key]):
            rules = rules.with_house_rules(key)
    seats = rng.choices(["human", "honest", "random"], k=rng.randint(2, 10))
    settings = {name: rng.random() < 0.5 for name in EVERYTHING}
    table = dw.Table(rules, seats=seats, seed=seed, hand_size=4, **settings)
    for turn in range(4):
        click_through(table, 20, seed=turn)
        if table.state["can"]["undo"]:
            do(table, "undo")
            table.paused = False
        table.xray = not table.xray
        assert table.state["notice"] is table.state["failure"] is None
        assert table.state["actor"] == table.game.actor
        assert (table.odds is None) == (table.game.claim is None)


@pytest.mark.usefixtures("no_autosave")
@pytest.mark.parametrize("seed", range(12))
def test_a_table_under_any_rules_can_be_played_replayed_and_saved(seed, tmp_path):
    rng = Random(seed)
    rules = random_rules(rng).replace(deck_ranks=["A", "K", *rng.sample("2789", rng.randint(0, 3))])
    most = min(5, len(rules.pack(4)) - rules.removed)
    if most < 2:
        with pytest.raises(dw.RulesError, match="too small"):
            dw.Table(rules)
        return
    seats = rng.choices(["human", "human", "honest", "counter"], k=rng.randint(2, most))
    settings = {name: rng.random() < 0.5 for name in EVERYTHING}
    table = dw.Table(rules, seats=seats, seed=seed, language=rng.choice(["en", "pt"]), **settings)
    for turn in range(6):
        click_through(table, 10, seed=turn)
        state, game = table.state, table.game
        assert state["notice"] is state["failure"] is None
        shown = [card for discard in state["discards"] for card in discard["cards"]]
        assert sorted(shown) == sorted(map(str, game.discarded))
        assert [seat["out"] for seat in state["seats"]] == [
            seat in game.places and game.winner is None for seat in range(game.players)
        ]
        if state["can"]["hint"]:
            do(table, "hint")
    table.save(tmp_path / "game.json")
    again = dw.Table(game=tmp_path / "game.json", coach=True)
    for move in range(min(len(game.actions), 10)):
        again.seek(move)
    assert again.game.events == game.events


def test_numpys_values_leave_the_state_and_the_record_fit_for_json(tmp_path):
    import numpy as np

    numbers = dict(zip(["seed", "dealer", "hand_size"], np.array([1, 0, 5]), strict=True))
    seats, names = np.array(["honest", "human", "human"]), np.array(["Al", "Bo", "Cy"])
    rules = dw.Rules.preset("cheat", max_cards=np.int64(3))
    table = dw.Table(rules, seats=seats, names=names, pace=np.float32(2), guess_first=1, **numbers)
    table.unveil(np.int64(1))
    assert is_plain(table.state)
    table.act(dw.Play(table.view.hand[:1], count=np.int64(1)))
    table.unveil(np.int64(2))
    table.guess(np.float32(0.5))
    table.seek(np.int64(0))
    assert is_plain([table.state, table.menu, table.pace])
    table.save(tmp_path / "game.json")
    assert dw.Table(game=tmp_path / "game.json").code() == table.code()
