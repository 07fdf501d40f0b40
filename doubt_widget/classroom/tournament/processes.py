"""Starting the processes that play the games, and watching that none is stuck.

Only files, a pipe, shared memory and killing a process are used, which every system has.
"""

import mmap
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from doubt_widget.classroom.tournament.jobs import (
    NOBODY,
    CellFault,
    Job,
    Problem,
    Program,
    Report,
    Status,
)
from doubt_widget.display.progress import progress_bar
from doubt_widget.engine import DoubtError

LOOK_EVERY_S = 0.05
# A worker interrupts a cell at its limit. It is killed only at this multiple of that limit.
CELL_PATIENCE = 1.25
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # So that a bot that loops over a set repeats its games.
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # A student's n_jobs=-1 must not take the others' cores.
    # For an install that cannot be seen in the code, such as one in a helper module.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
    "DOUBT_WIDGET_NO_ROOM": "A room cannot be opened during a class tournament.",
}


class Processes(ExitStack):
    """The workers of one tournament, at most `most` at a time.

    They go on from one job to the next, unless a bot was withdrawn.
    """

    def __init__(self, most: int, scratch: Path) -> None:
        super().__init__()
        self._most, self._scratch = most, scratch
        self._started: list[_Process] = []

    def play(self, job: Job) -> Report:
        """Play the job's games. Unless it is a trial, stop as soon as an entry is withdrawn."""
        count = min(self._most, len(job.fixtures))
        while len(self._started) < count:
            self._started.append(self.enter_context(_Process(self._scratch)))
        working = self._started[:count]
        for first, process in enumerate(working):
            process.begin(job._replace(fixtures=job.fixtures[first::count]))
        whole = Report()
        with progress_bar(len(job.fixtures), "bot" if job.is_trial else "game") as bar:
            while working and (job.is_trial or not whole.withdrawn):
                time.sleep(LOOK_EVERY_S)
                bar.update(sum(p.status().games_done for p in self._started[:count]) - bar.n)
                for process in list(working):
                    if report := process.report():
                        working.remove(process)
                        whole.add(report)
        # What a withdrawn bot did to a process must not reach the others' games.
        if whole.withdrawn or not all(process.status().is_idle for process in self._started):
            self.close()
            self._started.clear()
        for problem in whole.withdrawn.values():
            if not problem.file:
                raise DoubtError(f"A built-in bot failed. {problem.reason}")
        return whole

    def play_apart(self, jobs: Sequence[Job]) -> list[Report]:
        """Do each job, which runs a notebook, in a new process of its own."""
        waiting = list(enumerate(jobs))
        working: dict[int, _Process] = {}
        reports: dict[int, Report] = {}
        with progress_bar(len(jobs), "notebook") as bar:
            while waiting or working:
                while waiting and len(working) < self._most:
                    number, job = waiting.pop(0)
                    working[number] = self.enter_context(_Process(self._scratch))
                    working[number].begin(job)
                time.sleep(LOOK_EVERY_S)
                for number, process in list(working.items()):
                    if report := process.report():
                        reports[number] = report
                        working.pop(number).close()
                bar.update(len(reports) - bar.n)
        return [reports[number] for number in range(len(jobs))]


class _Process(ExitStack):
    """A worker with a temporary folder. Closing this kills the one and deletes the other."""

    def __init__(self, scratch: Path) -> None:
        """Start a worker in a temporary folder of its own. Closing this kills it."""
        super().__init__()
        hold = self.enter_context
        name = hold(TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True))
        self.folder = Path(name)
        # Whatever a student's code saves by default goes here, and not among the teacher's files.
        own_folders = dict.fromkeys(["DOUBT_WIDGET_HOME", "IPYTHONDIR", "TMPDIR"], name)
        (self.folder / "status").write_bytes(Status())
        with (self.folder / "status").open("r+b") as file:
            self.shared = hold(mmap.mmap(file.fileno(), 0))
        # With -P, a student's random.py in the current folder is not taken for Python's.
        self.process = hold(
            subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker", name],
                bufsize=0,
                env=os.environ | ENVIRONMENT | own_folders,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        )
        self.callback(self.process.kill)

    def begin(self, job: Job) -> None:
        """Hand the worker a job."""
        self.job, self.steps, self.looks_without_a_step = job, 0, 0
        self.shared[:] = bytes(Status(entry=NOBODY))
        (self.folder / "job").write_bytes(pickle.dumps(job))
        (self.folder / "report").write_bytes(pickle.dumps(Report()))
        assert self.process.stdin
        with suppress(OSError):  # If it has died, its report will say so.
            self.process.stdin.write(b"\n")

    def status(self) -> Status:
        return Status.from_buffer_copy(self.shared)

    def report(self) -> Report | None:
        """The report, once the process is done, has died or is stuck."""
        exit_status, status = self.process.poll(), self.status()
        if status.disk_error:
            raise OSError(status.disk_error, os.strerror(status.disk_error))
        reason = ""
        if exit_status is None and not status.is_idle:
            if not (reason := self._hang(status)):
                return None
            self.process.kill()
        elif exit_status is not None and status.entry != NOBODY:
            reason = f"It stopped Python itself (exit status {exit_status})."
        elif exit_status:
            raise DoubtError(f"Could not run a process for the games with {sys.executable}.")
        report: Report = pickle.loads((self.folder / "report").read_bytes())
        if reason:
            entry = self.job.entries[status.entry]
            report.withdrawn[entry.name] = Problem(entry.name, entry.file, reason)
            if status.cell and isinstance(entry.program, Program):
                cell = entry.program.cells[status.cell - 1]
                hung = f"took over {self.job.load_seconds:g} s"
                what = hung if exit_status is None else "stopped Python itself"
                report.fatal_cell = CellFault(cell, f"{what}, and was left out")
        return report

    def _hang(self, status: Status) -> str:
        """The reason to withdraw a bot that has taken too long, or "" if none has."""
        # Looks are counted rather than seconds, so that a laptop may sleep meanwhile.
        is_same = status.steps == self.steps and status.entry != NOBODY
        self.steps = status.steps
        self.looks_without_a_step = self.looks_without_a_step + 1 if is_same else 0
        limit = self.job.load_seconds if status.is_loading else self.job.seconds
        if self.looks_without_a_step * LOOK_EVERY_S <= limit * (
            CELL_PATIENCE if status.cell else 1
        ):
            return ""
        if status.cell:
            return f"It hung: a cell took over {limit:g} s, and could not be interrupted."
        if status.is_loading:
            return (
                f"It hung: loading the file took over {limit:g} s. "
                "Write in the result of any long search, so that it need not run."
            )
        return f"It hung: one move took over {limit:g} s."
