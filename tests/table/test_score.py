"""The running score over the games at a table."""

import doubt_widget as dw
from tests.match.helpers import click_through, do
from tests.table.helpers import resume_first


def finished(table):
    """Play to the end, and give the winner's seat."""
    return click_through(table).game.winner


def small(rules="cheat"):
    return dw.Table(rules, seats=["human", "honest", "bluffer"], seed=1, hand_size=2)


def wins(table):
    return table.score()["wins"].tolist()


def test_wins_add_up_on_screen_and_in_python():
    table, expected = small(), [0, 0, 0]
    assert (table.state["score"], wins(table)) == (None, expected)
    for _ in range(4):
        expected[finished(table)] += 1
        assert wins(table) == expected
        do(table, "new_game")
    score = table.state["score"]
    assert (score["title"], score["columns"]) == ("Score after 4 games", ["Player", "Wins"])
    assert [int(row[1]) for row in score["rows"]] == sorted(expected, reverse=True)
    assert dict(score["rows"])["West"] == str(expected[1])
    assert table.score()["mean_place"].isna().all()


def test_games_for_places_give_a_mean_place():
    table, places = small("dubito"), []
    for _ in range(2):
        places.append(click_through(table).game.places)
        table.new_game()
    means = [(places[0].index(seat) + places[1].index(seat)) / 2 + 1 for seat in range(3)]
    assert table.score()["mean_place"].tolist() == means
    assert table.state["score"]["columns"][-1] == "Mean place"


def test_each_game_counts_once_and_a_copy_not_at_all():
    table = small()
    finished(table)
    table.undo()
    assert sum(wins(table)) == 0
    finished(table)
    table.play_on(0)
    click_through(table, 2)
    assert sum(wins(click_through(dw.Table.resume()))) == 1
    finished(table)
    assert sum(wins(table)) == 1
    table.new_game()
    click_through(table, 2)
    table.new_game()
    finished(table)
    table.restore()
    assert sum(wins(table)) == 2
    finished(table)
    table.restore(3)
    assert (table.game.phase, sum(wins(table))) == ("over", 3)


def test_other_players_have_a_score_of_their_own():
    table = small()
    finished(table)
    table.new_game(players=2)
    assert table.state["score"] is None
    table.new_game(players=3)
    assert sum(wins(table)) == 1


def test_the_score_survives_resume():
    table = small()
    finished(table)
    table.new_game(hand_size=9)
    click_through(table, 4)
    on_screen = dw.Table()
    resume_first(on_screen)
    for again in (dw.Table.resume(), on_screen):
        assert again.state["score"] == table.state["score"]
        again.new_game(hand_size=2)
        finished(again)
        assert sum(wins(again)) == 2
