"""One student, one row: whose each file is, and which file plays."""

import errno
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import doubt_widget as dw
from doubt_widget.classroom import class_tournament
from doubt_widget.classroom.tournament import download
from doubt_widget.classroom.tournament.entries import read_entries
from tests.tournament.handing_in import (
    BLANK,
    GOOD,
    NOTEBOOKS,
    hand_in,
    notebook,
    read,
    tarred,
    zipped,
)

MOODLE = {
    "Ada Ng_11_assignsubmission_file/doubt-notebooks/06-write-a-bot.ipynb": notebook(GOOD),
    "Ada Ng_11_assignsubmission_file/doubt-notebooks/01-count.ipynb": notebook("x = 1"),
    "Ada Ng_11_assignsubmission_onlinetext/onlinetext.html": "<p>See the file</p>",
    "Bo_12_assignsubmission_file_/a/b/c/bot.txt": GOOD,
    "Cy_13_assignsubmission_file_work.tar.gz": tarred({"work/bot.py": GOOD}),
    "Zoë_14_assignsubmission_file/mine.zip": zipped({"x\\bot.py": GOOD, "__MACOSX/._bot.py": "x"}),
    "Ed_15_assignsubmission_file/Untitled": notebook(GOOD),
    "Flo_16_assignsubmission_onlinetext/onlinetext.html": f"<html><pre>{GOOD}</pre></html>",
    "Gil_17_assignsubmission_file/06-write-a-bot.html": f"<!DOCTYPE html>{GOOD}",
    "Hal_18_assignsubmission_file/photo.heic": b"\0\1\2",
    "Default group_assignsubmission_file/bot.py": GOOD,
}


@pytest.mark.parametrize("form", ["folder", "zip", "zip in a folder", "unpacked", "both"])
def test_a_moodle_download_gives_the_same_class_in_any_form(tmp_path, form):
    unpacked = {f"Maths-Bots-7/{name}": content for name, content in MOODLE.items()}
    packed = {"Maths-Bots-7.zip": zipped(MOODLE)}
    files = {"folder": MOODLE, "unpacked": unpacked, "both": packed | unpacked}.get(form, packed)
    hand_in(tmp_path, files)
    playing, problems = read(tmp_path / "Maths-Bots-7.zip" if form == "zip" else tmp_path)
    assert playing == {
        "Ada Ng": "doubt-notebooks/06-write-a-bot.ipynb",
        "Bo": "a/b/c/bot.txt",
        "Cy": "work/work/bot.py",
        "Default group": "bot.py",
        "Ed": "Untitled",
        "Zoë": "mine/x/bot.py",
    }
    assert list(problems) == ["Flo", "Gil", "Hal"]
    assert all("Hand in the .py or .ipynb file" in reason for reason in problems.values())


def test_canvas_gives_one_place_to_the_latest_file_with_a_bot(tmp_path):
    files = {
        "user_LATE_101_5003_bot.py": GOOD,
        "user_LATE_101_5077_bot-1.py": GOOD,
        "user_LATE_101_5078_notes.pdf": "%PDF",
        "ngada_102_10000_a.py": GOOD,
        "ngada_102_9999_z.py": GOOD,
        "libo_103_1_bot.py": GOOD,
        "libo_103_2_06-write-a-bot.ipynb": notebook(BLANK),
        "libo_103_3_bot-1.py": "def my_bot(view, rng)",
        "libo_104_4_work.zip": zipped({"bot.py": GOOD}),
        "oneil_105_text.html": "<p>Sorry</p>",
        "oneil2_LATE_106_link.html": "<a>",
        "LATE_anon_Ab3xZ_7_bot.py": GOOD,
    }
    playing, problems = read(hand_in(tmp_path / "in", files))
    assert playing == {
        "anon_Ab3xZ": "bot.py",
        "libo (103)": "bot.py",
        "libo (104)": "work/bot.py",
        "ngada": "a.py",
        "user": "bot-1.py",
    }
    assert list(problems) == ["oneil", "oneil2"]
    notes = {entry.name: entry.note for entry in read_entries(tmp_path / "in", tmp_path)[0]}
    assert notes["user"] == "Not used: bot.py."
    assert notes["libo (103)"].startswith("bot-1.py was passed over. SyntaxError")


def test_outside_canvas_the_file_saved_last_is_used_but_never_a_helper(tmp_path):
    files = {"Ada.py": GOOD, "Ada.ipynb": notebook(GOOD), "Bo/new.py": GOOD, "Bo/old.py": GOOD}
    files |= {"Cy/bot.py": "import rival\n" + GOOD, "Cy/rival.py": GOOD}
    hand_in(tmp_path, files)
    for name in ("Ada.py", "Bo/old.py", "Cy/bot.py"):
        os.utime(tmp_path / name, (0, 10**9))
    assert read(tmp_path) == ({"Ada": "Ada.ipynb", "Bo": "new.py", "Cy": "bot.py"}, {})


def test_a_helper_does_not_play_for_a_broken_bot(tmp_path):
    files = {"Ada/bot.py": "import parts\ndef my_bot(", "Ada/parts.py": "def lead(view, rng): 1"}
    assert "SyntaxError" in read(hand_in(tmp_path, files))[1]["Ada"]


def test_too_many_students_are_refused(tmp_path):
    with pytest.raises(dw.DoubtError, match="501 hand-ins; the most is 500"):
        read(hand_in(tmp_path, {f"{number}.py": "" for number in range(501)}))


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["hw_6_2024_Ada.py", "hw_6_2024_Bo.py"], ["hw_6_2024_Ada", "hw_6_2024_Bo"]),
        (["ada.ng", "ada.li"], ["ada.li", "ada.ng"]),
        (["class/Ada.py", "class/Bo.py"], ["Ada", "Bo"]),
        (["class/ada_bot.py", "class/bo_bot.pdf"], ["ada_bot", "bo_bot"]),
        (["Ada/bot.py", "Ada/report.pdf"], ["Ada"]),
        (["Ada/deep/work.py"], ["Ada"]),
        (["Ada/work.py", "Ada/run_1_2_data.csv", "Bo.py"], ["Ada", "Bo"]),
        (["A/ada_1_2_bot.py", "B/C/Bo_3_assignsubmission_file/b.py"], ["Bo", "ada"]),
        (["Ada.py", "Ada.pdf", "Ada/notes.txt", ".DS_Store", "Thumbs.db"], ["Ada"]),
        (["Ada.py", "results/leaderboard.csv", "results/marks.txt"], ["Ada"]),
        (["Ada.py", "leaderboard.csv", "leaderboard.html", "games/game-1.json"], ["Ada"]),
        (["Ada/leaderboard.csv", "Ada/.doubt-widget.json", "Ada/a.py", "Bo.py"], ["Ada", "Bo"]),
        ([". Ada_1_assignsubmission_file/a.py", "._Bo_2_assignsubmission_file"], [". Ada"]),
        (["x" * 200 + "1.py", "x" * 200 + "2.py"], ["x" * 70 + " (1)", "x" * 70 + " (2)"]),
    ],
)
def test_plain_names_are_kept_apart_and_together(tmp_path, files, names):
    playing, problems = read(hand_in(tmp_path, dict.fromkeys(files, GOOD)))
    assert sorted(playing | problems) == names


def test_a_loose_file_is_a_student_unless_a_bot_uses_it(tmp_path):
    files = {
        "Ada.py": "import math, helpers\nprint('Cy', 'p.csv')  # from Cy\n" + GOOD,
        "Bo/p.csv": "1",
        "Gil.py": "'Gil.py'",
        "helpers.py": "odds = open('data/odds.csv'), open('weights.json')",
        "data/odds.csv": "1",
        "weights.json": "{}",
        "Cy.txt": "I ran out of time",
        "math.py": "",
    }
    hand_in(tmp_path, files)
    (tmp_path / "Di").mkdir()
    (tmp_path / "Ed.py").symlink_to("nowhere")
    (tmp_path / "Flo").symlink_to(".")
    playing, problems = read(tmp_path)
    assert (list(playing), list(problems)) == (
        ["Ada"],
        ["Bo", "Cy", "Di", "Ed", "Flo", "Gil", "math"],
    )


WORK = [  # What a student hands in, and whether it plays.
    ({"bot.py": GOOD}, True),
    ({"a/b/06-write-a-bot.ipynb": notebook(GOOD), "a/b/07.ipynb": notebook("1")}, True),
    ({"bot.txt": GOOD, "notes.pdf": "%PDF"}, True),
    ({"Untitled": notebook(GOOD)}, True),
    ({"bot.py": "import helpers\n" + GOOD, "helpers.py": "P = 1", "data.csv": "1"}, True),
    ({"work.zip": zipped({"work/bot.py": GOOD, "work/helpers.py": ""})}, True),
    ({"work.tar.gz": tarred({"bot.py": GOOD})}, True),
    ({"bot.py": GOOD, "bot-1.py": GOOD}, True),
    ({"06-write-a-bot.ipynb": notebook(BLANK)}, False),
    ({"onlinetext.html": "<p>Hi</p>"}, False),
    ({"bot.py": ""}, False),
    ({"work.zip": b"PK\3\4"}, False),
    ({"work.zip": zipped({})}, False),
    ({"work.zip": zipped({".hidden": "x"})}, False),
    ({"work.zip": zipped({"../bot.py": GOOD})}, False),
    ({"photo.jpg": b"\xff\xd8"}, False),
]
LAYOUTS = [
    "{name}/{file}",
    "{name}_{id}_assignsubmission_file/{file}",
    "{name}_{id}_assignsubmission_file_{flat}",
    "{name}_{id}_{upload}_{flat}",
    "{name}_LATE_{id}_{upload}_{flat}",
]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(
        st.text("abé李-7", min_size=1, max_size=3), st.sampled_from(WORK), min_size=2, max_size=6
    ),
    st.sampled_from(LAYOUTS),
    st.sampled_from(["", "download/", "a/b/"]),
    st.booleans(),
)
def test_every_student_appears_exactly_once(students, layout, around, is_zipped):
    files = {}
    for number, (name, (work, _)) in enumerate(students.items(), 1):
        for file, content in work.items():
            flat, upload = Path(file).name, len(files) + 1
            path = layout.format(name=name, id=number, upload=upload, file=file, flat=flat)
            files[around + path] = content
    with TemporaryDirectory() as folder:
        hand_in(Path(folder), {"class.zip": zipped(files)} if is_zipped else files)
        playing, problems = read(Path(folder, "class.zip" if is_zipped else ""))
    assert set(playing) == {name for name, (_, plays) in students.items() if plays}
    assert set(problems) == set(students) - set(playing)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.zip", zipped({"../../bot.py": GOOD}), "../../bot.py leaves its folder"),
        ("a.zip", zipped({"C:\\bot.py": GOOD}), "leaves its folder"),
        ("a.tgz", tarred({"/bot.py": GOOD}), "leaves its folder"),
        ("a.zip", zipped({str(n): "" for n in range(21)}), "over 20 files"),
        ("a.zip", zipped({"bot.py": GOOD, "big": bytes(10**6)}), "over 1 MB"),
        ("a.tar.gz", tarred({"big": bytes(10**6 + 1)}), "over 1 MB"),
        ("a.zip", zipped({"b.zip": zipped({"big": bytes(10**6)})}), "over 1 MB"),
        ("a.zip", zipped({"a/" * 40 + "bot.py": GOOD}), "over 30 deep"),
        ("a.zip", zipped({"bot.py": GOOD})[:-30], "cut short"),
        ("a.tar.gz", tarred({"bot.py": GOOD * 9})[:150], "cut short"),
        ("a.zip", zipped({"bot.py": GOOD}).replace(b"PK\3\4", b"none"), "damaged in its archive"),
    ],
    ids=range(11),
)
def test_a_bad_archive_is_refused_and_the_rest_go_on(tmp_path, monkeypatch, name, content, reason):
    monkeypatch.setattr(download, "STUDENT_LIMITS", (20, 1))
    files = {
        f"Ada_1_assignsubmission_file/{name}": content,
        "Bo_2_assignsubmission_file/b.py": GOOD,
    }
    playing, problems = read(hand_in(tmp_path, {"all.zip": zipped(files)}) / "all.zip")
    assert list(playing) == ["Bo"]
    assert reason in problems["Ada"]


def test_a_whole_class_may_be_larger_than_one_student(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "STUDENT_LIMITS", (2, 1))
    monkeypatch.setattr(download, "CLASS_LIMITS", (4, 1))
    files = {f"{name}_{n}_{n}_bot.py": GOOD for n, name in enumerate("abcde", 1)}
    few = dict(list(files.items())[:3])
    assert len(read(hand_in(tmp_path / "a", {"all.zip": zipped(few), "Zed.py": GOOD}))[0]) == 4
    with pytest.raises(dw.DoubtError, match=r"all\.zip\. It holds over 4 files"):
        read(hand_in(tmp_path, {"all.zip": zipped(files)}) / "all.zip")


def test_a_zip_from_a_mac_keeps_its_accents(tmp_path):
    data = zipped({"Zoee.py": GOOD, "Bo.py": GOOD}).replace(b"Zoee", "Zoë".encode())
    assert list(read(hand_in(tmp_path, {"all.zip": data}))[0]) == ["Bo", "Zoë"]


def test_a_full_disk_is_named_and_no_student_is_blamed(tmp_path, monkeypatch):
    def fill(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fill)
    with pytest.raises(dw.DoubtError, match=r"No space left on device\. Free some space"):
        class_tournament(hand_in(tmp_path, {"Ada.zip": zipped({"bot.py": GOOD}), "Bo.py": GOOD}))


@pytest.mark.parametrize(
    ("name", "message"),
    [("nowhere", "No such file"), ("Ada.py", "Give the folder"), ("cut.zip", "cut short")],
)
def test_what_is_no_download_is_refused(tmp_path, name, message):
    with pytest.raises(dw.DoubtError, match=message):
        read(hand_in(tmp_path, {"Ada.py": GOOD, "cut.zip": b"PK"}) / name)


def test_a_bot_is_read_alike_however_its_file_was_saved(tmp_path):
    forms = {
        "plain.py": GOOD,
        "bom.py": "\ufeff" + GOOD.replace("\n", "\r\n"),
        "mac.PY": GOOD.replace("\n", "\r"),
        "wide.py": GOOD.encode("utf-16"),
        "ansi.py": GOOD.encode("cp1252"),
        "notepad.py.txt": GOOD,
        "wide text.txt": GOOD.encode("utf-16"),
        "wide notebook.ipynb": notebook(GOOD).encode("utf-16"),
        "renamed.py": notebook(GOOD),
    }
    junk = {"._plain.py": b"\0\5\26\7", ".ipynb_checkpoints/plain.py": "x"}
    entries, problems = read_entries(hand_in(tmp_path, forms | junk), tmp_path)
    assert problems == []
    assert [entry.name for entry in entries] == sorted(name.split(".")[0] for name in forms)
    assert {text for entry in entries for _, text, _ in entry.program.cells} == {GOOD}


UNREADABLE = {
    "syntax.py": ("def my_bot(view, rng)\n    pass", "SyntaxError: expected ':' (line 1)"),
    "outside.py": (GOOD + "return 1", "'return' outside function (line 9)"),
    "empty.py": ("", "empty"),
    "none.py": ("x = 1", "There is no bot"),
    "answers.ipynb": (notebook("answer = 33%"), "There is no bot"),
    "two.py": ("def a(view, rng): ...\ndef b(view, rng): ...", "could be a or b"),
    "word.py": (b"PK\3\4 a document", "plain text"),
    "nul.py": (b"x = 1234\0\1\2", "null bytes"),
    "cut.ipynb": (notebook(GOOD)[:-9], "cut short"),
    "deep.ipynb": ('{"cells":' + "[" * 100_000, "damaged"),
    "nested.py": (GOOD + "x = " + "1 + " * 2000 + "1", "nested too deeply"),
    "typo.ipynb": (
        notebook(GOOD.replace("my_", "first_"), "def my_bot(view, rng:\n  1"),
        "(cell 3, line 1)",
    ),
    "long.py": (GOOD + "#" * 500_000, "over 500,000 characters"),
    "huge.ipynb": (b" " * 20_000_001, "over 20 MB"),
}


@pytest.mark.parametrize("file", UNREADABLE)
def test_a_file_with_no_bot_to_run_is_listed_with_the_cause(tmp_path, file):
    content, reason = UNREADABLE[file]
    assert reason in read(hand_in(tmp_path, {file: content}))[1][Path(file).stem]


def test_another_lesson_has_no_bot_but_a_function_that_plays_is_one(tmp_path):
    files = {path.name: path.read_bytes() for path in NOTEBOOKS.glob("0[1-57]-*.ipynb")}
    files["other.py"] = GOOD.replace("my_bot", "sly") + "def helper(a, b): ..."
    files["terse.py"] = GOOD.replace("my_bot", "f").replace("view", "v")
    entries, problems = read_entries(hand_in(tmp_path, files), tmp_path)
    assert [entry.program.bot_name for entry in entries] == ["sly", "f"]
    assert [problem.reason.startswith("There is no bot") for problem in problems] == [True] * 6


def test_a_script_that_only_tries_the_bot_is_not_the_bot(tmp_path):
    tries = "from bot import my_bot\nraise SystemExit"
    files = {"Ada/bot.py": GOOD, "Ada/test_bot.py": tries, "Bo/bot.py": "def my_bot("}
    files |= {"Bo/run.py": tries, "Cy/bot.py": GOOD, "Cy/try.ipynb": notebook(tries)}
    playing, problems = read(hand_in(tmp_path, files))
    assert playing == {"Ada": "bot.py", "Cy": "bot.py"}
    assert "SyntaxError" in problems["Bo"]


def test_of_files_of_one_date_the_highest_version_plays(tmp_path):
    files = {"all.zip": zipped({"Bo.py": GOOD} | {f"Ada/v{n}.py": GOOD for n in (1, 2, 10)})}
    assert read(hand_in(tmp_path, files))[0]["Ada"] == "v10.py"


def test_the_row_says_what_else_a_student_may_have_meant_to_play(tmp_path):
    sly = GOOD.replace("my_bot", "sly")
    files = {
        "Ada.py": f"{sly}\nbot = dw.bots.get('random')",
        "Bo.ipynb": notebook(sly, GOOD, GOOD.replace("my_bot", "my_bot_v2")),
        "Cy.ipynb": notebook(GOOD, "def my_bot(view, rng)\n    return 1"),
        "Di.py": f"def my_bot(view, rng):\n    return sly(view, rng)\n{sly}",
        **{f"Section B/{name}/bot.py": GOOD for name in ("Eva", "Finn")},
    }
    *entries, section = read_entries(hand_in(tmp_path, files), tmp_path)[0]
    assert [(entry.program.bot_name, entry.note) for entry in entries] == [
        ("sly", ""),
        ("my_bot", "my_bot played, and not my_bot_v2."),
        ("my_bot", "The latest my_bot cannot be read, so an earlier one played."),
        ("my_bot", ""),
    ]
    assert section.note.startswith("Several bots count")


def test_a_folder_of_several_bots_is_reported_as_it_may_be_a_section(tmp_path):
    files = dict.fromkeys(["Turma A/Ada.py", "Turma A/Bo.py", "Cy/bot.py"], GOOD)
    printed = repr(class_tournament(hand_in(tmp_path, files), games=4, n_jobs=1))
    assert "Turma A: Several bots count as this one student's" in printed
    assert "Cy: " not in printed


@pytest.mark.parametrize(
    "bot",
    [
        GOOD.replace("my_bot", "one_bot"),
        GOOD.replace("my_bot", "sly").replace("view", "v"),
        "play = lambda view, rng: 1\ndef sly(view, rng): 1",
        "def sly(view, rng)\n    return 1",
        "def one(view, rng): 1\ndef two(view, rng): 1",
    ],
)
def test_every_file_with_a_bot_is_named_whatever_its_function_is_called(tmp_path, bot):
    files = [f"Section {s}/student {s}{n:02}.py" for s in "AB" for n in range(40)]
    hand_in(tmp_path, dict.fromkeys(files, bot) | {"Section A/notes.py": "x = 1"})
    entries, problems = read_entries(tmp_path, tmp_path)
    rows = [f"{e.file} {e.note}" for e in entries] + [f"{p.file} {p.reason}" for p in problems]
    assert ["Several bots count" in row for row in rows] == [True, True]
    assert [file for file in files if Path(file).name not in str(rows)] == []
    assert "notes.py" not in str(rows)


def test_a_bot_that_is_only_imported_is_named_too(tmp_path):
    sly = GOOD.replace("my_bot", "sly")
    files = {"Ada/bot.py": "import rival, Bo\n" + GOOD, "Ada/rival.py": sly, "Bo.py": sly}
    (entry,), (problem,) = read_entries(hand_in(tmp_path, files), tmp_path)
    assert entry.note == "Only imported: rival.py."
    assert (problem.file, "helper of the whole class" in problem.reason) == ("Bo.py", True)


@pytest.mark.parametrize("latest", ["bot.py", "06-write-a-bot.ipynb"])
def test_of_lesson_six_and_the_file_that_it_wrote_the_latest_plays(tmp_path, latest):
    lesson = (NOTEBOOKS / "solutions/06-write-a-bot.ipynb").read_bytes()
    files = {"Ada/06-write-a-bot.ipynb": lesson, "Ada/bot.py": GOOD, "Bo.py": GOOD}
    os.utime(hand_in(tmp_path, files) / "Ada" / latest, (0, 4 * 10**9))
    entry = read_entries(tmp_path, tmp_path)[0][0]
    assert (entry.file, entry.note.startswith("Not used: ")) == (latest, True)


def test_a_zip_from_windows_keeps_its_accents_and_an_empty_file_logs_nothing(tmp_path, caplog):
    data = zipped({"Jo_o.py": GOOD, "Bo.py": ""}).replace(b"Jo_o", "João".encode("cp850"))
    playing, problems = read(hand_in(tmp_path, {"all.zip": data}))
    assert (list(playing), problems, caplog.text) == (["João"], {"Bo": "The file is empty."}, "")
