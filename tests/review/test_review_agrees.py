"""No figure or sentence of a review contradicts another, a proof, or the coach beside it."""

import math
import re
from collections import Counter
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.bots.review import lookahead
from doubt_widget.bots.review.grading import count_decisions, grades
from doubt_widget.text import percent
from tests.probability.games import endgame, played, positions, random_game


class RandomNetwork:
    """Gives each position a chance of winning that means nothing."""

    def outlook(self, state):
        return [0.5 + 0.5 * math.sin(1000 * sum(state)), 0.5]


@pytest.fixture(params=["trained", "random"])
def any_network(request, monkeypatch):
    if request.param == "random":
        monkeypatch.setattr(lookahead, "trained", lambda family: RandomNetwork())


def short_game(rng):
    """Hands so small that last plays come soon, for the win or for places."""
    rules = dw.Rules.preset(
        rng.choice(["cheat", "desconfia"]), ending=rng.choice(["first_out", "last_loses"])
    )
    return dw.Game(rules, seed=rng.randrange(1000), hand_size=2)


def loose_grades():
    for deal, moves in (random_game, 24), (short_game, 30), (endgame, 6):
        for seed in range(16):
            *_, game = positions(seed, moves, deal)
            yield from grades(game, 1)


def test_every_grade_agrees_with_itself_the_proofs_and_the_coach(any_network):
    seen = Counter()
    for grade in loose_grades():
        view, is_fault = grade.position.view(1), grade.verdict in ("inaccuracy", "mistake")
        rivals = view.players - 1
        assert 0 <= grade.loss <= grade.chance + 1e-9 <= 1 - len(view.places) / rivals + 2e-9
        if grade.is_decided_by_loss:
            assert is_fault
            assert grade.loss > 0.03
            assert (int(percent(grade.loss).split()[-1][:-1]) >= 10) == (grade.verdict == "mistake")
        elif is_fault:
            assert grade.note
        if view.phase != "doubt":
            continue
        odds, doubts = dw.odds(view), isinstance(grade.action, dw.Doubt)
        if view.is_last_play:
            seen["ends" if view.ends_game else "places"] += 1
            if_true = 0 if view.ends_game else 1 - (len(view.places) + 1) / rivals
            assert grade.chance <= odds.bluff + (1 - odds.bluff) * if_true + 1e-9
        if odds.cost.goes_out:
            assert grade.best == dw.Accept()
            assert is_fault == doubts or odds.proof == "lie"
        elif odds.proof and doubts != (odds.proof == "lie"):
            seen["defied"] += 1
            assert grade.verdict != "best"
            assert is_fault or grade.excuse
            assert re.match("Counting|A last play|You come last", grade.note)
        elif odds.cost.verdict in ("doubt", "believe"):
            if odds.cost.should_doubt != (grade.best == dw.Doubt()):
                seen["differs"] += 1
                assert grade.note.startswith("The coach would")
                assert percent(odds.bluff) in grade.note
        elif odds.cost.verdict == "close" and is_fault:
            assert "close call" in grade.note
    assert min(seen[kind] for kind in ("ends", "places", "defied", "differs")) > 2


def four_aces_claimed(hand, rules="cheat"):
    hands = ["2C 3C 4C 5C", hand, "8C 8D JC KC"]
    return dw.Game.from_hands(hands, rules, pile="9C 9D QS QH", claim=dw.Claim(0, "A", 4))


def test_believing_four_aces_while_holding_them_is_a_fault(any_network):
    game = four_aces_claimed("AC AD AH AS 7C")
    game.apply(dw.Accept())
    (grade,) = dw.review(game, 1).worst()
    assert grade.note == "Counting proves that this claim is a bluff, so a doubt could not fail."


@pytest.mark.parametrize(("doubters", "verdict"), [("next", "best"), ("anyone", "fine")])
def test_believing_a_proven_bluff_to_go_out_is_no_fault_and_says_why(
    any_network, doubters, verdict
):
    game = four_aces_claimed("AC", dw.Rules(leader="taker", jokers=0, doubters=doubters))
    game.apply(dw.Accept())
    (grade,) = dw.review(game, 1).grades
    assert grade.verdict == verdict
    assert grade.note.endswith("believing it lets you go out with a true play.")


def test_the_chart_gives_no_more_than_the_chance_that_a_winning_play_is_a_bluff(monkeypatch):
    monkeypatch.setattr(lookahead, "_experts_estimate", lambda view, memory: 1.0)
    game = dw.Game.from_hands(["", "2C 3C", "KC"], "cheat", pile="9D", claim=dw.Claim(0, 9, 1))
    game.apply(dw.Accept())
    game.apply(dw.Accept())
    table = dw.Table(game=game, seats=["counter", "human", "counter"], coach=True)
    review = table.review()
    table.seek(0)
    shown = table.state["review"]
    assert 0 < shown["chart"][0][1] == table.state["coach"]["claim"]["bluff"]["value"]
    # The last seat would have doubted, so this mistake has no cost to quote.
    assert shown["current"]["title"] == "Mistake at move 0"
    assert "of a win" not in review._repr_html_()


def test_a_doubt_out_of_turn_is_the_decision_of_the_seat_that_made_it():
    hands = ["2C 3C 4C", "5C 6C", "7C 8C", "AC AD AH AS"]
    game = played(hands, "cheat", dw.Play("2C"), dw.Doubt(seat=3), turn=0)
    assert [count_decisions(game, seat) for seat in range(4)] == [1, 0, 0, 1]
    (grade,) = dw.review(game, 3).grades
    assert (grade.move, grade.verdict, grade.yours) == (1, "best", "Doubt")
    assert grade.truth == "It was 2C: a bluff. Seat 0 took 1 card."


def test_a_doubt_out_of_turn_is_weighed_against_believing_in_turn():
    rng, seen = Random(0), Counter()
    for seed in range(12):
        game = dw.Game("cheat", seed=seed)
        while game.plays <= seed % 6:  # Piles of several sizes, so that the best answer varies.
            view = game.view(game.actor)
            game.apply(dw.bots.get("honest")(view, rng) if view.ranks else dw.Accept())
        seat = game.view(0).asked[-1]
        game.apply(dw.Doubt(seat=seat))
        grade = dw.review(game, seat).grades[-1]
        assert type(grade.action) is dw.Doubt
        seen[grade.best] += 1
        assert 0 <= grade.loss <= grade.chance <= 1
        assert (grade.verdict == "best") == (grade.best == dw.Doubt())
    assert seen[dw.Accept()]


def test_moves_that_were_not_the_seats_own_can_be_skipped():
    *_, game = positions(0, 20, short_game)
    first, *rest = (grade.move for grade in grades(game, 1))
    assert [grade.move for grade in grades(game, 1, skip={first})] == rest
    assert count_decisions(game, 1, skip={first}) == len(rest) > 0
