"""Setting up a new game, and saved games, from the screen."""

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from tests.browser.scenes import SCENES, believer, finished, mid_game

pytestmark = pytest.mark.browser

# VS Code saves a file only if it hears the click on its link in this way.
HEAR_LINKS = """() => document.body.addEventListener("click", ({ target }) => {
    window.heardLink ??= target.href;
})"""


def shown_code(stage):
    stage.sync()
    return stage.text(".code")


def test_the_dialog_deals_the_table_that_its_python_makes(stage):
    table = stage.show(mid_game())
    old_game, form = table.game, stage.root.get_by_role("dialog")
    stage.click("Set up", "Cheat")
    form.get_by_label("Players").select_option("6")
    stage.click("Easy")
    form.get_by_label("Player at seat 2").select_option("bluffer")
    form.get_by_label("Name at seat 2").fill("Ada")
    form.get_by_label("Passing").check()
    form.get_by_label("Short deal").check()
    expect(form).to_contain_text(dw.bots.describe("bluffer"))
    assert "seed" not in shown_code(stage)
    form.get_by_label("Seed").fill("9007199254740993")
    code = shown_code(stage)
    stage.click("Deal")

    twin = eval(code, {"dw": dw})
    assert (table.game.hands, table.seats) == (twin.game.hands, twin.seats)
    assert table.game.rules == dw.Rules.preset("cheat", passing=True)
    assert table.game.seed == 9007199254740993
    assert table.seats[1:3] == (dw.bots.LEVELS["easy"], "bluffer")
    assert stage.text('[data-seat="2"] .name') == "Ada"

    stage.click(table.state["can"]["restore"])
    assert table.game is old_game


def test_a_seed_is_kept_and_the_next_key_after_a_deal_is_the_games(stage):
    stage.show(mid_game())
    seed = stage.root.get_by_label("Seed")
    stage.click("Set up")
    seed.fill("42")
    stage.click("Cancel", "Set up")
    assert (seed.input_value(), "seed=42" in shown_code(stage)) == ("42", True)
    stage.click("Deal")
    stage.press("Space")
    assert stage.root.get_by_role("dialog").count() == 0
    assert stage.root.locator(".felt :focus").count() == 1
    stage.click("Set up")
    assert seed.input_value() == "42"


def test_the_python_is_shown_whole_and_can_be_copied(stage):
    stage.show(dw.Table("cheat", 5, names=["Ada", "Bo", "Cy", "Dee", "Eve"], hand_size=5))
    stage.click("Set up")
    for rule in ("Passing", "Up or down"):
        stage.root.get_by_label(rule).check()
    code = shown_code(stage)
    assert stage.root.locator(".code").evaluate("(el) => el.scrollHeight <= el.clientHeight")
    stage.click("Copy")
    expect(stage.button("Copied")).to_be_visible()
    stage.root.get_by_label("Seed").press("Control+v")
    assert stage.root.get_by_label("Seed").input_value().split() == code.split()


def test_the_note_on_the_game_follows_the_house_rules(stage):
    stage.show(dw.Table("cheat"))
    stage.click("Set up")
    note = stage.root.get_by_role("group", name="Game").locator("p").last
    before = note.inner_text()
    stage.root.get_by_label("Up or down").check()
    expect(note).not_to_have_text(before)
    stage.root.get_by_label("Up or down").uncheck()
    expect(note).to_have_text(before)


def test_a_house_rule_that_the_game_has_already_is_ticked_and_fixed(stage):
    stage.show(mid_game())
    form = stage.root.get_by_role("dialog")
    stage.click("Set up")
    for preset, included in [("Desconfia", "Wild Jokers"), ("One card", "Passing")]:
        stage.click(preset)
        expect(form.get_by_role("checkbox", checked=True)).to_have_count(1)
        expect(form.get_by_label(included)).to_be_checked()
        expect(form.get_by_label(included)).to_be_disabled()
    stage.click("Cheat")
    expect(form.get_by_role("checkbox", checked=True)).to_have_count(0)
    assert shown_code(stage) == 'dw.Table("cheat")'


def test_a_house_rule_that_clashes_with_a_rule_of_this_table_is_refused(stage):
    stage.show(dw.Table(dw.Rules.preset("cheat", rank_order="up_or_down", decks=3), pace=0))
    form = stage.root.get_by_role("dialog")
    stage.click("Set up")
    form.get_by_label("Same rank").check()
    expect(form.get_by_role("alert")).to_contain_text("exclude each other")
    expect(form.get_by_label("Up or down")).to_be_checked()
    form.get_by_label("Same rank").uncheck()
    assert eval(shown_code(stage), {"dw": dw}).game.rules == stage.table.game.rules


def test_an_impossible_choice_is_explained_and_the_game_is_untouched(stage):
    table = stage.show(mid_game())
    before, form = table.game.to_json(), stage.root.get_by_role("dialog")
    stage.click("Set up")
    form.get_by_label("Up or down").check()
    form.get_by_label("Same rank").check()
    expect(form.get_by_role("alert")).to_contain_text("Up or down")
    expect(stage.button("Deal")).to_be_disabled()
    form.get_by_label("Same rank").uncheck()
    expect(stage.button("Deal")).to_be_enabled()
    form.get_by_label("Seed").fill("lucky")
    expect(form.get_by_role("alert")).to_contain_text("lucky")
    stage.click("Cancel")
    assert table.game.to_json() == before


def test_a_finished_game_is_downloaded_and_opened_again(stage, tmp_path):
    game = stage.show(finished()).game
    stage.page.evaluate(HEAR_LINKS)
    with stage.page.expect_download() as download:
        stage.click("Download")
    assert stage.page.evaluate("heardLink").startswith("blob:")
    download.value.save_as(tmp_path / "game.json")

    table = stage.show(dw.Table())
    stage.click("Options")
    with stage.page.expect_file_chooser() as chooser:
        stage.click("Open a saved game")
    chooser.value.set_files(tmp_path / "game.json")
    expect(stage.root.get_by_role("slider", name="Timeline")).to_be_visible()
    expect(stage.root.get_by_role("dialog")).to_be_hidden()
    assert table.game.actions == game.actions


@pytest.mark.parametrize("content", [b"", b'{"format": "dou'], ids=["empty", "cut short"])
def test_a_bad_file_gets_the_engines_message_and_the_game_is_untouched(stage, tmp_path, content):
    path = tmp_path / "bad.json"
    path.write_bytes(content)
    with pytest.raises(dw.RecordError) as error:
        dw.Game.from_json(content)
    table = stage.show(mid_game())
    game = table.game
    stage.click("Options")
    stage.root.locator("input[type=file]").set_input_files(path)
    expect(stage.root.get_by_role("alert")).to_have_text(str(error.value))
    assert table.game is game


def test_a_huge_file_is_refused_without_being_sent(stage, tmp_path):
    path = tmp_path / "film.json"
    path.write_bytes(b" " * 11_000_000)
    stage.show(mid_game())
    stage.click("Options")
    stage.root.locator("input[type=file]").set_input_files(path)
    expect(stage.root.get_by_role("alert")).to_contain_text("10 MB")
    assert stage.bytes_received == 0


def test_options_bring_back_a_game_from_before_the_last(stage):
    SCENES["earlier_games"](stage)
    stage.root.get_by_role("button", name="Bring back").last.click()
    stage.sync()
    assert stage.table.game.events == mid_game().game.events
    assert stage.root.get_by_role("dialog").count() == 0


def test_how_to_play_says_which_bot_sits_where(stage):
    table = stage.show(dw.Table(seats=["human", "honest", believer, "honest"], seed=1, pace=0))
    stage.click("How to play")
    bots = stage.root.get_by_role("dialog").locator("dl").last.locator("dt, dd")
    honest = f"Honest: {dw.bots.describe('honest')}"
    assert bots.all_inner_texts() == ["West, East", honest, "North", "believer: Your own bot."]
    table.replace(2, "honest")
    stage.sync()
    assert bots.all_inner_texts() == ["West, North, East", honest]


@pytest.mark.parametrize("size", [(400, 700), (1280, 480)], ids=str)
def test_set_up_opens_with_both_ends_in_view_on_a_short_screen(stage, size):
    stage.window(*size)
    SCENES["set_up"](stage)
    for name in ("Close", "Deal"):
        expect(stage.button(name)).to_be_in_viewport(ratio=1)
