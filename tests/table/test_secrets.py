"""Nothing that a seat cannot see reaches the browser."""

import json
from random import Random

import pytest

import doubt_widget as dw
from tests.match.helpers import (
    HANDS,
    believer,
    claimed_by,
    do,
    doubter,
    recorded,
)
from tests.table.helpers import table_of

TWINS = 24


def synced(table):
    """Every trait that the browser gets, but the name of its layout widget."""
    return {name: value for name, value in table.get_state().items() if name != "layout"}


def random_rules(rng):
    order = rng.choice(["same", "up", "down", "up_or_down", "any"])
    return dw.Rules(
        rank_order=order,
        decks=1,
        jokers=rng.choice([0, 2]),
        max_cards=rng.choice([None, 1, 4]),
        doubters=rng.choice(["next", "anyone", "together"]),
        leader=rng.choice(["winner", "taker", "next", "after_taker"]),
        fresh_rank=rng.choice(["any", "any_unless_true" if order == "same" else "continue"]),
        passing=rng.random() < 0.5,
        count_lies=rng.random() < 0.5,
        **rng.choice([{}, {"deck_ranks": "A 2 3 4 5 6 7 J Q K", "removed": 1}]),
        deck_suits=rng.choice(["CDHS", "CDH"]),
        discard_sets=rng.random() < 0.5,
        ending=rng.choice(["first_out", "last_loses", "last_loses"]),
    )


def twins(rng):
    """Two games that differ in every card that seat 0 never sees, and the actions of each."""
    rules, players = random_rules(rng), rng.randint(2, 5)
    size, pack = rng.choice([2, 5, 8]), rules.pack(players)
    dealt = rng.sample(pack, min(size * players, len(pack) - 4))
    hands = [dealt[seat::players] for seat in range(players)]
    if rules.discard_sets:  # Seat 1 begins with a set.
        hands = [[card for card in hand if card.rank != "K"] for hand in hands]
        hands[1] += [card for card in pack if card.rank == "K"]
    if rules.ending == "last_loses" and rng.random() < 0.5:  # Seat 0 is soon out.
        hands[0] = hands[0][:1]
    game = dw.Game.from_hands(hands, rules, turn=0)
    bot = dw.bots.get("random")
    while game.plays < 10 and game.phase != "over":
        game.apply(bot(game.view(game.actor), rng))
    if game.phase == "over" and game.actions:
        game.undo()
    seen = {card for e in game.view(0).events for card in getattr(e, "cards", None) or ()}
    hidden = [card for card in pack if card not in {*seen, *game.discarded} and not card.is_joker]
    rng.shuffle(hidden)
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))

    def swapped(cards):
        return [swap.get(card, card) for card in cards]

    twin = dw.Game.from_hands(map(swapped, hands), rules, turn=0)
    for action in game.actions:
        is_play = isinstance(action, dw.Play)
        twin.apply(dw.Play(swapped(action.cards), action.rank, action.count) if is_play else action)
    is_same = (game.hands, game.aside) == (twin.hands, twin.aside)  # Every hand has been seen.
    return twins(rng) if is_same or game.phase == "over" else (game, twin)


def test_the_twins_include_discards_and_a_person_who_is_out():
    games = [twins(Random(seed))[0] for seed in range(TWINS)]
    assert sum(bool(game.discarded) for game in games) >= 5
    assert sum(0 in game.places for game in games) >= 2


def all_that_is_shown(game):
    """What goes to the browser as a game is played, loaded and looked back on."""
    table = dw.Table(game=game.at(0), coach=True, guess_first=True)
    heard = []
    table.on_event(heard.append)
    with recorded(table) as sent:
        for action in game.actions:
            if table.state["guess"]["asking"]:
                do(table, "guess", chance=0.5)
            table.game.apply(action)
        table.load(game)
        for _ in range(5):
            do(table, "skip", by=-1)
    frames = table.history().to_csv(), table.guesses().to_csv()
    return sent, synced(table), repr(table), heard, frames


@pytest.mark.usefixtures("no_autosave")
@pytest.mark.parametrize("seed", range(TWINS))
def test_games_that_differ_only_in_what_is_hidden_look_the_same(seed):
    game, twin = twins(Random(seed))
    assert game.view(0) == twin.view(0)
    assert (game.hands, game.aside) != (twin.hands, twin.aside)
    assert all_that_is_shown(game) == all_that_is_shown(twin)


def test_secret_answers_stay_secret():
    def shown(bot):
        rules = dw.Rules.preset("cheat", doubters="together")
        table = table_of(["human", believer, bot, believer], rules, position={"turn": 1})
        with recorded(table) as sent:
            do(table, "start")
            do(table, "step")
            assert table.state["turn"]["doubt"]
            table.load(table.game.copy())
            for _ in range(3):
                do(table, "skip", by=-1)
        return [m["state"]["state"] for m in sent if "state" in m.get("state", {})]

    def as_named_believer(view, rng):
        return doubter(view, rng)

    as_named_believer.__name__ = "believer"
    assert shown(believer) == shown(as_named_believer)


@pytest.mark.parametrize("seats", [None, ["human", "human", "human", "honest"]])
def test_a_lie_about_the_count_does_not_show_in_any_size(seats):
    def shown(cards):
        game = dw.Game.from_hands(HANDS, dw.Rules.preset("cheat", count_lies=True), turn=1)
        game.apply(dw.Play(cards, count=2))
        table = dw.Table(game=game, seats=seats, coach=True)
        assert table.state["timeline"]
        return synced(table)

    assert shown("AC") == shown("AC 2C 8C")


def test_a_humans_own_count_lie_is_kept_from_the_others_at_the_screen():
    def shown(cards):
        table = table_of(["human"] * 4, dw.Rules.preset("cheat", count_lies=True))
        do(table, "unveil", seat=0)
        do(table, "play", cards=cards, count=2)
        present = table.state
        table.seek(0)
        return present, table.state

    assert shown(["AS"]) == shown(["AS", "2S", "3S"])


def test_the_seed_of_a_running_game_is_never_sent():
    seed = 2**62 + 12345
    table = dw.Table(seed=seed, coach=True, xray=True)
    table.run()
    assert str(seed) not in json.dumps(synced(table)) + repr(table)
    assert "seed" not in do(table, "preview", setup=table.menu["setup"])["code"]


def test_xray_shows_everything_and_takes_it_all_back():
    table = table_of(["human", believer, believer, believer], position=claimed_by(3), coach=True)
    before = synced(table)
    table.xray = True
    state = table.state
    assert state["xray"]
    assert [" ".join(seat["cards"]) for seat in state["seats"]] == HANDS
    assert state["pile"]["cards"] == state["pile"]["plays"][0]["cards"] == ["6C"]
    assert state["claim"]["bluff"]
    assert state["log"][-1]["bluff"]
    assert state["coach"] == before["state"]["coach"]
    table.xray = False
    assert synced(table) == before


def test_history_fills_in_at_the_end():
    table = table_of(["human", believer], hands=["AS 2S", "3S 4S 5S"])
    table.act(dw.Play("AS"))
    table.run()
    assert list(table.history().columns) == list(dw.history(table.game).columns)
    assert table.history()["bluff"].isna().tolist() == [False, True]
    table.act(dw.Play("2S"))
    table.run()
    assert table.history()["cards"].tolist() == ["AS", "3S", "2S"]
