"""The process in which students' code runs: `python -m` this module, with a folder.

For each line of its input, it reads a job from the folder and leaves a report there. Meanwhile its
status says whose code is running, so that the tournament knows whom to name if it hangs or dies.
"""

import gc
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
from zlib import crc32

from doubt_widget.bots import Bot, resolve
from doubt_widget.bots.game_loop import MAX_PLAYS, FailedBotError, play_out
from doubt_widget.classroom.tournament.jobs import (
    BLANK,
    BOT_COPY,
    NOBODY,
    STOPPED,
    Job,
    KeptGame,
    Problem,
    Program,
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
# A notebook's bot and its copy must agree in this many games, of at most this many plays.
COMPARED_GAMES, COMPARED_PLAYS = 12, 120
MOST_STOPPED_CELLS = 10

_OUR_FRAMES = re.compile(rf'  File "{re.escape(str(Path(__file__).parent))}.*\n(?:    .*\n)*')


class _Withdrawn(BaseException):
    """Ends a game whose bot is already on the report's list."""


class Worker:
    """Does one job of the tournament. Each bot is loaded anew for it, in a copy of its folder."""

    def __init__(self, folder: Path, status: Status) -> None:
        self.folder, self.status = folder, status
        self.job: Job = pickle.loads((folder / "job").read_bytes())
        self.report = Report()
        self.bots: dict[int, Bot | str] = {}
        self.workspaces: dict[int, Workspace] = {}
        self.to_enter: dict[int, Workspace] = {}  # Only those with files: entering takes time.
        self.entered: Workspace | None = None
        self.printed = 0
        self.seconds_behind = [0.0] * len(self.job.entries)

    def run(self) -> None:
        """Play the job's games and save a report. Outside a trial, a withdrawal ends the job."""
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
        entry = self.job.entries[fixture.entries[0]]
        if isinstance(entry.program, Program) and entry.program.is_notebook:
            self.report.trial_checksums[entry.name] = self.checksum_of_games(fixture)
        for _ in range(MOST_TRIAL_GAMES):
            self.play(fixture, TRIAL_PLAYS)
            if self.seconds_behind[fixture.entries[0]] < self.job.seconds / 10:
                return

    def checksum_of_games(self, fixture: Fixture) -> int:
        """Play the games by which a notebook's bot is compared with its copy."""
        checksum = 0
        for deal in range(COMPARED_GAMES):
            game = self.play(fixture._replace(seed=deal, bot_seed=f"trial {deal}"), COMPARED_PLAYS)
            checksum = crc32(repr(list(game.actions)).encode(), checksum)
        return checksum

    def save_report(self) -> None:
        with self.writing():
            (self.folder / "draft").write_bytes(pickle.dumps(self.report))
            (self.folder / "draft").replace(self.folder / "report")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """End the process if the block cannot write to the disk, so that no student is blamed."""
        try:
            yield
        except OSError as error:
            self.status.disk_error = error.errno or 1
            os._exit(1)

    def hand_over(self, entry: int) -> None:
        """Get ready to run the entry's code, and tell the tournament whose it is."""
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
        """Withdraw the entry whose code ran last, and end its game.

        `exits` ends the process too, for code that is still running or has left it unfit.
        """
        problem = self.problem(reason, traceback)
        self.report.withdrawn[problem.name] = problem
        if exits:
            self.save_report()
            _exit(self.status)
        raise _Withdrawn

    def load(self, entry: int) -> Bot | str:
        """Give the entry a workspace, run its code there, and return its bot."""
        program = self.job.entries[entry].program
        if isinstance(program, str):
            return program
        self.status.entry = NOBODY
        self.switch_to(None)
        with self.writing():
            folder = self.job.keep_in or Path(mkdtemp(dir=self.folder))
            workspace = self.workspaces[entry] = Workspace(program, folder, self.folder.parent)
        if program.files or program.is_notebook:
            self.to_enter[entry] = workspace
        self.status.is_loading = True
        try:
            self.hand_over(entry)
            _seed_global_generators("load")
            bot = self.run_program(program, workspace)
        except _Withdrawn:
            raise
        except BaseException as error:
            summary = " ".join(format_exception_only(error)[-1].split())
            self.withdraw(f"Loading raised {summary}", "".join(format_exception(error)))
        finally:
            self.status.steps += 1
            self.status.is_loading = self.status.cell = 0
        if bot is None:
            when = "the notebook has run" if program.is_notebook else "the file is imported"
            self.withdraw(f"{program.bot_name} is not defined when {when}")
        return bot

    def run_program(self, program: Program, workspace: Workspace) -> Bot | None:
        """Run a student's code, or load its saved bot, and return the bot if there is one."""
        if program.bot_copy:
            return workspace.unpickled(program.bot_copy.read_bytes())
        if not program.is_notebook:
            workspace.run_script()
            return workspace.bot()
        stopped = 0
        for fault in workspace.run_notebook(self.job.load_seconds, self.status):
            self.report.cell_faults.append(fault)
            stopped += fault.what.startswith(STOPPED)
            if stopped == MOST_STOPPED_CELLS:
                self.withdraw(f"It hung: {stopped} of its cells had to be stopped", exits=True)
        bot = workspace.bot()
        if bot is not None and self.job.keep_in and (pickled := workspace.pickled(bot)):
            with self.writing():
                (self.job.keep_in / BOT_COPY).write_bytes(pickled)
        return bot

    def play(self, fixture: Fixture, max_plays: int) -> Game:
        """Play one game, and put its outcome in the report."""
        names = [entry.name for entry in fixture.seated(self.job.entries)]
        game = Game(self.job.rules, seed=fixture.seed, names=names)
        forfeits = {}

        def forfeit(error: FailedBotError) -> None:
            forfeits[error.bot] = self.problem(f"It {error.reason}", error.traceback)

        seated = [self.timed(entry) for entry in fixture.entries]
        _seed_global_generators(fixture.bot_seed)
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
        return game

    def timed(self, entry: int) -> Bot:
        """A copy of the entry's bot for one game, which is withdrawn if it is too slow."""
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
            """The bot's move. A bot that is too slow, out of memory or left blank is withdrawn."""
            self.hand_over(entry)
            start = perf_counter()
            try:
                action = bot(view, rng)
            except MemoryError:
                self.withdraw("It used up the memory", exits=True)
            finally:
                spent = perf_counter() - start
                if spent > usual or behind[entry]:
                    # One long move counts only in part, since the computer may have slept.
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
        """Discard what is printed, but count it, and withdraw a bot that prints without end."""
        size = len(data) if isinstance(data, bytes) else 0
        if self._worker.status.cell:  # A cell may print a lot, and has its time limit.
            return size
        # Each line counts as a full one, so that short lines are stopped as soon.
        self._worker.printed += max(size, 20)
        if self._worker.printed > MAX_PRINTED:
            self._worker.withdraw("It printed without end", exits=True)
        return size

    def close(self) -> None:
        """Stay open for the other students."""


def _seed_global_generators(seed: str) -> None:
    """Make the bots repeatable that use `random` or `numpy.random` rather than their rng."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(crc32(seed.encode()))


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
    """Do a job for each line on standard input, then exit. A thread left running ends it early."""
    _limit_memory()
    gc.set_threshold(50_000)  # At the usual rate, collecting takes a twelfth of a lesson's time.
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
