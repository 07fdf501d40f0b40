"""The odds of the claim on the table."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from doubt_widget.display import charts, render
from doubt_widget.engine.actions import Claim
from doubt_widget.engine.cards import Card, matching_cards
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError
from doubt_widget.probability.argument_checks import require_claim
from doubt_widget.probability.bayes import USUAL, Assumption, BayesTable, as_assumption
from doubt_widget.probability.cost import Cost, cost_of
from doubt_widget.probability.counting import CardCounter, Proof
from doubt_widget.probability.evidence import Evidence, Weighing, weigh
from doubt_widget.probability.exact import Draw
from doubt_widget.probability.explanation import Explainer, Step
from doubt_widget.probability.forecast import Situation, forecast, situation_of, textbook_draw
from doubt_widget.probability.inference import inferring
from doubt_widget.probability.player_record import Record
from doubt_widget.text import _, card_name, percent


@dataclass(frozen=True, repr=False)
class Odds:
    """The chance that a claim is a bluff, as one seat sees it, with the working.

    The slower parts are worked out when they are first asked for.
    """

    view: View = field(compare=False)
    claim: Claim
    textbook: Draw
    """The claimer's hand before the play, as if dealt from the cards outside this seat's hand."""
    counted: Draw
    """The same hand, given the cards that this seat has counted."""
    proof: Proof
    bayes: BayesTable
    bluff: float
    """The calibrated chance of a lie. It is 0 or 1 only when there is a proof."""
    record: Record = field(hash=False)
    _situation: Situation | None = field(compare=False)

    @property
    def could_hold(self) -> Fraction:
        """The textbook chance that the claimer held the cards."""
        return self.textbook.at_least(self.claim.count)

    @property
    def distribution(self) -> tuple[Fraction, ...]:
        """The textbook chance that it held exactly 0, 1, 2 ... matching cards."""
        return self.textbook.distribution()

    @property
    def could_hold_counted(self) -> Fraction:
        """The chance that it held the cards, after counting."""
        if self.proof == "truth":
            return Fraction(1)
        if self.proof == "lie" and self.claim.seat != self.view.seat:
            return Fraction(0)
        return self.counted.at_least(self.claim.count)

    @property
    def baseline(self) -> float:
        """`bluff` before any evidence: for a stranger's claim of one card in the same spot."""
        return self._weighing.baseline

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        """What moved `baseline` to `bluff`: the reasons, the strongest first, and any rest."""
        _baseline, reasons, unexplained = self._weighing
        return (*reasons, Evidence(_("all the rest"), unexplained)) if unexplained else reasons

    @cached_property
    def _weighing(self) -> Weighing:
        situation = self._situation
        return weigh(self.view, self.claim, situation) if situation else Weighing(self.bluff)

    @cached_property
    def cost(self) -> Cost | None:
        """What doubting and believing are expected to cost; None for this seat's own claim."""
        if self.claim.seat == self.view.seat:
            return None
        return cost_of(self.view, self.bluff)

    def steps_by_key(self) -> dict[str, Step]:
        """The steps of the explanation that apply, by key.

        The keys are "textbook", "counting", "bayes", "forecast" and "cost"; or just "own".
        """
        explainer, situation = self._explainer, self._situation
        if self.cost is None:
            return {"own": explainer.own()}
        steps = {
            "textbook": explainer.textbook(self.textbook),
            "counting": explainer.counting(self.counted, self.textbook),
        }
        if situation:
            steps["bayes"] = explainer.bayes(self.bayes, self.bluff, situation.spot.choices > 1)
            steps["forecast"] = explainer.forecast(self.bluff, self._weighing)
        if self.view.seat in self.view.asked:
            steps["cost"] = Step(_("Should you doubt?"), str(self.cost))
        return steps

    def steps(self) -> list[Step]:
        """The explanation, as questions with their answers."""
        return list(self.steps_by_key().values())

    @property
    def which_to_trust(self) -> str:
        """Why `bluff` is a better guide than the Bayes table. It is empty if the two agree."""
        return self._explainer.which_to_trust(self.bayes, self.bluff)

    @property
    def _explainer(self) -> Explainer:
        return Explainer(self.view, self.claim, self.proof)

    def explain(self) -> str:
        """From the textbook figure to `bluff`, in plain sentences."""
        return "\n".join(f"{heading} {text}" for heading, text in self.steps())

    def __repr__(self) -> str:
        return f"<Odds: {self._explainer.headline(self.bluff)}>"

    def _repr_html_(self) -> str:
        steps: dict[str, float] = {}
        if not self.proof:
            steps = {
                _("Too few cards, by the textbook"): float(1 - self.could_hold),
                _("Too few cards, after counting"): float(1 - self.could_hold_counted),
                _("A bluff, by the Bayes table"): float(self.bayes.bluff),
            }
        answer = _("Chance of a bluff")
        colours = dict.fromkeys(steps, charts.COLOURS[-1]) | {answer: charts.COLOURS[1]}
        chances = steps | {answer: self.bluff}
        texts = {label: percent(chance) for label, chance in chances.items()}
        chart = charts.bars(chances, texts=texts, colours=colours)
        headline = self._explainer.headline(self.bluff)
        return render("odds/odds.html", odds=self, headline=headline, chart=chart)


def odds(view: View, assume: Assumption = USUAL) -> Odds:
    """The Odds of `view.claim`. `assume` is the opponent of `odds.bayes`, and changes no more."""
    claim, assume = require_claim(view), as_assumption(assume)
    with inferring(view) as inference:
        counter = inference.counter
        proof = counter.proof()
        situation = situation_of(inference, claim) if not proof and inference.latest else None
        record = situation.record if situation else inference.record(claim.seat)
        textbook = situation.textbook if situation else textbook_draw(view, claim)
        counted = situation.counted if situation else _counted(counter, view, claim, textbook)
        is_opening = counter.plays_seen == 1 and view.pile_size == claim.count
    if not proof and not situation:
        raise DoubtError("This View does not show the cards of its own claim. Ask another seat.")
    bayes = BayesTable(claim.count, counted, textbook.hand_size, view.rules.max_cards, assume)
    if is_opening and not proof:
        bayes = _with_starter(bayes, view, claim)
    bluff = forecast(situation) if situation else float(proof == "lie")
    return Odds(view, claim, textbook, counted, proof, bayes, bluff, record, situation)


def _counted(counter: CardCounter, view: View, claim: Claim, textbook: Draw) -> Draw:
    """The claimer's hand before the play, after counting. A seat knows its own exactly."""
    if claim.seat != view.seat:
        return counter.draw(textbook.hand_size)
    hand = view.hand + (counter.plays[-1].cards or ())
    return Draw(0, 0, 0, known=len(matching_cards(hand, claim.rank)))


def _with_starter(bayes: BayesTable, view: View, claim: Claim) -> BayesTable:
    """The Bayes table of a game's first play, given that its player held the starter card.

    That is only an assumption: a game from given hands may open anywhere, and a View does not say.
    The table is unchanged where the rules or the cards in sight rule it out.
    """
    rules, draw = view.rules, bayes.draw
    if rules.starter == "dealer_left" or view.pack.decks > 1 or view.aside_size:
        return bayes
    card = Card(rules.starter)
    if view.discarded or card not in view.pack:
        return bayes
    matches = card.rank is claim.rank
    if card.is_joker or card in view.hand or not draw.hand_size or draw.matching < matches:
        return bayes
    if not matches and draw.matching == draw.unseen:
        return bayes
    rest = Draw(draw.hand_size - 1, draw.matching - matches, draw.unseen - 1, draw.known + matches)
    note = _("It played first, so assume that it held the {card}, which opens a dealt game.")
    return replace(bayes, draw=rest, note=note.format(card=card_name(card)))
