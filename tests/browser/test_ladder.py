"""The ladder and the record at the notebook's table, and what Set up says before a deal."""

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from tests.series.test_record import SAMPLE, table_against, win

pytestmark = pytest.mark.browser


def test_a_win_leads_to_the_habit_the_record_and_the_next_opponent(stage):
    table = stage.show(win(table_against()))
    expect(stage.root.locator(".seat .portrait:visible")).to_have_count(3)
    stage.click("Its habit")
    expect(stage.root.get_by_role("tabpanel", name="Habit")).to_contain_text("three cards")
    stage.click("Play the Rebel", "Opponents")
    assert table.seats[1:] == ("rebel",) * 3
    dialog = stage.root.get_by_role("dialog")
    dialog.locator("input[type=file]").set_input_files(SAMPLE)
    expect(dialog).to_contain_text("You won 2 of 2 games.")
    stage.button("Erase").dblclick()
    assert dw.Table.record().wins["braggart"] == 2
    stage.click("Erase for good", "Play the Expert")
    assert (dw.Table.record().entries, table.seats[1]) == ([], "expert")


def test_set_up_warns_of_a_game_that_never_ends_and_one_click_mends_it(stage):
    rules = dw.Rules.preset("cheat").with_house_rules("forty_cards")
    table = stage.show(dw.Table(rules, 5))
    stage.click("Set up")
    dialog = stage.root.get_by_role("dialog")
    expect(dialog).to_contain_text("With two decks, that takes eight of a kind.")
    expect(dialog).to_contain_text("often never ends")
    stage.click("Add “Whoever takes the pile leads any rank”", "Worrier")
    expect(dialog).not_to_contain_text("often never ends")
    stage.click("Deal")
    assert (table.game.rules, table.seats[1]) == (rules.with_house_rules("taker_leads"), "worrier")


def test_a_bots_review_offers_your_play_and_how_to_play_offers_the_guide(stage):
    table = win(table_against())
    table.view_from(1)
    table.review()
    stage.show(table)
    stage.click("Review your play")
    assert table.state["review"]["title"] == "Your play"
    stage.click("How to play", "Learn by playing")
    expect(stage.root.locator(".guide")).to_be_visible()
