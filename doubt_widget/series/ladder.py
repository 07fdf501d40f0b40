"""The ladder at a series' table: which games climb it, and the words for a player's record."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from math import sqrt
from statistics import fmean, variance
from typing import Literal

from doubt_widget import bots
from doubt_widget.match import Lineup, Viewer, protocol
from doubt_widget.match.lineup import HUMAN, bot_title, is_human, rung_of
from doubt_widget.probability.intervals import Z_95
from doubt_widget.probability.scores import brier_score
from doubt_widget.series.player_record import Entry, PlayerRecord, ScoredGuess
from doubt_widget.series.saving import Aid, SavedClimb
from doubt_widget.text import N_, _, decimal, ngettext

# So many of the first guesses are compared with as many of the latest.
FEWEST_GUESSES, MOST_GUESSES = 15, 100

NOT_COUNTED: dict[Aid, str] = {
    "undo": N_("A game with undo does not climb the ladder."),
    "hints": N_("A game with hints does not climb the ladder."),
    "xray": N_("A game with x-ray does not climb the ladder."),
}


@dataclass
class Climb:
    """A game's standing on the ladder. It is saved with the game, so a reload changes nothing."""

    opponent: str | None = None  # Who has had every other seat since the deal.
    aids: set[Aid] = field(default_factory=set)
    ended: str | None = None  # When it was first finished, and so went into the record.

    def saved(self) -> SavedClimb:
        return {"opponent": self.opponent, "aids": sorted(self.aids), "ended": self.ended}

    def follow(self, viewer: Viewer) -> None:
        """Note any help that the player has had, and any change of seats."""
        match = viewer.match
        if opponent_in(match.lineup) != self.opponent:
            self.opponent = None
        if self.ended:
            return
        used: dict[Aid, bool] = {
            "undo": match.was_undone,
            "hints": viewer.was_advised,
            "xray": viewer.has_xray,
        }
        self.aids |= {aid for aid, is_used in used.items() if is_used}

    def finish(self, viewer: Viewer) -> Entry | None:
        """Mark the game as ended. Returns its entry, if it has anything for the record."""
        self.ended = datetime.now(UTC).isoformat(timespec="milliseconds")
        if len(viewer.match.humans) != 1:
            return None
        rows = [] if "xray" in self.aids else viewer.guesses()
        guesses = [ScoredGuess(round(r.guess, 3), round(r.coach, 3), bool(r.bluff)) for r in rows]
        if self.opponent is None and not guesses:
            return None
        opponent, won = None if self.aids else self.opponent, viewer.match.game.winner == viewer.you
        return Entry(self._deal(viewer), self.ended, opponent, won, guesses)

    def ending(self, viewer: Viewer, record: PlayerRecord) -> protocol.Climb | None:
        """What a finished game did on the ladder, and whom to play next."""
        if self.opponent is None or viewer.game.winner is None:
            return None
        entry = next((each for each in record.entries if each.deal == self._deal(viewer)), None)
        if entry is None:  # The record has been erased, or the game was finished elsewhere.
            return None
        name, following = bot_title(self.opponent), record.next_to_beat
        if self.aids:
            text = _(NOT_COUNTED[min(self.aids)])
        elif entry.ended != self.ended or entry.won != (viewer.match.game.winner == viewer.you):
            text = _("Only your first game on a deal climbs the ladder.")
        elif entry.won and self.opponent == bots.LADDER[-1]:
            text = _("You have beaten the {name}, at the top of the ladder.").format(name=name)
        elif entry.won:
            text = _("You have beaten the {name}.").format(name=name)
        else:
            text = f"{name}: {_tally(record.wins[self.opponent], record.games[self.opponent])}"
        if following in (None, self.opponent) or not entry.won or self.aids:
            return {"text": text, "next": None}
        title = _("Play the {name}").format(name=bot_title(following))
        return {"text": text, "next": {"key": following, "title": title, "text": ""}}

    def _deal(self, viewer: Viewer) -> str:
        return f"{viewer.match.history.deal:08x} {self.opponent or 'others'}"


def opponent_in(lineup: Lineup) -> str | None:
    """The rung that a lone person plays against, if it has every other seat."""
    rivals = {rung_of(player) for player in lineup.seats if not is_human(player)}
    return rivals.pop() if len(lineup.humans) == len(rivals) == 1 else None


def against(opponent: str, lineup: Lineup) -> Lineup:
    """The lineup with one person, and this opponent in every other seat."""
    if len(lineup.humans) == 1:
        return lineup.changed(level=opponent)
    return lineup.changed(seats=[HUMAN, *[opponent] * (len(lineup.seats) - 1)]).named(None)


def ladder_panel(record: PlayerRecord) -> protocol.Ladder:
    games, wins, following = record.games, record.wins, record.next_to_beat
    return {
        "rungs": [
            {
                "key": name,
                "title": bot_title(name),
                "text": bots.describe(name),
                "tally": _tally(wins[name], games[name]) if games[name] else "",
                "beaten": wins[name] > 0,
                "next": name == following,
            }
            for name in bots.LADDER
        ],
        "guesses": guessing_trend(record.guesses),
        "empty": not (record.entries or record.problems),
        "problems": record.problems,
    }


def guessing_trend(guesses: Sequence[ScoredGuess]) -> str:
    """Whether the latest guesses are better than the first, by more than chance.

    Each is measured against the coach's on the same claim, since some claims are easier to call.
    """
    count = min(len(guesses) // 2, MOST_GUESSES)
    if count < FEWEST_GUESSES:
        text = _(
            "Turn on Guess first, under Options, to learn whether your guesses are getting better. "
            "That takes {needed} guesses in finished games, and you have {made}."
        )
        return text.format(needed=2 * FEWEST_GUESSES, made=len(guesses))
    first, latest = guesses[:count], guesses[-count:]
    before, after = (
        [(yours - bluff) ** 2 - (coach - bluff) ** 2 for yours, coach, bluff in part]
        for part in (first, latest)
    )
    gain = fmean(before) - fmean(after)
    if abs(gain) <= Z_95 * sqrt((variance(before) + variance(after)) / count):
        verdict = _("Your guesses show no clear change yet.")
    elif gain > 0:
        verdict = _("Your guesses are getting better.")
    else:
        verdict = _("Your guesses are getting worse.")
    scores = _(
        "Your first {count} scored {first}, and your latest {count} scored {latest}. "
        "On those claims the coach scored {coach_first} and {coach_latest}. Lower is better."
    ).format(
        count=count,
        first=_brier(first, "yours"),
        latest=_brier(latest, "yours"),
        coach_first=_brier(first, "coach"),
        coach_latest=_brier(latest, "coach"),
    )
    return f"{verdict} {scores}"


def _brier(guesses: Sequence[ScoredGuess], whose: Literal["yours", "coach"]) -> str:
    chances = [getattr(guess, whose) for guess in guesses]
    return decimal(brier_score(chances, [guess.bluff for guess in guesses]), 2)


def _tally(wins: int, games: int) -> str:
    text = ngettext("You won {wins} of {count} game.", "You won {wins} of {count} games.", games)
    return text.format(wins=wins, count=games)
