"""The class's lines, as chats, forms and files hand them to a teacher."""

import csv
import html
import io
import json
import zipfile

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import doubt_widget as dw
from doubt_widget.classroom import Quiz
from doubt_widget.classroom.quiz import codes

QUIZ = Quiz(seed=1)
GUESSES = (0.0, 0.1, 0.25, 0.3, 0.45, 0.5, 0.65, 0.7, 0.95, 1.0)
CODE = QUIZ.code("Zoë Ng", GUESSES).split()[-1]
NAMELESS = QUIZ.code("", GUESSES)

NAMES = ["Ada", "Zoë Ng", "Ng, Bo", "Seán O'Brien", "李雷", "Anna Lena", "Team 7", "Jean-Luc"]
AWKWARD = ['"Ace" Smith', "A\\Units \\N", "प्रिया", "Bo <b> :)", "№ 8 👩\u200d💻", "s1a2b3c4d5e6"]
CLASS = {name: (number / 20, *GUESSES[1:]) for number, name in enumerate(NAMES + AWKWARD)}
LINES = {name: QUIZ.code(name, guesses) for name, guesses in CLASS.items()}


def row(*cells, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerow(cells)
    return text.getvalue().rstrip()


def slack_json(line):
    message = {
        "user": "U02AB3CD4E5",
        "client_msg_id": "550e8400-e29b-41d4-a716-446655440000",
        "ts": "1798534921.000200",
        "text": html.escape(line, quote=False),
        "avatar_hash": "g1a2b3c4d5e6",
    }
    return json.dumps(message, indent=4)


# For each export: what stands above the messages, and a message. The sender's account has another
# name than the one that was typed into the quiz.
EXPORTS = {
    "zoom": ("", lambda m: f"09:41:07 From Pat's iPad to Everyone:\n\t{m}"),
    "zoom, one line": ("", lambda m: f"09:41:07\t From  Pat Lee  to  Dr Roe(Privately) : {m}"),
    "teams": ("Meeting chat", lambda m: f"[29/12 9:41 AM] Lee, Pat (Student)\n{m}\n like 1\n"),
    "meet": ("meet.google.com/abc-defg-hij", lambda m: f"Pat Lee\n9:41\u202fAM\n{m}"),
    "meet, saved": ("", lambda m: f"00:01:07.123,00:01:10.123\nPat Lee: {m}\n"),
    "whatsapp, android": (
        "29/12/2026, 09:40 - Messages and calls are end-to-end encrypted.",
        lambda m: f"29/12/2026, 09:41 - +351 9123 4567 8901: {m}",
    ),
    "whatsapp, iphone": ("", lambda m: f"\u200e[12/29/26, 9:41:07\u202fAM] ~\u202fPat: {m}"),
    "slack": ("#stat-101-fall", lambda m: f"Pat Lee\n  9:41 AM\n{m} (edited)\n:+1:\n2"),
    "slack, exported": ("[", slack_json),
    "google forms": (
        '"Timestamp","Username","Paste your line and code"',
        lambda m: row("2026/12/29 9:41:07 AM EST", "pat@example.edu", m, quoting=csv.QUOTE_ALL),
    ),
    "google sheets": ("Timestamp\tName\tCode", lambda m: f"12/29/2026 9:41:07\tPat Lee\t{m}"),
    "microsoft forms": (
        "ID\tStart time\tCompletion time\tEmail\tName\tYour line",
        lambda m: f"17\t12/29/26 9:40:01\t12/29/26 9:41:07\tanonymous\t\t{m}",
    ),
    "moodle": (
        "Last name;First name;Email address;State;Started;Grade/1.00;Response 1",
        lambda m: row("Lee", "Pat", "p@example.edu", "Finished", "9:41", "-", m, delimiter=";"),
    ),
    "moodle, as a page": (
        "<h1>MATH-101-2026</h1>",
        lambda m: f'<tr><td class="c0">Pat Lee</td><td class="c1"><p>{html.escape(m)}</p></td>',
    ),
    "e-mail": ("Date: 2026-12-29T09:41:07Z", lambda m: f"Hi, here is mine\n\n> {m}\n\nThanks, Pat"),
}
CHATTER = [
    "what is the code?",
    "is it seed 1 or 2026",
    "this that then when",
    "state-of-the-art, well-to-do, COVID-19",
    "room B204 at 10am",
    "DESKTOP-4F7G2HK joined",
    "https://example.edu/j/81234567890?pwd=a1B2c3D4e5F6",
    "call 555-123-4567",
]


def counted(results):
    return {score.name: score.guesses for score in results.leaderboard}


def exported(export, messages):
    heading, message = EXPORTS[export]
    return "\n".join([heading, *map(message, messages)])


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_each_student_once_and_no_warning(export):
    results = QUIZ.results(exported(export, [*LINES.values(), *CHATTER, LINES["Ada"]]))
    assert (counted(results), results.problems) == (CLASS, ())


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_of_nameless_codes_gives_the_plain_names(export):
    results = QUIZ.results(exported(export, [f"{name} {NAMELESS}" for name in NAMES] * 2))
    assert (counted(results), results.problems) == (dict.fromkeys(NAMES, GUESSES), ())


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_names_a_mistyped_code(export):
    wrong = f"Zoë Ng {CODE[:-1]}"
    results = QUIZ.results(exported(export, [LINES["Ada"], wrong]))
    assert list(counted(results)) == ["Ada"]
    (problem,) = results.problems
    assert wrong in problem.text


@pytest.mark.parametrize(
    "layout",
    [
        "{name}\n{code}",
        "{code}\n{name}",
        "{code} - {name}",
        "{name}: {name} {code}",
        "{name}\t9:41\tpat@example.edu\t{code}",
        "{name}\n9:41 AM\nhere you go {code}",
        "From {name} to Everyone: {code}",
        "**{name}** `{code}`",
    ],
)
@pytest.mark.parametrize("joint", ["\n", " "])
def test_a_code_finds_its_own_name_wherever_that_stands(layout, joint):
    parts = (layout.format(name=name, code=LINES[name].split()[-1]) for name in NAMES)
    results = QUIZ.results(joint.join(parts))
    assert (counted(results), results.problems) == ({name: CLASS[name] for name in NAMES}, ())


@pytest.mark.parametrize("code", [NAMELESS, CODE])
@pytest.mark.parametrize(
    "pasted",
    [
        "{code}\nAda\n{code}\nBo",
        "Ada\n{code}\nBo\n{code}",
        "{code} Ada, {code} Bo",
        "All: {code} Ada, {code} Bo",
        "1\tada@example.edu\t{code}\nMy code: {code}",
    ],
)
def test_a_code_that_proves_no_name_never_takes_a_neighbours(pasted, code):
    results = QUIZ.results(pasted.format(code=code))
    assert results.leaderboard == ()
    assert ["whose" in problem.reason for problem in results.problems] == [True, True]


@pytest.mark.parametrize("code", [CODE, NAMELESS])
@pytest.mark.parametrize(
    "paste",
    [
        lambda code: f"Zoë Ng: {code.lower()}.",
        lambda code: f"\ufeff  Zoë\u00a0Ng \t{code.replace('-', ' ')}\r\n",
        lambda code: f"Zoe\u0308 Ng {code.replace('-', '–')}",
        lambda code: f"Zoë Ng\0 {code.replace('-', '')}\u200b",
        lambda code: f"Zoë Ng {code.replace('0', 'O').replace('1', 'l')}",
        lambda code: f"Zoë Ng {''.join(chr(ord(letter) + 0xFEE0) for letter in code)}",
        lambda code: f"Zoë Ng {code[:5]}\n{code[5:]}",
        lambda code: f'"2026/12/25 7:03:34 PM EST","Zoë Ng","{code}"',
        lambda code: f"Zoë Ng\t2026/12/25 7:03:34 PM GMT+1\tzoe@example.edu\t{code}",
        lambda code: f"[09:41] Zoë Ng ({code})",
        lambda code: f"3. Zoë Ng {code}",
        lambda code: [f"Zoë Ng {code}"],
        lambda code: [("Zoë Ng", code)],
        lambda code: {"Zoë Ng": code},
        lambda code: pd.DataFrame({"name": ["Zoë Ng", None], "code": [code, None]}),
        lambda code: pd.Series({"Zoë Ng": code}),
        lambda code: pd.read_csv(io.StringIO(f"Zoë Ng,{code}")),
    ],
)
def test_a_line_counts_however_it_was_pasted(paste, code):
    results = QUIZ.results(paste(code))
    assert (counted(results), results.problems) == ({"Zoë Ng": GUESSES}, ())


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=70),
    st.lists(st.integers(0, 20), min_size=10, max_size=10),
    st.text(max_size=30),
)
def test_any_line_is_found_after_any_text(name, steps, before):
    guesses = tuple(step / 20 for step in steps)
    line = QUIZ.code(f"A{name}", guesses)
    assert counted(QUIZ.results(f"{before} {line}\n{before}")) == {line[:-20]: guesses}


def test_a_name_is_proved_despite_its_case_and_curly_quotes():
    line = LINES["Seán O'Brien"].replace("Seán O'Brien", "this is seán o’brien")
    assert list(counted(QUIZ.results(line))) == ["seán o’brien"]


def test_a_copy_of_anothers_code_is_named():
    results = QUIZ.results(f"Bo {CODE}\nZoë Ng {CODE}\n\n\n{CODE}")
    assert list(counted(results)) == ["Zoë Ng"]
    assert [str(problem) for problem in results.problems] == [
        f"Line 1, “Bo {CODE}”, does not count. That is the code of Zoë Ng, who is counted."
    ]


@pytest.mark.parametrize("code", [CODE, NAMELESS])
def test_every_wrong_character_and_every_swap_is_caught_and_named(code):
    places = [i for i, letter in enumerate(code) if letter != "-"]
    wrong = {code[:i] + c + code[i + 1 :] for i in places for c in codes.ALPHABET + "U"}
    wrong |= {code[:i] + code[i + 1] + code[i] + code[i + 2 :] for i in places if i % 5 < 3}
    wrong |= {code[:i] + code[i + 1 :] for i in places}
    wrong |= {code[:i] + "7" + code[i:] for i in places}
    results = QUIZ.results(f"Bo {each}" for each in wrong - {code})
    assert (len(results.leaderboard), len(results.problems)) == (0, len(wrong - {code}))


def test_a_mistyped_code_is_named_and_the_rest_count():
    foreign, slip = Quiz(seed=2).code("Di", GUESSES), CODE[:-1]
    wrong = [f"Bo {slip.lower()}", foreign, f"Ed {slip.replace('-', ' ')}", f"Flo {CODE[:14]}"]
    wrong.append(f"Gil {slip.replace('-', '')}")
    results = QUIZ.results("\n".join(["", LINES["Ada"], *wrong, "Hal", LINES["李雷"]]))
    assert sorted(counted(results)) == ["Ada", "李雷"]
    assert [(p.line, p.text) for p in results.problems] == list(enumerate(wrong, 2))
    assert "mistyped" in results.problems[0].reason
    assert wrong[0] in results._repr_html_()


def test_a_code_of_three_groups_is_named_as_a_problem():
    results = QUIZ.results("Ada AV4V-AFDK-TS7Y")
    assert (results.leaderboard, [p.text for p in results.problems]) == ((), ["Ada AV4V-AFDK-TS7Y"])


def test_several_students_on_a_line_and_two_of_one_name():
    even = QUIZ.code("Ada", [0.5] * 10)
    results = QUIZ.results(f"Ada {NAMELESS}, Bo 1234-5678-9ABC, {even}; Cy 1234-5678-9AB")
    assert sorted(counted(results)) == ["Ada", "Ada (2)"]
    assert [p.text for p in results.problems] == ["Bo 1234-5678-9ABC", "Cy 1234-5678-9AB"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_by_its_path_or_open(tmp_path, encoding):
    file = tmp_path / "chat"
    file.write_bytes(exported("google forms", [f"Zoë Ng {CODE}"]).encode(encoding))
    with file.open("rb") as binary, file.open(encoding=encoding) as text:
        for source in (file, str(file), binary, text):
            assert counted(QUIZ.results(source)) == {"Zoë Ng": GUESSES}


def test_a_workbook_is_read_on_every_sheet(tmp_path):
    frame = pd.DataFrame({"start": pd.Timestamp("2026-12-29"), "line": list(LINES.values())})
    with pd.ExcelWriter(tmp_path / "forms.xlsx") as workbook:
        frame[:3].to_excel(workbook, sheet_name="Monday")
        frame[3:].to_excel(workbook, sheet_name="Tuesday")
    assert counted(QUIZ.results(tmp_path / "forms.xlsx")) == counted(QUIZ.results(frame)) == CLASS


def zipped(text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("chat.txt", text)
    return data.getvalue()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (lambda: None, "as text"),
        (lambda: "x" * 300_000, "over 200,000"),
        (lambda: "no such responses.csv", "Cannot read no such responses.csv"),
        (lambda: b"%PDF-1.7", "copy the text"),
        (lambda: b"x" * 5_000_001, "over 5,000,000"),
        (lambda: zipped(CODE), "as a workbook"),
        (lambda: zipped("x" * 5_000_001), "unpacks to over"),
    ],
)
def test_what_cannot_be_read_is_refused(source, message):
    with pytest.raises(dw.DoubtError, match=message):
        QUIZ.results(source())


def test_a_name_that_its_code_does_not_prove_is_put_to_the_teacher():
    results = QUIZ.results(f"{LINES['Ada']}\nhere is mine {CODE}")
    assert results.unproved == ("here is mine",)
    assert all("Check these names" in shown for shown in (repr(results), results._repr_html_()))
    assert QUIZ.results(LINES["Ada"]).warnings == []
