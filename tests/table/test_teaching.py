"""The coach, guess first, hints and the review."""

from random import Random

import pytest

import doubt_widget as dw
from tests.table.helpers import BELIEVERS, believer, claimed_by, click_through, do, send, table_of


def test_the_coach_gives_the_odds_of_the_claim_on_screen():
    table = table_of(BELIEVERS, position=claimed_by(3))
    assert table.state["coach"] is None
    table.coach = True
    advice, odds = table.state["coach"]["claim"], dw.odds(table.view)
    assert table.odds.bluff == odds.bluff == pytest.approx(advice["bluff"], abs=0.001)
    assert advice["doubt"]["pays"] == odds.cost.should_doubt
    assert advice["steps"][0]["title"] == "Could they hold it?"
    assert advice["steps"][-1] == {"title": "What is East’s record?", "text": str(odds.record)}
    assert {len(row) for row in advice["bayes"]["rows"]} == {len(advice["bayes"]["columns"])}


def test_the_coach_knows_a_certain_lie():
    hands = ["KC KD KH", "2C", "3C", "4C"]
    table = table_of(BELIEVERS, hands=hands, position=claimed_by(3, "KS 5C", "K"), coach=True)
    advice = table.state["coach"]["claim"]
    assert (advice["proof"], advice["bluff"], advice["doubt"]["pays"]) == ("lie", 1, True)


def test_the_grid_counts_the_cards_that_were_seen_to_move():
    table = table_of(BELIEVERS, position=claimed_by(3), coach=True)
    table.act(dw.Doubt())
    grid = table.state["coach"]["grid"]
    sixes = {row["place"]: row["counts"][grid["ranks"].index("6")] for row in grid["rows"]}
    assert {place: count for place, count in sixes.items() if count} == {"East": 1, "Unknown": 3}


def test_in_cheat_the_coach_lists_the_ranks_to_come_whatever_is_doubted():
    table = dw.Table("cheat", seed=1, coach=True)
    upcoming = [entry["rank"] for entry in table.state["coach"]["upcoming"]]
    assert upcoming == ["A", "5", "9", "K", "4", "8"]
    rng, bot = Random(0), dw.bots.get("random")
    while table.game.plays < 12:
        table.game.apply(bot(table.game.view(table.game.actor), rng))
        made = (table.game.plays + 3) // 4
        assert table.state["coach"]["upcoming"][0]["rank"] == upcoming[made]
    assert dw.Table(coach=True).state["coach"]["upcoming"] == []


def test_the_risk_of_a_selected_play_is_a_question_that_changes_nothing():
    table = table_of(BELIEVERS, position=claimed_by(3), coach=True)
    state, risk = table.state, table.risk(dw.Play("7S QH", "2"))
    shown = do(table, "risk", cards=["7S", "QH"], rank="2")["risk"]
    assert shown == {"doubted": round(risk.doubted, 3), "bluff": True, "text": str(risk)}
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
    assert panel["brier"] == pytest.approx({"yours": 0.0625, "coach": (1 - coach) ** 2}, abs=0.001)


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
    assert table.state["guess"]["brier"]["yours"] == 0.05
    assert table.state["guess"]["calibration"]["yours"] == [
        {"said": 0.1, "happened": 0, "count": 1},
        {"said": 0.7, "happened": 1, "count": 1},
    ]


def test_a_class_that_watches_bots_guesses_too():
    table = table_of([believer] * 4, position={"turn": 1}, guess_first=True)
    do(table, "step", manual=True)
    assert table.state["guess"]["asking"]
    do(table, "step", manual=True)
    assert table.game.plays == 1
    do(table, "guess", chance=0.5)
    do(table, "step")
    assert table.game.plays == 2


def test_a_hint_is_the_experts_move_and_lasts_for_one_position():
    table = dw.Table("cheat", seed=1)
    do(table, "hint")
    shown, hint = table.state["hint"], dw.bots.hint(table.view)
    assert table.hint() == hint
    cards = [table.state["hand"][index] for index in shown["cards"]]
    assert dw.Play(cards, shown["rank"], shown["count"]) == hint.action
    assert shown["text"].startswith("Play ")
    assert shown["reason"]
    assert hint.reason.endswith(shown["reason"])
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
    assert (shown["verdict"], shown["yours"], shown["better"]) == ("mistake", "Believe", "Doubt")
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
    assert table.state["review"]["whose"] == "Your"
    table.view_from(1)
    table.review()
    table.view_from(0)
    assert table.state["review"]["whose"] == "West’s"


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


def test_the_coach_does_not_urge_a_doubt_on_a_seat_that_has_no_say():
    hands = ["KC KD KH", "3S", "4S", "5S"]
    rules, position = dw.Rules(jokers=0), claimed_by(1, "KS 9D", "K")
    advice = table_of(BELIEVERS, rules, hands, position=position, coach=True).state["coach"][
        "claim"
    ]
    assert advice["proof"] == "lie"
    assert advice["doubt"] == {
        "pays": False,
        "break_even": None,
        "text": "You have no say in this claim now.",
    }
