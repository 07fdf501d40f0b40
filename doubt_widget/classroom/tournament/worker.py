"""The process in which students' code runs: `python -m` this module, with a folder.

It reads its job from the folder and leaves a report there. Meanwhile its status says whose code
is running, so that the tournament knows whom to name if it hangs or dies.
"""

import io
import mmap
import os
import pickle
import random
import re
import sys
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from traceback import format_exception, format_exception_only
from types import EllipsisType
from typing import NoReturn

from doubt_widget.bots import Bot, get, resolve
from doubt_widget.bots.game_loop import MAX_PLAYS, FailedBotError, play_out
from doubt_widget.classroom.tournament.jobs import (
    BLANK,
    DISK_ERROR,
    ENTRY,
    GAMES_DONE,
    LOADING,
    NOBODY,
    STEPS,
    Job,
    Problem,
    Report,
)
from doubt_widget.classroom.tournament.loading import NoBotError, Workspace
from doubt_widget.engine import Action, DoubtError, Game, View
from doubt_widget.lab.ranking import outcome_of, seat_places
from doubt_widget.lab.seating import Fixture
from doubt_widget.text import encodable

MAX_PRINTED = 1_000_000
MAX_MEMORY = 4 * 2**30
# On average a move may take this share of the longest: 20 ms of 5 s.
USUAL_SHARE = 1 / 250
TRIAL_PLAYS = 40
MOST_TRIAL_GAMES = 25

_OUR_FRAMES = re.compile(rf'  File "{re.escape(str(Path(__file__).parent))}.*\n(?:    .*\n)*')


class _Withdrawn(BaseException):
    """Ends a game whose bot is already on the report's list."""


class Worker:
    def __init__(self, folder: Path, status: memoryview) -> None:
        self.folder, self.status = folder, status
        self.job: Job = pickle.loads((folder / "job").read_bytes())
        self.report = Report()
        self.bots: dict[int, Bot] = {}
        self.workspaces: dict[int, Workspace] = {}
        self.entered: Workspace | None = None
        self.printed = 0
        self.time_left = [self.job.seconds] * len(self.job.entries)
        self.seen: set[tuple[int, object]] = set()

    def run(self) -> NoReturn:
        sys.stdout = sys.stderr = io.TextIOWrapper(_Sink(self), "utf-8", "replace", None, True)
        for fixture in self.job.fixtures:
            with suppress(_Withdrawn):
                if self.job.is_trial:
                    self.try_out(fixture)
                else:
                    self.play(fixture, MAX_PLAYS)
            self.status[GAMES_DONE] += 1
            if self.job.is_trial:
                self.save_report()  # The next bot may end the process.
            elif self.report.withdrawn:
                break
        self.finish()

    def try_out(self, fixture: Fixture) -> None:
        """Play a short game, and more while the bot is falling behind the clock."""
        for _ in range(MOST_TRIAL_GAMES):
            self.play(fixture, TRIAL_PLAYS)
            if self.time_left[fixture.entries[0]] > 0.9 * self.job.seconds:
                return

    def save_report(self) -> None:
        try:
            (self.folder / "draft").write_bytes(pickle.dumps(self.report))
            (self.folder / "draft").replace(self.folder / "report")
        except OSError as error:
            self.give_up(error)

    def give_up(self, error: OSError) -> NoReturn:
        self.status[DISK_ERROR] = error.errno or 1
        os._exit(1)

    def finish(self) -> NoReturn:
        self.save_report()
        self.status[ENTRY] = NOBODY
        os._exit(0)  # No student's thread or handler can hold this up.

    def hand_over(self, entry: int) -> None:
        self.status[ENTRY] = entry
        self.status[STEPS] += 1
        self.printed = 0
        if (workspace := self.workspaces.get(entry)) and workspace is not self.entered:
            if self.entered:
                self.entered.leave()
            self.entered = workspace
            workspace.enter()

    def problem(self, reason: str, traceback: str = "", game: int | None = None) -> Problem:
        """A problem of the entry whose code ran last."""
        entry, where = self.job.entries[self.status[ENTRY]], ""
        if workspace := self.workspaces.get(self.status[ENTRY]):
            where, traceback = workspace.explained(_OUR_FRAMES.sub("", traceback), entry.file)
        reason = f"{reason[:300]} ({where})" if where else reason[:400]
        reason, traceback = encodable(reason), encodable(traceback[-3000:])
        return Problem(entry.name, entry.file, reason.rstrip(".") + ".", traceback, game)

    def withdraw(self, reason: str, traceback: str = "") -> NoReturn:
        self.report.withdrawn.append(self.problem(reason, traceback))
        raise _Withdrawn

    def withdraw_and_exit(self, reason: str) -> NoReturn:
        """For when the student's code is still running, or has left the process unfit."""
        self.report.withdrawn.append(self.problem(reason))
        self.finish()

    def load(self, entry: int) -> Bot:
        program = self.job.entries[entry].program
        if isinstance(program, str):
            return get(program)
        self.status[ENTRY] = NOBODY
        workspace = self.workspaces[entry] = Workspace(program, self.folder / str(entry))
        try:
            workspace.fill()
        except OSError as error:
            self.give_up(error)
        self.status[LOADING] = True
        try:
            self.hand_over(entry)
            return workspace.load()
        except NoBotError as error:
            self.withdraw(str(error))
        except BaseException as error:
            summary = " ".join(format_exception_only(error)[-1].split())
            self.withdraw(f"Loading raised {summary}", "".join(format_exception(error)))
        finally:
            self.status[STEPS] += 1
            self.status[LOADING] = False

    def play(self, fixture: Fixture, max_plays: int) -> None:
        names = [entry.name for entry in fixture.seated(self.job.entries)]
        game = Game(self.job.rules, seed=fixture.seed, names=names)
        forfeited = []

        def forfeit(error: FailedBotError) -> None:
            forfeited.append(error.seat)
            if self.is_first(fixture.entries[error.seat], "forfeit"):
                problem = self.problem(f"It {error.reason}", error.traceback, fixture.number)
                self.report.forfeits.append(problem)
                self.report.saved_games[fixture.number] = ""

        seated = [self.timed(entry) for entry in fixture.entries]
        random.seed(fixture.bot_seed)  # For the bots that ignore their rng.
        play_out(
            game, seated, seed=fixture.bot_seed, max_plays=max_plays, names=names, on_error=forfeit
        )
        places = seat_places(game.players, game.places, game.winner is not None, forfeited)
        outcome = outcome_of(fixture, game.winner, forfeited, places)
        self.report.outcomes[fixture.number] = outcome
        firsts = [self.is_first(entry, outcome.winner == entry) for entry in fixture.entries]
        if not self.job.is_trial and (any(firsts) or fixture.number in self.report.saved_games):
            self.report.saved_games[fixture.number] = game.to_json()

    def is_first(self, entry: int, kind: object) -> bool:
        first = (entry, kind) not in self.seen
        self.seen.add((entry, kind))
        return first

    def timed(self, entry: int) -> Bot:
        """A copy of the entry's bot for one game, on a clock."""
        if entry not in self.bots:
            self.bots[entry] = self.load(entry)
        self.hand_over(entry)
        try:
            bot = resolve(self.bots[entry])
        except DoubtError as error:
            self.withdraw(str(error))
        longest = self.job.seconds
        usual = longest * USUAL_SHARE

        def move(view: View, rng: random.Random) -> Action:
            self.hand_over(entry)
            start = perf_counter()
            try:
                action = bot(view, rng)
            except MemoryError:
                self.withdraw_and_exit("It used up the memory")
            finally:
                # One long wait is for the tournament to judge: the computer may have slept.
                spent = min(perf_counter() - start, longest / 2)
                left = self.time_left[entry] = min(longest, self.time_left[entry] + usual - spent)
                if left < 0:
                    self.withdraw(f"It is too slow: moves took over {usual:g} s on average")
            if isinstance(action, EllipsisType) and self.job.is_trial:
                self.withdraw(BLANK)
            return action

        return move


class _Sink(io.BytesIO):
    """Takes whatever is printed, and keeps none of it."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def write(self, data: object) -> int:
        size = len(data) if isinstance(data, bytes) else 0
        # Each line counts as a full one, so that short lines are stopped as soon.
        self._worker.printed += max(size, 20)
        if self._worker.printed > MAX_PRINTED:
            self._worker.withdraw_and_exit("It printed without end")
        return size

    def close(self) -> None:
        """Stay open for the other students."""


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def main(folder: Path) -> NoReturn:
    _limit_memory()
    with (folder / "status").open("r+b") as file:
        status = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
    Worker(folder.resolve(), status).run()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
