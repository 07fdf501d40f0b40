import asyncio
from random import Random

import pytest

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget.room.store import read_room
from doubt_widget.room.tables import draw


def until_asked(hall, phones, kind):
    """Plays on until some phone has such a decision, and only such, and returns that phone."""
    rng = Random(1)
    for _ in range(200):
        for phone in phones:
            turn = phone.table["turn"]
            if turn and [name for name in turn if turn[name]] == [kind]:
                return phone
        hall.play(phones, rng, most=1)
    raise AssertionError(f"Nobody was asked to {kind}.")


@pytest.mark.parametrize("size", [2, 4, 7])
def test_tables_are_as_few_and_as_even_as_can_be(size):
    for count in range(1, 40):
        people = list(range(1, count + 1))
        present, absent = people[count // 3 :], people[: count // 3]
        tables = draw(present, absent, size, Random(count))
        assert sorted(p for table in tables for p in table if p) == people
        assert {len(table) for table in tables} == {size}
        assert (len(tables) - 1) * size < count
        for group in (people, present):
            counts = [len(set(table) & set(group)) for table in tables]
            assert max(counts) - min(counts) <= 1


def test_a_seed_repeats_the_rounds_and_each_round_is_new(hall_in):
    def two_rounds(hall):
        phones = hall.join(*"ABCDEFGH")
        for _ in range(2):
            hall.start()
            yield [(phone.screen["table"]["number"], phone.table["hand"]) for phone in phones]

    first, second = two_rounds(hall_in("one"))
    assert [first, second] == list(two_rounds(hall_in("two")))
    assert [table for table, _hand in first] != [table for table, _hand in second]


def test_wins_add_up_and_a_latecomer_gets_the_next_round(hall):
    phones, won = hall.join("Ana", "Rui"), []
    for number in range(3):
        hall.start(table_size=2)
        hall.play(phones, Random(number))
        won.append(phones[0].table["result"]["you"])
    assert [phone.screen["wins"] for phone in phones] == [sum(won), 3 - sum(won)]
    hall.start()
    (late,) = hall.join("Late")
    assert (late.table, "next one" in late.screen["note"]) == (None, True)
    hall.start()
    assert len(late.table["hand"]) == 5


def test_a_round_has_settings_of_its_own(hall):
    (ana,) = hall.join("Ana")
    hall.start(rules="cheat", coach=True, guess_first=True)
    assert ana.table["coach"]
    assert ana.table["guess"]
    assert ana.screen["table"]["settings"]["countdown"] == 15
    hall.start()
    assert (ana.table["coach"], ana.table["guess"]) == (None, None)
    assert [r.settings.rules.name for r in read_room(hall.folder).rounds] == ["cheat", "desconfia"]


def test_out_of_time_a_stand_in_plays_and_a_claim_is_believed(hall):
    phones = hall.join(*"ABCD")
    hall.start(rules="cheat", turn_seconds=200, doubt_seconds=60)
    match = hall.state.tables[0].match
    assert 190 < until_asked(hall, phones, "play").table["seconds_left"] <= 200
    hall.skip(190)
    assert match.decisions == []
    hall.skip(71)
    made = [(decision.kind, decision.by) for decision in match.decisions]
    assert made == [("play", "stand_in"), *[("believe", "timeout")] * 3]


def test_a_player_who_has_gone_slows_nobody_and_gets_the_seat_back(hall):
    phones = hall.join(*"ABCD")
    hall.start(turn_seconds=0, doubt_seconds=0)
    gone, game = until_asked(hall, phones, "play"), hall.state.tables[0].match.game
    gone.phone.leave()
    hall.skip(1)
    assert game.plays == 0  # It may only be reloading.
    hall.skip(4)
    assert game.plays == 1
    back = hall.rejoin(gone.token)
    assert back.table["seat"] == gone.table["seat"]
    assert hall.state.tables[0].match.absent == set()


def test_a_phone_that_misses_two_turns_is_not_waited_for(hall):
    (ana,) = hall.join("Ana")
    hall.start(hand_size=None)
    for _ in range(100):
        if not ana.screen["away"]:
            hall.skip(5)
    match = hall.state.tables[0].match
    assert match.absent == {ana.table["seat"]}
    assert sum(decision.kind in ("play", "pass") for decision in match.decisions) in (2, 3)
    assert ana.say(type="back")["away"] is False
    assert match.absent == set()


def test_a_stand_ins_win_is_nobodys(hall):
    for phone in hall.join("Ana", "Rui"):
        phone.phone.leave()
    hall.start(table_size=2)
    hall.skip(3000)
    assert hall.state.tables[0].match.is_over
    assert hall.state.wins.total() == 0
    assert hall.board.shown()["round"]["tables"][0]["status"].startswith("A stand-in wins for")


def test_a_pause_stops_clocks_and_moves(hall):
    phones = hall.join(*"ABCD")
    hall.start()
    phone = until_asked(hall, phones, "play")
    move = choose(phone.table, Random(1))
    hall.order("pause")
    hall.skip(1000)
    assert phone.tap(**move)["error"]
    assert (phone.screen["paused"], hall.state.tables[0].match.game.plays) == (True, 0)
    hall.order("resume")
    assert phone.table["seconds_left"] > 15
    assert phone.tap(**choose(phone.table, Random(1))) == {"id": ""}


def test_an_ended_round_takes_no_more_moves(hall):
    phones = hall.join(*"ABCD")
    hall.start()
    phone = until_asked(hall, phones, "play")
    frame = phone.table_frame(**choose(phone.table, Random(1)))
    hall.order("end")
    hall.skip(1000)
    assert (phone.table, phone.say(**frame)["reply"]["stale"]) == (None, True)
    hall.start()
    assert phone.say(**frame)["reply"]["stale"]
    assert read_room(hall.folder).rounds[0].tables[0].saved().game.plays == 0


def test_a_review_is_graded_in_another_process(hall, monkeypatch):
    phones = hall.join("Ana", "Rui")
    hall.start(table_size=2, hand_size=2)
    hall.play(phones, Random(1))
    ana, game = phones[0], hall.state.tables[0].match.game
    expected = dw.review(game, ana.table["seat"]).summary()
    monkeypatch.setattr("doubt_widget.match.review.grades", None)
    ana.tap(type="review")
    ana.tap(type="grade")
    hall.loop.run_until_complete(asyncio.gather(*asyncio.all_tasks(hall.loop)))
    assert ana.table["review"]["summary"] == expected


def test_the_coachs_working_is_sent_only_where_it_is_seen(hall):
    phones = hall.join(*"ABCD")
    hall.start(rules="cheat", coach=True)
    phone = until_asked(hall, phones, "doubt")
    whole = phone.table["coach"]["claim"]
    phone.say(type="working", wanted=False)
    brief = phone.table["coach"]["claim"]
    assert (brief["bluff"], brief["doubt"], brief["steps"]) == (whole["bluff"], whole["doubt"], [])
    phone.say(type="working", wanted=True)
    assert whole["steps"]
    assert phone.table["coach"]["claim"] == whole


def test_a_game_for_places_goes_on_and_only_the_first_out_wins(hall):
    phones = hall.join("Ana", "Rui", "Eva")
    hall.start(rules="verish", table_size=3, hand_size=2)
    game = hall.state.tables[0].match.game
    hall.play(phones, Random(1))
    assert len(game.places) == 3
    wins = {phone.table["seat"]: phone.screen["wins"] for phone in phones}
    assert [wins[seat] for seat in game.places] == [1, 0, 0]
    assert read_room(hall.folder).rounds[0].settings.rules == game.rules


def test_a_game_that_is_over_at_the_deal_is_a_finished_table(hall):
    phones = hall.join("Ana", "Rui")
    rules = dw.Rules(deck_ranks="A K", deck_suits="CD", jokers=0, discard_sets=True)
    for _ in range(10):
        hall.start(rules=rules, table_size=2, hand_size=None)
        if not hall.state.is_playing:
            break
    assert all(phone.table["finished"] for phone in phones)
    assert hall.state.wins.total() == 1
    assert hall.board.shown()["round"]["tables"][0]["status"].endswith("wins")


def test_the_rounds_clock_leaves_out_pauses(hall):
    hall.join("Ana", "Rui")
    hall.start()
    state = hall.state
    for is_paused, seconds in (False, 2), (True, 90), (False, 1):
        state.pause(is_paused)
        state.clock_ahead += seconds
    assert 3 <= state.round_seconds < 90


def test_a_phone_is_told_of_a_short_deal_and_offered_no_curtain(hall):
    phone, _other = hall.join("Ana", "Rui")
    hall.start(hand_size=3)
    told = " ".join(section["text"] for section in phone.table["rules"]["help"])
    assert "Only part of the pack is dealt" in told
    assert "If nobody does" in told
    assert not phone.table["can"]["share"]
