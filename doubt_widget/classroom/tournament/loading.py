"""Running a student's code in a folder of its own, with its own helper modules."""

import builtins
import importlib
import linecache
import marshal
import os
import random
import re
import shutil
import sys
from inspect import CO_COROUTINE
from pathlib import Path
from types import ModuleType

from doubt_widget.bots import Bot
from doubt_widget.classroom.tournament.jobs import FULL_DISK, Program

# As they are before any student's code runs. PYTHONPATH may be relative, so it is fixed here.
_IMPORT_PATH = [str(Path(entry).absolute()) for entry in sys.path]
_MAIN = sys.modules["__main__"]


class Workspace:
    """One student's folder, import path and modules, so that two helpers.py stay apart."""

    def __init__(self, program: Program, folder: Path) -> None:
        self._program, self._folder = program, folder
        self._file = folder / program.file
        self._current_folder = str(self._file.parent)
        self._path = [self._current_folder, *_IMPORT_PATH]
        name = "__main__" if program.is_notebook else "student_bot"
        self._module = ModuleType(name)
        self._modules = {name: self._module}
        self._known = 0
        self._fill()

    def enter(self) -> None:
        os.chdir(self._current_folder)
        sys.path = self._path
        sys.modules.update(self._modules)
        self._known = len(sys.modules)

    def leave(self) -> None:
        if len(sys.modules) != self._known:
            self._modules |= {n: m for n, m in list(sys.modules.items()) if self._is_own(m)}
            importlib.invalidate_caches()  # "lib" in sys.path means another folder next time.
        for name in self._modules:
            sys.modules.pop(name, None)
        sys.modules["__main__"] = _MAIN
        self._path, sys.path = sys.path, _IMPORT_PATH

    def load(self) -> Bot | None:
        """Run the code, and return what it gives the bot's name to."""
        program, names = self._program, vars(self._module)
        names["__file__"] = str(self._file)
        vars(builtins).update(display=_Nothing(), get_ipython=_Nothing())  # As Jupyter has them.
        for file, text in program.texts.items():
            linecache.cache[file] = (len(text), None, text.splitlines(True), file)
        random.seed(0)
        for code in marshal.loads(program.compiled):
            result = eval(code, names)
            if code.co_flags & CO_COROUTINE:  # A notebook may await outside any function.
                import asyncio

                asyncio.run(result)
        found = names.get(program.bot_name)
        return found() if isinstance(found, type) else found

    def explained(self, traceback: str, shown_file: str) -> tuple[str, str]:
        """The student's last line in a traceback, and the traceback with the student's names."""
        folder = re.escape(str(self._folder) + os.sep)
        frames = re.compile(rf'File "(?:<.*>/(?P<cell>.*)|{folder}(?P<file>.*))", (line \d+)')
        places = [", ".join(filter(None, groups)) for groups in frames.findall(traceback)]
        named = frames.sub(
            lambda frame: (
                f'File "{frame["file"] or shown_file} {frame["cell"] or ""}'.rstrip()
                + f'", {frame[3]}'
            ),
            traceback,
        )
        return places[-1] if places else "", named

    def _fill(self) -> None:
        """Copy the student's files, so that whatever the code saves is thrown away."""
        for name, source in self._program.files.items():
            path = self._folder / name
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                if isinstance(source, str):
                    path.write_text(source, encoding="utf-8", errors="replace")
                else:
                    shutil.copyfile(source, path)
            except OSError as error:
                # Else it is a name that this system forbids. A bot that opens it will say so.
                if error.errno in FULL_DISK:
                    raise

    def _is_own(self, module: object) -> bool:
        spec = getattr(module, "__dict__", {}).get("__spec__")
        if spec is None or (spec.origin is None and not spec.submodule_search_locations):
            return False
        # A folder with no __init__.py is a package too, but has no origin.
        origin = spec.origin or next(iter(spec.submodule_search_locations))
        return str(origin).startswith(str(self._folder) + os.sep)


class _Nothing(list[str]):
    """Stands in for IPython: a shell line or a magic does nothing, and gives no lines."""

    def __call__(self, *arguments: object, **options: object) -> "_Nothing":
        return self

    def __getattr__(self, name: str) -> "_Nothing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self
