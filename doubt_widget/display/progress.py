"""The progress bar of long computations."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm


def progress_bar(total: int, unit: str, shown: bool | None = None) -> tqdm[NoReturn]:
    """A progress bar, shown at once if `shown` is True and never if it is False.

    For None it appears after a second, and only in a terminal or a notebook.
    """
    from tqdm.auto import tqdm

    # Pyodide cannot start tqdm's monitor thread, and with miniters=1 it has nothing to do.
    bar_class: type[tqdm[NoReturn]] = type("Bar", (tqdm,), {"monitor_interval": 0})
    hidden = None if shown is None else not shown
    delay = 0 if shown else 1
    return bar_class(total=total, unit=unit, disable=hidden, delay=delay, leave=False, miniters=1)
