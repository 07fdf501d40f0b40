"""After a game, the habit of each ladder opponent at the table, and the moves where it showed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from weakref import ref

from doubt_widget import bots
from doubt_widget.bots.ladder import habit_of
from doubt_widget.engine import Action, Doubt, Play, Played
from doubt_widget.match import protocol
from doubt_widget.match.lineup import bot_title, rung_of
from doubt_widget.match.match import Match
from doubt_widget.match.viewer import Viewer
from doubt_widget.text import _, count_words, ngettext

MOST_SHOWN = 3


class Sighting(NamedTuple):
    """A move that a habit made. `played` is that play, or the one that it answered."""

    move: int  # The position just after it.
    seat: int
    action: Action
    played: Played

    @property
    def was_costly(self) -> bool:
        """Whether it doubted the truth, or believed a bluff."""
        return isinstance(self.action, Doubt) != self.played.is_bluff


def habit_panels(viewer: Viewer) -> list[protocol.Habit]:
    """A panel for each kind of opponent that has a habit. There are none until the game is over."""
    match = viewer.match
    if not match.is_over:
        return []
    panels: list[protocol.Habit] = []
    for name in dict.fromkeys(filter(None, map(rung_of, match.lineup.seats))):
        if habit := habit_of(name, match.game.rules):
            everyones = _sightings(ref(match), match.revision)
            seen = [
                each for each in everyones if bots.name_of(match.lineup.seats[each.seat]) == name
            ]
            tally = ngettext("It showed once.", "It showed {count} times.", len(seen))
            panels.append(
                {
                    "face": name,
                    "title": bot_title(name),
                    "text": _(habit.sentence),
                    "tally": tally.format(count=len(seen))
                    if seen
                    else _("It had no chance to show in this game."),
                    "moments": [_moment(viewer, each) for each in _most_telling(viewer, seen)],
                }
            )
    return panels


@lru_cache(maxsize=256)
def _sightings(finished: ref[Match], revision: int) -> list[Sighting]:
    """The match's sightings. The cache holds it weakly, so that a closed table is freed."""
    match = finished()
    return list(_replayed(match)) if match else []


def _replayed(match: Match) -> Iterator[Sighting]:
    """Replay the game, and yield each move at which a ladder opponent's habit showed."""
    replay = match.game.at(0)
    habits = [habit_of(rung_of(player) or "", replay.rules) for player in match.lineup.seats]
    plays = {play.move: play.played for play in match.history.plays}
    played = plays.get(0)
    for move, action in enumerate(match.game.actions, 1):
        seat, played = match.history.moments[move - 1].decider, plays.get(move, played)
        own = Doubt() if isinstance(action, Doubt) else action  # It may have been out of turn.
        assert seat is not None
        habit = habits[seat]
        if habit and played and habit.showed(replay.view(seat), own):
            yield Sighting(move, seat, own, played)
        replay.apply(action)


def _most_telling(viewer: Viewer, seen: list[Sighting]) -> list[Sighting]:
    """A few, in order. Answers to this screen's own plays come first, and then costly ones."""
    ranked = sorted(
        seen, key=lambda each: (each.played.seat not in viewer.seats, not each.was_costly)
    )
    return sorted(ranked[:MOST_SHOWN], key=lambda each: each.move)


def _moment(viewer: Viewer, sighting: Sighting) -> protocol.HabitMoment:
    """A sighting of a habit as a sentence, with the move that the timeline should go to."""
    move, seat, action, played = sighting
    is_yours = played.seat == viewer.you
    if isinstance(action, Play):
        text = _("{name} claimed {claim}.")
    elif isinstance(action, Doubt):
        text = _("{name} doubted your {claim}.") if is_yours else _("{name} doubted {claim}.")
    else:
        text = _("{name} believed your {claim}.") if is_yours else _("{name} believed {claim}.")
    text = text.format(name=viewer.names[seat], claim=count_words(played.count, played.rank))
    # A belief leaves nothing to see, so the timeline goes to the claim as it was being answered.
    shown = move if isinstance(action, Play | Doubt) else move - 1
    return {"move": shown, "text": text, "bluff": bool(played.is_bluff)}
