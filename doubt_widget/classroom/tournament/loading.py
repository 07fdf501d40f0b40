"""Running a student's code in a folder of its own, with its own helper modules."""

import builtins
import importlib
import linecache
import marshal
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType

import cloudpickle

from doubt_widget.bots import Bot
from doubt_widget.classroom.tournament.jobs import FULL_DISK, OWN_FOLDER, CellFault, Program, Status
from doubt_widget.lab import pickling

# As they are before any student's code runs. PYTHONPATH may be relative, so it is fixed here.
_IMPORT_PATH = [str(Path(entry).absolute()) for entry in sys.path]
_MAIN = sys.modules["__main__"]


class Workspace:
    """One student's folder, import path and modules, so that two helpers.py stay apart."""

    def __init__(self, program: Program, folder: Path, scratch: Path) -> None:
        """Copy the student's files under `folder`. `scratch` holds every student's folder."""
        self._program, self._folder, self._scratch = program, folder / OWN_FOLDER, scratch
        self._file = self._folder / program.file
        self._current_folder = str(self._file.parent)
        self._path = [self._current_folder, *_IMPORT_PATH]
        name = "__main__" if program.is_notebook else "student_bot"
        self._module = ModuleType(name)
        self._modules = {name: self._module}
        self._module_count = 0  # In sys.modules on entering: if it is the same, nothing is new.
        self._fill()
        if program.is_notebook and not program.bot_copy:
            # Now, since once entered a student's code.py would stand for the one IPython needs.
            importlib.import_module(f"{__package__}.notebook_shell")

    def enter(self) -> None:
        """Make the student's folder, import path and modules those of the process."""
        os.chdir(self._current_folder)
        sys.path = self._path
        sys.modules.update(self._modules)
        self._module_count = len(sys.modules)

    def leave(self) -> None:
        """Take the student's modules and import path out of the process, and keep them."""
        if len(sys.modules) != self._module_count:
            self._modules |= self._own_modules()
            importlib.invalidate_caches()  # "lib" in sys.path means another folder next time.
        for name in self._modules:
            sys.modules.pop(name, None)
        sys.modules["__main__"] = _MAIN
        self._path, sys.path = sys.path, _IMPORT_PATH

    def run_script(self) -> None:
        (cell,) = self._program.cells
        name = cell.code_name
        linecache.cache[name] = (len(cell.text), None, cell.text.splitlines(True), name)
        vars(self._module)["__file__"] = str(self._file)
        _stand_in_for_ipython()
        exec(marshal.loads(self._program.compiled), vars(self._module))

    def run_notebook(self, seconds: float, status: Status) -> Iterator[CellFault]:
        """Run each cell for at most `seconds`, and yield those that did not run to their end."""
        from doubt_widget.classroom.tournament.notebook_shell import notebook_shell

        with notebook_shell(self._module) as shell:
            for number, cell in enumerate(self._program.cells, 1):
                status.cell = number
                status.steps += 1
                if what := shell.run(cell, seconds):
                    yield CellFault(cell, what)
        status.cell = 0
        status.steps += 1
        _stand_in_for_ipython()

    def bot(self) -> Bot | None:
        """What the code gave the bot's name to, or an instance if that is a class."""
        found = vars(self._module).get(self._program.bot_name)
        return found() if isinstance(found, type) else found

    def pickled(self, bot: Bot) -> bytes | None:
        """The bot with its helper modules as the notebook left them, or None if that fails."""
        with suppress(Exception):
            helpers = self._own_modules()
            for module in helpers.values():
                cloudpickle.register_pickle_by_value(module)
            return pickling.dumps((bot, helpers, sys.path))
        return None

    def unpickled(self, pickled: bytes) -> Bot:
        """The bot that `pickled` made. Its helpers and import path become this workspace's."""
        _stand_in_for_ipython()
        parts: tuple[Bot, dict[str, ModuleType], list[str]] = pickling.loads(pickled)
        bot, helpers, import_path = parts
        sys.path[:] = import_path
        self._modules |= helpers
        sys.modules.update(helpers)
        return bot

    def explained(self, traceback: str, shown_file: str) -> tuple[str, str]:
        """The student's last line in a traceback, and the traceback with the student's names."""
        # A helper may lie in this folder, or in that of the notebook's own run.
        any_folder = rf"{re.escape(str(self._scratch))}.*?[/\\]{OWN_FOLDER}[/\\]"
        frames = re.compile(rf'File "(?:<.*>/(?P<cell>.*)|{any_folder}(?P<file>.*))", (line \d+)')

        def renamed(frame: re.Match[str]) -> str:
            name = f"{frame['file'] or shown_file} {frame['cell'] or ''}".rstrip()
            return f'File "{name}", {frame[3]}'

        places = [", ".join(filter(None, groups)) for groups in frames.findall(traceback)]
        return places[-1] if places else "", frames.sub(renamed, traceback)

    def _fill(self) -> None:
        """Copy the student's files, so that whatever the code saves is thrown away."""
        self._folder.mkdir()
        for name, source in self._program.files.items():
            path = self._folder / name
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, path)
            except OSError as error:
                # Else it is a name that this system forbids. A bot that opens it will say so.
                if error.errno in FULL_DISK:
                    raise

    def _own_modules(self) -> dict[str, ModuleType]:
        """The modules that the student's code has imported from the student's files."""
        return {name: module for name, module in list(sys.modules.items()) if self._is_own(module)}

    def _is_own(self, module: object) -> bool:
        """Whether a module was imported from the scratch folder, and so is a student's helper."""
        spec = getattr(module, "__dict__", {}).get("__spec__")
        if spec is None or (spec.origin is None and not spec.submodule_search_locations):
            return False
        # A folder with no __init__.py is a package too, but has no origin.
        origin = spec.origin or next(iter(spec.submodule_search_locations))
        return str(origin).startswith(str(self._scratch) + os.sep)


def _stand_in_for_ipython() -> None:
    """Give code from a notebook the two names that Jupyter has built in."""
    vars(builtins).update(display=_Nothing(), get_ipython=_Nothing())


class _Nothing(list[str]):
    """Stands in for IPython: a shell line or a magic does nothing, and gives no lines."""

    def __call__(self, *arguments: object, **options: object) -> "_Nothing":
        return self

    def __getattr__(self, name: str) -> "_Nothing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self
