"""Short packs, discarded sets and playing on for places."""

import pytest
from hypothesis import given

import doubt_widget as dw
from tests.variants import everything, games

CHEAT = dw.Rules.preset("cheat")
PLACES = CHEAT.replace(ending="last_loses", doubters="next")
PAIRS = dw.Rules(deck_ranks="A 2 3 4", deck_suits="CD", jokers=0, discard_sets=True)


def told(events):
    return [str(event) for event in events]


def test_dubito_and_verish():
    dubito, verish = dw.Rules.preset("dubito"), dw.Rules.preset("verish")
    assert (len(dubito.pack()), len(verish.pack())) == (40, 36)
    assert verish == dubito.replace(deck_ranks="6 7 8 9 10 J Q K A", removed=1)
    game = dw.Game(verish, seed=1)
    assert (len(game.aside), sum(event.count for event in game.events[:4])) == (1, 35)


def test_a_short_pack_skips_the_ranks_that_it_lacks():
    forty = CHEAT.with_house_rules("forty_cards")
    assert forty.ranks_after(7) == ("J",)
    assert forty.replace(rank_order="down").ranks_after("J") == ("7",)
    game = dw.Game.from_hands(["7S", "JS"], forty.replace(first_rank=None))
    with pytest.raises(dw.IllegalAction, match="Nines are not in play"):
        game.apply(dw.Play("7S", 9))


@pytest.mark.parametrize("ranks", ["k, a ,2", ["King", 1, "twos"], {"A", "2", "K"}])
@pytest.mark.parametrize("suits", ["dc", "C, D", "♦♣", "clubs diamonds", ["Diamonds", "c"]])
def test_a_deck_can_be_typed_in_any_order_and_spelling(ranks, suits):
    rules = dw.Rules(deck_ranks=ranks, deck_suits=suits)
    assert (rules.deck_ranks, rules.deck_suits) == ("A 2 K", "CD")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deck_ranks": "A"}, "2 to 13 ranks.*it has 1"),
        ({"deck_ranks": "A 2 a"}, "A is there twice"),
        ({"deck_ranks": "A 14"}, "'14' is not a rank"),
        ({"deck_ranks": 40}, "neither text nor a list"),
        ({"deck_suits": ""}, "it has 0"),
        ({"deck_suits": "CX"}, "'X' is not a suit"),
        ({"removed": 5}, "from 0 to 4"),
        ({"deck_ranks": "A 2", "first_rank": 9}, "the deck has only A 2"),
        ({"deck_ranks": "A 2", "deck_suits": "CD", "removed": 3}, "too small to give each of 4"),
    ],
)
def test_an_impossible_pack_is_refused_with_the_reason(options, message):
    with pytest.raises(dw.RulesError, match=message):
        dw.Game(dw.Rules(**options))


def test_whoever_takes_a_whole_set_discards_it_and_the_next_seat_leads_any_other_rank():
    game = dw.Game.from_hands(["AS", "KC KD 2S", "KH KS 3S", "4S"], "dubito", turn=1)
    game.apply(dw.Play("KC KD", "K"))
    assert told(game.apply(dw.Doubt()))[-1] == "Seat 2 discards four Kings"
    view = game.view(3)
    assert (game.actor, " ".join(view.ranks)) == (3, "A 2 3 4 5 6 7 J Q")
    assert (view.hand_sizes, len(view.discarded)) == ((1, 1, 1, 1), 4)


def test_sets_leave_at_the_deal_after_the_starter_is_found():
    rules = PAIRS.replace(starter="AC", first_rank="A", rank_order="up")
    game = dw.Game.from_hands(["2C 2D 4C", "3C", "AC AD 3D"], rules, dealer=0)
    assert told(game.events[3:]) == ["Seat 2 discards two Aces", "Seat 0 discards two Twos"]
    assert (game.actor, game.view(2).ranks, game.view(2).max_cards) == (2, ("3",), 1)
    assert everything(dw.Game.from_json(game.to_json())) == everything(game)


def test_the_last_rank_stays_and_a_game_can_be_over_at_the_deal():
    rules = PAIRS.replace(deck_ranks="A 2")
    game = dw.Game.from_hands(["AC AD", "2C 2D"], rules)
    assert told(game.events[2:]) == ["Seat 0 discards two Aces", "Seat 0 wins"]
    assert (game.phase, game.places, len(game.hands[1])) == ("over", (0,), 2)
    assert everything(dw.Game.from_json(game.to_json())) == everything(game)


def test_a_last_play_is_out_before_a_seat_that_discards_its_last_card():
    game = dw.Game.from_hands(["AC", "AD", "2C", "3C"], PAIRS.replace(ending="last_loses"), turn=0)
    game.apply(dw.Play("AC", "A"))
    kinds = [event.kind for event in game.apply(dw.Doubt())]
    assert kinds == ["doubted", "revealed", "took", "discarded", "went_out", "went_out"]
    assert (game.places, game.winner, game.actor) == ((0, 1), None, 2)


def test_the_rest_play_on_past_a_seat_that_is_out():
    game = dw.Game.from_hands(["AS", "2S 9S", "3S"], PLACES)
    game.apply(dw.Play("AS"))
    believed = game.view(1).if_believed()
    assert told(game.apply(dw.Accept())) == ["Seat 1 believes", "Seat 0 goes out"]
    assert believed._replace(events=game.view(1).events) == game.view(1)
    assert (game.places, game.winner, len(game.pile)) == ((0,), None, 1)
    for action in (dw.Play("2S"), dw.Accept(), dw.Play("3S")):
        game.apply(action)
    assert (game.view(0).asked, game.view(0).next_player) == ((1,), None)
    assert told(game.apply(dw.Accept()))[1:] == ["Seat 2 goes out", "Seat 0 wins"]
    assert (game.places, game.view(1).places, game.winner) == ((0, 2, 1), (0, 2, 1), 0)


def test_only_the_seats_that_are_in_must_pass():
    game = dw.Game.from_hands(["AS", "2S", "3S"], PLACES.replace(passing=True))
    for action in (dw.Play("AS"), dw.Accept(), dw.Pass(), dw.Pass()):
        game.apply(action)
    assert (game.events[-1].kind, game.actor) == ("set_aside", 1)


@given(games)
def test_whoever_decides_is_in_and_may_claim_only_what_is_in_play(game):
    for move in range(len(game.actions) + 1):
        then = game.at(move)
        if then.actor is None:
            everyone = then.rules.ending == "last_loses"
            assert len(set(then.places)) == (then.players if everyone else 1)
            assert then.places[0] == then.winner
            continue
        view = then.view(then.actor)
        assert view.hand
        assert view.seat not in view.places
        assert set(view.ranks) <= set(view.ranks_in_play)
        assert bool(view.ranks) == (view.phase == "play")
        assert not any(then.hands[seat] for seat in view.places)


def test_suits_and_presets_may_be_typed_as_they_are_shown():
    assert dw.Rules(deck_suits="Copas, paus").deck_suits == "CH"
    assert dw.Rules.preset("Verish'") == dw.Rules.preset("verish")
    with pytest.raises(dw.RulesError, match="'cups' is not a suit"):
        dw.Rules(deck_suits="cups")
