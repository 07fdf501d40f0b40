"""`simulate` and `tournament`: many games among bots, and what they return."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeAlias

import numpy as np
import pandas as pd

from doubt_widget.bots import Bot, name_of, resolve
from doubt_widget.bots.game_loop import MAX_PLAYS, answer_claim, checked_max_plays
from doubt_widget.engine import BotError, DoubtError, Game, Pass, Play, Rules
from doubt_widget.engine.opening import MAX_NAME_LENGTH
from doubt_widget.engine.rules import MAX_PLAYERS, checked_players
from doubt_widget.errors import brief, checked_flag, raising, whole_number
from doubt_widget.lab.parallel import StoppedByBotError, play_schedule
from doubt_widget.lab.recording import BotGames, Forfeit, GameRecord
from doubt_widget.lab.results import Results
from doubt_widget.lab.saved_results import Saved
from doubt_widget.lab.seating import Schedule, checked_deal, schedule
from doubt_widget.text import free_name, plural

Entries: TypeAlias = Iterable[Bot | str] | Mapping[str, Bot | str]

MOST_ENTRIES = 1000
USUAL_PLAYERS = 4


class Simulation(Results):
    """The results of games among bots. The games are not kept, but made again when asked for."""

    rules: Rules
    seed: int

    def __init__(self, setup: BotGames, planned: Schedule, records: list[GameRecord]) -> None:
        super().__init__(records, setup.names, setup.rules, planned.players, setup.keeps_plays)
        self.seed, self.partial = planned.seed, len(records) < planned.games
        self.hand_size = setup.hand_size
        self._setup, self._planned = setup, planned
        # `game` replays from this shallow copy, so the user may sort or trim `plays`.
        self._moves = None if self.plays is None else self.plays.copy(deep=False)

    def game(self, number: int) -> Game:
        """The game with that number, played to its end, with the bots' names on the seats."""
        number = whole_number(number, "The game's number", 0, self._planned.games - 1)
        if number not in self._records:
            raise DoubtError(f"Game {number} was not finished when the run was stopped.")
        record = self._records[number]
        game = (
            self._ask_the_bots(record) if self._moves is None else self._replay(record, self._moves)
        )
        names = record.fixture.seated(self.names)
        return game.renamed(
            f"{name[: MAX_NAME_LENGTH - 9]} (seat {seat})" if names.count(name) > 1 else name
            for seat, name in enumerate(names)
        )

    def _replay(self, record: GameRecord, moves: pd.DataFrame) -> Game:
        """Make a game again from its rows in the table of plays."""
        game = self._setup.deal(record.fixture)
        first = int(moves["game"].to_numpy().searchsorted(np.int32(record.fixture.number)))
        columns = ["passes", "cards", "rank", "count", "doubters"]
        rows = moves.iloc[first : first + record.plays][columns]
        for passes, cards, rank, count, doubters in rows.itertuples(index=False):
            for _ in range(passes):
                game.apply(Pass())
            game.apply(Play(cards, rank, count))
            answer_claim(game, [] if pd.isna(doubters) else [*map(int, doubters.split())])
        return game

    def _ask_the_bots(self, record: GameRecord) -> Game:
        """Make a game again by having the bots play it, and check that it went the same way."""
        if not self._setup.bots:
            raise DoubtError(
                f"Game {record.fixture.number} was simulated with plays=False, so its moves were "
                "not kept, and saved results hold no bots to make them again."
            )
        game, again = self._setup.play(record.fixture)
        if again.checksum != record.checksum:
            raise BotError(
                f"Game {record.fixture.number} went differently this time, so one of its bots is "
                "not repeatable. A bot must draw all its chance from the rng that it is given, and "
                "a function must keep no state. Or simulate without plays=False, which keeps the "
                "moves."
            )
        return game

    def _to_save(self) -> Saved:
        saved = super()._to_save()
        setup = {k: v for k, v in vars(self._setup).items() if k not in ("bots", "names", "rules")}
        if self._moves is not None and (self.plays is None or not self._moves.equals(self.plays)):
            saved.tables["moves"] = self._moves  # The user has changed `plays`.
        return saved._replace(settings={"setup": setup, "schedule": vars(self._planned)})

    @classmethod
    def _from_saved(cls, saved: Saved) -> Results:
        options, tables = saved.settings["setup"] | {"keeps_plays": False}, dict(saved.tables)
        if saved.rules is None:
            raise DoubtError("they lack their rules")
        setup = BotGames(bots=(), names=saved.names, rules=saved.rules, **options)
        results = cls(setup, Schedule(**saved.settings["schedule"]), saved.records)
        moves = tables.pop("moves", tables.get("plays"))
        results._moves = None if moves is None else moves.copy(deep=False)
        for name, table in tables.items():
            setattr(results, name, table)
        return results

    def _heading(self) -> str:
        played = self.title
        if self.partial:
            games = f"{len(self._records):,} of {self._planned.games:,} games"
            played = f"Partial results: {games} of {self.rules.title}"
        hands = "" if self.hand_size is None else f", hands of {self.hand_size}"
        return f"{played}, {self.players} players{hands}, seed {self.seed}"

    def _shown(self) -> tuple[str, pd.DataFrame, list[str]]:
        return self._heading(), self.summary(), []


class Tournament(Simulation):
    """The results of a tournament. `forfeits` has a row for each time that a bot failed."""

    def __init__(self, setup: BotGames, planned: Schedule, records: list[GameRecord]) -> None:
        super().__init__(setup, planned, records)
        rows = [
            (record.fixture.number, self.names[record.fixture.entries[forfeit.seat]], *forfeit)
            for record in records
            for forfeit in record.forfeits
        ]
        self.forfeits = pd.DataFrame(rows, columns=["game", "bot", *Forfeit._fields])

    def summary(self) -> pd.DataFrame:
        """A row per entry, in the order given, with its place and the games that it forfeited."""
        return self._standings()

    def ranking(self) -> pd.DataFrame:
        """The summary, best first. Places whose intervals overlap may be a matter of luck."""
        return self.summary().sort_values("place", kind="stable")

    def report(self) -> str:
        """The ranking as text, and why any games were forfeited."""
        return repr(self)

    def _shown(self) -> tuple[str, pd.DataFrame, list[str]]:
        """The heading, the ranking, and a note on each bot that forfeited."""
        reasons = [
            f"{bot} forfeited {plural(len(rows), 'game', commas=True)}. "
            f"In game {rows['game'].iloc[0]} it {rows['reason'].iloc[0]}"
            for bot, rows in self.forfeits.groupby("bot", sort=False)
        ]
        return self._heading(), self.ranking(), reasons


def simulate(
    bots: Entries,
    rules: Rules | str = "desconfia",
    games: int = 1000,
    *,
    seed: int | None = None,
    hand_size: int | None = None,
    n_jobs: int | None = None,
    max_plays: int = MAX_PLAYS,
    plays: bool = True,
    progress: bool | None = None,
) -> Simulation:
    """Play `games` games among `bots`: a list with a bot for each seat, or a dict of named ones.

    Each deal is played with every bot in every seat; `hand_size` makes it a short one. A game
    that reaches `max_plays` is unfinished. `n_jobs` is joblib's, and never changes the results.
    `plays=False` keeps only the table of games. A progress bar appears after a second, unless
    `progress` is False.

    A bot that raises or moves illegally stops the run with a `BotError`, whose `results` has the
    games before that one. An interrupt returns the games so far. Both are marked as `partial`.
    """
    copies, names = named_bots(bots, MAX_PLAYERS)
    max_plays, plays = checked_max_plays(max_plays), checked_flag(plays, "plays")
    rules, hand_size = checked_deal(rules, len(copies), hand_size)
    setup = BotGames(
        copies, names, rules, max_plays, plays, allows_forfeits=False, hand_size=hand_size
    )
    planned = schedule(len(copies), len(copies), games, seed)
    try:
        return Simulation(setup, planned, play_schedule(setup, planned, n_jobs, progress))
    except StoppedByBotError as error:
        error.results = Simulation(setup, planned, error.finished)
        raise


def tournament(
    entries: Entries,
    rules: Rules | str = "desconfia",
    games: int = 2000,
    *,
    seed: int | None = None,
    players: int | None = None,
    hand_size: int | None = None,
    n_jobs: int | None = None,
    max_plays: int = MAX_PLAYS,
    plays: bool = True,
    progress: bool | None = None,
) -> Tournament:
    """Rank `entries`, a dict from names to bots or a list of bots, over `games` games in all.

    Tables have `players` seats: four, or one for each entry if there are fewer. A bot that raises
    or moves illegally forfeits that game, and the random bot plays its seat to the end. The other
    arguments are those of `simulate`.
    """
    bots, names = named_bots(entries, MOST_ENTRIES)
    players = min(USUAL_PLAYERS, len(bots)) if players is None else checked_players(players)
    if players > len(bots):
        raise DoubtError(f"{len(bots)} entries cannot fill {players} seats. Ask for fewer players.")
    planned = schedule(len(bots), players, games, seed)
    enough = (len(bots) - 1) // players * players + 1
    if planned.games < enough:
        raise DoubtError(f"It takes {enough} games or more for all {len(bots)} entries to play.")
    max_plays, plays = checked_max_plays(max_plays), checked_flag(plays, "plays")
    rules, hand_size = checked_deal(rules, players, hand_size)
    setup = BotGames(
        bots, names, rules, max_plays, plays, allows_forfeits=True, hand_size=hand_size
    )
    return Tournament(setup, planned, play_schedule(setup, planned, n_jobs, progress))


def named_bots(entries: Entries, most: int) -> tuple[list[Bot | str], tuple[str, ...]]:
    """The bots, each checked and copied as it is now, and their names."""
    if isinstance(entries, str | bytes | set | frozenset) or not isinstance(entries, Iterable):
        raise DoubtError(
            'Give the bots as a list, such as ["counter", my_bot, "honest", "honest"], or as a '
            f"dict from names to bots, not {brief(entries)}."
        )
    listed = list(islice(entries, most + 1))
    if not 2 <= len(listed) <= most:
        given = "more" if len(listed) > most else len(listed)
        raise DoubtError(f"There must be from 2 to {most} bots, not {given}.")
    if isinstance(entries, Mapping):
        bots, names = list(entries.values()), tuple(map(_checked_name, listed))
    else:
        bots, names = listed, _names_of(listed)
    return [kept_bot(bot, f"Entry {n!r}") for bot, n in zip(bots, names, strict=True)], names


def kept_bot(bot: Bot | str, where: str) -> Bot | str:
    """Check a bot, and return a copy of it as it is now. A built-in one stays a name."""
    with raising(BotError, f"{where}: "):
        copy = resolve(bot)
    return bot if isinstance(bot, str) else copy


def _checked_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME_LENGTH:
        raise DoubtError(
            f"A bot's name must be text of 1 to {MAX_NAME_LENGTH} characters, not {brief(name)}."
        )
    return name


def _names_of(bots: list[Bot | str]) -> tuple[str, ...]:
    """A name for each bot. Copies of one bot share it, and other namesakes are numbered."""
    keys = [name_of(bot) if isinstance(bot, str) else id(bot) for bot in bots]
    names: dict[object, str] = {}
    for key, bot in dict(zip(keys, bots, strict=True)).items():
        stem = name_of(bot)[: MAX_NAME_LENGTH - 5].strip() or "bot"
        names[key] = free_name(stem, {*names.values()}, "{} {}")
    return tuple(names[key] for key in keys)
