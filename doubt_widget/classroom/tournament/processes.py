"""Starting the processes that play the games, and watching that none is stuck.

Only files, shared memory and killing a process are used, which every system has.
"""

import mmap
import os
import pickle
import struct
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from doubt_widget.classroom.tournament.jobs import (
    DISK_ERROR,
    ENTRY,
    GAMES_DONE,
    LOADING,
    NOBODY,
    STATUS_FORMAT,
    STEPS,
    Job,
    Problem,
    Report,
)
from doubt_widget.display.progress import progress_bar
from doubt_widget.engine import DoubtError

LOOK_EVERY_S = 0.05
LOADING_ALLOWANCE = 4  # Importing a large library takes longer than any move should.
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # So that a bot that loops over a set repeats its games.
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def play(job: Job, processes: int) -> Report:
    """Play the job's games. Unless it is a trial, stop as soon as an entry is withdrawn."""
    shares = [job.fixtures[first::processes] for first in range(processes)]
    whole = Report()
    with ExitStack() as stack:
        workers = [stack.enter_context(_started(job._replace(fixtures=s))) for s in shares if s]
        bar = stack.enter_context(
            progress_bar(len(job.fixtures), "bot" if job.is_trial else "game")
        )
        working = list(workers)
        while working and (job.is_trial or not whole.withdrawn):
            time.sleep(LOOK_EVERY_S)
            bar.update(sum(worker.status()[GAMES_DONE] for worker in workers) - bar.n)
            for worker in list(working):
                if report := worker.report():
                    working.remove(worker)
                    whole.add(report)
    return whole


class _Process:
    def __init__(
        self, job: Job, folder: Path, shared: mmap.mmap, process: subprocess.Popen[bytes]
    ) -> None:
        self.job, self.folder, self.shared, self.process = job, folder, shared, process
        self.steps = self.looks_without_a_step = 0

    def status(self) -> tuple[int, ...]:
        return struct.unpack_from(STATUS_FORMAT, self.shared)

    def report(self) -> Report | None:
        """The report, once the process has ended or is stuck."""
        exit_status, status = self.process.poll(), self.status()
        if status[DISK_ERROR]:
            raise OSError(status[DISK_ERROR], os.strerror(status[DISK_ERROR]))
        if exit_status is None and not self._is_stuck(status):
            return None
        self.process.kill()
        saved = self.folder / "report"
        report: Report = pickle.loads(saved.read_bytes()) if saved.exists() else Report()
        if status[ENTRY] != NOBODY:
            what = "loading the file" if status[LOADING] else "one move"
            reason = f"It hung: {what} took over {self._limit(status):g} s."
            if status[LOADING]:
                reason += " Write in the result of any long search, so that it need not run."
            if exit_status is not None:
                reason = f"It stopped Python itself (exit status {exit_status})."
            entry = self.job.entries[status[ENTRY]]
            report.withdrawn.append(Problem(entry.name, entry.file, reason))
        elif exit_status:
            raise DoubtError(f"Could not run a process for the games with {sys.executable}.")
        return report

    def _is_stuck(self, status: tuple[int, ...]) -> bool:
        # Looks are counted rather than seconds, so that a laptop may sleep meanwhile.
        is_same = status[STEPS] == self.steps and status[ENTRY] != NOBODY
        self.steps = status[STEPS]
        self.looks_without_a_step = self.looks_without_a_step + 1 if is_same else 0
        return self.looks_without_a_step * LOOK_EVERY_S > self._limit(status)

    def _limit(self, status: tuple[int, ...]) -> float:
        return self.job.seconds * (LOADING_ALLOWANCE if status[LOADING] else 1)


@contextmanager
def _started(job: Job) -> Iterator[_Process]:
    with TemporaryDirectory(prefix="doubt-widget-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "job").write_bytes(pickle.dumps(job))
        (folder / "status").write_bytes(struct.pack(STATUS_FORMAT, NOBODY, 0, 0, 0, 0))
        with (folder / "status").open("r+b") as file, mmap.mmap(file.fileno(), 0) as shared:
            # With -P, a student's random.py in the current folder is not taken for Python's.
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker", folder],
                env=os.environ | ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            try:
                yield _Process(job, folder, shared, process)
            finally:
                process.kill()
                process.wait()
