"""The rules of play, one at a time."""

import pytest

import doubt_widget as dw
from doubt_widget import Accept, Claim, Doubt, Game, Pass, Play, Rules
from doubt_widget.engine import parse_cards
from doubt_widget.engine.referee import checked_play
from tests.variants import everything

HANDS = ["7S QH 2C", "8C 8D 7D", "2S 3S 9H", "4C 5C KD"]


def played(rules, *actions, hands=HANDS):
    game = Game.from_hands(hands, rules, turn=0)
    for action in actions:
        game.apply(action)
    return game


def kinds(events):
    return [event.kind for event in events]


def test_a_caught_liar_takes_the_pile_and_the_ranks_go_on():
    game = Game.from_hands(HANDS, "cheat", pile="6C 6D", claim=Claim(3, "6", 2), turn=0)
    game.apply(Play("7S QH", "Sevens"))
    assert kinds(game.apply(Doubt())) == ["doubted", "revealed", "took"]
    assert game.hands[0] == parse_cards("2C 6C 6D 7S QH")
    assert (game.actor, game.view(1).ranks, game.claim) == (1, ("8",), None)


def test_three_kings_in_hand_prove_a_claim_of_two_a_lie():
    game = Game.from_hands(["2C", "KC KD KH"], "cheat", pile="KS 3C", claim=Claim(0, "K", 2))
    assert dw.odds(game.view(1)).proof == "lie"


def test_the_first_players_ranks_in_cheat_ignore_doubts():
    game, claims = Game("cheat", seed=1), []
    while len(claims) < 5:
        if game.phase == "doubt":
            game.apply(Doubt() if game.plays % 3 else Accept())
            continue
        view = game.view(game.actor)
        claims += view.ranks if view.seat == 0 else []
        game.apply(Play(view.hand[0]))
    assert claims == ["A", "5", "9", "K", "4"]


def test_a_joker_is_truthful_and_the_doubts_winner_leads_any_rank():
    game = Game.from_hands(["2C", "JK 9C 4D", "3C", "5C"], turn=1)
    game.apply(Play("JK 9C", 9))
    game.apply(Doubt())
    assert game.hands[2] == parse_cards("3C 9C JK")
    assert (game.actor, game.view(1).ranks) == (1, dw.RANKS)


@pytest.mark.parametrize(
    ("players", "dealer", "sizes"),
    [(4, None, (14, 14, 13, 13)), (4, 1, (13, 13, 14, 14)), (5, None, (22, 21, 21, 21, 21))],
)
def test_the_deal_begins_on_the_dealers_left(players, dealer, sizes):
    assert Game(players=players, dealer=dealer).view(0).hand_sizes == sizes


def test_a_short_deal_sets_the_rest_aside():
    game = Game(hand_size=5)
    assert (game.view(0).hand_sizes, len(game.aside)) == ((5, 5, 5, 5), 34)


def test_who_starts():
    two_decks = Rules(decks=2)
    assert Game.from_hands(["QD", "2C", "QD", "3C"], two_decks, dealer=0).actor == 2
    assert Game.from_hands(["2C", "3C", "4C"], dealer=0).actor == 1
    assert Game("cheat", dealer=2).actor == 3


def test_only_the_next_player_is_asked():
    game = played("desconfia", Play("7S", 7), Accept())
    assert (game.phase, game.actor, game.view(1).ranks) == ("play", 1, ("7",))


def test_anyone_is_asked_until_the_first_doubt():
    game = played("cheat", Play("7S"), Accept(), Doubt())
    assert kinds(game.events[-5:]) == ["played", "accepted", "doubted", "revealed", "took"]
    assert played("cheat", Play("7S"), Accept(), Accept(), Accept()).view(1).ranks == ("2",)


def test_answers_given_together_are_secret_until_all_are_in():
    rules = Rules(doubters="together")
    doubt, accept = played(rules, Play("7S", 7), Doubt()), played(rules, Play("7S", 7), Accept())
    assert doubt.view(2) == accept.view(2)
    doubt.apply(Accept())
    assert kinds(doubt.apply(Doubt()))[:3] == ["doubted", "accepted", "doubted"]


def test_wrong_doubters_share_the_pile_from_the_top():
    rules = Rules(doubters="together", leader="taker")
    game = Game.from_hands(HANDS, rules, pile="AC AD AH 6D 6C", claim=Claim(0, 6, 2))
    for answer in Accept(), Doubt(), Doubt():
        game.apply(answer)
    shares = [(event.seat, event.cards) for event in game.events[-2:]]
    assert shares == [(2, parse_cards("AC AH 6D")), (3, parse_cards("AD 6C"))]
    assert game.actor == 2


def test_a_play_with_other_cards_put_in_is_still_legal():
    game = Game.from_hands(["2C 5D 9H KS", "3C", "4C"], turn=0)
    game.apply(Play("2C 5D", "2")._replace(cards=parse_cards("KS 2C")))
    assert game.hands[0] == parse_cards("5D 9H")
    assert game.pile == parse_cards("2C KS")


def test_an_empty_share_makes_no_event():
    game = played(Rules(doubters="together"), Play("7S", 7), Doubt(), Doubt(), Doubt())
    assert kinds(game.events).count("took") == 1


@pytest.mark.parametrize(
    ("leader", "after_bluff", "after_truth"), [("winner", 2, 0), ("taker", 0, 2), ("next", 1, 1)]
)
def test_who_leads_after_a_doubt(leader, after_bluff, after_truth):
    rules = Rules(doubters="anyone", leader=leader)
    assert played(rules, Play("QH", 7), Accept(), Doubt()).actor == after_bluff
    assert played(rules, Play("7S", 7), Accept(), Doubt()).actor == after_truth


def test_a_wrong_doubt_may_keep_the_rank():
    rules = Rules(fresh_rank="any_unless_true")
    assert played(rules, Play("7S", 7), Doubt()).view(0).ranks == ("7",)
    assert played(rules, Play("QH", 7), Doubt()).view(1).ranks == dw.RANKS


@pytest.mark.parametrize(
    ("rank", "answer", "winner"),
    [(7, Accept(), 0), (7, Doubt(), 0), (8, Accept(), 0), (8, Doubt(), None)],
)
def test_a_last_play_must_survive(rank, answer, winner):
    game = played("desconfia", Play("7S", rank), hands=["7S", "2C"])
    assert game.winner is None
    game.apply(answer)
    assert (game.winner, game.actor is None) == (winner, winner is not None)


def test_when_all_pass_the_pile_is_set_aside_and_the_last_to_play_leads():
    game = played(Rules(passing=True), Play("7S", 7), Accept(), Pass(), Pass(), Pass())
    assert (game.actor, game.pile) == (0, parse_cards("7S"))
    assert kinds(game.apply(Pass())) == ["passed", "set_aside"]
    assert (game.actor, game.claim, game.view(0).may_pass) == (0, None, False)
    assert dw.Card("7S") in game.aside


def test_a_pass_keeps_the_rank_and_a_play_restarts_the_count():
    rules = Rules(passing=True, rank_order="up")
    game = played(rules, Play("7S", 7), Accept(), Pass(), Pass(), Play("4C"), Accept())
    assert game.claim == Claim(3, 8, 1)
    for _ in range(3):
        game.apply(Pass())
    assert len(game.pile) == 2


def test_a_count_lie_shows_as_announced_until_the_recount():
    game = played(Rules(count_lies=True), Play("7S", 7, count=3))
    assert (game.view(1).hand_sizes[0], game.view(1).pile_size) == (1, 3)
    assert game.view(0).hand_sizes[0] == 2
    _, revealed, took = game.apply(Doubt())
    assert (revealed.truthful, took.count, game.view(1).hand_sizes[0]) == (False, 1, 3)


def test_an_empty_hand_shows_as_empty_whatever_was_claimed():
    assert played(Rules(count_lies=True), Play(HANDS[0], 7, count=1)).view(1).hand_sizes[0] == 0


@pytest.mark.parametrize(
    ("rules", "before", "action", "message"),
    [
        ("cheat", [], Play("7S", 7), "must claim Aces"),
        ("desconfia", [], Play("7S"), "Say what you claim"),
        ("cheat", [], Play("8C"), "does not hold 8C"),
        ("cheat", [], Play("7S 7S"), "does not hold another 7S"),
        ("cheat", [], Play(""), "from 1 to 3 cards"),
        ("one_card", [], Play("7S QH", 7), "exactly 1 card"),
        ("cheat", [], Play("7S", count=2), "lying about the count"),
        (Rules(count_lies=True), [], Play("7S", 7, count=4), "from 1 to 3"),
        ("cheat", [], Doubt(), "No claim is open"),
        ("cheat", [Play("7S")], Play("8C"), "Doubt\\(\\) or Accept"),
        ("one_card", [], Pass(), "empty pile"),
        ("desconfia", [Play("7S", 7), Accept()], Pass(), "no passing"),
        ("cheat", [], Doubt, "'Doubt' is not an action"),
        ("desconfia", [Play(HANDS[0], 7), Accept()], Accept(), "game is over"),
    ],
)
def test_an_illegal_action_says_why_and_changes_nothing(rules, before, action, message):
    game = played(rules, *before)
    was = everything(game)
    with pytest.raises(dw.IllegalAction, match=message):
        game.apply(action)
    assert everything(game) == was


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Game(players=1), "from 2 to 10"),
        (lambda: Game(players=11), "from 2 to 10"),
        (lambda: Game(dealer=4), "from 0 to 3"),
        (lambda: Game(seed=1.5), "whole number"),
        (lambda: Game(hand_size=14), "from 1 to 13"),
        (lambda: Game(players=3, names=["A", "B"]), "3 players, but 2 names"),
        (lambda: Game(names="AB"), "must be a list"),
        (lambda: Game(names=["A", " "]), "1 to 100 characters"),
        (lambda: Game.from_hands(["7S", "7S"]), "2 of 7S, but the pack has 1"),
        (lambda: Game.from_hands(["7S", ""]), "Seat 1 has no cards"),
        (lambda: Game.from_hands(HANDS, pile="AC", claim=Claim(0, 7, 2)), "pile has 1 card"),
    ],
)
def test_an_impossible_game_is_refused(make, message):
    with pytest.raises(dw.RulesError, match=message):
        make()


@pytest.mark.parametrize(
    ("doubters", "first", "after_one"),
    [("next", (1,), ()), ("anyone", (1, 2, 3), (2, 3)), ("together", (1, 2, 3), (2, 3))],
)
def test_a_view_lists_the_seats_that_may_still_doubt(doubters, first, after_one):
    game = played(Rules(doubters=doubters), Play("7S", "7"))
    assert game.view(3).asked == first
    game.apply(Accept())
    assert game.view(0).asked == after_one


def test_shown_sizes_are_as_announced():
    game = played(Rules(count_lies=True), Play("7S QH", "7", count=1))
    assert (game.shown_sizes, game.view(0).hand_sizes) == ((2, 3, 3, 3), (1, 3, 3, 3))


def test_a_renamed_copy_leaves_the_game_alone():
    game = played("cheat", Play("7S"))
    copy = game.renamed(["a", "b", "c", "d"])
    assert (copy.at(0).view(1).names, copy.events) == (("a", "b", "c", "d"), game.events)
    assert game.names[0] == "Seat 0"
    with pytest.raises(dw.RulesError, match="4 players, but 1 names"):
        game.renamed(["a"])


def test_a_watcher_that_is_no_function_is_refused_before_it_can_break_a_move():
    game = played("cheat")
    with pytest.raises(dw.DoubtError, match="must be a function, not None"):
        game.watch(None)
    assert kinds(game.apply(Play("7S"))) == ["played"]


@pytest.mark.parametrize("unordered", [set, frozenset])
def test_seats_cannot_come_from_a_set(unordered):
    for make in (lambda two: Game(names=two), Game.from_hands, lambda two: dw.Table(seats=two)):
        with pytest.raises(dw.RulesError, match="must be a list with an entry for each seat"):
            make(unordered(["7S", "8S"]))


def test_a_wrong_object_is_named_by_its_type_unless_its_repr_is_short():
    game = played("cheat")
    with pytest.raises(dw.RulesError, match=r"not a Game\.$"):
        Game.from_view(game, HANDS)
    with pytest.raises(dw.DoubtError, match=r"not an object\.$"):
        game.view(object())
    with pytest.raises(dw.DoubtError, match=r"not Doubt\(\)\.$"):
        game.view(Doubt())


def test_a_view_knows_what_it_could_play_if_the_claim_stood():
    game = dw.Game.from_hands(["7S QH", "8C 8D", "2S"], dw.Rules.preset("cheat", passing=True))
    game.apply(dw.Play("7S"))
    expected = [game.view(seat).if_believed() for seat in range(3)]
    assert (game.view(2).next_player, game.view(2).asked) == (1, (1, 2))
    game.apply(dw.Accept())
    game.apply(dw.Accept())
    for seat, view in enumerate(expected):
        assert view._replace(events=game.view(seat).events) == game.view(seat)
    assert checked_play(expected[1], dw.Play("8C")) == dw.Play("8C", "2")
    with pytest.raises(dw.IllegalAction, match="does not hold 2S"):
        checked_play(expected[1], dw.Play("2S"))
