"""Running each notebook once, and taking a copy of its bot for the games.

A notebook may take a minute, and the games are played in several processes. So it runs in a
process of its own, which then pickles the bot and plays a few trial games with it. The copy
stands for the notebook only if it makes the very same moves in those games.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import mkdtemp

from doubt_widget.classroom.safe_writing import files_under
from doubt_widget.classroom.tournament.download import printable
from doubt_widget.classroom.tournament.jobs import (
    BOT_COPY,
    OWN_FOLDER,
    CellFault,
    Entry,
    Job,
    Problem,
    Program,
    Report,
)
from doubt_widget.classroom.tournament.processes import Processes

MOST_RUNS = 4
FAULTS_IN_FULL = 3
NOT_COPIED = "Its bot cannot be copied, so the notebook ran again in each process that played it."


class NotebookRun:
    """One student's notebook, and what came of running it."""

    def __init__(self, entry: Entry, program: Program, scratch: Path) -> None:
        self._entry, self._program, self._scratch = entry, program, scratch
        self._folder = scratch
        self._left_out: list[CellFault] = []
        self._report = Report()

    @property
    def problem(self) -> Problem | None:
        """Why the student was withdrawn, if so."""
        return self._report.withdrawn.get(self._entry.name)

    @property
    def has_copy(self) -> bool:
        """Whether the bot passed its trial and could be pickled."""
        return not self.problem and (self._folder / BOT_COPY).exists()

    def job(self, trial_of: Callable[[Sequence[Entry]], Job]) -> Job:
        """The job that runs the notebook in a new folder, and keeps that folder."""
        self._folder = Path(mkdtemp(dir=self._scratch))
        return trial_of([self._entry._replace(program=self._program)])._replace(
            keep_in=self._folder
        )

    def needs_another_run(self, report: Report) -> bool:
        """Take the job's report. A cell that cost its process is left out of the next run."""
        self._report = report
        if report.fatal_cell is None:
            return False
        self._left_out.append(report.fatal_cell)
        cells = tuple(cell for cell in self._program.cells if cell != report.fatal_cell.cell)
        self._program = self._program._replace(cells=cells)
        return len(self._left_out) < MOST_RUNS

    def with_copied_bot(self) -> Entry:
        """The entry that plays by a copy of the bot, among the files that the notebook left."""
        if not self.has_copy:
            return self.with_whole_notebook()
        files = files_under(self._folder / OWN_FOLDER)
        program = self._program._replace(bot_copy=self._folder / BOT_COPY, files=files)
        return self._entry._replace(program=program, note=self._note())

    def with_whole_notebook(self) -> Entry:
        """The entry that plays by running the notebook again."""
        note = self._note() if self.problem else f"{self._note()} {NOT_COPIED}".strip()
        return self._entry._replace(program=self._program, note=note)

    def has_same_moves(self, trial: Report) -> bool:
        """Whether the copy, in `trial`, played as the bot did in its notebook."""
        name = self._entry.name
        moves = trial.trial_checksums.get(name)
        return name not in trial.withdrawn and moves == self._report.trial_checksums[name]

    def _note(self) -> str:
        """Names every cell that did not run to its end, before the note on the other files."""
        faults = [*self._left_out, *self._report.cell_faults]
        sentences = [
            f"{cell.label.capitalize() or 'The file'} {what.rstrip('.')}."
            for cell, what in faults[:FAULTS_IN_FULL]
        ]
        if others := faults[FAULTS_IN_FULL:]:
            sentences.append(f"Also unfinished: {', '.join(cell.label for cell, _ in others)}.")
        return printable(" ".join([*sentences, self._entry.note]))


def run_notebooks(
    entries: Sequence[Entry],
    trial_of: Callable[[Sequence[Entry]], Job],
    processes: Processes,
    scratch: Path,
) -> dict[str, NotebookRun]:
    """Run those entries that are notebooks. `trial_of` makes the job that tries some entries."""
    runs = {
        entry.name: NotebookRun(entry, entry.program, scratch)
        for entry in entries
        if isinstance(entry.program, Program) and entry.program.is_notebook
    }
    waiting = list(runs.values())
    while waiting:
        reports = processes.play_apart([run.job(trial_of) for run in waiting])
        ran = zip(waiting, reports, strict=True)
        waiting = [run for run, report in ran if run.needs_another_run(report)]
    return runs
