"""The coach and guess first."""

from random import Random

import pytest

import doubt_widget as dw
from tests.match.helpers import (
    BELIEVERS,
    believer,
    claimed_by,
    dealt,
    do,
    next_intent,
    screen_of,
)


def test_the_coach_knows_a_certain_lie():
    hands = ["KC KD KH", "2C", "3C", "4C"]
    screen = screen_of(BELIEVERS, hands=hands, position=claimed_by(3, "KS 5C", "K"), coach=True)
    advice = screen.state["coach"]["claim"]
    assert (advice["proof"], advice["bluff"]["text"], advice["doubt"]["pays"]) == (
        "lie",
        "100%",
        True,
    )


def test_the_grid_counts_the_cards_that_were_seen_to_move():
    screen = screen_of(BELIEVERS, position=claimed_by(3), coach=True)
    screen.match.act(dw.Doubt())
    grid = screen.state["coach"]["grid"]
    sixes = {row["place"]: row["counts"][grid["ranks"].index("6")] for row in grid["rows"]}
    assert {place: count for place, count in sixes.items() if count} == {"East": 1, "Unknown": 3}


def test_in_cheat_the_coach_lists_the_ranks_to_come_whatever_is_doubted():
    screen = dealt("cheat", seed=1, coach=True)
    upcoming = [entry["rank"] for entry in screen.state["coach"]["upcoming"]]
    assert upcoming == ["A", "5", "9", "K", "4", "8"]
    rng, bot = Random(0), dw.bots.get("random")
    while screen.game.plays < 12:
        screen.game.apply(bot(screen.game.view(screen.game.actor), rng))
        made = (screen.game.plays + 3) // 4
        assert screen.state["coach"]["upcoming"][0]["rank"] == upcoming[made]
    assert dealt(coach=True).state["coach"]["upcoming"] == []


def test_a_class_that_watches_bots_guesses_too():
    screen = screen_of([believer] * 4, position={"turn": 1}, guess_first=True)
    do(screen, "step", manual=True)
    assert screen.state["guess"]["asking"]
    do(screen, "step", manual=True)
    assert screen.game.plays == 1
    do(screen, "guess", chance=0.5)
    do(screen, "step")
    assert screen.game.plays == 2


def test_the_coach_does_not_urge_a_doubt_on_a_seat_that_has_no_say():
    hands = ["KC KD KH", "3S", "4S", "5S"]
    rules, position = dw.Rules(jokers=0), claimed_by(1, "KS 9D", "K")
    advice = screen_of(BELIEVERS, rules, hands, position=position, coach=True).state["coach"][
        "claim"
    ]
    assert advice["proof"] == "lie"
    assert advice["doubt"] == {
        "title": "Not yours to doubt",
        "pays": False,
        "working": [],
        "text": "You have no say in this claim now.",
    }


@pytest.mark.parametrize("seed", [8, 25])
def test_the_big_figure_is_the_one_in_the_coachs_sentences(seed):
    screen, rng, checked = dealt(seed=seed, coach=True), Random(seed), 0
    while checked < 8 and not screen.match.is_over:
        state = screen.state
        advice = state["coach"]["claim"]
        if advice and not advice["proof"]:
            checked += 1
            assert any(advice["bluff"]["text"] in step["text"] for step in advice["steps"])
        do(screen, **next_intent(state, rng))
    assert checked
