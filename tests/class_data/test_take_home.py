"""Each student's own page."""

import io
from random import Random

import pandas as pd
from bs4 import BeautifulSoup

import doubt_widget as dw
from doubt_widget.class_data import jobs
from tests.class_data.helpers import seated


def test_a_page_has_the_students_own_figures_and_rows_and_nobody_else(played, results):
    page = jobs.take_home(played.folder, 3, "en")
    saved, rows = (file["text"] for file in page["files"])
    everything = page["html"] + saved + rows
    assert [
        x for x in ("Ana", "Eva", "Gone", "Bot", "Player 1", "<b>Caio") if x in everything
    ] == []
    assert page["html"] in saved
    words = " ".join(BeautifulSoup(page["html"], "html.parser").get_text(" ").split())
    assert "<b>Caio</b>" in words
    assert "without names, you are: Player 3" in words
    for who, where in (("You", "name == '<b>Caio</b>' and not last"), ("The class", "not last")):
        count, rate, low, high = results.rate("doubted", where=where, of="answers").iloc[0]
        assert (
            f"{who} {rate:.0%} {rate * count:.0f} of {count:.0f} ({low:.0%} to {high:.0%})" in words
        )
    counts = pd.read_csv(io.StringIO(rows))["table"].value_counts().to_dict()
    person = results.people.iloc[2]
    assert f"Plays {person['plays']} Answers {person['answers']}" in words
    assert (f"Timeouts {person['timeouts']}" in words) == bool(person["timeouts"])
    answers = person["answers"] + person["timeouts"]
    assert counts == {"plays": person["plays"], "answers": answers, "guesses": person["guesses"]}


def test_one_who_never_moved_gets_a_page_too(played):
    assert jobs.take_home(played.folder, 4, "en")["html"].count("nothing to count") == 4


def test_each_phone_gets_its_page_in_its_own_language_before_the_room_closes(hall):
    _game, phones = seated(hall, "Ana", "Rui")
    phones[0].say(type="language", language="pt")
    hall.play(phones, Random(1), most=9)
    hall.order("close")
    hall.work()
    for phone, title in zip(phones, ("Os teus resultados", "Your results"), strict=True):
        page, farewell = phone.frames[-2:]
        assert (title in page["html"], farewell["reason"]) == (True, "closed")
    aliases = dw.load_results(hall.folder).people.set_index("name")["alias"]
    assert aliases[phones[0].screen["name"]] in phones[0].last("take_home")["html"]
