"""Brings the catalogues up to date with the source, compiles them, and lists what is left to do.

python scripts/translations.py      every language
python scripts/translations.py fr   the same, and starts a catalogue for French
"""

from __future__ import annotations

import json
import re
import sys
from datetime import UTC, datetime
from gettext import c2py
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
CATALOGUES = ROOT / "doubt_widget" / "text" / "catalogues"
SOURCES = {
    "doubt_widget": [("**.py", "python"), ("display/templates/**.html", "jinja2")],
    "js/src": [("**.ts", "javascript")],
}
OPTIONS = {"**.html": {"silent": "false"}, "**.ts": {"jsx": False, "parse_template_string": True}}
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "Nn_": (1, 2), "pgettext": ((1, "c"), 2)}
WITH_FORMS = ("number", "card")  # The fields that are given a `Word`.
# Babel stamps these with the time, and then no two builds would be the same.
DATES = re.compile(rb'"(POT-Creation|PO-Revision)-Date: .*\n')


def extract() -> Catalog:
    """Every marked message, with the files that it is in."""
    found = Catalog()
    for folder, methods in SOURCES.items():
        messages = extract_from_dir(ROOT / folder, methods, OPTIONS, KEYWORDS)  # type: ignore[arg-type]
        for file, _line, text, _comments, context in messages:
            path = f"{folder}/{Path(file).as_posix()}"
            found.add(text, locations=[(path, 0)], context=context)
    return found


def updated(code: str, source: Catalog) -> Catalog:
    """The language's catalogue, with the messages that the source now has and no others."""
    path = CATALOGUES / f"{code}.po"
    old = read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog(code.replace("-", "_"))
    new = Catalog(header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for message in filter(lambda message: message.id, source):
        entry = new.add(message.id, locations=message.locations, context=message.context)
        entry.string = ("",) * new.num_plurals if message.pluralizable else ""
        entry.flags.clear()  # Babel takes any % for a format.
        before = old.get(message.id, message.context)
        if before and before.id == message.id and not before.fuzzy:
            entry.string, entry.user_comments = before.string, before.user_comments
    return new


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def fields(*texts: str) -> set[tuple[str, str]]:
    """Each field's name, and the form that it asks for after a colon."""
    parts = (part for text in texts for part in Formatter().parse(text))
    return {(name, form or "") for _, name, form, _ in parts if name is not None}


def names(*texts: str) -> set[str]:
    return {name for name, _ in fields(*texts)}


def is_for_browser(message: Message) -> bool:
    return any(file.endswith(".ts") for file, _ in message.locations)


def problem(message: Message) -> str | None:
    english, translated = forms(message.id), forms(message.string)
    if not all(translated):
        return "Missing"
    try:
        asked = fields(*translated) - fields(*english)
    except ValueError:
        return "A brace is not closed"
    # A singular may leave out its count, as the English may.
    needed = names(english[0]) & names(english[-1])
    if names(*translated) != names(*english) or any(needed - names(form) for form in translated):
        return "Other fields than the English"
    if any(form and (name not in WITH_FORMS or is_for_browser(message)) for name, form in asked):
        return "A form of a field that has none"
    return None


def problems(catalogue: Catalog) -> list[str]:
    found = ((problem(message), message) for message in catalogue if message.id)
    return [f"{what}: {forms(message.id)[0]}" for what, message in found if what]


def files(code: str, catalogue: Catalog) -> dict[Path, bytes]:
    """The catalogue itself, what Python reads, and what a browser is sent."""
    po, mo = BytesIO(), BytesIO()
    write_po(po, catalogue, width=100, include_lineno=False)
    catalogue.creation_date = catalogue.revision_date = datetime.fromtimestamp(0, UTC)
    write_mo(mo, catalogue)
    form_of_count = c2py(catalogue.plural_expr)
    for_browser = {
        "plurals": [form_of_count(count) for count in range(200)],
        "translations": {
            forms(message.id)[0]: forms(message.string)
            for message in catalogue
            if is_for_browser(message) and all(forms(message.string))
        },
    }
    return {
        CATALOGUES / f"{code}.po": DATES.sub(b"", po.getvalue()),
        CATALOGUES / f"{code}.mo": mo.getvalue(),
        CATALOGUES / f"{code}.json": f"{json.dumps(for_browser, ensure_ascii=False)}\n".encode(),
    }


def main(new_codes: list[str]) -> int:
    source, left = extract(), 0
    for code in sorted({*new_codes, *(path.stem for path in CATALOGUES.glob("*.po"))}):
        catalogue = updated(code, source)
        for path, contents in files(code, catalogue).items():
            path.write_bytes(contents)
        for line in problems(catalogue):
            print(f"{code}.po: {line}")
            left += 1
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
