"""The look that all matplotlib figures share."""

from matplotlib import pyplot as plt
from matplotlib.axes import Axes

from doubt_widget.display import charts
from doubt_widget.errors import DoubtError, brief

GREY = "#666666"
COLOURS = (*charts.COLOURS[:-1], "#56B4E9", "#000000")
MARKERS = "osD^vP"


def axes(ax: Axes | None, size: tuple[float, float] = (7.0, 4.0)) -> Axes:
    """The caller's axes, or a new figure's of `size` inches, with no top or right border."""
    if ax is None:
        _, ax = plt.subplots(figsize=size, layout="constrained")
    elif not isinstance(ax, Axes):
        raise DoubtError(f"ax must be one matplotlib Axes, not {brief(ax)}.")
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    return ax


def look(number: int) -> tuple[str, str]:
    """The colour and marker of one series. Their counts share no factor, so 42 pairs differ."""
    return COLOURS[number % len(COLOURS)], MARKERS[number % len(MARKERS)]


def plain(text: object) -> str:
    """Escape a name for matplotlib, which reads "$x$" as a formula and hides a label "_x"."""
    name = str(text).replace("$", r"\$")
    return f" {name}" if name.startswith("_") else name


def legend_beside(ax: Axes) -> None:
    """A legend to the right of the plot, where it covers nothing."""
    ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
