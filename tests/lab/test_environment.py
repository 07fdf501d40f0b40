from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from pettingzoo.test import api_test, seed_test

import doubt_widget as dw
from doubt_widget.engine import PRESETS
from doubt_widget.lab.encoding import rewards, steps_of
from doubt_widget.lab.environment import ACTION_NAMES, PolicyBot, SoloEnv, env
from tests.variants import random_game, seeds

EVERYTHING = dw.Rules(count_lies=True, passing=True, doubters="together", rank_order="up_or_down")
OVER_AT_THE_DEAL = dw.Rules(deck_ranks="J Q K", deck_suits="C", jokers=0, discard_sets=True)
VARIANTS = [
    ("desconfia", 4),
    ("cheat", 2),
    ("one_card", 5),
    (EVERYTHING, 10),
    ("verish", 3),
    (OVER_AT_THE_DEAL, 2),
    *((dw.Rules.preset("cheat").with_house_rules(key), 3) for key in dw.HOUSE_RULES),
]


# PettingZoo warns of any masked observation that is not from its own list of games.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")
@pytest.mark.parametrize(("rules", "players"), dict.fromkeys(VARIANTS), ids=repr)
def test_pettingzoo_accepts_it(rules, players):
    api_test(env(rules, players, max_plays=8), num_cycles=100)
    seed_test(lambda: env(rules, players, max_plays=8), num_cycles=30)


@pytest.mark.parametrize(
    ("rules", "worth"),
    [("cheat", [1, -0.5, -0.5]), (EVERYTHING, [1, -0.5, -0.5]), ("dubito", [1, 0, -1])],
    ids=repr,
)
def test_a_whole_game_of_bots_can_be_played_through_it(rules, worth):
    game = dw.simulate(["honest", "bluffer", "random"], rules, games=1, seed=1).game(0)
    table = env(rules, 3)
    table.reset(seed=game.seed)
    steps = iter([step for action in game.actions for step in steps_of(action)])
    earned = {}
    for agent in table.agent_iter():
        _, earned[agent], terminated, truncated, _ = table.last(observe=False)
        assert not truncated
        table.step(None if terminated else next(steps))
    best_first = dict.fromkeys([*game.places, *range(3)])
    assert [earned[f"player_{seat}"] for seat in best_first] == worth


@settings(max_examples=25)
@given(seeds)
def test_any_rules_keep_to_the_spaces_and_sum_to_zero(seed):
    start, rng = random_game(seed, 0), Random(seed)
    table = env(start.rules, start.players, hand_size=1, max_plays=5)
    table.reset(seed=seed)
    total = 0
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        assert table.observation_space(agent).contains(seen)
        total += reward
        done = terminated or truncated
        table.step(None if done else rng.choice(np.flatnonzero(seen["action_mask"])))
    assert total == pytest.approx(0)
    assert table.unwrapped.game.phase == "over" or table.unwrapped.game.plays == 5


def test_only_the_new_rules_add_to_the_observation():
    sizes = {name: env(name).observation_space("player_0")["observation"].shape for name in PRESETS}
    old, new = (239,), (239 + 13 + 4,)
    assert sizes == {"desconfia": old, "cheat": old, "one_card": old, "dubito": new, "verish": new}


def test_seats_that_are_out_keep_their_reward_at_the_cap():
    assert rewards((2,), 4) == pytest.approx([-1 / 3, -1 / 3, 1, -1 / 3])
    assert rewards((2, 0), 4) == pytest.approx([1 / 3, -2 / 3, 1, -2 / 3])


def test_a_game_that_is_over_at_the_deal_takes_one_step():
    winner = dw.Game(OVER_AT_THE_DEAL, 2, 1).winner
    table = env(OVER_AT_THE_DEAL, 2)
    table.reset(seed=1)
    assert np.flatnonzero(table.last()[0]["action_mask"]).tolist() == [0]
    table.step(0)
    assert all(table.terminations.values())
    assert table.rewards == {f"player_{winner}": 1, f"player_{1 - winner}": -1}
    solo = SoloEnv(["random"], OVER_AT_THE_DEAL)
    solo.reset(seed=1)
    assert solo.step(0)[1:4] == (1 if solo.seat == winner else -1, True, False)


def test_a_masked_action_can_end_the_episode():
    table = env("cheat", 3, illegal_reward=-2)
    table.reset(seed=1)
    table.step(ACTION_NAMES.index("doubt"))
    assert all(table.terminations.values())
    assert table.rewards == {"player_0": -2, "player_1": 0, "player_2": 0}
    solo = SoloEnv(["random"])
    solo.reset(seed=1)
    assert solo.step(ACTION_NAMES.index("pass"))[1:4] == (-1, True, False)
    with pytest.raises(dw.IllegalAction, match="reset"):
        solo.step(0)
    strict = SoloEnv(["random"], illegal_reward=None)
    strict.reset(seed=1)
    with pytest.raises(dw.IllegalAction, match="masked out"):
        strict.step(ACTION_NAMES.index("pass"))


@pytest.mark.parametrize("rules", ["desconfia", "verish"])
def test_gymnasium_accepts_the_solo_environment(rules):
    check_env(SoloEnv(["honest", "random"], rules, hand_size=3), skip_render_check=True)


def by_the_sum(seen, mask):
    """A policy that depends on all of the observation."""
    allowed = np.flatnonzero(mask)
    return allowed[int(seen.sum() * 1000) % len(allowed)]


@pytest.mark.parametrize("rules", [EVERYTHING, "dubito"], ids=repr)
def test_a_policy_plays_as_a_bot_just_as_in_the_environment(rules):
    solo, seats, earned = SoloEnv(["honest", "random"], rules, hand_size=3, max_plays=12), [], []
    for seed in range(8):
        (seen, info), done = solo.reset(seed=seed), False
        while not done:
            assert info["action_mask"].tolist() == solo.action_masks().tolist()
            seen, reward, *ends, info = solo.step(by_the_sum(seen, solo.action_masks()))
            done = any(ends)
        assert reward == rewards(solo.game.places, 3)[solo.seat]
        assert ends[0] == (solo.game.phase == "over" or solo.seat in solo.game.places)
        replay, bot = solo.game.at(0), PolicyBot(by_the_sum)
        for action in solo.game.actions:
            if replay.actor == solo.seat:
                assert bot(replay.view(solo.seat), Random(0)) == action
            replay.apply(action)
        seats.append(solo.seat)
        earned.append(reward)
    assert len(set(seats)) == 3
    assert any(earned)


def test_weights_are_masked_and_drawn_with_the_bots_rng():
    bots = [PolicyBot(lambda seen, mask: np.ones(len(mask)), "even"), "honest"]
    one, other = (dw.simulate(bots, games=4, seed=1, hand_size=3, max_plays=9) for _ in range(2))
    assert one.names == ("even", "honest")
    assert one.plays.equals(other.plays)
    assert one.plays.query("bot == 'even'")["rank"].nunique() > 2


@pytest.mark.parametrize("answer", [2, 31, 0.5, None, "doubt", [1, 2], [0] * 31, [np.nan] * 31])
def test_a_policys_nonsense_is_explained(answer):
    with pytest.raises(dw.IllegalAction, match=r"masked out|policy"):
        PolicyBot(lambda seen, mask: answer)(dw.Game("cheat").view(0), Random(0))


def test_a_doubt_out_of_turn_is_the_step_of_any_doubt():
    assert steps_of(dw.Doubt(seat=2)) == steps_of(dw.Doubt()) == [ACTION_NAMES.index("doubt")]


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


@pytest.mark.parametrize(
    "options",
    [
        {"players": 1},
        {"max_plays": 0},
        {"render_mode": "rgb"},
        {"hand_size": 14},
        {"illegal_reward": "-1"},
    ],
)
def test_nonsense_is_refused(options):
    with pytest.raises(dw.DoubtError):
        env(**options)
