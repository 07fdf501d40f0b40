import pytest
from hypothesis import given, settings
from matplotlib.figure import Figure

import doubt_widget as dw
from doubt_widget.bots.game_loop import play_out
from doubt_widget.bots.review.grading import count_decisions
from doubt_widget.engine import JOKER
from tests.variants import games


def believed(cards, names=None):
    """Seat 1 believes a claim of two Nines that was made with `cards`."""
    hands = ["AC 2C 3C 4C", "5C 5D 6C 7C", "8C 8D JC KC"]
    game = dw.Game.from_hands(hands, "cheat", pile=cards, claim=dw.Claim(0, 9, 2), names=names)
    game.apply(dw.Accept())
    game.apply(dw.Accept())
    return game


def test_a_grade_does_not_depend_on_hidden_cards_and_shows_none():
    truth, bluff = (dw.review(believed(cards), seat=1).decisions for cards in ("9C 9D", "QS QH"))
    assert truth.equals(bluff)
    assert bluff["truth"].isna().tolist() == [True]


def test_throwing_away_a_win_is_a_mistake_that_can_be_retried():
    game = dw.Game.from_hands(
        ["7S 7H", "2C", "3C"], "cheat", pile="6C", claim=dw.Claim(2, 6, 1), turn=0
    )
    game.apply(dw.Play("7S"))
    (grade,) = dw.review(game, seat=0).worst()
    assert (grade.verdict, grade.better) == ("mistake", "Play 7H 7S as two Sevens")
    assert grade.chance == 1
    assert dw.Table(game=grade.position).view.hand == (dw.Card("7H"), dw.Card("7S"))


def test_passing_up_a_true_last_play_is_a_fault_however_small_the_loss():
    game = dw.Game.from_hands(["7S 7H", "8C 8D"], turn=0)
    game.apply(dw.Play("7S", "7"))
    grade = dw.review(game, seat=0).grades[0]._replace(loss=0.0)
    assert grade.verdict == "inaccuracy"
    assert "true last play" in grade.note


def test_either_of_two_true_last_plays_is_no_fault():
    for rank in ("7", "8"):
        game = dw.Game.from_hands([[JOKER], "8C 8D"], turn=0)
        game.apply(dw.Play([JOKER], rank))
        assert not dw.review(game, seat=0).worst()


@pytest.mark.parametrize("rules", ["desconfia", "cheat"])
def test_believing_a_last_play_is_a_mistake_however_small_the_loss(rules):
    hands = ["", "2C 3C 4C 5C 6C 7C 8C 10C JC QC", "KC"]
    game = dw.Game.from_hands(hands, rules, pile="9D", claim=dw.Claim(0, 9, 1))
    game.apply(dw.Accept())
    (grade,) = dw.review(game, seat=1).grades
    assert (grade.verdict, grade._replace(loss=0.0).verdict) == ("mistake", "mistake")
    assert "last play" in grade.on_screen().note


def test_a_grade_says_who_took_the_pile():
    game = dw.Game.from_hands(["AS 7H", "2C", "3C"], "cheat", names=["Ana", "Bo", "Cy"])
    game.apply(dw.Play("7H"))
    game.apply(dw.Doubt())
    (grade,) = dw.review(game, seat=1).grades
    assert grade.truth == "It was 7H: a bluff. Ana took 1 card."
    assert grade.on_screen().truth == "It was 7♥: a bluff. Ana took 1 card."


def test_a_loss_within_the_noise_is_no_fault():
    grade = dw.review(believed("9C 9D"), 1).grades[0]._replace(best=dw.Doubt(), loss=0.2)
    assert grade._replace(noise=0.21).verdict == "fine"
    assert grade._replace(noise=0.19).verdict == "mistake"
    assert grade._replace(loss=0.05, noise=0.04).verdict == "inaccuracy"


def test_a_weaker_bot_loses_more_a_decision():
    def loss(bot):
        played = (play_out(dw.Game(seed=n), [bot, *["counter"] * 3], seed=n) for n in range(3))
        return sum(dw.review(game).mean_loss for game in played)

    assert loss("random") > loss("counter") > loss("expert")


def test_a_finished_game_gives_a_table_a_chart_and_the_truth():
    game = dw.Game(seed=3, names=["A", "B", "C", "<b>D</b>"])
    review = dw.review(play_out(game, ["random", *["counter"] * 3], seed=1), seat=0)
    table = review.decisions
    assert len(table) == count_decisions(game, 0) == len(review.positions)
    assert table["truth"].str.match(r"It was .*: (a bluff|the truth)\.").all()
    assert list(review.plot(Figure().subplots()).lines[0].get_ydata()) == table["chance"].tolist()
    assert review.worst()
    assert "<b>D" not in review._repr_html_()


@settings(max_examples=10)
@given(games)
def test_any_variant_can_be_reviewed(game):
    start = game.at(min(len(game.actions), 12))
    review = dw.review(start, seat=1)
    assert all(0 <= grade.loss <= 1 and grade.position.actor == 1 for grade in review.grades)
    assert len(review.decisions) == count_decisions(start, 1)


def test_bad_input_is_refused():
    with pytest.raises(dw.DoubtError, match="from 0 to 3"):
        dw.review(dw.Game(), seat=4)
    with pytest.raises(dw.DoubtError, match="Pass a Game"):
        dw.review(dw.Game().view(0))


@pytest.mark.parametrize(("ending", "aim"), [("first_out", "winning"), ("last_loses", "a rival")])
def test_a_review_names_its_chance_and_a_lost_game_has_none(ending, aim):
    rules = dw.Rules(deck_ranks="J Q", deck_suits="CD", jokers=0, ending=ending)
    game = dw.Game.from_hands(["JC JD", "QC QD"], rules, turn=0)
    game.apply(dw.Play("JC JD", "J"))
    game.apply(dw.Accept())
    review = dw.review(game, seat=1)
    assert aim in review.measure
    assert review.grades[0].chance == 0
