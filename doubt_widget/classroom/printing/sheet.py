"""The rules of any variant, on two pages to print."""

from collections.abc import Iterable, Sequence

from doubt_widget.classroom.pages import Page, draw_cards, table
from doubt_widget.classroom.printing.sheet_advice import common_questions, tips
from doubt_widget.classroom.printing.sheet_example import Example, worked_example
from doubt_widget.engine import HOUSE_RULES, Card, Rules, as_rules, parse_cards
from doubt_widget.engine.rules import checked_players
from doubt_widget.text import count_words

# The table's own wording speaks of the sizes on its screen.
COUNT_LIES = (
    "You may claim more or fewer cards than you lay, and that is a bluff too. Keep your play "
    "squared up, and count nobody's cards until the pile is cleared."
)


def rules_sheet(rules: Rules | str = "desconfia", players: int | None = None) -> Page:
    """The rules as a page to save and print, for any number of players unless one is given."""
    rules = as_rules(rules)
    players = None if players is None else checked_players(players)
    words = dict(rules.describe(players))
    if rules.count_lies:
        words["Lying about the count"] = COUNT_LIES
    example = worked_example(rules, players or 4)
    steps = "".join(
        _figure(step.cards, f"<b>{number}.</b> {step.text}")
        for number, step in enumerate(example.steps, 1)
    )
    body = (
        f"<header><div><h1>{rules.title}</h1><p>A game of bluff. {words['Goal']}</p></div>"
        f"{draw_cards([*parse_cards('QD 7S 7H'), None])}</header>"
        f"{_rules(rules, players, words, example)}"
        f'<h2>A worked example</h2><div class="example">{steps}</div>'
        f'<div class="back"><h2>Strategy tips</h2>{_paragraphs(tips(rules, players))}'
        f"<h2>House rules</h2>{_house_rules(rules)}"
        f"<h2>Common questions</h2>{_paragraphs(common_questions(rules))}</div>"
    )
    return Page(f"The rules of {rules.title}", body, "sheet.css")


def _rules(rules: Rules, players: int | None, words: dict[str, str], example: Example) -> str:
    claim = f"“{count_words(len(example.truth), example.rank).title()}”"
    pack = parse_cards("AS 2H 3C QD KS" + " JK" * bool(rules.jokers))
    opener = (
        _figure([None] * 5, "A hand", step=9)
        if rules.starter == "dealer_left"
        else _figure([Card(rules.starter)], "Its holder starts")
    )
    others = [
        (f"{name}.", words[name]) for name in ("Passing", "Lying about the count") if name in words
    ]
    sections = [
        (
            "Players and packs",
            f"<p>For {players or '2 to 10'} players. {words['Cards']}</p>",
            _figure(pack, "Ace up to King"),
        ),
        ("The deal", f"<p>{_deal(rules, players)} {words['Start']}</p>", opener),
        (
            "A turn",
            f"<p>{words['Your turn']}</p>{_paragraphs(others)}",
            _figure([None] * len(example.truth), claim, step=14),
        ),
        (
            "A doubt",
            f"<p>{words['Doubting']}</p><p>{words['After a doubt']}</p>",
            _figure(example.truth, f"{claim}:<br>true")
            + _figure(example.bluff, f"{claim}:<br>a bluff"),
        ),
        (
            "Winning",
            f"<p>{words['Winning']} If it is caught, you take the pile and play on.</p>",
            "",
        ),
    ]
    return "".join(
        f'<section class="rule"><div><h2>{heading}</h2>{text}</div>'
        f'<div class="figures">{figures}</div></section>'
        for heading, text, figures in sections
    )


def _deal(rules: Rules, players: int | None) -> str:
    deal = "Deal all the cards, one at a time, clockwise from the dealer's left."
    if players is None:
        return f"{deal} Hands may differ by one card."
    each, more = divmod(len(rules.pack(players)), players)
    return f"{deal} Each player gets {each}{f' or {each + 1}' if more else ''}."


def _house_rules(rules: Rules) -> str:
    options = rules.options() | {"jokers": min(rules.jokers, 2)}
    jokers = HOUSE_RULES["wild_jokers"]._replace(sentence="Two to four Jokers count as any rank.")
    rows = [
        (rule.title, rule.sentence, "☒ in play" if rule.options.items() <= options.items() else "☐")
        for rule in {**HOUSE_RULES, "wild_jokers": jokers}.values()
    ]
    return table(["Agree before you deal", "What changes", ""], rows, "house")


def _paragraphs(items: Iterable[tuple[str, str]]) -> str:
    return "".join(f"<p><b>{lead}</b> {text}</p>" for lead, text in items)


def _figure(cards: Sequence[Card | None], caption: str, step: int = 24) -> str:
    return f"<figure>{draw_cards(cards, step)}<figcaption>{caption}</figcaption></figure>"
