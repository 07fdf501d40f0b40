"""Names that are cut short still say who is who."""

import pytest

import doubt_widget as dw

pytestmark = pytest.mark.browser

CLASS = [
    *("Bo", "Maria Silva", "Maria Santos", "Alexander", "Alexandra"),
    *("Team Amber", "Team Azure", "Christopher", "Christina", "Alex"),
]
# What can be read of each name: as many of its letters, or its abbreviation's, as fit.
READ = """(names) => names.map((name) => {
    const place = name.parentElement;
    const isAbbreviated = name.getBoundingClientRect().top >= place.getBoundingClientRect().bottom;
    const room = (isAbbreviated ? place : name).getBoundingClientRect().width + 0.5;
    const pen = document.createElement("canvas").getContext("2d");
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(name);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    let text = isAbbreviated ? place.dataset.short : name.textContent;
    const end = !isAbbreviated && name.scrollWidth > name.clientWidth ? "…" : "";
    while (text && pen.measureText(text + end).width > room) text = text.slice(0, -1);
    return text + end;
})"""


def ask_who_doubts(stage, names):
    table = dw.Table("cheat", seats=["human"] * len(names), names=names, seed=1, pace=0)
    table.act(dw.Play(table.view.hand[:2]))
    stage.show(table)


def read(stage, place):
    return stage.root.locator(f"{place} .name").evaluate_all(READ)


def test_names_that_start_alike_are_told_apart_wherever_they_are_cut(stage):
    ask_who_doubts(stage, CLASS)
    for width in (400, 620, 850, 1920):
        stage.resize(width)
        for place, count in {".seats": 10, ".callers": 9, ".curtain": 9}.items():
            shown = read(stage, place)
            assert len(set(shown)) == count, (width, place, shown)


def test_a_name_is_abbreviated_only_where_it_does_not_fit(stage):
    ask_who_doubts(stage, CLASS[:5])
    assert read(stage, ".callers") == CLASS[1:5]
    ask_who_doubts(stage, CLASS)
    stage.resize(400)
    assert [text[:5] for text in read(stage, ".callers")[:4]] == [
        "M.\xa0Si",
        "M.\xa0Sa",
        "A…er",
        "A…ra",
    ]
    assert stage.button("Show Alexandra’s hand").is_visible()
    assert "Alexandra" in stage.root.get_by_role("list", name="Seats").aria_snapshot()


def test_an_abbreviation_keeps_an_accent_on_its_letter(stage):
    ask_who_doubts(stage, ["E\u0301le\u0301onore", "E\u0301le\u0301ana"])
    shorts = "(all) => all.map((alike) => alike.dataset.short)"
    assert stage.root.locator(".seats .alike").evaluate_all(shorts) == [
        "E\u0301…onore",
        "E\u0301…ana",
    ]


@pytest.mark.parametrize("humans", [5, 10])
@pytest.mark.parametrize("name", ["{}", "{} Featherstonehaugh"])
def test_nobody_scrolls_the_curtain_for_their_name(stage, humans, name):
    ask_who_doubts(stage, [name.format(first) for first in CLASS[:humans]])
    row = stage.root.locator(".curtain .row")
    for width in (400, 620, 850, 1920):
        stage.resize(width)
        assert row.evaluate("(row) => row.scrollHeight <= row.clientHeight"), width


# The sentences that break between "Player" and its number, when they break wherever they can.
BROKEN = """(root) => {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const [seen, broken] = [[], []];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        const box = text.parentElement.closest("p, h3, .log li");
        if (!box?.checkVisibility() || box.closest(".spoken, .seats")) continue;
        for (const { index, 0: name } of text.data.matchAll(/Player\\s\\d/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + name.length);
            seen.push(text.data);
            box.style.width = "min-content";
            if (range.getClientRects().length > 1) broken.push(text.data);
            box.style.width = "";
        }
    }
    return { seen, broken: [...new Set(broken)] };
}"""


def test_a_line_never_ends_between_a_player_and_their_number(stage):
    names = ["Player 1", "Player 2", "Player 3"]
    game = dw.Game.from_hands(["AS", "2C 3C", "4C 5C"], "cheat", turn=0, names=names)
    table = dw.Table(game=game, seats=["human"] * 3, xray=True, coach=True, countdown=0)
    table.act(dw.Play("AS"))
    stage.show(table)
    found = [stage.ask(BROKEN)]
    table.act(dw.Doubt())
    stage.sync()
    while stage.waiting == "reveal":
        found.append(stage.ask(BROKEN))
        stage.advance(0.5)
    assert stage.waiting == "over"
    found.append(stage.ask(BROKEN))
    assert all(screen["seen"] for screen in found)
    assert {text for screen in found for text in screen["broken"]} == set()


@pytest.mark.parametrize("tab", ["Log", "Coach"])
def test_the_side_panel_keeps_a_player_and_their_number_together(stage, tab):
    names = ["Ana", "Player 2", "Player 3"]
    hands = ["AS 2S 3S", "2C 3C 4D", "4C 5C 6C"]
    game = dw.Game.from_hands(hands, "cheat", turn=1, names=names)
    for action in (dw.Play("2C", "A"), dw.Doubt(), dw.Play("4C", "2")):
        game.apply(action)
    stage.show(dw.Table(game=game, seats=["human", "random", "random"], coach=True, countdown=0))
    stage.root.get_by_role("tab", name=tab).click()
    found = stage.root.locator(".side").evaluate(BROKEN)
    assert len(found["seen"]) > 2
    assert found["broken"] == []


def test_the_risk_of_a_play_keeps_a_player_and_their_number_together(stage):
    hands = ["AS 4S", "2C 2D 2H 2S 5C"]
    game = dw.Game.from_hands(hands, "cheat", turn=1, names=["Ana", "Player 2"])
    for action in (dw.Play("2C 2D 2H 2S", "A"), dw.Doubt()):
        game.apply(action)
    stage.show(dw.Table(game=game, seats=["human", "random"], coach=True))
    stage.pick("4S")
    stage.advance(1)
    found = stage.root.locator(".risk").evaluate(BROKEN)
    assert found["seen"]
    assert found["broken"] == []
