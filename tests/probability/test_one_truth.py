"""Every certainty and piece of advice, against the real cards and the other figures."""

import math
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import pytest

import doubt_widget as dw
from doubt_widget.bots import game_loop, hints
from doubt_widget.probability import evidence
from doubt_widget.probability.cost import Cost
from doubt_widget.probability.forecast import features
from doubt_widget.probability.play_risk import Risk
from doubt_widget.text import language, percent
from tests.probability.games import (
    endgame,
    held_before,
    is_lie,
    loose_action,
    positions,
    random_game,
    random_rules,
)

PERCENT = r"(?:under |over )?\d+%"


def saved(name):
    return dw.Game.load(Path(__file__).parent / "positions" / f"{name}.json")


def test_a_proven_truth_is_believed_even_before_a_forced_bluff():
    game = saved("proven-truth")
    found, hint = dw.odds(game.view(game.actor)), dw.bots.hint(game.view(game.actor))
    assert (found.proof, found.cost.follow) == ("truth", "bluff")
    assert found.cost.believe < found.cost.doubt
    assert (found.cost.should_doubt, found.cost.verdict) == (False, "believe")
    assert hint.reason == "Believe: counting the cards proves that Seat 1 has told the truth."


def test_a_lie_that_is_proved_from_unseen_cards_had_some_risk():
    game = saved("provable-lie")
    assert dw.odds(game.view(game.actor)).proof == "lie"
    play = game.undo()
    assert dw.risk(game.view(game.actor), play).provable >= 0.01


def test_a_last_card_is_not_the_only_move_where_a_pass_is_allowed(monkeypatch):
    game = saved("last-card-may-pass")
    view = game.view(game.actor)
    advice = hints.Advice(dw.Play(view.hand, view.ranks[0]), 0.0)
    monkeypatch.setattr(hints, "advise", lambda *_: advice)
    assert dw.bots.hint(view).why.startswith("you could pass")


def test_nobody_is_told_to_doubt_a_last_play_that_is_proved_true():
    rules = dw.Rules.preset("cheat")
    own = [card for card in rules.pack(2) if card != dw.Card("AS")]
    game = dw.Game.from_hands(["AS", own], rules)
    game.apply(dw.Play("AS"))
    cost, hint = dw.odds(game.view(1)).cost, dw.bots.hint(game.view(1))
    assert (cost.should_doubt, cost.verdict, hint.action) == (False, "lost", dw.Accept())


def test_under_count_lies_a_hand_of_one_known_card_still_proves_a_lie():
    rules = dw.Rules(rank_order="any", count_lies=True, starter="dealer_left", leader="taker")
    game = dw.Game.from_hands(["2C", "5C 6C"], rules)
    for action in dw.Play("2C", "9"), dw.Doubt():
        game.apply(action)
    found = dw.risk(game.view(0), dw.Play("2C", "9"))
    game.apply(dw.Play("2C", "9"))
    assert is_proved(game.view(1))
    assert (found.provers, found.provable) == ((1,), 1)


@pytest.mark.parametrize("play", [dw.Play("9C 9D 9H", "9", 2), dw.Play("9C 9D", "9", 3)])
def test_a_false_count_is_proved_by_whether_the_hand_is_empty(play):
    rules = dw.Rules(count_lies=True, starter="dealer_left")
    game = dw.Game.from_hands(["9C 9D 9H", "5C 6C", "7C 8C"], rules)
    assert dw.risk(game.view(0), play).provers == (1,)
    game.apply(play)
    assert is_proved(game.view(1))


@cache
def claims():
    """Open claims of random games, each with the odds of one seat that may doubt it."""
    found = []
    for deal, moves, step in (random_game, 80, 3), (endgame, 3, 1):
        for seed in range(45):
            for move, game in enumerate(positions(seed, moves, deal)):
                if game.phase == "doubt" and move % step == 0:
                    asked = game.view(0).asked
                    found.append((game.copy(), dw.odds(game.view(asked[move % len(asked)]))))
    return found


def test_every_certainty_about_a_claim_holds_of_the_real_cards():
    seen = Counter()
    for game, found in claims():
        held, counting = held_before(game), found.steps_by_key()["counting"].answer
        assert found.proof in (None, "lie" if is_lie(game) else "truth")
        seen[found.proof] += 1
        assert (found.bluff in (0, 1)) == bool(found.proof)
        if least := re.search(r"certainly held (\d+)", counting):
            seen["least"] += 1
            assert held >= int(least[1])
        if most := re.search(r"held (?:at most (\d+)|none)", counting):
            seen["most"] += 1
            assert held <= int(most[1] or 0) < found.claim.count
        if found.could_hold_counted in (0, 1) and "If its size is right" not in counting:
            seen["sure"] += 1
            assert (held >= found.claim.count) == found.could_hold_counted
    assert min(seen[kind] for kind in ("least", "most", "sure")) > 20
    assert min(seen["lie"], seen["truth"]) > 5


def test_advice_follows_from_the_figures_and_never_defies_a_proof():
    verdicts = Counter()
    for _, found in claims():
        cost = found.cost
        verdicts[cost.verdict] += 1
        if found.proof:
            assert cost.should_doubt == (found.proof == "lie" and not cost.goes_out)
            assert cost.verdict != "close"
        if cost.verdict != "lost":
            assert cost.should_doubt == (found.bluff > cost.break_even)
            assert cost.should_doubt == (cost.doubt < cost.believe)
        assert ("about the same" in cost.advice) == (cost.heading == "A close call")
        assert (cost.heading == "Doubting pays") == cost.advice.lower().endswith(
            ("so doubt.", "doubt it.")
        )
        if cost.follow == "bluff":
            plays = [dw.Play(found.view.hand[-1:], r) for r in found.view.if_believed().ranks]
            doubted = min(dw.risk(found.view, play).doubted for play in plays)
            assert percent(cost.doubted) == percent(doubted)
    assert min(verdicts[verdict] for verdict in ("doubt", "believe", "close")) > 10


def test_whoever_is_told_that_believing_goes_out_does_so_whatever_the_others_answer():
    seen = Counter()
    for seed in range(1000):
        rng = Random(seed)
        rules = random_rules(rng).replace(
            deck_suits="CDHS", deck_ranks="A 2 3", first_rank=None, removed=0
        )
        game = dw.Game(rules, rng.randint(2, 4), seed, hand_size=2)
        for view in game_loop.turns(game, 8):
            if view.goes_out_if_believed:
                for others in dw.Accept(), dw.Doubt():
                    trial = game.copy()
                    trial.apply(dw.Accept())
                    seen["others"] += trial.phase == "doubt"
                    while trial.phase == "doubt":
                        trial.apply(others)
                    assert trial.view(view.seat).true_last_play
                    assert trial.places == game.places
                seen["all"] += 1
            game.apply(loose_action(view, rng))
    assert min(seen["all"], seen["others"]) > 20


def test_nobody_is_told_to_doubt_when_believing_goes_out():
    hands = ["5C 6C 7C 8C 9C", "2C 2D", "8D 8H JC KC"]
    game = dw.Game.from_hands(hands, "cheat", pile="9D 9H QS QH", claim=dw.Claim(0, "A", 4))
    view = game.view(1)
    found = dw.odds(view)
    assert 0.75 < found.bluff < 1
    assert (found.cost.verdict, found.cost.working) == ("believe", ())
    assert dw.bots.hint(view).reason == (
        "Believe: bluff or not, you can go out next with a true play."
    )
    assert dw.bots.get("expert")(view, Random(0)) == dw.Accept()
    game.apply(dw.Doubt())
    (grade,) = dw.review(game, 1).worst()
    assert grade.chance == pytest.approx(1)
    assert grade.note == "Believing was sure to let you go out with a true play."


def test_the_chance_of_a_bluff_is_rounded_the_same_wherever_it_is_shown():
    for _, found in claims()[::20]:
        if not found.proof:
            shown = re.findall(r"[Cc]hance of a bluff(?: is|[,:])? ([\w .]+%)", found._repr_html_())
            assert len(shown) >= 3
            assert set(shown) == {percent(found.bluff)}


def value(text):
    """A printed figure or sum, worked out exactly."""
    source = re.sub(r"\d+(?:\.\d+)?", r"Fraction('\g<0>')", text.replace(",", "."))
    return eval(source.translate(str.maketrans({"−": "-", "×": "*", "÷": "/", "%": "/100"})))


def on_paper(number, places):
    size = Fraction(math.floor(abs(number) * 10**places + Fraction(1, 2)), 10**places)
    return size if number > 0 else -size


def check_sums(text):
    """Work out each sum as it is written, and return how many there were."""
    term = r"[(\d][\d.,%()]*"
    sums = re.findall(rf"((?:{term} [−×÷] )+{term}) ≈ ([−-]?\d+(?:[.,]\d|%))", text)
    for written, result in sums:
        by_hand = on_paper(value(written), 2 if "%" in result else 1)
        assert by_hand == value(result), written
    return len(sums)


@pytest.mark.parametrize("tongue", ["en", "pt"])
def test_the_costs_come_out_by_hand_and_show_their_verdict(tongue):
    rng = Random(0)
    for _ in range(400):
        bluff = rng.choice([rng.random(), rng.uniform(0.002, 0.012), rng.uniform(0.988, 0.998)])
        doubted = rng.randint(1, 95) / 100
        cost = Cost(bluff, rng.randint(1, 60), rng.randint(1, 9), False, "bluff", doubted)
        with language(tongue):
            text = " ".join(cost.working)
        assert check_sums(text) == 3
        doubt, believe, even = map(value, re.findall(r"≈ (-?\d+(?:[.,]\d|%))", text))
        assert f"{even * 100}%" in cost.advice
        if cost.verdict != "close":
            assert doubt < believe if cost.verdict == "doubt" else doubt > believe
            assert (bluff > even) == (cost.verdict == "doubt")


@pytest.mark.parametrize("tongue", ["en", "pt"])
def test_a_bluffs_risk_comes_out_by_hand_from_the_chance_that_it_prints(tongue):
    for thousandths in range(1, 1000):
        for at_stake in (1, 3, 5, 49):  # With these, many products end in an exact half.
            with language(tongue):
                text = Risk(True, thousandths / 1000, 0.0, (), at_stake).explain()
            assert check_sums(text) == 1
            stated, factor = re.findall(r"[\d.,]+%", text)
            assert stated == factor or not 10 <= thousandths <= 990


def check_bayes_table(table):
    grid = table.table()
    *rows, totals = grid.rows
    lying, total, chance = re.search(rf"is (\S+) / (\S+) = ({PERCENT})", grid.caption).groups()
    places = max(len(cell.partition(".")[2]) for row in rows for cell in row)
    rows = [[value(cell) for cell in row] for row in rows]
    for (_, prior, truly, bluffing, likelihood, product, posterior), exact in zip(
        rows, table.rows, strict=True
    ):
        assert likelihood == truly + bluffing
        assert product == on_paper(prior * likelihood, places)
        assert posterior == on_paper(product / value(total), 3)
        assert abs(posterior - exact.posterior) <= Fraction(1, 2000)
    assert value(total) == value(totals[5]) == sum(row[5] for row in rows)
    assert value(lying) == sum(on_paper(row[1] * row[3], places) for row in rows)
    for column in 1, 6:
        assert (totals[column] == "1") == (sum(row[column] for row in rows) == 1)
    assert chance == percent(table.bluff)
    quotient = value(lying) / value(total)
    assert chance == percent(quotient) or abs(quotient - value(chance)) <= Fraction(501, 100_000)


def test_the_bayes_table_comes_out_by_hand_even_for_a_very_unlikely_claim():
    check_bayes_table(dw.probability.bayes_table(14, 30, 16, 180, max_cards=None))
    for _, found in claims()[::2]:
        if found.bayes.chance_of_claim:
            check_bayes_table(found.bayes)


def test_where_the_bayes_table_differs_from_the_headline_it_says_which_to_trust():
    seen = Counter()
    for _, found in claims()[::2]:
        table, headline = percent(found.bayes.bluff), percent(found.bluff)
        differs = bool(found.bayes.chance_of_claim) and table != headline
        assert bool(found.which_to_trust) == differs
        if differs and not found.proof:
            assert f"Trust {headline} rather than {table}." in found.steps_by_key()["bayes"].answer
        seen[differs] += 1
    assert min(seen[True], seen[False]) > 20


def leanings(reason):
    """For each fact that the reason quotes, above 0 if it speaks for a bluff and below if not."""
    if match := re.search(r"held about (\S+) .* against (\S+) for", reason):
        yield "held", value(match[2]) - value(match[1])
    for lies, plays in re.findall(r"in (\d+) of (\d+)", reason):
        yield "record", 2 * int(lies) - int(plays)
    if "already claimed" in reason:
        yield "claimed", 1
    if "believed it" in reason:
        yield "believed", -1


@pytest.mark.parametrize("network", ["fitted", "random"])
def test_no_reason_points_the_wrong_way_whatever_the_network(network, monkeypatch):
    def at_random(situation):
        rng = Random(1)
        return 0.5 + 0.49 * math.sin(sum(rng.gauss() * x for x in features(situation)))

    if network == "random":
        monkeypatch.setattr(evidence, "forecast", at_random)
    seen = Counter()
    for _, earlier in claims()[::2]:
        view, rank = earlier.view, earlier.claim.rank
        for text, shift in dw.odds(view).evidence:
            facts = [*leanings(text)]
            if usual := re.search(r"you hold .* against (\S+) ", text):
                held = sum(card.is_joker or card.rank == rank for card in view.hand)
                facts.append(("own hand", held - value(usual[1])))
            assert all(leaning * shift >= 0 for _, leaning in facts), (text, shift)
            seen.update(kind for kind, _ in facts)
    assert min(seen[kind] for kind in ("held", "record", "claimed", "believed", "own hand")) > 5


def test_every_figure_can_be_worked_out_from_the_text():
    seen = Counter()
    for _, found in claims():
        steps, count = {k: s.answer for k, s in found.steps_by_key().items()}, found.claim.count
        seen["sums"] += check_sums(steps["cost"])
        assert found.cost.is_last_play or found.cost.goes_out or steps["cost"].count("≈") >= 2
        size, unseen, matching = re.search(
            r"hand of (\d+).* The (\d+) cards? .* include (\d+)", steps["textbook"]
        ).groups()
        chance = dw.chance_to_hold(count, int(size), int(matching), int(unseen))
        assert steps["textbook"].endswith(f" is {percent(chance)}.")
        if deal := re.search(
            r"place (\d+) card.* (\d+) cards? that include (\d+)", steps["counting"]
        ):
            seen["deals"] += 1
            size, unseen, matching = map(int, deal.groups())
            known = int((re.findall(r"certainly held (\d+)", steps["counting"]) or [0])[0])
            chance = dw.chance_to_hold(count - known, size, matching, unseen)
            assert steps["counting"].endswith(f" is {percent(chance)}.")
        if not found.proof:
            end, start = re.findall(PERCENT, steps["forecast"])[:2]
            assert (end, start) == (percent(found.bluff), percent(found.baseline))
            moves = re.findall(r"\((up|down) (\d+) points?\)", steps["forecast"])
            seen["moves"] += bool(moves)
            points = sum(int(n) * (1 if way == "up" else -1) for way, n in moves)
            whole = {"under 1%": "0%", "over 99%": "100%"}
            assert 100 * (value(whole.get(end, end)) - value(whole.get(start, start))) == points
    assert min(seen[kind] for kind in ("sums", "deals", "moves")) > 100


def test_a_hint_on_a_claim_quotes_the_coach_and_says_when_it_differs():
    differing = 0
    for game, found in claims()[::3]:
        hint, cost = dw.bots.hint(found.view), found.cost
        doubts, quoted = hint.action == dw.Doubt(), re.findall(PERCENT, hint.why)
        if cost.goes_out:
            assert (doubts, quoted) == (False, [])
        elif found.proof or cost.ends_game:
            assert (doubts, quoted) == (cost.should_doubt, [])
            assert not found.proof or doubts == is_lie(game)
        else:
            assert quoted == [percent(found.bluff), cost.break_even_text]
            differs = cost.verdict != "close" and doubts != cost.should_doubt
            differing += differs
            is_sure = found.bluff >= 0.9 if cost.should_doubt else found.bluff <= 0.1
            assert not (differs and is_sure and (cost.should_doubt or not cost.is_last_play))
            assert bool(re.match(r"the coach would .*, but ", hint.why)) == differs
    assert differing > 10


def turns(seeds, step):
    for seed in range(seeds):
        for move, game in enumerate(positions(seed, 80)):
            if game.phase == "play" and move % step == 0:
                yield game, game.view(game.actor)


def test_a_hint_on_a_turn_quotes_the_risk_and_tells_the_truth_of_the_hand():
    seen = Counter()
    for game, view in turns(40, 7):
        hint, after = dw.bots.hint(view), game.copy()
        after.apply(hint.action)
        can_be_true = any(card.is_joker or card.rank in view.ranks for card in view.hand)
        assert not ("nothing true" in hint.why and can_be_true)
        assert not ("keep" in hint.why and not can_be_true)
        assert not ("must play" in hint.why and view.may_pass)
        if isinstance(hint.action, dw.Play):
            seen[is_lie(after)] += 1
            assert hint.why.startswith("it is true") != is_lie(after)
            doubted = percent(dw.risk(view, hint.action).doubted)
            assert re.findall(PERCENT, hint.why) == [doubted] * is_lie(after)
            if taken := re.search(r"takes (\d+) card", hint.why):
                assert int(taken[1]) == len(after.pile)
    assert min(seen[True], seen[False]) > 30


def test_what_a_risk_calls_certain_or_impossible_is_so():
    seen, rng = Counter(), Random(0)
    for game, view in turns(45, 2):
        play = loose_action(view, rng)
        if not isinstance(play, dw.Play):
            continue
        found, after = dw.risk(view, play), game.copy()
        after.apply(play)
        provers = {s for s in view.order.doubters(view.seat) if is_proved(after.view(s))}
        assert found.is_bluff == is_lie(after)
        assert 0 < found.doubted < 1
        assert set(found.provers) <= provers
        assert (found.provable == 1) == bool(found.provers)
        assert found.provable or not provers
        if found.is_bluff:
            seen[found.provable] += 1
            assert check_sums(found.explain()) == 1
    assert min(seen[0], seen[1]) > 20


def is_proved(view):
    return dw.count_cards(view).proof() == "lie"
