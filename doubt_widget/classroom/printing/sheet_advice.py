"""The rules sheet's tips and answers, worded from the rules in force."""

from doubt_widget.engine import Rules
from doubt_widget.text import number_word


def tips(rules: Rules, players: int | None) -> list[tuple[str, str]]:
    copies = (
        "four of each rank in each deck"
        if players is None and rules.decks is None
        else f"{number_word(4 * rules.decks_for(players or 0))} of each rank"
    )
    jokers = ", and Jokers match too" if rules.jokers else ""
    is_fixed = rules.rank_order in ("up", "down")
    found = [
        (
            "Count.",
            f"There are {copies}{jokers}. The more of them you hold or have seen, the less "
            "likely the claim; with too few left, it is certainly a bluff.",
        ),
        (
            "Remember the pile.",
            "Whoever takes it holds every card that you laid on it, and each one revealed.",
        ),
        (
            "Weigh the doubt.",
            "A wrong doubt costs you the whole pile, while a right one helps the other players "
            "as much as you. With many at the table, be surer before you doubt."
            if players != 2
            else "A doubt stakes the whole pile, so it pays if a bluff is likelier than not.",
        ),
        ("Bluff early.", "Being caught costs little while the pile is small."),
        ("Plan your last play.", "It will be doubted, so keep a true one for the end."),
        ("Doubt every last play.", "If it stands you have lost, so a wrong doubt costs nothing."),
    ]
    if is_fixed:
        found.append(
            ("Count ahead.", "Work out which ranks will come to you, and bluff with the others.")
        )
    if rules.max_cards != 1:
        found.append(("Slip one in.", "A spare card among true ones is hard to suspect."))
    if rules.jokers:
        found.append(("Save a Joker.", "It makes any last claim true."))
    return found


def common_questions(rules: Rules) -> list[tuple[str, str]]:
    stuck = "Bluff, or pass if the pile is not empty." if rules.passing else "You must bluff."
    found = [
        ("What if I have no card of the rank?", stuck),
        ("May I bluff although I have the cards?", "Yes. You may lay any cards at all."),
        ("May I doubt an earlier play?", "No: only the latest, and only before the next turn."),
        ("May I look through the pile?", "Only when you have taken it."),
        (
            "May I lie about how many cards I lay?",
            "Yes, and if it is revealed it counts as a bluff."
            if rules.count_lies
            else "No. Everyone sees how many you lay.",
        ),
        ("What if two doubt at once?", _TWO_DOUBTS[rules.doubters]),
    ]
    if rules.max_cards != 1:
        found.append(("What if only one of the cards is wrong?", "The whole play is a bluff."))
    if rules.jokers:
        found.append(("May I claim Jokers?", "No. Claim a rank; Jokers alone make it true."))
    return found


_TWO_DOUBTS = {
    "next": "Only the next player's doubt counts.",
    "anyone": "The first of them counts, going clockwise from the one who played.",
    "together": (
        "If they are wrong, deal the pile between them from the top. The first of them, going "
        "clockwise, counts as its taker; if they are right, as the one who was right."
    ),
}
