"""The process in which students' code runs: `python -m` this module, with a folder.

It reads its job from the folder and leaves a report there. Meanwhile its pulse says whose code
is running, so that the tournament knows whom to name if it hangs or dies.
"""

import ast
import io
import linecache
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
from types import EllipsisType, ModuleType
from typing import NoReturn

from doubt_widget.bots import Bot, get, resolve
from doubt_widget.bots.game_loop import FailedBotError, play_out
from doubt_widget.classroom.tournament.records import (
    BEATS,
    ENTRY,
    GAMES_DONE,
    LOADING,
    Entry,
    Job,
    Problem,
    Report,
)
from doubt_widget.engine import Action, DoubtError, Game, View
from doubt_widget.lab.ranking import outcome_of
from doubt_widget.lab.seating import Fixture

MAX_PRINTED = 1_000_000
MAX_MEMORY = 4 * 2**30
# On average a move may take this share of the longest: 20 ms of 5 s.
USUAL_SHARE = 1 / 250
FILE_NAME = "your code"


class Worker:
    def __init__(self, folder: Path, pulse: memoryview) -> None:
        self.folder, self.pulse = folder, pulse
        self.job: Job = pickle.loads((folder / "job").read_bytes())
        self.report = Report([], {}, [], {})
        self.printed = 0
        self.time_left = [self.job.seconds] * len(self.job.entries)
        self.seen: set[tuple[int, object]] = set()

    def run(self) -> NoReturn:
        sys.stdout = sys.stderr = io.TextIOWrapper(_Sink(self), "utf-8", "replace", None, True)
        self.pulse[LOADING] = True
        bots = [self.load(entry) for entry in range(len(self.job.entries))]
        self.pulse[LOADING] = False
        if not self.report.withdrawn:
            for fixture in self.job.fixtures:
                self.play(fixture, fixture.seated(bots))
        self.finish()

    def finish(self) -> NoReturn:
        draft = self.folder / "draft"
        draft.write_bytes(pickle.dumps(self.report))
        draft.replace(self.folder / "report")
        os._exit(0)  # No student's thread or handler can hold this up.

    def hand_over(self, entry: int) -> None:
        self.pulse[ENTRY] = entry
        self.pulse[BEATS] += 1
        self.printed = 0

    def problem(self, reason: str, traceback: str = "", game: int | None = None) -> Problem:
        """A problem of the entry whose code ran last."""
        entry = self.job.entries[self.pulse[ENTRY]]
        if places := re.findall(rf'File "{FILE_NAME} \d+ ?(.*?)", (line \d+)', traceback):
            reason = f"{reason[:300]} ({', '.join(filter(None, places[-1]))})"
        traceback = re.sub(rf'  File "{re.escape(__file__)}".*\n(?:    .*\n)*', "", traceback)
        traceback = re.sub(rf'(?<=File "){FILE_NAME} \d+', lambda _: entry.file, traceback)
        reason, traceback = (_encodable(text) for text in (reason[:400], traceback[-3000:]))
        return Problem(entry.name, entry.file, reason.rstrip(".") + ".", traceback, game)

    def withdraw(self, reason: str) -> NoReturn:
        self.report.withdrawn.append(self.problem(reason))
        self.finish()

    def load(self, number: int) -> Bot:
        self.hand_over(number)
        try:
            return _load(self.job.entries[number], number)
        except BaseException as error:
            summary = " ".join(format_exception_only(error)[-1].split())
            reason = str(error) if isinstance(error, _NoBotError) else f"Loading raised {summary}"
            traceback = "" if isinstance(error, _NoBotError) else "".join(format_exception(error))
            self.report.withdrawn.append(self.problem(reason, traceback))
            return get("random")

    def play(self, fixture: Fixture, bots: list[Bot]) -> None:
        names = [entry.name for entry in fixture.seated(self.job.entries)]
        game = Game(self.job.rules, seed=fixture.seed, names=names)
        forfeited = []

        def forfeit(error: FailedBotError) -> None:
            forfeited.append(error.seat)
            if self.is_first(fixture.entries[error.seat], "forfeit"):
                problem = self.problem(f"It {error.reason}", error.traceback, fixture.number)
                self.report.forfeits.append(problem)
                self.report.saved_games[fixture.number] = ""

        random.seed(fixture.bot_seed)  # For the bots that ignore their rng.
        seated = list(map(self.watched, fixture.entries, bots))
        play_out(game, seated, seed=fixture.bot_seed, names=names, on_error=forfeit)
        outcome = self.report.outcomes[fixture.number] = outcome_of(fixture, game.winner, forfeited)
        firsts = [self.is_first(entry, outcome.winner == entry) for entry in fixture.entries]
        if any(firsts) or fixture.number in self.report.saved_games:
            self.report.saved_games[fixture.number] = game.to_json()
        self.pulse[GAMES_DONE] += 1

    def is_first(self, entry: int, kind: object) -> bool:
        first = (entry, kind) not in self.seen
        self.seen.add((entry, kind))
        return first

    def watched(self, entry: int, original: Bot) -> Bot:
        """A copy of the bot for one game, on a clock."""
        self.hand_over(entry)
        try:
            bot = resolve(original)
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
                self.withdraw("It used up the memory")
            finally:
                # One long wait is the watcher's business: the computer may have slept.
                spent = min(perf_counter() - start, longest / 2)
                left = self.time_left[entry] = min(longest, self.time_left[entry] + usual - spent)
                if left < 0:
                    self.withdraw(f"It is too slow: moves took over {usual:g} s on average")
            if isinstance(action, EllipsisType):
                self.withdraw("The bot returns the ... of an exercise that is still blank")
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
            self._worker.withdraw("It printed without end")
        return size

    def close(self) -> None:
        """Stay open for the other students."""


class _NoBotError(Exception):
    pass


def _load(entry: Entry, number: int) -> Bot:
    if not entry.sources:
        return get(entry.bot_names[0])
    module = sys.modules[f"student_{number}"] = ModuleType(f"student_{number}")
    module.__file__ = entry.path
    random.seed(0)
    for source in entry.sources:
        file = f"{FILE_NAME} {number} {source.cell}".strip()
        linecache.cache[file] = (len(source.text), None, source.text.splitlines(True), file)
        tree = ast.parse(source.text)
        if source.statements is not None:
            tree.body = [tree.body[statement] for statement in source.statements]
        exec(compile(tree, file, "exec"), vars(module))
    found = [vars(module)[name] for name in entry.bot_names if name in vars(module)]
    if not found:
        raise _NoBotError(f"{entry.bot_names[0]} is not defined when the file is imported")
    bot = found[0]() if isinstance(found[0], type) else found[0]
    try:
        return resolve(bot)
    except DoubtError as error:
        raise _NoBotError(str(error)) from None


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def main(folder: Path) -> NoReturn:
    _limit_memory()
    with (folder / "pulse").open("r+b") as file:
        worker = Worker(folder, memoryview(mmap.mmap(file.fileno(), 0)).cast("q"))
    (folder / "scratch").mkdir()
    os.chdir(folder / "scratch")  # Whatever the students' code saves is thrown away.
    worker.run()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
