"""The guided moves, as a newcomer follows them."""

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from tests.browser.test_crowding import assert_apart

pytestmark = pytest.mark.browser


def test_following_the_words_leads_to_a_win_and_then_to_the_real_game(stage):
    table = dw.Table(seed=7)
    table.learn()
    stage.show(table)
    stage.click("Show me")
    stage.pick("7C 7D")
    assert_apart(stage, ".guide", ".headline, .plate, .dock button, .honesty, .held", (360, 1000))
    stage.click("Play two Sevens", "Next")
    stage.pick("2C")
    stage.click("Play one Four", "Next", "I doubt it!")
    assert stage.text(".guide p").startswith("Not that. This may well be true")
    stage.click("Believe", "Next", "I doubt it!")
    stage.advance(5)
    stage.click("Next")
    stage.pick("AS")
    stage.click("Play one Ace")
    assert "doubted" not in stage.text(".guide p")  # Not before the cards have turned.
    stage.advance(5)
    assert stage.text(".result") == "You win!"
    stage.click("Done")
    expect(stage.root.locator(".guide")).to_be_hidden()
    assert stage.root.locator(".held").count() == len(table.view.hand)
