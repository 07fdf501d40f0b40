import gc
from random import Random
from weakref import ref

import pytest

import doubt_widget as dw
from benchmarks.room_clients import choose
from doubt_widget.match.timed_match import BEGINNERS_SECONDS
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
        tables = draw(people, size, Random(count))
        assert sorted(p for table in tables for p in table if p) == people
        assert {len(table) for table in tables} == {size}
        assert (len(tables) - 1) * size < count
        bots = [table.count(None) for table in tables]
        assert max(bots) - min(bots) <= 1


def test_a_seed_repeats_the_rounds_and_each_round_is_new(hall_in):
    def two_rounds(hall):
        phones = hall.join(*"ABCDEFGH")
        for _ in range(2):
            hall.start()
            yield [(phone.screen["table"]["number"], phone.table["hand"]) for phone in phones]

    first, second = two_rounds(hall_in("one"))
    assert [first, second] == list(two_rounds(hall_in("two")))
    assert [table for table, _hand in first] != [table for table, _hand in second]


def test_wins_add_up(hall):
    phones, won = hall.join("Ana", "Rui"), []
    for number in range(3):
        hall.start(table_size=2)
        hall.play(phones, Random(number))
        won.append(phones[0].table["result"]["you"])
    assert [phone.screen["wins"] for phone in phones] == [sum(won), 3 - sum(won)]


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
    match = hall.tables[0].match
    assert until_asked(hall, phones, "play").table["seconds_left"] == 200 + BEGINNERS_SECONDS
    hall.skip(199 + BEGINNERS_SECONDS)
    assert match.decisions == []
    hall.skip(61 + BEGINNERS_SECONDS)
    made = [(decision.kind, decision.by) for decision in match.decisions]
    assert made == [("play", "stand_in"), *[("believe", "timeout")] * 3]


def test_a_player_who_has_gone_slows_nobody_and_gets_the_seat_back(hall):
    phones = hall.join(*"ABCD")
    hall.start(turn_seconds=0, doubt_seconds=0)
    gone, game = until_asked(hall, phones, "play"), hall.tables[0].match.game
    gone.drop()
    hall.skip(1)
    assert game.plays == 0  # It may only be reloading.
    hall.skip(4)
    assert game.plays == 1
    back = hall.rejoin(gone.token)
    assert back.table["seat"] == gone.table["seat"]
    assert hall.tables[0].match.absent == set()


def test_a_phone_that_misses_two_turns_is_not_waited_for(hall):
    (ana,) = hall.join("Ana")
    hall.start(hand_size=None)
    for _ in range(100):
        if not ana.screen["away"]:
            hall.skip(5)
    match = hall.tables[0].match
    assert match.absent == {ana.table["seat"]}
    assert sum(decision.kind in ("play", "pass") for decision in match.decisions) in (2, 3)
    assert ana.say(type="back")["away"] is False
    assert match.absent == set()


def test_a_stand_ins_win_is_nobodys(hall):
    hall.join("Ana", "Rui")
    hall.start(table_size=2)
    hall.skip(3000)
    assert hall.tables[0].match.is_over
    assert hall.state.roster.wins.total() == 0
    assert hall.board.shown()["round"]["tables"][0]["status"].startswith("A stand-in wins for")


def test_a_pause_stops_clocks_and_moves(hall):
    phones = hall.join(*"ABCD")
    hall.start()
    phone = until_asked(hall, phones, "play")
    move = choose(phone.table, Random(1))
    hall.order("pause")
    hall.skip(1000)
    assert phone.tap(**move)["error"]
    assert (phone.screen["paused"], hall.tables[0].match.game.plays) == (True, 0)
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
    assert read_room(hall.folder).rounds[0].games[0].saved().game.plays == 0


def test_a_review_is_left_to_a_worker(hall):
    phones = hall.join("Ana", "Rui")
    hall.start(table_size=2, hand_size=2)
    hall.play(phones, Random(1))
    ana, game = phones[0], hall.tables[0].match.game
    expected = dw.review(game, ana.table["seat"]).summary()
    ana.tap(type="review")
    ana.tap(type="grade")
    assert ana.table["review"]["done"] == 0
    hall.work()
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
    game = hall.tables[0].match.game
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
    assert hall.state.roster.wins.total() == 1
    assert hall.board.shown()["round"]["tables"][0]["status"].endswith("wins")


def test_the_rounds_clock_leaves_out_pauses(hall):
    hall.join("Ana", "Rui")
    hall.start()
    state = hall.state
    for is_paused, seconds in (False, 2), (True, 90), (False, 1):
        state.pause(is_paused)
        hall.skip(seconds)
    assert state.round.seconds == 3


def test_a_phone_is_told_of_a_short_deal_and_offered_no_curtain(hall):
    phone, _other = hall.join("Ana", "Rui")
    hall.start(hand_size=3)
    told = " ".join(section["text"] for section in phone.table["rules"]["help"])
    assert "Only part of the pack is dealt" in told
    assert "If nobody does" in told
    assert not phone.table["can"]["share"]


def test_a_hint_is_left_to_a_worker_and_only_for_its_own_decision(hall):
    phones = hall.join(*"ABCD")
    hall.start(coach=True)
    phone = until_asked(hall, phones, "play")
    assert [phone.tap(type="hint") for _tap in range(2)] == [{"id": ""}] * 2
    assert (phone.table["hint"], len(hall.jobs)) == (None, 1)
    hall.work()
    view = hall.tables[0].match.game.view(phone.table["seat"])
    assert phone.table["hint"]["text"] == dw.bots.hint(view).move
    phone.tap(**choose(phone.table, Random(1)))
    asked = next(each for each in phones if each.table["turn"])
    asked.tap(type="hint")
    asked.tap(type="believe")
    hall.work()
    assert asked.table["hint"] is None


def test_tables_are_made_of_those_who_are_connected(hall):
    phones = hall.join(*(f"S{number}" for number in range(16)))
    for phone in phones[4:]:
        phone.drop()
    hall.start()
    assert [sorted(table.seats) for table in hall.tables] == [[1, 2, 3, 4]]
    for phone in phones[:4]:
        phone.drop()
    assert "wake" in hall.order("start")


def test_a_table_waits_while_none_of_its_people_is_connected(hall):
    (ana,) = hall.join("Ana")
    hall.start()
    ana.drop()
    hall.skip(600)
    assert hall.tables[0].match.game.moves == 0
    assert hall.rejoin(ana.token).table["hand"] == ana.table["hand"]


def test_latecomers_and_sleepers_get_a_table_of_their_own_within_20_seconds(hall):
    _ana, asleep = hall.join("Ana", "Asleep")
    asleep.drop()
    hall.start(turn_seconds=0, doubt_seconds=0)
    (late,) = hall.join("Late")
    assert "in a few seconds" in late.screen["note"]
    hall.skip(10)
    woken = hall.rejoin(asleep.token)
    hall.skip(6)
    assert [phone.screen["table"]["number"] for phone in (late, woken)] == [2, 2]
    assert [seat["human"] for seat in late.table["seats"]].count(False) == 2
    (later,) = hall.join("Later")
    hall.order("end")
    assert later.screen["note"] == "You are in. Wait for the teacher to start."


def test_a_round_with_a_length_deals_again_and_ends_by_itself(hall):
    phones = hall.join("Ana", "Rui")
    hall.start(table_size=2, hand_size=2, minutes=2, turn_seconds=0, doubt_seconds=0)
    assert (
        phones[0].screen["round_seconds_left"] == hall.board.shown()["round"]["seconds_left"] == 120
    )
    while not phones[0].table["finished"]:
        hall.play(phones, Random(1), most=1)
    hall.skip(9)
    assert phones[0].screen["note"] == "A new game starts in a moment"
    hall.skip(1)
    assert [len(phone.table["hand"]) for phone in phones] == [2, 2]
    leader = until_asked(hall, phones, "play")
    leader.tap(type="play", cards=leader.table["hand"][:1], rank="A")
    hall.skip(hall.state.round.seconds_left)
    ahead = f"No winner. Ahead with 1 card left: {leader.screen['name']}"
    assert hall.board.shown()["round"]["tables"][0]["status"] == f"Ahead: {leader.screen['name']}"
    assert phones[0].screen["note"] == f"The round is over. {ahead}."
    (played,) = read_room(hall.folder).rounds
    assert (played.ended, played.seconds) == (True, 120)
    assert [(game.table, bool(game.winner)) for game in played.games] == [(1, True), (1, False)]


def test_half_of_each_table_has_the_coach_for_the_whole_round(hall):
    phones = hall.join(*(f"S{number}" for number in range(11)))
    coached_sets, odd_tables = set(), set()
    for _round in range(12):
        hall.start(coach="half", hand_size=1, minutes=3)
        coached = [phone.table["coach"] is not None for phone in phones]
        coached_sets.add(tuple(coached))
        assert [len(table.stored.coached) for table in hall.tables[:2]] == [2, 2]
        odd_tables.add(len(hall.tables[2].stored.coached))
    assert (len(coached_sets) > 9, odd_tables) == (True, {1, 2})
    while len(read_room(hall.folder).rounds[-1].games) < 5:
        hall.play(phones, Random(1), most=10)
    assert [phone.table["coach"] is not None for phone in phones] == coached
    plain = phones[coached.index(False)]
    assert plain.tap(type="hint")["error"] == "The coach is off at this table."


def test_a_first_place_is_a_win_even_if_the_round_is_then_ended(hall):
    phones = hall.join("Ana", "Rui", "Eva")
    hall.start(rules="dubito", table_size=3, hand_size=2)
    game, rng = hall.tables[0].match.game, Random(1)
    while not game.places:
        hall.play(phones, rng, most=1)
    assert game.winner is None
    hall.order("end")
    first = hall.tables[0].stored.players[game.places[0]]
    assert read_room(hall.folder).wins() == hall.state.roster.wins == {first: 1}


def test_closing_ends_the_round(hall):
    hall.join("Ana")
    hall.start()
    hall.order("close")
    assert read_room(hall.folder).rounds[0].ended
    assert hall.order("start") == "This room has closed."


def test_an_ended_rounds_games_are_freed_without_a_garbage_collection(hall, request):
    request.addfinalizer(gc.enable)
    gc.disable()
    phones = hall.join(*"ABCD")
    hall.start(rules="cheat", coach=True)
    hall.play(phones, Random(1), most=12)
    held = [ref(hall.tables[0]), ref(hall.tables[0].match), ref(hall.tables[0].match.game)]
    hall.start()
    assert [each() for each in held] == [None] * 3
