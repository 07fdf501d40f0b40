"""A server with many rooms, and a notebook that drives one of them."""

import json
import logging
import os
import shutil
import socket
import sys
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import requests
import websocket

import doubt_widget as dw
from benchmarks.room_clients import choose, skip
from doubt_widget.cli import main
from doubt_widget.client import api
from doubt_widget.server import hosted_rooms, limits, runner, server
from doubt_widget.server.folder import ServerFolder
from tests.room.test_store import SAMPLES, run_sql
from tests.room.thread_server import hosted_server

KEY = "a key for the tests"


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DOUBT_WIDGET_KEY", KEY)
    monkeypatch.setattr(server, "HEARTBEAT_SECONDS", 60)
    monkeypatch.setattr(limits, "MOST_DELAY", 0)
    monkeypatch.setattr(api, "RETRY_SECONDS", 0)
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(hosted_server(tmp_path / "server", **options))
    for room in list(dw.Room._open.values()):
        room._let_go()


def ask(host, method, path, secret="", headers=(), **more):
    with requests.Session() as session:
        session.trust_env = False
        sent = {"Authorization": f"Bearer {secret}".strip(), **dict(headers)}
        return session.request(method, host.url + path, headers=sent, timeout=60, **more)


def new_room(host, **wanted):
    return ask(host, "POST", "api/rooms", KEY, json=wanted).json()


def test_a_notebook_drives_a_room_finds_it_again_and_keeps_a_copy(serve, connect, tmp_path):
    host = serve()
    room = dw.Room("cheat", server=host.url, table_size=2, seed=1)
    phones = [connect(room.url, name) for name in ("Ana", "Rui")]
    room.start(coach="half", minutes=5)
    for phone in phones:
        phone.until("screen", lambda screen: screen["table"])
    assert sorted(phone.table["coach"] is None for phone in phones) == [False, True]
    assert room._board().state["round"]["title"] == "Round 1: Cheat, with the coach for half"
    assert dw.Room(server=host.url) is room
    room._let_go()  # As a restart of the kernel does.
    again = dw.Room(server=host.url)
    assert (again.url, again.players["connected"].tolist()) == (room.url, [True, True])
    assert again.games[0].rules.name == "cheat"
    download = tmp_path / "download"
    download.write_bytes(again._link.client.file("room.sqlite"))
    for source in (again.board_url, again.folder, download):
        assert dw.load_results(source).people["name"].tolist() == ["Ana", "Rui"]
    token = urlsplit(again.board_url).fragment
    shown = [repr(again), again._repr_mimebundle_(), again._board().get_state()]
    assert not any(secret in str(shown) for secret in (token, KEY))
    assert token.encode() not in download.read_bytes()
    again.close()
    assert dw.Room(server=host.url).folder != again.folder
    host.stop()
    for results in (again.results, dw.load_results(again.folder)):
        assert results.games["live"].tolist() == [False]


def test_what_a_hosted_room_cannot_take_is_refused_before_one_is_opened(serve, tmp_path):
    host = serve()
    for given in ({"host": "127.0.0.1"}, {"port": 0}, {"table_size": 1}, {"key": "wrong"}):
        with pytest.raises(dw.DoubtError, match=next(iter(given))):
            dw.Room(server=host.url, **given)
    assert [path.name for path in tmp_path.iterdir()] == ["server"]
    assert not ServerFolder(tmp_path / "server", may_make=False).rooms()
    room = dw.Room(server=host.url)
    for order in ({"type": "enrol", "students": 500}, {"type": "configure", "public_url": ""}):
        assert room._link.client.send(order)["error"]


def test_the_key_is_asked_for_once_and_not_at_all_by_an_open_server(serve, monkeypatch):
    host, asked = serve(), []
    monkeypatch.delenv("DOUBT_WIDGET_KEY")
    monkeypatch.setattr(api, "_keys", {})
    monkeypatch.setattr("getpass.getpass", lambda prompt: asked.append(prompt) or f" {KEY}\n")
    assert dw.Room(server=host.url, folder="a").code != dw.Room(server=host.url, folder="b").code
    host.stop()
    assert dw.Room(server=serve(is_open=True).url, folder="c").is_open
    assert len(asked) == 1


def test_a_key_is_made_once_for_its_owner_alone(tmp_path, monkeypatch):
    monkeypatch.delenv("DOUBT_WIDGET_KEY", raising=False)
    folder = ServerFolder(tmp_path, may_make=True)
    key, place = folder.key()
    assert (folder.key()[0], len(key)) == (key, 20)
    assert sys.platform == "win32" or os.stat(place).st_mode & 0o077 == 0  # noqa: PTH116
    (tmp_path / "key.txt").write_text(f"{KEY}\r\n", encoding="utf-16")
    assert folder.key()[0] == KEY
    monkeypatch.setenv("DOUBT_WIDGET_KEY", "short")
    with pytest.raises(dw.DoubtError, match="at least 12"):
        folder.key()


def test_only_the_right_secret_from_the_right_page_is_taken(serve, connect):
    host = serve()
    one, friends = new_room(host), new_room(host, friends=True)
    player = connect(f"{host.url}?code={one['code']}", "Ana").token
    forged = f"{one['room']}.{friends['token']}"
    for secret in ("", KEY, one["code"], player, friends["token"], forged, "../../etc"):
        for method, path in (("GET", "api/file/room.sqlite"), ("DELETE", "api/room")):
            assert ask(host, method, path, secret).status_code == 401
    assert ask(host, "POST", "api/rooms", one["token"]).status_code == 401
    elsewhere = {"Origin": "https://other.example"}
    assert ask(host, "POST", "api/rooms", KEY, elsewhere).status_code == 403
    with pytest.raises(websocket.WebSocketBadStatusException):
        connect(f"{host.url}board", origin=elsewhere["Origin"])
    for name in ("room.lock", "key.txt", "..%2Fkey.txt"):
        assert ask(host, "GET", f"api/file/{name}", one["token"]).status_code == 404
    assert ask(host, "GET", "api/file/data.xlsx", one["token"]).content[:2] == b"PK"
    assert ask(host, "POST", "api/order", one["token"], data="{").status_code == 400


def test_friends_open_a_table_and_play(serve, connect):
    host = serve()
    table = new_room(host, friends=True)
    opener = connect(host.url)
    opener.say(type="find", code=table["code"].lower())
    assert opener.until("welcome")["friends"]
    opener.say(type="join", code=table["code"], name="Ana", token=table["token"])
    assert opener.until("screen")["friends"]["is_opener"]
    friend = connect(f"{host.url}?code={table['code']}", "Rui")
    opener.say(type="friends", order={"type": "deal", "games": 0})
    assert friend.until("screen", lambda screen: screen["table"])["friends"]["games"] == 1


@pytest.mark.parametrize("seed", range(2))
def test_nothing_crosses_between_rooms(serve, connect, seed, caplog):
    caplog.set_level(logging.INFO)
    host, rng = serve(), Random(seed)
    rooms = [dw.Room("cheat", server=host.url, folder=str(n), table_size=2) for n in range(3)]
    phones = [
        [connect(room.url, f"{tag}{n}{tag}") for n in "01"]
        for room, tag in zip(rooms, "XYZ", strict=True)
    ]
    ids = [room._link.board()["room"] for room in rooms]
    said = [[] for _ in rooms]

    def settle(phone):
        phone.say(type="ping")
        phone.until("pong")

    for room in rooms:
        room.start()
    for _ in range(50):
        here, there = rng.sample(range(3), 2)
        phone, other, client = (
            rng.choice(phones[here]),
            rng.choice(phones[there]),
            rooms[here]._link.client,
        )
        settle(phone)
        settle(other)
        rooms[there].pause()  # So that its own clock changes nothing in it.
        before = rooms[there]._link.client.file("room.sqlite")
        match rng.randrange(6):
            case 0 if intent := choose(other.table, rng):
                phone.say(**other.table_frame(**intent))
            case 1:
                phone.say(type="rejoin", token=other.token, room=ids[there])
                phone.say(type="join", code=rooms[there].code, name="Mole")
                stranger = connect(host.url)
                stranger.say(type="rejoin", token=phone.token, room=ids[there])
                assert stranger.until("refused")["reason"] == "token"
            case 2:
                kind = rng.choice(["start", "quiz", "pause", "resume", "roster", "enlarge", "x"])
                said[here].append(client.send({"type": kind, "table": 1, "room": ids[there]}))
            case 3:
                host.call(lambda live: skip(live, 9), rooms[here].code)
            case _ if intent := choose(phone.table, rng):
                phone.say(**phone.table_frame(**intent))
        settle(phone)
        said[here].append(client.poll())
        assert rooms[there]._link.client.file("room.sqlite") == before
        rooms[there].resume()
    marks = [
        [
            ids[n],
            room.code,
            room.board_url.partition("#")[2],
            *(p.token for p in phones[n]),
            *room.players["name"],
        ]
        for n, room in enumerate(rooms)
    ]
    for here, room in enumerate(rooms):
        seen = json.dumps([said[here], [phone.frames for phone in phones[here]]])
        seen += room._link.client.file("room.sqlite").decode(errors="replace")
        assert all(name in seen for name in marks[here][-2:])
        assert not [
            mark for there in range(3) if there != here for mark in marks[there] if mark in seen
        ]
        assert not [mark for mark in (*marks[here][1:], KEY) if mark in caplog.text]
    assert ids[0] in caplog.text


def test_a_fault_in_one_room_leaves_the_others_alone(serve, connect, caplog):
    host = serve()
    broken, damaged, sound = (dw.Room(server=host.url, folder=name) for name in "abc")
    host.call(lambda live: setattr(live, "tick", None), broken.code)
    url, (folder,) = damaged.url, host.folder.glob(f"rooms/*-{damaged.code}")
    host.wait_for(host.server.shared.rooms._running.pop(folder.name[:16]).close())
    (folder / "room.sqlite").write_text("Dear class, " * 100)
    phone = connect(url)
    phone.say(type="find", code=url[-8:])
    assert "cannot be opened" in phone.until("refused")["text"]
    ana = connect(sound.url, "Ana")
    sound.start(turn_seconds=0.01, doubt_seconds=0.01)
    host.call(lambda live: live.clock.skip_to(live.clock() + 20), sound.code)
    ana.until("screen", lambda screen: screen["table"] and screen["table"]["state"]["log"])
    assert caplog.text.count("met an error") == 1
    assert url[-8:] not in caplog.text


def test_a_flood_of_messages_waits_and_a_classs_do_not(serve, monkeypatch):
    host, now = serve(), 1e9
    flooded, calm = (host.server.shared.rooms.with_code(new_room(host)["code"]) for _ in range(2))
    monkeypatch.setattr(runner, "time", SimpleNamespace(monotonic=lambda: now))
    rests = [flooded._rest_after(0) for _ in range(360)]
    assert (max(rests[:299]), rests[-1]) == (0, pytest.approx(2, abs=0.01))
    for _ in range(1000):
        now += 1 / 25
        assert calm._rest_after(0) == 0
    assert calm._rest_after(0.5) == 2, "a costly message earns a rest at once"


def test_a_quizs_claims_are_found_while_the_other_rooms_go_on(serve, monkeypatch):
    host, answers = serve(), []

    def find_slowly(*arguments):
        answers.append(ask(host, "GET", "health").ok)
        raise dw.DoubtError("The pack is too small.")

    monkeypatch.setattr("doubt_widget.room.live_quiz.questions", find_slowly)
    with pytest.raises(dw.DoubtError, match="too small"):
        dw.Room(server=host.url).quiz(seed=10**9)
    assert answers == [True]


def test_a_proxy_is_used_for_a_far_server_and_never_for_this_computer(serve, monkeypatch):
    host = serve()
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        assert dw.Room(server=host.url).is_open
        monkeypatch.setattr(api, "CONNECT_SECONDS", 0.1)
        with pytest.raises(dw.DoubtError, match="Cannot reach"):
            dw.Room(server="https://school.example/", folder="far")
        with proxy.accept()[0] as asked:
            request = asked.recv(1000)
    assert request.startswith(b"CONNECT school.example:443")
    assert KEY.encode() not in request


def test_each_limit_has_a_clear_refusal(serve, connect, monkeypatch):
    host = serve(max_rooms=2, max_players=1, max_megabytes=1)
    room = dw.Room(server=host.url)
    connect(room.url, "Ana")
    late = connect(room.url)
    late.say(type="join", code=room.code, name="Rui")
    assert late.until("refused")["text"] == "This room is full: it takes 1 player."
    assert new_room(host)["code"]
    assert "all the rooms" in new_room(host)["error"]
    monkeypatch.setattr(hosted_rooms, "NEW_ROOMS_A_MINUTE", 3)
    assert "in a minute" in new_room(host)["error"]
    host.call(lambda live: live.store._note("room", 2, "x" * 10**6), room.code)
    warning = room._link.board()["warning"]
    assert ("is full" in warning, str(host.folder) in warning) == (True, False)


@pytest.mark.parametrize("is_trusted", [False, True])
def test_a_forwarded_address_counts_only_where_the_proxy_is_trusted(serve, monkeypatch, is_trusted):
    monkeypatch.setattr(hosted_rooms, "NEW_ROOMS_A_MINUTE", 1)
    host = serve(trust_proxy=is_trusted)
    headers = [{"X-Forwarded-For": f"{forged}, {real}"} for forged, real in ("ab", "cb", "ad")]
    answers = [ask(host, "POST", "api/rooms", KEY, each).ok for each in headers]
    assert answers == [True, False, is_trusted]


def test_an_idle_room_is_put_away_and_nothing_is_deleted_without_a_lifetime(serve, monkeypatch):
    monkeypatch.setattr(hosted_rooms, "IDLE_SECONDS", -1)
    host = serve()
    room, rooms = dw.Room(server=host.url), host.server.shared.rooms
    (file,) = host.folder.glob("rooms/*/room.sqlite")
    os.utime(file, (0, 0))
    host.wait_for(rooms.tidy())
    assert not rooms.running
    assert room._link.board()["deletion"] is None
    host.stop()
    assert file.stat().st_mtime == 0

    host = serve(days=30)
    opened = new_room(host)
    date = time.strftime("%Y-%m-%d", time.localtime(time.time() + 30 * 86400))
    assert date in ask(host, "GET", "api/board", opened["token"]).json()["board"]["deletion"]
    host.wait_for(host.server.shared.rooms.tidy())
    assert [path.name[:16] for path in host.folder.glob("rooms/*")] == [opened["room"]]


def test_a_teacher_deletes_a_room_and_the_operator_another(serve, connect, capsys):
    host = serve()
    room, other = dw.Room(server=host.url), new_room(host)
    link = room.board_url
    connect(room.url, "Ana")
    assert main(["rooms", "server", "--delete", room._link.board()["room"]]) == 1
    room.delete()
    with pytest.raises(dw.DoubtError, match="not a room’s board"):
        dw.load_results(link)
    assert dw.load_results(room.folder).people["name"].tolist() == ["Ana"]
    assert main(["rooms", "server"]) == 0
    listing = capsys.readouterr().out
    assert (other["room"] in listing, other["code"] in listing) == (True, False)
    assert main(["rooms", "server", "--delete", other["room"]]) == 0
    assert ask(host, "GET", "api/board", other["token"]).status_code == 401
    assert not list(host.folder.glob("rooms/*"))


def test_a_servers_folder_of_format_1_opens(serve, connect, tmp_path):
    shutil.copytree(SAMPLES / "server-1", tmp_path / "server")
    (script,) = tmp_path.glob("server/rooms/*/room.sql")
    run_sql(script.parent, script.read_text(encoding="utf-8"))
    link = (SAMPLES / "server-1-link.txt").read_text().strip()
    room = dw.load_results(serve().url + link)
    assert (room.people["name"].tolist(), len(room.games)) == (["Ana"], 1)


@pytest.mark.parametrize(
    ("file", "text", "says"),
    [
        ("marks.csv", "", "new or empty"),
        ("server.json", '{"format": 2}', "Upgrade"),
        ("server.json", "", "damaged"),
    ],
)
def test_a_folder_that_is_not_a_servers_is_left_alone(tmp_path, capsys, file, text, says):
    (tmp_path / file).write_text(text)
    assert main(["serve", str(tmp_path), "--port", "0"]) == 1
    assert says in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == [file]


@pytest.mark.parametrize(
    ("status", "headers", "says"),
    [
        (307, {"Location": "/elsewhere"}, "no secret follows"),
        (200, {"Doubt-Widget-Protocol": "9"}, "version 9.*Upgrade"),
        (404, {}, "no doubt-widget server"),
        (502, {}, "not running"),
    ],
)
def test_a_server_that_cannot_be_spoken_to_is_named(tmp_path, status, headers, says):
    paths = []

    class Other(BaseHTTPRequestHandler):
        def do_POST(self):
            paths.append(self.path)
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response_only(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Other) as other:
        Thread(target=other.serve_forever, args=[0.01]).start()
        try:
            with pytest.raises(dw.DoubtError, match=says):
                dw.Room(server=f"http://127.0.0.1:{other.server_port}", folder=tmp_path, key=KEY)
        finally:
            other.shutdown()
    assert paths == ["/api/rooms"]
