"""Making what students hand in."""

import io
import json
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from nbformat import v4

from doubt_widget.classroom.tournament.entries import read_entries

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
GOOD = """import doubt_widget as dw

def my_bot(view, rng):  # Olá
    if view.phase == "doubt":
        return dw.Doubt() if rng.random() < 0.2 else dw.Accept()
    rank = rng.choice(view.ranks)
    true = [card for card in view.hand if card.rank == rank]
    return dw.Play((true or view.hand[:1])[: view.max_cards], rank)
"""
BLANK = "def my_bot(view, rng):\n    return ...\n"


def bot_that(body):
    return f"import os, sys, time\ndef my_bot(view, rng):\n    {body}\n"


def good_if(condition):
    """A bot that forfeits unless the condition holds at every move."""
    return GOOD.replace("    if view", f"    assert {condition}\n    if view")


def notebook(*cells):
    code = [v4.new_code_cell(cell) for cell in cells]
    return json.dumps(v4.new_notebook(cells=[v4.new_markdown_cell("# Title"), *code]))


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return data.getvalue()


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def read(download):
    """Without playing: the file of each student with a bot, and the reason of each without."""
    with TemporaryDirectory() as scratch:
        entries, problems = read_entries(download, Path(scratch))
    names = [found.name for found in (*entries, *problems)]
    assert len(names) == len(set(names))
    return {entry.name: entry.file for entry in entries}, {p.name: p.reason for p in problems}


def reasons(leaderboard):
    return {p.name: p.reason for p in (*leaderboard.problems, *leaderboard.first_forfeits.values())}
