"""What a timed match records and says when people are slow, gone, new, or call out of turn."""

import pytest

import doubt_widget as dw
from doubt_widget.match import Role, Settings
from doubt_widget.match.timed_match import REVEAL_BEATS
from tests.match.helpers import Screen, believer, claimed_by, deliver, do, doubter, send
from tests.match.test_viewers import answer, three_players


def made(match):
    return [(d.seat, d.kind, d.by, d.seconds) for d in match.decisions]


def heard(match):
    return [(e.kind, e.seat) for e in match.game.events if e.kind in ("accepted", "doubted")]


def test_only_one_who_is_there_times_out_and_a_stand_in_judges_for_the_others():
    match, clock, _ = three_players(claimed_by(3), stand_in=doubter)
    match.attend(connected={0}, absent={2})  # Seat 1 has only just dropped.
    clock.pass_time(match, 5)
    assert made(match) == [
        (2, "doubt", "stand_in", None),
        (0, "believe", "timeout", None),
        (1, "doubt", "stand_in", None),
    ]


def test_seconds_leave_out_a_reveal_a_pause_and_a_lost_connection():
    match, clock, (ana, _, _) = three_players(claimed_by(3))
    match.answer({0: True, 1: False, 2: False})
    clock.pass_time(match, REVEAL_BEATS + 2)
    match.pause()
    clock.pass_time(match, 100)
    match.pause(False)
    match.attend(connected={1, 2}, absent=())
    clock.pass_time(match, 2)
    match.attend(connected={0, 1, 2}, absent=())
    clock.pass_time(match, 1)
    do(ana, "play", cards=["2S"])
    assert made(match)[-1] == (0, "play", "person", 3)


def test_seconds_leave_out_the_moment_in_which_a_phone_refuses_a_late_tap():
    match, clock, (ana, _, _) = three_players(claimed_by(3))
    clock.pass_time(match, 5 + 4)
    do(ana, "play", cards=["2S"])
    assert made(match)[-1] == (0, "play", "person", 2.5)


def test_a_play_that_implies_believing_took_as_long_as_the_belief():
    match, clock, (ana, _, _) = three_players(claimed_by(3), "desconfia")
    clock.pass_time(match, 2)
    do(ana, "play", cards=["AS"])
    assert made(match) == [(0, "believe", "person", 2), (0, "play", "person", 2)]


def test_a_beginner_has_more_time_for_the_first_decisions_only():
    hands = ["AS 2S 3S 7S QH", "AC 2C 8C 8D"]
    match, clock, (ana,) = three_players(
        {},
        hands=[*hands, "AD 3D 9D KD", "AH 4H 5H KH"],
        seats=["human", *[believer] * 3],
        beginners={0},
    )
    limits = {"play": [], "doubt": []}
    while len(limits["play"]) < 3:
        if turn := ana.state["turn"]:
            limits[match.game.phase].append(ana.state["seconds_left"])
            match.act(dw.Accept() if turn["doubt"] else dw.Play(match.game.hands[0][:1]))
            match.skip_accepts()
        else:
            clock.pass_time(match, match.deadline - clock.now)
    assert (limits["play"], limits["doubt"][:3]) == ([35, 35, 20], [20, 20, 5])


def test_the_one_person_who_is_asked_is_named_and_lit():
    _, _, (_, bo, _) = three_players(claimed_by(3), "desconfia")
    assert (bo.state["status"], bo.state["actor"]) == ("Waiting for Ana", 0)
    _, _, (ana, bo, _) = three_players(claimed_by(3), "cheat")
    do(ana, "believe")
    assert (ana.state["actor"], bo.state["actor"]) == (None, 1)


def test_a_player_is_told_what_was_done_for_them_and_the_table_sees_the_stand_in():
    hands = ["2S", "AC 2C", "3C 4C", "5C"]
    match, clock, (ana, bo, _) = three_players(claimed_by(3), hands=hands, stand_in=believer)
    clock.pass_time(match, 5)
    assert ana.state["done_for_you"]["text"] == "Time ran out, so you let one Ace go."
    match.attend(connected={0, 1, 2}, absent={0})
    clock.pass_time(match, 1)
    assert ana.state["done_for_you"]["text"] == "A stand-in played 2♠ for you, as one Two."
    assert ana.state["headline"] == "Your stand-in claims one Two"
    assert bo.state["log"][-1]["text"] == "Ana claims one Two (by a stand-in)"
    assert [seat["stand_in"] for seat in bo.state["seats"]] == [True, False, False, False]
    clock.pass_time(match, 30)
    assert bo.state["result"]["text"] == "A stand-in wins for Ana."
    assert bo.state["log"][-1]["text"] == "Ana wins (by a stand-in)"
    assert "does not count" in ana.state["result"]["text"]
    assert not ana.state["result"]["you"]
    do(ana, "review")
    assert ana.state["review"]["total"] == 0
    assert "2 decisions that the clock or a stand-in made" in ana.state["review"]["summary"]


@pytest.mark.parametrize(
    "intent",
    [{"kind": "hint"}, {"kind": "seek", "move": 0}, {"kind": "skip", "by": -1}, {"kind": "review"}],
    ids=str,
)
def test_nothing_gives_the_coachs_chance_before_the_guess(intent):
    match, _, _ = three_players(claimed_by(3))
    ana = Screen(match, Role.PLAYER, 0, Settings(coach=True, guess_first=True))
    before = ana.state
    assert (before["can"]["hint"], before["coach"]["claim"], before["timeline"]) == (
        False,
        None,
        None,
    )
    assert send(ana, **intent)["error"]
    assert ana.state == before


def test_a_guess_is_taken_only_where_one_is_asked_for():
    match, _, (ana, _, _) = three_players(claimed_by(3))
    assert send(ana, "guess", chance=0.5)["error"]
    assert not match.guesses


@pytest.mark.parametrize("rules", ["cheat", "desconfia"])
@pytest.mark.parametrize("is_redrawn", [False, True])
def test_a_second_tap_is_dropped_without_a_word(rules, is_redrawn):
    match, _, _ = three_players(claimed_by(3), rules)
    ana = Screen(match, Role.PLAYER, 0, Settings(guess_first=True))
    for kind in ("guess", "believe"):
        tap = answer(ana, kind) | {"chance": 0.5}
        assert deliver(ana, tap) == {"id": ""}
        position = {"position": ana.state["position"]} if is_redrawn else {}
        assert deliver(ana, tap | position) == {"id": "", "stale": True}


def test_whoever_calls_first_is_the_doubter_and_nobody_else_has_believed():
    match, _, (ana, bo, cy) = three_players(claimed_by(3), first_caller=True)
    late = answer(bo, "doubt")
    do(ana, "believe")
    do(cy, "doubt")
    assert heard(match) == [("accepted", 0), ("doubted", 2)]
    assert deliver(bo, late)["late"]


@pytest.mark.parametrize(("wait", "doubter_seat"), [(1.9, 2), (2, 0)])
def test_bots_leave_people_two_seconds_to_call(wait, doubter_seat):
    seats = [doubter, "human", "human", believer]
    match, clock, (_, cy) = three_players(claimed_by(3), seats=seats, first_caller=True)
    call = answer(cy, "doubt")
    assert cy.state["turn"]["doubt"]
    clock.pass_time(match, wait)
    deliver(cy, call)
    assert heard(match) == [("doubted", doubter_seat)]


def test_a_claim_that_nobody_calls_closes_when_all_believe_or_the_time_ends():
    seats = [believer, "human", "human", believer]
    for slow in (False, True):
        match, clock, (bo, cy) = three_players(claimed_by(3), seats=seats, first_caller=True)
        do(cy, "believe")
        clock.pass_time(match, 4.9 * slow)
        assert heard(match) == []
        clock.pass_time(match, 0.1) if slow else do(bo, "believe")
        assert heard(match) == [("accepted", seat) for seat in range(3)]
