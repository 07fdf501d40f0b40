"""Every table, slide and figure on the board agrees with what an unruly class says that it did."""

import os
from collections import Counter, defaultdict
from statistics import fmean

import pytest

import doubt_widget as dw
from doubt_widget.match.timed_match import LATE_TAP_SECONDS, REVEAL_BEATS
from doubt_widget.text import percent
from tests.class_data.accounts import Classroom

# For a longer search: ACCOUNT_SEEDS=200 pytest tests/class_data/test_accounts.py
SEEDS = range(int(os.environ.get("ACCOUNT_SEEDS", "3")))
STEPS = 500


class Check:
    """Holds a class's account of its ended games, and its results, side by side."""

    def __init__(self, room):
        self.room, self.results = room, dw.load_results(room.hall.folder)
        self.slides = self.results.debrief()
        self.names = {student.id: student.name for student in room.students}
        in_order = sorted(room.games, key=lambda key: (key[0], key[2]))
        self.number = {key: number for number, key in enumerate(in_order)}
        running = room.board["rounds"] if room.hall.state.is_playing else None
        self.live = {
            k for k, (game, _) in room.games.items() if k[0] == running and game.phase != "over"
        }
        ended = [made for made in room.made if made.game not in self.live]
        self.plays = [made for made in ended if made.kind == "play"]
        self.answers = [made for made in ended if made.kind != "play"]
        self.choices = [made for made in self.answers if not made.last]
        self.doubts = [made for made in self.choices if made.kind == "doubt"]

    def rows(self, table):
        """The rows of ended games, by game, play and name."""
        ended = table[~table["game"].isin([self.number[key] for key in self.live])]
        rows = {(row["game"], row["play"], row["name"]): row for row in ended.to_dict("records")}
        assert len(rows) == len(ended)
        return rows

    def key(self, made):
        return self.number[made.game], made.play, self.names[made.player]

    def tables(self):
        results, games = self.results, self.results.games
        assert games[["round", "table", "live"]].to_numpy().tolist() == [
            [*key[:2], key in self.live] for key in self.number
        ]
        assert games["plays"].tolist() == [self.room.games[key][0].plays for key in self.number]
        for table in (results.plays, results.answers):
            assert table["bluff"].isna().tolist() == table["game"].map(games["live"]).tolist()
        plays, answers = (
            self.rows(results.plays.query("by == 'person'")),
            self.rows(results.answers),
        )
        assert plays.keys() == set(map(self.key, self.plays))
        assert answers.keys() == set(map(self.key, self.answers))
        for made in self.plays:
            row = plays[self.key(made)]
            assert (sorted(row["cards"].split()), row["forced"]) == (
                made.cards.split(),
                made.forced,
            )
            self.row(row, made)
        for made in self.answers:
            row = answers[self.key(made)]
            assert (row["answer"], row["advice"], row["gain"]) == (
                made.kind,
                made.advice,
                made.gain,
            )
            self.row(row, made)

    def row(self, row, made):
        facts = "count", "bluff", "last", "coached"
        assert [row[fact] for fact in facts] == [getattr(made, fact) for fact in facts]
        if row["seconds"] != row["seconds"]:
            assert made.kind == "timeout" or made.game in self.room.crashed_in
        else:
            unable = 0 if made.is_exact else REVEAL_BEATS + LATE_TAP_SECONDS
            assert made.kind != "timeout"
            assert made.seconds - unable - 0.01 <= row["seconds"] <= made.seconds + 0.01, made

    def people(self):
        people, wins, room = self.results.people, self.room.wins(), self.room
        assert people[["name", "removed", "wins"]].to_numpy().tolist() == [
            [student.name, student.is_removed, wins[student.id]] for student in room.students
        ]
        summary = self.results.summary().loc[[*self.names.values()]]
        assert summary["wins"].tolist() == people["wins"].tolist()
        bluffs = grouped(self.plays, lambda made: self.names[made.player], lambda made: made.bluff)
        assert summary["bluff_rate"].dropna().to_dict() == pytest.approx(means(bluffs))
        assert [(row["name"], row["wins"]) for row in room.board["players"]] == [
            (self.shown(student), wins[student.id])
            for student in room.students
            if not student.is_removed
        ]
        assert all(student.phone.screen["wins"] == wins[student.id] for student in room.present)
        if not self.live:
            counts = Counter((made.player, made.kind) for made in room.made)
            assert people[["plays", "answers", "timeouts"]].to_numpy().tolist() == [
                [counts[n, "play"], counts[n, "doubt"] + counts[n, "believe"], counts[n, "timeout"]]
                for n in self.names
            ]

    def shown(self, student):
        is_hidden = self.room.hides_names or student.is_removed
        return f"Player {student.id}" if is_hidden else student.name

    def guesses(self):
        """Call it only while no quiz is on, and no slide is being guessed."""
        guesses = self.results.guesses.astype({"game": object, "quiz": object})
        found = {
            (
                row["game"] if row["quiz"] is None else ("quiz", row["quiz"]),
                row["play"],
                row["name"],
            ): row
            for row in guesses.where(guesses.notna(), None).to_dict("records")
        }
        made = {
            (self.number.get(game, game), play, self.names[player]): chance
            for (game, play, player), chance in self.room.guesses.items()
            if game not in self.live
        }
        assert {key: row["guess"] for key, row in found.items()} == made
        bins = grouped(
            made, lambda key: min(int(made[key] * 100) // 20, 4), lambda key: found[key]["bluff"]
        )
        assert details(self.slides["calibration"]) == [count(bins[n]) for n in sorted(bins)]
        predictions = {(*k[:2], self.names[k[2]]): v for k, v in self.room.predictions.items()}
        assert (
            self.results.predictions.set_index(["slide", "round", "name"])["guess"].to_dict()
            == predictions
        )
        for key, slide in self.slides.slides.items():
            by_round = grouped(
                [k for k in predictions if k[0] == key], lambda k: k[1], predictions.get
            )
            if by_round and slide.answer is not None:
                assert f"guessed {percent(fmean(by_round[max(by_round)]))} on" in repr(slide)

    def bluffs_and_doubts(self):
        free = [made for made in self.plays if not made.forced]
        sizes = grouped(free, lambda made: min(made.count, 3), lambda made: made.bluff)
        groups = [[made.bluff for made in free], *(sizes[size] for size in sorted(sizes))]
        assert details(self.slides["bluffs"]) == [count(group) for group in groups if group]
        slide = self.slides["doubts"]
        for column, is_hit in enumerate((lambda m: m.kind == "doubt", lambda m: m.bluff)):
            groups = grouped(self.choices, lambda made: made.advice, is_hit)
            wanted = [count(groups[key]) for key in ("doubt", "close", "believe") if key in groups]
            assert details(slide, column) == wanted
        if self.doubts:
            share, _, gain = slide.finding.partition(" of our answers, for ")
            assert share == f"We doubted in {percent(len(self.doubts) / len(self.choices))}"
            cards = float(gain.split()[0].replace("−", "-"))
            assert cards == pytest.approx(fmean(made.gain for made in self.doubts), abs=0.051)
        late = [made.kind == "timeout" for made in self.choices]
        assert (f"ran out in {percent(fmean(late or [0]))} of" in slide.finding) == any(late)

    def leaders(self):
        shown = {student.id: self.shown(student) for student in self.room.students}
        asked, got_away = {(made.game, made.play) for made in self.answers}, defaultdict(list)
        for made in self.plays:
            fate = self.fate(made)
            if made.bluff and not made.last and (made.game, made.play) in asked and fate:
                got_away[shown[made.player]].append(fate == "stood")
        right = grouped(self.doubts, lambda made: shown[made.player], lambda made: made.bluff)
        for key, tries in (("bluffers", got_away), ("detectors", right)):
            rows = self.slides[key].rows
            assert len(rows) == min(5, len(tries))
            assert [row.bars[0].detail for row in rows] == [count(tries[row.label]) for row in rows]

    def fate(self, made):
        game, number = self.room.games[made.game][0], -1
        for event in game.events:
            number += event.kind == "played"
            if number == made.play and event.kind == "doubted":
                return "doubted"
        return None if number == made.play and game.phase == "doubt" else "stood"

    def coach(self):
        def agreed(made):
            return (made.kind == "doubt") == (made.advice == "doubt")

        advised = [made for made in self.answers if made.advice in ("doubt", "believe")]
        drawn = [made for made in advised if made.game[0] in self.room.experiments]
        by_round = grouped(set(advised) - set(drawn), lambda made: made.coached, agreed)
        wanted = [count(by_round[False]), count(by_round[True])] if len(by_round) == 2 else []
        assert details(self.slides["coaching"]) == wanted
        people = means(
            grouped(drawn, lambda made: (made.game[:2], made.coached, made.player), agreed)
        )
        groups = grouped(people, lambda person: person[:2], people.get)
        pairs = [
            (groups[t, False], on)
            for (t, had), on in groups.items()
            if had and (t, False) in groups
        ]
        assert bool(self.slides["experiment"].rows) == bool(pairs)
        if pairs:
            weights = [len(off) * len(on) / len(off + on) for off, on in pairs]
            wanted = [fmean([fmean(pair[had]) for pair in pairs], weights) for had in (0, 1)]
            bars = self.slides["experiment"].rows[0].bars
            assert [bar.estimate.rate for bar in bars] == pytest.approx(wanted)


def grouped(items, key, value):
    groups = {}
    for item in items:
        groups.setdefault(key(item), []).append(value(item))
    return groups


def means(groups):
    return {key: fmean(values) for key, values in groups.items()}


def count(hits):
    return f"{sum(hits)} of {len(hits)}"


def details(slide, column=0):
    return [bar.detail for row in slide.rows if (bar := row.bars[column])]


def check_the_board(room):
    """Its counts of guesses, which are there only while they are being made."""
    board = room.board
    if quiz := board["quiz"]:
        claim = ("quiz", room.quizzes), min(quiz["step"] // 4, 9)
        made = [chance for key, chance in room.guesses.items() if key[:2] == claim]
        assert quiz["answered"] == len(made)
        assert quiz["spread"] in (None, [made.count(step / 20) for step in range(21)])
    elif showing := board["showing"]:
        asked = showing["slide"], board["rounds"]
        assert showing["answered"] == sum(key[:2] == asked for key in room.predictions)


def check_everything(room):
    check = Check(room)
    check.tables()
    check.people()
    check.bluffs_and_doubts()
    check.leaders()
    check.coach()
    board = room.board
    if board["closed"] or not (board["quiz"] or board["showing"]):
        check.guesses()


@pytest.mark.parametrize("seed", SEEDS)
def test_all_that_is_said_of_a_class_agrees_with_its_own_account(seed, tmp_path):
    room = Classroom(tmp_path, seed)
    try:
        for step in range(1, STEPS + 1):
            room.step()
            if not room.hall.state.is_playing:
                check_the_board(room)
            if step == STEPS * 2 // 3:
                check_everything(room)
        room.hall.order("end")
        room.hall.order("show", kind=None)
        check_everything(room)
    finally:
        room.hall.close()
    assert len(room.made) > 10
