import json
import socket
from io import BytesIO
from random import Random
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

import doubt_widget as dw
from doubt_widget.client.api import BoardClient
from doubt_widget.engine import PRESETS
from doubt_widget.room.live_quiz import LAST_STEP, LiveQuiz
from doubt_widget.room.options import Options
from doubt_widget.room.players import is_token_of
from doubt_widget.room.store import read_room
from doubt_widget.server import invitation
from tests.room.helpers import FakeConnection


def test_it_shows_whom_each_table_waits_for(hall):
    phones = hall.join(*"ABCDEFGH")
    hall.start()
    for table in hall.board.shown()["round"]["tables"]:
        (awaited,) = [seat for seat in table["seats"] if seat["awaited"]]
        assert phones[awaited["player"] - 1].table["turn"]
        assert table["status"] == f"Waiting for {awaited['name']}"


def test_x_ray_is_for_one_look_at_one_table(hall):
    phones = hall.join(*"ABCDEFGH")
    hall.start()

    def cards():
        state = hall.board.shown()["enlarged"]["state"]
        return [state["hand"], *(seat["cards"] for seat in state["seats"])]

    assert hall.order("xray", on=True) == "Enlarge a table first."
    hall.order("enlarge", table=1)
    assert not any(cards())
    hall.order("xray", on=True)
    assert all(cards())
    assert not any(phone.tap(type="ping") and phone.table["xray"] for phone in phones)
    for table in (2, 1):
        hall.order("enlarge", table=table)
        assert not any(cards())


def test_hidden_names_are_nowhere_on_it(hall):
    phones = hall.join("Zelda", "Zorro", "Zappa")
    hall.order("hide_names", on=True)
    hall.start()
    hall.order("enlarge", table=1)
    rng, seen = Random(1), []
    while hall.state.is_playing:
        hall.play(phones, rng, most=3)
        seen.append(hall.board.shown())
    hall.order("quiz")
    phones[0].say(type="quiz_guess", step=0, chance=0.3)
    for step in range(LAST_STEP):
        hall.order("next", step=step)
    text = json.dumps([*seen, hall.board.shown()])
    assert not any(name in text for name in ("Zelda", "Zorro", "Zappa"))
    assert phones[1].screen["alias"] == "On the board you are Player 2."


def test_a_double_click_starts_one_round_with_the_choices(hall):
    assert hall.order("start", rounds=0) == "Nobody has joined yet."
    hall.join("Ana")
    choices = hall.board.shown()["choices"] | {"rules": "cheat", "coach": True}
    assert "hand_size" in hall.order("start", rounds=0, choices=choices | {"hand_size": 99})
    for _ in range(2):
        assert hall.order("start", rounds=0, choices=choices) is None
    assert hall.board.shown()["round"]["title"] == "Round 1: Cheat, with the coach"


@pytest.mark.parametrize(
    "message",
    [
        None,
        {},
        {"type": "x"},
        {"type": "lock"},
        {"type": "remove", "player": 9},
        {"type": "start", "choices": {"rules": {"jokers": [1]}}},
        {"type": "start", "choices": {"minutes": 0}},
        {"type": "quiz", "seed": "x"},
        {"type": "plan", "step": "x"},
        {"type": "show", "kind": "guess", "slide": "x"},
        {"type": "configure", "public_url": "javascript:alert(1)"},
    ],
)
def test_a_bad_order_is_refused(hall, message):
    assert hall.ask(message)["error"]


def test_the_quiz_shows_the_class_then_the_coach_then_the_truth(hall):
    ana, rui, _silent = hall.join("Ana", "Rui", "Silent")
    hall.order("quiz", seed="1")
    questions = dw.classroom.Quiz(1).questions
    for chance in (0.9, 0.2):
        ana.say(type="quiz_guess", step=0, chance=chance)
    rui.say(type="quiz_guess", step=0, chance=0.6)
    fields = ("mean", "coach", "textbook", "bluff", "cards")
    for step, known in enumerate((0, 1, 3, 5)):
        for shown in (ana.screen["quiz"], hall.board.shown()["quiz"]):
            assert [name for name in fields if shown[name] is not None] == list(fields[:known])
        for _click in range(2):
            hall.order("next", step=step)
        rui.say(type="quiz_guess", step=min(step + 1, 3), chance=1)  # Too late.
        if step == 0:
            shown = hall.board.shown()["quiz"]
            assert (shown["mean"]["text"], shown["answered"], shown["present"]) == ("40%", 2, 3)
            assert shown["spread"] == [step in (4, 12) for step in range(21)]
    for step in range(4, LAST_STEP):
        hall.order("next", step=step)
    scores = {row["name"]: row for row in hall.board.shown()["quiz"]["scores"]}
    expected = f"{((0.2 - questions[0].bluff) ** 2 + 9 * 0.25) / 10:.3f}"
    assert scores["Ana"]["brier"] == expected
    assert expected in ana.screen["quiz"]["score"]
    assert "Silent" not in scores
    assert ana.screen["quiz"]["place"] == f"Your place: {scores['Ana']['place']} of 2"
    hall.order("end")
    assert ana.screen["quiz"] is None
    assert read_room(hall.folder).quizzes[0].guesses == {(0, 1): 0.2, (0, 2): 0.6}


def test_the_link_names_the_likeliest_address_unless_the_teacher_chooses(hall, monkeypatch):
    cards = {"docker0": "172.17.0.1", "lo": "127.0.0.1", "utun3": "10.8.0.2", "wlan0": "10.0.0.5"}
    bound = {n: [SimpleNamespace(family=socket.AF_INET, address=ip)] for n, ip in cards.items()}
    bound["eth0"] = [SimpleNamespace(family=socket.AF_INET, address="10.9.9.9")]
    stats = {name: SimpleNamespace(isup=name != "eth0") for name in bound}
    monkeypatch.setattr(invitation.psutil, "net_if_addrs", lambda: bound)
    monkeypatch.setattr(invitation.psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(invitation, "default_route_address", lambda: "10.8.0.2")
    assert Options().host == "0.0.0.0"
    hall.state.configure(host=Options().host, port=8765)  # A Hall opens no port.
    hall.board.check_hosting()
    shown = hall.board.shown()["invitation"]
    assert [each["host"] for each in shown["addresses"]] == ["10.0.0.5", "172.17.0.1", "10.8.0.2"]
    assert shown["url"] == f"http://10.0.0.5:8765/?code={shown['code']}"
    assert shown["reach"].startswith("Anyone on this computer’s networks")
    assert hall.order("address", host="example.org")
    hall.order("address", host="10.8.0.2")
    chosen = hall.board.shown()["invitation"]
    assert (chosen["address"], chosen["qr"] != shown["qr"]) == ("10.8.0.2:8765", True)


def test_it_gives_advice_only_while_nobody_gets_through(hall):
    def advice():
        hall.board.check_hosting()
        return hall.board.shown()["invitation"]["advice"]

    assert not advice()
    hall.skip(60)
    assert advice()
    hall.join("Ana")
    assert not advice()


def test_the_default_route_wins_over_a_virtual_machines_network(monkeypatch):
    cards = {"Ethernet 2": "192.168.56.1", "Wi-Fi": "192.168.1.20"}
    bound = {n: [SimpleNamespace(family=socket.AF_INET, address=ip)] for n, ip in cards.items()}
    monkeypatch.setattr(invitation.psutil, "net_if_addrs", lambda: bound)
    stats = dict.fromkeys(cards, SimpleNamespace(isup=True))
    monkeypatch.setattr(invitation.psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(invitation, "default_route_address", lambda: cards["Wi-Fi"])
    assert invitation.addresses("0.0.0.0")[0]["label"] == "192.168.1.20 (Wi-Fi)"


@pytest.mark.parametrize(
    ("variable", "place"),
    [
        ("COLAB_RELEASE_TAG", "Colab"),
        ("JUPYTERHUB_API_URL", "JupyterHub"),
        ("BINDER_LAUNCH_HOST", "Binder"),
        ("WSL_DISTRO_NAME", "WSL"),
    ],
)
def test_where_no_phone_can_reach_it_the_board_says_so_until_it_has_a_tunnel(
    hall, monkeypatch, variable, place
):
    monkeypatch.setenv(variable, "x")
    monkeypatch.setattr(invitation, "default_route_address", lambda: None)
    hall.state.configure(host=Options().host)
    hall.board.check_hosting()
    shown = hall.board.shown()["invitation"]
    assert (shown["is_unreachable"], place in shown["reach"]) == (True, True)
    assert "server=" in shown["advice"][0]
    hall.order("configure", public_url=" https://a.example ")
    shown = hall.board.shown()["invitation"]
    assert (shown["is_unreachable"], shown["url"]) == (
        False,
        f"https://a.example/?code={shown['code']}",
    )


def test_every_score_of_the_quiz_comes_out_from_the_screen(hall):
    phones, rng = hall.join("Ana", "Rui", "Eva"), Random(1)
    hall.order("quiz", choices={"rules": "cheat"})
    phones[0].say(type="quiz_guess", step=0, chance=0.95)
    for step in range(LAST_STEP):
        for phone in rng.sample(phones, rng.randint(0, 3) * bool(step)):
            phone.say(type="quiz_guess", step=step, chance=rng.randint(0, 20) / 20)
        hall.order("next", step=step)
        if step == 0:
            assert hall.board.shown()["quiz"]["spread"][19:] == [1, 0]
    quiz = hall.board.shown()["quiz"]
    assert quiz["about"].startswith("Cheat, quiz ")
    scores = {row["name"]: float(row["brier"]) for row in quiz["scores"]}
    for name, column in (("The class's mean guess", "mean"), ("The coach", "coach")):
        shown = [
            int((claim[column] or {"text": "50%"})["text"][:-1]) / 100 for claim in quiz["claims"]
        ]
        gaps = [(x - c["bluff"]) ** 2 for x, c in zip(shown, quiz["claims"], strict=True)]
        assert scores[name] == pytest.approx(sum(gaps) / 10, abs=0.0005)


def test_each_class_and_each_quiz_has_a_fresh_seed(hall_in):
    halls = [hall_in(str(seed), seed=seed) for seed in range(2)]
    for hall in halls:
        for order in ("quiz", "quiz", "end", "quiz"):
            hall.order(order)
    seeds = [quiz.seed for hall in halls for quiz in hall.state.quizzes]
    assert len(seeds) == len(set(seeds)) == 4


def test_the_quiz_goes_back_but_takes_no_guess_from_one_who_has_seen_more(hall):
    ana, rui, eva = hall.join("Ana", "Rui", "Eva")
    hall.order("quiz")
    ana.say(type="quiz_guess", step=0, chance=0.2)
    hall.order("next", step=0)
    hall.order("previous", step=1)
    assert [phone.screen["quiz"]["open"] for phone in (ana, rui)] == [False, True]
    for phone in (ana, rui):
        phone.say(type="quiz_guess", step=0, chance=0.9)
    for order, step in (("next", 0), ("next", 1), ("previous", 2), ("previous", 1)):
        hall.order(order, step=step)
    eva.say(type="quiz_guess", step=0, chance=0.9)
    assert hall.state.quiz.guesses == {(0, 1): 0.2, (0, 2): 0.9}


def test_the_scores_can_be_shown_again_and_no_old_game_comes_back(hall):
    phones = hall.join("Ana", "Rui")
    hall.start(table_size=2, hand_size=1)
    hall.play(phones, Random(1))
    hall.order("quiz")
    for step in range(LAST_STEP + 2):
        hall.order("next", step=min(step, LAST_STEP))
    scores = hall.board.shown()["quiz"]["scores"]
    hall.order("end")
    assert phones[0].table is phones[0].screen["quiz"] is None
    hall.order("scores")
    assert hall.board.shown()["quiz"]["scores"] == scores


def test_a_new_link_cuts_off_the_other_boards(hall):
    other = FakeConnection()
    hall.board.watch(other)
    token = hall.ask({"type": "new_link"})["token"]
    assert (other.is_closed, token in json.dumps(other.frames)) == (True, False)
    assert is_token_of(token, read_room(hall.folder).options.token_hash)


def test_it_warns_of_an_endless_game_and_offers_a_rule_that_mends_it(hall_in):
    hall = hall_in(rules=PRESETS["cheat"].with_house_rules("forty_cards"))
    hall.join("Ana")
    assert hall.board.shown()["endless"] is None
    choices = hall.board.shown()["choices"] | {"table_size": 2, "hand_size": None}
    hall.order("choose", choices=choices)
    warning = hall.board.shown()["endless"]
    assert "never ends" in warning["text"]
    hall.order("choose", choices=choices | {"rules": warning["rules"]})
    board = hall.board.shown()
    assert board["endless"] is None
    assert len({game["title"] for game in board["presets"]}) == len(PRESETS) + 2
    hall.order("start", choices=board["choices"] | {"minutes": 3})
    rules = hall.state.round.settings.rules
    assert (rules.leader, len(rules.pack(2).ranks)) == ("taker", 10)


@pytest.mark.parametrize("pasted", ["a.example", " https://a.example/\n", "https://a.example"])
def test_a_tunnels_address_is_taken_as_it_is_pasted(hall, pasted):
    assert hall.order("configure", public_url=pasted) is None
    assert hall.board.shown()["invitation"]["public_url"] == "https://a.example/"


def test_a_private_link_that_is_pasted_as_a_tunnel_is_not_repeated(hall):
    error = hall.order("configure", public_url="http://127.0.0.1:1/board#secret")
    assert error == "Give the tunnel’s address alone, such as https://example.org/doubt/."


def test_a_notebook_follows_a_link_that_the_boards_page_has_replaced(open_room):
    room = open_room()
    token = BoardClient(room.board_url).order("new_link")["token"]
    assert room.board_url.endswith(f"#{token}")
    assert room.players.empty


def test_the_widget_fetches_files_before_and_after_python_closes_the_room(
    open_room, connect, monkeypatch
):
    room, sent = open_room(), []
    connect(room.url, "Zelda")
    widget = room._board()
    monkeypatch.setattr(widget, "send", lambda reply, buffers: sent.append((reply, buffers)))

    def ask(**message):
        widget._handle_custom_msg({"id": "a", **message}, [])
        return sent[-1]

    def has_name(names):
        (workbook,) = ask(type="file", name="data.xlsx", names=names)[1]
        with ZipFile(BytesIO(workbook)) as parts:
            return any(b"Zelda" in parts.read(part) for part in parts.namelist())

    for _state in ("open", "closed"):
        assert (has_name(True), has_name(False)) == (True, False)
        assert ask(type="file", name="room.sqlite", names=True)[1][0].startswith(b"SQLite")
        assert ask(type="file", name="../order", names=True)[0]["error"]
        assert "token" not in ask(type="new_link")[0]
        room.close()
    assert ask(type="lock", on=True)[0]["error"] == "This room has closed."


def test_a_quizs_mean_is_rounded_as_on_paper():
    quiz = LiveQuiz(1, 1, dw.Rules(), step=1, reached=1, guesses={(0, 1): 0.2, (0, 2): 0.95})
    assert quiz.on_phone(1)["mean"]["text"] == "58%"
