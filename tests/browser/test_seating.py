"""At a table of any size, each seat keeps clear of the others and of what lies between them."""

import pytest

import doubt_widget as dw

pytestmark = [
    pytest.mark.browser,
    pytest.mark.parametrize("xray", [False, True]),
    pytest.mark.parametrize("players", range(2, 11)),
]

# A laptop, a phone, the narrowest felt with the side panel under it and beside it, a projector.
WIDTHS = (1000, 400, 620, 815, 1920)
# Pairs of things that overlap and belong to different seats, or to a seat and the middle.
COLLISIONS = """(root) => {
    for (const animation of root.getAnimations({ subtree: true })) animation.finish();
    const pieces = [...root.querySelectorAll(`
        .plate, .size, .dealer, .says span, .claimed:not(:empty), .arena :is(.card, .tile),
        .meter, .pile-size, .panel[data-kind="welcome"]`)]
        .filter((el) => el.checkVisibility())
        .map((el) => ({ el, seat: el.closest(".seat"), box: el.getBoundingClientRect() }));
    const depth = (a, b) => Math.min(
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
    const name = ({ el }) => el.className || el.textContent;
    const seats = pieces.filter(({ seat }) => seat);
    if (!seats.length) throw new Error("No seats to compare");
    return [...new Set(seats.flatMap((one) => pieces
        .filter((other) => other.seat !== one.seat && depth(one.box, other.box) > 1)
        .map((other) => `${name(one)} / ${name(other)}`)))];
}"""


def deal(rules, players, **options):
    names = [f"Featherstonehaugh {seat}" for seat in range(players)]
    return dw.Game(rules, players, seed=1, names=names, **options)


def assert_no_collision(stage, game, xray):
    seats = ["human", *["honest"] * (len(game.hands) - 1)]
    stage.show(dw.Table(game=game, seats=seats, pace=0, coach=True, xray=xray))
    for width in WIDTHS:
        stage.resize(width)
        assert stage.ask(COLLISIONS) == [], width


@pytest.mark.parametrize("rules", ["cheat", "desconfia"])
def test_seats_keep_clear_at_the_welcome(stage, rules, players, xray):
    assert_no_collision(stage, deal(rules, players), xray)


def test_seats_keep_clear_with_the_most_cards_that_are_shown_one_by_one(stage, players, xray):
    most, laid = 14 if players > 4 else 21, 2
    rules = dw.Rules.preset("cheat", decks=4)
    game = deal(rules, players, hand_size=most + laid, dealer=0)
    while game.plays < players - 1 or (game.phase, game.actor) != ("doubt", 0):
        view = game.view(game.actor)
        game.apply(dw.Accept() if view.phase == "doubt" else dw.Play(view.hand[:laid]))
    assert_no_collision(stage, game, xray)
