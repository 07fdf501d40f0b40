"""Every catalogue is whole, is of today's source, and is compiled."""

import shutil
import subprocess
import sys

import pytest
from babel.messages import Message

from doubt_widget import text
from scripts import translations

TRANSLATED = sorted(path.stem for path in translations.CATALOGUES.glob("*.po"))


@pytest.fixture(scope="module")
def source():
    return translations.extract()


def test_every_catalogue_is_a_language():
    assert ("en", *TRANSLATED) == text.LANGUAGES
    assert "pt" in TRANSLATED


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_message_is_missing_or_wrong(code, source):
    assert translations.problems(translations.updated(code, source)) == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_file_is_stale(code, source):
    built = translations.files(code, translations.updated(code, source))
    stale = [path.name for path, contents in built.items() if path.read_bytes() != contents]
    assert stale == [], "Run scripts/translations.py."


def test_messages_are_found_in_python_templates_and_typescript(source):
    suffixes = {file.rpartition(".")[2] for message in source for file, _ in message.locations}
    assert suffixes == {"py", "html", "ts"}


@pytest.mark.parametrize(
    ("english", "translated", "file", "problem"),
    [
        ("{name} wins", "", "a.py", "Missing"),
        (("a card", "cards"), ("uma carta", ""), "a.py", "Missing"),
        ("{name} wins", "{nome} ganha", "a.py", "Other fields than the English"),
        ("{name} wins", "ganha", "a.py", "Other fields than the English"),
        (("{n} win", "{n} wins"), ("vitória", "{n}"), "a.py", "Other fields than the English"),
        ("{name} wins", "{name ganha", "a.py", "A brace is not closed"),
        ("{name} wins", "{name:f} ganha", "a.py", "A form of a field that has none"),
        ("{number} cards", "{number:f} cartas", "a.ts", "A form of a field that has none"),
        (("a card", "{number} cards"), ("uma carta", "{number:f} cartas"), "a.py", None),
    ],
)
def test_what_is_wrong_with_a_translation(english, translated, file, problem):
    assert translations.problem(Message(english, translated, [(file, 0)])) == problem


def test_a_browser_is_sent_only_its_own_messages():
    messages = text.browser_messages("pt")
    assert messages["languages"].items() >= {("en", "English"), ("pt", "Português")}
    assert messages["translations"]["{count} card"] == ["{count} carta", "{count} cartas"]
    assert "Doubting pays" not in messages["translations"]
    assert messages["plurals"][:3] == [1, 0, 1]


def test_a_third_language_needs_only_a_catalogue(source, tmp_path):
    """Polish has three plural forms, and its own feminine."""
    catalogue = translations.updated("pl", source)
    catalogue["Queen"].string = ("Dama|gender=f", "Damy|gender=f", "Dam|gender=f")
    catalogue["two"].string, catalogue["five"].string = "dwa|f=dwie", "pięć"
    # The package alone, without what it imports on first use.
    folder = tmp_path / "doubt_widget/text"
    shutil.copytree(translations.CATALOGUES.parent, folder)
    (folder.parent / "__init__.py").touch()
    shutil.copy(translations.CATALOGUES.parents[1] / "errors.py", folder.parent)
    for path, contents in translations.files("pl", catalogue).items():
        (folder / "catalogues" / path.name).write_bytes(contents)
    program = """
from doubt_widget.text import browser_messages, count_words, language
from doubt_widget.text.typed_names import typed_names
with language("pl"):
    assert [count_words(2, "Q"), count_words(5, "Q")] == ["dwie Damy", "pięć Dam"]
assert browser_messages("pl")["plurals"][:6] == [2, 0, 1, 1, 1, 2]
assert typed_names().ranks["damy"] == "Q"
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
