import os
import subprocess
import sys

import pytest

import doubt_widget as dw
from doubt_widget.classroom import Quiz
from doubt_widget.classroom.quiz.results import Answer, scored

QUIZ = Quiz(seed=1)
GUESSES = (0.0, 0.1, 0.25, 0.3, 0.45, 0.5, 0.65, 0.7, 0.95, 1.0)
CODE = QUIZ.code("", GUESSES)


def test_a_seed_gives_the_same_claims_in_another_process():
    script = f"import doubt_widget as dw; print(dw.classroom.Quiz(1).code('', {GUESSES}))"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).split() == [
        CODE.encode()
    ]
    assert Quiz(seed=2).questions[0].view.hand != QUIZ.questions[0].view.hand


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        *[("desconfia", 4), ("cheat", 10), ("one_card", 2), (dw.Rules(count_lies=True), 3)],
        *[("dubito", 4), ("verish", 2), (dw.Rules.preset("dubito", deck_ranks="J Q K"), 3)],
    ],
)
def test_each_claim_is_open_to_the_student_and_told_truly(rules, players):
    questions = Quiz(3, rules, players).questions
    assert len(questions) == 10
    for question in questions:
        view, claim, odds = question.view, question.claim, dw.odds(question.view)
        assert (view.phase, view.actor, view.events[-1].cards) == ("doubt", 0, None)
        assert (question.textbook, question.coach) == (float(1 - odds.could_hold), odds.bluff)
        matching = [card for card in question.cards if card.rank in (claim.rank, "JK")]
        assert question.bluff == (not len(matching) == len(question.cards) == claim.count)
        assert claim.rank in view.ranks_in_play
        assert question.textbook < 1 or question.bluff


def test_the_textbook_figure_counts_the_short_packs_own_cards():
    first_plays = [
        q for q in Quiz(1, "dubito", 2).questions if not q.view.pile_size - q.claim.count
    ]
    assert first_plays
    for question in first_plays:
        view, claim = question.view, question.claim
        assert question.earlier_events
        assert len(view.hand) + view.hand_sizes[1] + claim.count + len(view.discarded) == 40
        # With two players, every card that is not yours or discarded was the claimer's.
        unseen = 4 - sum(card.rank == claim.rank for card in view.hand)
        assert question.textbook == (unseen < claim.count)


def test_a_pack_whose_games_end_at_the_deal_makes_no_quiz():
    with pytest.raises(dw.DoubtError, match="too small for a quiz"):
        Quiz(1, dw.Rules.preset("dubito", deck_ranks="Q K", deck_suits="H"), 2)


@pytest.mark.parametrize(
    ("quiz", "line"),
    [
        ((1,), "Ada 567E-58VW-AFDK-TS7Y"),
        ((2026,), "Ada EQ7E-58VW-AFDK-TS7Y"),
        ((7, "cheat", 6), "Ada 8TWF-58VW-AFDK-TS7Y"),
        ((3, "one_card", 2), "Ada T1JF-58VW-AFDK-TS7Y"),
        ((5, dw.Rules(count_lies=True), 3), "Ada R1VE-58VW-AFDK-TS7Y"),
    ],
)
def test_a_seed_keeps_its_claims_so_lines_from_an_earlier_release_count(quiz, line):
    (score,) = Quiz(*quiz).results(f"\n{line}\n").leaderboard
    assert (score.name, score.guesses) == ("Ada", GUESSES)


def test_a_line_stays_the_same_from_version_to_version():
    assert QUIZ.code("Ada", GUESSES) == "Ada 567E-58VW-AFDK-TS7Y"


def test_earlier_plays_show_their_cards_but_the_claim_does_not():
    question = QUIZ.questions[6]
    assert "You claim three Nines (A♠ 3♦ 4♦)" in question.earlier_events
    assert question.sentence == f"East claims {question.claim.words}"


def test_answers_are_scored_without_codes():
    results = scored(QUIZ.questions, [Answer("Ada", (0.5,) * 10), Answer("Bo", (0.33,) * 10)])
    assert {score.name: score.brier for score in results.leaderboard}["Ada"] == 0.25
    assert sorted(results.guesses_for(3)) == [0.33, 0.5]


def test_the_leaderboard_is_by_brier_score():
    truth = [int(question.bluff) for question in QUIZ.questions]
    answers = {"wrong": [1 - t for t in truth], "a": ["50%"] * 10, "b": [0.5] * 10, "right": truth}
    results = QUIZ.results(QUIZ.code(name, guesses) for name, guesses in answers.items())
    assert [score[:3] for score in results.leaderboard] == [
        *((1, "right", 0), (2, "a", 0.25), (2, "b", 0.25), (4, "wrong", 1))
    ]
    assert results.class_guesses == (0.5,) * 10
    frame = results.to_frame()
    coach = ((frame.coach - frame.bluff) ** 2).mean()
    assert results.yardsticks["The coach"] == pytest.approx(coach)


def test_names_stay_text():
    lines = [QUIZ.code("<img src=x>", GUESSES), f"<img src=y> {CODE[:-1]}"]
    html = QUIZ.results(lines)._repr_html_()
    assert "<img" not in html
    assert html.count("&lt;img") == 2


def test_without_a_code_nothing_is_given_away():
    results = QUIZ.results("\n\n")
    assert "Bluff" not in results._repr_html_()
    assert "coach" not in repr(results)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: QUIZ.code("Ada", [0.5] * 9), "10 chances"),
        (lambda: QUIZ.code("Ada", [0.5] * 9 + [35]), "Guess 10"),
        (lambda: Quiz("seven"), "seed"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(dw.DoubtError, match=message):
        call()
