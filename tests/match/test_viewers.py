"""One match at several screens, on a clock of our own."""

import json
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.engine import saved_games
from doubt_widget.match import Lineup, Role, Settings, TimedMatch, Viewer, record
from doubt_widget.match.timed_match import REVEAL_BEATS
from tests.match.helpers import (
    HANDS,
    Screen,
    believer,
    claimed_by,
    deliver,
    do,
    next_intent,
    send,
    timed,
)

NAMES = ["Ana", "Bo", "Cy", "Di"]
SEATS = ["human", "human", "human", believer]
SETTINGS = {"pace": 1, "countdown": 5, "turn_seconds": 20}


class Clock:
    now = 100.0

    def __call__(self):
        return self.now

    def pass_time(self, match, seconds):
        end = self.now + seconds
        while match.deadline is not None and match.deadline <= end:
            self.now = max(self.now, match.deadline)
            assert match.tick()
        self.now = end


def three_players(position, rules="cheat", hands=HANDS, seats=SEATS, **timing):
    game, clock = dw.Game.from_hands(hands, rules, names=NAMES, **position), Clock()
    match = timed(seats, game, clock, **SETTINGS | timing)
    return match, clock, [Screen(match, Role.PLAYER, seat) for seat in match.humans]


def answer(screen, kind):
    """The message that a tap would send from this screen now."""
    state = screen.state
    return {"type": kind, "position": state["position"], "claim": state["claim"]["id"]}


def test_three_viewers_play_one_match():
    match, clock, (ana, bo, cy) = three_players({"turn": 3})
    assert [screen.state["hand"] for screen in (ana, bo, cy)] == [h.split() for h in HANDS[:3]]
    assert not match.tick()
    clock.pass_time(match, 3)
    assert {screen.state["headline"] for screen in (ana, bo, cy)} == {"Di claims one Ace"}
    assert (ana.state["status"], ana.state["seconds_left"]) == ("Do you believe it?", 3)

    for screen in (cy, ana, bo):
        do(screen, "believe")
    assert [screen.state["status"] for screen in (ana, bo)] == ["Your turn", "Ana to play"]
    do(ana, "play", cards=["7S"], rank="2")
    do(cy, "doubt")
    clock.pass_time(match, 5)
    assert ana.state["reveal"]["challenge"] == "Cy doubts your one Two"
    assert cy.state["reveal"]["challenge"] == "You doubt Ana’s one Two"

    clock.pass_time(match, 20 + REVEAL_BEATS * match.timing.pace)
    assert match.game.claim.seat == 1
    assert [tuple(decision)[1:] for decision in match.decisions] == [
        (0, 2, "believe", "person", 2),
        (0, 0, "believe", "person", 2),
        (0, 1, "believe", "person", 2),
        (1, 0, "play", "person", 0),
        (1, 2, "doubt", "person", 0),
        (1, 1, "believe", "timeout", None),
        (2, 1, "play", "stand_in", None),
    ]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
@pytest.mark.parametrize(("doubters", "heard"), [("anyone", [1]), ("together", [1, 2])])
def test_answers_are_secret_and_count_in_the_order_of_the_rules(order, doubters, heard):
    match, _, players = three_players(claimed_by(3), dw.Rules.preset("cheat", doubters=doubters))
    screens = [*players, Screen(match, Role.SPECTATOR)]
    taps = [answer(*pair) for pair in zip(players, ["believe", "doubt", "doubt"], strict=True)]
    for seat in order[:-1]:
        others = [screen for screen in screens if screen is not players[seat]]
        before = [screen.state for screen in others]
        assert deliver(players[seat], taps[seat]) == {"id": ""}
        assert [screen.state for screen in others] == before
        assert players[seat].state["status"] == "Waiting for answers"
        assert deliver(players[seat], taps[seat])["stale"]
    assert deliver(players[order[-1]], taps[order[-1]]) == {"id": ""}
    assert screens[-1].state["reveal"]["doubters"] == heard
    assert [match.answers_to(0)[seat].kind for seat in range(3)] == ["believe", "doubt", "doubt"]


def test_a_late_answer_never_lands_on_the_next_claim():
    match, clock, (ana, _, cy) = three_players(claimed_by(3))
    late = answer(cy, "doubt")
    clock.pass_time(match, 5)
    assert deliver(cy, late)["error"].startswith("Too late")
    do(ana, "play", cards=["2S"])
    assert deliver(cy, late | {"position": cy.state["position"]})["late"]
    assert cy.state["turn"]["doubt"]
    assert [d.by for d in match.decisions if d.seat == 2] == ["timeout"]


def test_a_last_play_is_answered_by_a_stand_in_and_has_a_whole_turns_time():
    hands = ["AS AH AD AC", "2C", "3C", ""]
    match, clock, (ana, _, _) = three_players(claimed_by(3), hands=hands)
    clock.pass_time(match, 19)
    assert ana.state["turn"]["doubt"]
    clock.pass_time(match, 1)
    assert ana.state["reveal"]["verdict"] == "Bluff!"


def test_nobody_waits_for_a_player_who_has_gone_and_a_pause_stops_the_clock():
    match, clock, (ana, bo, _) = three_players(claimed_by(3), stand_in=believer)
    match.attend(connected={0, 1}, absent={2})
    clock.pass_time(match, 1)
    assert match.waiting_for() == [0, 1]
    match.pause()
    clock.pass_time(match, 60)
    match.pause(False)
    assert (match.waiting_for(), ana.state["seconds_left"]) == ([0, 1], 5)
    do(ana, "believe")
    do(bo, "believe")
    assert ana.state["status"] == "Your turn"


@pytest.mark.parametrize(
    ("role", "seat"), [(Role.PLAYER, 1), (Role.SPECTATOR, None), (Role.HOST, None)]
)
@pytest.mark.parametrize(
    "intent",
    [
        *({"kind": kind} for kind in ("undo", "new_game", "download", "step", "hint", "play_on")),
        {"kind": "replace", "seat": 3, "player": "human"},
        {"kind": "view_from", "seat": 2},
        {"kind": "unveil", "seat": 2},
        {"kind": "doubt", "seats": [2]},
        {"kind": "play", "cards": ["2S"], "rank": "2"},
        {"kind": "undo", "role": "OWNER", "xray": True},
    ],
    ids=str,
)
def test_only_the_owner_may_undo_deal_or_act_for_another_seat(role, seat, intent):
    match, _, (ana, _, _) = three_players(claimed_by(3))
    do(ana, "believe")
    screen = Screen(match, role, seat)
    before = screen.state, record.encode(match)
    assert not any(before[0]["can"][what] for what in ("undo", "deal", "download", "hint"))
    assert send(screen, **intent)["error"]
    assert (screen.state, record.encode(match)) == before


@pytest.mark.parametrize(
    ("role", "seat", "hand", "has_xray"),
    [
        (Role.PLAYER, 1, HANDS[1].split(), False),
        (Role.SPECTATOR, None, None, False),
        (Role.HOST, None, HANDS[0].split(), True),
    ],
)
def test_the_role_decides_whether_xray_works(role, seat, hand, has_xray):
    match, _, _ = three_players(claimed_by(3))
    screen = Screen(match, role, seat, Settings(xray=True))
    state = screen.state
    assert (state["hand"], state["xray"], state["can"]["xray"]) == (hand, has_xray, has_xray)
    assert ("6C" in str(state)) == has_xray
    screen.viewer.settings.xray = False
    assert (screen.state["hand"] is None) == (seat is None)


@pytest.mark.parametrize(("role", "seat"), [(Role.PLAYER, 3), (Role.PLAYER, None), (Role.HOST, 0)])
def test_a_viewer_cannot_take_a_seat_that_is_not_for_it(role, seat):
    match, _, _ = three_players({})
    with pytest.raises(dw.DoubtError, match="people's seats"):
        Viewer(match, role, seat)


def test_only_a_change_needs_storing_and_a_held_answer_survives():
    match, _, (ana, bo, cy) = three_players(claimed_by(3))
    do(ana, "ping")
    assert match.revision == 0
    do(cy, "doubt")
    saved = record.decode(saved_games.parse(record.encode(match)))
    assert TimedMatch(*saved, match.timing, Clock()).waiting_for() == [0, 1]
    revisions = [0, match.revision]
    for screen in (ana, bo):
        do(screen, "believe")
        revisions.append(match.revision)
    assert revisions == sorted(set(revisions))


@pytest.mark.parametrize("seed", range(6))
def test_no_screen_is_sent_a_card_that_its_seat_has_not_seen(seed):
    rng, clock = Random(seed), Clock()
    rules = dw.Rules.preset("cheat", doubters=["next", "anyone", "together"][seed % 3])
    lineup = Lineup(rules, ("human", "honest", "human", "human"), hand_size=4, seed=10**12 + seed)
    settings = Settings(coach=seed == 0, guess_first=seed < 2, xray=True)
    match = timed(lineup.seats, lineup.deal(), clock, **SETTINGS, first_caller=seed > 2)
    screens = {seat: Screen(match, Role.PLAYER, seat, settings) for seat in match.humans}
    screens[None] = Screen(match, Role.SPECTATOR, None, settings)
    while match.game.plays < 12 and not match.is_over:
        able = []
        for seat, screen in screens.items():
            state, events = screen.state, match.game.view(seat or 0).events
            seen = [e for e in events if seat is not None or e.kind == "revealed"]
            known = {card for event in seen for card in getattr(event, "cards", None) or ()}
            sent = json.dumps(state)
            assert {card for card in match.game.pack if f'"{card}"' in sent} <= known
            assert str(lineup.seed) not in sent
            if state["turn"] or (state["guess"] and state["guess"]["asking"]):
                able.append((screen, next_intent(state, rng)))
        if able and rng.random() < 0.8:
            screen, intent = rng.choice(able)
            do(screen, **intent)
        else:
            clock.pass_time(match, 4)
    assert match.game.plays > 1
