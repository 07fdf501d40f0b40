import pytest

import doubt_widget as dw
from tests.table.helpers import (
    BELIEVERS,
    believer,
    claimed_by,
    click_through,
    do,
    doubter,
    send,
    table_of,
)


def kinds(table):
    return [event.kind for event in table.game.events if event.kind != "dealt"]


def test_the_default_table_is_desconfia_against_three_counters():
    table = dw.Table()
    assert table.game.rules == dw.Rules()
    assert table.game.names == ("You", "West", "North", "East")
    assert table.seats == ("human", "counter", "counter", "counter")
    assert table.view == table.game.view(0)
    assert table.state["hand"] == [str(card) for card in table.view.hand]
    assert table.odds is None


@pytest.mark.parametrize("rules", ["desconfia", "cheat", "one_card"])
def test_a_game_can_be_played_to_its_end_from_the_screen(rules):
    table = click_through(dw.Table(rules, seed=1, hand_size=6))
    winner = table.game.winner
    assert winner is not None
    name = table.game.names[winner]
    assert table.state["result"]["text"] == ("You win!" if winner == 0 else f"{name} wins!")
    assert table.state["turn"] is table.state["step"] is None


def test_a_seed_repeats_the_bots_and_the_next_game_too():
    first, second = (dw.Table(seats=["random", "bluffer", "counter"], seed=5) for _ in range(2))
    deal = first.game.hands
    for table in (first, second):
        table.new_game()
        assert table.game.hands != deal
        table.run()
    assert first.game.events == second.game.events


def test_a_seed_varies_the_bots_in_a_game_that_is_handed_over():
    def played(seed):
        table = dw.Table(game=dw.Game(seed=1), seats=["random"] * 4, seed=seed)
        for _ in range(10):
            table.step()
        return table.game.actions

    assert played(1) == played(1) != played(2)


def test_a_bot_that_moves_first_waits_for_start():
    table = table_of(BELIEVERS, position={"turn": 1})
    assert table.state["intro"]["waiting"]
    assert len(table.state["intro"]["goal"]) == 3
    assert table.state["step"] is None
    do(table, "step")
    assert kinds(table) == []
    do(table, "start")
    assert table.state["intro"] is None
    do(table, "step")
    assert table.state["headline"] == "West claims one Ace"


def test_a_position_with_a_pile_needs_no_introduction():
    assert table_of(BELIEVERS, position=claimed_by(3)).state["intro"] is None
    assert table_of(BELIEVERS, position=claimed_by(1)).state["intro"]["waiting"]


def test_the_switch_changes_the_game_only_before_the_first_move():
    table = dw.Table(seed=2, players=3)
    do(table, "preset", key="cheat")
    assert (table.game.rules.name, table.game.players) == ("cheat", 3)
    assert [p["key"] for p in table.state["intro"]["presets"] if p["chosen"]] == ["cheat"]
    assert table.state["headline"] == "No claim yet. You must claim Aces."
    table.act(dw.Play(table.view.hand[:1]))
    assert "has begun" in send(table, "preset", key="desconfia")["error"]


def test_the_switch_is_not_offered_where_it_would_drop_house_rules():
    assert dw.Table(dw.Rules.preset("cheat", passing=True)).state["intro"]["presets"] == []


def test_a_lie_about_the_count_is_explained():
    table = table_of(BELIEVERS, dw.Rules(count_lies=True), position={"turn": 3})
    table.game.apply(dw.Play("4H", "4", 3))
    table.act(dw.Doubt())
    assert table.state["reveal"]["outcome"] == "1 card laid, not 3. East takes 1 card."


def test_a_pause_stops_the_timer_but_not_the_step_button():
    table = table_of([believer] * 4, paused=True)
    do(table, "start")
    do(table, "step")
    assert table.game.plays == 0
    do(table, "step", manual=True)
    assert table.game.plays == 1
    assert table.state["status"] == "Paused"


def test_step_makes_one_decision_and_run_stops_at_the_human():
    table = table_of(BELIEVERS)
    assert not table.step()
    table.act(dw.Play("AS"))
    assert table.step()
    assert kinds(table) == ["played", "accepted"]
    table.run()
    assert (table.game.actor, table.game.claim.seat) == (0, 1)


def endless(view, rng):
    """Always lies, and is always caught."""
    if view.phase == "doubt":
        return dw.Doubt()
    card = view.hand[0]
    return dw.Play([card], next(rank for rank in view.ranks if rank != card.rank))


def test_bots_that_never_finish_are_stopped_after_a_thousand_plays():
    table = table_of([endless] * 2, "desconfia", ["AS 2S", "3S 4S"])
    table.run()
    assert (table.game.plays, table.game.phase) == (1000, "play")
    for _ in range(999 * 2):
        table.step()
    do(table, "step")
    assert table.paused
    assert "2,000 plays" in table.state["notice"]["text"]


def test_accepts_cost_no_step_of_their_own():
    table = table_of(BELIEVERS)
    do(table, "play", cards=["AS"], rank="A")
    do(table, "step")
    assert kinds(table) == ["played", *["accepted"] * 3, "played", *["accepted"] * 2]
    assert table.state["turn"]["doubt"]["seats"] == [0]


def test_a_doubt_waits_for_its_own_step_and_the_bot_is_asked_once():
    asked = []

    def noted_doubter(view, rng):
        asked.append(view.phase)
        return doubter(view, rng)

    table = table_of(["human", believer, believer, noted_doubter], position={"turn": 1})
    do(table, "start")
    do(table, "step")
    assert kinds(table) == ["played", "accepted"]
    assert table.state["claim"]["open"]
    do(table, "step")
    assert kinds(table)[2:] == ["doubted", "revealed", "took"]
    assert asked == ["doubt"]


@pytest.mark.parametrize("rules", ["desconfia", "cheat"])
def test_playing_implies_believing(rules):
    table = table_of(BELIEVERS, rules, position=claimed_by(3))
    assert table.state["turn"]["play"]["ranks"] == ["A" if rules == "desconfia" else "2"]
    before = table.view
    table.act(dw.Play("2S"))
    assert table.game.claim.seat == 0
    table.undo()
    assert table.view == before


def test_the_cards_stay_in_the_hand_if_another_doubts_first():
    table = table_of(["human", believer, doubter, believer], position=claimed_by(3))
    hand = table.state["hand"]
    do(table, "play", cards=["2S"], rank="2")
    assert table.state["hand"] == hand
    assert table.state["reveal"]["doubters"] == [2]
    assert table.state["turn"]["play"]["ranks"] == ["2"]


@pytest.mark.parametrize("play", [dw.Play("KS"), dw.Play("2S", "9"), dw.Pass(), "7S"])
def test_an_illegal_play_does_not_even_believe(play):
    table = table_of(BELIEVERS, position=claimed_by(3))
    state = table.state
    with pytest.raises(dw.IllegalAction):
        table.act(play)
    assert table.game.actions == ()
    assert table.state == state


def test_a_play_cannot_believe_a_last_play_by_accident():
    table = table_of(BELIEVERS, hands=["2S", "3S", "4S", ""], position=claimed_by(3))
    assert table.state["claim"]["last"]
    assert table.state["turn"]["play"] is None
    with pytest.raises(dw.IllegalAction, match="last play"):
        table.act(dw.Play("2S"))


def test_python_cannot_act_for_a_bot():
    table = table_of(BELIEVERS, position={"turn": 1})
    with pytest.raises(dw.IllegalAction, match="West"):
        table.act(dw.Play("AC"))


def test_the_countdown_spares_the_first_chance_the_next_player_and_a_last_play():
    hands = ["AS 2S 3S", "AC 2C", "AD 3D 9D", "AH 4H 5H"]
    table = table_of(BELIEVERS, hands=hands, position={"turn": 1})
    runs = []
    while table.game.plays < 5:
        table.run()
        if table.game.phase == "doubt":
            runs.append(table.state["turn"]["doubt"]["countdown"])
        table.act(dw.Accept() if table.game.phase == "doubt" else dw.Play("AS"))
    assert runs == [False, True, False, False]


def test_the_countdown_does_not_take_back_an_undo():
    table = table_of(BELIEVERS, position={"turn": 1})
    for _ in range(2):
        table.run()
        table.act(dw.Accept())
    table.undo()
    assert not table.state["turn"]["doubt"]["countdown"]


def test_a_reveal_stays_in_view_and_the_taken_cards_are_marked():
    table = table_of(BELIEVERS, "desconfia", position=claimed_by(3, "9H JK", "9"))
    do(table, "doubt")
    state = table.state
    assert state["reveal"] == {
        "id": 6,
        "fresh": True,
        "seat": 3,
        "doubters": [0],
        "rank": "9",
        "cards": ["9H", "JK"],
        "matches": [True, True],
        "truthful": True,
        "takers": [{"seat": 0, "count": 2}],
        "challenge": "You doubt East’s two Nines",
        "verdict": "Truth!",
        "outcome": "You take 2 cards.",
    }
    assert [state["hand"][index] for index in state["picked_up"]] == ["9H", "JK"]
    assert state["log"][-2]["text"] == "East reveals 9♥ Joker: the truth"
    assert state["headline"] == "No claim yet. East chooses the rank."
    table.run()
    assert not table.state["reveal"]["fresh"]
    table.act(dw.Play("AS"))
    assert table.state["picked_up"] == []


def test_the_seats_show_who_has_claimed_how_many_on_this_pile():
    table = table_of(BELIEVERS, "desconfia")
    table.act(dw.Play("7S QH", "7"))
    table.run()
    assert [seat["claimed"] for seat in table.state["seats"]] == [2, 1, 1, 1]
    assert table.state["seats"][0]["says"] == "Two Sevens"
    assert table.state["pile"]["size"] == 5
    table.act(dw.Doubt())
    assert [seat["claimed"] for seat in table.state["seats"]] == [0] * 4


def test_a_move_on_the_game_itself_redraws_the_table():
    table = table_of(BELIEVERS)
    table.game.apply(dw.Play("AS 2S"))
    assert table.state["headline"] == "You claim two Aces"
    table.game.undo()
    assert table.state["hand"][:2] == ["AS", "2S"]
    assert not table.state["can"]["undo"]


def test_undo_goes_back_to_your_last_decision():
    table = dw.Table("cheat", seed=3)
    with pytest.raises(dw.IllegalAction, match="nothing to undo"):
        table.undo()
    views = []
    for _ in range(6):
        views.append(table.view)
        table.act(believer(table.view, None))
        table.run()
    for view in reversed(views):
        do(table, "undo")
        assert table.view == view


def test_bots_are_copied_afresh_after_an_undo():
    memories = []

    class Remembering:
        calls = 0

        def __call__(self, view, rng):
            self.calls += 1
            memories.append(self.calls)
            return believer(view, rng)

    table = table_of(["human", Remembering()], hands=["AS 2S", "3S 4S"])
    for _ in range(2):
        table.act(dw.Play("AS"))
        table.run()
        table.undo()
    assert memories == [1, 2, 1, 2]


def test_a_new_game_moves_the_dealer_on_and_keeps_the_rest():
    table = dw.Table("cheat", seats=["honest", "human", believer], hand_size=5)
    old = table.game
    do(table, "new_game")
    assert (old.dealer, table.game.dealer) == (2, 0)
    assert (table.game.names, table.game.rules) == (("East", "You", "West"), old.rules)
    assert table.view.hand_sizes == (5, 5, 5)
    assert table.state["seat"] == 1
    state = table.state
    old.apply(believer(old.view(old.actor), None))
    assert table.state == state
    table.new_game(players=2, hand_size=None)
    assert table.view.hand_sizes == (26, 26)


@pytest.mark.parametrize("way_back", [dw.Table.restore, dw.Table.undo])
def test_a_new_game_over_an_unfinished_one_can_be_undone(way_back):
    table = table_of(BELIEVERS)
    table.act(dw.Play("AS"))
    game = table.game
    table.new_game()
    table.new_game("desconfia", 6)
    assert table.state["can"]["restore"] == "Back to the unfinished game"
    way_back(table)
    assert table.game is game
    assert table.seats == tuple(BELIEVERS)
    assert table.state["can"]["restore"] is None
    assert table.step()
    assert table.state["actor"] == 2


def test_a_game_that_is_handed_over_is_the_live_one(tmp_path):
    game = dw.Game("cheat", 3, seed=1)
    table = dw.Table(game=game)
    assert table.game is game
    assert table.seats == ("human", "counter", "counter")
    table.act(dw.Play(table.view.hand[:1]))
    game.save(tmp_path / "game.json")
    again = dw.Table(game=tmp_path / "game.json", names=["Ana", "Bo", "Cy"])
    assert again.view == table.view._replace(names=("Ana", "Bo", "Cy"))
    assert again.state["status"] == "Bo moves next"


@pytest.mark.parametrize("level", ["easy", "normal", "Hard"])
def test_a_level_picks_the_bots(level):
    bot = dw.bots.LEVELS[level.lower()]
    assert dw.Table(level=level).seats == ("human", bot, bot, bot)
    table = dw.Table(seats=["random", "human"])
    table.new_game(level=level)
    assert table.seats == (bot, "human")
