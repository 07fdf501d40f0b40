"""The process in which students' code runs: `python -m` this module, with a folder.

For each line of its input, it reads a job from the folder and leaves a report there. Meanwhile its
status says whose code is running, so that the tournament knows whom to name if it hangs or dies.
"""

import io
import mmap
import os
import pickle
import random
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from time import perf_counter
from traceback import format_exception, format_exception_only
from types import EllipsisType
from typing import NoReturn

from doubt_widget.bots import Bot, resolve
from doubt_widget.bots.game_loop import MAX_PLAYS, FailedBotError, play_out
from doubt_widget.classroom.tournament.jobs import (
    BLANK,
    NOBODY,
    Job,
    KeptGame,
    Problem,
    Report,
    Status,
)
from doubt_widget.classroom.tournament.loading import Workspace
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
    """Does one job. Each bot is loaded anew for it, in a new copy of its folder."""

    def __init__(self, folder: Path, status: Status) -> None:
        self.folder, self.status = folder, status
        self.job: Job = pickle.loads((folder / "job").read_bytes())
        self.report = Report()
        self.bots: dict[int, Bot | str] = {}
        self.workspaces: dict[int, Workspace] = {}
        self.to_enter: dict[int, Workspace] = {}  # Those with files, since a switch takes time.
        self.entered: Workspace | None = None
        self.printed = 0
        self.seconds_behind = [0.0] * len(self.job.entries)

    def run(self) -> None:
        sys.stdout = sys.stderr = io.TextIOWrapper(_Sink(self), "utf-8", "replace", None, True)
        for fixture in self.job.fixtures:
            with suppress(_Withdrawn):
                if self.job.is_trial:
                    self.try_out(fixture)
                else:
                    self.play(fixture, MAX_PLAYS)
            self.status.games_done += 1
            if self.job.is_trial:
                self.save_report()  # The next bot may end the process.
            elif self.report.withdrawn:
                break
        self.switch_to(None)
        self.save_report()

    def try_out(self, fixture: Fixture) -> None:
        """Play a short game, and more while the bot is falling behind the clock."""
        for _ in range(MOST_TRIAL_GAMES):
            self.play(fixture, TRIAL_PLAYS)
            if self.seconds_behind[fixture.entries[0]] < self.job.seconds / 10:
                return

    def save_report(self) -> None:
        with self.writing():
            (self.folder / "draft").write_bytes(pickle.dumps(self.report))
            (self.folder / "draft").replace(self.folder / "report")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Give up if the block cannot write, and blame no student."""
        try:
            yield
        except OSError as error:
            self.status.disk_error = error.errno or 1
            os._exit(1)

    def hand_over(self, entry: int) -> None:
        self.status.entry = entry
        self.status.steps += 1
        self.printed = 0
        if (workspace := self.to_enter.get(entry)) is not self.entered:
            self.switch_to(workspace)

    def switch_to(self, workspace: Workspace | None) -> None:
        if self.entered:
            self.entered.leave()
        self.entered = workspace
        if workspace:
            workspace.enter()

    def problem(self, reason: str, traceback: str = "") -> Problem:
        """A problem of the entry whose code ran last."""
        entry, where = self.job.entries[self.status.entry], ""
        if workspace := self.workspaces.get(self.status.entry):
            where, traceback = workspace.explained(_OUR_FRAMES.sub("", traceback), entry.file)
        reason = f"{reason[:300]} ({where})" if where else reason[:400]
        reason, traceback = encodable(reason), encodable(traceback[-3000:])
        return Problem(entry.name, entry.file, reason.rstrip(".") + ".", traceback)

    def withdraw(self, reason: str, traceback: str = "", *, exits: bool = False) -> NoReturn:
        """`exits` is for when the student's code is still running, or left the process unfit."""
        problem = self.problem(reason, traceback)
        self.report.withdrawn[problem.name] = problem
        if exits:
            self.save_report()
            _exit(self.status)
        raise _Withdrawn

    def load(self, entry: int) -> Bot | str:
        program = self.job.entries[entry].program
        if isinstance(program, str):
            return program
        self.status.entry = NOBODY
        with self.writing():
            workspace = self.workspaces[entry] = Workspace(program, Path(mkdtemp(dir=self.folder)))
        if program.files:
            self.to_enter[entry] = workspace
        self.status.is_loading = True
        try:
            self.hand_over(entry)
            bot = workspace.load()
        except BaseException as error:
            summary = " ".join(format_exception_only(error)[-1].split())
            self.withdraw(f"Loading raised {summary}", "".join(format_exception(error)))
        finally:
            self.status.steps += 1
            self.status.is_loading = False
        if bot is None:
            self.withdraw(f"{program.bot_name} is not defined when the file is imported")
        return bot

    def play(self, fixture: Fixture, max_plays: int) -> None:
        names = [entry.name for entry in fixture.seated(self.job.entries)]
        game = Game(self.job.rules, seed=fixture.seed, names=names)
        forfeits = {}

        def forfeit(error: FailedBotError) -> None:
            forfeits[error.bot] = self.problem(f"It {error.reason}", error.traceback)

        seated = [self.timed(entry) for entry in fixture.entries]
        random.seed(fixture.bot_seed)  # For the bots that ignore their rng.
        play_out(
            game, seated, seed=fixture.bot_seed, max_plays=max_plays, names=names, on_error=forfeit
        )
        forfeited = [names.index(name) for name in forfeits]
        places = seat_places(game.players, game.places, game.winner is not None, forfeited)
        outcome = outcome_of(fixture, game.winner, forfeited, places)
        self.report.outcomes[fixture.number] = outcome
        results = {(name, "forfeit") for name in forfeits} | {
            (name, "won" if entry == outcome.winner else "lost")
            for name, entry in zip(names, fixture.entries, strict=True)
        }
        if not self.job.is_trial and (new := results.difference(self.report.firsts)):
            kept = KeptGame(fixture.number, game.to_json(), forfeits)
            self.report.firsts |= dict.fromkeys(new, kept)

    def timed(self, entry: int) -> Bot:
        """A copy of the entry's bot for one game, on a clock."""
        if entry not in self.bots:
            self.bots[entry] = self.load(entry)
        self.hand_over(entry)
        try:
            bot = resolve(self.bots[entry])
        except DoubtError as error:
            self.withdraw(str(error))
        longest, behind = self.job.seconds, self.seconds_behind
        usual = longest * USUAL_SHARE

        def move(view: View, rng: random.Random) -> Action:
            self.hand_over(entry)
            start = perf_counter()
            try:
                action = bot(view, rng)
            except MemoryError:
                self.withdraw("It used up the memory", exits=True)
            finally:
                if (spent := perf_counter() - start) > usual or behind[entry]:
                    # One long wait is for the tournament to judge: the computer may have slept.
                    behind[entry] = max(0, behind[entry] + min(spent, longest / 2) - usual)
                    if behind[entry] > longest:
                        self.withdraw(f"It is too slow: moves took over {usual:g} s on average")
            if self.job.is_trial and isinstance(action, EllipsisType):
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
            self._worker.withdraw("It printed without end", exits=True)
        return size

    def close(self) -> None:
        """Stay open for the other students."""


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def _exit(status: Status) -> NoReturn:
    status.entry = NOBODY
    os._exit(0)  # No student's thread or handler can hold this up.


def main(folder: Path) -> NoReturn:
    _limit_memory()
    with (folder / "status").open("r+b") as file:
        status = Status.from_buffer(mmap.mmap(file.fileno(), 0))
    with os.fdopen(os.dup(0)) as orders:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # So that a bot's input() fails at once.
        for _ in orders:
            Worker(folder, status).run()
            if threading.active_count() > 1:  # A student's thread must not run into the next job.
                break
            status.is_idle = True
    _exit(status)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
