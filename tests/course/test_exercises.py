from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from inspect import getsource

import numpy as np
import pytest

import doubt_widget as dw
from doubt_widget.classroom import Lesson
from doubt_widget.classroom.course.exercises import Amount, Chance, Choice, Count, Formula, Task
from doubt_widget.classroom.course.lessons import lesson6_testing_bots
from doubt_widget.text.typed_numbers import read_every_way, read_number


def exercises(*kinds):
    found = [
        pytest.param(exercise, id=f"{lesson}.{number}")
        for lesson in range(1, 9)
        for number, exercise in enumerate(Lesson(lesson)._exercises, 1)
        if not kinds or isinstance(exercise, kinds)
    ]
    return pytest.mark.parametrize("exercise", found)


@pytest.mark.parametrize(
    "written",
    [
        *(0.35, Fraction(7, 20), Decimal("0.35"), np.float64(0.35)),
        *("35%", " 35 % ", "35 per cent", "３５％", "35,0%", "0.35", ".35", "0,35", "0,350"),
        *("7/20", "7 / 20", "7 in 20", "35 out of 100", "350 in 1,000", "3.5e-1", "+0.35"),
    ],
)
def test_a_number_is_read_however_it_is_written(written):
    assert read_number(written) == Fraction(7, 20)


@pytest.mark.parametrize(
    ("written", "number"),
    [
        ("8,122,425,444", 8122425444),
        ("1 600 games", 1600),
        ("3 Kings", 3),
        ("-1.5 points", Fraction(-3, 2)),
        ("±4.2 percentage points", Fraction(42, 1000)),
        ("−1.5", Fraction(-3, 2)),
        ("-1 1/2", Fraction(-3, 2)),
        ("1½", Fraction(3, 2)),
        ("⅓", Fraction(1, 3)),
        (np.int64(3), 3),
    ],
)
def test_other_ways_to_write_a_number(written, number):
    assert read_number(written) == number


@pytest.mark.parametrize(
    "written",
    ["", "%", "a third", "1/0", "1e999999999", "9" * 10_000, True, float("nan"), [1], (0, 35), 1j],
    ids=lambda written: repr(written)[:20],
)
def test_what_is_no_number_is_refused(written):
    with pytest.raises(dw.DoubtError, match="is not a number"):
        read_number(written)


@pytest.mark.parametrize(
    ("written", "numbers"),
    [("1,600", ["1600", "1.6"]), ("1.600", ["1.6", "1600"]), ("1.234,5", ["1234.5"])],
)
def test_a_number_that_may_be_read_two_ways_is(written, numbers):
    assert read_every_way(written) == [Fraction(number) for number in numbers]


@exercises()
def test_a_blank_is_an_invitation_and_nonsense_is_wrong(exercise):
    assert exercise.check(...).status == "blank"
    for nonsense in (None, "banana", [], object(), -12345, lambda *_: -12345, lambda *_: 1 / 0):
        assert exercise.check(nonsense).status == "wrong"


@exercises(Amount, Choice, Formula)
def test_each_usual_mistake_gets_its_own_hint(exercise):
    assert exercise.check(exercise.answer)
    assert exercise.mistakes
    for mistake, hint in exercise.mistakes.items():
        feedback = exercise.check(mistake)
        assert (feedback.status, feedback.text) == ("wrong", hint)


@exercises(Amount)
def test_any_form_of_the_answer_is_right_and_its_neighbours_are_not(exercise):
    exact = Fraction(exercise.answer)
    forms = [exact, str(exact), float(exact), round(float(exact), 2), f"{float(exact):.3f}"]
    if isinstance(exercise, Chance):
        forms += [f"{float(exact):.0%}", f"{float(exact):.1%}".replace(".", ",")]
    assert [form for form in forms if not exercise.check(form)] == []
    step = {Chance: Fraction(1, 100), Count: 1}.get(type(exercise), Fraction(1, 10))
    assert not exercise.check(exact + step)
    assert not exercise.check(exact - step)


@exercises(Choice)
def test_a_choice_ignores_case_and_brackets(exercise):
    assert exercise.check(f" ({exercise.answer.upper()}) ")


def test_slips_of_notation_are_explained():
    lesson = Lesson(1)
    assert '"35%"' in lesson.check(1, 33).text
    assert "comma" in lesson.check(1, (0, 33)).text
    assert "close" in lesson.check(1, 0.34).text
    assert "no brackets" in lesson.check(3, 0.2).text
    assert "return" in lesson.check(3, lambda *_: None).text
    assert "ZeroDivisionError" in lesson.check(3, lambda *_: 1 / 0).text
    assert "(2, 3, 2, 6) gave 0.5, and should give 0.2" in lesson.check(3, lambda *_: 0.5).text


def test_an_answer_that_is_only_rounded_too_far_is_told_so():
    lesson = Lesson(1)
    for feedback in (lesson.check(1, 0.3), lesson.check(2, 2.31e9)):
        assert (feedback.status, feedback.text[:13]) == ("wrong", "That is close")
    assert "close" not in lesson.check(1, 0.4).text
    assert "one deck" in lesson.check(6, "25.3%").text


def test_the_plain_share_is_told_what_it_lacks():
    assert "plain share" in Lesson(4).check(2, lambda bluffs, reveals: bluffs / reveals).text


def test_lesson_one_asks_about_an_ace_that_a_doubt_does_not_reveal():
    assert "Ace of Clubs" in Lesson(1).hint(1).text
    assert dw.Card("AC") not in Lesson(1).position().pile


def test_a_function_that_returns_no_number_is_not_told_how_to_write_one():
    feedback = Lesson(7).check(4, lambda text: dw.Game.from_json(text).at(20).pile)
    assert feedback.text == "<lambda>(…) gave (6S,), and should give one number."


def test_nearly_impossible_is_not_impossible():
    assert not Lesson(2).check(1, 0.001)


def test_a_function_that_spoils_its_argument_does_not_spoil_the_exercise():
    lesson = Lesson(7)

    def caught(events):
        return sum(event.kind == "revealed" and not event.truthful for event in events)

    assert not lesson.check(2, lambda events: events.clear() or 0)
    assert not lesson.check(2, lambda events: 0)
    assert lesson.check(2, caught)


def held(view):
    return sum(card.rank == view.claim.rank for card in view.hand)


def meek(view, rng):
    return dw.Accept() if view.phase == "doubt" else dw.Play(view.hand[:1], view.ranks[0])


TASKS = {
    (6, 1): [
        (lambda view: held(view) + view.claim.count >= 4, "should give False"),
        (lambda view: held(view) >= 3, "should give False"),
        (lambda view: view.claim.count > 4, "should give True"),
        (lambda view: dw.Doubt(), "True or False"),
    ],
    (6, 6): [
        (meek, "not ahead yet"),
        (lambda view, rng: dw.Doubt(), "illegal"),
        ("counter", "of your own"),
    ],
    (6, 7): [(lambda view, rng: dw.Doubt(), "Finish exercise 6"), (meek, "There is no bot.py")],
    (7, 1): [
        (dw.Play("AC AH"), "the truth"),
        (dw.Play("AC 7S"), "both of your Aces"),
        (dw.Play("AC AH AS"), "AS"),
    ],
}


def test_every_open_task_has_wrong_answers_to_try():
    assert set(TASKS) == {
        (lesson, number)
        for lesson in range(1, 9)
        for number, exercise in enumerate(Lesson(lesson)._exercises, 1)
        if isinstance(exercise, Task)
    }


@pytest.mark.parametrize(("lesson", "number"), TASKS)
def test_an_open_task_says_what_is_wrong(lesson, number):
    for answer, words in TASKS[lesson, number]:
        feedback = Lesson(lesson).check(number, answer)
        assert feedback.status == "wrong"
        assert words in feedback.text


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("import doubt_widget as dw\n{meek}\nmy_bot = meek", "right", "Hand it in"),
        ("{meek}\nmy_bot = meek", "wrong", "name 'dw' is not defined. Add any function"),
        ("{meek}", "wrong", "has no my_bot"),
        ("import absent", "wrong", "raised ModuleNotFoundError"),
        ("import doubt_widget as dw\nmy_bot = dw.bots.get('honest')", "wrong", "plays differently"),
    ],
)
def test_the_file_to_hand_in_must_play_as_the_notebooks_bot(
    tmp_path, monkeypatch, text, status, words
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lesson6_testing_bots, "COMPARED_GAMES", 2)
    (tmp_path / "bot.py").write_text(text.format(meek=getsource(meek)))
    feedback = Lesson(6).check(7, meek)
    assert (feedback.status, words in feedback.text) == (status, True)


@pytest.mark.parametrize(
    ("written", "status", "words"),
    [
        (lambda share: round(share, 2), "right", "starts at a half"),
        (lambda share: round(share, 3), "right", "starts at a half"),
        (lambda share: f"{share:.0%}", "right", "starts at a half"),
        (lambda share: round(share, 1), "wrong", "rounded too far"),
        (round, "wrong", "rounded too far"),
        (lambda share: round(100 * share), "wrong", "right as a percentage"),
        (lambda share: round(share, 2) + 0.01, "wrong", "Add the imagined bluff"),
        (lambda share: share ^ 1, "wrong", "writes a power with **"),
    ],
)
def test_a_right_function_is_not_told_to_add_what_it_adds(written, status, words):
    feedback = Lesson(4).check(2, lambda bluffs, reveals: written((bluffs + 1) / (reveals + 2)))
    assert (feedback.status, words in feedback.text) == (status, True)


def test_a_rounded_mistake_gets_the_hint_for_that_mistake():
    feedback = Lesson(4).check(2, lambda bluffs, reveals: round((bluffs + 1) / (reveals + 1), 2))
    assert "two more reveals" in feedback.text


def test_a_lesson_keeps_the_score_of_the_latest_answers():
    lesson = Lesson(1)
    lesson.check(1, "1/3")
    lesson.check(4, 3)
    lesson.check(4, 2)
    assert repr(lesson) == "Lesson 1: 1 of 6 exercises right. Still open: 2, 3, 4, 5, 6."
    assert "39 places" in lesson.hint(1).text
    assert lesson.position() is not lesson.position()


def test_a_lesson_or_exercise_that_does_not_exist_is_named():
    with pytest.raises(dw.DoubtError, match="from 1 to 8, not 9"):
        Lesson(9)
    with pytest.raises(dw.DoubtError, match="from 1 to 6, not 0"):
        Lesson(1).check(0, 1)


def test_an_answer_stays_text_in_the_feedback():
    assert "<script>" not in Lesson(1).check(1, "<script>")._repr_html_()


def test_every_name_of_the_classroom_can_be_had():
    classroom = import_module("doubt_widget.classroom")
    assert all(callable(getattr(classroom, name)) for name in classroom.__all__)
