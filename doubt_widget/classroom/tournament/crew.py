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
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from doubt_widget.classroom.tournament.records import (
    BEATS,
    ENTRY,
    GAMES_DONE,
    LOADING,
    NOBODY,
    PULSE_BYTES,
    Job,
    Problem,
    Report,
)
from doubt_widget.engine import DoubtError

LOOK_EVERY_S = 0.05
LOADING_ALLOWANCE = 4  # Importing a large library takes longer than any move should.
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # So that a bot that loops over a set repeats its games.
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def play(job: Job, processes: int, on_progress: Callable[[int], object]) -> Report:
    """Play the job's games, or stop as soon as some entry has to be withdrawn."""
    shares = [job._replace(fixtures=job.fixtures[first::processes]) for first in range(processes)]
    whole = Report([], {}, [], {})
    with ExitStack() as stack:
        crew = [stack.enter_context(_started(share)) for share in shares]
        working = list(crew)
        while working:
            time.sleep(LOOK_EVERY_S)
            on_progress(sum(member.pulse()[GAMES_DONE] for member in crew))
            for member in list(working):
                if report := member.look():
                    if report.withdrawn:
                        return Report(report.withdrawn, {}, [], {})
                    working.remove(member)
                    whole.outcomes.update(report.outcomes)
                    whole.forfeits.extend(report.forfeits)
                    whole.saved_games.update(report.saved_games)
    return whole


class _Member:
    def __init__(
        self, job: Job, folder: Path, shared: mmap.mmap, process: subprocess.Popen[bytes]
    ) -> None:
        self.job, self.folder, self.shared, self.process = job, folder, shared, process
        self.beats = self.looks_without_a_beat = 0

    def pulse(self) -> tuple[int, ...]:
        return struct.unpack_from("4q", self.shared)

    def look(self) -> Report | None:
        """The report, if the process has ended or is stuck."""
        status, pulse = self.process.poll(), self.pulse()
        if status is not None:
            if (self.folder / "report").exists():
                report: Report = pickle.loads((self.folder / "report").read_bytes())
                return report
            return self._blame(pulse, f"It stopped Python itself (exit status {status}).")
        # Looks are counted rather than seconds, so that a laptop may sleep meanwhile.
        same = pulse[BEATS] == self.beats and pulse[ENTRY] != NOBODY
        self.beats, self.looks_without_a_beat = pulse[BEATS], same * (self.looks_without_a_beat + 1)
        limit = self.job.seconds * (LOADING_ALLOWANCE if pulse[LOADING] else 1)
        if self.looks_without_a_beat * LOOK_EVERY_S <= limit:
            return None
        what = "loading the file" if pulse[LOADING] else "one move"
        return self._blame(pulse, f"It hung: {what} took over {limit:g} s.")

    def _blame(self, pulse: tuple[int, ...], reason: str) -> Report:
        if pulse[ENTRY] == NOBODY:
            raise DoubtError(f"Could not start a process for the games with {sys.executable}.")
        entry = self.job.entries[pulse[ENTRY]]
        return Report([Problem(entry.name, entry.file, reason)], {}, [], {})


@contextmanager
def _started(job: Job) -> Iterator[_Member]:
    with TemporaryDirectory(prefix="doubt-widget-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "job").write_bytes(pickle.dumps(job))
        (folder / "pulse").write_bytes(struct.pack("q", NOBODY).ljust(PULSE_BYTES, b"\0"))
        with (folder / "pulse").open("r+b") as file, mmap.mmap(file.fileno(), 0) as shared:
            # With -P, a student's random.py in the current folder is not taken for Python's.
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker", folder],
                env=os.environ | ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            try:
                yield _Member(job, folder, shared, process)
            finally:
                process.kill()
                process.wait()
