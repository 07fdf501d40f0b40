"""Carries out the browser's messages. Their shapes are `Message` and `Reply` in protocol.ts."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

from doubt_widget.bots.game_loop import MAX_PLAYS, FailedBotError
from doubt_widget.engine import Action, DoubtError, Game, IllegalAction, Pass, Play, RecordError
from doubt_widget.engine.saved_games import MAX_BYTES
from doubt_widget.table import menu, prompts
from doubt_widget.table.callbacks import Notice, notice_of
from doubt_widget.table.controller import Controller
from doubt_widget.table.fields import Fields, Malformed
from doubt_widget.table.lineup import Lineup
from doubt_widget.table.sitting import Sitting
from doubt_widget.table.story import Json

Buffers: TypeAlias = Sequence[bytes | memoryview]


def respond(table: Controller, message: object, buffers: Buffers) -> Json:
    """Carry out a message unless it is stale or wrong, and return the reply."""
    reply: Json = {"id": ""}
    try:
        fields = Fields(message)
        reply["id"] = fields.text("id") if fields.has("id") else ""
        with table.lock:
            return reply | _Intents(table, fields, buffers).carry_out()
    except DoubtError as error:
        return reply | {"error": str(error)}
    except Exception as error:
        # Nothing else would show it: the kernel swallows what a message handler raises.
        notice = notice_of(error, "The table")
        with suppress(Exception):
            table.report(notice)
        return reply | {"error": notice.shown(table.settings.xray)["text"]}


class _Intents:
    """One message. Each intent is the method of its name; a question returns its answer."""

    # These mean the same in any position, so a bot's move must not make them stale.
    TIMELESS = frozenset({"ping", "preview", "dismiss", "seek", "view_from", "open", "grade"})

    def __init__(self, table: Controller, fields: Fields, buffers: Buffers) -> None:
        self.table, self.fields, self.buffers = table, fields, buffers

    def carry_out(self) -> Json:
        kind, position = self.fields.text("type"), self.fields.number("position")
        question: Callable[[], Json] | None = getattr(self, f"ask_{kind}", None)
        command: Callable[[], None] | None = getattr(self, f"do_{kind}", None)
        if position != self.table.position and kind not in self.TIMELESS:
            return {"stale": True}
        if question:
            return question()
        if command is None:
            raise Malformed("its type is unknown")
        # A bot's failure is not the sender's mistake, and the snapshot tells of it.
        with self.table.changing(), suppress(FailedBotError):
            command()
        return {}

    def ask_ping(self) -> Json:
        return {}

    def ask_preview(self) -> Json:
        lineup = self._chosen_lineup()
        return {"code": lineup.code(), "names": list(lineup.deal().names)}

    def ask_download(self) -> Json:
        game = self.table.sitting.game
        if game.phase != "over":
            raise DoubtError("A saved game shows every card, so finish this one first.")
        name = f"{game.rules.name}-{time.strftime('%Y-%m-%d-%H%M')}.json"
        return {"file": {"name": name, "text": game.to_json()}}

    def ask_risk(self) -> Json:
        self._offered("play")
        risk = self.table.risk(self._play())
        shown = {"doubted": round(risk.doubted, 3), "bluff": risk.is_bluff, "text": str(risk)}
        return {"risk": shown}

    def do_start(self) -> None:
        self.table.sitting.started = True

    def do_preset(self) -> None:
        sitting = self.table.sitting
        if sitting.handed or sitting.chronicle.moves:
            raise DoubtError("The game has begun. Start a new one to change the rules.")
        self.table.begin(Sitting(sitting.lineup.changed(self.fields.text("key"))))

    def do_step(self) -> None:
        table, sitting = self.table, self.table.sitting
        is_manual = self.fields.has("manual") and self.fields.get("manual", bool)
        is_held = table.settings.paused or not sitting.started or sitting.failure
        if (is_held and not is_manual) or table.screen.replaying or prompts.is_guess_awaited(table):
            return
        plays = sitting.game.plays
        sitting.step_visibly()
        sitting.skip_accepts()
        if not sitting.humans and plays != sitting.game.plays and not (plays + 1) % MAX_PLAYS:
            table.settings.paused = True
            table.notice = Notice(f"Paused after {plays + 1:,} plays. These bots may never finish.")

    def do_play(self) -> None:
        self._act(self._play())

    def do_pass(self) -> None:
        self._act(Pass())

    def do_believe(self) -> None:
        self._offered("doubt")
        self._answer([])

    def do_doubt(self) -> None:
        asked = self._offered("doubt")["seats"]
        self._answer(self.fields.items("seats", int) if self.fields.has("seats") else asked[:1])

    def do_unveil(self) -> None:
        with self.table.looking() as screen:
            screen.unveil(self.fields.number("seat"))

    def do_veil(self) -> None:
        with self.table.looking() as screen:
            screen.veil()

    def do_undo(self) -> None:
        self.table.undo()

    def do_new_game(self) -> None:
        lineup = self._chosen_lineup() if self.fields.has("setup") else self.table.next_lineup()
        self.table.begin(Sitting(lineup))
        self.table.settings.paused = False  # Or Start would start nothing.

    def do_restore(self) -> None:
        self.table.restore(self.fields.number("back") if self.fields.has("back") else 1)

    def do_open(self) -> None:
        if self.fields.number("size") > MAX_BYTES:
            raise RecordError(f"That file is over {MAX_BYTES // 10**6} MB: it is no saved game.")
        game = Game.from_json(bytes(self.buffers[0]) if self.buffers else b"")
        self.table.begin(Sitting(self.table.sitting.lineup.reopening(game), game))

    def do_replace(self) -> None:
        seat, sitting = self.fields.number("seat"), self.table.sitting
        if seat in sitting.humans:
            raise DoubtError("A human sits there.")
        self.table.replace(seat, menu.chosen_player(self.fields.text("player"), sitting.lineup))

    def do_dismiss(self) -> None:
        self.table.dismiss()

    def do_view_from(self) -> None:
        with self.table.looking() as screen:
            screen.view_from(self.fields.number("seat"))

    def do_seek(self) -> None:
        with self.table.looking() as screen:
            screen.seek(self.fields.number("move"))

    def do_skip(self) -> None:
        direction = 1 if self.fields.number("by") > 0 else -1
        with self.table.looking() as screen:
            screen.seek(self.table.sitting.chronicle.visible_move(screen.move, direction))

    def do_play_on(self) -> None:
        self.table.play_on(self.fields.number("move") if self.fields.has("move") else None)

    def do_guess(self) -> None:
        self.table.guess(self.fields.get("chance", object))

    def do_hint(self) -> None:
        if self.table.screen.veiled:
            raise DoubtError("A hint shows your cards. Look at your hand first.")
        self.table.hint()

    def do_review(self) -> None:
        if self.table.sitting.game.phase != "over":
            raise DoubtError("The review comes at the end of the game.")
        self.table.open_review()

    def do_grade(self) -> None:
        if self.table.stage.review:
            self.table.stage.review.grade_one()

    def do_close_review(self) -> None:
        self.table.stage.review = None

    def _offered(self, move: str) -> Json:
        turn = prompts.turn(self.table, self.table.screen.sight())
        options: Json | None = turn and turn[move]
        if not options:
            raise IllegalAction(f"You cannot {move} now.")
        return options

    def _play(self) -> Play:
        fields = self.fields
        return Play(
            fields.items("cards", str),
            fields.text("rank") if fields.has("rank") else None,
            fields.number("count") if fields.has("count") else None,
        )

    def _act(self, action: Action) -> None:
        self._offered("play")
        sitting = self.table.sitting
        sitting.act(action)
        sitting.skip_accepts()

    def _answer(self, doubters: Sequence[int]) -> None:
        sitting = self.table.sitting
        sitting.answer(doubters)
        sitting.skip_accepts()

    def _chosen_lineup(self) -> Lineup:
        setup = Fields(self.fields.get("setup", object))
        return menu.chosen_lineup(setup, self.table.sitting.lineup)
