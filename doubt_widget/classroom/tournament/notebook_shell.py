"""Running a notebook's cells in IPython, with no shell line, no install and no display."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from traceback import format_exception_only
from types import ModuleType
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from doubt_widget.classroom.tournament.installs import WithoutInstalls
from doubt_widget.classroom.tournament.jobs import STOPPED, Cell

# These run Python, or change what later cells find. Every other magic does nothing.
MAGICS_THAT_RUN = {
    *("time", "timeit", "capture", "prun", "run", "writefile", "file"),
    *("cd", "env", "set_env", "reset", "reset_selective", "xdel"),
}
ERROR_LENGTH = 150


class _OutOfTime(BaseException):
    """Stops a cell. It is no KeyboardInterrupt, after which `simulate` would let the cell go on."""


class _Compiler(CachingCompiler):
    """Gives the code of each cell a name that says which cell it is."""

    code_name = ""

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return self.code_name


class _NoFormats(DisplayFormatter):
    """Makes no picture or text of any value."""

    def format(self, *arguments: Any, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {}


class NotebookShell(InteractiveShell):
    """An IPython that runs the Python of a notebook, and nothing else."""

    compile: _Compiler
    _error: BaseException | None = None

    def run(self, cell: Cell, seconds: float) -> str:
        """Run a cell, for at most `seconds`. Return what went wrong, such as "raised KeyError"."""
        self.compile.code_name = cell.code_name
        self._error = None
        with _time_limit(seconds) as is_out_of_time:
            self.run_cell(cell.text, store_history=True)  # type: ignore[no-untyped-call]
        if is_out_of_time.is_set():
            return f"{STOPPED} {seconds:g} s"
        if self._error is None:
            return ""
        # A SyntaxError first quotes its line, indented.
        lines = format_exception_only(self._error)
        summary = next(line for line in lines if not line.startswith(" "))
        kind, colon, message = summary.splitlines()[0].partition(":")
        return f"raised {kind.rpartition('.')[2]}{colon}{message[:ERROR_LENGTH]}"

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name not in MAGICS_THAT_RUN:
            return SList()
        # The depth tells the magic where to find its caller's variables.
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name not in MAGICS_THAT_RUN:
            return SList()
        return super().run_cell_magic(magic_name, line, cell)  # type: ignore[no-untyped-call]

    def getoutput(self, *arguments: Any, **options: Any) -> SList:
        """What `lines = !command` gives: no lines."""
        return SList()

    def ask_exit(self) -> None:
        """What `exit()` does: it ends only its cell."""
        raise SystemExit

    def showtraceback(self, exc_tuple: Any = None, *arguments: Any, **options: Any) -> None:
        """Keep the cell's first error. One under %%capture or in a %run is seen only here."""
        if self._error is None:
            self._error = exc_tuple[1] if exc_tuple else sys.exception()

    def showsyntaxerror(self, *arguments: Any, **options: Any) -> None:
        self.showtraceback()

    def _do_nothing(self, *arguments: Any, **options: Any) -> None:
        pass

    system = enable_gui = _do_nothing


@contextmanager
def notebook_shell(module: ModuleType) -> Iterator[NotebookShell]:
    """A new shell whose variables are those of `module`."""
    config = Config(HistoryManager={"enabled": False})
    shell = NotebookShell.instance(config=config, user_module=module, compiler_class=_Compiler)
    shell.ast_transformers.append(WithoutInstalls())
    shell.display_formatter = _NoFormats(parent=shell)
    try:
        yield shell
    finally:
        NotebookShell.clear_instance()
        vars(module).pop("get_ipython", None)  # A bot with a magic in it must not hold the shell.


@contextmanager
def _time_limit(seconds: float) -> Iterator[threading.Event]:
    """Stop the block after `seconds`, and set the event if that happens."""
    is_out_of_time = threading.Event()

    def interrupt() -> None:
        is_out_of_time.set()
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:  # Only a signal for the main thread wakes it from a sleep.
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    def stop(*arguments: object) -> None:
        raise _OutOfTime

    timer = threading.Timer(seconds, interrupt)
    signal.signal(signal.SIGINT, stop)
    with suppress(_OutOfTime):
        try:
            timer.start()
            yield is_out_of_time
        finally:
            timer.cancel()
            timer.join()
