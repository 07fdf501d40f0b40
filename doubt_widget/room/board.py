"""The board's connections, and the teacher's orders from a board or from Python."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from doubt_widget.engine import DoubtError
from doubt_widget.engine.opening import checked_seed
from doubt_widget.errors import brief
from doubt_widget.match.typed_json import checked, checked_intent
from doubt_widget.room import board_protocol as protocol
from doubt_widget.room import board_screen, lesson, simulated, slides
from doubt_widget.room.links import LOCAL_LINK, local_link, write_secret
from doubt_widget.room.options import RoundSettings, Showing, checked_url
from doubt_widget.room.outbox import Connection
from doubt_widget.room.phones import Phones
from doubt_widget.room.players import hash_of
from doubt_widget.room.site import Site
from doubt_widget.room.tables import RoundTable
from doubt_widget.text import _, browser_messages, language

SECONDS_BEFORE_ADVICE = 45
_UNREADABLE = "The board could not read a message from the browser"
_WHILE_CLOSED = ("ping", "configure", "roster", "close", "show", "hide_names", "remove", "new_link")


def new_token(room: str) -> str:
    """A board's token. It begins with the room's id, so that a server knows which room to ask."""
    return f"{room}.{secrets.token_urlsafe()}"


class Board:
    """The boards that watch a room. All show the same, so one can steer the projector's."""

    def __init__(self, phones: Phones, site: Site) -> None:
        self.state, self._phones, self._outbox = phones.state, phones, phones.outbox
        self._site = site
        self.watchers: dict[Connection, str] = {}  # Each with the language that it was last sent.
        self.warning: str | None = None
        self._opened = self.state.clock()
        self._enlarged: RoundTable | None = None
        self._hosting = self._ask_site()

    def watch(self, connection: Connection) -> None:
        self.watchers[connection] = ""
        self._hosting = self._ask_site()
        self._send([connection])

    def redraw(self) -> None:
        if self.state.stale.board and self.watchers:
            self.state.stale.board = False
            self._send(list(self.watchers))

    def _send(self, connections: list[Connection]) -> None:
        """Send the board's state to these connections, after its words if the language is new."""
        shown, code = self.shown(), self.state.options.language
        for connection in connections:
            if self.watchers[connection] != code:
                self.watchers[connection] = code
                self._outbox.send(
                    connection, {"type": "messages", "messages": browser_messages(code)}
                )
            self._outbox.send_if_stored(connection, {"type": "board", "board": shown})

    def check_hosting(self) -> None:
        """Ask again how phones reach the room. The computer may have joined another network."""
        if (latest := self._ask_site()) != self._hosting:
            self._hosting = latest
            self.state.stale.add()

    def _ask_site(self) -> protocol.Hosting:
        state = self.state
        is_slow = not state.roster.players and state.clock() - self._opened > SECONDS_BEFORE_ADVICE
        with language(state.options.language):
            return self._site.hosting(state.options, is_slow)

    def shown(self) -> protocol.Board:
        """The board's state. It also saves the round, and drops an enlarged table that has gone."""
        played = self.state.shown_round
        if played is None or self._enlarged not in played.tables:
            self._enlarged = None
        problems = played.problems if played else []
        if self.state.round:
            self.state.round.save()  # For the wins that the board shows.
        with language(self.state.options.language):
            return board_screen.screen(
                self.state,
                hosting=self._hosting,
                warning=self.warning or next(iter(problems), None),
                asking=list(self._phones.asking),
                enlarged=self._enlarged,
                slide=self._phones.reports.slide(),
            )

    def receive(self, connection: Connection, message: object) -> None:
        """Carry out an order, and reply to it after the boards have been sent what it did."""
        reply: Any = {"type": "reply", "id": ""}
        with language(self.state.options.language):
            try:
                reply["id"] = checked(message, protocol.BoardMessage, _UNREADABLE).get("id", "")
                intent = checked_intent(message, protocol.BoardIntent, _UNREADABLE)
                if self.state.options.closed and intent["type"] not in _WHILE_CLOSED:
                    raise DoubtError(_("This room has closed."))
                reply |= self._carry_out(intent) or {}
            except DoubtError as error:
                reply["error"] = str(error)
            refusal = reply | {"error": _("That was not done, as the room cannot save just now.")}
        self.redraw()
        self._outbox.send_if_stored(connection, reply, refusal)
        if "token" in reply:
            for other in self.watchers.keys() - {connection}:
                del self.watchers[other]
                self._outbox.close(other)

    def _carry_out(self, intent: protocol.BoardIntent) -> Mapping[str, Any] | None:
        """Carry out one of the teacher's orders. Returns the reply's data, if it has any."""
        state, roster = self.state, self.state.roster
        match intent["type"]:
            case "start" if intent.get("rounds", state.rounds) == state.rounds:
                state.start(self._settings(intent.get("choices", {})))
            case "choose":
                state.draft = self._settings(intent["choices"])
                state.stale.add(roster.players)
            case "pause" | "resume":
                state.pause(intent["type"] == "pause")
            case "end":
                state.end()
            case "close":
                state.close()
                if state.options.showing and state.options.showing.slide:
                    state.show(None)  # Or the board would not say that the room has closed.
            case "quiz":
                seed = _seed(intent["seed"]) if "seed" in intent else None
                state.start_quiz(self._settings(intent.get("choices", {})).rules, seed)
            case "next" | "previous":
                state.move_quiz(intent["step"], 1 if intent["type"] == "next" else -1)
            case "scores":
                state.show_scores()
            case "plan":
                lesson.go_to(state, intent["step"])
            case "go_on":
                lesson.go_on(state, intent["place"])
            case "go_back":
                lesson.go_back(state, intent["place"])
            case "show":
                self._show(intent["kind"], intent.get("slide", ""))
            case "lock":
                state.configure(locked=intent["on"])
            case "hide_names":
                state.configure(hide_names=intent["on"])
                self._redraw_enlarged()
            case "xray":
                if self._enlarged is None:
                    raise DoubtError(_("Enlarge a table first."))
                self._enlarged.onlooker.settings.xray = intent["on"]
                self._redraw_enlarged()
            case "enlarge":
                self._enlarge(intent["table"])
            case "remove" | "restore":
                self._remove_or_restore(intent)
            case "clear_gone":
                state.clear_gone()
            case "free":
                state.change(roster.member(intent["player"]), token_hash="")
            case "rename":
                state.rename(roster.member(intent["player"]), intent["name"])
            case "answer_request":
                self._phones.answer_request(intent["player"], intent["allowed"])
            case "address":
                addresses = self._hosting["invitation"]["addresses"]
                if intent["host"] not in (each["host"] for each in addresses):
                    raise DoubtError(_("This computer does not have that address."))
                state.configure(address=intent["host"])
                self.check_hosting()
            case "configure":
                self._configure(intent)
            case "roster":
                players = [board_screen.row_of(state, each) for each in roster.members]
                return {"players": players, "settings": state.options.settings.to_json()}
            case "new_link":
                return {"token": self._replace_token()}
            case "enrol" | "finish_at_once" if self._site.is_shared:
                raise DoubtError("A rehearsal runs only on the teacher's own computer.")
            case "enrol":
                simulated.enrol(state, intent["students"])
            case "finish_at_once":
                simulated.finish_at_once(state)
        return None

    def _settings(self, choices: protocol.RoundChoices) -> RoundSettings:
        """The room's own settings for a round, with these choices."""
        changes: dict[str, Any] = dict(choices)
        if isinstance(key := choices.get("rules"), str):
            changes["rules"] = board_screen.offered_rules(self.state).get(key, key)
        return self.state.options.settings.changed(changes)

    def _replace_token(self) -> str:
        """Make a new token. A local room's folder gets the new link, for its notebook to find."""
        options = self.state.options
        token = new_token(options.id)
        if not self._site.is_shared:
            write_secret(
                self.state.store.folder / LOCAL_LINK, local_link(options.board_port, token)
            )
        self.state.configure(token_hash=hash_of(token))
        return token

    def prepare(self, message: object) -> None:
        """Find the claims of a quiz that a message orders. Any thread may call it."""
        with suppress(DoubtError):
            intent = checked(message, protocol.StartQuiz, _UNREADABLE)
            seed = _seed(intent["seed"]) if "seed" in intent else None
            rules = self._settings(intent.get("choices", {})).rules
            self.state.next_quiz(rules, seed).questions  # noqa: B018

    def _configure(self, intent: protocol.Configure) -> None:
        """Change the room's options and the next round's settings, and reopen it if asked."""
        changes: dict[str, Any] = {"closed": False} if intent.get("reopen") else {}
        if "public_url" in intent:
            if self._site.is_shared:
                raise DoubtError(_("This room has its server’s address."))
            changes["public_url"] = _public_url(intent["public_url"])
        if "language" in intent:
            changes["language"] = intent["language"]
        if "seed" in intent:
            changes["seed"] = _seed(intent["seed"])
        self.state.configure(settings=self._settings(intent.get("choices", {})), **changes)
        if intent.get("choices"):
            self.state.draft = None
        self.check_hosting()

    def _show(self, kind: protocol.ShowingKind | None, slide: str) -> None:
        """Show a slide, its question or the finish. With no kind, clear what is shown."""
        offered = {"slide": slides.TITLES, "guess": slides.QUESTIONS}.get(kind or "", [""])
        if slide not in offered:
            raise DoubtError(f"There is no such slide as {brief(slide)}.")
        if kind and (self.state.is_playing or self.state.quiz):
            raise DoubtError(_("End the round or the quiz first."))
        self.state.show(Showing(kind, slide) if kind else None)

    def _remove_or_restore(self, intent: protocol.Remove) -> None:
        """Remove a player, erasing their name if asked, or let a removed one back in."""
        player = self.state.roster.players.get(intent["player"])
        if player is None:
            raise DoubtError(_("That player is not in the room."))
        if intent["type"] == "remove":
            name = "" if intent.get("erase") else player.name
            self.state.change(player, status="removed", name=name)
            self._phones.answer_request(player.id, False)
        elif not player.is_member:
            self.state.restore(player)

    def _enlarge(self, number: int | None) -> None:
        """Show one table large on the board, with X-ray off. None shows them all again."""
        tables = self.state.shown_round.tables if self.state.shown_round else []
        table = next((table for table in tables if table.number == number), None)
        if table is None and number is not None:
            raise DoubtError(_("There is no such table in this round."))
        if table:
            table.onlooker.settings.xray = False
        self._enlarged = table
        self._redraw_enlarged()

    def _redraw_enlarged(self) -> None:
        if self._enlarged:
            self._enlarged.onlooker.new_position(is_jump=True)
        self.state.stale.add()


def _public_url(typed: str) -> str:
    """A tunnel's address as a teacher pastes it, perhaps with no https://."""
    text = typed.strip()
    try:
        return checked_url(text if "://" in text or not text else f"https://{text}", "An address")
    except DoubtError:
        problem = _("Give the tunnel’s address alone, such as {example}.")
        raise DoubtError(problem.format(example="https://example.org/doubt/")) from None


def _seed(text: str) -> int:
    """Read a seed. It comes as text, since JSON's readers round large numbers."""
    return checked_seed(int(text) if text.removeprefix("-").isdecimal() else text)
