"""A local room's server as a process of its own, with real kills."""

import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from random import Random
from urllib.parse import urlsplit

import psutil
import pytest

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget.client.api import BoardClient

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It has no Ctrl+C to send.")


def wait_until(is_so):
    for _ in range(1200):
        if is_so():
            return
        time.sleep(0.05)
    raise AssertionError("It did not happen within a minute.")


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_command_leaves_nothing_running_when_killed_and_comes_back(tmp_path, connect):
    def run(*options):
        command = [sys.executable, "-m", "doubt_widget", "room", tmp_path, "--host", "127.0.0.1"]
        return subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True)

    def links(process):
        return re.findall(r"http\S+", "".join(process.stdout.readline() for _ in range(4)))

    with run("--port", "0", "--rules", "cheat", "--hand-size", "3", "--table-size", "2") as first:
        try:
            url, board_url = links(first)
            phones, teacher = [connect(url, name) for name in ("Ana", "Rui")], connect(board_url)
            teacher.say(type="hello", token=urlsplit(board_url).fragment)
            teacher.say(type="start", choices={"coach": True})
            for phone in phones:
                phone.until("screen", lambda screen: screen["table"])
            ana = next(phone for phone in phones if phone.table["turn"])
            ana.say(**ana.table_frame(type="hint"))
            ana.until("screen", lambda screen: screen["table"]["state"]["hint"])
            family = psutil.Process(first.pid).children(recursive=True)
        finally:
            first.kill()
    assert len(family) >= 2  # The server, and the worker that gave the hint.
    wait_until(lambda: all(map(has_ended, family)))
    assert not any(map(is_listening, (url, board_url)))
    with run() as second:
        try:
            assert links(second) == [url, board_url]
            back = connect(url)
            back.say(type="rejoin", token=ana.token)
            back.until("screen")
            assert (back.table["rules"]["name"], back.table["hand"]) == ("Cheat", ana.table["hand"])
            second.send_signal(signal.SIGINT)
            assert (back.until("dismissed")["reason"], second.wait(60)) == ("closed", 0)
        finally:
            second.kill()
    assert sorted(file.suffix for file in tmp_path.glob("d*")) == [".html", ".xlsx"]
    assert not dw.load_results(tmp_path).games["live"].any()


def test_the_command_still_gives_the_files_of_a_room_that_its_board_has_closed(tmp_path, connect):
    command = [sys.executable, "-m", "doubt_widget", "room", tmp_path, "--host", "127.0.0.1"]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            lines = "".join(process.stdout.readline() for _ in range(4))
            url, board_url = re.findall(r"http\S+", lines)
            connect(url, "Ana")
            (board := BoardClient(board_url)).order("close")
            assert any("can still save" in line for line in process.stdout)
            assert board.file("room.sqlite").startswith(b"SQLite")
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert sorted(file.suffix for file in tmp_path.glob("d*")) == [".html", ".xlsx"]


def test_a_zip_and_a_kill_of_the_server_lose_nothing_and_it_comes_back(tmp_path, connect):
    switch = sys.getswitchinterval()
    with dw.Room(folder=tmp_path / "room", host="127.0.0.1", port=0, table_size=2) as room:
        assert sys.getswitchinterval() == switch
        url, phones = room.url, [connect(room.url, "Ana")]
        shutil.make_archive(tmp_path / "copy", "zip", room.folder)
        assert len(dw.load_results(room.folder).people) == 1
        phones.append(connect(url, "Rui"))
        room.start()
        for phone in phones:
            phone.until("screen", lambda screen: screen["table"])
        mover = next(phone for phone in phones if phone.table["turn"])
        mover.say(**mover.table_frame(**choose(mover.table, Random(1))))
        mover.until("reply")
        room._link._child._process.kill()
        assert (room.games[0].plays, len(room.players), room.url) == (1, 2, url)
    assert not is_listening(url)
