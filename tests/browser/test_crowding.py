"""Many seats, long names and large plays: nothing that must be read is covered or cut off."""

import json
from collections import defaultdict

import pytest
from babel.messages.pofile import read_po

import doubt_widget as dw
from tests.browser import scenes
from tests.browser.scenes import crowded, position
from tests.browser.stage import ROOT

pytestmark = pytest.mark.browser

WIDTHS = (400, 850, 1920)
OVERLAPS = """(root, selectors) => {
    const [ones, others] = selectors.map((selector) =>
        [...root.querySelectorAll(selector)].filter((el) => el.checkVisibility()));
    if (!ones.length || !others.length) throw new Error(`Nothing to compare: ${selectors}`);
    const touch = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return others
        .filter((other) => ones.some((one) =>
            touch(one.getBoundingClientRect(), other.getBoundingClientRect())))
        .map((other) => other.textContent);
}"""
IS_CUT = "(el) => el.scrollWidth > el.clientWidth || el.scrollHeight > el.clientHeight"


def assert_apart(stage, ones, others, widths=WIDTHS):
    for width in widths:
        stage.resize(width)
        assert stage.ask(OVERLAPS, [ones, others]) == [], width


def test_ten_seats_under_xray_can_be_told_apart_on_a_phone(stage):
    stage.show(crowded(xray=True))
    stage.resize(400)
    cut = stage.root.locator(".seat .name").evaluate_all(
        "(names) => names.filter((n) => n.scrollWidth > n.clientWidth).map((n) => n.textContent)"
    )
    assert cut == ["Wilhelmina Featherstonehaugh"]


@pytest.mark.parametrize("doubters", ["anyone", "together"])
def test_nine_humans_each_have_a_button_that_can_be_told_and_hit(stage, doubters):
    stage.show(scenes.whole_class(doubters))
    assert_apart(stage, ".callers button", ".plate, .actions button")
    buttons = stage.root.get_by_role("group", name="Who doubts").get_by_role("button")
    assert [text.split()[-1] for text in buttons.all_inner_texts()] == [*"23456789", "10"]
    for width in WIDTHS:
        stage.resize(width)
        for button in buttons.all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 24
            assert not button.evaluate(IS_CUT)


@pytest.mark.parametrize("xray", [False, True])
def test_a_large_play_covers_neither_the_odds_nor_the_size_of_the_pile(stage, xray):
    hands = ["7C 7D 7H QS KS", "2C 2D 2H 3C 4C 6D 8C 8D 9S JC"]
    table = position(hands, turn=1, coach=True, xray=xray)
    table.game.apply(dw.Play(table.game.hands[1][:8], "7"))
    stage.show(table)
    assert_apart(stage, ".latest :is(.card, .tile)", ".meter strong, .pile-size strong")


@pytest.mark.parametrize(("place", "wait"), [(".reveal", 0), (".last-reveal", 5)])
def test_a_huge_reveal_is_counted_by_rank(stage, place, wait):
    scenes.huge_bluff(stage)
    stage.advance(wait)
    cards = stage.root.locator(f"{place} .evidence")
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    assert sorted(cards.all_text_contents()) == sorted([*(f"{r}×4" for r in ranks), "JK×2"])
    uncrossed = cards.filter(has_not=stage.page.locator(".cross"))
    assert uncrossed.all_text_contents() == ["7×4", "JK×2"]
    assert_apart(
        stage, f"{place} .spread > :nth-child(odd) .tally", ":nth-child(even) > * > .tally"
    )
    for width in WIDTHS:
        stage.resize(width)
        assert not stage.root.locator(".last-reveal").evaluate(IS_CUT), width


def test_every_choice_at_once_fits_the_narrowest_notebook(stage):
    scenes.every_button(stage)
    for width in (259, 274, 300, 390):
        stage.resize(width)
        for ones, others in [
            (".claim button", ".plate, .actions button"),
            (".pass", ".believe, .play"),
            (".play", ".danger"),
        ]:
            assert stage.ask(OVERLAPS, [ones, others]) == [], width
        assert not stage.root.locator(".play").evaluate(IS_CUT), width


def test_the_toolbar_leaves_room_for_the_games_name(stage):
    stage.show(dw.Table(seed=1, pace=0))
    for width in (400, 600, 660, 729, 730, 800, 900):
        stage.resize(width)
        assert not stage.root.locator(".title").evaluate(IS_CUT), width


def longest_hint():
    """The wordiest reason that a hint can give, which is in Portuguese."""
    with (ROOT / "doubt_widget/text/catalogues/pt.po").open("rb") as file:
        hints = [m.string for m in read_po(file) if any("hints" in at for at, _ in m.locations)]
    fields = {"bluff": "43%", "even": "67%", "name": "Maria Santos"}
    return max(hints, key=len).format_map(defaultdict(lambda: "12 cartas", fields))


@pytest.mark.parametrize("claimer", ["Rui", "Maria Santos"])
def test_the_longest_hint_leaves_the_claim_in_view(stage, claimer):
    names = ["Ana", "Bia", "Eva", claimer]
    game = dw.Game.from_hands(scenes.HANDS, **scenes.NINES, names=names)
    table = stage.show(dw.Table(game=game, pace=0, language="pt"))
    stage.click("Dica")
    state = {**table.state, "hint": {**table.state["hint"], "reason": longest_hint()}}
    stage.page.evaluate("deliver", json.dumps({"changes": {"state": state}, "replies": []}))
    assert longest_hint() in stage.text(".advice")
    for width in (360, 390, 600, 850, 1920):
        stage.resize(width)
        assert stage.ask(OVERLAPS, [".advice", ".headline, .prompt, button"]) == [], width


def test_a_hint_and_hide_hand_keep_clear_of_each_other(stage):
    stage.show(dw.Table("cheat", seats=["human"] * 3, seed=1, pace=0))
    stage.click("Show Player 1’s hand", "Hint")
    assert_apart(stage, ".advice", ".hide, .headline")


@pytest.mark.parametrize("language", ["en", "pt"])
def test_a_long_name_is_not_covered_in_a_phone_s_notebook(stage, language):
    names = ["Wilhelmina Featherstonehaugh", "Bo", "Cy"]
    table = dw.Table("cheat", seats=["human"] * 3, names=names, pace=0, language=language)
    table.unveil()
    stage.show(table)
    for cover in (".hide", ".panel"):
        for named in ("[data-own] .plate", ".headline"):
            assert_apart(stage, cover, named, widths=(275, 340, *WIDTHS))


def test_a_shared_pile_is_told_in_the_room_there_is(stage):
    scenes.shared_pile(stage)
    assert_apart(stage, ".footnote > *", ".headline, .plate")
    assert not stage.root.locator(".outcome").evaluate(IS_CUT)


def test_the_last_reveal_grows_for_long_names(stage):
    names = ["Aleksandra Wiśniewska", "Konstantinos Papadopoulos"]
    game = dw.Game.from_hands(["2C 3C 4C 5C 6C", "7C"], "cheat", turn=0, names=names)
    game.apply(dw.Play("2C 3C 4C 5C"))
    game.apply(dw.Doubt())
    stage.show(dw.Table(game=game, seats=["honest"] * 2, pace=0))
    for width in WIDTHS:
        stage.resize(width)
        assert not stage.root.locator(".last-reveal").evaluate(IS_CUT), width


def test_the_buttons_at_the_end_cover_none_of_ten_seats(stage):
    table = dw.Table("cheat", seats=["honest"] * 10, seed=1, hand_size=1, pace=0)
    table.run()
    stage.show(table)
    assert_apart(stage, '[data-kind="ending"] button', ".plate")


@pytest.mark.parametrize("players", [4, 5, 7, 10])
@pytest.mark.parametrize("name", ["Player", "Wilhelmina Featherstonehaugh", "W" * 97])
def test_the_winners_name_covers_no_seat(stage, name, players):
    names = [f"{name} {seat}" for seat in range(players)]
    game = dw.Game("cheat", players, seed=1, hand_size=1, names=names)
    table = dw.Table(game=game, seats=["honest"] * players, pace=0)
    table.run()
    stage.show(table)
    assert_apart(stage, ".result", ".plate, .fan .card")


def test_a_name_that_is_cut_keeps_the_number_that_tells_it_apart(stage):
    names = [f"Featherstonehaugh {number}" for number in range(1, 11)]
    stage.show(dw.Table(game=dw.Game("cheat", 10, seed=1, names=names), pace=0))
    for width in WIDTHS:
        stage.resize(width)
        tags = stage.root.locator(".plate .name-tag").all()
        assert [tag.evaluate("(tag) => tag.lastChild.data") for tag in tags] == [
            f" {number}" for number in range(1, 11)
        ]
        assert not any(tag.evaluate(IS_CUT) for tag in tags), width


def test_counts_of_two_digits_keep_to_their_columns(stage):
    stage.show(dw.Table(dw.Rules(decks=4), 10, seed=1, coach=True, pace=0))
    stage.root.get_by_role("tab", name="Count").click()
    assert_apart(stage, "td:nth-child(odd) .known", "td:nth-child(even) .known")


def test_a_pass_is_spoken_under_xray_without_covering_the_cards(stage):
    rules, hands = dw.Rules(passing=True), ["2C 3C", "4C 5C", "6C 7C"]
    table = position(hands, rules, turn=0, xray=True)
    for action in (dw.Play("2C", "2"), dw.Accept(), dw.Pass()):
        table.game.apply(action)
    stage.show(table)
    assert stage.text('[data-seat="1"] .says') == "Pass"
    assert_apart(stage, '[data-seat="1"] .says span', ".fan .tile")


def test_a_full_screen_needs_no_scrollbar(stage):
    stage.show(dw.Table(seed=1, pace=0))
    stage.window(1280, 720)
    stage.click("Options", "Full screen")
    screen = stage.page.locator(":fullscreen")
    is_cut = screen.evaluate(IS_CUT)
    stage.page.evaluate("() => document.exitFullscreen()")
    assert not is_cut


def test_a_card_that_is_selected_by_key_is_scrolled_to(stage):
    rules = dw.Rules.preset("cheat", decks=2)
    pack = [str(card) for card in rules.pack(2)]
    stage.show(scenes.position([pack[:36] + pack[52:88], pack[36:52] + pack[88:]], rules, turn=0))
    stage.resize(850)
    cards = stage.root.locator("[data-card]")
    assert cards.count() == 72
    cards.first.focus()
    for card in (cards.last, cards.first):
        stage.press(card.get_attribute("data-card")[-2])
        box = stage.root.locator('[data-card][aria-pressed="true"]').bounding_box()
        hand = stage.root.locator(".hand").bounding_box()
        assert hand["y"] <= box["y"] <= hand["y"] + hand["height"] - 24
        stage.press("Escape")
