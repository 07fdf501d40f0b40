import html
import io
import itertools
import re
from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

import pytest
from pypdf import PdfReader

import doubt_widget as dw
from doubt_widget.bots.game_loop import answer_claim
from doubt_widget.classroom import rules_sheet, worksheets
from doubt_widget.classroom.printing.rules_sheet import house_rules, worked_example
from doubt_widget.engine import HOUSE_RULES, PRESETS
from doubt_widget.engine.options import CHOICES
from tests.browser.harness import open_page
from tests.variants import random_rules


def variants(**options):
    for values in itertools.product(*CHOICES.values()):
        chosen = dict(zip(CHOICES, values, strict=True))
        if (chosen["rank_order"], chosen["fresh_rank"]) != ("same", "continue"):
            yield dw.Rules(**chosen, **options)


def with_pairs_of_house_rules():
    """Every preset with every house rule, and every pair of them, that it accepts."""
    for preset in map(dw.Rules.preset, PRESETS):
        for keys in itertools.combinations_with_replacement(HOUSE_RULES, 2):
            if not preset.house_rule_conflict(keys):
                yield preset, keys, preset.with_house_rules(*keys)


def words(markup):
    text = re.sub(r"<(svg|style).*?</\1>|<[^>]+>", "", markup, flags=re.DOTALL)
    return " ".join(html.unescape(text).split())


def wordiest():
    pack = {"deck_ranks": "A 3 4 5 6 7 Q", "deck_suits": "CDH", "removed": 4, "discard_sets": True}
    every = variants(jokers=3, max_cards=12, first_rank="Q", passing=True, count_lies=True, **pack)
    return max(every, key=lambda rules: len(rules_sheet(rules).html))


def printed(tab, page, paper):
    tab.set_content(page.html)
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(tab.pdf(format=paper))).pages]


@pytest.mark.browser
def test_the_rules_fit_two_pages_and_a_worksheet_one(browser):
    longest = wordiest()
    with open_page(browser) as tab:
        for rules, paper in itertools.product([*PRESETS, longest], ["A4", "Letter"]):
            assert len(printed(tab, rules_sheet(rules, language="pt"), paper)) == 2
            front, back = printed(tab, rules_sheet(rules), paper)
            assert "A worked example" in front
            assert "Common questions" in back
            rules = rules.replace(rank_order="any") if rules is longest else rules
            made = worksheets(["Ada", "Maria da Conceição " * 5, "Cy"], rules)
            sheets = printed(tab, made.sheets, paper)
            assert ["Should I doubt?" in sheet for sheet in sheets] == [True] * 3


@pytest.mark.browser
def test_the_key_keeps_long_names_whole_and_its_answers_on_the_page(browser):
    names = [
        "Wolfeschlegelsteinhausenbergerdorff",
        "Maria da Conceição Vasconcelos " * 3,
        "W" * 100,
    ]
    with open_page(browser, viewport={"width": 950, "height": 700}) as tab:  # Letter's width.
        lines = "\n".join(printed(tab, worksheets(names).key, "Letter")).split()
        assert {*names[0].split(), *names[1].split()} <= set(lines)
        tab.emulate_media(media="print")
        assert tab.evaluate("document.documentElement.scrollWidth") == 950


def played(rules):
    """What the engine does under `rules`, found by trying it."""

    def after(*actions, players=3):
        hands = ["6C 6D 7C KS", "JC JD QC KH", "AC AD 7D KD"][:players]
        game = dw.Game.from_hands(hands, rules, turn=0)
        try:
            for action in actions:
                game.apply(action(game.view(game.actor)) if callable(action) else action)
        except dw.IllegalAction:
            return None
        return game

    def lay(count):
        return lambda view: dw.Play(view.hand[-1:], view.ranks[0], count)

    out = dw.Game.from_hands(["7C", "JC JD", "6C 6D"], rules, turn=0)
    out.apply(dw.Play("7C", out.view(0).ranks[0]))
    answer_claim(out)
    return {
        "places": out.winner is None,
        "discard_sets": bool(dw.Game.from_hands(["6C 6D 6H 6S KS", "KH"], rules).discarded),
        "count_lies": after(lay(2)) is not None,
        "passing": after(lay(1), dw.Accept(), dw.Pass(), players=2) is not None,
        "together": after(lay(1), dw.Doubt(), dw.Doubt()) is not None,
        "wild_jokers": any(card.is_joker for card in rules.pack()),
    }


def check_against_the_engine(rules):
    """Check the sheets' words, and return the house rules that are marked as in play."""
    sheet, does = words(rules_sheet(rules).html), played(rules)
    states = {key: row[2] for key, row in zip(HOUSE_RULES, house_rules(rules), strict=True)}
    ticked = {key for key, state in states.items() if "in play" in state}
    assert {key: key in ticked for key in does} == does, rules
    for key in states.keys() - ticked:
        assert (states[key] == "☐") == (rules.house_rule_conflict([key]) is None), rules
    exercise = words(worksheets(1, rules).sheets.html)
    for key, page, phrases in [
        ("count_lies", sheet, ["Lying about the count", "I lay? Yes"]),
        ("count_lies", exercise, ["never lies about the count"]),
        ("places", sheet, ["The last to hold any loses", "Weigh a last play too"]),
        ("discard_sets", sheet, ["Discarding", "May I keep a complete set?"]),
        ("discard_sets", exercise, ["Leave discards out"]),
        ("passing", sheet, ["except on an empty pile"]),
        ("passing", exercise, ["never passes"]),
        ("together", sheet, ["the doubters share it", "or a share of it", "deal the pile between"]),
        ("wild_jokers", sheet, ["Save a Joker", "Jokers match too", "May I claim Jokers?"]),
        ("wild_jokers", exercise, ["wild Joker", "and Jokers"]),
    ]:
        assert [phrase in page for phrase in phrases] == [does[key]] * len(phrases), (rules, key)
    choices = len(rules.ranks_after("7"))
    assert ("picks the rank" in exercise) == (choices > 1)
    assert ("You must bluff" in sheet) == (
        choices < len(rules.pack().ranks) and not does["passing"]
    )
    assert ("a wrong doubt costs nothing" in sheet) != does["places"]
    assert ("Deal all the cards" in sheet) == (not rules.removed)
    assert "Suppose that it had been true" in sheet
    return ticked


def test_the_sheets_say_what_is_played_with_every_pair_of_house_rules():
    for preset, keys, rules in with_pairs_of_house_rules():
        assert check_against_the_engine(rules) >= set(keys), rules
        if preset.name == "cheat":
            assert f"<h1>{preset.title} with house rules</h1>" in rules_sheet(rules).html


def test_the_sheets_say_what_is_played_under_any_rules():
    others = itertools.product([1, 3, None], [0, 1, 2, 4], [True, False], [True, False])
    for rules, (most, jokers, passing, lies) in zip(variants(), itertools.cycle(others)):
        rules = rules.replace(max_cards=most, jokers=jokers, passing=passing, count_lies=lies)
        check_against_the_engine(rules)


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"jokers": 1}, "One Joker is in the pack", "Two Jokers"),
        ({"jokers": 3}, "Three Jokers are in the pack", "Two Jokers"),
        ({"jokers": 0, "starter": "JK"}, "dealer's left plays first", "The starting card"),
        ({"rank_order": "up"}, "Count again after a doubt", "A pass shifts"),
    ],
)
def test_unusual_options_are_worded_as_they_work(options, said, unsaid):
    sheet = words(rules_sheet(dw.Rules(**options)).html)
    assert said in sheet
    assert unsaid not in sheet


def test_the_sheet_has_every_section_and_follows_the_rules():
    cheat, desconfia = words(rules_sheet("cheat", 5).html), words(rules_sheet().html)
    assert re.findall("<h2>(.*?)</h2>", rules_sheet().html) == [
        *("Players and packs", "The deal", "A turn", "A doubt", "Winning", "A worked example"),
        *("Strategy tips", "House rules", "Common questions"),
    ]
    for phrase in ("Two decks", "20 or 21", "eight of each rank", "Count ahead"):
        assert phrase in cheat
        assert phrase not in desconfia
    assert "North takes the 4 cards, and East leads with Threes." in cheat
    assert "East takes the 4 cards, and North leads with any rank." in desconfia


@pytest.mark.parametrize(("max_cards", "jokers", "first_rank"), [(1, 0, "K"), (None, 1, None)])
def test_the_worked_example_can_be_played_under_every_variant(max_cards, jokers, first_rank):
    every = variants(max_cards=max_cards, jokers=jokers, first_rank=first_rank)
    for rules, players in zip(every, itertools.cycle([2, 3, 4, 10]), strict=False):
        example = worked_example(rules, players)
        assert all(card.rank in (example.rank, "JK") for card in example.truth)
        assert any(card.rank not in (example.rank, "JK") for card in example.bluff)
        assert "North takes" in example.steps[2].text
        assert "North takes" not in example.steps[3].text


def test_the_example_of_dubito_ends_in_a_discard():
    sheet = words(rules_sheet("dubito").html)
    assert "East takes the 4 cards. East discards four Sevens. South leads with any rank" in sheet
    assert "Each player gets 8 or 9." in words(rules_sheet("verish", 4).html)


def test_any_pack_gives_sheets_of_its_own_cards_or_is_refused_as_too_small():
    made = Counter()
    for seed in range(40):
        rules = random_rules(Random(seed))
        pack = rules.pack(4)
        if len(pack) - rules.removed < 4:
            with pytest.raises(dw.RulesError, match="too small"):
                rules_sheet(rules, 4)
            continue
        example = worked_example(rules, 4)
        assert {*example.truth, *example.bluff} <= set(pack)
        assert dw.engine.is_truthful(example.truth, example.rank, len(example.truth))
        assert not dw.engine.is_truthful(example.bluff, example.rank, len(example.bluff))
        assert ("A worked example" in rules_sheet(rules).html) == bool(example.steps)
        try:
            (exercise,) = worksheets(1, rules).exercises
        except dw.DoubtError as error:
            made["too small" in str(error)] += 1
            assert len(pack) - rules.removed < 10 or pack.copies == 1
            continue
        made["sheets"] += 1
        assert sum(row.prior for row in exercise.rows) == 1
        in_sight = len(exercise.hand) + exercise.bayes.hand_size + exercise.pile
        assert in_sight - exercise.bayes.count + 2 <= len(pack) - rules.removed
    assert made.keys() == {True, "sheets"}


def test_the_sheet_is_for_as_many_players_as_the_pack_allows():
    rules = dw.Rules(deck_ranks="J Q K", deck_suits="H", jokers=0)
    assert "For 2, 3, 5 or 6 players." in words(rules_sheet(rules).html)
    assert "For 2 to 3 players." in words(rules_sheet(rules.replace(decks=1)).html)
    assert "Jack up to King" in words(rules_sheet(rules).html)


def test_the_sheet_can_be_in_portuguese():
    sheet = rules_sheet("dubito", language="pt-PT").html
    assert '<html lang="pt">' in sheet
    assert "Strategy tips" not in sheet
    with pytest.raises(dw.DoubtError, match="one of en, pt"):
        rules_sheet(language="xx")


TINY = [dw.Rules(deck_ranks="J Q K", jokers=0), dw.Rules(deck_suits="H", jokers=0)]


@pytest.mark.parametrize("rules", [*PRESETS, *TINY, dw.Rules(decks=4, jokers=4, max_cards=2)])
def test_the_key_agrees_with_working_the_sheet_by_hand(rules):
    made = worksheets(8, rules, seed=5)
    limit = (dw.Rules.preset(rules) if isinstance(rules, str) else rules).max_cards or 99
    sheets = map(words, made.sheets.html.split("<section")[1:])
    rows = made.key.html.replace("&nbsp;", " ").split('<tr class="answers">')[1:]
    for exercise, sheet, row in zip(made.exercises, sheets, rows, strict=True):

        def read(pattern, otherwise=None, sheet=sheet):
            found = re.search(pattern, sheet)
            return int(found[1]) if found else otherwise

        pack, held, pile = read(r"pack has (\d+)"), read(r"East had (\d+)"), read(r"now has (\d+)")
        unseen, count = pack - len(exercise.hand), 1 if "lays one face" in sheet else 2
        jokers = read(r"with (\d) wild", 0)
        matching = (pack - jokers) // read(r"each of (\d+) ranks") + jokers
        matching -= sum(card.rank in (exercise.rank, "JK") for card in exercise.hand)
        anyway = Fraction(read(r"anyway (\d+)%"), 100)
        this_size = Fraction(read(r"(\d+)% of East's bluffs", 100), 100)
        truly = bluffing = 0
        for k in range(matching + 1):
            ways = comb(matching, k) * comb(unseen - matching, held - k)
            truly += ways * (1 - anyway) * (min(k, limit) == count)
            bluffing += ways * (anyway if k else 1) * this_size
        bluff = float(bluffing / (bluffing + truly))
        gain = pile / 3 + read(r"count (\d) more")
        assert f"<td>{unseen}, {matching}</td>" in row
        assert f"<b>{bluff:.3f}</b>" in row
        assert ("doubt" if bluff * gain > (1 - bluff) * pile else "believe") in row
        assert f"<td>{pile / (pile + gain):.3f}</td>" in row
        assert sum(each.prior for each in exercise.rows) == 1


def test_a_seed_repeats_the_sheets_and_students_get_different_ones():
    exercises = worksheets(30, seed=2).exercises
    assert worksheets(5, seed=2).exercises == exercises[:5] != worksheets(5, seed=3).exercises
    assert len({exercise.hand for exercise in exercises}) == 30
    assert {exercise.worth > 0 for exercise in exercises} == {True, False}


def test_names_stay_text():
    made = worksheets(["<script>"])
    for page in (made.sheets, made.key):
        assert "<script>" not in page.html
        assert "&lt;script&gt;" in page.html


@pytest.mark.parametrize("students", [0, 501, 2.5, [], ["x" * 101]])
def test_a_class_that_cannot_be_is_refused(students):
    with pytest.raises(dw.DoubtError, match=r"students|name"):
        worksheets(students)
