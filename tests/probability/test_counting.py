from collections import Counter
from random import Random

import pytest

import doubt_widget as dw
from benchmarks.odds_proofs import CASES, Count, examine
from doubt_widget.bots.tactics import rank_counts
from doubt_widget.probability import ASIDE, PILE, CardCounter, count_cards
from doubt_widget.probability.counting import Spectator
from tests.probability.games import is_lie, loose_action, played, positions

HANDS = ["2C 7C 7D 7H KS", "3C 3D 4C 4D 7S", "5C 5D 6C 6D 8C"]
FREE = dw.Rules(rank_order="any", jokers=0, starter="dealer_left", leader="next")


def assert_sound(counter, game):
    for place, cards in zip(counter.places, (*game.hands, game.pile, game.aside), strict=True):
        rows = zip(counter.least(place), rank_counts(cards), counter.most(place), strict=True)
        assert all(least <= true <= most for least, true, most in rows), (game.rules, place)


def test_bounds_and_proofs_hold_against_the_true_cards():
    proofs = Counter()
    for seed in range(70):
        counter, spectator = CardCounter(), Spectator()
        for move, game in enumerate(positions(seed, 100)):
            view = game.view(seed % 2)
            counter.update(view)
            if move % 5 == 0:
                assert_sound(counter, game)
                assert_sound(spectator.update(view), game)
                assert min(counter.unplaced()) >= 0
            if view.claim and view.claim.seat != view.seat:
                proof = counter.proof()
                proofs[proof] += 1
                assert proof in (None, "lie" if is_lie(game) else "truth"), seed
                if view.claim.count > counter.most_matching(view.claim.seat, view.claim.rank):
                    assert proof == "lie"
    assert min(proofs["lie"], proofs[None]) > 100


@pytest.mark.parametrize(("count_lies", "proof"), [(False, "truth"), (True, None)])
def test_a_hand_of_nothing_else_proves_the_truth_unless_the_count_may_lie(count_lies, proof):
    others = ["7C", "7D", "JK"]
    rules = FREE.replace(jokers=1, count_lies=count_lies)
    own = [card for card in rules.pack(2) if str(card) not in others]
    game = played([own, others], rules, dw.Play("7C JK", "7"), turn=1)
    assert count_cards(game.view(0)).proof() == proof


@pytest.mark.parametrize("case", CASES)
def test_brute_force_confirms_every_proof_and_finds_few_more(case):
    rules, players, _ = CASES[case]
    count = Count()
    for seed in range(12):
        examine(rules, players, 5, Random(seed), count)
    assert count.wrong == 0
    assert count.missed < count.provable / 10


def test_follows_its_own_cards_to_whoever_picks_them_up():
    game = played(HANDS, FREE, dw.Play("7C 7D 7H", "7"))
    counter = count_cards(game.view(0))
    assert counter.bounds(PILE, "7") == (3, 3)
    game.apply(dw.Doubt())
    assert counter.update(game.view(0)).bounds(1, "sevens") == (3, 4)
    assert counter.bounds(2, 7) == counter.bounds(ASIDE, 7) == (0, 1)

    game.apply(dw.Play("3C", "3"))
    assert counter.update(game.view(0)).bounds(1, "7") == (2, 4)  # That may have been a Seven.
    game.apply(dw.Accept())
    game.apply(dw.Play("5C 5D", "7"))
    assert counter.update(game.view(0)).proof() == "lie"  # But then it is on the pile.


def test_a_pile_that_it_takes_tells_what_the_others_kept():
    moves = [dw.Play("7C 7D 7H", "7"), dw.Doubt(), dw.Play("3C", "3"), dw.Accept()]
    game = played(HANDS, FREE, *moves, dw.Play("5C", "5"), dw.Doubt())
    assert count_cards(game.view(0)).bounds(1, "7") == (3, 4)


def test_cards_set_aside_are_gone():
    moves = [dw.Play("7C 7D 7H", "7"), dw.Accept(), dw.Pass(), dw.Pass(), dw.Pass()]
    counter = count_cards(played(HANDS, FREE.replace(passing=True), *moves).view(0))
    assert counter.bounds(ASIDE, "7") == (3, 4)
    assert counter.most_matching(1, "7") == 1


def test_two_players_know_everything():
    game = dw.Game("desconfia", 2, seed=1)
    counter = count_cards(game.view(0))
    assert counter.least(1) == counter.most(1) == rank_counts(game.hands[1])
    assert not any(counter.unplaced())


def test_following_equals_starting_fresh_through_undos_copies_and_other_games():
    counter = CardCounter()
    for seed in range(12):
        for move, game in enumerate(positions(seed, 60)):
            counter.update(game.view(1))
            if move % 20 == 19:
                earlier, twin, before = game.at(move - 9).view(1), counter.copy(), repr(counter)
                assert repr(twin.update(earlier)) == repr(count_cards(earlier))
                assert repr(twin.update(game.view(1))) == before == repr(counter)
                assert before == repr(count_cards(game.view(1)))


def test_is_sound_in_a_game_made_from_another_seats_view():
    for seed in range(25):
        *_, game = positions(seed, seed + 5)
        latest = [event.cards for event in game.events if event.kind == "played"][-1:]
        laid = len(latest[0]) if game.claim else None
        guess, counter = (
            dw.Game.from_view(game.view(0), game.hands, game.pile, laid=laid),
            CardCounter(),
        )
        rng = Random(seed)
        while guess.actor is not None and len(guess.actions) < 12:
            assert_sound(counter.update(guess.view(1)), guess)
            guess.apply(loose_action(guess.view(guess.actor), rng))


def test_table_keeps_names_as_text():
    game = dw.Game("cheat", seed=1, names=["<b>Ana</b>", "B", "C", "D"])
    counter = count_cards(game.view(0))
    assert counter.table().columns == ("Rank", "<b>Ana</b>", "B", "C", "D", "Pile")
    assert len(counter.table().rows) == 13
    assert "<b>" not in counter._repr_html_()


def test_refusals():
    game = dw.Game(seed=1)
    with pytest.raises(dw.DoubtError, match=r"game\.view"):
        count_cards(game)
    for ask in (lambda c: c.least(PILE), lambda c: c.most_matching(0, "A"), CardCounter.table):
        with pytest.raises(dw.DoubtError, match="update"):
            ask(CardCounter())
    for place in (4, -1, "table", True):
        with pytest.raises(dw.DoubtError, match="Seats are 0 to 3"):
            count_cards(game.view(0)).least(place)
