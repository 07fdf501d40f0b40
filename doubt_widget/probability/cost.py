"""What doubting and believing a claim are each expected to cost, in cards."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Literal, TypeAlias

from doubt_widget.engine.actions import Play
from doubt_widget.engine.view import View
from doubt_widget.probability.argument_checks import require_claim
from doubt_widget.probability.play_risk import risk
from doubt_widget.probability.printed_figures import as_factor, as_printed, in_cards, rounded
from doubt_widget.text import N_, _, count_cards, ngettext, percent

Verdict: TypeAlias = Literal["doubt", "believe", "close", "lost"]
Follow: TypeAlias = Literal["not next", "out", "truth", "pass", "bluff"]

_HEADINGS: dict[Verdict, str] = {
    "doubt": N_("Doubting pays"),
    "believe": N_("Doubting does not pay"),
    "close": N_("A close call"),
    "lost": N_("Nothing can stop it"),
}


@dataclass(frozen=True)
class Cost:
    """The expected costs of doubting and of believing a claim, and the advice that follows.

    A cost is the cards that this seat's hand gains, less those that the average rival's does.
    """

    bluff: float
    pile: int
    rivals: int
    is_last_play: bool
    follow: Follow
    """What this seat can do next, if it believes."""
    doubted: float = 0.0
    """The chance that a bluff which it is then forced into is doubted, rounded as printed."""
    for_places: bool = False
    """Whether the game goes on after the first seat is out."""
    discards: bool = False
    """Whether complete sets are discarded."""

    @property
    def ends_game(self) -> bool:
        """Whether the game is over if the claim stands."""
        return self.is_last_play and not (self.for_places and self.rivals > 1)

    @property
    def goes_out(self) -> bool:
        """Whether believing is sure to let this seat go out."""
        return self.follow == "out"

    @property
    def doubt(self) -> float:
        """The cost of doubting. Below zero, it is a gain."""
        return (1 - self.bluff) * self.pile - self.bluff * self.pile / self.rivals

    @property
    def believe(self) -> float:
        """The cost of believing, which is infinite if the game then ends.

        It is minus infinity if this seat then goes out. A forced bluff that is caught costs the
        present pile: its own card only comes back.
        """
        if self.goes_out:
            return -inf
        return inf if self.ends_game else self.doubted * self.pile

    @property
    def break_even(self) -> float:
        """The chance of a bluff above which doubting costs less."""
        if self.goes_out:
            return 1.0
        return 0.0 if self.ends_game else (1 - self.doubted) * self.rivals / (self.rivals + 1)

    @property
    def break_even_text(self) -> str:
        """`break_even` as a percentage. Its sum often ends in a half, which is rounded up."""
        is_extreme = not 0.01 <= self.break_even <= 0.99
        return percent(self.break_even if is_extreme else rounded(self.break_even, 2))

    @property
    def should_doubt(self) -> bool:
        return self.bluff > self.break_even

    @cached_property
    def verdict(self) -> Verdict:
        """The answer that costs less, or "close" if the printed figures do not show which."""
        if self.ends_game:
            return "doubt" if self.should_doubt else "lost"
        verdict: Verdict = "doubt" if self.should_doubt else "believe"
        if self.bluff in (0, 1) or self.goes_out:
            return verdict
        saving = rounded(self.believe, 1) - rounded(self._printed_doubt, 1)
        costs_show_it = saving > 0 if self.should_doubt else saving < 0
        chances_show_it = percent(self.bluff) != self.break_even_text
        return verdict if costs_show_it and chances_show_it else "close"

    @property
    def _printed_doubt(self) -> float:
        """`doubt` as it comes out from the printed chance of a bluff."""
        return replace(self, bluff=as_printed(self.bluff)).doubt

    @property
    def heading(self) -> str:
        """The verdict in a few words."""
        return _(_HEADINGS[self.verdict])

    @property
    def advice(self) -> str:
        """The verdict and its reason, in a sentence or two."""
        if self.verdict == "lost" and self.for_places:
            return _("This last play is certainly true, so you come last whatever you answer.")
        if self.verdict == "lost":
            return _("This last play is certainly true, so it wins whatever you answer.")
        if self.ends_game:
            return _("This is a last play: if it stands, the game is lost. Doubt it.")
        if self.goes_out:
            return _("Bluff or not, you can go out next with a true play. Believe it.")
        if self.bluff == 0 and self.discards:
            return _("The claim is certainly true, so a doubt gives you the pile. Believe it.")
        if self.bluff == 0:
            return _("The claim is certainly true, so a doubt can only cost you cards. Believe it.")
        if self.bluff == 1:
            return _("The claim is certainly a bluff, so a doubt risks nothing. Doubt it.")
        if self.verdict == "close":
            text = _(
                "The chance of a bluff is {bluff} and the break-even is {even}, "
                "so doubting and believing cost about the same."
            )
        elif self.should_doubt:
            text = _("The chance of a bluff, {bluff}, is above the break-even of {even}, so doubt.")
        else:
            text = _(
                "The chance of a bluff, {bluff}, is below the break-even of {even}, so believe."
            )
        return text.format(bluff=percent(self.bluff), even=self.break_even_text)

    @property
    def working(self) -> tuple[str, ...]:
        """The sums behind `doubt`, `believe` and `break_even`, where cards decide the answer."""
        if self.ends_game or self.goes_out:
            return ()
        doubting = ngettext(
            "A wrong doubt gives you the pile of {cards}, and a right one gives it to your rival. "
            "So doubting costs (100% − {bluff}) × {pile} − {bluff} × {pile} ≈ {doubt} cards.",
            "A wrong doubt gives you the pile of {cards}, and a right one gives it to one of your "
            "{rivals} rivals. So doubting costs "
            "(100% − {bluff}) × {pile} − {bluff} × {pile} ÷ {rivals} ≈ {doubt} cards.",
            self.rivals,
        )
        if rounded(self._printed_doubt, 1) < 0:
            doubting += " " + _("Below zero, that is a gain.")
        believing = {
            "not next": _("Believing costs nothing, as you do not play next."),
            "truth": _("Believing costs nothing, as you can follow with the truth."),
            "pass": _("Believing costs nothing, as you can pass."),
            "bluff": _(
                "If you believe, you must bluff, and the chance that one card is doubted is "
                "{risk}. So believing costs {doubted} × {pile} ≈ {believe} cards."
            ),
        }[self.follow]
        if self.follow == "bluff":
            even = _("They break even at (100% − {doubted}) × {rivals} ÷ {players} ≈ {even}.")
        else:
            even = _("They break even at {rivals} ÷ {players} ≈ {even}.")
        figures = {
            "cards": count_cards(self.pile),
            "pile": self.pile,
            "rivals": self.rivals,
            "players": self.rivals + 1,
            "bluff": as_factor(self.bluff),
            "risk": percent(self.doubted),
            "doubted": as_factor(self.doubted),
            "doubt": in_cards(self._printed_doubt),
            "believe": in_cards(self.believe),
            "even": self.break_even_text,
        }
        lines = [doubting, believing, even]
        if self.is_last_play:
            place = _(
                "These sums count only cards: if this last play stands, "
                "its player finishes ahead of you, and the rest play on."
            )
            lines.append(place)
        return tuple(line.format_map(figures) for line in lines)

    @property
    def assumptions(self) -> str:
        """What the costs count and what they leave out, in words."""
        if self.ends_game and self.for_places:
            return _("If this last play stands, you are the last to hold cards.")
        if self.ends_game:
            return _("A last play that stands wins the game.")
        if self.goes_out:
            return _("A true last play cannot fail.")
        sentences = [
            _(
                "A cost is the cards that you pick up, less those that the average rival does. "
                "Later turns, who leads next and others' doubts are left out."
            )
        ]
        if self.discards:
            sentences.append(_("So are any sets that the pile would complete."))
        return " ".join(sentences)

    def __str__(self) -> str:
        return " ".join((*self.working, self.advice))


def cost_of(view: View, bluff: float) -> Cost:
    """The Cost of answering another seat's claim, whose chance of being a lie is `bluff`."""
    rules, turn = view.rules, view.if_believed()
    # The claimer counts as a rival even once its last play has stood.
    rivals = len({*view.order.after(view.seat), require_claim(view).seat})
    follow: Follow
    doubted = 0.0
    if not turn.ranks:
        follow = "not next"
    elif view.goes_out_if_believed:
        follow = "out"
    elif turn.can_be_true:
        follow = "truth"
    elif turn.may_pass:
        follow = "pass"
    else:
        follow = "bluff"
        doubted = min(risk(view, Play(view.hand[:1], rank)).doubted for rank in turn.ranks)
    return Cost(
        bluff,
        view.pile_size,
        rivals,
        view.is_last_play,
        follow,
        as_printed(doubted),
        for_places=rules.ending == "last_loses",
        discards=rules.discard_sets,
    )
