import re
from pathlib import Path
from random import Random

import pytest

import doubt_widget as dw
from benchmarks.sparring import SPARRING

VARIANTS = [
    dw.Rules.preset("one_card"),
    dw.Rules(count_lies=True, passing=True, doubters="together", rank_order="any", decks=1),
    *(
        dw.Rules.preset(p).with_house_rules(k)
        for p in ("desconfia", "cheat")
        for k in dw.HOUSE_RULES
    ),
]


@pytest.mark.parametrize("rules", dict.fromkeys(VARIANTS), ids=repr)
def test_they_play_legally_under_every_variant(rules):
    everyone = list(SPARRING)
    for names, players, games in (everyone, 2, 11), (everyone[:7], 7, 1), (everyone[-7:], 7, 1):
        partners = {name: SPARRING[name]() for name in names}
        result = dw.tournament(partners, rules, games, players=players, seed=1, max_plays=80)
        assert result.forfeits.empty, result.report()


def decision(name, hands, rules="desconfia", seed=0, **position):
    game = dw.Game.from_hands(hands, rules, **position)
    return SPARRING[name]()(game.view(game.actor), Random(seed))


@pytest.mark.parametrize("name", SPARRING)
def test_what_they_all_do(name):
    assert decision(name, ["7S 7H JK", "2C 3C"], turn=0) == dw.Play("7S 7H JK", "7")
    last_play = {"pile": "9D", "claim": dw.Claim(1, "9", 1)}
    assert decision(name, ["7S 8S", ""], **last_play) == dw.Doubt()
    impossible = {"pile": "9D 9H", "claim": dw.Claim(1, "K", 2)}
    assert decision(name, ["KS KH KD", "2C 3C"], "cheat", **impossible) == dw.Doubt()


def test_coin():
    following = {"pile": "9D", "claim": dw.Claim(1, "9", 1)}
    for hand, cards in [("9S 9H JK 2S", "9S 9H"), ("JK 2S", "JK"), ("2S 2H 5S", "5S")]:
        assert decision("coin", [hand, "3C"], turn=0, **following) == dw.Play(cards, "9")
    answers = [decision("coin", ["2S", "3C"], seed=seed, **following) for seed in range(400)]
    assert 75 < answers.count(dw.Doubt()) < 125


def test_the_novice_doubts_what_it_has_no_reason_to_and_lies_only_when_forced():
    following = {"pile": "9D", "claim": dw.Claim(1, "9", 1)}
    assert decision("novice", ["2S", "3C"], **following) == dw.Doubt()
    assert decision("novice", ["9S 9H 2S", "3C"], turn=0, **following) == dw.Play("9S 9H", "9")
    assert decision("novice", ["2S 3S", "3C"], "one_card", turn=0, **following) == dw.Pass()


def test_profiler_doubts_a_stranger_only_over_a_big_pile_or_three_cards():
    def answer(hand, pile, count):
        return decision("profiler", [hand, "3C"], pile=pile, claim=dw.Claim(1, "9", count))

    assert answer("2S", "4C 4D 4H 9D", 1) == dw.Accept()
    assert answer("2S", "4C 4D 4H 4S 9D", 1) == dw.Doubt()
    assert answer("9S 2S", "4C 4D 4H", 3) == dw.Accept()
    assert answer("9S JK", "4C 4D 4H", 3) == dw.Doubt()


def test_champion_picks_the_play_of_most_worth():
    def play(pile, joker=""):
        hands = [f"2S 3S 4S 5S 6S 7S 8S 10S JS {joker}", "3C"]
        return decision("champion", hands, pile=pile, claim=dw.Claim(1, "9", 1), turn=0)

    # On a pile of one, bluffs of 1, 2 and 3 are worth -0.04, -0.02 and -0.54; a Joker, 0.42.
    assert play("9D") == dw.Play("2S 3S", "9")
    assert play("9D", "JK") == dw.Play("JK", "9")
    assert play("4C 4D 4H 5C 5D 5H 9D") == dw.Play("2S", "9")


def test_training_never_meets_them():
    scripts = list((Path(__file__).parents[2] / "training").rglob("*.py"))
    imports = re.compile(r"^\s*(from|import) benchmarks", re.MULTILINE)
    assert scripts
    assert not [script.name for script in scripts if imports.search(script.read_text())]
