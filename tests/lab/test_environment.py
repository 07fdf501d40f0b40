import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import doubt_widget as dw
from doubt_widget.lab.environment import ACTION_NAMES, env

EVERYTHING = dw.Rules(count_lies=True, passing=True, doubters="together", rank_order="up_or_down")
VARIANTS = [
    ("desconfia", 4),
    ("cheat", 2),
    ("one_card", 5),
    (EVERYTHING, 10),
    *((dw.Rules.preset("cheat").with_house_rules(key), 3) for key in dw.HOUSE_RULES),
]


# PettingZoo warns of any masked observation that is not from its own list of games.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")
@pytest.mark.parametrize(("rules", "players"), dict.fromkeys(VARIANTS), ids=repr)
def test_pettingzoo_accepts_it(rules, players):
    api_test(env(rules, players, max_plays=8), num_cycles=100)
    seed_test(lambda: env(rules, players, max_plays=8), num_cycles=30)


def steps_of(action):
    if not isinstance(action, dw.Play):
        return [ACTION_NAMES.index(type(action).__name__.lower())]
    names = [f"pick {card.rank}" for card in action.cards]
    names += ["announce one"] * action.count * (action.count != len(action.cards))
    return [ACTION_NAMES.index(name) for name in (*names, f"claim {action.rank}")]


@pytest.mark.parametrize("rules", ["cheat", EVERYTHING], ids=repr)
def test_a_whole_game_of_bots_can_be_played_through_it(rules):
    game = dw.simulate(["honest", "bluffer", "counter"], rules, games=1, seed=1).game(0)
    table = env(rules, 3)
    table.reset(seed=game.seed)
    steps = iter([step for action in game.actions for step in steps_of(action)])
    rewards = {}
    for agent in table.agent_iter():
        _, rewards[agent], terminated, truncated, _ = table.last(observe=False)
        assert not truncated
        table.step(None if terminated else next(steps))
    assert rewards == {f"player_{seat}": 1 if seat == game.winner else -0.5 for seat in range(3)}


def test_the_cap_truncates_without_reward():
    table = env("cheat", max_plays=1)
    table.reset(seed=1)
    for action in (dw.Play(table.unwrapped.game.hands[0][:1], "A"), dw.Doubt()):
        assert not any(table.truncations.values())
        for step in steps_of(action):
            table.step(step)
    assert all(table.truncations.values())
    assert not any([*table.terminations.values(), *table.rewards.values()])


def test_an_observation_shows_nothing_of_another_seats_cards():
    seen, own = [], []
    for cards in (slice(0, 1), slice(-3, None)):
        table = env(dw.Rules.preset("cheat", count_lies=True))
        table.reset(seed=1)
        play = dw.Play(table.unwrapped.game.hands[0][cards], "A", count=2)
        *drafting, claim = steps_of(play)
        before = table.observe("player_1")["observation"]
        for step in drafting:
            table.step(step)
        assert np.array_equal(before, table.observe("player_1")["observation"])
        table.step(claim)
        assert table.unwrapped.game.actions == (play,)
        seen.append(table.observe("player_1")["observation"])
        own.append(table.observe("player_0")["observation"])
    assert np.array_equal(*seen)
    assert not np.array_equal(*own)
    layout = table.unwrapped.layout
    assert seen[0][layout["claim_seat"]].tolist() == [0, 0, 0, 1]
    assert seen[0][layout["claim_count"]].tolist() == [0.5]


@pytest.mark.parametrize("action", [0, 1, 2, 17, 30, 31, -1, None, 3.0])
def test_a_masked_or_senseless_action_changes_nothing(action):
    table = env("cheat")
    table.reset(seed=1)
    before = table.observe("player_0")
    with pytest.raises(dw.IllegalAction, match=r"masked out|whole number"):
        table.step(action)
    assert np.array_equal(before["observation"], table.observe("player_0")["observation"])


def test_resets_follow_from_the_seed_and_rendering_is_face_down():
    seeds = []
    for _ in range(2):
        table = env(render_mode="ansi")
        table.reset(seed=4)
        table.reset()
        seeds.append(table.unwrapped.game.seed)
    assert seeds[0] == seeds[1] != 4
    assert "player_3" in table.render()
    assert "QD" not in table.render()


@pytest.mark.parametrize("options", [{"players": 1}, {"max_plays": 0}, {"render_mode": "rgb"}])
def test_nonsense_is_refused(options):
    with pytest.raises(dw.DoubtError):
        env(**options)
