"""A control that is pressed twice acts once, whether its answer comes at once or slowly."""

import pytest

import doubt_widget as dw
from tests.browser.scenes import HANDS, NINES, SCENES, position

pytestmark = pytest.mark.browser

# The guard's time then passes only when a test says so, however busy the machine is.
STOP_GUARD = """() => {
    const { animate } = Element.prototype;
    window.guards = [];
    window.freeGuard = () => { Element.prototype.animate = animate };
    Element.prototype.animate = function (frames, timing) {
        const animation = animate.call(this, frames, timing);
        if (this.matches(".press-cover")) guards.push(animation), animation.pause();
        return animation;
    };
}"""
END_GUARD = """() => new Promise((done) => {
    guards.at(-1).addEventListener("finish", () => done());
    guards.at(-1).finish();
})"""
ITS_OWN = ("step", "grade", "preview", "risk")


def instant_claims(stage):
    """Bots claim one after another, with no wait, and the human may doubt each."""
    hands = ["2C 7D", "3C 4C 5C", "3D 4D 5D", "3H 4H 5H"]
    stage.show(position(hands, "cheat", pile="9D", claim=dw.Claim(1, "A", 1), countdown=0))
    if stage.waiting == "start":
        stage.click("Start")
    stage.run_bots()


def instant_guesses(stage):
    instant_claims(stage)
    stage.table.guess_first = True
    stage.sync()


def may_pass(stage):
    stage.show(position(HANDS, dw.Rules(passing=True), **NINES))


def a_hand_is_shown(stage):
    SCENES["curtain"](stage)
    stage.click("Show Player 1’s hand")


def a_card_is_selected(stage):
    stage.show(dw.Table("cheat", seats=["human"] * 3, seed=1, pace=0))
    stage.click("Show Player 1’s hand")
    stage.pick("AC")


# A scene, a button's name, its key, and the one intent that it sends.
CONTROLS = [
    (instant_claims, "I doubt it!", "d", "doubt"),
    (instant_claims, "Believe", "b", "believe"),
    (instant_claims, "Hint", "h", "hint"),
    (instant_guesses, "Lock in", None, "guess"),
    (may_pass, "Pass", "s", "pass"),
    (a_card_is_selected, "Play one Ace", "p", "play"),
    (a_hand_is_shown, "Hide hand", "v", "veil"),
    (SCENES["curtain"], "Show Player 1’s hand", "v", "unveil"),
    (SCENES["end"], "New game", "n", "new_game"),
    (SCENES["end"], "Download", None, "download"),
    (SCENES["resume"], "Resume", None, "resume"),
    (SCENES["set_up"], "Deal", None, "new_game"),
]


@pytest.fixture
def stage(stage):
    yield stage
    stage.page.evaluate("() => freeGuard()")


def presser(stage, name, key):
    """A function that presses the key, or else clicks once where the button now is."""
    stage.page.evaluate(STOP_GUARD)
    stage.intents.clear()
    button = stage.button(name)
    if key:
        button.focus()
        return lambda: stage.page.keyboard.press(key)
    place = stage.middle(button)
    return lambda: stage.page.mouse.click(*place)


def sent(stage):
    stage.sync()
    return [intent for intent in stage.intents if intent not in ITS_OWN]


@pytest.mark.parametrize("way", ["tap", "key"])
@pytest.mark.parametrize(("scene", "name", "key", "intent"), CONTROLS, ids=[c[1] for c in CONTROLS])
def test_a_repeated_press_acts_once(stage, scene, name, key, intent, way):
    scene(stage)
    press = presser(stage, name, (key or "Enter") if way == "key" else None)
    with stage.mail_held():
        press()
        press()  # While the answer is on its way.
    stage.run_bots()
    press()  # Just after it has come, and the bots have moved.
    assert sent(stage) == [intent]


@pytest.mark.parametrize("key", ["d", None])
def test_the_same_press_counts_again_once_there_was_time_to_look(stage, key):
    instant_claims(stage)
    press = presser(stage, "I doubt it!", key)
    press()
    stage.sync()
    stage.run_bots()
    stage.page.evaluate(END_GUARD)
    press()
    assert sent(stage) == ["doubt", "doubt"]


def test_a_second_tap_does_not_close_the_dialog_that_the_first_opened(stage):
    instant_claims(stage)
    press = presser(stage, "Options", None)
    press()
    press()
    assert stage.root.get_by_role("dialog").is_visible()


def test_each_press_of_a_timelines_step_counts(stage):
    SCENES["replay"](stage)
    press = presser(stage, "Next move", ".")
    for _ in range(2):
        press()
        stage.sync()
    assert sent(stage) == ["skip", "skip"]
