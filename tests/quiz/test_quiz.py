import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import doubt_widget as dw
from doubt_widget.classroom.pages import tell
from doubt_widget.classroom.quiz import Quiz, codes
from doubt_widget.classroom.quiz.questions import question_html

QUIZ = Quiz(seed=1)
GUESSES = (0.0, 0.1, 0.25, 0.3, 0.45, 0.5, 0.65, 0.7, 0.95, 1.0)
CODE = QUIZ.code("", GUESSES)
OTHER = QUIZ.code("", [0.5] * 10)


def names(results):
    return sorted(score.name for score in results.leaderboard)


def test_a_seed_gives_the_same_claims_in_another_process():
    script = f"import doubt_widget as dw; print(dw.classroom.Quiz(1).code('', {GUESSES}))"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).split() == [
        CODE.encode()
    ]
    assert Quiz(seed=2).questions[0].view.hand != QUIZ.questions[0].view.hand


@pytest.mark.parametrize(
    ("rules", "players"),
    [("desconfia", 4), ("cheat", 10), ("one_card", 2), (dw.Rules(count_lies=True), 3)],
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


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(0, 20), min_size=10, max_size=10))
def test_a_code_holds_the_guesses(steps):
    guesses = tuple(step / 20 for step in steps)
    (score,) = QUIZ.results(QUIZ.code("Anna Lena", guesses)).leaderboard
    assert (score.name, score.guesses) == ("Anna Lena", guesses)


def test_the_story_shows_cards_with_their_suits():
    assert "You claim three Nines (A♠ 3♦ 4♦). West" in question_html(QUIZ.questions[6], 7)
    (played,) = dw.Game.from_hands(["10H JK 2C", "3C"]).apply(dw.Play("10H JK", "10"))
    assert tell(played, ["10H JK", "Bo"]) == "10H JK claims two Tens (10♥ Joker)."


def test_every_wrong_character_and_every_swap_is_caught():
    right = CODE.replace("-", "")
    wrong = {right[:i] + c + right[i + 1 :] for i in range(12) for c in codes.ALPHABET + "U"}
    wrong |= {right[:i] + right[i + 1] + right[i] + right[i + 2 :] for i in range(11)}
    wrong |= {right[:i] + right[i + 1 :] for i in range(12)}
    results = QUIZ.results(f"Bo {code}" for code in wrong - {right})
    assert (len(results.leaderboard), len(results.problems)) == (0, len(wrong - {right}))


def test_a_mistyped_code_is_named_and_the_rest_count():
    foreign = Quiz(seed=2).code("Di", GUESSES)
    results = QUIZ.results(f"\nAda {CODE}\nBo {CODE[:-1]}\n\nCy {OTHER}\n{foreign}\nEd\n")
    assert names(results) == ["Ada", "Cy"]
    assert [(p.line, p.text[:2]) for p in results.problems] == [(2, "Bo"), (5, "Di"), (6, "Ed")]
    assert "mistyped" in results.problems[0].reason
    assert f"Bo {CODE[:-1]}" in results._repr_html_()


@pytest.mark.parametrize(
    "pasted",
    [
        f"Zoë Ng: {CODE.lower()}.",
        f"\ufeff  Zoë\u00a0Ng \t{CODE.replace('-', ' ')}\r\n",
        f"Zoe\u0308 Ng {CODE.replace('-', '–')}",
        f"Zoë Ng {CODE.replace('-', '')}\u200b",
        f"Zoë Ng {CODE.replace('0', 'O').replace('1', 'l')}",
        f'"Zoë Ng","{CODE}"',
        f"12/25/2026 7:03:34\tZoë Ng\t{CODE}",
        f"[09:41] Zoë Ng ({CODE})",
        f"{CODE} - Zoë Ng",
        f"Zoë Ng\n{CODE}",
        f"Zoë Ng {CODE}\nZoë Ng {CODE}",
        [f"Zoë Ng {CODE}"],
        {"Zoë Ng": CODE},
    ],
)
def test_a_line_counts_however_it_was_pasted(pasted):
    results = QUIZ.results(pasted)
    assert [(score.name, score.guesses) for score in results.leaderboard] == [("Zoë Ng", GUESSES)]
    assert results.problems == ()


def test_a_name_is_kept_as_written_and_a_heading_is_no_name():
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in OTHER)
    assert names(QUIZ.results(f"code\n{CODE}\n№ 8 👩\u200d💻\0 {wide}")) == [
        "Line 2",
        "№ 8 👩\u200d💻",
    ]


def test_several_students_on_a_line_and_two_of_one_name():
    results = QUIZ.results(f"Ada {CODE}, Bo 1234-5678-9ABC, Ada {OTHER}; Cy 1234-5678-9AB")
    assert names(results) == ["Ada", "Ada (2)"]
    assert [problem.text for problem in results.problems] == [
        "Bo 1234-5678-9ABC",
        "Cy 1234-5678-9AB",
    ]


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
    html = QUIZ.results(f"<img src=x> {CODE}\n<img src=y>")._repr_html_()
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
        (lambda: QUIZ.results(None), "as text"),
        (lambda: QUIZ.results("x" * 300_000), "over 200,000"),
        (lambda: Quiz("seven"), "seed"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(dw.DoubtError, match=message):
        call()
