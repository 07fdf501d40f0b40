import sys
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from doubt_widget.classroom import worksheets
from doubt_widget.cli import main

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def listing(folder, pattern="**/[!.]*"):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).glob(pattern))


def test_the_notebooks_are_copied_without_solutions_and_never_overwritten():
    assert main(["--copy-only"]) == 0
    assert listing("doubt-notebooks") == listing(NOTEBOOKS, "*.ipynb")
    mine, lost = Path("doubt-notebooks/00-play.ipynb"), Path("doubt-notebooks/quiz.ipynb")
    mine.write_text("my work")
    lost.unlink()
    assert main(["--copy-only", "--solutions"]) == 0
    assert mine.read_text() == "my work"
    assert lost.read_bytes() == (NOTEBOOKS / lost.name).read_bytes()
    assert listing("doubt-notebooks/solutions") == listing(NOTEBOOKS / "solutions", "*.ipynb")


def test_options_after_two_dashes_go_to_jupyterlab(monkeypatch):
    launched = []
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(LabApp, "launch_instance", lambda: launched.extend(sys.argv[1:]))
    assert main(["my class", "--", "--port", "9999", "--solutions"]) == 0
    assert launched == [
        *(str(Path("my class").absolute()), "--LabApp.default_url=/lab/tree/00-play.ipynb"),
        *("--port", "9999", "--solutions"),
    ]
    assert not Path("my class/solutions").exists()


def test_the_printables_are_written_for_the_rules_asked_for():
    rules = ["--rules=Cheat", "--house=passing", "--option=jokers=3", "--option=max_cards=None"]
    assert main(["rules", *rules]) == 0
    sheet = Path("rules.html").read_text(encoding="utf-8")
    for phrase in ("three Jokers", "one or more cards", "<b>Passing.", "claims Aces"):
        assert phrase in sheet
    assert main(["worksheets", "--names", "Ada", "Bo"]) == 0
    assert listing("worksheets") == ["answer-key.html", "worksheets.html"]


def test_the_rules_replace_only_an_earlier_sheet_of_rules(capsys):
    Path("lesson.ipynb").write_text("my work")
    assert main(["worksheets", "--students=1"]) == 0
    for name in ("lesson.ipynb", "worksheets/answer-key.html"):
        before = Path(name).read_bytes()
        assert main(["rules", name]) == 1
        assert f"{name} is in the way" in capsys.readouterr().err
        assert Path(name).read_bytes() == before
    assert main(["rules"]) == main(["rules", "other.html"]) == main(["rules", "--rules=cheat"]) == 0
    assert "<h1>Cheat</h1>" in Path("rules.html").read_text(encoding="utf-8")
    assert Path("other.html").exists()


@pytest.mark.parametrize("change", ["--seed=2", "--rules=cheat", "--students=2"])
def test_the_key_to_sheets_that_may_be_handed_out_is_kept(change, capsys):
    assert main(["worksheets", "--students=2"]) == main(["worksheets", "--students=3"]) == 0
    files = [Path("worksheets", name) for name in listing("worksheets")]
    before = [file.read_bytes() for file in files]
    assert main(["worksheets", "--students=3", change]) == 1
    assert "made with other settings" in capsys.readouterr().err
    assert [file.read_bytes() for file in files] == before
    worksheets(1, seed=9).save("worksheets")
    assert "seed 9" in files[0].read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["taken"], "a file is in the way"),
        (["tournament", "nowhere"], "Cannot read nowhere. No such file"),
        (["rules", "--rules=poker"], "Use desconfia, cheat, one_card"),
        (["rules", "--option=jokers"], "NAME=VALUE"),
        (["rules", "--option=name=1"], "There is no option"),
        (["rules", "taken/rules.html"], "a file is in the way"),
        (["rules", "."], "is a folder"),
        (["rules", "sheet.pdf"], "call it sheet.html"),
        (["worksheets", "--students=0"], "from 1 to 500"),
    ],
)
def test_a_mistake_gets_one_clear_line(arguments, message, capsys):
    Path("taken").touch()
    assert main(arguments) == 1
    assert message in capsys.readouterr().err
    assert listing(".", "*") == ["taken"]


def test_an_option_of_jupyterlab_in_the_wrong_place_is_explained(capsys):
    with pytest.raises(SystemExit):
        main(["--no-browser"])
    assert "go after --" in capsys.readouterr().err
