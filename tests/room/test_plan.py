"""The lesson's plan, run from the board alone."""

from random import Random

from doubt_widget.room.plan import STEPS
from doubt_widget.room.store import read_room


def now(hall):
    return hall.board.shown()["plan"]["now"]


def press(hall, order="go_on"):
    """A double click on a button of the plan."""
    place = now(hall)["place"]
    for _click in range(2):
        assert hall.order(order, place=place) is None


def test_one_button_goes_through_every_round_and_slide(hall):
    phones, seen = hall.join("Ana", "Rui"), []
    hall.order("plan", step="practice")
    while now(hall)["next"]:
        showing = hall.board.shown()["showing"]
        if showing and showing["slide"]:
            seen.append((now(hall)["step"], showing["kind"], showing["slide"]))
        hall.play(phones, Random(1), most=3)
        press(hall)
    assert seen == [
        (key, stop.kind, stop.slide)
        for key, step in STEPS.items()
        for stop in step.stops
        if stop.slide
    ]
    rounds = read_room(hall.folder).rounds
    assert [played.step for played in rounds] == ["plain", "guess_first", "coach", "experiment"]
    assert (rounds[-1].settings.coach, rounds[-1].settings.rules.doubters) == ("half", "anyone")
    assert (phones[0].screen["finished"], phones[0].table) == (True, None)
    assert 35 <= sum(step.minutes for step in STEPS.values()) <= 45


def test_a_step_is_repeated_or_skipped_and_the_place_survives_a_restart(hall_in):
    hall = hall_in()
    (ana,) = hall.join("Ana")
    for _ in range(2):
        hall.order("plan", step="plain")
        assert now(hall)["next"] == "Start the round"
        press(hall)
    before = now(hall)
    hall.close()
    again = hall_in()
    assert (now(again), again.state.rounds, before["ends_round"]) == (before, 2, True)
    again.rejoin(ana.token)
    again.order("plan", step="experiment")
    assert (now(again)["step"], again.state.is_playing) == ("experiment", False)
    press(again, "go_back")
    assert again.board.shown()["showing"]["kind"] == "slide"


def test_going_back_to_a_round_shows_its_results_and_closing_takes_a_slide_down(hall):
    hall.join("Ana")
    hall.order("plan", step="plain")
    for order in ("go_on", "go_on", "go_on", "go_back"):
        press(hall, order)
    assert (now(hall)["ask"], now(hall)["next"]) == ("The round is over.", "Ask for guesses")
    assert hall.board.shown()["round"]["number"] == 1
    for _ in range(2):
        press(hall)
    assert now(hall)["next"] == "Next slide"
    hall.order("close")
    assert hall.board.shown()["showing"] is None


def test_the_class_guesses_a_slide_until_it_is_shown(hall):
    ana, rui = hall.join("Ana", "Rui")
    hall.start(table_size=2)
    assert "End the round" in hall.order("show", kind="slide", slide="bluffs")
    hall.play([ana, rui], Random(1))
    hall.order("show", kind="guess", slide="bluffs")
    assert (
        ana.say(type="predict", slide="bluffs", chance=0.35)["prediction"]["yours"]["text"] == "35%"
    )
    assert hall.board.shown()["showing"]["answered"] == 1
    hall.order("show", kind="slide", slide="bluffs")
    assert rui.say(type="predict", slide="bluffs", chance=0.1)["prediction"] is None
    assert read_room(hall.folder).predictions == {("bluffs", 1, 1): 0.35}
    assert hall.board.shown()["showing"]["html"] is None
    hall.work()
    assert "How often did we bluff?" in hall.board.shown()["showing"]["html"]
