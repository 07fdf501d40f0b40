from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.bots.game_loop import play_out
from doubt_widget.bots.ladder import habit_of
from doubt_widget.engine import PRESETS

WITH_HABITS = dw.bots.LADDER[:-1]
OTHERS = ["2C 3C 4C 5C 6C", "2D 3D 4D 5D 6D"]


def moves(name, game, seat=0):
    """All that the opponent does in this position, over many draws."""
    return {dw.bots.get(name)(game.view(seat), Random(seed)) for seed in range(25)}


def claim_before(hand, pile, rank, count=1):
    return dw.Game.from_hands([hand, *OTHERS], "cheat", pile=pile, claim=dw.Claim(2, rank, count))


def test_the_ladder_is_six_built_in_bots_and_the_levels_keep_theirs():
    assert len(dw.bots.LADDER) == 6
    assert dw.bots.LADDER[-1] == "expert"
    assert [dw.bots.name_of(dw.bots.get(name)) for name in dw.bots.LADDER] == [*dw.bots.LADDER]
    assert dw.bots.LEVELS == {"easy": "bluffer", "normal": "counter", "hard": "expert"}
    assert habit_of("expert", PRESETS["cheat"]) is None
    results = dw.simulate(dw.bots.LADDER[:4], games=4, seed=1, hand_size=4)
    assert set(results.summary().index) == set(dw.bots.LADDER[:4])


def test_the_braggart_bluffs_with_three_cards_or_opens_with_a_lie():
    game = dw.Game.from_hands(["7S 8S 9S 10S JS", *OTHERS], "cheat", turn=0)
    assert {len(play.cards) for play in moves("braggart", game)} == {3}
    game = dw.Game.from_hands(["7S 7H 9S", *OTHERS], "one_card", turn=0)
    assert all(play.cards[0].rank != play.rank for play in moves("braggart", game))


def test_the_rebel_doubts_every_court_card_and_not_every_other():
    assert moves("rebel", claim_before("7S 8S", "QH", "Q")) == {dw.Doubt()}
    assert dw.Accept() in moves("rebel", claim_before("7S 8S", "9H", "9"))


def test_the_worrier_lets_even_a_proven_lie_go_on_a_big_pile():
    hand, pile = "7S 7H 7D 7C", "8S 8H 8D 8C 9S 9H 9D 9C 10S"
    assert moves("worrier", claim_before(hand, pile, "7")) == {dw.Doubt()}
    assert moves("worrier", claim_before(hand, f"{pile} 10H", "7")) == {dw.Accept()}


def duel(first, *actions):
    game = dw.Game.from_hands(["8S 8H 8D 8C AS", "2C 3C 4C 5C"], dw.Rules(jokers=0), turn=first)
    for action in actions:
        game.apply(action)
    return game


def test_the_hothead_doubts_the_next_claim_once_it_is_caught():
    caught = duel(0, dw.Play("AS", "7"), dw.Doubt(), dw.Play("2C", "2"))
    assert moves("hothead", caught) == {dw.Doubt()}
    believed = duel(0, dw.Play("AS", "7"), dw.Accept(), dw.Play("2C", "7"))
    assert not habit_of("hothead", believed.rules).showed(believed.view(0), dw.Doubt())


def test_the_diplomat_lets_even_a_proven_lie_go_after_a_doubt():
    game = dw.Game.from_hands(["8S 8H 9S 10S AS", *OTHERS], dw.Rules(jokers=0), turn=2)
    doubted = game.copy()
    doubted.apply(dw.Play("2D", "2"))
    doubted.apply(dw.Doubt())
    for each, answer in ((game, dw.Doubt()), (doubted, dw.Accept())):
        each.apply(dw.Play("3D 4D 5D", "8"))
        assert moves("diplomat", each) == {answer}


@pytest.mark.parametrize("name", WITH_HABITS)
@pytest.mark.parametrize("preset", PRESETS)
def test_each_habit_shows_in_every_preset_and_the_games_end(name, preset):
    habit, shown = habit_of(name, PRESETS[preset]), 0
    for seed in range(6):
        game = play_out(dw.Game(preset, seed=seed), [name, *["counter"] * 3], seed=seed)
        assert game.phase == "over"
        replay = game.at(0)
        for action in game.actions:
            shown += replay.actor == 0 and habit.showed(replay.view(0), action)
            replay.apply(action)
        if shown:
            return
    raise AssertionError("The habit never showed.")
