import pytest

import doubt_widget as dw
from tests.match.helpers import (
    BELIEVERS,
    believer,
    claimed_by,
    click_through,
    dealt,
    deliver,
    do,
    doubter,
    screen_of,
    send,
)


def kinds(screen):
    return [event.kind for event in screen.game.events if event.kind != "dealt"]


@pytest.mark.parametrize("rules", ["desconfia", "cheat", "one_card"])
def test_a_game_can_be_played_to_its_end_from_the_screen(rules):
    screen = click_through(dealt(rules, seed=1, hand_size=6))
    winner = screen.game.winner
    assert winner is not None
    name = screen.game.names[winner]
    assert screen.state["result"]["text"] == ("You win!" if winner == 0 else f"{name} wins!")
    assert screen.state["turn"] is screen.state["step"] is None


def test_a_bot_that_moves_first_waits_for_start():
    screen = screen_of(BELIEVERS, position={"turn": 1})
    assert screen.state["intro"]["waiting"]
    assert len(screen.state["intro"]["goal"]) == 3
    assert screen.state["step"] is None
    do(screen, "step")
    assert kinds(screen) == []
    do(screen, "start")
    assert screen.state["intro"] is None
    do(screen, "step")
    assert screen.state["headline"] == "West claims one Ace"


def test_a_position_with_a_pile_needs_no_introduction():
    assert screen_of(BELIEVERS, position=claimed_by(3)).state["intro"] is None
    assert screen_of(BELIEVERS, position=claimed_by(1)).state["intro"]["waiting"]


def test_a_lie_about_the_count_is_explained():
    screen = screen_of(BELIEVERS, dw.Rules(count_lies=True), position={"turn": 3})
    screen.game.apply(dw.Play("4H", "4", 3))
    screen.match.act(dw.Doubt())
    assert screen.state["reveal"]["outcome"] == "1 card laid, not 3. East takes 1 card."


def test_a_pause_stops_the_timer_but_not_the_step_button():
    screen = screen_of([believer] * 4, paused=True)
    do(screen, "start")
    do(screen, "step")
    assert screen.game.plays == 0
    do(screen, "step", manual=True)
    assert screen.game.plays == 1
    assert screen.state["status"] == "Paused"


def test_accepts_cost_no_step_of_their_own():
    screen = screen_of(BELIEVERS)
    do(screen, "play", cards=["AS"], rank="A")
    do(screen, "step")
    assert kinds(screen) == ["played", *["accepted"] * 3, "played", *["accepted"] * 2]
    assert screen.state["turn"]["doubt"]["seats"] == [0]


def test_a_doubt_waits_for_its_own_step_and_the_bot_is_asked_once():
    asked = []

    def noted_doubter(view, rng):
        asked.append(view.phase)
        return doubter(view, rng)

    screen = screen_of(["human", believer, believer, noted_doubter], position={"turn": 1})
    do(screen, "start")
    do(screen, "step")
    assert kinds(screen) == ["played", "accepted"]
    assert screen.state["claim"]["open"]
    do(screen, "step")
    assert kinds(screen)[2:] == ["doubted", "revealed", "took"]
    assert asked == ["doubt"]


@pytest.mark.parametrize("rules", ["desconfia", "cheat"])
def test_playing_implies_believing(rules):
    screen = screen_of(BELIEVERS, rules, position=claimed_by(3))
    assert screen.state["turn"]["play"]["ranks"] == ["A" if rules == "desconfia" else "2"]
    before = screen.viewer.view
    screen.match.act(dw.Play("2S"))
    assert screen.game.claim.seat == 0
    screen.match.undo()
    assert screen.viewer.view == before


def test_the_cards_stay_in_the_hand_if_another_doubts_first():
    screen = screen_of(["human", believer, doubter, believer], position=claimed_by(3))
    hand = screen.state["hand"]
    do(screen, "play", cards=["2S"], rank="2")
    assert screen.state["hand"] == hand
    assert screen.state["reveal"]["doubters"] == [2]
    assert screen.state["turn"]["play"]["ranks"] == ["2"]


@pytest.mark.parametrize("play", [dw.Play("KS"), dw.Play("2S", "9"), dw.Pass(), "7S"])
def test_an_illegal_play_does_not_even_believe(play):
    screen = screen_of(BELIEVERS, position=claimed_by(3))
    state = screen.state
    with pytest.raises(dw.IllegalAction):
        screen.match.act(play)
    assert screen.game.actions == ()
    assert screen.state == state


def test_a_play_cannot_believe_a_last_play_by_accident():
    screen = screen_of(BELIEVERS, hands=["2S", "3S", "4S", ""], position=claimed_by(3))
    assert screen.state["claim"]["last"]
    assert screen.state["turn"]["play"] is None
    with pytest.raises(dw.IllegalAction, match="last play"):
        screen.match.act(dw.Play("2S"))


def test_the_countdown_spares_the_first_chance_the_next_player_and_a_last_play():
    hands = ["AS 2S 3S", "AC 2C", "AD 3D 9D", "AH 4H 5H"]
    screen = screen_of(BELIEVERS, hands=hands, position={"turn": 1})
    runs = []
    while screen.game.plays < 5:
        screen.match.run()
        if screen.game.phase == "doubt":
            runs.append(screen.state["turn"]["doubt"]["countdown"])
        screen.match.act(dw.Accept() if screen.game.phase == "doubt" else dw.Play("AS"))
    assert runs == [False, True, False, False]


def test_the_countdown_does_not_take_back_an_undo():
    screen = screen_of(BELIEVERS, position={"turn": 1})
    for _ in range(2):
        screen.match.run()
        screen.match.act(dw.Accept())
    screen.match.undo()
    assert not screen.state["turn"]["doubt"]["countdown"]


def test_a_reveal_stays_in_view_and_the_taken_cards_are_marked():
    screen = screen_of(BELIEVERS, "desconfia", position=claimed_by(3, "9H JK", "9"))
    do(screen, "doubt")
    state = screen.state
    assert state["reveal"] == {
        "id": 6,
        "fresh": True,
        "seat": 3,
        "doubters": [0],
        "rank": "9",
        "cards": ["9H", "JK"],
        "matches": [True, True],
        "truthful": True,
        "takers": [{"seat": 0, "count": 2}],
        "challenge": "You doubt East’s two Nines",
        "verdict": "Truth!",
        "outcome": "You take 2 cards.",
    }
    assert [state["hand"][index] for index in state["picked_up"]] == ["9H", "JK"]
    assert state["log"][-2]["text"] == "East reveals 9♥ Joker: the truth"
    assert state["headline"] == "No claim yet. East chooses the rank."
    screen.match.run()
    assert not screen.state["reveal"]["fresh"]
    screen.match.act(dw.Play("AS"))
    assert screen.state["picked_up"] == []


def test_the_seats_show_who_has_claimed_how_many_on_this_pile():
    screen = screen_of(BELIEVERS, "desconfia")
    screen.match.act(dw.Play("7S QH", "7"))
    assert screen.state["seats"][0]["says"] == "Two Sevens"
    screen.match.run()
    assert [seat["claimed"] for seat in screen.state["seats"]] == ["2 in pile", *["1 in pile"] * 3]
    assert [seat["says"] for seat in screen.state["seats"]] == [None, None, None, "One Seven"]
    assert screen.state["pile"]["size"] == 5
    screen.match.act(dw.Doubt())
    assert [seat["claimed"] for seat in screen.state["seats"]] == [None] * 4


def test_undo_goes_back_to_your_last_decision():
    screen = dealt("cheat", seed=3)
    with pytest.raises(dw.IllegalAction, match="nothing to undo"):
        screen.match.undo()
    views = []
    for _ in range(6):
        views.append(screen.viewer.view)
        screen.match.act(believer(screen.viewer.view, None))
        screen.match.run()
    for view in reversed(views):
        do(screen, "undo")
        assert screen.viewer.view == view


def test_bots_are_copied_afresh_after_an_undo():
    memories = []

    class Remembering:
        calls = 0

        def __call__(self, view, rng):
            self.calls += 1
            memories.append(self.calls)
            return believer(view, rng)

    screen = screen_of(["human", Remembering()], hands=["AS 2S", "3S 4S"])
    for _ in range(2):
        screen.match.act(dw.Play("AS"))
        screen.match.run()
        screen.match.undo()
    assert memories == [1, 2, 1, 2]


def test_an_answer_belongs_to_the_claim_that_was_being_read():
    screen = screen_of(BELIEVERS, position={"turn": 1})
    screen.match.run()
    reading = {"position": screen.state["position"], "claim": screen.state["claim"]["id"]}
    assert deliver(screen, {"type": "believe", **reading}) == {"id": ""}
    screen.match.run()
    state = screen.state
    assert deliver(screen, {"type": "believe", **reading})["stale"]
    assert deliver(screen, {"type": "doubt", **reading})["error"].startswith("Too late")
    assert send(screen, "doubt", claim=reading["claim"])["late"]
    assert screen.state == state
    do(screen, "undo")
    assert deliver(screen, {"type": "doubt", **reading})["stale"]


@pytest.mark.parametrize(
    ("rules", "whom"), [("desconfia", "player before you"), ("cheat", "anyone")]
)
def test_the_welcome_says_whom_you_may_doubt(rules, whom):
    assert whom in dealt(rules).state["intro"]["goal"][-1]
