"""What a player's connection is sent, and may do, over every frame of random games."""

import json
import re
from itertools import product
from random import Random

import pytest

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget.engine import PRESETS, Revealed
from doubt_widget.match.record import encode
from doubt_widget.match.typed_json import intent_types
from doubt_widget.room import board_protocol
from doubt_widget.room.store import read_room

SUITS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C"}
CARD = re.compile(r'"(10|[2-9AJQK])([SHDC])"|(10|[2-9AJQK])([♠♥♦♣])')
RULES = [*PRESETS.values(), dw.Rules(count_lies=True, doubters="together", decks=1)]


def cards_in(frame):
    found = CARD.findall(json.dumps(frame, ensure_ascii=False))
    return {rank + suit or named + SUITS[sign] for rank, suit, named, sign in found}


def mischief(phone, rng):
    state = phone.table
    other = (state["seat"] + rng.randint(1, 3)) % 4
    return rng.choice(
        [
            *({"type": kind} for kind in ("undo", "download", "review", "step", "new_game")),
            *({"type": kind, "seat": other} for kind in ("view_from", "unveil", "review")),
            *({"type": kind, "seats": [other]} for kind in ("doubt", "believe")),
            {"type": "xray", "on": True},
            {"type": "play_on"},
            {"type": "replace", "seat": other, "player": "human"},
        ]
    )


@pytest.mark.parametrize(("number", "rules"), list(enumerate(RULES)))
def test_no_frame_has_a_hidden_card_or_a_secret(hall_in, number, rules):
    rng, is_helped = Random(number), bool(number % 2)
    hall = hall_in(seed=10**20 + number, rules=rules, coach=is_helped, guess_first=is_helped)
    phones = hall.join("Ana", "Rui", "Eva")
    hall.start()
    hall.order("enlarge", table=1)
    table = hall.tables[0]
    game, held = table.match.game, [set() for _ in range(4)]

    def note_hands(events=()):
        for seat, hand in enumerate(game.hands):
            held[seat].update(map(str, hand))

    def revealed():
        turned = (card for e in game.events if isinstance(e, Revealed) for card in e.cards)
        return set(map(str, [*turned, *game.discarded]))

    def check(frame, seat):
        assert table.match.is_over or cards_in(frame) <= held[seat] | revealed()

    note_hands()
    game.watch(note_hands)
    for phone in phones:
        assert cards_in(phone.screen) == held[phone.table["seat"]] - {"JK"}
        phone.on_frame = lambda frame, seat=phone.table["seat"]: check(frame, seat)
    for _ in range(30 if is_helped else 60):
        if table.match.is_over:
            break
        phone, record = rng.choice(phones), encode(table.match)
        assert phone.tap(**mischief(phone, rng)).get("error")
        assert phone.tap(type="seek", move=rng.randint(0, game.moves))["error"]
        assert encode(table.match) == record
        assert cards_in(hall.board.shown()) <= revealed()
        hall.play(phones, rng, most=1)
    assert game.plays > 3
    hall.play(phones, rng, most=10)
    for phone in phones:
        phone.on_frame = lambda frame: None
    hall.start(table_size=3, hand_size=1)  # A game that soon ends, and so shows all its cards.
    hall.play(phones, rng)
    assert phones[0].table["finished"]
    options = hall.state.options
    secrets = [
        str(options.seed),
        str(game.seed),
        str(hall.tables[0].match.game.seed),
        hall.ask({"type": "new_link"})["token"],
    ]
    for phone in phones:
        assert phone.tap(type="download")["error"]
        tokens = [other.token for other in phones if other is not phone]
        sent = json.dumps(phone.frames)
        assert not any(secret in sent for secret in secrets + tokens)
    assert not any(secret in json.dumps(hall.board.shown()) for secret in secrets)


@pytest.mark.parametrize(
    ("doubters", "answer"), list(product(["anyone", "together"], ["doubt", "believe"]))
)
def test_an_answer_or_a_guess_sends_the_others_nothing(hall, doubters, answer):
    phones = hall.join(*"ABCD")
    hall.start(rules=dw.Rules(doubters=doubters), guess_first=True, coach=True)
    hall.play(phones, Random(1), most=1)
    *asked, _last = [phone for phone in phones if phone.table["guess"]["asking"]]
    assert len(asked) == 2
    for phone in asked:
        others = [other for other in phones if other is not phone]
        before = [other.table | {"seconds_left": 0} for other in others]
        counts = [len(other.frames) for other in others]
        assert "error" not in phone.tap(type="guess", chance=0.37)
        assert "error" not in phone.tap(type=answer)
        assert [len(other.frames) for other in others] == counts
        for other in others:
            other.tap(type="ping")
        assert [other.table | {"seconds_left": 0} for other in others] == before


@pytest.mark.parametrize("kind", sorted(intent_types(board_protocol.BoardIntent).keys() - {"ping"}))
def test_a_phone_cannot_give_the_teachers_orders(hall, kind):
    (ana,) = hall.join("Ana")
    with pytest.raises(dw.DoubtError, match="type is unknown"):
        ana.say(type=kind, on=True, player=1, rounds=0)


def test_every_move_is_stored_before_a_screen_shows_it(hall):
    phones = hall.join("Ana", "Rui")
    hall.start(rules="cheat", guess_first=True)
    match, checked = hall.tables[0].match, []

    def check(frame):
        checked.append(read_room(hall.folder).rounds[0].games[0].record == encode(match))

    for phone in phones:
        phone.on_frame = check
    hall.play(phones, Random(1), most=25)
    assert len(checked) > 20
    assert all(checked)


def test_a_move_that_cannot_be_stored_is_never_shown(hall):
    phones = hall.join(*"ABCD")
    hall.start()
    phone = next(phone for phone in phones if phone.table["turn"])
    database = hall.state.store._database
    database.execute("PRAGMA query_only = ON")
    phone.tap(**choose(phone.table, Random(1)))
    assert not any(frame["table"]["state"]["claim"] for p in phones for frame in screens(p))
    assert phone.screen["paused"]
    assert "Cannot write to the room" in hall.board.shown()["warning"]
    assert "cannot save" in phone.last("reply")["reply"]["error"]
    database.execute("PRAGMA query_only = OFF")
    hall.order("resume")
    phone.tap(**choose(phone.table, Random(1)))
    assert all(other.table["claim"] for other in phones)
    assert hall.board.shown()["warning"] is None


def test_a_full_disk_in_the_quiz_is_explained_until_it_is_over(hall):
    (ana,) = hall.join("Ana")
    hall.order("quiz")
    hall.state.store._database.execute("PRAGMA query_only = ON")
    ana.say(type="quiz_guess", step=0, chance=0.3)
    (late,) = hall.join("Late")
    assert "cannot save" in hall.order("next", step=0)
    hall.skip(5)
    assert (ana.is_closed, ana.screen["quiz"]["yours"], ana.screen["quiz"]["step"]) == (
        False,
        None,
        0,
    )
    assert "cannot save" in ana.screen["trouble"]
    assert (late.frames[-1]["reason"], late.last("joined"), late.screen) == ("trouble", None, None)
    hall.state.store._database.execute("PRAGMA query_only = OFF")
    hall.skip(2)
    assert hall.board.shown()["warning"] is ana.screen["trouble"] is None
    assert ana.say(type="quiz_guess", step=0, chance=0.3)["quiz"]["yours"]["text"] == "30%"
    assert late.say(type="join", code="", name="Late")["name"] == "Late"


def screens(phone):
    return [frame for frame in phone.frames if frame.get("table")]
