"""Plays a table by clicking, as a person would, with nothing but what the page shows."""

import re

from playwright.sync_api import expect

PLAY = re.compile(r"^Play( |$)")
DECISIONS = ("start", "play", "doubt", "over", "error")
QUICK = "seed=1, pace=0, countdown=0"


def cell(arguments):
    """The source of a cell that shows a table at which nothing waits."""
    return f"import doubt_widget as dw\ntable = dw.Table({arguments}, {QUICK})\ntable"


def table_on(page):
    return page.locator(".doubt-table").first


def awaited(table):
    """Wait until the table wants something of a person, and say what."""
    expect(table).to_have_attribute("data-waiting", re.compile(f"^({'|'.join(DECISIONS)})$"))
    return table.get_attribute("data-waiting")


def play_a_card(table):
    hand = table.get_by_role("group", name="Your hand")
    if not hand.get_by_role("button", pressed=True).count():
        hand.get_by_role("button").last.click()
    play = table.get_by_role("button", name=PLAY)
    if play.is_disabled():  # A Joker alone suggests no claim.
        table.get_by_role("group", name="Claim").get_by_role("button").first.click()
    play.click()


def take_a_turn(table, turn):
    """Make one decision. Returns False if the game is over. The countdown must be off."""
    waiting = awaited(table)
    assert waiting != "error", table.inner_text()
    if waiting == "over":
        return False
    position = table.get_attribute("data-position")
    if waiting == "start":
        table.get_by_role("button", name="Start", exact=True).click()
    elif waiting == "doubt" and turn % 7 == 3:
        table.get_by_role("button", name="I doubt it!").click()
    elif waiting == "play" or table.get_by_role("button", name=PLAY).is_visible():
        play_a_card(table)
    else:
        table.get_by_role("button", name="Believe").click()
    expect(table).not_to_have_attribute("data-position", position)
    return True


def play_turns(page, turns):
    """Make up to `turns` decisions, and return whether the game is still going."""
    table = table_on(page)
    return all(take_a_turn(table, turn) for turn in range(turns)) and awaited(table) != "over"


def play_to_the_end(page):
    assert not play_turns(page, 500), "The game did not end."
    expect(table_on(page).get_by_role("button", name="New game")).to_be_visible()


def expect_the_winner(notebook):
    winner, names = notebook.value("[table.game.winner, table.game.names]")
    result = table_on(notebook.page).locator(".result")
    expect(result).to_have_text(f"{names[winner]} wins!" if winner else "You win!")
