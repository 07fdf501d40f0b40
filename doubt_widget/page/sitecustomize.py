"""Makes the page's Python start sooner. Its worker has Python run this file before any other.

Compiling source is most of a start. Pyodide's library is a zip, whose importer compiles each module
twice, and nothing is kept for the next visit. With this, a module is compiled once on a device.
"""

import marshal
import os
from importlib.machinery import SourceFileLoader
from types import CodeType
from zipimport import zipimporter

CACHE = "/bytecode"  # The worker puts the last visit's there, and stores what `save` writes.

_compiled: dict[str, CodeType] = {}
_saved_count = 0


def save() -> bool:
    """Write the cache if more modules have been compiled, and say whether it did."""
    global _saved_count
    if len(_compiled) == _saved_count:
        return False
    with open(CACHE, "wb") as file:  # noqa: PTH123 (pathlib would be compiled before the cache is read)
        file.write(marshal.dumps(_compiled))
    _saved_count = len(_compiled)
    return True


def _load() -> None:
    global _saved_count
    try:
        with open(CACHE, "rb") as file:  # noqa: PTH123
            _compiled.update(marshal.loads(file.read()))
    except (OSError, EOFError, ValueError, TypeError):
        return
    _saved_count = len(_compiled)


def _compile_once(loader: type[zipimporter] | type[SourceFileLoader]) -> None:
    compile_module = loader.get_code

    def get_code(self: object, name: str) -> CodeType:
        if name not in _compiled:
            _compiled[name] = compile_module(self, name)  # type: ignore[arg-type, assignment]
        return _compiled[name]

    loader.get_code = get_code  # type: ignore[assignment]


def _filename_without_compiling(self: zipimporter, name: str) -> str:
    stem = self.archive + os.sep + self.prefix + name.rpartition(".")[2]
    return f"{stem}{os.sep}__init__.py" if self.is_package(name) else f"{stem}.py"


if __name__ == "sitecustomize":
    _load()
    _compile_once(zipimporter)
    _compile_once(SourceFileLoader)
    zipimporter.get_filename = _filename_without_compiling  # type: ignore[assignment]
