"""The players' connections: what each may ask for, and what each is sent."""

from __future__ import annotations

import secrets

from doubt_widget.engine import DoubtError
from doubt_widget.match.protocol import Reply
from doubt_widget.match.snapshot import may_hint
from doubt_widget.match.typed_json import checked_intent
from doubt_widget.room import protocol
from doubt_widget.room.advice import Advice
from doubt_widget.room.friends import Friends
from doubt_widget.room.outbox import Connection, Outbox
from doubt_widget.room.phone_screen import screen
from doubt_widget.room.players import MAX_NAME, Player, RefusedError, checked_name, hash_of
from doubt_widget.room.practice import Practices
from doubt_widget.room.reports import Reports
from doubt_widget.room.site import Site
from doubt_widget.room.state import RoomState
from doubt_widget.text import N_, _, browser_messages, closest_language, language

SHORTEST_TOKEN = 20
NOT_SAVED = N_("The room cannot save just now, so your last tap may not have counted.")
# What a phone is told as it is let go: in a class, and among friends.
_DISMISSALS: dict[protocol.Dismissal, tuple[str, ...]] = {
    "replaced": (N_("You are now playing in another tab or on another device."),),
    "removed": (
        N_("The teacher has removed you from this room."),
        N_("You have been removed from this table."),
    ),
    "freed": (N_("The teacher has freed your seat. Join under the same name to take it again."),),
    "closed": (
        N_("This room has closed. Thank you for playing!"),
        N_("This table has closed. Thank you for playing!"),
    ),
}


def checked_frame(frame: object) -> protocol.PhoneFrame:
    """The frame itself, if a page could have sent it. A table's message is left whole."""
    checked_intent(frame, protocol.PhoneFrame, "A frame cannot be read")
    return frame  # type: ignore[return-value]


class Phones:
    """The phones of a room: the newest connection of each player, and those that ask for a seat."""

    def __init__(self, state: RoomState, outbox: Outbox, reports: Reports, site: Site) -> None:
        self.state, self.outbox, self.reports = state, outbox, reports
        self.seated: dict[int, Phone] = {}
        self.asking: dict[int, tuple[Phone, str]] = {}  # By player: who asks, and their new token.
        self.advice, self.friends = Advice(outbox), Friends(state, site)
        self.practices = Practices(state)
        self.cannot_save = False

    def redraw(self, most: int) -> None:
        """Send up to `most` of the screens that have gone stale."""
        stale, tables = (
            self.state.stale.players,
            self.state.round.tables if self.state.round else [],
        )
        self.advice.forget(lambda viewer: all(viewer.match is not t.match for t in tables))
        while stale and most:
            del stale[player := next(iter(stale))]
            if phone := self.seated.get(player):
                phone.redraw()
                most -= 1

    def dismiss_all(self) -> None:
        for phone in list(self.seated.values()):
            phone.dismiss("closed")

    def answer_request(self, player: int, is_allowed: bool) -> None:
        """Give a seat to the phone that asked for it, or refuse."""
        if player not in self.asking:
            return
        phone, token = self.asking.pop(player)
        self.state.stale.add(filter(None, [self.state.options.opener]))
        if is_allowed:
            member = self.state.roster.member(player)
            phone.sit(self.state.change(member, token_hash=hash_of(token)), token)
            return
        with language(phone.language):
            phone.refuse(
                RefusedError("name", _("That seat was not given to you. Choose another name."))
            )


class Phone:
    """One connection to a room. `tag` names its browser's language."""

    def __init__(self, phones: Phones, connection: Connection, tag: str = "") -> None:
        """Greet a new connection. `tag` is the language that its browser asks for."""
        self.phones, self.state, self.outbox = phones, phones.state, phones.outbox
        self.connection = connection
        self.player: int | None = None
        self._token_hash = ""
        self._asked_for = closest_language(tag)
        self._spoken = ""
        self._wants_working = True
        self._take_home_key: object = None  # What its latest take-home page was asked for with.
        self._is_take_home_due = False
        self.redraw()
        options = self.state.options
        self._send(
            {
                "type": "welcome",
                "room": options.id,
                "max_name": MAX_NAME,
                "friends": options.is_for_friends,
            }
        )

    @property
    def language(self) -> str:
        return self._asked_for or self.state.options.language

    def receive(self, frame: protocol.PhoneFrame) -> None:
        """Carry out a frame whose code has been checked. One that is out of place raises."""
        with language(self.language):
            try:
                self._carry_out(frame)
            except RefusedError as refusal:
                self.refuse(refusal)

    def _carry_out(self, frame: protocol.PhoneFrame) -> None:
        """Do what a frame asks. A closed room takes no joins or moves, but lets players rejoin."""
        state, player = self.state, self.player
        match frame["type"]:
            case "ping":
                self._send({"type": "pong"})
            case "language":
                self._asked_for = closest_language(frame["language"])
                self._go_stale()
            case "working":
                self._wants_working = frame["wanted"]
                self._go_stale()
            case "find":
                pass  # It has found its room.
            case "join" | "rejoin" | "ask_seat" if player:
                pass  # A second tap on Join.
            case "rejoin":
                self.sit(state.rejoin(frame["token"]))
            case _ if state.options.closed:
                self._go_stale() if player else self.dismiss("closed")
            case "join":
                token = _own_or_new(frame.get("token"))
                self.sit(state.join(frame["name"], token), token)
            case "ask_seat":
                self._ask_for_seat(frame["name"], _own_or_new(frame.get("token")))
            case "table" if player:
                self._play(player, frame)
            case "quiz_guess" if player:
                state.guess_quiz(player, frame["step"], frame["chance"])
            case "predict" if player:
                state.predict(player, frame["slide"], frame["chance"])
            case "practise" if player:
                self.phones.practices.carry_out(player, frame)
                self._go_stale()
            case "back" if player:
                state.come_back(player)
            case "friends" if player and state.options.is_for_friends:
                self._order(player, frame)
            case _:
                raise DoubtError("Join first.")

    def sit(self, player: Player, new_token: str | None = None) -> None:
        """Become the player's connection, in place of any older one."""
        self._withdraw_request()
        if player.status == "removed":
            self.dismiss("removed")
            return
        if new_token:
            refusal = {"type": "refused", "reason": "trouble", "text": _(NOT_SAVED)}
            self.outbox.send_if_stored(
                self.connection, {"type": "joined", "token": new_token}, refusal
            )
        if older := self.phones.seated.get(player.id):
            older.dismiss("replaced")
        self.player, self._token_hash = player.id, player.token_hash
        self.phones.seated[player.id] = self
        self.state.connect(player.id)

    def refuse(self, refusal: RefusedError) -> None:
        self._send({"type": "refused", "reason": refusal.reason, "text": str(refusal)})

    def _ask_for_seat(self, name: str, token: str) -> None:
        """Ask to take over the named player's seat. The teacher or the opener must allow it."""
        player = self.state.roster.named(checked_name(name))
        if player is None or player.simulated or player.id == self.state.options.opener:
            raise RefusedError("name", _("That seat cannot be asked for. Choose another name."))
        self._withdraw_request()
        # The first to ask keeps their place, so that a tap allows the one whom the teacher saw.
        if self.phones.asking.setdefault(player.id, (self, token))[0] is not self:
            raise RefusedError("name", _("Someone else is asking for that seat."))
        self.state.stale.add(filter(None, [self.state.options.opener]))
        self._send({"type": "asked"})

    def _withdraw_request(self) -> None:
        for player, (phone, _token) in list(self.phones.asking.items()):
            if phone is self:
                del self.phones.asking[player]
                self.state.stale.add(filter(None, [self.state.options.opener]))

    def _play(self, player: int, frame: protocol.TableMessage) -> None:
        """Pass any table message to the player's practice, table or adviser, and reply."""
        table, message = self.state.table_of(player), frame["message"]
        reply: Reply = {"id": message.get("id", "")}
        if (practice := self.phones.practices.of(player)) and practice.key == frame["key"]:
            self._go_stale()
            self._reply(self.phones.practices.handle(player, message))
            return
        if table is None or table.is_stopped or table.key != frame["key"]:
            self._reply(reply | {"stale": True})
            return
        viewer = table.viewers[player]
        is_hint = message["type"] == "hint" and message["position"] == viewer.position
        if is_hint and may_hint(viewer):
            self.state.come_back(player)
            self.phones.advice.hint(viewer, self._go_stale)
        elif message["type"] != "grade":
            reply = self.state.handle(player, message)
        self.phones.advice.grade(viewer, lambda: self.state.stale.add([player]))
        self._reply(reply)

    def _order(self, player: int, frame: protocol.ForFriends) -> None:
        """Carry out an order in a room for friends, and reply, with the error if it fails."""
        order, reply = frame["order"], Reply(id=frame.get("id", ""))
        try:
            if order["type"] == "answer_request" and player == self.state.options.opener:
                self.phones.answer_request(order["player"], order["allowed"])
            else:
                self.phones.friends.carry_out(player, order)
        except DoubtError as error:
            reply["error"] = str(error)
        self._reply(reply)

    def _reply(self, reply: Reply) -> None:
        """Reply to a message, after any new screen that it led to."""
        if self.player in self.state.stale.players:
            assert self.player
            del self.state.stale.players[self.player]
            if self.state.round:
                self.state.round.save()  # For the wins that the screen shows.
            self.redraw()
        refusal = {"type": "reply", "reply": {"id": reply["id"], "error": _(NOT_SAVED)}}
        self.outbox.send_if_stored(self.connection, {"type": "reply", "reply": reply}, refusal)

    def _go_stale(self) -> None:
        """Have this phone's screen sent again, and not the board's."""
        if self.player:
            self.state.stale.players[self.player] = None
        else:
            self.redraw()

    def redraw(self) -> None:
        """Send the player's screen and any take-home page, or dismiss a phone that must go."""
        if self._spoken != self.language:
            self._spoken = self.language
            self._send({"type": "messages", "messages": browser_messages(self._spoken)})
        if self.player is None:
            return
        player, options = self.state.roster[self.player], self.state.options
        if player.status == "removed" or player.token_hash != self._token_hash:
            self.dismiss("removed" if player.status == "removed" else "freed")
            return
        if options.closed or (options.showing and options.showing.kind == "finish"):
            self._ask_for_take_home(player)
        if not options.closed:
            self._send_screen(player)
        elif not self._is_take_home_due:
            self.dismiss("closed")

    def _send_screen(self, player: Player) -> None:
        """Send the player's screen in this phone's language, which their table takes on too."""
        if table := self.state.table_of(player.id):
            viewer = table.viewers[player.id]
            viewer.settings.language, viewer.wants_working = self.language, self._wants_working
            if self.state.options.is_for_friends:  # Their bots have names that are translated.
                with language(self.language):
                    viewer.aliases = table.names()
        if practice := self.phones.practices.of(player.id):
            practice.settings.language = self.language
        with language(self.language):
            shown = screen(self.state, player, self.phones.practices)
            shown["trouble"] = _(NOT_SAVED) if self.phones.cannot_save else None
            if self.state.options.is_for_friends:
                shown["friends"] = self.phones.friends.on_phone(player.id, [*self.phones.asking])
        self.outbox.send_if_stored(self.connection, shown)

    def _ask_for_take_home(self, player: Player) -> None:
        """Have a student's take-home page made and sent, if they have data and it is outdated."""
        state, key = self.state, (self.language, self.state.rounds, len(self.state.quizzes))
        has_data = state.roster.games[player.id] or any(
            guesser == player.id for quiz in state.quizzes for _claim, guesser in quiz.guesses
        )
        is_wanted = has_data and not state.options.is_for_friends
        if not is_wanted or self._is_take_home_due or key == self._take_home_key:
            return

        def deliver(page: protocol.TakeHome | None) -> None:
            self._is_take_home_due = False
            if page:
                self._send(page)
            self._go_stale()

        self._take_home_key, self._is_take_home_due = key, True
        self.phones.reports.take_home(player.id, self.language, deliver)

    def dismiss(self, reason: protocol.Dismissal) -> None:
        """Tell the phone why it must go, disconnect its player, and close the connection."""
        with language(self.language):
            text = _(_DISMISSALS[reason][-1 if self.state.options.is_for_friends else 0])
        self._send({"type": "dismissed", "reason": reason, "text": text})
        self.leave()
        self.outbox.close(self.connection)

    def leave(self) -> None:
        """Withdraw any request for a seat, and disconnect the player, who stays in the room."""
        self._withdraw_request()
        player, self.player = self.player, None
        if player:
            del self.phones.seated[player]
            self.state.disconnect(player)

    def leave_if_unknown(self) -> None:
        """Give up a seat that was taken back, because the joining could not be stored."""
        player = self.state.roster.players.get(self.player or 0)
        if player is None or player.token_hash != self._token_hash:
            self.leave()

    def _send(self, frame: protocol.ServerFrame) -> None:
        self.outbox.send(self.connection, frame)


def _own_or_new(token: str | None) -> str:
    if token is not None and len(token) < SHORTEST_TOKEN:
        raise DoubtError("That token is too short to be a secret.")
    return token or secrets.token_urlsafe(24)
