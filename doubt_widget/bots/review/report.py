"""A review of one seat's game, as a table and a chart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from doubt_widget.bots.review.grading import Grade, count_decisions, grades
from doubt_widget.display import render
from doubt_widget.display.progress import progress_bar
from doubt_widget.engine.game import Game
from doubt_widget.errors import checked_flag, whole_number
from doubt_widget.text import _, ngettext

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

COLUMNS = ("move", "claim", "yours", "better", "verdict", "loss", "noise", "chance", "truth")
# How a plot marks each kind of fault: the marker, and the index of its colour.
FAULTS = {"inaccuracy": ("v", 4), "mistake": ("X", 1)}


def review(game: Game, seat: int = 0, *, progress: bool | None = None) -> Review:
    """Grade each of the seat's decisions by what it could know then, not by how it turned out.

    A progress bar shows after a second, or at once with `progress=True`, or never with False.
    """
    if progress is not None:
        checked_flag(progress, "progress")
    graded = []
    with progress_bar(count_decisions(game, seat), "decision", progress) as bar:
        for grade in grades(game, seat):
            graded.append(grade)
            bar.update()
    return Review(graded, seat)


class Review:
    """A seat's graded decisions, in order. It loads pandas and matplotlib only when asked to."""

    def __init__(self, grades: Iterable[Grade], seat: int) -> None:
        self.grades = tuple(grades)
        self.seat = seat

    @property
    def decisions(self) -> pd.DataFrame:
        """A row for each decision. `loss`, `noise` and `chance` are in chance of winning."""
        import pandas as pd

        return pd.DataFrame(map(_row, self.grades), columns=COLUMNS)

    @property
    def positions(self) -> tuple[Game, ...]:
        """The game as it stood before each decision."""
        return tuple(grade.position.copy() for grade in self.grades)

    @property
    def mean_loss(self) -> float:
        """The chance of winning that the average decision gave up."""
        return sum(grade.loss for grade in self.grades) / max(1, len(self.grades))

    def worst(self, count: int = 3) -> list[Grade]:
        """The costliest inaccuracies and mistakes. Open a `position` in a Table to retry it."""
        faults = [grade for grade in self.grades if grade.verdict in FAULTS]
        return sorted(faults, key=lambda grade: -grade.loss)[: whole_number(count, "count", 0)]

    def summary(self) -> str:
        """A sentence that counts the decisions by verdict."""
        if not self.grades:
            return _("There is no decision to review.")
        found = Counter(grade.verdict for grade in self.grades)
        total, inaccuracies, mistakes = len(self.grades), found["inaccuracy"], found["mistake"]
        return _("{decisions}: {best} best, {fine} fine, {inaccuracies} and {mistakes}.").format(
            decisions=ngettext("{n} decision", "{n} decisions", total).format(n=total),
            best=found["best"],
            fine=found["fine"],
            inaccuracies=ngettext("{n} inaccuracy", "{n} inaccuracies", inaccuracies).format(
                n=inaccuracies
            ),
            mistakes=ngettext("{n} mistake", "{n} mistakes", mistakes).format(n=mistakes),
        )

    @property
    def measure(self) -> str:
        """The label of the chart: what the grades' chances measure under these rules."""
        if any(grade.position.rules.ending == "last_loses" for grade in self.grades):
            return _("The expert’s chance of finishing ahead of a rival")
        return _("The expert’s chance of winning from there")

    def plot(self, ax: Axes | None = None) -> Axes:
        """Plot the chance of winning before each decision, and what each fault cost."""
        from matplotlib.ticker import MaxNLocator, PercentFormatter

        from doubt_widget.display import figures

        ax = figures.axes(ax)
        numbered = list(enumerate(self.grades))
        chances = [grade.chance for grade in self.grades]
        ax.plot(chances, color=figures.COLOURS[0], marker=".", label="before the decision")
        for verdict, (marker, colour_index) in FAULTS.items():
            if faults := [(i, grade) for i, grade in numbered if grade.verdict == verdict]:
                numbers, colour = [i for i, _grade in faults], figures.COLOURS[colour_index]
                before = [grade.chance for _i, grade in faults]
                after = [grade.chance - grade.loss for _i, grade in faults]
                ax.vlines(numbers, after, before, color=colour)
                ax.scatter(numbers, after, color=colour, marker=marker, label=verdict, zorder=3)
        ax.set(xlabel="Decision", ylabel=self.measure, ylim=(-0.03, 1.03))
        ax.set_title(self.summary(), fontsize="medium")
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        figures.legend_beside(ax)
        return ax

    def __repr__(self) -> str:
        return f"<Review of seat {self.seat}. {self.summary()}>"

    def _repr_html_(self) -> str:
        faults = [(grade, _claim(grade)) for grade in self.worst()]
        return render("odds/review.html", summary=self.summary(), faults=faults)


def _row(grade: Grade) -> tuple[object, ...]:
    """A grade's values, in the order of COLUMNS."""
    return tuple(_claim(grade) if name == "claim" else getattr(grade, name) for name in COLUMNS)


def _claim(grade: Grade) -> str:
    """The claim on the table at a decision, in words."""
    game, claim = grade.position, grade.position.claim
    return f"{game.names[claim.seat]} claimed {claim.words}" if claim else "An empty pile"
