"""The page's Python, with a dict for the browser's storage."""

import json
import subprocess
import sys
import zipfile
from datetime import date
from io import BytesIO
from itertools import count
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.classroom.site.page import page_files
from doubt_widget.match import Lineup
from doubt_widget.page import link
from doubt_widget.page.session import Session
from tests.match.helpers import Screen, click_through, do, send
from tests.variants import random_rules


class Tab(Screen):
    def __init__(self, files, query, **visit):
        usual = {"languages": ["en"], "settings": {}, "unplayed": "", "is_new": False}
        self.files, self.traits = files, {}
        self.session = Session(json.dumps({"query": query, "files": files} | usual | visit))
        self.update()

    def update(self):
        update = json.loads(self.session.update())
        self.traits |= update["traits"]
        for name, text in update["files"].items():
            self.files.pop(name) if text is None else self.files.update({name: text})
        return update["reply"]

    def snapshot(self):
        return self.traits["state"]

    def handle(self, message):
        self.session.receive(json.dumps(message))
        return self.update()

    @property
    def players(self):
        return [seat["player"] for seat in self.traits["menu"]["setup"]["seats"]]


@pytest.fixture
def visit(tmp_path, monkeypatch):
    """Each visit has a new data folder, as Pyodide has. Only `visit.files` lasts."""
    numbers = count()

    def visit(query="", **given):
        monkeypatch.setenv("DOUBT_WIDGET_HOME", str(tmp_path / str(next(numbers))))
        return Tab(visit.files, query, **given)

    visit.files = {}
    return visit


def test_the_english_cause_of_a_bad_link_is_folded_away_in_another_language(visit):
    notice = visit("?players=11", languages=["pt-PT"]).state["notice"]
    assert notice["text"].startswith("Não foi possível")
    assert "from 2 to 10" in notice["detail"]
    assert "11" not in notice["text"]


def test_a_first_visit_is_guided_in_the_browsers_language_and_then_meets_the_first_rung(visit):
    tab = visit(is_new=True, languages=["de", "pt-BR"])
    assert (tab.state["guide"]["next"], tab.traits["language"]) == ("Mostra-me", "pt")
    do(tab, "guide", to="skip")
    assert (tab.state["guide"], tab.players) == (None, ["human", *["braggart"] * 3])
    assert not tab.session.needs_extras('{"type": "step"}')
    assert visit("?language=en", settings={"language": "pt"}).traits["language"] == "en"


def test_set_up_deals_from_under_the_guide(visit):
    tab = visit(is_new=True)
    do(tab, "challenge", opponent="expert")
    assert (tab.state["guide"], tab.players[1]) == (None, "expert")
    assert tab.session.needs_extras('{"type": "step"}')


def test_a_link_deals_what_python_deals(visit):
    table = dw.Table("cheat", seed=7)
    for query in ("?rules=cheat&seed=7", "?Rules=Cheat&amp;seed=7&utm_source=x&fbclid=1)."):
        tab = visit(query)
        assert (tab.state["hand"], tab.players) == (table.state["hand"], [*table.seats])
        assert tab.traits["link"] == "rules=cheat&seed=7"
    today = visit("?day")
    assert today.traits["is_daily"]
    assert today.state["hand"] == visit(f"?day={date.today()}").state["hand"]
    assert today.state["hand"] != visit("?day=2020-01-01").state["hand"]


@pytest.mark.parametrize("seed", range(40))
def test_the_link_of_any_table_deals_it_again(seed):
    rng = Random(seed)
    bots = [rng.choice(dw.bots.NAMES)] * rng.randint(1, 2)
    seats = rng.choice([["human", *bots], [*bots, "human", "human"]])
    rules = random_rules(rng).replace(removed=0, jokers=2)
    lineup = Lineup().changed(rules, seats=seats, dealer=1, hand_size=rng.choice([None, 1]))
    game = lineup.deal()
    again = link.lineup_for(link.fields_of(link.query_for(lineup, game)), "rebel")
    assert (again.rules, again.seats, again.deal().hands) == (rules, lineup.seats, game.hands)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("rules=poker", "no preset 'poker'"),
        ("seed=seven", "seed must be a whole number"),
        ("seeed=7", "Was seed meant?"),
        ("seed=1&seed=2", "gives seed twice"),
        ("day=monday", "day must be like"),
        ("day&seed=3", "both a day and a seed"),
        ("house=up_or_down&house=same_rank", "exclude each other"),
        ("players=99", "from 2 to 10"),
        ("seats=human,<b>", "cannot take a seat"),
        ("level=god", "no level 'god'"),
        ("hand_size=40", "hand_size"),
        ("dealer=none&jokers=9", "jokers must be"),
        ("language=xx", "language must be"),
        ("deck_suits=none", "deck_suits must be"),
        ("rules=" + "a" * 3000, "over 2,000 characters"),
    ],
    ids=range(15),
)
def test_a_bad_link_is_explained_at_a_table_that_plays(visit, query, cause):
    tab = visit(f"?{query}", is_new=True)
    assert tab.state["notice"]["text"].startswith("This link could not be followed")
    assert cause in tab.state["notice"]["text"]
    click_through(tab, moves=3)


def test_a_link_to_a_game_that_never_ends_says_so_until_another_is_dealt(visit):
    query = "?rules=cheat&house=forty_cards&players=5"
    tab = visit(query, is_new=True)
    do(tab, "guide", to="skip")
    assert "often never ends" in tab.state["notice"]["text"]
    tab.handle({"type": "follow", "query": "day"})
    assert tab.state["notice"] is None
    assert visit(f"{query}&house=taker_leads").state["notice"] is None


def test_a_game_survives_a_reload_with_its_link_or_without_and_other_links_deal_anew(visit):
    query = "?rules=cheat&level=rebel&seed=7"
    tab = click_through(visit(query), moves=6)
    log = tab.state["log"]
    assert (len(log) > 1, len(visit.files)) == (True, 1)
    for again in (query, "", "?rules=cheat"):
        assert (visit(again).state["log"], len(visit.files)) == (log, 1)
    assert visit().state["timeline"] is None
    other = visit("?rules=cheat&level=rebel&seed=8")
    assert (other.state["log"], len(other.state["resume"]["games"])) == ([], 1)


def test_a_deal_survives_a_reload_before_its_first_move(visit):
    tab = visit("?rules=cheat")
    for query in ("", "?rules=cheat"):
        assert visit(query, unplayed=tab.traits["unplayed"]).state["hand"] == tab.state["hand"]
    tab = visit("?rules=dubito&seed=1", unplayed=tab.traits["unplayed"])
    assert tab.state["rules"]["name"] == "Dubito"
    assert click_through(tab, moves=3).traits["unplayed"] == ""


def test_the_record_and_the_ending_last_and_settings_of_another_release_do_no_harm(visit):
    tab = visit("?starter=dealer_left&hand_size=1&level=braggart&seed=1")
    (card,) = tab.state["hand"]
    do(tab, "play", cards=[card], rank=card[:-1])
    click_through(tab)
    visit.files["games/99999999999999999999-a-unfinished-b.json"] = json.dumps(
        {"format": "doubt-widget", "version": 99}
    )
    again = visit(settings={"pace": 0.5, "countdown": "soon", "sound": True})
    assert again.state["climb"]["text"] == "You have beaten the Braggart."
    assert (again.traits["pace"], again.traits["countdown"], len(visit.files)) == (0.5, 8, 3)
    assert visit("?rules=cheat").players[1] == "rebel"


def test_without_the_extras_the_coach_is_off_and_strong_bots_wait(visit):
    tab = visit("?level=expert&seed=1&starter=dealer_left&dealer=0", settings={"coach": True})
    assert tab.session.needs_extras()
    tab.session.go_without_extras()
    do(tab, "start")
    assert (tab.traits["coach"], bool(tab.state["notice"])) == (False, True)
    tab.session.go_without_extras('{"type": "step", "id": "a"}')
    assert "could not be downloaded" in tab.update()["error"]
    assert tab.traits["paused"]
    assert "error" not in send(tab, "challenge", opponent="braggart")
    assert not tab.traits["paused"]


PLAY_WITHOUT_EXTRAS = """
import json
from doubt_widget.page.session import Session
visit = {"languages": ["pt"], "settings": {}, "files": {}, "unplayed": "", "is_new": False}
for query in ("level=rebel&seed=1", "rules=cheat&level=worrier&seed=1", "rules=dubito&seed=1"):
    session = Session(json.dumps(visit | {"query": query + "&hand_size=3"}))
    while not (state := json.loads(session.update())["traits"]["state"])["result"]:
        turn, move = state["turn"], {"type": "step", "manual": True}
        if turn and turn["doubt"]:
            move = {"type": "believe"}
        elif turn:
            move = {"type": "play", "cards": state["hand"][:1], "rank": turn["play"]["ranks"][0]}
        move = json.dumps(move | {"position": state["position"]})
        assert not (state["notice"] or state["failure"] or session.needs_extras(move)), state
        session.receive(move)
    print(state["result"]["text"])
"""


def test_what_the_page_downloads_first_is_enough_for_whole_games(tmp_path):
    files = page_files(None)
    (name,) = (name for name in files if name.endswith("python.zip"))
    zipfile.ZipFile(BytesIO(files[name])).extractall(tmp_path)
    command = [sys.executable, "-S", "-c", PLAY_WITHOUT_EXTRAS]  # With no installed package.
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.stderr, len(done.stdout.splitlines())) == ("", 3)
