import html
import io
import itertools
import re
from fractions import Fraction
from math import comb

import pytest
from pypdf import PdfReader

import doubt_widget as dw
from doubt_widget.classroom import rules_sheet, worksheets
from doubt_widget.classroom.printing.rules_sheet import house_rules, worked_example
from doubt_widget.engine.rules import CHOICES, HOUSE_RULES
from tests.browser.harness import open_page

PRESETS = ["desconfia", "cheat", "one_card"]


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
    every = variants(jokers=3, max_cards=12, first_rank="Q", passing=True, count_lies=True)
    return max(every, key=lambda rules: len(words(rules_sheet(rules).html)))


def printed(tab, page, paper):
    tab.set_content(page.html)
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(tab.pdf(format=paper))).pages]


@pytest.mark.browser
def test_the_rules_fit_two_pages_and_a_worksheet_one(browser):
    longest = wordiest()
    with open_page(browser) as tab:
        for rules, paper in itertools.product([*PRESETS, longest], ["A4", "Letter"]):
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
        hands = ["2C 2D 3C KS", "4C 4D 5C KH", "6C 6D 7C KD"][:players]
        game = dw.Game.from_hands(hands, rules, turn=0)
        try:
            for action in actions:
                game.apply(action(game.view(game.actor)) if callable(action) else action)
        except dw.IllegalAction:
            return None
        return game

    def lay(count):
        return lambda view: dw.Play(view.hand[-1:], view.ranks[0], count)

    return {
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
        ("passing", sheet, ["except on an empty pile"]),
        ("passing", exercise, ["never passes"]),
        ("together", sheet, ["the doubters share it", "or a share of it", "deal the pile between"]),
        ("wild_jokers", sheet, ["Save a Joker", "Jokers match too", "May I claim Jokers?"]),
        ("wild_jokers", exercise, ["wild Joker", "and Jokers"]),
    ]:
        assert [phrase in page for phrase in phrases] == [does[key]] * len(phrases), (rules, key)
    choices = len(rules.ranks_after("7"))
    assert ("picks the rank" in exercise) == (choices > 1)
    assert ("You must bluff" in sheet) == (choices < 13 and not does["passing"])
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


@pytest.mark.parametrize("rules", [*PRESETS, dw.Rules(decks=4, jokers=4, max_cards=2)])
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
        matching = pack // 52 * 4 + read(r"with (\d) wild", 0)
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
