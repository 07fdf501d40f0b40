"""Each screen has its own language, and Python keeps English."""

import pytest

import doubt_widget as dw
from doubt_widget.match import Role, Settings, Viewer, handle, snapshot
from tests.match.helpers import BELIEVERS, claimed_by, do, screen_of, send
from tests.table.helpers import table_of, write


def test_a_table_takes_the_browsers_language_unless_one_is_chosen():
    table = dw.Table(language=None)
    for languages, taken in [(["de", "pt-BR", "en"], "pt"), (["de"], "en"), ([], "en")]:
        do(table, "greet", languages=languages)
        assert table.language == table.messages["language"] == taken
    write(table, language="pt")
    for chosen in (table, dw.Table(language="PT-pt")):
        do(chosen, "greet", languages=["en"])
        chosen.new_game()
        assert chosen.language == "pt"
    with pytest.raises(dw.DoubtError, match="language must be one of en, pt"):
        dw.Table(language="Klingon")


@pytest.mark.parametrize(("first", "second"), [("en", "pt"), ("pt", "en")])
def test_a_change_of_language_leaves_no_word_of_the_old_one(first, second):
    def shown(*languages):
        options = {"coach": True, "guess_first": True, "language": languages[0]}
        table = table_of(BELIEVERS, position=claimed_by(3), **options)
        table.guess(0.5)
        table.load(table_of(BELIEVERS, position=claimed_by(3)).game)
        table.guess(None)
        do(table, "hint")
        table.language = languages[-1]
        return table.state, table.menu, table.messages

    changed = shown(first, second)
    assert changed == shown(second)
    state = shown(first)[0]
    for part in ("headline", "hint", "coach", "guess", "log", "rules", "seats"):
        assert state[part] != changed[0][part]


def test_python_gets_english_from_a_portuguese_table():
    def results(language):
        table, heard = table_of(BELIEVERS, position=claimed_by(3), language=language), []
        table.on_event(lambda event: heard.append(str(event)))
        table.guess(0.5)
        hint = str(table.hint())
        do(table, "doubt")
        return hint, heard, table.guesses().to_csv(), table.score().to_csv(), table.game.names

    assert results("pt") == results("en")


def test_two_screens_of_one_match_differ():
    english = screen_of(BELIEVERS)
    match = english.match
    viewer = Viewer(match, Role.PLAYER, 0, Settings(language="pt"))
    assert snapshot(viewer)["status"] != english.state["status"] == "Your turn"
    refusal = handle(viewer, {"type": "doubt", "position": viewer.position})["error"]
    assert refusal != send(english, "doubt")["error"]
