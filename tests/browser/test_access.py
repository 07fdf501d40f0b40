"""The table for everyone: keyboard, screen readers, touch, and small and large screens."""

from io import BytesIO

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

import doubt_widget as dw
from tests.browser.harness import open_page
from tests.browser.scenes import HANDS, NINES, SCENES, crowded, play_until, position
from tests.browser.stage import ROOT, Stage

pytestmark = pytest.mark.browser

AXE = ROOT / "js/node_modules/axe-core/axe.min.js"
WIDTHS = (1000, 400, 1920)
# A notebook in a 390 px window leaves this much, and the side panel moves at about 800.
ODD_WIDTHS = (270, 810)

# axe-core yields through timers, and the page's clock is stopped: it gets an instant one.
LOAD_AXE = """(source) => {
    const soon = (job, delay) => void (delay > 100 || Promise.resolve().then(job));
    new Function("setTimeout", source)(soon);
}"""
# The body shows only while axe reads its colours, so that no frame of it has to be painted.
AUDIT = """async (root) => {
    document.body.style.opacity = 1;
    for (const animation of root.getRootNode().getAnimations()) animation.finish();
    const { violations, passes } = await axe.run("main", { resultTypes: ["violations"] });
    document.body.style.opacity = 0;
    const faults = violations.flatMap((rule) => rule.nodes.map((n) => `${rule.id}: ${n.html}`));
    return { faults, passed: passes.map((rule) => rule.id) };
}"""
# Controls that stick out of their panel sideways.
SPILLS = """(root) => {
    for (const glide of root.getAnimations({ subtree: true })) glide.finish();
    return [...root.querySelectorAll("button, input, select, .plate, .headline")]
        .filter((el) => el.checkVisibility())
        .filter((el) => {
            const box = el.getBoundingClientRect();
            const edge = (el.closest(".felt, .side, .dialog") ?? root).getBoundingClientRect();
            return box.left < edge.left || box.right > edge.right;
        })
        .map((el) => el.ariaLabel ?? el.textContent);
}"""
# Panels whose text would have to be scrolled sideways, and buttons that it spills out of.
TOO_WIDE = """(root) => [...root.querySelectorAll(".sheet, .content, .actions button")]
    .filter((panel) => panel.scrollWidth > panel.clientWidth)
    .map((panel) => panel.textContent.slice(0, 40))"""
# Controls under 24 px.
TOO_SMALL = """(root) => [...root.querySelectorAll("button, input, select, summary")]
    .filter((el) => el.checkVisibility())
    .filter((el) => {
        const { offsetWidth, offsetHeight } = el.closest("label") ?? el;
        return offsetHeight < 24 || offsetWidth < 24;
    })
    .map((el) => el.ariaLabel ?? (el.closest("label") ?? el).textContent)"""
# One call for all three, because each trip to the browser is paid in every state at every width.
MISFITS = f"""(root) => {{
    return {{ spills: ({SPILLS})(root), wide: ({TOO_WIDE})(root), small: ({TOO_SMALL})(root) }};
}}"""


@pytest.mark.parametrize("scene", SCENES)
def test_every_state_passes_axe_in_both_themes_and_fits_every_width(stage, scene):
    SCENES[scene](stage)
    if not stage.page.evaluate("() => 'axe' in window"):
        stage.page.evaluate(LOAD_AXE, AXE.read_text(encoding="utf-8"))
    for theme in ("light", "dark"):
        stage.theme(theme)
        audit = stage.ask(AUDIT)
        assert audit["faults"] == [], theme
        assert {"color-contrast", "button-name"} <= set(audit["passed"])
    for width in (*WIDTHS, *ODD_WIDTHS):
        stage.resize(width)
        assert stage.ask(MISFITS) == {"spills": [], "wide": [], "small": []}, width
    stage.table.language = "pt"
    stage.sync()
    for width in (400, *ODD_WIDTHS):
        stage.resize(width)
        assert stage.ask(MISFITS) == {"spills": [], "wide": [], "small": []}, f"pt, {width}"


def test_the_keys_select_claim_play_doubt_and_undo(stage):
    table = stage.show(position(HANDS, **NINES))
    stage.root.focus()
    stage.press("d")
    assert table.game.phase == "play"
    stage.press("ArrowRight", "ArrowRight", "Space", "End", "Space")
    assert stage.picked() == "7D QH"
    stage.press("q", "7", "c", "p")
    assert table.game.claim == dw.Claim(0, "8", 2)
    assert [str(card) for card in table.view.hand] == ["2C", "QH"]
    assert stage.root.locator("[data-card]:focus").count() == 1, "the focused card has left"
    stage.press("w", "u", "u", "b")
    assert (table.paused, table.game.phase, len(table.game.pile)) == (True, "play", 3)


def test_a_dialog_takes_the_focus_and_the_keys_and_gives_them_back(stage):
    stage.show(position(HANDS, **NINES))
    stage.button("How to play").focus()
    stage.press("Enter")
    expect(stage.root.get_by_role("dialog")).to_be_focused()
    stage.press("d", "Escape")
    assert stage.intents == []
    expect(stage.button("How to play")).to_be_focused()


def test_tab_stays_inside_a_dialog(stage):
    stage.show(position(HANDS, **NINES))
    stage.click("Set up")
    for key, name in [("Shift+Tab", "Deal"), ("Tab", "Close"), ("Shift+Tab", "Deal")]:
        stage.press(key)
        expect(stage.button(name)).to_be_focused()


def test_escape_clears_a_selection_first_and_a_table_without_the_keyboard_offers_no_keys(stage):
    stage.show(position(HANDS, turn=0))
    keys, way_in = stage.root.get_by_role("list", name="Keys"), stage.root.locator(".way-in")
    stage.pick("2C")
    stage.press("Escape")
    assert (stage.picked(), keys.is_visible(), way_in.is_visible()) == ("", True, False)
    stage.press("Escape")
    assert (keys.is_visible(), way_in.is_visible()) == (False, True)
    SCENES["replay"](stage)
    assert (stage.root.locator("kbd:visible").count(), way_in.is_visible()) == (0, True)


@pytest.mark.parametrize("has_timeline", [False, True])
def test_a_whole_game_by_keyboard_never_changes_the_height(stage, has_timeline):
    table = dw.Table("cheat", 3, seed=4, dealer=0, hand_size=4, pace=0, coach=True)
    if has_timeline:
        table.step()
        table.load(table.game.at(1))
    assert bool(stage.show(table).state["timeline"]) == has_timeline
    stage.button("Start").press("Enter")
    stage.sync()
    widths = (*WIDTHS, 700)
    heights = pytest.approx(stage.heights(widths), abs=0.5)
    while table.game.phase != "over":
        if stage.waiting == "play":
            stage.press("ArrowDown", "Space", "p")
        elif stage.waiting == "doubt":
            stage.press("d" if table.game.plays % 4 == 0 else "b")
        stage.advance(0.1)
        assert stage.heights(widths) == heights
        assert table.game.plays < 200


@pytest.mark.parametrize("players", [4, 10])
def test_a_resumed_game_is_no_taller_than_the_deal_that_it_replaces(stage, players):
    play_until(dw.Table("cheat", players, seed=1), lambda game: game.plays > players).close()
    stage.show(dw.Table(pace=0))
    before = stage.heights([810, 1000, 1250])
    stage.click("Resume")
    assert stage.root.get_by_role("slider", name="Timeline").is_visible()
    assert stage.heights([810, 1000, 1250]) == before
    side, timeline = (stage.root.locator(part).bounding_box() for part in (".side", ".timeline"))
    assert side["height"] > timeline["height"]
    place = stage.middle(stage.button("Previous move"))
    stage.click("Previous move")
    assert stage.button("Play on from here").is_visible()
    assert stage.middle(stage.button("Previous move")) == place


@pytest.mark.parametrize("players", [4, 7, 10])
def test_long_names_do_not_change_the_height_when_the_timeline_appears(stage, players):
    names = [f"Wilhelmina Feather {seat}" for seat in range(players)]
    table = dw.Table(seats=["counter"] * players, names=names, seed=3, pace=0, hand_size=3)
    stage.show(table)
    widths = (400, 610, 700, 810, 1000)
    before = stage.heights(widths)
    table.run()
    stage.sync()
    assert stage.root.locator(".legend").is_visible()
    assert stage.heights(widths) == before


def test_claims_and_verdicts_are_announced(stage):
    stage.show(position(HANDS, **NINES))
    voice = stage.root.get_by_role("log", name="Announcements")
    stage.click("I doubt it!")
    expect(voice).to_contain_text("a bluff")
    expect(voice).to_contain_text("East takes 3 cards")
    stage.pick("2C")
    stage.click("Play one Two")
    stage.advance(0.1)
    expect(voice).to_contain_text("West claims one Two")


def test_a_replays_verdicts_are_announced(stage):
    table = position(HANDS, **NINES)
    table.act(dw.Doubt())
    table.seek(0)
    stage.show(table)
    stage.click("Next move")
    assert "You doubt East’s two Nines. Bluff! East takes 3 cards." in stage.text("[role=log]")


def test_the_guess_the_coachs_figure_and_the_play_being_made_up_are_announced(stage):
    table = stage.show(position(HANDS, **NINES, coach=True))
    said = stage.root.get_by_role("log").locator("p").last
    table.guess_first = True
    stage.sync()
    assert said.inner_text() == "How likely is it to be a bluff?"
    stage.click("Lock in")
    assert said.inner_text() == f"Chance of a bluff: {table.odds.bluff:.0%}. Do you believe it?"
    stage.show(position(HANDS, turn=0))
    stage.root.focus()
    stage.press("7", "7")
    assert said.inner_text() == "Ready to play two Sevens: true."
    stage.press("c")
    assert said.inner_text() == "Ready to play two Eights: a bluff."


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_is_respected(stage, motion, moves):
    stage.page.emulate_media(reduced_motion=motion)
    stage.show(position(HANDS, turn=0, pace=1))
    stage.pick("2C")
    stage.ask(
        """(root) => {
            window.moved = false;
            const look = () => { moved ||= root.getAnimations({ subtree: true }).length > 0 };
            new MutationObserver(look).observe(root, { subtree: true, childList: true });
        }"""
    )
    stage.click("Play one Two")
    stage.page.emulate_media(reduced_motion="no-preference")
    assert stage.page.evaluate("moved") == moves


def test_each_of_sixty_cards_can_be_tapped_among_ten_seats_on_a_phone(browser):
    with open_page(browser, has_touch=True) as page:
        stage = Stage(page)
        table = stage.show(crowded())
        stage.window(400, 1200)
        boxes = "(all) => all.map((el) => el.getBoundingClientRect().toJSON())"
        for box in stage.root.locator("[data-card]").evaluate_all(boxes):
            assert min(box["width"], box["height"]) >= 24
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert stage.picked().split() == table.state["hand"]
        assert len(table.state["hand"]) == 60

        plates = stage.root.locator(".plate").evaluate_all(boxes)
        overlaps = [
            a["left"] < b["right"] and b["left"] < a["right"]
            for index, a in enumerate(plates)
            for b in plates[:index]
            if a["top"] < b["bottom"] and b["top"] < a["bottom"]
        ]
        assert len(plates) == 10
        assert not any(overlaps)


@pytest.mark.parametrize("width", WIDTHS)
def test_the_thumb_of_a_guess_is_taller_than_the_text_at_every_width(stage, width):
    SCENES["guess"](stage)
    stage.resize(width)
    slider = stage.root.get_by_role("slider")
    em = slider.evaluate("(slider) => parseFloat(getComputedStyle(slider).fontSize)")
    with stage.painted():
        pixels = imread(BytesIO(slider.screenshot()))
    red, _, blue = pixels[:, pixels.shape[1] // 2, :3].T
    is_gold = red - blue > 0.4
    assert is_gold.sum() > 1.3 * em


@pytest.mark.parametrize("width", WIDTHS)
def test_a_certain_guess_fits_on_one_line_and_moves_nothing(stage, width):
    SCENES["guess"](stage)
    stage.resize(width)
    figure = stage.root.locator(".guess .figure")
    before = figure.bounding_box()
    stage.root.get_by_role("slider").press("End")
    assert figure.inner_text() == "100% bluff"
    assert figure.bounding_box() == before
    assert figure.evaluate("(figure) => figure.scrollWidth <= figure.clientWidth")


@pytest.mark.parametrize(("scheme", "ground"), [("light", 1), ("dark", 0)])
def test_a_high_contrast_theme_gets_its_own_ground_and_ink(browser, scheme, ground):
    with open_page(browser, forced_colors="active", color_scheme=scheme) as page:
        stage = Stage(page)
        SCENES["risk"](stage)
        with stage.painted():
            felt = imread(BytesIO(stage.root.locator(".felt").screenshot()))[..., :3]
        assert (felt == ground).all(axis=-1).mean() > 0.5
        ink = stage.ask("(root) => getComputedStyle(root).color")
        empty_square = stage.root.locator(".meter i:not([data-on])").first
        assert empty_square.evaluate("(square) => getComputedStyle(square).borderColor") == ink
        assert stage.root.get_attribute("data-theme") == scheme, "the host's theme is light"


def test_the_timelines_knob_can_be_dragged_by_its_tip(stage):
    SCENES["end"](stage)
    box = stage.root.locator(".scrubber").bounding_box()
    stage.page.mouse.move(box["x"] + box["width"] - 9, box["y"] - 3)
    stage.page.mouse.down()
    stage.page.mouse.move(box["x"], box["y"] - 3)
    stage.page.mouse.up()
    expect(stage.root.locator(".where")).to_have_text("0 / 2")
    stage.root.get_by_role("button", name="To the end").click()
    expect(stage.root.locator(".result")).to_be_visible()


def test_the_hosts_styles_stay_out_and_ours_stay_in(stage):
    stage.show(position(HANDS, turn=0))
    before = stage.button("Pause").bounding_box()
    sheet = stage.page.add_style_tag(content="button, .button, svg { margin: 9px !important }")
    after = stage.button("Pause").bounding_box()
    sheet.evaluate("(sheet) => sheet.remove()")
    assert after == before
    stage.page.evaluate("() => { document.querySelector('h1').className = 'row' }")
    expect(stage.page.locator("h1")).to_have_css("align-items", "normal")
