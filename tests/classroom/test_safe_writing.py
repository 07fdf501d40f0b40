"""No command destroys a file."""

import json

import pytest

from doubt_widget import DoubtError
from doubt_widget.classroom import safe_writing
from doubt_widget.classroom.safe_writing import LIST, Output


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_command_replaces_and_clears_away_only_its_own_unchanged_files(tmp_path):
    Output(tmp_path, "a").write({"page": "1", "old/x": "1", "games/1": "1", "games/2": "1"})
    Output(tmp_path, "b").write({"other": "b"})
    (tmp_path / "games/2").write_text("edited")
    (tmp_path / "games/mine").write_text("mine")
    Output(tmp_path, "a").write({"page": "2"})
    assert contents(tmp_path) == {
        "page": "2",
        "other": "b",
        "games/2": "edited",
        "games/mine": "mine",
    }
    assert not (tmp_path / "old").exists()


@pytest.mark.parametrize(
    ("meddle", "reason"),
    [
        (lambda page: page.write_text("edited"), "has been changed"),
        (lambda page: page.chmod(0o444), "write-protected"),
        (lambda page: page.with_name(LIST).unlink(), "did not write it"),
        (lambda page: page.with_name(LIST).write_text('{"a": 3}'), "did not write it"),
        (lambda page: page.symlink_to(page.rename(page.with_name("real"))), "did not write it"),
        (lambda page: page.unlink() or page.mkdir(), "is a folder"),
        (lambda page: Output(page.parent, "b").write({"page": "b"}, replace=True), "changed"),
    ],
)
def test_a_file_in_the_way_stops_the_work_and_every_write(tmp_path, meddle, reason):
    out = Output(tmp_path, "a")
    out.write({"page": "1"})
    meddle(tmp_path / "page")
    before = contents(tmp_path)
    for attempt in (lambda: out.check("pag*"), lambda: out.write({"new": "2", "page": "2"})):
        with pytest.raises(DoubtError, match=f"page is in the way: .*{reason}.* Give another"):
            attempt()
    assert contents(tmp_path) == before


def test_files_are_replaced_only_by_ones_that_hold_as_much(tmp_path):
    Output(tmp_path, "a", holds="xy").write({"key": "xy"})
    Output(tmp_path, "a", holds="xyz").write({"key": "xyz"})
    with pytest.raises(DoubtError, match="other settings"):
        Output(tmp_path, "a", holds="xy").write({"key": "xy"})
    assert contents(tmp_path) == {"key": "xyz"}


def test_an_explicit_save_replaces_all_but_a_write_protected_file(tmp_path):
    (tmp_path / "page").write_text("mine")
    Output(tmp_path, "a").write({"page": "1"}, replace=True)
    (tmp_path / "page").chmod(0o444)
    with pytest.raises(DoubtError, match="write-protected"):
        Output(tmp_path, "a").write({"new": "2", "page": "2"}, replace=True)
    assert contents(tmp_path) == {"page": "1"}


def test_a_run_that_was_stopped_halfway_can_be_run_again(tmp_path, monkeypatch):
    def save(path, content, real=safe_writing.save):
        if path.name == "second":
            raise KeyboardInterrupt
        return real(path, content)

    out = Output(tmp_path, "a")
    out.write({"first": "1", "second": "1"})
    with monkeypatch.context() as patch:
        patch.setattr(safe_writing, "save", save)
        with pytest.raises(KeyboardInterrupt):
            out.write({"first": "2", "second": "2"})
    out.write({"first": "3", "second": "3"})
    assert contents(tmp_path) == {"first": "3", "second": "3"}


def test_a_list_cannot_have_a_file_outside_the_folder_removed(tmp_path):
    out = Output(tmp_path / "out", "a")
    out.write({"page": "same"})
    (tmp_path / "outside").write_text("same")
    files = {"../outside": out.earlier["page"]}
    (out.folder / LIST).write_text(json.dumps({"a": {"files": files, "holds": []}}))
    out.write({})
    assert (tmp_path / "outside").exists()


def test_a_file_where_the_folder_should_be_is_found_before_the_work(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(DoubtError, match="a file is in the way"):
        Output(tmp_path / "file/out", "a").check()
