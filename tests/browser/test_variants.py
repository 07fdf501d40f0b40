"""Short packs, discards, places and the running score, and a table in Portuguese."""

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from tests.browser.harness import open_page
from tests.browser.scenes import HANDS, NINES, SCENES, for_places, position
from tests.browser.stage import Stage

pytestmark = pytest.mark.browser


def test_the_chooser_offers_only_the_ranks_of_a_short_pack(stage):
    stage.show(position(["7S JC", "2C 3C"], "dubito", turn=0))
    chips = stage.root.locator("[data-rank]").evaluate_all("all => all.map(c => c.dataset.rank)")
    assert chips == [*"A234567JQK"]


def test_a_discard_and_going_out_are_shown_and_announced(stage):
    table = stage.show(for_places())
    stage.pick("7S")
    stage.click("Play one Seven")
    while not table.game.places:
        stage.advance(0.1)
    stage.click("Pause")
    expect(stage.root.get_by_role("img", name="West discards four Kings")).to_have_text("K")
    assert "West discards four Kings" in stage.text(".news")
    assert "West discards four Kings" in stage.text("[role=log]")
    assert stage.text("[data-own] .size") == "1st"
    assert stage.root.locator("[data-card], .fan .tile").count() == 0
    moves = len(table.game.actions)
    stage.click("Step")
    assert len(table.game.actions) > moves


def test_the_score_comes_up_at_the_end_and_the_log_with_the_next_game(stage):
    SCENES["places"](stage)
    in_front = stage.root.get_by_role("tab", selected=True)
    expect(in_front).to_have_text("Score")
    expect(stage.root.locator(".score tbody tr")).to_have_count(4)
    assert sorted(stage.root.locator(".size").all_inner_texts()) == ["1st", "2nd", "3rd", "4th"]
    stage.click("New game")
    expect(in_front).to_have_text("Log")


def test_a_new_language_keeps_the_selection_and_the_dialog(stage):
    table = stage.show(position(HANDS, **NINES))
    stage.pick("7D 7S")
    stage.click("Options")
    stage.root.get_by_role("combobox", name="Language").select_option("pt")
    expect(stage.root.get_by_role("dialog", name="Opções")).to_be_focused()
    stage.press("Escape")
    assert (table.language, stage.root.get_attribute("lang")) == ("pt", "pt")
    assert stage.picked() == "7D 7S"
    expect(stage.button("Desconfio!")).to_be_visible()


def test_an_open_set_up_takes_its_menus_in_a_new_language_too(stage):
    table = stage.show(position(HANDS, **NINES))
    stage.click("Set up")
    table.language = "pt"
    stage.sync()
    titles = [rule["title"] for rule in table.menu["house_rules"]]
    assert "Passing" not in titles
    assert stage.root.locator(".rule .check").all_inner_texts() == titles


def test_a_table_speaks_the_browsers_language_unless_it_is_told_one(browser):
    with open_page(browser, locale="pt-BR") as page:
        stage = Stage(page)
        for options, language in [({}, "pt"), ({"language": "en"}, "en")]:
            stage.show(dw.Table(seed=1, **options))
            stage.sync()
            assert stage.root.get_attribute("lang") == language
