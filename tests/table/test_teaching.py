"""The coach, guess first, hints and the review."""

from itertools import count

import pytest

import doubt_widget as dw
from doubt_widget.bots.review import grading
from doubt_widget.series.series import MOST_EARLIER
from doubt_widget.text import percent
from tests.match.helpers import BELIEVERS, believer, claimed_by, click_through, do, send
from tests.table.helpers import table_of


def test_the_coach_gives_the_odds_of_the_claim_on_screen():
    table = table_of(BELIEVERS, position=claimed_by(3))
    assert table.state["coach"] is None
    table.coach = True
    advice, odds = table.state["coach"]["claim"], dw.odds(table.view)
    assert table.odds.bluff == odds.bluff == pytest.approx(advice["bluff"]["value"], abs=0.001)
    assert advice["doubt"]["pays"] == (odds.cost.verdict == "doubt")
    assert advice["steps"][0]["title"] == "Could they hold it?"
    assert advice["steps"][-1] == {
        "title": "What is East’s record?",
        "text": str(odds.record),
        "bayes": False,
    }
    assert [step["title"] for step in advice["steps"] if step["bayes"]] == ["What does Bayes say?"]
    brief = [advice["bayes"]["columns"][index] for index in advice["bayes"]["brief"]]
    assert brief == ["Held", "Prior", "Likelihood", "Posterior"]
    assert {len(row) for row in advice["bayes"]["rows"]} == {len(advice["bayes"]["columns"])}


def test_the_risk_of_a_selected_play_is_a_question_that_changes_nothing():
    table = table_of(BELIEVERS, position=claimed_by(3), coach=True)
    state, risk = table.state, table.risk(dw.Play("7S QH", "2"))
    shown = do(table, "risk", cards=["7S", "QH"], rank="2")["risk"]
    doubted = {"value": round(risk.doubted, 3), "text": percent(risk.doubted)}
    assert shown == {"doubted": doubted, "bluff": True, "text": str(risk)}
    assert not do(table, "risk", cards=["2S"], rank="2")["risk"]["bluff"]
    assert table.state == state


def test_a_guess_comes_before_the_coach_and_the_answer():
    table = table_of(BELIEVERS, position=claimed_by(3), coach=True, guess_first=True)
    state = table.state
    assert state["guess"]["asking"]
    assert state["turn"] is state["coach"]["claim"] is None
    assert send(table, "doubt")["error"]
    coach = table.odds.bluff
    do(table, "guess", chance=0.75)
    assert table.state["coach"]["claim"]
    assert table.state["guess"]["last"]["bluff"] is table.state["guess"]["brier"] is None
    with pytest.raises(dw.DoubtError, match="yet to be guessed"):
        table.guess(0.9)
    do(table, "doubt")
    panel = table.state["guess"]
    assert panel["last"]["bluff"] is True
    assert panel["brier"] == {"yours": "0.062", "coach": f"{(1 - coach) ** 2:.3f}"}


def test_guesses_at_claims_that_stood_are_scored_at_the_end():
    table = table_of(["human", believer], hands=["AS 3S 5S 7S", "2C 9C 6C"], guess_first=True)
    assert table.guesses().empty
    table.act(dw.Play("AS"))
    for chance, answer in [(0.1, dw.Play("3S")), (0.7, dw.Play("5S")), (None, dw.Accept())]:
        table.run()
        table.guess(chance)
        assert table.guesses()["bluff"].isna().all()
        table.act(answer)
    guesses = table.guesses()
    assert guesses[["claimer", "claim", "guess", "bluff"]].to_numpy().tolist() == [
        ["West", "one Two", 0.1, False],
        ["West", "one Four", 0.7, True],
    ]
    assert table.state["guess"]["brier"]["yours"] == "0.050"
    bins = table.state["guess"]["calibration"]["yours"]
    shown = [(part["said"]["text"], part["happened"]["text"], part["count"]) for part in bins]
    assert shown == [("10%", "0%", 1), ("70%", "100%", 1)]


def test_a_hint_is_the_experts_move_and_lasts_for_one_position():
    table = dw.Table("cheat", seed=1)
    do(table, "hint")
    shown, hint = table.state["hint"], dw.bots.hint(table.view)
    assert table.hint() == hint
    cards = [table.state["hand"][index] for index in shown["cards"]]
    assert dw.Play(cards, shown["rank"], shown["count"]) == hint.action
    assert shown["text"].startswith("Play ")
    assert shown["reason"]
    assert hint.reason.lower().endswith(shown["reason"].lower())
    table.act(hint.action)
    assert table.state["hint"] is None
    with pytest.raises(dw.DoubtError, match="no decision"):
        table.hint()


def lost_by_believing():
    """You believe a last play that your own four Kings prove to be a lie."""
    hands = ["KC KD KH KS", ""]
    table = table_of(["human", believer], hands=hands, position=claimed_by(1, "6C", "K"))
    table.act(dw.Accept())
    return table


def test_a_review_is_graded_one_decision_at_a_time():
    table = click_through(dw.Table(seats=["human", "honest"], seed=1, hand_size=3))
    do(table, "review")
    total = table.state["review"]["total"]
    for done in range(total):
        assert table.state["review"]["done"] == done
        do(table, "grade")
    review = dw.review(table.game, 0, progress=False)
    assert table.state["review"]["summary"] == review.summary() == table.review().summary()
    assert [move for move, _, _ in table.state["review"]["chart"]] == list(review.decisions["move"])
    do(table, "close_review")
    assert table.state["review"] is None


def test_the_worst_moment_can_be_read_and_retried():
    table = lost_by_believing()
    (grade,) = table.review().worst()
    (shown,) = table.state["review"]["worst"]
    assert (shown["verdict"], shown["yours"], shown["better"]) == (
        "mistake",
        "Your move: Believe",
        "Doubt",
    )
    assert shown["title"].startswith("Mistake at move 0, costing about ")
    assert "6♣" in shown["truth"]
    table.seek(grade.move)
    assert table.state["review"]["current"] == shown
    do(table, "play_on", move=grade.move)
    do(table, "doubt")
    assert table.state["reveal"]["verdict"] == "Bluff!"
    assert table.state["can"]["restore"] == "Back to the review"
    table.restore()
    assert table.state["review"]["worst"] == [shown]


def test_a_review_says_whose_it_is():
    table = lost_by_believing()
    table.review()
    assert table.state["review"]["title"] == "Your play"
    table.view_from(1)
    table.review()
    table.view_from(0)
    assert table.state["review"]["title"] == "West’s play"


def test_retrying_a_bots_decision_gives_you_its_seat():
    table = table_of([believer, believer], hands=["AS 2S", "3S"])
    table.run()
    table.view_from(1)
    table.play_on(table.review().grades[0].move)
    assert table.seats == (believer, "human")
    assert table.state["turn"]["doubt"]["seats"] == [1]


def test_the_review_of_an_unfinished_game_hides_what_is_hidden():
    table = table_of(BELIEVERS, position=claimed_by(3))
    table.act(dw.Play("2S"))
    assert table.review().grades[0].truth is None
    table.seek(0)
    assert table.state["review"]["current"]["truth"] is None
    table.seek(None)
    table.step()
    assert table.state["review"] is None


def test_an_interrupted_review_goes_on_to_the_last_decision(monkeypatch):
    table = click_through(dw.Table(seats=["human", "honest"], seed=1, hand_size=3))
    whole, real, calls = dw.review(table.game, 0, progress=False), grading._grade, count()

    def interrupted(*arguments):
        if next(calls) == 1:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(grading, "_grade", interrupted)
    with pytest.raises(KeyboardInterrupt):
        table.review()
    assert table.review().decisions.equals(whole.decisions)


def test_guesses_join_the_history_and_say_who_guessed():
    table = click_through(dw.Table(seed=1, guess_first=True), 10)
    table.new_game(names=["Ana", "Bo", "Cy"], hand_size=4)
    click_through(table)
    guesses = table.guesses()
    joined = guesses.merge(table.history(), on=["game", "play"], suffixes=("", "_played"))
    assert len(joined) == (guesses["game"] == 1).sum() > 0
    assert list(joined["claimer"]) == list(joined["bot"])
    assert list(joined["bluff"]) == list(joined["bluff_played"])
    assert set(zip(joined["seat"], joined["name"], strict=True)) == {(0, "Ana")}


def test_the_guesses_of_an_abandoned_game_are_scored_but_not_while_a_copy_goes_on():
    table = table_of(BELIEVERS, position=claimed_by(3), guess_first=True)
    table.guess(0.9)
    assert list(table.guesses()["play"]) == list(table.history()["play"]) == [0]
    assert dw.Table.resume().guesses().equals(table.guesses())
    table.play_on(0)
    assert table.guesses()["bluff"].isna().all()
    table.new_game()
    assert list(table.guesses()["bluff"]) == [True]
    table.restore(2)
    assert (table.state["guess"]["made"], table.state["guess"]["scored"]) == (1, 0)


def test_the_screen_scores_an_abandoned_game_only_once_it_cannot_be_brought_back():
    table = table_of(BELIEVERS, position=claimed_by(3), guess_first=True)
    table.guess(0.9)
    for seed in range(MOST_EARLIER):
        table.new_game(seed=seed, seats=BELIEVERS, dealer=0)
        panel = table.state["guess"]
        assert (panel["made"], panel["scored"]) == (1, 0)
        assert panel["last"]["bluff"] is panel["brier"] is None
        table.game.apply(believer(table.game.view(table.game.actor), None))
    table.new_game()
    assert (table.state["guess"]["scored"], table.state["guess"]["last"]["bluff"]) == (1, True)


def test_an_undone_claim_is_scored_once():
    table = table_of(["human", believer], hands=["AS 3S 5S", "2C 9C 6C"], guess_first=True)
    for chance in (0.1, 0.7):
        table.act(dw.Play("AS"))
        table.run()
        table.guess(chance)
        table.act(dw.Doubt())
        assert list(table.guesses()["guess"]) == [chance]
        assert table.state["guess"]["scored"] == 1
        table.undo()
        assert not table.state["guess"]["asking"]
        table.undo()
