"""The toy game with buttons, against a rival who remembers how you have played."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

import ipywidgets

from doubt_widget.classroom.course.toy_game import ToyGame
from doubt_widget.display import render
from doubt_widget.engine import parse_cards


@dataclass
class Rounds:
    """The state of a duel. After each round, the rival learns whether the claim was a bluff."""

    game: ToyGame
    rng: Random
    scores: list[int] = field(default_factory=list)
    truths: int = 0
    bluffs: int = 0
    news: str = "West is watching how you play."
    has_king: bool = field(init=False)

    def __post_init__(self) -> None:
        self.deal()

    def deal(self) -> None:
        self.has_king = self.rng.random() < self.game.king

    def doubt_rate(self) -> float:
        """The rival's chance to doubt: the equilibrium's, lowered by truths, raised by bluffs."""
        usual = float(self.game.equilibrium().doubt_rate)
        return min(1.0, usual * ((self.bluffs + 1) / (self.truths + 1)) ** 2)

    def claim(self) -> None:
        """Claim the King, truly or not. The rival doubts or believes, and the round is scored."""
        doubted = self.rng.random() < self.doubt_rate()
        self.truths += self.has_king
        self.bluffs += not self.has_king
        outcome = f"West {'doubted' if doubted else 'believed'} your "
        score = self.game.score(truthful=self.has_king, doubted=doubted)
        self._end(outcome + ("King" if self.has_king else "bluff"), score)

    def pass_turn(self) -> None:
        self._end("You passed", 0)

    def _end(self, outcome: str, score: int) -> None:
        self.scores.append(score)
        self.news = f"{outcome}: {_signed(score)}."
        self.deal()

    def html(self) -> str:
        cards, total = parse_cards("KS" if self.has_king else "7C"), _signed(sum(self.scores))
        return str(render("course/duel.html", rounds=self, cards=cards, total=total))


def duel(game: ToyGame, seed: int | None = None) -> Any:
    """A widget in which you play round after round of `game`, as the one who claims."""
    rounds = Rounds(game, Random(seed))
    screen = ipywidgets.HTML()
    claim, skip = (
        ipywidgets.Button(description="Claim a King"),
        ipywidgets.Button(description="Pass"),
    )

    def redraw(_button: object = None) -> None:
        screen.value, skip.disabled = rounds.html(), rounds.has_king

    claim.on_click(lambda _: rounds.claim())
    # A quick second click may arrive when the next card is already a King.
    skip.on_click(lambda _: None if rounds.has_king else rounds.pass_turn())
    for button in (claim, skip):
        button.on_click(redraw)
    redraw()
    return ipywidgets.VBox([screen, ipywidgets.HBox([claim, skip])])


def _signed(score: int) -> str:
    return f"{score:+}".replace("-", "−") if score else "0"
