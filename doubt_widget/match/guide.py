"""Teaches a game by play, in a few guided moves at a table of their own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from doubt_widget.bots.game_loop import answer_claim
from doubt_widget.engine import Accept, Action, Doubt, Pass, Play, Rules, is_truthful
from doubt_widget.match import protocol
from doubt_widget.match.guide_steps import SEATS, STEPS, YOU, Step, teachable
from doubt_widget.match.intents import carry_out, handle
from doubt_widget.match.lineup import lineup_of
from doubt_widget.match.match import Match
from doubt_widget.match.settings import Settings
from doubt_widget.match.snapshot import snapshot
from doubt_widget.match.viewer import Role, Viewer
from doubt_widget.text import _, language


class Guide:
    """The guided moves for a coming game of `players`, on one screen.

    It needs no clock, since the other seats answer at once. It speaks the language of `settings`,
    and ignores the rest of them. Its host shows something else once it `is_over`.
    """

    def __init__(self, rules: Rules, players: int, settings: Settings) -> None:
        self.is_over = False
        self._rules, self._taught, self._settings = rules, teachable(rules, players), settings
        self._begin(0)

    @property
    def viewer(self) -> Viewer:
        """The screen of the current step. Each step has another, numbered on from the last."""
        self._viewer.settings.language = self._settings.language
        return self._viewer

    def handle(self, message: object) -> protocol.Reply:
        """Carry out a browser's message. A move that the step did not ask for is not made."""
        return handle(self.viewer, message, self._carry_out)

    def snapshot(self) -> protocol.Snapshot:
        """The step's table with its instruction, and without what would distract from it."""
        shown = snapshot(self.viewer)
        with language(self._settings.language):
            step = self._step()
            is_asking = step.move is not None and not self._has_moved
            text = step.outcome if self._has_moved else step.instruction
            shown["guide"] = {
                "step": self._number + 1,
                "steps": len(STEPS),
                "text": _("Not that. {instruction}").format(instruction=text)
                if self._is_mistaken
                else text,
                "next": None if is_asking else self._next_label(),
            }
            shown["rules"]["name"] = self._rules.title
            if not is_asking:
                shown["status"], shown["turn"], shown["actor"] = _("Learn by playing"), None, None
        if shown["turn"] and shown["turn"]["doubt"]:
            shown["turn"]["play"] = None  # One thing at a time.
        shown["pile"]["aside"] = 0  # The cards that the step has no use for.
        shown["intro"] = shown["timeline"] = None
        shown["can"]["review"] = shown["can"]["view_from"] = False
        return shown

    def _next_label(self) -> str:
        if self._number == 0:
            return _("Show me")
        return _("Next") if self._number + 1 < len(STEPS) else _("Done")

    def _step(self) -> Step:
        return STEPS[self._number](self._taught)

    def _begin(self, number: int) -> None:
        """Set up step `number` at a new table of its own."""
        self._number = number
        self._has_moved = self._is_mistaken = False
        game = self._step().game
        match = Match(replace(lineup_of(game, SEATS), names=None), game)
        match.start()
        self._viewer = Viewer(match, Role.PLAYER, YOU)

    def _carry_out(self, viewer: Viewer, intent: protocol.Intent) -> Mapping[str, Any] | None:
        """Skip or advance the guide, or try a move. Hints are refused, and the rest ignored."""
        match intent["type"]:
            case "guide" if intent["to"] == "skip":
                self.is_over = True
            case "guide" if intent["to"] == "next":
                self._go_on()
            case "play":
                self._move(Play(intent["cards"], intent.get("rank"), intent.get("count")))
            case "pass":
                self._move(Pass())
            case "doubt" | "believe":
                self._move(Doubt() if intent["type"] == "doubt" else Accept())
            case "risk" | "hint":
                return carry_out(viewer, intent)  # For its refusal.
        return None

    def _go_on(self) -> None:
        """Go to the next step, or end after the last. Does nothing while a move is awaited."""
        if self._step().move is not None and not self._has_moved:
            return
        if self._number + 1 == len(STEPS):
            self.is_over = True
            return
        last = self._viewer
        self._begin(self._number + 1)
        self._viewer.take_over_from(last)

    def _move(self, action: Action) -> None:
        """Make the move if the step wants it, and have the rivals answer. Else note a mistake."""
        step, match = self._step(), self._viewer.match
        if step.move is None or self._has_moved:
            return
        match.game.check(action)
        self._is_mistaken = not self._is_wanted(step, action)
        if self._is_mistaken:
            return
        self._has_moved = True
        match.game.apply(action)
        answer_claim(match.game, step.doubters)
        match.catch_up()

    @staticmethod
    def _is_wanted(step: Step, action: Action) -> bool:
        """Whether this is the kind of move that the step asks for. A bluff must leave a card."""
        if not isinstance(action, Play):
            return action == {"believe": Accept(), "doubt": Doubt()}.get(step.move or "")
        view = step.game.view(YOU)
        if is_truthful(action.cards, action.rank or view.ranks[0], action.count):
            return step.move == "truth"
        return step.move == "bluff" and len(action.cards) < len(view.hand)
