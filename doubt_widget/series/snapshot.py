"""A series' screen: the match's snapshot, with the score and the other games that it offers."""

from __future__ import annotations

from doubt_widget import match
from doubt_widget.engine import PRESETS
from doubt_widget.match import protocol
from doubt_widget.series.score import score_panel
from doubt_widget.series.series import Series
from doubt_widget.series.table_game import TableGame
from doubt_widget.text import _, language, ngettext, thousands

WELCOME_PRESETS = ("desconfia", "cheat")


def snapshot(series: Series) -> protocol.Snapshot:
    if series.guide:
        return series.guide.snapshot()
    current, rules = series.current, series.match.game.rules
    shown = match.snapshot(series.viewer, current.earlier_guesses)
    with language(series.settings.language):
        shown["score"] = score_panel(series.viewer.names, current.results)
        shown["climb"] = current.climb.ending(series.viewer, series.record)
        shown["can"]["restore"] = _restore_label(series)
        shown["can"]["earlier"] = [_summary(game) for game in series.earlier]
        shown["autosaved"] = bool(current.autosave.path) and not current.is_save_failing
        shown["resume"] = _resume(series)
        # The switch would throw away a game that was handed over, or rules that were chosen.
        if shown["intro"] and current.source == "dealt" and rules in PRESETS.values():
            shown["intro"]["presets"] = [
                {"key": key, "title": PRESETS[key].title, "chosen": PRESETS[key] == rules}
                for key in dict.fromkeys((*WELCOME_PRESETS, rules.name))
            ]
    return shown


def _resume(series: Series) -> protocol.Resume | None:
    if not series.offered:
        return None
    text = ngettext(
        "You have an unfinished game.", "You have unfinished games.", len(series.offered)
    )
    return {
        "text": text,
        "games": [{"key": game.key, "text": str(game)} for game in series.offered],
        "prominent": series.is_fresh and not series.match.is_started,
    }


def _restore_label(series: Series) -> str | None:
    if not series.earlier:
        return None
    last = series.earlier[0]
    if not last.match.is_over:
        return _("Back to the unfinished game")
    if not series.current.is_copy:
        return None
    return _("Back to the review") if last.viewer.review else _("Back to the finished game")


def _summary(earlier: TableGame) -> str:
    game = earlier.match.game
    title = (_("{game} (a copy)") if earlier.is_copy else "{game}").format(game=game.rules.title)
    plays = ngettext("{count} play", "{count} plays", game.plays)
    plays = plays.format(count=thousands(game.plays))
    if game.winner is None:
        return _("{game}, {plays}, unfinished").format(game=title, plays=plays)
    winner = earlier.viewer.names[game.winner]
    return _("{game}, {plays}, {name} won").format(game=title, plays=plays, name=winner)
