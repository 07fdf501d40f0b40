"""Words agree, cards can be typed, and a screen has no English left on it."""

import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget import text
from doubt_widget.engine.cards import DECK, RANKS, parse_card, parse_cards, parse_rank
from tests.match.helpers import do, next_intent, send

ENGLISH = re.compile(r"\b(the|an|and|or|of|is|it|to|you|your|cards?|pile|West|North|East)\b", re.I)
# What a browser reads as a key, and never shows as a sentence.
NOT_PROSE = {"kind", "key", "code", "player", "preset"}


@pytest.fixture
def portuguese():
    with text.language("pt"):
        yield


@pytest.mark.parametrize(
    ("count", "rank", "words"),
    [
        (1, "Q", "uma Dama"),
        (2, "Q", "duas Damas"),
        (3, "Q", "três Damas"),
        (0, "Q", "zero Damas"),
        (12, "Q", "12 Damas"),
        (1, "A", "um Ás"),
        (2, "A", "dois Ases"),
        (2, "K", "dois Reis"),
    ],
)
def test_a_number_agrees_with_its_rank(portuguese, count, rank, words):
    assert text.count_words(count, rank) == words


def test_the_rules_agree_with_their_cards(portuguese):
    def said(**options):
        return " ".join(words for _, words in dw.Rules(**options).describe())

    assert "quem tiver a Dama de Ouros." in said()
    assert "quem tiver o Ás de Espadas." in said(starter="AS")
    assert "de uma a duas cartas" in said(max_cards=2)
    assert "Dois baralhos e dois Jokers." in said(decks=2)


def test_numbers_and_lists(portuguese):
    assert [text.percent(0.125, 1), text.percent(0.0001, 1)] == ["12,5%", "<\u00a00,1%"]
    assert text.thousands(12000) == "12\u00a0000"
    assert text.listed(["Ana", "Rui", "Bia"], "and") == "Ana, Rui e Bia"


def test_a_language_holds_only_in_its_own_block_and_thread():
    with ThreadPoolExecutor(1) as other:
        other.submit(int).result()  # The thread is running, as a room's is.
        with text.language("pt"):
            assert text.count_cards(2) == "2 cartas"
            assert other.submit(text.count_cards, 2).result() == "2 cards"
    assert text.count_cards(2) == "2 cards"
    with pytest.raises(ValueError, match="only en, "), text.language("../pt"):
        pass


@pytest.mark.parametrize(
    ("tag", "code"), [("pt-BR", "pt"), ("PT_pt", "pt"), ("en-GB", "en"), ("zz", None), ("", None)]
)
def test_the_closest_language(tag, code):
    assert text.closest_language(tag) == code


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("Dama de Ouros", "QD"),
        ("as de copas", "AH"),
        (unicodedata.normalize("NFD", "ÁS DE COPAS"), "AH"),
        ("AS, tres de paus; 10 de Espadas Joker", "AS 3C 10S JK"),
        ("as Rei de Paus as", "AS KC AS"),
        ("Queen of Hearts, Valete de Copas", "QH JH"),
        ("as", "AS"),
    ],
)
def test_typed_cards(typed, cards):
    assert " ".join(map(str, parse_cards(typed))) == cards


def test_every_name_reads_back():
    with text.language("pt"):
        cards = [card.name for card in DECK]
        ranks = [text.rank_name(rank, count) for count in (1, 2) for rank in RANKS]
    assert tuple(map(parse_card, cards)) == DECK
    assert tuple(map(parse_rank, [*ranks, "as"])) == (*RANKS, *RANKS, "A")


@pytest.mark.parametrize("typed", ["Ás", "Dama", "Dama de", "DO", "Dama de Ouros de"])
def test_part_of_a_name_is_no_card(typed):
    with pytest.raises(dw.DoubtError, match="is not a card"):
        parse_cards(typed)


@pytest.mark.parametrize("typed", ["AS", "D", "R", "V", "Dam"])
def test_a_card_or_an_initial_is_no_rank(typed):
    with pytest.raises(dw.DoubtError, match="is not a rank"):
        parse_rank(typed)


def prose(value):
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key not in NOT_PROSE]
    if isinstance(value, list):
        return {line for item in value for line in prose(item)}
    return {value} if isinstance(value, str) else set()


@pytest.mark.parametrize(
    "rules",
    [
        dw.Rules.preset("dubito", deck_ranks="A J Q K", removed=2),
        dw.Rules(deck_ranks="J Q K", doubters="together", passing=True, count_lies=True),
    ],
)
def test_no_english_reaches_the_screen(rules):
    table = dw.Table(rules, 3, seed=1, language="pt", coach=True, guess_first=True)
    seen, rng = [table.menu, do(table, "preview", setup=table.menu["setup"])], Random(1)
    while not table.state["result"]:
        if table.state["can"]["hint"]:
            do(table, "hint")
        seen.append(table.state)
        intent = next_intent(table.state, rng)
        if intent["kind"] == "play":
            seen.append(send(table, **intent | {"kind": "risk"}))
        do(table, **intent)
    do(table, "review")
    while table.state["review"]["done"] < table.state["review"]["total"]:
        do(table, "grade")
    lines = prose([*seen, table.state])
    assert "Desconfio!" in lines
    assert [line for line in lines if ENGLISH.search(line) or re.search(r"\||\d\.\d", line)] == []
