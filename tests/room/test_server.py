"""`dw.Room` and its server, with real sockets on loopback."""

import gzip
import json
import os
import socket
import sys
import time
from datetime import date
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import websocket

import doubt_widget as dw
from doubt_widget.room.store import read_options
from doubt_widget.server import limits, pages, sockets
from tests.room.thread_server import server_of


def get(url, path, method="GET"):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
    try:
        connection.request(method, path, headers={"Accept-Encoding": "gzip"})
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def is_served(client):
    client.say(type="ping")
    return bool(client.until("pong"))


def test_a_round_from_python(open_room, connect):
    room = open_room("cheat", table_size=3, hand_size=4, seed=1)
    assert room.players.empty
    ana = connect(room.url, "Ana")
    room.start(hand_size=6, turn_seconds=0.01, doubt_seconds=0.01)
    server_of(room).call(lambda live: live.clock.skip_to(live.clock() + 15))
    assert len(ana.until("screen")["table"]["state"]["hand"]) == 6
    ana.until("screen", lambda screen: screen["table"]["state"]["claim"])  # By the room's clock.
    room.pause()
    assert [(game.rules.name, game.players) for game in room.games] == [("cheat", 3)]
    assert room.players.loc[1, ["name", "connected", "table"]].tolist() == ["Ana", True, 1]
    room.quiz(seed=2)
    assert ana.until("screen", lambda screen: screen["quiz"])["paused"] is False
    room.close()
    assert ana.until("dismissed")["reason"] == "closed"
    assert room.players["connected"].tolist() == [False]
    with pytest.raises(dw.DoubtError, match="closed"):
        room.start()
    with pytest.raises(ConnectionError):
        get(room.url, "/")


def test_the_cell_again_gives_the_same_room_until_it_is_closed(open_room, connect):
    room = open_room("cheat")
    url, ana = room.url, connect(room.url, "Ana")
    assert open_room(coach=True) is room
    assert (room.url, room.folder.name, is_served(ana)) == (url, f"room-{date.today()}", True)
    settings = read_options(room.folder).settings
    assert (settings.rules.name, settings.coach) == ("cheat", True)
    room.close()
    assert open_room().folder.name == f"room-{date.today()}-2"
    again = open_room(folder=room.folder)
    assert (again.url, again.players["name"].tolist()) == (url, ["Ana"])


@pytest.mark.parametrize(
    "given",
    [
        *({"table_size": 1}, {"hand_size": 40}, {"bot": print}, {"coach": "no"}, {"seed": 1.5}),
        *({"turn_seconds": -1}, {"doubt_seconds": "5"}, {"port": 70_000}, {"folder": 3}),
        *({"minutes": 0}, {"server": "http://example.org"}, {"key": "k"}),
        *({"public_url": "example.org"}, {"host": ""}, {"language": "xx"}),
    ],
    ids=str,
)
def test_a_bad_argument_is_named_and_opens_nothing(open_room, tmp_path, given):
    name = next(iter(given))
    with pytest.raises(dw.DoubtError, match=name):
        open_room(**given)
    assert not list(tmp_path.iterdir())


def test_a_port_that_is_taken_is_named(open_room, connect):
    room = open_room(folder="one")
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        for folder in ("one", "two"):
            with pytest.raises(dw.DoubtError, match=f"port {port}"):
                open_room(folder=folder, port=port)
    assert connect(room.url, "Ana").screen
    assert open_room(folder="two").is_open


def test_pyodide_is_told_why_not(monkeypatch):
    room = dw.Room
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(dw.DoubtError, match="in a browser cannot"):
        room(host="127.0.0.1")


def test_it_serves_its_small_page_and_nothing_else(open_room):
    room = open_room()
    sent = {name: get(room.url, path) for name, path in (("html", "/?code=X"), ("js", "/phone.js"))}
    for name, (status, body) in sent.items():
        assert (status, gzip.decompress(body)) == (200, pages.static_file(f"phone.{name}"))
    assert sum(len(body) for _status, body in sent.values()) < 200_000
    assert get(room.board_url, "/board.js")[0] == 200
    assert b'"language": "pt"' in get(room.url, "/words?language=pt-BR")[1]
    for path in (
        "/board",
        "/board.js",
        "/api/board",
        "/api/rooms",
        "/board.html",
        "/room.sqlite",
        "/../room.sqlite",
        "/static/phone.js",
    ):
        assert get(room.url, path)[0] == 404
    assert get(room.url, "/", "POST")[0] == 405


def test_the_board_needs_its_own_port_and_the_teachers_token(open_room, connect):
    room = open_room()
    ana, token = connect(room.url, "Ana"), urlsplit(room.board_url).fragment
    for url, tried in ((room.url, token), (room.board_url, ana.token), (room.board_url, room.code)):
        stranger = connect(url)
        stranger.say(type="hello", token=tried)
        assert stranger.is_closed()
        assert stranger.last("board") is None
    teacher = connect(room.board_url)
    teacher.say(type="hello", token=token)
    teacher.until("board")
    teacher.say(type="start", rounds=0, id="7")
    assert teacher.until("reply") == {"type": "reply", "id": "7"}
    assert teacher.last("board")["board"]["rounds"] == 1
    assert ana.until("screen")["table"]


def test_the_widget_follows_the_room_and_holds_no_token(open_room, connect, monkeypatch):
    room, replies = open_room(), []
    assert room._repr_mimebundle_()["application/vnd.jupyter.widget-view+json"]
    widget = room._board()
    monkeypatch.setattr(widget, "send", lambda reply, buffers: replies.append(reply))
    connect(room.url, "Ana")
    widget._handle_custom_msg({"type": "rename", "player": 1, "name": "Eva", "id": "a"}, [])
    assert replies == [{"type": "reply", "id": "a"}]
    assert widget.state["players"][0]["name"] == "Eva"
    assert urlsplit(room.board_url).fragment not in json.dumps(widget.get_state())


def test_only_the_rooms_own_pages_may_connect(open_room, connect):
    room = open_room(public_url="https://school.example/doubt")
    assert room.url == f"https://school.example/doubt/?code={room.code}"
    local = f"http://127.0.0.1:{read_options(room.folder).port}/"
    assert is_served(connect(local, origin="https://school.example"))
    with pytest.raises(websocket.WebSocketBadStatusException):
        connect(local, origin="https://other.example")


def test_a_bad_frame_costs_that_connection_alone(open_room, connect, caplog):
    room = open_room()
    ana = connect(room.url, "Ana")
    texts = ["{", "[" * 4000, "7", '{"type": []}', '{"type": "table", "key": 1}', "x" * 5000]
    texts += ['{"type": "quiz_guess", "step": 0, "chance": NaN}']
    for number, text in enumerate(texts):
        client = connect(room.url, f"Bad {number}")
        client.socket.send(text)
        assert client.is_closed()
    stranger = connect(room.url)
    stranger.say(type="back")
    flood = connect(room.url, "Flood")
    flood.socket.sock.sendall(websocket.ABNF.create_frame('{"type": "ping"}', 1).format() * 500)
    assert stranger.is_closed()
    assert flood.is_closed()
    assert is_served(ana)
    assert room.players.query("connected")["name"].tolist() == ["Ana"]
    assert not caplog.records


def wait_until_alone(room, nudge):
    for _ in range(500):
        if room.players["connected"].sum() == 1:
            return
        nudge()
        time.sleep(0.005)
    raise AssertionError("The other is still connected.")


def test_a_client_that_stops_reading_is_dropped(open_room, connect):
    room = open_room()
    ana, _deaf = connect(room.url, "Ana"), connect(room.url, "Deaf")
    call = server_of(room).call
    connection = call(lambda live: live.phones.seated[2].connection)
    wait_until_alone(room, lambda: call(lambda _: connection.send({"pad": "x" * 1_000_000})))
    assert is_served(ana)


def test_a_phone_that_falls_silent_is_dropped(open_room, connect):
    room = open_room()
    ana, _asleep = connect(room.url, "Ana"), connect(room.url, "Asleep")

    def beat():
        server = server_of(room)
        server.call(lambda _: [each.heartbeat() for each in list(server.server.shared.sockets)])
        assert is_served(ana)

    wait_until_alone(room, beat)


def test_idle_strangers_make_way_for_players(open_room, connect, monkeypatch):
    monkeypatch.setattr(sockets, "MAX_STRANGERS", 2)
    room = open_room()
    ana, strangers = connect(room.url, "Ana"), [connect(room.url) for _ in range(2)]
    assert all(map(is_served, strangers))
    assert connect(room.url, "Rui").screen
    assert strangers[0].is_closed()
    assert is_served(ana)


def test_wrong_codes_are_answered_ever_more_slowly_and_right_ones_at_once(
    open_room, connect, monkeypatch
):
    waits = []

    async def wait(seconds):
        waits.append(seconds)

    monkeypatch.setattr(limits, "asyncio", SimpleNamespace(sleep=wait))
    room = open_room()

    def guess(times):
        guesser = connect(room.url)
        for _ in range(times):
            guesser.say(type="join", code="é", name="Ana")
            assert guesser.until("refused")["reason"] == "code"

    guess(31)
    assert connect(room.url.lower(), "Ana").screen
    assert (len(waits), waits[0], waits[-1]) == (31, 1, limits.MOST_DELAY)
    guess(30)
    assert connect(room.url, "Rui").screen
    assert waits[61:] == [limits.TURN_SECONDS]


def test_past_the_systems_sockets_a_phone_is_refused_and_the_room_goes_on(
    open_room, connect, monkeypatch
):
    monkeypatch.setattr(limits, "most_sockets", lambda: 9)
    room = open_room()
    for _ in range(10):  # A page that has been sent holds no socket.
        with socket.create_connection(("127.0.0.1", urlsplit(room.url).port)) as browser:
            browser.sendall(b"GET / HTTP/1.1\r\nHost: room\r\n\r\n")
            while browser.recv(10_000):
                pass
    phones = [connect(room.url, name) for name in "ABC"]
    with pytest.raises((websocket.WebSocketException, ConnectionError)):
        connect(room.url, "D")
    room.start()
    assert all(phone.until("screen", lambda screen: screen["table"]) for phone in phones)


def test_on_windows_a_room_takes_fewer_players_than_select_does_sockets(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert limits.most_players() < limits.most_sockets() < 512


def test_a_refusal_shows_no_traceback(open_room):
    with pytest.raises(dw.DoubtError) as refusal:
        open_room().start()
    assert refusal.value._render_traceback_() == ["Nobody has joined yet."]


def test_games_are_copies(open_room, connect):
    room = open_room(table_size=2)
    phones = [connect(room.url, name) for name in ("Ana", "Rui")]
    room.start()
    (game,) = room.games
    game.apply(dw.Play(game.hands[game.actor][:1], "A"))
    assert (sorted(game.names), room.games[0].moves) == (["Ana", "Rui"], 0)
    assert all(map(is_served, phones))


@pytest.mark.parametrize(("hours", "is_same"), [(1, True), (7, False)])
def test_the_default_folder_is_that_of_an_unclosed_room_lately_in_use(
    open_room, hall_in, hours, is_same
):
    yesterday = hall_in("room-2001-01-01")
    yesterday.close()
    then = time.time() - 3600 * hours
    os.utime(yesterday.folder / "room.sqlite", (then, then))
    assert (open_room().folder.name == "room-2001-01-01") == is_same


def test_a_room_closed_from_its_board_gives_way_to_a_new_one(open_room):
    room = open_room()
    room._order("close")
    assert open_room().folder != room.folder
    assert not room.is_open


def test_a_new_link_replaces_the_old_and_its_file_is_private(open_room):
    room = open_room()
    old = room.board_url
    room.replace_board_url()
    assert len(dw.load_results(room.board_url).people) == 0
    with pytest.raises(dw.DoubtError, match="not a room’s board"):
        dw.load_results(old)
    (file,) = room.folder.glob("*link.txt")
    assert file.read_text().strip() == room.board_url
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
    assert (
        urlsplit(room.board_url).fragment.encode() not in (room.folder / "room.sqlite").read_bytes()
    )


def test_where_a_variable_forbids_rooms_it_says_why(monkeypatch):
    monkeypatch.setenv("DOUBT_WIDGET_NO_ROOM", "Not here.")
    for kind in (dw.Room, dw.Rehearsal):
        with pytest.raises(dw.DoubtError, match="Not here"):
            kind(**({"host": "127.0.0.1"} if kind is dw.Room else {}))


def test_each_phone_has_its_own_language(open_room, connect):
    room = open_room(language="pt-PT")
    rui = connect(room.url, "Rui", header=["Accept-Language: fr"])
    ann = connect(room.url, "Ann", header=["Accept-Language: en-GB,pt;q=0.5"])
    assert [phone.last("messages")["messages"]["language"] for phone in (rui, ann)] == ["pt", "en"]
    assert ann.screen["note"] == "You are in. Wait for the teacher to start." != rui.screen["note"]
    room.start()
    headlines = [phone.until("screen")["table"]["state"]["headline"] for phone in (rui, ann)]
    assert [headline.startswith("No claim") for headline in headlines] == [False, True]
    ann.say(type="language", language="pt")
    assert ann.until("messages")["messages"]["language"] == "pt"
    assert not ann.until("screen")["table"]["state"]["headline"].startswith("No claim")
    assert room._board().messages["language"] == "pt"
