"""Several humans at one screen: the curtain, and doubts that are open to more than one."""

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from tests.browser.scenes import HANDS, NINES, SCENES, believer

pytestmark = pytest.mark.browser


def three_humans(doubters="anyone", hands=HANDS, **settings):
    """Dee, a bot, has just bluffed."""
    rules = dw.Rules.preset("cheat", doubters=doubters)
    game = dw.Game.from_hands(hands, rules, names=["Ada", "Bo", "Cy", "Dee"], **NINES)
    return dw.Table(game=game, seats=["human"] * 3 + [believer], **{"pace": 0, **settings})


def doubted(table):
    return [event.seat for event in table.game.events if event.kind == "doubted"]


def test_the_curtain_hides_each_hand_until_its_owner_asks(stage):
    game = dw.Game.from_hands(HANDS[:2], turn=0, names=["Ada", "Bo"])
    table = stage.show(dw.Table(game=game, seats=["human", "human"], pace=0))
    cards = stage.root.locator("[data-card]")
    assert cards.count() == 0
    stage.click("Show Ada’s hand")
    stage.pick("7D")
    stage.click("Play one Seven")
    assert cards.count() == 0
    stage.click("Show Bo’s hand")
    assert cards.count() == len(table.game.hands[1])
    stage.click("Hide hand")
    assert cards.count() == 0


def test_neither_a_hint_nor_a_stray_click_shows_a_hand_to_the_next_person(stage):
    game = dw.Game.from_hands(HANDS[:2], turn=0, names=["Ada", "Bo"])
    table = stage.show(dw.Table(game=game, seats=["human", "human"], pace=0))
    stage.click("Show Ada’s hand", "Hint")
    assert "Hint: Play" in stage.root.locator("div.spoken").text_content()
    stage.press("p")
    assert stage.waiting == "curtain"
    assert "Hint" not in stage.root.locator("div.spoken").text_content()
    assert stage.root.get_by_role("switch", name="X-ray").count() == 0
    stage.click("Options")
    stage.root.get_by_role("checkbox", name="X-ray").check()
    stage.sync()
    assert table.xray


def test_everyone_sees_a_reveal_and_nobody_sees_a_hand_meanwhile(stage):
    game = dw.Game.from_hands(HANDS[:2], pile="9D 9H", claim=dw.Claim(1, "9", 2), names=["A", "B"])
    stage.show(dw.Table(game=game, seats=["human", "human"]))
    stage.click("Show A’s hand", "I doubt it!")
    assert stage.text(".call") == "Truth or bluff?"
    assert stage.root.locator("[data-card]").count() == 0
    stage.press(".", "v")
    assert stage.root.locator("[data-card]").count() == 3


@pytest.mark.parametrize(
    ("doubters", "clicks", "seats"),
    [("anyone", ["Cy: I doubt it!"], [2]), ("together", ["Bo", "Cy", "I doubt it!"], [1, 2])],
)
def test_several_humans_doubt_without_a_curtain(stage, doubters, clicks, seats):
    table = stage.show(three_humans(doubters))
    stage.click(*clicks)
    assert doubted(table) == seats


@pytest.mark.parametrize("name", ["Ada", "Bo"])
def test_a_reveal_hides_all_that_tells_of_the_doubters_hand(stage, name):
    stage.show(three_humans(coach=True, guess_first=True, pace=1))
    stage.click(f"Show {name}’s hand", "Lock in")
    stage.root.get_by_role("tab", name="Count").click()
    stage.press("d")
    assert stage.waiting == "reveal"
    private = "[data-card], .sheet table, .odds, .upcoming, .waffle, .curtain button"
    assert stage.root.locator(private).count() == 0


def test_a_tick_outlasts_a_look_at_a_hand_and_is_not_lost_to_believe(stage):
    table = stage.show(three_humans("together"))
    stage.click("Ada", "Show Bo’s hand", "Hide hand")
    expect(stage.button("All believe")).to_be_disabled()
    stage.click("I doubt it!")
    assert doubted(table) == [0]
    stage.click("Undo")
    expect(stage.button("All believe")).to_be_enabled()


def test_enter_pressed_again_after_a_play_shows_nobodys_hand(stage):
    game = dw.Game.from_hands(HANDS[:2], turn=0, names=["Ada", "Bo"])
    stage.show(dw.Table(game=game, seats=["human", "human"], pace=0))
    stage.click("Show Ada’s hand")
    stage.pick("7D")
    stage.button("Play one Seven").focus()
    stage.press("Enter", "Enter", "Space", "Enter")
    assert (stage.waiting, stage.root.locator("[data-card]").count()) == ("curtain", 0)
    stage.press("Tab", "Enter")
    assert stage.root.locator("[data-card]").count() == 3


def test_whoever_looks_at_their_hand_may_have_a_hint(stage):
    stage.show(three_humans())
    stage.click("Show Cy’s hand", "Hint")
    assert stage.table.state["hint"]["reason"] in stage.text(".advice")


def test_after_a_shared_game_each_person_can_be_reviewed(stage):
    stage.show(three_humans(hands=[*HANDS[:3], ""]))
    stage.click("All believe, and it wins", "Review", "Review Cy")
    expect(stage.root.get_by_role("tabpanel")).to_contain_text("Cy’s play")
    assert stage.button("Review Ada").is_visible()


def test_after_hiding_a_hand_the_next_tab_reaches_the_others(stage):
    stage.show(three_humans())
    stage.click("Show Bo’s hand")
    stage.press("v", "Enter", "Tab")
    expect(stage.button("Show Ada’s hand")).to_be_focused()


def test_any_hand_of_a_finished_game_can_be_shown_and_put_away(stage):
    stage.show(three_humans(hands=[*HANDS[:3], ""]))
    stage.click("All believe, and it wins")
    menu, cards = stage.root.get_by_label("View from"), stage.root.locator("[data-card]")
    expect(menu).to_have_value("")
    for name, count in (("Ada", 4), ("Nobody", 0)):
        menu.select_option(label=name)
        expect(cards).to_have_count(count)


def test_a_joint_doubt_can_be_made_with_the_keys(stage):
    SCENES["shared_doubt"](stage)
    stage.root.focus()
    stage.press("v", "v")
    assert stage.intents == []
    stage.press("Enter")
    assert stage.table.state["seat"] == 1
    stage.press("d", "d")
    assert doubted(stage.table) == [1]
