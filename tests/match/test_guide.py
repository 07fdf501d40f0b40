from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.engine import PRESETS
from doubt_widget.match import Guide, Settings
from tests.match.helpers import Screen, dealt, do, send
from tests.variants import random_rules


class GuidedScreen(Screen):
    def __init__(self, rules, players=4, language="en"):
        self.guide = Guide(rules, players, Settings(language=language, coach=True, xray=True))
        self.snapshot, self.handle = self.guide.snapshot, self.guide.handle


def play(screen, *, truly):
    state = screen.state
    for rank, true in state["turn"]["play"]["true_cards"].items():
        if cards := [card for card in state["hand"] if (card in true) == truly]:
            return do(screen, "play", cards=cards[:1], rank=rank)
    raise AssertionError("The step offers no such play.")


def go_on(screen):
    assert screen.state["turn"] is None
    assert screen.state["guide"]["next"]
    do(screen, "guide", to="next")


def follow(screen):
    """Make every guided move, and return the last screen."""
    go_on(screen)
    for truly in (True, False):
        play(screen, truly=truly)
        assert screen.state["reveal"] is None
        go_on(screen)
    do(screen, "believe")
    assert not screen.state["claim"]["open"]
    go_on(screen)
    assert dw.probability.count_cards(screen.guide.viewer.view).proof() == "lie"
    do(screen, "doubt")
    assert screen.state["reveal"]["takers"][0]["seat"] == 2
    go_on(screen)
    play(screen, truly=True)
    last = screen.state
    go_on(screen)
    return last


VARIANTS = [*PRESETS.values(), *(random_rules(Random(seed)) for seed in range(60))]


@pytest.mark.parametrize("number", range(len(VARIANTS)))
def test_any_rules_are_taught_from_the_goal_to_a_true_last_play(number):
    rules = VARIANTS[number]
    screen = GuidedScreen(rules, players=(4, 7)[number % 2], language=("en", "pt")[number % 3 == 0])
    assert screen.state["coach"] is None
    assert not screen.state["xray"]
    last = follow(screen)
    assert last["reveal"]["truthful"]
    assert last["hand"] == []
    assert (last["step"], last["seconds_left"], last["timeline"]) == (None, None, None)
    assert screen.guide.is_over


def at_step(screen, step):
    moves = [None, {"truly": True}, {"truly": False}, "believe"]
    for move in moves[: step - 1]:
        if isinstance(move, dict):
            play(screen, **move)
        elif move:
            do(screen, move)
        go_on(screen)
    return screen


@pytest.mark.parametrize(
    ("preset", "players", "words"),
    [
        ("cheat", 4, "The pack has four Kings, and you hold 3 of them."),
        ("cheat", 5, "The pack has eight Kings, and you hold 5 of them."),
        ("desconfia", 4, "The pack has four Kings and two wild Jokers, and you hold 4 of them."),
    ],
)
def test_the_proof_counts_the_pack_of_the_coming_game(preset, players, words):
    state = at_step(GuidedScreen(PRESETS[preset], players), 5).state
    assert state["guide"]["text"].startswith(words)
    assert state["rules"]["name"] == PRESETS[preset].title


def test_a_move_that_was_not_asked_for_is_not_made_and_the_step_is_said_again():
    screen = at_step(GuidedScreen(dw.Rules(passing=True)), 3)
    before = screen.state
    for wrong in ({"kind": "pass"}, {"kind": "play", "cards": before["hand"]}):
        do(screen, **wrong)
        assert screen.state["guide"]["text"] == f"Not that. {before['guide']['text']}"
    do(screen, "guide", to="next")
    assert (screen.state["hand"], screen.state["guide"]["step"]) == (before["hand"], 3)
    assert "error" in send(screen, "play", cards=["JK"])
    play(screen, truly=False)
    assert screen.state["guide"]["text"].startswith("You got away with it.")


def test_a_second_tap_on_next_skips_no_step():
    screen = GuidedScreen(PRESETS["cheat"])
    tap = {"type": "guide", "to": "next", "position": screen.state["position"]}
    assert ["stale" in screen.handle(tap) for _ in range(2)] == [False, True]
    assert screen.state["guide"]["step"] == 2


def test_a_series_shows_them_in_place_of_its_game_and_then_goes_on_as_it_was():
    screen = dealt("cheat", seed=7)
    before = screen.state
    do(screen, "guide", to="start")
    screen.guide = screen.series.guide
    do(screen, "greet", languages=["pt"])
    assert screen.state["guide"]["next"] == "Mostra-me"
    follow(screen)
    after = screen.state
    assert (after["guide"], after["hand"], screen.game.moves) == (None, before["hand"], 0)
    assert after["scene"] > before["scene"]
    do(screen, "play", cards=after["hand"][:1])


def test_skipping_or_a_move_from_python_ends_them():
    table = dw.Table("cheat", seed=7)
    table.learn()
    assert table.state["guide"]["text"].startswith("Be the first to get rid")
    do(table, "guide", to="skip")
    assert table.state["guide"] is None
    table.learn()
    table.act(dw.Play(table.view.hand[:1]))
    assert (table.state["guide"], table.state["headline"]) == (None, "You claim one Ace")
