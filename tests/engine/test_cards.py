import copy
import pickle

import pytest

import doubt_widget as dw
from doubt_widget.engine import JOKER, parse_cards, parse_rank


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("qd", "QD"),
        ("Q♦", "QD"),
        ("Q♦\ufe0f", "QD"),
        ("TH", "10H"),
        ("joker", "JK"),
        (" 7s,  qh ", "7S QH"),
        (["7s", "10c JK"], "7S 10C JK"),
        ("Queen of Diamonds, 7 of clubs", "QD 7C"),
        ((dw.Card("AS"), "2♡"), "AS 2H"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, meant):
    assert " ".join(map(str, parse_cards(typed))) == meant


@pytest.mark.parametrize("typed", [7, "7", "seven", "Sevens", " SEVEN "])
def test_ranks_are_read_as_people_type_them(typed):
    assert parse_rank(typed) == "7"


@pytest.mark.parametrize("typed", ["1S", "QX", "Q", 7, None, [7], [dw.Rank("Q")], b"QD"])
def test_an_unknown_card_is_refused(typed):
    with pytest.raises(dw.IllegalAction, match=r"not a card.*C, D, H, S"):
        dw.Play(typed)


@pytest.mark.parametrize("typed", [0, 14, True, 7.0, "", "eleven", "JK", JOKER, [7]])
def test_an_unknown_rank_is_refused(typed):
    with pytest.raises(dw.IllegalAction, match="The ranks are A, 2"):
        dw.Play("7S", typed)


def test_a_rank_equals_its_text_and_sorts_in_the_games_order():
    queen = dw.Card("QD").rank
    assert queen == "Q"
    assert {"Q": 1}[queen] == 1
    assert sorted(map(dw.Rank, ["K", "10", "A", "Q", "2"])) == ["A", "2", "10", "Q", "K"]
    assert "9" < queen < "K"


def test_cards_sort_by_rank_then_suit_with_jokers_last():
    assert sorted(parse_cards("JK KS 2S 2C AH")) == list(parse_cards("AH 2C 2S KS JK"))


def test_cards_are_frozen_and_survive_copying():
    card = dw.Card("QD")
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card
    assert pickle.loads(pickle.dumps(JOKER)) is JOKER
    with pytest.raises(AttributeError):
        card.suit = "H"
