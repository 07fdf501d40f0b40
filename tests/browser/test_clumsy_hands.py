"""A double click, or a finger that scrolls, decides nothing."""

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from tests.browser.scenes import HANDS, NINES, SCENES, position

pytestmark = pytest.mark.browser


def click_in_a_row(stage, *names):
    """Clicks that the system counts as one run, each after the kernel's answer to the last."""
    for count, name in enumerate(names, 1):
        stage.page.mouse.move(*stage.middle(stage.button(name)))
        stage.page.mouse.down(click_count=count)
        stage.page.mouse.up(click_count=count)
        stage.sync()


def test_a_double_click_on_play_does_not_believe_for_the_others(stage):
    table = stage.show(dw.Table("cheat", seats=["human"] * 3, seed=1, pace=0))
    stage.click("Show Player 1’s hand")
    stage.pick("AC")
    click_in_a_row(stage, "Play one Ace", "All believe")
    assert table.game.phase == "doubt"
    stage.click("All believe")
    assert table.game.phase == "play"


def test_a_double_click_on_lock_in_does_not_answer_the_claim(stage):
    stage.show(position(HANDS, **NINES, guess_first=True))
    click_in_a_row(stage, "Lock in", "Believe")
    assert stage.intents == ["guess"]


def test_a_double_click_on_a_replay_leaves_it_running(stage):
    SCENES["replay"](stage)
    click_in_a_row(stage, "Run the replay", "Pause the replay")
    assert stage.button("Pause the replay").is_visible()


def test_a_click_brings_a_cut_off_table_into_view_and_its_double_does_nothing(stage):
    stage.show(position(HANDS, **NINES))
    stage.window(1000, 700)
    stage.page.evaluate("() => { document.body.style.paddingTop = '160px' }")
    stage.settle()
    stage.page.mouse.click(*stage.middle(stage.root.locator(".headline")))
    expect(stage.root.locator(".hand")).to_be_in_viewport(ratio=1)
    stage.page.mouse.move(*stage.middle(stage.button("I doubt it!")))
    stage.page.mouse.down(click_count=2)
    stage.page.mouse.up(click_count=2)
    stage.sync()
    assert stage.intents == []


def test_quick_clicks_on_controls_that_stay_all_count(stage):
    table = stage.show(position(HANDS, turn=0))
    click_in_a_row(stage, "Seven of Diamonds", "Seven of Spades", "Play two Sevens")
    assert table.game.claim == dw.Claim(0, "7", 2)


def swipe(stage, control, across, down):
    """From a quarter of the way along a control."""
    box, session = control.bounding_box(), stage.page.context.new_cdp_session(stage.page)
    x, y = box["x"] + box["width"] / 4, box["y"] + box["height"] / 2
    for step in range(9):
        point = {"x": x + across * step / 8, "y": y + down * step / 8}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    stage.sync()


@pytest.mark.parametrize(("scene", "figure"), [("replay", ".where"), ("guess", ".figure")])
@pytest.mark.parametrize(
    ("across", "down", "moves"), [(0, -80, False), (60, 0, True), (0, 0, True)], ids=str
)
def test_a_slider_follows_a_drag_or_a_tap_but_not_a_scroll(
    phone, scene, figure, across, down, moves
):
    SCENES[scene](phone)
    slider = phone.root.get_by_role("slider")
    value, words = slider.input_value(), phone.text(figure)
    swipe(phone, slider, across, down)
    assert (slider.input_value() != value, phone.text(figure) != words) == (moves, moves)
