"""The explanation of a claim's odds: each step from the textbook chance to that of a bluff."""

from typing import NamedTuple

from doubt_widget.engine.actions import Claim
from doubt_widget.engine.view import View
from doubt_widget.probability.bayes import BayesTable
from doubt_widget.probability.counting import Proof
from doubt_widget.probability.evidence import Weighing, matching_words
from doubt_widget.probability.exact import Draw
from doubt_widget.text import _, count_cards, ngettext, percent, third_person

MOST_REASONS = 4
WORTH_TELLING = 0.02  # A reason with a smaller shift counts among the rest.


class Step(NamedTuple):
    """One step of an explanation."""

    question: str
    answer: str


class Explainer:
    """Words the steps for one claim, as one seat sees it."""

    def __init__(self, view: View, claim: Claim, proof: Proof) -> None:
        self._view, self._claim, self._proof = view, claim, proof

    def headline(self, bluff: float) -> str:
        """The claim and its chance of being a bluff, in one line."""
        if self._claim.seat == self._view.seat:
            lie, truth = _("You claim {claim}: a bluff"), _("You claim {claim}: the truth")
        else:
            lie = _("{name} claims {claim}: certainly a bluff")
            truth = _("{name} claims {claim}: certainly true")
        unproven = _("{name} claims {claim}: chance of a bluff {chance}")
        text = {"lie": lie, "truth": truth, None: unproven}[self._proof]
        return self._fill([text], chance=percent(bluff))

    def own(self) -> Step:
        """The only step for a seat's own claim."""
        if self._proof == "lie":
            return Step(_("Is it a bluff?"), _("You laid these cards, so you know: it is a bluff."))
        return Step(_("Is it a bluff?"), _("You laid these cards, so you know: it is true."))

    def textbook(self, draw: Draw) -> Step:
        """The chance that a random hand could make the claim truly."""
        if self._view.rules.count_lies:
            hand = _("{name} claims {claim}, from a hand of {size} as announced.")
        else:
            hand = _("{name} claims {claim}, from a hand of {size}.")
        deal = _(
            "The {unseen} outside your hand include {among} of the {matching}, so the chance "
            "that a random hand holds {count} or more is {chance}."
        )
        if self._view.discarded:
            deal = _(
                "The {unseen} outside your hand and the discards include {among} of the "
                "{matching}, so the chance that a random hand holds {count} or more is {chance}."
            )
        return Step(_("Could they hold it?"), self._fill_draw([hand, deal], draw))

    def counting(self, draw: Draw, textbook: Draw) -> Step:
        """What card counting adds to the textbook chance: a proof, or a narrower deal."""
        question = _("What does counting add?")
        if self._proof == "truth":
            text = _("{name} held nothing but {matching}, so the claim is certainly true.")
            return Step(question, self._fill([text]))
        if self._proof == "lie":
            return Step(question, self._proof_of_lie(draw, textbook))
        if draw == textbook:
            return Step(question, _("Nothing yet: you can place none of those cards."))
        sentences = [_("{name} certainly held {known} of the {matching}.")] if draw.known else []
        if draw.known < self._claim.count:
            deal = ngettext(
                "You cannot place {size} card of that hand. It is one of {unseen} that include "
                "{among} of the {matching}.",
                "You cannot place {size} cards of that hand. They come from {unseen} that include "
                "{among} of the {matching}.",
                draw.hand_size,
            )
            sentences.append(deal)
        if self._view.rules.count_lies and draw.known < self._claim.count:
            sentences.append(
                _("If its size is right, the chance of {count} or more in all is {chance}.")
            )
        else:
            sentences.append(_("So the chance of holding {count} or more in all is {chance}."))
        return Step(question, self._fill_draw(sentences, draw))

    def _proof_of_lie(self, draw: Draw, textbook: Draw) -> str:
        """Sentences that show, by counting, that the claimer held too few matching cards."""
        most = min(self._claim.count - 1, draw.known + draw.matching)
        sentences = []
        if elsewhere := textbook.matching - most:
            sentences.append(
                _(
                    "The cards outside your hand include {outside} of the {matching}, "
                    "and counting rules out {elsewhere}."
                )
            )
        if most:
            end = _("{name} held at most {most} of the {matching}, so it is certainly a bluff.")
        else:
            end = _("{name} held none of the {matching}, so it is certainly a bluff.")
        outside = textbook.matching
        return self._fill([*sentences, end], most=most, outside=outside, elsewhere=elsewhere)

    def bayes(self, table: BayesTable, bluff: float, chose_rank: bool) -> Step:
        """What the Bayes table says, and how that stands to `bluff`."""
        sentences = [_("Players choose what to claim.")]
        if table.assumption.bluff_rate:
            sentences.append(
                _(
                    "Suppose that {name} plays every matching card, "
                    "and bluffs {rate} of the time anyway."
                )
            )
        else:
            sentences.append(
                _("Suppose that {name} plays every matching card, and lies only when forced.")
            )
        if table.chance_of_claim:
            sentences.append(_("Such a player's claim would be a bluff {chance} of the time."))
            if chose_rank:
                sentences.append(
                    _("That leaves out that {name} chose the rank, which makes the truth easier.")
                )
        else:
            sentences.append(
                _("Such a player would never make this claim, so that cannot be right.")
            )
        answer = self._fill(sentences, rate=table.assumption.rate, chance=percent(table.bluff))
        return Step(
            _("What does Bayes say?"), f"{answer} {self.which_to_trust(table, bluff)}".strip()
        )

    def which_to_trust(self, table: BayesTable, bluff: float) -> str:
        """Why `bluff` is a better guide than the Bayes table, or "" if they print the same."""
        if not table.chance_of_claim or percent(table.bluff) == percent(bluff):
            return ""
        if self._proof:
            text = _("Trust the proof rather than the table's {chance}, which leaves it out.")
        else:
            text = _(
                "Trust {bluff} rather than {chance}. The table imagines one fixed way of playing. "
                "The coach allows for many, weighs what {name} has done so far, "
                "and has learnt from how claims turned out in thousands of bots' games."
            )
        return self._fill([text], bluff=percent(bluff), chance=percent(table.bluff))

    def forecast(self, bluff: float, weighing: Weighing) -> Step:
        """The chance of a bluff, with its main reasons in points that add up to it."""
        baseline, evidence = weighing.baseline, weighing.reasons
        sentences = [
            _("Allowing for many styles of play, the chance of a bluff is {bluff}."),
            _("A stranger's claim of one card would start at {baseline} here."),
        ]
        told = [item for item in evidence[:MOST_REASONS] if abs(item.shift) >= WORTH_TELLING]
        moves = [(item.text, round(100 * item.shift)) for item in told]
        rest = _points(bluff) - _points(baseline) - sum(points for _text, points in moves)
        if rest:
            moves.append((_("all the rest") if moves else _("the situation as a whole"), rest))
        if moves:
            sentences.append(_("What moved it: {reasons}."))
        reasons = "; ".join(_moved(*move) for move in moves)
        answer = self._fill(
            sentences, bluff=percent(bluff), baseline=percent(baseline), reasons=reasons
        )
        return Step(_("Are they lying?"), answer)

    def _fill_draw(self, sentences: list[str], draw: Draw) -> str:
        """`_fill`, with the figures of a deal."""
        return self._fill(
            sentences,
            size=draw.hand_size,
            unseen=count_cards(draw.unseen),
            among=draw.matching,
            known=draw.known,
            chance=percent(draw.at_least(self._claim.count)),
        )

    def _fill(self, sentences: list[str], **figures: object) -> str:
        """Join the sentences, and fill in the claim's fields and these figures."""
        view, claim = self._view, self._claim
        return " ".join(sentences).format(
            name=third_person(view.names, claim.seat),
            claim=claim.words,
            count=claim.count,
            matching=matching_words(view, claim.rank),
            **figures,
        )


def _points(chance: float) -> int:
    """A chance in whole points, where "under 1%" counts as 0 and "over 99%" as 100."""
    points = 100 * chance
    return 0 if points < 1 else 100 if points > 99 else round(points)


def _moved(reason: str, points: int) -> str:
    """A reason with its effect, such as "… (up 3 points)"."""
    if points > 0:
        text = ngettext("{reason} (up {n} point)", "{reason} (up {n} points)", points)
    else:
        text = ngettext("{reason} (down {n} point)", "{reason} (down {n} points)", -points)
    return text.format(reason=reason, n=abs(points))
