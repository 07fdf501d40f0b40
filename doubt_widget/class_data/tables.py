"""Makes a class's tables from what its room has stored."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from doubt_widget.class_data.columns import TYPES, typed
from doubt_widget.class_data.playback import DAMAGE, PlayedGame, Row, played_back
from doubt_widget.class_data.tallies import with_participation, with_winners
from doubt_widget.engine.rules import MIN_PLAYERS
from doubt_widget.lab import frames
from doubt_widget.lab.recording import GameRecord
from doubt_widget.lab.saved_results import Saved
from doubt_widget.lab.seating import Fixture
from doubt_widget.text import free_name, language

# Pyodide has no SQLite, and must still load a simulation.
if TYPE_CHECKING:
    from doubt_widget.room.stored import StoredGame, StoredRoom, StoredRound

KIND = "RoomResults"
STAND_IN = "Stand-in"

# What a running game's rows lack. Even a revealed play's truth is left out, or a rate of bluffs
# would count those plays alone.
_SECRETS_OF_PLAYS = ("cards", "bluff", "forced", "matching", "held", "asked")
_SECRETS_OF_ANSWERS = ("seconds", "textbook", "coach", "break_even", "advice", "bluff", "gain")
_SIZES = ("played", "hand_size", "pile_size")  # Secret too, where a count may be a lie.


class _Game(NamedTuple):
    """A game that could be read, with the entries in its seats."""

    number: int
    stored: StoredGame
    played: PlayedGame
    entries: tuple[int, ...]
    is_live: bool


class _Entries:
    """A distinct name for each person, then for the first bot at a table, the second, and so on."""

    def __init__(self, room: StoredRoom) -> None:
        self.names: list[str] = []
        self._bots: list[int] = []
        # Of two with one name, it is the member who keeps it.
        members_first = sorted(room.players.values(), key=lambda player: not player.is_member)
        self._people = {p.id: self.add(p.name or p.alias) for p in members_first}

    def add(self, name: str) -> int:
        self.names.append(free_name(name, self.names))
        return len(self.names) - 1

    def seated(self, players: Sequence[int | None]) -> tuple[int, ...]:
        while len(self._bots) < players.count(None):
            self._bots.append(self.add(f"Bot {len(self._bots) + 1}"))
        bots = iter(self._bots)
        return tuple(next(bots) if player is None else self._people[player] for player in players)

    def name_of(self, player: int) -> str:
        return self.names[self._people[player]]


@language("en")  # The data is the same in every language.
def parts_of(room: StoredRoom) -> Saved:
    """All that a room's results hold. Nothing in them tells a running game's secrets."""
    entries = _Entries(room)
    games, problems = _readable_games(room, entries)
    stand_in = entries.add(STAND_IN) if any(game.played.taken_over for game in games) else -1
    names = tuple(entries.names)
    seats = max((len(game.entries) for game in games), default=MIN_PLAYERS)
    records = [_record(game) for game in games]
    lab_games = frames.games_frame(records, names, seats)
    lab_plays = frames.plays_frame(records, names, seats)
    # A game is the stand-in's, win or lose, where it made most of a seat's plays.
    records = [
        _credited(r, g.played.taken_over, stand_in) for r, g in zip(records, games, strict=True)
    ]

    def table(title: str, rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
        return typed(pd.DataFrame(list(rows), columns=list(TYPES[title])), title, names)

    where = ({"round": g.stored.round, "table": g.stored.table, "live": g.is_live} for g in games)
    in_games = (row for game in games for row in _guess_rows(game, names))
    tables = {
        "people": table("people", _people_rows(room, games, entries)),
        "rounds": table("rounds", map(_round_row, room.rounds)),
        "games": with_winners(lab_games.join(table("games", where)), records, names),
        "plays": _without_secrets(lab_plays.join(table("plays", _play_rows(games))), games),
        "answers": table("answers", (row for game in games for row in _answer_rows(game, names))),
        "guesses": table("guesses", [*in_games, *_quiz_rows(room, entries)]),
        "predictions": table("predictions", _prediction_rows(room, entries)),
        "about": table("about", [_about_row(room, problems)]),
    }
    tables["people"] = with_participation(tables, records, names)
    ended = [game for game in games if not game.is_live]
    variants = {game.played.game.rules for game in games}
    return Saved(
        KIND,
        names,
        variants.pop() if len(variants) == 1 else None,
        seats,
        {"rooms": [room.options.id], "games": [game.number for game in ended]},
        tables,
        records,
        [game.played.game.renamed([names[e] for e in game.entries]) for game in ended],
    )


def _readable_games(room: StoredRoom, entries: _Entries) -> tuple[list[_Game], list[str]]:
    """The games that can be read, and a sentence on each that cannot."""
    games: list[_Game] = []
    problems = list(room.problems)
    for in_round in room.rounds:
        for stored in in_round.games:
            try:
                played = played_back(room.options.id, stored)
            except DAMAGE:
                played = None  # The error is not quoted, as it may hold names or cards.
            if played is None or not _has_its_people(stored, played):
                problems.append(f"{stored.title}, cannot be read: its record is damaged.")
                continue
            is_live = not (in_round.ended or room.options.closed or played.game.phase == "over")
            games.append(_Game(len(games), stored, played, entries.seated(stored.players), is_live))
    return games, problems


def _has_its_people(stored: StoredGame, played: PlayedGame) -> bool:
    """Whether the game has as many seats as its row says, with a person in each that answered."""
    is_same_size = len(stored.players) == played.game.players
    return is_same_size and all(stored.players[row["seat"]] for row in played.answers)


def _record(game: _Game) -> GameRecord:
    """A game's record under the room's numbering. A running game's seed and tallies are blank."""
    record = game.played.record
    seed = None if game.is_live else record.fixture.seed
    record = record._replace(fixture=Fixture(game.number, game.number, seed, game.entries))
    if game.is_live:
        return record._replace(checksum=0, tallies=bytes(len(record.tallies)))
    return record


def _credited(record: GameRecord, taken_over: Sequence[int], stand_in: int) -> GameRecord:
    seated = enumerate(record.fixture.entries)
    entries = tuple(stand_in if seat in taken_over else entry for seat, entry in seated)
    return record._replace(fixture=record.fixture._replace(entries=entries))


def _people_rows(room: StoredRoom, games: Sequence[_Game], entries: _Entries) -> Iterator[Row]:
    """A row for each player, with the moves that stand-ins made. The other counts start at 0."""
    missed = Counter(
        game.stored.players[made.seat]
        for game in games
        for made in game.played.stood_in
        # A running game's answers may still be held.
        if not (game.is_live and made.is_answer)
    )
    for number, player in room.players.items():
        yield dict.fromkeys(TYPES["people"], 0) | {
            "name": entries.name_of(number),
            "alias": player.alias,
            "simulated": player.simulated,
            "removed": player.status == "removed",
            "missed": missed[number],
            "player": number,
        }


def _round_row(played: StoredRound) -> Row:
    settings = played.settings
    return vars(settings) | {
        "round": played.number,
        "rules": settings.rules.title,
        "fills_in": settings.bot,
        "coached": bool(settings.coach),
        "experiment": settings.coach == "half",
        "step": played.step,
        "seconds": played.seconds,
        "doubt_seconds": settings.countdown,
    }


def _play_rows(games: Sequence[_Game]) -> Iterator[Row]:
    for game in games:
        for row in game.played.plays:
            yield row | {"round": game.stored.round, "coached": row["seat"] in game.stored.coached}


def _without_secrets(plays: pd.DataFrame, games: Sequence[_Game]) -> pd.DataFrame:
    """Blank, in place, the columns that would give away the cards of running games."""
    live = [game for game in games if game.is_live]
    with_count_lies = [game for game in live if game.played.game.rules.count_lies]
    for columns, hidden in ((_SECRETS_OF_PLAYS, live), (_SIZES, with_count_lies)):
        rows = plays["game"].isin([game.number for game in hidden])
        for column in columns:
            plays[column] = plays[column].mask(rows)
    # The categories would otherwise go on listing the hidden plays, in their order.
    seen = sorted(plays["cards"].dropna().unique())
    plays["cards"] = plays["cards"].cat.set_categories(seen)
    return plays


def _answer_rows(game: _Game, names: Sequence[str]) -> Iterator[Row]:
    """A game's rows of answers. While it runs, held answers and secret columns are left out."""
    sizes = _SIZES if game.played.game.rules.count_lies else ()
    secrets = dict.fromkeys((*_SECRETS_OF_ANSWERS, *sizes) if game.is_live else ())
    for row in game.played.answers:
        if row["heard"] or not game.is_live:
            coached = {"coached": row["seat"] in game.stored.coached}
            yield _placed(row, game, names) | coached | secrets


def _guess_rows(game: _Game, names: Sequence[str]) -> list[Row]:
    return [] if game.is_live else [_placed(row, game, names) for row in game.played.guesses]


def _placed(row: Row, game: _Game, names: Sequence[str]) -> Row:
    """The row with its round and game, and with names for its seats."""
    name, claimer = (names[game.entries[row[seat]]] for seat in ("seat", "claimer"))
    return row | {"round": game.stored.round, "game": game.number, "name": name, "claimer": claimer}


def _quiz_rows(room: StoredRoom, entries: _Entries) -> Iterator[Row]:
    """The quizzes' guesses. While a quiz is on, they have only what the board has shown."""
    from doubt_widget.room.live_quiz import STAGES

    for quiz in room.quizzes:
        for (claim, player), guess in quiz.guesses.items():
            stages = quiz.reached + 1 - claim * len(STAGES)
            shown = STAGES if quiz.ended or room.options.closed else STAGES[:stages]
            question = quiz.questions[claim]
            if "class" not in shown:
                continue
            yield {
                "quiz": quiz.number,
                "play": claim,
                "name": entries.name_of(player),
                "count": question.claim.count,
                "guess": guess,
                "textbook": question.textbook if "coach" in shown else None,
                "coach": question.coach if "coach" in shown else None,
                "bluff": question.bluff if "truth" in shown else None,
            }


def _prediction_rows(room: StoredRoom, entries: _Entries) -> Iterator[Row]:
    """The guesses at slides, but for those that the class is still making."""
    showing, rounds = room.options.showing, len(room.rounds)
    is_asking = showing is not None and showing.kind == "guess" and not room.options.closed
    for (slide, after_round, player), guess in room.predictions.items():
        if not (showing and is_asking and (slide, after_round) == (showing.slide, rounds)):
            name = entries.name_of(player)
            yield {"slide": slide, "round": after_round, "name": name, "guess": guess}


def _about_row(room: StoredRoom, problems: Sequence[str]) -> Row:
    """The one row about the room: when it opened, its language, and any damaged games."""
    return {
        "recorded": room.options.opened,
        "language": room.options.language,
        "hides_names": room.options.hide_names,
        "problems": "\n".join(problems) or None,
    }
