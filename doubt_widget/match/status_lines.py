"""The sentences that say what is happening."""

from __future__ import annotations

from doubt_widget.match.decisions import taken_over
from doubt_widget.match.felt import latest_play, sentence
from doubt_widget.match.match import Match
from doubt_widget.match.places import place_of
from doubt_widget.match.viewer import Viewer, Visible
from doubt_widget.text import _, listed, rank_name


def headline(visible: Visible) -> str:
    """The line that gives the latest claim, or else what is to be claimed next."""
    view = visible.view
    if view.claim:
        number, play = latest_play(visible.events)
        if number in visible.by_stand_ins and play.seat == visible.you:
            return _("Your stand-in claims {claim}").format(claim=view.claim.words)
        return sentence(visible, play)
    if view.actor is None:
        return _("The game is over")
    if len(view.claimable) == len(view.ranks_in_play) > 1:
        sentences = (
            _("No claim yet. You choose the rank."),
            _("No claim yet. {name} chooses the rank."),
        )
    else:
        sentences = (
            _("No claim yet. You must claim {ranks}."),
            _("No claim yet. {name} must claim {ranks}."),
        )
    ranks = listed([rank_name(rank) for rank in view.claimable], "or")
    return addressed(visible, view.actor, *sentences, ranks=ranks)


def status(viewer: Viewer, visible: Visible) -> str:
    """The line that says whose move it is, what holds the game up, or who has won."""
    view, match = visible.view, viewer.match
    if view.actor is None:
        return result(match, visible)
    name = view.names[view.actor]
    if viewer.is_replaying:
        sentences = _("Looking back: your move"), _("Looking back: {name}’s move")
        return addressed(visible, view.actor, *sentences)
    if match.is_stopped:
        return _("The table has stopped")
    if match.is_frozen:
        return _("Paused")
    if match.is_bot_to_move and not match.is_started:
        is_under_way = viewer.found_under_way or view.pile_size
        return (_("{name} moves next") if is_under_way else _("{name} moves first")).format(
            name=name
        )
    if match.is_bot_to_move:
        return _("Paused") if viewer.settings.paused else _("{name} is thinking").format(name=name)
    if view.phase == "play":
        return addressed(visible, view.actor, _("Your turn"), _("{name} to play"))
    return _question(viewer, visible)


def _question(viewer: Viewer, visible: Visible) -> str:
    """The status while a claim is open: a question if the viewer is asked, or else who is."""
    if not viewer.deciding:
        asked = viewer.match.people_asked()
        if len(asked) > 1:
            return _("Waiting for answers")  # Not for whose: that would tell who has answered.
        return _("Waiting for {names}").format(names=visible.view.names[asked[0]])
    if visible.view.is_last_play and visible.view.places:
        yours = _("Doubt this last play, or its player goes out")
        theirs = _("{names}: doubt this last play, or its player goes out")
    elif visible.view.is_last_play:
        yours = _("Doubt this last play, or it wins")
        theirs = _("{names}: doubt this last play, or it wins")
    else:
        yours, theirs = _("Do you believe it?"), _("{names}: do you believe it?")
    names = listed([visible.view.names[seat] for seat in viewer.deciding], "and")
    return theirs.format(names=names) if visible.you is None else yours


def result(match: Match, visible: Visible) -> str:
    """The words on who has won, and on your own place if you have another."""
    places, you = visible.view.places, visible.you
    sentences = _("You win!"), _("{name} wins!")
    if places[0] in taken_over(match.decisions):
        sentences = (
            _("Your stand-in wins. It does not count as your win."),
            _("A stand-in wins for {name}."),
        )
    text = addressed(visible, places[0], *sentences)
    if you is None or you not in places[1:]:
        return text
    yours = _("You come last.") if you == places[-1] else _("You come {place}.")
    return f"{text} {yours.format(place=place_of(you, places))}"


def addressed(visible: Visible, seat: int, yours: str, theirs: str, **fields: str) -> str:
    """One of two sentences about a seat: for its own player, or for others with its `name`."""
    return (yours if seat == visible.you else theirs).format(
        name=visible.view.names[seat], **fields
    )
