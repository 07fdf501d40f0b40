"""The coach, guess first, x-ray, watching, replay, hints and the review, from the screen."""

from copy import deepcopy

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from tests.browser import scenes
from tests.browser.scenes import HANDS, NINES, finished, mid_game, position

pytestmark = pytest.mark.browser


def test_the_screen_shows_each_figure_as_python_has_worded_it(stage):
    table = stage.show(position(HANDS, coach=True, **NINES))
    state = deepcopy(table.state)
    state["coach"]["claim"]["bluff"] = {"value": 0.965, "text": "96%"}
    table.set_trait("state", state)
    stage.sync()
    assert stage.text(".meter strong") == stage.text(".odds strong") == "96%"


def test_the_coach_shows_the_figure_that_python_has(stage):
    table = stage.show(position(HANDS, **NINES))
    stage.switch("Coach")
    assert table.coach
    assert stage.text(".meter strong") == f"{table.odds.bluff:.0%}"
    assert stage.root.locator(".meter [data-on]").count() == round(table.odds.bluff * 20)
    advice = table.state["coach"]["claim"]
    for step in [*advice["steps"], advice["doubt"]]:
        expect(stage.root.get_by_role("tabpanel")).to_contain_text(step["text"])

    stage.pick("2C")
    stage.advance(0.2)
    assert stage.text(".risk strong") == f"{table.risk(dw.Play('2C', '9')).doubted:.0%}"
    stage.root.get_by_role("tab", name="Count").click()
    own_row = stage.root.locator(".count tbody tr").first.get_by_role("cell")
    assert own_row.all_inner_texts()[:7] == ["", "1", "", "", "", "", "2"]


def cells(grid):
    return [row.locator("th, td").all_inner_texts() for row in grid.get_by_role("row").all()]


def test_the_bayes_table_is_brief_under_its_step_and_whole_in_a_dialog(stage):
    table = stage.show(position(HANDS, coach=True, **NINES))
    sums = table.odds.bayes.table()
    whole = [list(row) for row in (sums.columns, *sums.rows)]
    step = stage.root.locator(".step", has_text="What does Bayes say?")
    assert cells(step) == [[row[0], row[1], row[4], row[6]] for row in whole]

    stage.click("Show the working")
    dialog = stage.root.get_by_role("dialog", name="The Bayes table")
    assert cells(dialog) == whole
    expect(dialog).to_contain_text(sums.caption)
    expect(dialog).to_contain_text(table.state["coach"]["claim"]["bayes"]["text"])
    stage.press("Escape")
    expect(stage.button("Show the working")).to_be_focused()


@pytest.mark.parametrize("width", [270, 640])
def test_the_working_has_every_column_in_view_and_breaks_no_word(stage, width):
    scenes.working(stage)
    stage.table.language = "pt"
    stage.sync()
    stage.resize(width)
    working, sums = stage.root.locator(".working"), stage.table.state["coach"]["claim"]["bayes"]
    assert set(working.get_by_role("columnheader").all_inner_texts()) == set(sums["columns"])
    assert working.evaluate("(el) => el.scrollWidth <= el.clientWidth")
    assert working.get_by_role("columnheader", name="Verosimilhança", exact=True).evaluate(
        "(el) => { const word = new Range(); word.selectNodeContents(el);"
        " return word.getClientRects().length === 1 }"
    )


def test_the_working_opens_in_view_on_a_short_screen(stage):
    stage.window(400, 500)
    scenes.working(stage)
    assert stage.root.get_by_role("dialog").bounding_box()["y"] > -1


def test_the_working_is_cleared_when_its_claim_is_settled_from_python(stage):
    scenes.working(stage)
    stage.table.act(dw.Doubt())
    stage.sync()
    assert stage.text(".working") == "There is no claim to weigh now."
    stage.press("Escape")
    expect(stage.root.locator(":scope:focus-within")).to_be_visible()


def test_the_coach_lists_the_ranks_to_come_in_cheat(stage):
    stage.show(position(HANDS, "cheat", turn=0, coach=True))
    ranks = stage.root.get_by_role("tabpanel").locator(".upcoming strong").all_inner_texts()
    assert ranks[:4] == ["A", "5", "9", "K"]


def test_guess_first_withholds_the_coach_until_you_have_guessed(stage):
    table = stage.show(position(HANDS, coach=True, **NINES))
    stage.click("Options")
    stage.root.get_by_label("Guess first").check()
    stage.click("Close")
    assert stage.text(".meter") == ""
    expect(stage.button("I doubt it!")).to_be_hidden()
    stage.root.get_by_role("slider").fill("80")
    stage.click("Lock in", "I doubt it!")
    assert table.guesses()["guess"].tolist() == [0.8]
    expect(stage.root.get_by_role("row", name="Brier score")).to_contain_text("0.040")


def test_a_guess_under_xray_comes_with_a_warning(stage):
    stage.show(position(HANDS, guess_first=True, **NINES))
    stage.switch("X-ray")
    for place in (".prompt", "[role=log]"):
        assert stage.text(place).startswith("X-ray shows the answer")
    stage.switch("X-ray")
    assert stage.text(".prompt") == "How likely is it to be a bluff?"


def test_the_calibration_is_drawn_at_the_end(stage):
    scenes.calibration(stage)
    bins = stage.table.state["guess"]["calibration"]["yours"]
    chart = stage.root.get_by_role("img", name="Your calibration")
    expect(chart).to_be_visible()
    assert chart.locator('[data-kind="yours"]').count() == len(bins) > 0


def test_xray_is_marked_shows_lies_and_leaves_nothing_behind(stage):
    stage.show(position(HANDS, **NINES))
    hidden = ("Three of Clubs", "King of Clubs", "Eight of Hearts")
    stage.switch("X-ray")
    expect(stage.root.get_by_text("X-ray on")).to_be_visible()
    assert stage.text(".footnote").startswith("Bluff")
    for name in hidden:
        expect(stage.root.locator(".felt").get_by_role("img", name=name)).to_be_visible()
    stage.switch("X-ray")
    expect(stage.root.get_by_text("X-ray on")).to_be_hidden()
    assert not any(name in stage.root.inner_html() for name in hidden)


def test_a_table_of_bots_can_be_stepped_sped_up_and_seen_from_any_seat(stage):
    table = stage.show(dw.Table("cheat", seats=["counter"] * 3, seed=1))
    stage.click("Start", "Step")
    stage.advance(60)
    assert (table.paused, table.game.plays) == (True, 1)
    stage.root.get_by_label("View from").select_option(index=2)
    expect(stage.root.locator("[data-own]")).to_have_attribute("data-seat", "2")
    assert table.view.seat == 2
    stage.root.get_by_label("Speed").select_option(label="Fast")
    stage.click("Resume")
    moves = len(table.game.actions)
    stage.advance(0.25)
    assert table.pace == 0.2
    assert len(table.game.actions) > moves


def test_a_finished_game_can_be_scrubbed_and_played_on(stage):
    table = stage.show(finished())
    marks = table.state["timeline"]["marks"]
    assert stage.root.locator(".scrubber polyline").count() == 4
    assert stage.root.locator(".scrubber .mark").count() == len(marks) > 0
    stage.root.get_by_role("slider", name="Timeline").fill("0")
    expect(stage.root.locator(".size")).to_have_text(["6"] * 4)
    stage.click("Next move", "Play on from here")
    assert (table.game.plays, table.game.phase) == (1, "doubt")
    expect(stage.button("Play on from here")).to_be_hidden()
    stage.click(table.state["can"]["restore"])
    assert table.game.phase == "over"


def test_a_replays_buttons_show_the_keys_that_work(stage):
    scenes.replay(stage)
    stage.root.focus()
    caps = stage.root.locator(".transport kbd:visible")
    assert caps.all_inner_texts() == [",", "R", "."]
    stage.click("Play on from here")
    assert caps.all_inner_texts() == [",", "."]


def test_a_replay_runs_from_the_deal_to_the_end_and_lingers_on_verdicts(stage):
    table = stage.show(finished())
    table.pace, saved = 1, table.game.to_json()
    stage.sync()
    stage.click("Run the replay")
    assert table.state["timeline"]["at"] == 0
    verdicts = 0
    while table.state["timeline"]["replaying"]:
        at, reveal = table.state["timeline"]["at"], table.state["reveal"]
        if reveal and reveal["fresh"]:
            verdicts += 1
            stage.advance(1.5)
        stage.advance(0.9)
        assert table.state["timeline"]["at"] == at
        stage.advance(0.2)
        assert table.state["timeline"]["at"] > at
    assert verdicts > 0
    assert stage.button("Run the replay").is_visible()
    assert table.game.to_json() == saved


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda stage: stage.press("r"),
        lambda stage: stage.press("w"),
        lambda stage: stage.table.seek(2),
        lambda stage: stage.click("Resume", "Pause"),
        lambda stage: stage.click("Next move"),
        lambda stage: stage.root.get_by_role("slider", name="Timeline").fill("2"),
        lambda stage: stage.click("Options"),
        lambda stage: stage.click("Play on from here", "Previous move"),
    ],
    ids=["R", "W", "python", "pause", "step", "scrub", "dialog", "play on"],
)
def test_a_running_replay_stops_for_whoever_takes_over(stage, interrupt):
    table = finished(paused=True)
    table.seek(5)
    stage.show(table)
    stage.click("Run the replay")
    stage.advance(1)
    assert table.state["timeline"]["at"] > 5
    interrupt(stage)
    stage.sync()
    stopped = table.state["timeline"]
    stage.advance(10)
    assert stopped["replaying"]
    assert table.state["timeline"] == stopped


@pytest.mark.parametrize(
    "stop",
    [
        lambda stage, other: other.get_by_role("button", name="Pause the replay").click(),
        lambda stage, other: other.press("w"),
        lambda stage, other: stage.table.seek(2),
        lambda stage, other: stage.page.evaluate("() => closers[0]()"),
    ],
    ids=["its button", "its key", "Python", "the first view closes"],
)
def test_a_second_view_shows_that_a_replay_runs_and_that_it_has_stopped(stage, stop):
    scenes.replay(stage)
    stage.page.evaluate("() => addView()")
    other = stage.page.locator(".doubt-table").last
    stage.click("Run the replay")
    stage.advance(0.3)
    assert other.get_by_role("button", name="Pause the replay").is_visible()
    stop(stage, other)
    stage.sync()
    stopped = stage.table.state["timeline"]
    stage.advance(10)
    assert stage.table.state["timeline"] == stopped
    assert other.get_by_role("button", name="Run the replay").is_visible()
    assert stage.page.get_by_role("button", name="Pause the replay").count() == 0


def test_an_unfinished_game_waits_where_its_replay_ends(stage):
    table = dw.Table(game=finished().game.at(6), seats=["counter"] * 4, pace=0)
    stage.show(table)
    stage.click("Start", "Run the replay")
    expect(stage.root.get_by_label("Speed")).to_be_visible()
    moves = len(table.game.actions)
    for _ in range(moves + 3):
        stage.advance(0.5)
    assert (table.paused, table.state["timeline"]["at"]) == (True, moves)
    assert len(table.game.actions) == moves


def test_play_on_starts_where_it_was_clicked_though_the_replay_has_moved_on(stage):
    table = finished(paused=True)
    table.seek(5)
    stage.show(table)
    stage.click("Run the replay")
    with stage.mail_held():
        stage.page.clock.run_for(300)
        stage.button("Play on from here").click()
    stage.sync()
    assert stage.intents[0] == "skip"
    assert len(table.game.actions) == 5


def test_a_finished_game_has_its_own_height_again_when_it_is_brought_back(stage):
    table = stage.show(finished(paused=True))
    height = stage.heights([1000])
    table.play_on(5)
    stage.sync()
    table.restore()
    stage.sync()
    assert stage.heights([1000]) == height


def test_a_step_by_hand_is_not_lost_to_the_replays_own_step(stage):
    table = stage.show(finished())
    stage.click("Run the replay")
    with stage.mail_held():
        stage.page.clock.run_for(150)
        stage.page.keyboard.press(".")
    stage.sync()
    raced = table.state["timeline"]["at"]
    table.seek(0)
    stage.sync()
    stage.click("Next move", "Next move")
    assert raced == table.state["timeline"]["at"]


def test_a_hint_gives_its_reason_and_selects_its_cards(stage):
    table = stage.show(position(HANDS, turn=0))
    stage.click("Hint")
    hint = table.state["hint"]
    assert hint["reason"] in stage.text(".advice")
    assert stage.picked().split() == [table.state["hand"][index] for index in hint["cards"]]


def test_the_review_shows_progress_then_a_chart_and_a_moment_to_retry(stage):
    table = stage.show(scenes.misplayed())
    stage.click("Review")
    expect(stage.root.get_by_role("progressbar")).to_be_visible()
    while stage.root.get_by_role("progressbar").is_visible():
        stage.advance(0.1)
    expect(stage.root.get_by_role("img", name="chance of winning")).to_be_visible()
    worst = table.state["review"]["worst"][0]
    expect(stage.root.get_by_text(worst["better"]).first).to_be_hidden()
    stage.click(f"Retry move {worst['move']}")
    assert (len(table.game.actions), table.game.actor) == (worst["move"], 0)


def test_a_mistake_that_is_shown_stays_in_view(stage):
    scenes.review(stage)
    stage.resize(700)
    review = stage.table.state["review"]
    assert review["worst"]
    for grade in review["worst"]:
        # Another decision is listed above the mistakes, until one of them is chosen.
        stage.table.seek(review["chart"][-1][0])
        stage.sync()
        expect(stage.root.locator(".moment[aria-current] strong")).to_be_in_viewport(ratio=1)
        stage.click(f"Show move {grade['move']}")
        assert stage.table.state["timeline"]["at"] == grade["move"]
        shown = stage.root.locator(".moment[aria-current]")
        expect(shown.get_by_text(grade["title"])).to_be_in_viewport(ratio=1)
        expect(stage.button(f"Show move {grade['move']}")).to_be_focused()


def test_a_failing_callback_is_shown_and_the_game_goes_on(stage):
    table = mid_game()
    table.on_event(lambda event: 1 / 0)
    stage.show(table)
    stage.click("Believe")
    expect(stage.root.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    stage.click("Dismiss")
    expect(stage.root.get_by_role("alert")).to_have_count(0)
    assert stage.waiting == "play"
