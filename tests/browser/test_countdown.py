"""The countdown decides only for someone who could have answered, and only the one claim."""

import pytest

import doubt_widget as dw
from tests.browser.scenes import HANDS, believer, doubter, position

pytestmark = pytest.mark.browser

FIVE = ["2C 7D 7S QH", "3C 4C 5C", "3D 4D 5D", "3H 4H 5H", "3S 4S 5S"]
HIDE_TAB = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def counting_down(stage, hands=FIVE, bots=None, **settings):
    """Cheat, at the human's second chance to doubt out of turn: a claim of seat 2."""
    table = position(hands, "cheat", bots, turn=1, **settings)
    table.run()
    table.act(dw.Accept())
    table.run()
    assert (table.game.claim.seat, table.game.actor) == (2, 0)
    stage.show(table)
    stage.root.focus()
    return table


def doubts(table):
    return sum(event.kind == "doubted" and event.seat == 0 for event in table.game.events)


def wait(stage, seconds):
    """Let time pass in small steps, so that the bots move as they would."""
    for _ in range(round(seconds / 0.2)):
        stage.advance(0.2)


def test_it_believes_for_you_but_not_at_first_nor_when_you_are_next(stage):
    table = stage.show(position(HANDS, "cheat", turn=1))
    stage.click("Start")
    stage.run_bots()
    stage.advance(60)
    assert (table.game.claim.seat, stage.waiting) == (1, "doubt"), "the first chance is unhurried"
    stage.click("Believe")
    stage.run_bots()
    stage.intents.clear()
    assert stage.text(".clock") == "8"
    stage.advance(7.5)
    assert (stage.text(".clock"), stage.intents) == ("1", [])
    stage.advance(0.6)
    assert stage.intents == ["believe"]
    assert stage.text(".prompt") == "Time ran out, so you believed."
    stage.run_bots()
    stage.advance(60)
    assert (table.game.claim.seat, stage.waiting) == (3, "doubt")


@pytest.mark.parametrize(
    ("pace", "late", "how"), [(1, 1.2, "key"), (1, 1.2, "click"), (1, 3, "click"), (0, 2.6, "key")]
)
def test_a_late_doubt_is_too_late_and_leaves_the_next_claim_alone(stage, pace, late, how):
    table = counting_down(stage, pace=pace)
    where = stage.middle(stage.button("I doubt it!"))
    stage.advance(8)
    wait(stage, late)
    if how == "key":
        stage.press("d")
    else:
        stage.page.mouse.click(*where)
    stage.advance(1)
    assert doubts(table) == 0
    assert stage.text(".prompt").startswith("Too late")
    assert "Too late" in stage.text("[role=log]")

    stage.run_bots()
    assert (table.game.claim.seat, stage.text(".clock")) == (3, "8"), "it gets its whole time"
    stage.press("d")
    assert doubts(table) == 1


def test_a_late_doubt_during_a_bots_doubt_is_too_late_and_undo_goes_back(stage):
    def suspicious(view, rng):
        return (doubter if view.claim and view.claim.seat == 2 else believer)(view, rng)

    table = counting_down(stage, bots=[suspicious, *[believer] * 3], pace=1)
    stage.advance(8)
    while stage.waiting != "reveal":
        stage.advance(0.5)
    stage.press("d")
    assert stage.text(".prompt").startswith("Too late")
    stage.press("u", "d")
    assert doubts(table) == 1


def test_it_never_runs_on_a_last_play(stage):
    counting_down(stage, [*FIVE[:2], "3D", *FIVE[3:]])
    stage.advance(60)
    assert stage.intents == []
    assert "Last cards!" in stage.text(".footnote")


def scroll_away(stage, pixels):
    stage.page.evaluate("(top) => { document.body.style.paddingTop = `${top}px` }", pixels)
    stage.settle()


HOLDS = {
    "pause": (lambda stage: stage.click("Pause"), lambda stage: stage.click("Resume")),
    "help": (lambda stage: stage.click("How to play"), lambda stage: stage.click("Close")),
    "options": (lambda stage: stage.click("Options"), lambda stage: stage.click("Close")),
    "coach": (lambda stage: stage.switch("Coach"), lambda stage: stage.tab("Log")),
    "out of view": (lambda stage: scroll_away(stage, 900), lambda stage: scroll_away(stage, 0)),
    "hidden tab": (
        lambda stage: stage.page.evaluate(HIDE_TAB, True),
        lambda stage: stage.page.evaluate(HIDE_TAB, False),
    ),
}


@pytest.mark.parametrize(("hold", "release"), HOLDS.values(), ids=HOLDS)
def test_it_waits_and_then_starts_afresh(stage, hold, release):
    counting_down(stage)
    stage.advance(5)
    hold(stage)
    stage.advance(60)
    held = list(stage.intents)
    release(stage)
    stage.advance(7.5)
    assert held == stage.intents == []
    stage.advance(0.5)
    assert stage.intents == ["believe"]


@pytest.mark.parametrize("how", ["keys", "pointer"])
def test_it_waits_while_the_player_moves_along_their_hand(stage, how):
    counting_down(stage)
    for card in stage.root.locator("[data-card]").all():
        stage.advance(7)
        if how == "keys":
            stage.press("ArrowRight")
        else:
            stage.page.mouse.move(*stage.middle(card))
    stage.advance(7)
    assert stage.intents == []
    stage.advance(1)
    assert stage.intents == ["believe"]


@pytest.mark.parametrize("clicks", [[], ["A"], ["Show A’s hand"], ["Show A’s hand", "Hide hand"]])
def test_it_waits_at_a_shared_screen(stage, clicks):
    rules = dw.Rules.preset("cheat", doubters="together")
    game = dw.Game.from_hands(FIVE, rules, turn=2, names=[*"ABCDE"])
    stage.show(dw.Table(game=game, seats=["human"] * 2 + [believer] * 3, pace=0))
    for name in ("Start", "All believe"):
        stage.click(name)
        stage.run_bots()
    stage.click(*clicks)
    stage.advance(60)
    assert (game.claim.seat, stage.waiting) == (3, "doubt")


def test_it_can_be_turned_off(stage):
    table = counting_down(stage)
    stage.click("Options")
    stage.root.get_by_label("Countdown").select_option(label="Off")
    stage.click("Close")
    stage.advance(60)
    assert (table.countdown, stage.intents) == (0, [])
