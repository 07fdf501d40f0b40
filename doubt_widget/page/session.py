"""The page's adapter over a series. The worker passes JSON to it, and JSON back."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict, fields, replace
from typing import Any

from doubt_widget import series
from doubt_widget.bots import LADDER
from doubt_widget.bots.ladder import needs_numpy
from doubt_widget.engine import DoubtError
from doubt_widget.match import Lineup, Match, Settings
from doubt_widget.match.deal_notes import is_often_endless
from doubt_widget.match.lineup import rung_of
from doubt_widget.match.notices import Notice
from doubt_widget.match.settings import checked_setting
from doubt_widget.page import link
from doubt_widget.series import Series, autosave
from doubt_widget.series.player_record import PlayerRecord
from doubt_widget.series.setup_dialog import menu
from doubt_widget.text import N_, _, browser_messages, checked_language, closest_language, language

# What needs the extras, which are NumPy, the networks' weights and the reader of users' files.
_WITH_EXTRAS = {"hint", "risk", "guess", "review", "grade", "open", "open_record"}
_MOVES = {"step", "play", "pass", "doubt", "believe"}  # A bot may decide during any of these.
_NO_EXTRAS = N_(
    "This needs a part of the game that could not be downloaded. Check your connection, and try "
    "again. The first two opponents play without it."
)
_ENDLESS = N_("With this link’s rules a game often never ends. Set up offers a rule that mends it.")


class Session:
    """One visit to the page.

    `visit` has the link's `query`, the browser's `languages`, the `settings` that it kept, the
    `files` of the data folder, the last value of `unplayed`, and whether the player `is_new`.
    """

    def __init__(self, visit: str) -> None:
        given = json.loads(visit)
        self._files = set(given["files"])
        for name, text in given["files"].items():
            autosave.write_new(autosave.home() / name, text)
        self._sent: dict[str, Any] = {}
        self._menu_for: tuple[Lineup, Match, str] | None = None
        self._reply: object = None
        self._about_link: Notice | None = None
        settings = _valid(given["settings"])
        self._series = Series(Lineup().changed(level=_usual_bot()), settings)
        with self._series.changing():
            spoken = filter(None, map(closest_language, given["languages"]))
            self._series.greet(next(spoken, "en"))
            is_from_link = self._arrive(given["query"], given["unplayed"])
            # A resumed game brings its own settings, which may be older.
            self._series.configure(**{k: v for k, v in settings.items() if k != "language"})
            is_untouched = not (self._files or self._series.viewer.notice)
            if given["is_new"] and is_untouched and self._series.match.humans:
                self._series.start_guide()
            lineup = self._series.match.lineup
            is_endless = is_often_endless(lineup.rules, len(lineup.seats), lineup.hand_size)
            if is_endless and is_from_link and not self._series.viewer.notice:
                self._series.viewer.notice = self._about_link = Notice(_ENDLESS)

    def needs_extras(self, message: str | None = None) -> bool:
        """Whether the next update needs them or, if a message is given, whether that does."""
        settings, lineup = self._series.settings, self._series.match.lineup
        if message is None:
            return settings.coach or settings.guess_first
        kind = json.loads(message)["type"]
        if kind in _MOVES and not self._series.guide:
            return any(needs_numpy(rung_of(bot) or "", lineup.rules) for bot in lineup.seats)
        return kind in _WITH_EXTRAS

    def go_without_extras(self, message: str | None = None) -> None:
        """Refuse the message, or else turn the coach off, since the extras did not arrive."""
        with self._series.changing(), language(self._series.settings.language):
            if message is None:
                self._series.configure(coach=False, guess_first=False)
                self._series.viewer.notice = Notice(_NO_EXTRAS)
                return
            sent = json.loads(message)
            self._reply = {"id": sent.get("id", ""), "error": _(_NO_EXTRAS)}
            if sent["type"] == "step":  # Resume then tries again.
                self._series.configure(paused=True)

    def receive(self, message: str, file: Any = None) -> None:
        """Carry out an intent, a `change` of a setting, or a link to `follow`.

        `file` is a JavaScript array of the bytes of any file that is being opened.
        """
        sent, before = json.loads(message), self._series.match
        if sent["type"] == "change":
            self._sent[sent["name"]] = sent["value"]
            with self._series.changing():
                self._series.configure(**_valid({sent["name"]: sent["value"]}))
        elif sent["type"] == "follow":
            with self._series.changing():
                _asked, wanted = self._read_link(sent["query"])
                self._series.deal(wanted or self._series.next_lineup())
                self._series.configure(paused=False)
        else:
            self._reply = series.handle(self._series, sent, [file.to_bytes()] if file else [])
        if self._series.match is not before and self._series.viewer.notice is self._about_link:
            self._series.viewer.notice = None  # It spoke of the game that has left.

    def update(self) -> str:
        """What has changed since the last update: traits, files to keep or drop, and any reply."""
        now = self._wording() | asdict(self._series.settings)
        now["state"] = state = series.snapshot(self._series)
        if not state["finished"]:  # A table that fits the screen has no room for it beside a hand.
            state["timeline"] = None
        # A game is not saved until a person moves. Until then, its link brings it back.
        current = self._series.current
        is_unplayed = current.source == "dealt" and not current.autosave.path
        now["unplayed"] = (is_unplayed and (self._sent | now)["link"]) or ""
        traits = {k: v for k, v in now.items() if k not in self._sent or self._sent[k] != v}
        self._sent |= traits
        reply, self._reply = self._reply, None
        return json.dumps({"traits": traits, "files": self._changed_files(), "reply": reply})

    def _wording(self) -> dict[str, Any]:
        """The traits that change only with the game, its seats or the language."""
        match, code = self._series.match, self._series.settings.language
        if self._menu_for == (match.lineup, match, code):
            return {}
        self._menu_for = match.lineup, match, code
        with language(code):
            choices = menu(match.lineup)
        return {
            "messages": browser_messages(code),
            "menu": choices,
            "link": link.query_for(match.lineup, match.game),
            "is_daily": match.game.seed == link.seed_of_day(),
        }

    def _changed_files(self) -> dict[str, str | None]:
        """Each new file's text, and None for each that has gone. None changes under its name."""
        home = autosave.home()
        now = {path.relative_to(home).as_posix() for path in home.glob("*/*")}
        changes: dict[str, str | None] = {
            name: (home / name).read_text("utf-8") for name in now - self._files
        }
        changes |= dict.fromkeys(self._files - now)
        self._files = now
        return changes

    def _arrive(self, query: str, unplayed: str) -> bool:
        """Put the link's game on the table or, for a link that names none, the last one there.

        A game that the link dealt before goes on where it was, so a reload loses nothing. Returns
        whether the link dealt a game.
        """
        asked, wanted = self._read_link(query)
        dealt = None
        with suppress(DoubtError):
            dealt = link.lineup_for(link.fields_of(unplayed), _usual_bot())
        if wanted is None:
            if dealt:
                self._series.deal(dealt)
            else:
                self._series.resume_latest()
            return False
        for game in autosave.unfinished("", self._series.report_unreadable):
            if _is_game_of(game.saved.match.lineup, wanted, asked):
                self._series.resume(game.key)
                return False
        self._series.deal(dealt if dealt and _is_game_of(dealt, wanted, asked) else wanted)
        return True

    def _read_link(self, query: str) -> tuple[dict[str, str], Lineup | None]:
        """A link's fields and its table. It takes the link's language, and tells of a bad link."""
        try:
            asked = link.fields_of(query)
            if "language" in asked:
                self._series.configure(language=checked_language(asked["language"]))
            return asked, link.lineup_for(asked, _usual_bot())
        except DoubtError as error:
            with language(self._series.settings.language):
                text = _("This link could not be followed, so here is your usual table.")
            # Errors are in English only, so in another language the cause is folded away.
            is_english = self._series.settings.language == "en"
            self._about_link = Notice(f"{text} {error}") if is_english else Notice(text, str(error))
            self._series.viewer.notice = self._about_link
            return {}, None


def _is_game_of(saved: Lineup, wanted: Lineup, asked: dict[str, str]) -> bool:
    """Whether a saved game is one that this link deals. What a link leaves open may differ."""
    if wanted.seed is None:
        saved = replace(saved, seed=None, dealer=wanted.dealer)
        if not asked.keys() & {"seats", "level"} and saved.humans == wanted.humans:
            wanted = replace(wanted, seats=saved.seats[: len(wanted.seats)])
    return saved == wanted


def _usual_bot() -> str:
    return PlayerRecord().next_to_beat or LADDER[-1]


def _valid(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings that this release can take. Another may have stored them."""
    valid = {}
    for name in (field.name for field in fields(Settings) if field.name in settings):
        with suppress(DoubtError):
            value = settings[name]
            valid[name] = (
                checked_language(value) if name == "language" else checked_setting(name, value)
            )
    return valid
