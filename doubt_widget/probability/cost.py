"""Should I doubt? What each answer is expected to cost, in cards."""

from dataclasses import dataclass
from math import inf
from typing import Literal, TypeAlias

from doubt_widget.engine.actions import Play
from doubt_widget.engine.view import View
from doubt_widget.probability.argument_checks import require_claim
from doubt_widget.probability.play_risk import as_factor, risk
from doubt_widget.text import N_, _, count_cards, decimal, ngettext, percent

Verdict: TypeAlias = Literal["doubt", "believe", "close", "lost"]
Follow: TypeAlias = Literal["not next", "truth", "pass", "bluff"]

_HEADINGS: dict[Verdict, str] = {
    "doubt": N_("Doubting pays"),
    "believe": N_("Doubting does not pay"),
    "close": N_("A close call"),
    "lost": N_("Nothing can stop it"),
}


@dataclass(frozen=True)
class Cost:
    """A cost is the cards that this seat's hand gains, less those that the average rival's does."""

    bluff: float
    pile: int
    rivals: int
    is_last_play: bool
    follow: Follow
    """What this seat can do next, if it believes."""
    doubted: float = 0.0
    """The chance that a bluff which it is then forced into is doubted."""
    for_places: bool = False
    """Whether the game goes on after the first seat is out."""
    discards: bool = False

    @property
    def ends_game(self) -> bool:
        """Whether the game is over if the claim stands."""
        return self.is_last_play and not (self.for_places and self.rivals > 1)

    @property
    def doubt(self) -> float:
        return (1 - self.bluff) * self.pile - self.bluff * self.pile / self.rivals

    @property
    def believe(self) -> float:
        """Infinite if it ends the game. A caught bluff's card only comes back, so it is free."""
        return inf if self.ends_game else self.doubted * self.pile

    @property
    def break_even(self) -> float:
        """The chance of a bluff above which doubting costs less."""
        return 0.0 if self.ends_game else (1 - self.doubted) * self.rivals / (self.rivals + 1)

    @property
    def should_doubt(self) -> bool:
        return self.bluff > self.break_even

    @property
    def verdict(self) -> Verdict:
        """`should_doubt`, but "close" where the figures as shown would not tell the two apart."""
        if self.ends_game:
            return "doubt" if self.should_doubt else "lost"
        looks_equal = round(self.doubt, 1) == round(self.believe, 1)
        if 0 < self.bluff < 1 and (looks_equal or percent(self.bluff) == percent(self.break_even)):
            return "close"
        return "doubt" if self.should_doubt else "believe"

    @property
    def heading(self) -> str:
        return _(_HEADINGS[self.verdict])

    @property
    def advice(self) -> str:
        if self.verdict == "lost" and self.for_places:
            return _("This last play is certainly true, so you come last whatever you answer.")
        if self.verdict == "lost":
            return _("This last play is certainly true, so it wins whatever you answer.")
        if self.ends_game:
            return _("This is a last play: if it stands, the game is lost. Doubt it.")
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
        return text.format(bluff=percent(self.bluff), even=percent(self.break_even))

    @property
    def working(self) -> tuple[str, ...]:
        """The sums behind `doubt`, `believe` and `break_even`. The game's end needs none."""
        if self.ends_game:
            return ()
        doubting = ngettext(
            "A wrong doubt gives you the pile of {cards}, and a right one gives it to your rival. "
            "So doubting costs (100% − {bluff}) × {pile} − {bluff} × {pile} ≈ {doubt} cards.",
            "A wrong doubt gives you the pile of {cards}, and a right one gives it to one of your "
            "{rivals} rivals. So doubting costs "
            "(100% − {bluff}) × {pile} − {bluff} × {pile} ÷ {rivals} ≈ {doubt} cards.",
            self.rivals,
        )
        if round(self.doubt, 1) < 0:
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
            "doubt": decimal(self.doubt, 1),
            "believe": decimal(self.believe, 1),
            "even": percent(self.break_even),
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
        if self.ends_game and self.for_places:
            return _("If this last play stands, you are the last to hold cards.")
        if self.ends_game:
            return _("A last play that stands wins the game.")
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
    """For the claim on the table, which is another seat's."""
    rules, turn = view.rules, view.if_believed()
    # The claimer counts as a rival even once its last play has stood.
    rivals = len({*view.order.after(view.seat), require_claim(view).seat})
    follow: Follow
    doubted = 0.0
    if not turn.ranks:
        follow = "not next"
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
        doubted,
        for_places=rules.ending == "last_loses",
        discards=rules.discard_sets,
    )
