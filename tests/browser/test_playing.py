"""A game at the table: choosing a play, doubting, the countdown, the reveal and the end."""

import re

import pytest
from playwright.sync_api import expect

import doubt_widget as dw
from tests.browser import scenes
from tests.browser.scenes import NINES, believer, broken, doubter, position

pytestmark = pytest.mark.browser

CHEAT = dw.Rules.preset("cheat", jokers=2)
HANDS = ["2C 7D 7S QH JK", "3C 4C 5C 6C", "3D 4D 5D 6D", "3H 4H 5H 6H"]
# A face ends with its pips, its two ranks and its two small suits. Pips lie on these lines.
READ_FACES = """(faces) => faces.map((face) => {
    const [pips, ...corners] = [...face.children].slice(-3);
    const isInk = (x, y) => pips.isPointInFill(new DOMPoint(x, y));
    const rows = Array.from({ length: 140 }, (_, y) => y);
    const starts = (x) => rows.filter((y) => isInk(x, y) && !isInk(x, y - 1)).length;
    const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2].map(Math.round);
    return {
        pips: starts(35) + starts(50) + starts(65),
        middles: corners.map((corner) => middle(corner.getBBox())),
    };
})"""


def play_button(stage):
    return stage.root.get_by_role("button", name=re.compile("^Play( |$)"))


def test_a_newcomer_sees_the_hand_and_the_goal_and_bots_wait_for_start(stage):
    table = stage.show(dw.Table("cheat", seed=1, dealer=0))
    hand = stage.root.get_by_role("group", name="Your hand").get_by_role("button")
    assert [card.get_attribute("aria-label") for card in hand.all()] == [
        card.name for card in table.view.hand
    ]
    assert stage.root.locator(".goal li").count() == 3
    stage.advance(60)
    assert table.game.plays == 0

    stage.click("Start")
    stage.advance(0.9)
    assert table.game.plays == 0
    stage.advance(0.2)
    assert table.game.plays == 1
    assert stage.text(".headline").startswith("West claims")


def test_the_switch_changes_the_game_and_how_to_play_follows(stage):
    table = stage.show(dw.Table(seed=1))
    stage.click("Cheat", "How to play")
    assert table.game.rules == dw.Rules.preset("cheat")
    for _, sentence in table.game.rules.describe(4):
        assert sentence in stage.text(".dialog")


def test_selecting_needs_no_kernel_and_the_button_says_the_claim(stage):
    table = stage.show(position(HANDS, turn=0))
    play = play_button(stage)
    expect(play).to_be_disabled()
    stage.pick("JK")
    expect(play).to_be_disabled()
    expect(play).to_have_accessible_description("Choose a rank")
    stage.pick("7D 7S")
    expect(play).to_have_text("Play three Sevens")
    expect(play).to_have_accessible_description("True")
    stage.pick("2C")
    expect(play).to_have_text("Play four Sevens")
    expect(play).to_have_accessible_description("Bluff")
    stage.click("Sixes")
    assert stage.intents == []

    stage.click("Play four Sixes")
    assert table.game.claim == dw.Claim(0, "6", 4)
    assert [str(card) for card in table.view.hand] == ["QH"]
    assert "4" in stage.text(".pile-size")
    assert stage.text('[data-seat="0"] .claimed') == "4 in pile"


def test_too_many_cards_cannot_be_played(stage):
    stage.show(position(HANDS, CHEAT, turn=0))
    stage.pick(HANDS[0])
    expect(play_button(stage)).to_be_disabled()
    assert stage.text(".prompt") == "You may play at most 4 cards."


def test_playing_one_of_two_equal_cards_leaves_the_other_unselected(stage):
    stage.show(position(["7S 7S 9C", "3C 4C"], dw.Rules(decks=2), turn=0))
    stage.pick("7S")
    stage.click("Play one Seven")
    assert stage.picked() == ""
    assert stage.button("Seven of Spades").count() == 1


def test_pass_and_the_claimed_count_appear_only_with_their_rules(stage):
    stage.show(position(HANDS, **NINES))
    expect(stage.button("Pass")).to_be_hidden()
    expect(stage.button("Claim more cards")).to_be_hidden()

    table = stage.show(position(HANDS, dw.Rules(passing=True, count_lies=True), **NINES))
    stage.pick("JK")
    expect(play_button(stage)).to_have_accessible_description("True")
    stage.click("Claim more cards")
    expect(play_button(stage)).to_have_accessible_description("Bluff")
    stage.click("Play two Nines")
    assert (table.game.claim.count, len(table.view.hand)) == (2, 4)
    stage.click("Undo", "Pass")
    assert table.game.events[-1].kind == "passed"


def test_with_count_lies_the_rank_is_told_and_the_count_follows_the_selection(stage):
    rules = dw.Rules.preset("cheat", count_lies=True)
    stage.show(position([HANDS[1], HANDS[2]], rules, turn=0))
    expect(stage.root.get_by_text("Select cards to play as Aces.")).to_be_visible()
    stage.pick("3C")
    stage.press("+", "-")
    stage.pick("4C")
    assert play_button(stage).inner_text() == "Play two Aces"
    stage.press("-")
    assert play_button(stage).inner_text() == "Play one Ace"


def test_the_selection_is_kept_when_someone_else_doubts_first(stage):
    table = stage.show(position(HANDS, CHEAT, [doubter] * 3, **NINES))
    stage.pick("7D QH")
    stage.click("Play two Tens")
    assert any(event.kind == "revealed" for event in table.game.events)
    assert len(table.view.hand) == 5
    assert stage.picked() == "7D QH"


def test_a_reveal_keeps_its_secret_until_the_cards_have_turned(stage):
    stage.show(position(HANDS, pace=1, **NINES))
    stage.click("I doubt it!")
    assert stage.text(".call") == "Truth or bluff?"
    assert "Bluff" not in stage.root.text_content()
    assert stage.text('[data-seat="3"] .size') == "4"
    stage.advance(2)
    assert (stage.text(".call"), stage.text(".caption")) == ("Bluff!", "East takes 3 cards.")
    assert stage.root.locator(".reveal .cross").count() == 1
    stage.advance(2)
    assert stage.text('[data-seat="3"] .size') == "7"

    stage.pick("2C")
    stage.click("Play one Two")
    last = stage.root.get_by_role("group", name="Last reveal")
    expect(last.get_by_role("img", name="Eight of Hearts")).to_be_visible()


def test_a_move_from_python_cuts_a_reveal_short(stage):
    table = stage.show(position(HANDS, pace=1, **NINES))
    stage.click("I doubt it!")
    table.act(dw.Play("QH", "Q"))
    stage.sync()
    assert stage.text(".headline") == "You claim one Queen"
    expect(stage.root.locator(".reveal")).to_be_hidden()


def test_cards_just_picked_up_are_marked(stage):
    stage.show(position(HANDS, pile="KC 9D 9H", claim=dw.Claim(3, "9", 2)))
    stage.click("I doubt it!")
    marked = stage.root.get_by_title("Just picked up").all()
    assert [card.get_attribute("data-card") for card in marked] == ["9D", "9H", "KC"]


def test_the_game_ends_and_new_game_moves_the_dealer_on(stage):
    table = stage.show(position(["7S", *HANDS[1:2]], turn=0))
    dealer = table.game.dealer
    stage.pick("7S")
    stage.click("Play one Seven")
    stage.run_bots()
    assert stage.text(".result") == "You win!"
    stage.click("New game")
    assert (table.game.plays, table.game.dealer) == (0, (dealer + 1) % 2)


def test_a_failed_bot_is_named_and_can_be_replaced(stage):
    table = stage.show(position(HANDS, bots=[broken, believer, believer], turn=0))
    stage.pick("2C")
    stage.click("Play one Two")
    stage.run_bots()
    expect(stage.root.get_by_role("alert")).to_contain_text(re.compile("broken.*KeyError"))
    stage.click("Go on")
    stage.advance(0.1)
    assert table.game.actions[1:]
    expect(stage.root.get_by_role("alert")).to_have_count(0)


def test_a_new_table_offers_to_resume_and_asks_for_a_bot_of_the_users_own(stage):
    lost = position(HANDS, bots=[believer, "honest", "honest"], turn=0)
    lost.act(dw.Play("2C", "2"))
    lost.close()
    scenes.deal(stage)
    stage.click("Dismiss")
    assert stage.button("Resume").count() == 0

    table = stage.show(dw.Table(pace=0))
    assert table.state["resume"]["text"] in stage.text(".offer")
    stage.click("Resume")
    stage.run_bots()
    assert table.game.hands == lost.game.hands
    expect(stage.root.get_by_role("alert")).to_contain_text("believer")
    stage.click("Go on")
    stage.run_bots()
    assert table.game.actions[1:]


@pytest.mark.parametrize("language", ["en", "pt"])
def test_unfinished_games_leave_the_goal_in_view_until_all_are_asked_for(stage, language):
    for seed in range(3):
        left = dw.Table("cheat", seed=seed)
        left.act(dw.Play(left.view.hand[:1]))
        left.close()
    stage.show(dw.Table(language=language))
    offer, goal = stage.root.locator(".offer"), stage.root.locator(".goal")
    for width in (300, 560, 800, 1000):
        stage.resize(width)
        box = offer.bounding_box()
        assert box["y"] + box["height"] <= goal.bounding_box()["y"], width
    offer.get_by_role("button", name=re.compile(" 3$")).click()
    expect(offer.get_by_role("listitem")).to_have_count(3)


def test_a_moves_button_stays_down_until_the_kernel_answers(stage):
    stage.show(position(HANDS, **NINES))
    stage.is_kernel_alive = False
    believe, shade = stage.button("Believe"), "(button) => getComputedStyle(button).boxShadow"
    believe.hover()
    hovered = believe.evaluate(shade)
    stage.page.mouse.down()
    pressed = believe.evaluate(shade)
    stage.page.mouse.up()
    assert believe.evaluate(shade) == pressed != hovered


def test_number_cards_show_their_number_of_pips_and_the_same_index_at_both_ends(stage):
    hand = [f"{number}{suit}" for number in range(2, 11) for suit in "CDHS"]
    stage.show(position([" ".join(hand), "AS AH"]))
    assert stage.root.locator("[data-card] .face").evaluate_all(READ_FACES) == [
        {"pips": int(card[:-1]), "middles": [[50, 70]] * 2} for card in hand
    ]


def test_a_silent_kernel_is_reported_and_the_game_resumes_with_it(stage):
    table = stage.show(position(HANDS, turn=1))
    stage.click("Start")
    stage.is_kernel_alive = False
    stage.advance(5)
    expect(stage.root.get_by_role("alert")).to_contain_text("The kernel is not answering")
    stage.is_kernel_alive = True
    stage.click("Try again")
    expect(stage.root.get_by_role("alert")).to_have_count(0)
    stage.advance(1)
    assert table.game.plays == 1


def test_two_views_move_a_bot_once_and_closed_views_stop_their_timers(stage):
    table = stage.show(position(HANDS, turn=1, pace=1))
    stage.page.evaluate("() => addView()")
    stage.click("Start")
    stage.advance(1)
    assert (stage.intents.count("step"), table.game.plays) == (2, 1)
    expect(stage.page.locator(".headline")).to_have_text(["West claims one Ace"] * 2)
    stage.page.evaluate("() => closers.forEach((close) => close())")
    stage.advance(60)
    assert stage.intents.count("step") == 2


def test_names_stay_text(stage):
    name = "<img src=x><b>Bo</b>"
    table = dw.Table("cheat", names=["You", name, "North"], seed=1, dealer=0, pace=0, xray=True)
    table.run()
    stage.show(table)
    stage.click("I doubt it!", "Set up")
    assert stage.text('[data-seat="1"] .name') == name
    assert name in stage.text(".log")
    assert stage.root.locator("img, b").count() == 0
