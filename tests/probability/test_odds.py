import math
import pickle
import re
from fractions import Fraction
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.bots.game_loop import turns
from doubt_widget.probability import track_record
from doubt_widget.probability.answers import Answers
from doubt_widget.probability.inference import forget
from tests.probability.games import held_before, is_lie, loose_action, played, positions


def opening(rules="cheat", seed=3, count=2, **options):
    game = dw.Game(rules, seed=seed, **options)
    view = game.view(game.actor)
    game.apply(dw.Play(view.hand[-count:], view.ranks[0]))
    return game


def test_could_hold_is_the_textbook_figure():
    view = opening("desconfia").view(3)
    held = sum(card.is_joker or card.rank == "A" for card in view.hand)
    size = view.hand_sizes[view.claim.seat] + 2
    found = dw.odds(view)
    assert view.claim.seat != 3
    assert found.could_hold == dw.chance_to_hold(2, size, 6 - held, 54 - len(view.hand))
    assert found.could_hold == sum(found.distribution[2:])
    assert type(found.could_hold) is Fraction


def test_three_kings_in_hand_prove_two_kings_a_lie():
    hands = ["KC KD KH", "2C 3C", "4C 5C"]
    game = dw.Game.from_hands(hands, "cheat", pile="KS 9D", claim=dw.Claim(2, "K", 2))
    found = dw.odds(game.view(0))
    assert (found.proof, found.bluff, found.could_hold, found.bayes.bluff) == ("lie", 1, 0, 1)
    assert "at most 1 of the Kings" in found.explain()
    assert found.evidence == ()
    assert 0 < dw.odds(game.view(1)).bluff < 1


@pytest.mark.parametrize(("cards", "proof", "bluff"), [("AC", "truth", 0), ("2C", "lie", 1)])
def test_own_claim_is_certain(cards, proof, bluff):
    found = dw.odds(played(["AC 2C 3C", "4C 5C"], "cheat", dw.Play(cards)).view(0))
    assert (found.proof, found.bluff, found.cost) == (proof, bluff, None)
    assert "You laid these cards" in found.explain()


def test_every_part_works_under_every_variant():
    for seed in range(45):
        for move, game in enumerate(positions(seed, 70)):
            if game.claim and move % 6 == 1:
                found = dw.odds(game.view(move % game.players))
                assert found.proof in (None, "lie" if is_lie(game) else "truth")
                if found.proof:
                    assert found.bluff == (found.proof == "lie")
                else:
                    assert 0 < found.bluff < 1
                    assert found.could_hold_counted > 0
                    assert found.counted.known <= held_before(game)
                shifts = sum(item.shift for item in found.evidence)
                assert found.baseline + shifts == pytest.approx(found.bluff)
                assert sum(found.bayes.posterior) == sum(found.distribution) == 1
                assert found.cost is None or 0 <= found.cost.break_even <= 1
                assert "nan" not in found.explain() + found._repr_html_()


def test_the_answer_depends_on_the_view_alone():
    for seed in range(10):
        views = [game.view(1) for game in positions(seed, 90) if game.claim]
        following = [dw.odds(view) for view in views]
        for view, found in list(zip(views, following, strict=True))[::-12]:
            assert dw.odds(view) == found
            forget()
            assert dw.odds(pickle.loads(pickle.dumps(view))) == found
            assert pickle.loads(pickle.dumps(found)).explain() == found.explain()


def test_works_in_a_game_made_from_another_seats_view():
    game = opening()
    guess, rng = dw.Game.from_view(game.view(3), game.hands, game.pile), Random(1)
    chances = []
    for _ in range(40):
        if guess.claim:
            chances.append(dw.odds(guess.view(1)).bluff)
        guess.apply(loose_action(guess.view(guess.actor), rng))
    assert all(0 <= chance <= 1 for chance in chances)
    assert len(set(chances)) > 5


def test_learns_who_bluffs():
    def forecast_after(leader, *ranks):
        """Seat 0 leads three pairs that are doubted, and keeps the lead; then it claims Nines."""
        rules = dw.Rules(leader=leader, starter="dealer_left")
        pack = [card for card in rules.pack(3) if card.rank not in ("2", "3", "4")]
        hands = [["2C 2D 3C 3D 4C 4D", *pack[0::3]], pack[1::3], pack[2::3]]
        game = dw.Game.from_hands(hands, rules)
        for cards, rank in zip(("2C 2D", "3C 3D", "4C 4D"), ranks, strict=True):
            game.apply(dw.Play(cards, rank))
            game.apply(dw.Doubt())
        game.apply(dw.Play(game.hands[0][:2], "9"))
        return dw.odds(game.view(1))

    truthful, lying = forecast_after("winner", 2, 3, 4), forecast_after("taker", 5, 6, 7)
    assert lying.bluff > 0.7 > 0.3 > truthful.bluff
    assert "bluffing in 3 of 3" in lying.explain()


def test_explanation_gives_this_positions_numbers():
    found = dw.odds(opening(names=["Ana", "B", "C", "D"]).view(1))
    text = found.explain()
    assert "Ana claims two Aces, from a hand of 13" in text
    for chance in (found.could_hold, found.bayes.bluff, found.bluff):
        assert f"{float(chance):.0%}" in text
    assert found.cost.break_even_text in text
    assert found.evidence[0].text in text
    assert "only when forced" in dw.odds(found.view, dw.Assumption(0)).explain()


def test_explanations_say_what_each_figure_is_and_nothing_absurd():
    text = "\n".join(
        dw.odds(game.view(game.actor)).explain()
        for seed in range(12)
        for game in positions(seed, 60)
        if game.phase == "doubt"
    )
    assert "So the chance of holding" in text
    assert "place 0 cards" not in text
    assert "what the play so far suggests of" in text
    assert not re.search(r"about (\d+\.\d) [\w ]+, against \1 ", text)


def test_names_stay_text_and_nobody_else_is_you():
    view = opening(names=["<img src=x>", "B", "C", "D"]).view(1)
    assert "<img" not in dw.odds(view)._repr_html_()
    assert "Seat 0 claims" in dw.odds(opening(names=["You", "B", "C", "D"]).view(1)).explain()


def cost(own_hand, claimer="4C 5C", rules="cheat"):
    hands, claim = [own_hand, "2C 3C", claimer], dw.Claim(2, "7", 1)
    found = dw.odds(dw.Game.from_hands(hands, rules, pile="9C 9D 9H 7S", claim=claim).view(0))
    return found.bluff, found.cost


def test_cost_of_doubting():
    bluff, free = cost("8C KC")
    assert free.doubt == pytest.approx((1 - bluff) * 4 - bluff * 2)
    assert (free.believe, free.break_even) == (0, pytest.approx(2 / 3))
    assert free.should_doubt == (bluff > free.break_even)

    _, stuck = cost("QC KC")
    assert 0 < stuck.believe < 4
    assert stuck.break_even == pytest.approx((4 - stuck.believe) / 6)
    assert "must bluff" in str(stuck)
    assert cost("QC KC", rules=dw.Rules.preset("cheat", passing=True))[1].believe == 0

    _, last = cost("8C KC", claimer="")
    assert (last.believe, last.break_even, last.should_doubt) == (math.inf, 0, True)


def test_risk_of_a_play():
    rules = dw.Rules(rank_order="any", jokers=0, starter="dealer_left")
    hands = ["2C 3C 7C 7D 7H KS", "3D 4C 4D 7S", "5C 5D 6C 6D 8C"]
    view = played(hands, rules, dw.Play("7C 7D 7H", "7"), dw.Doubt()).view(0)
    provable, true = dw.risk(view, dw.Play("2C 3C", "7")), dw.risk(view, dw.Play("2C", "2"))
    assert (provable.is_bluff, provable.provable, provable.provers) == (True, 1, (1,))
    assert provable.cost == pytest.approx(2 * provable.doubted)
    assert "Seat 1 could prove it" in str(provable)
    assert (true.is_bluff, true.provable, true.provers, true.cost) == (False, 0, (), 0)
    assert true.doubted < 0.7 < provable.doubted


@pytest.mark.parametrize(("answer", "expected"), [(dw.Doubt(), 1), (dw.Accept(), 0)])
def test_the_risk_soon_learns_a_table_that_always_or_never_doubts(answer, expected):
    game = dw.Game("desconfia", seed=1)
    for view in turns(game, 13):
        if view.phase == "doubt":
            game.apply(answer)
        else:
            play = dw.Play(view.hand[0], view.ranks[0] if view.pile_size else view.hand[0].rank)
            doubted = dw.risk(view, play).doubted
            game.apply(play)
    assert doubted == pytest.approx(expected, abs=0.05 if expected else 0.1)


def test_answers_are_tallied_by_the_size_of_the_claim_and_of_the_pile():
    answers = Answers()
    for count, pile_size, doubts in ((1, 1, False), (3, 4, True), (4, 9, True), (1, 5, False)):
        answers.add(count, pile_size, doubts)
    assert answers.tallies(3, 5) == [[2, 2], [0, 2], [1, 1], [0, 1]]


def test_track_record():
    moves = [dw.Play("2C 3C"), dw.Doubt(), dw.Play("2D"), dw.Accept(), dw.Play("3C"), dw.Doubt()]
    view = played(["2C 3C 4C", "2D 5C 6C"], "cheat", *moves).view(1)
    assert track_record(view, 0) == (2, 2, 1, 1, 0, {1: (0, 1), 2: (1, 1)})
    assert track_record(view, 1).doubt_rate == 3 / 6


def test_a_record_says_in_words_what_has_not_happened_yet():
    view = played(["2C 3C 4C", "2D 5C 6C"], "cheat", dw.Play("2C"), dw.Doubt()).view(1)
    assert [str(track_record(view, seat)) for seat in (0, 1)] == [
        "Caught bluffing in 1 of 1 revealed play. No chance to doubt yet.",
        "No play revealed yet. Doubted at 1 of 1 chance.",
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: dw.odds(game), r"game\.view\(seat\), not a Game"),
        (lambda game: dw.odds(None), "Pass a View"),
        (lambda game: dw.odds(game.at(0).view(1)), "no claim"),
        (lambda game: dw.odds(game.view(1), assume=0.3), "Assumption"),
        (lambda game: dw.risk(game, dw.Play("2C")), "Pass a View"),
        (lambda game: dw.risk(game.view(1), "2C"), "Pass the play"),
        (lambda game: dw.risk(game.view(2), dw.Play("2C")), "not next"),
        (lambda game: dw.risk(game.view(1), dw.Play(game.hands[2][:1])), "does not hold"),
        (lambda game: dw.risk(game.view(1), dw.Play(game.hands[1][:5])), "1 to 4"),
        (lambda game: dw.risk(game.view(1), dw.Play(game.hands[1][:1], "9")), "Twos"),
        (lambda game: dw.risk(game.view(1), dw.Play(game.hands[1][:1], count=2)), "count"),
        (lambda game: track_record(game.view(1), 4), "seat"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(dw.DoubtError, match=cause):
        call(opening())


def test_only_a_seat_that_may_doubt_is_told_whether_to():
    def advised(game):
        found = [dw.odds(game.view(seat)) for seat in range(4)]
        texts = ["Should you doubt?" in odds.explain() for odds in found]
        assert texts == ["What the costs assume" in odds._repr_html_() for odds in found]
        return [seat for seat in range(4) if texts[seat]]

    assert advised(opening(dw.Rules(starter="dealer_left"))) == [1]
    game = opening("cheat")
    assert advised(game) == [1, 2, 3]
    game.apply(dw.Accept())
    assert advised(game) == [2, 3]


@pytest.mark.parametrize(("rules", "had_a_choice"), [("desconfia", True), ("cheat", False)])
def test_the_explanation_says_when_bayes_overlooks_a_choice_of_rank(rules, had_a_choice):
    game = dw.Game.from_hands(["7S 8S", "2C 3C"], rules, turn=0)
    game.apply(dw.Play("7S", "A"))
    assert ("Seat 0 chose the rank" in dw.odds(game.view(1)).explain()) == had_a_choice


def test_three_last_cards_of_a_chosen_rank_are_not_taken_on_trust():
    rules = dw.Rules(starter="dealer_left")
    pack = [card for card in rules.pack(4) if str(card) not in ("2C", "5C", "9C")]
    hands = ["2C 5C 9C", pack[0::3], pack[1::3], pack[2::3]]
    assert dw.odds(played(hands, rules, dw.Play("2C 5C 9C", "9")).view(1)).bluff > 0.3
