import io
import itertools
import re
from fractions import Fraction
from math import comb

import pytest
from pypdf import PdfReader

import doubt_widget as dw
from doubt_widget.classroom import rules_sheet, worksheets
from doubt_widget.classroom.printing.sheet_example import worked_example
from doubt_widget.engine.rules import CHOICES
from tests.browser.harness import open_page

PRESETS = ["desconfia", "cheat", "one_card"]


def variants(**options):
    for values in itertools.product(*CHOICES.values()):
        chosen = dict(zip(CHOICES, values, strict=True))
        if (chosen["rank_order"], chosen["fresh_rank"]) != ("same", "continue"):
            yield dw.Rules(**chosen, **options)


def words(page):
    return re.sub(r"<svg.*?</svg>|<[^>]+>", "", page.body)


def wordiest():
    every = variants(jokers=3, max_cards=12, first_rank="Q", passing=True, count_lies=True)
    return max(every, key=lambda rules: len(words(rules_sheet(rules))))


def printed(page, html, paper):
    page.set_content(html)
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


@pytest.mark.browser
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_rules_fit_two_pages_and_a_worksheet_one(browser, paper):
    with open_page(browser) as page:
        for rules in [*PRESETS, wordiest()]:
            front, back = printed(page, rules_sheet(rules).html, paper)
            assert "A worked example" in front
            assert "Common questions" in back
            made = worksheets(["Ada", "Maria da Conceição " * 5, "Cy"], rules)
            sheets = printed(page, made.sheets.html, paper)
            assert ["Should I doubt?" in sheet for sheet in sheets] == [True] * 3


def test_the_sheet_has_every_section_and_follows_the_rules():
    cheat, desconfia = words(rules_sheet("cheat", 5)), words(rules_sheet())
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
    sheets = made.sheets.body.split("<section")[1:]
    rows = re.findall("<tr><td>.*?</tr>", made.key.body)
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
    for html in (made.sheets.html, made.key.html):
        assert "<script>" not in html
        assert "&lt;script&gt;" in html


@pytest.mark.parametrize("students", [0, 501, 2.5, [], ["x" * 101]])
def test_a_class_that_cannot_be_is_refused(students):
    with pytest.raises(dw.DoubtError, match=r"students|name"):
        worksheets(students)
