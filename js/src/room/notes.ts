/** The line under the turn bar, which tells a player what has happened and hides nothing. */

import { Alarm } from "../common/alarm";
import { _ } from "../common/text";
import { button, type Child, fill, h, set } from "../ui/dom";
import type { Part } from "../ui/part";
import { roundClock } from "./clocks";
import { requestButtons, requestText } from "./friends";
import type { Seated, Session } from "./session";
import { LOST } from "./socket";
import { winsText } from "./wins";

/** How long a new table says that its game counts. */
const OPENING_MS = 6000;

interface Note {
  text: string;
  tone?: "news" | "trouble";
  /** Set where the same words can be news twice. */
  id?: number;
  buttons?: () => Child[];
}

/** What is wrong with the connection or with the room, or "". */
export function troubleOf({ link, screen }: Session): string {
  return link.state === "lost" ? _(LOST) : (screen?.trouble ?? "");
}

/** What the line says when there is no news. */
function usualText({ name, wins, alias, table, friends }: Seated): string {
  if (table.number === null) {
    return _("Practice at {rules}. Nothing counts here.", { rules: table.state.rules.name });
  }
  if (friends) {
    const scores = friends.friends.map((friend) => `${friend.name}\u00a0${friend.wins}`);
    return _("Wins: {scores}", { scores: scores.join(" · ") });
  }
  const facts = [_("Table {number}", { number: table.number }), name, wins > 0 && winsText(wins)];
  return table.lot ?? [...facts, alias].filter(Boolean).join(" · ");
}

/** The one thing that the player most needs to know. */
function noteFor(session: Session, screen: Seated, isOpening: boolean): Note {
  const { away, paused, friends, table } = screen;
  const { done_for_you: done, finished } = table.state;
  const trouble = troubleOf(session);
  const asker = friends?.friends.find((friend) => friend.asks_for_seat);
  if (trouble) return { text: trouble, tone: "trouble" };
  if (table.number === null) return { text: usualText(screen) };
  if (paused) return { text: _("The game is paused."), tone: "news" };
  if (away) {
    const back = button(_("I’m back"), () => session.act({ type: "back" }));
    const text = done?.text ?? _("A stand-in is playing for you.");
    return { text, tone: "news", id: done?.id, buttons: () => [back] };
  }
  if (asker) {
    return {
      text: requestText(asker),
      tone: "news",
      buttons: () => requestButtons(session, asker),
    };
  }
  if (finished && friends) return { text: friends.problem ?? usualText(screen) };
  if (done) return { text: done.text, tone: finished ? undefined : "news", id: done.id };
  if (!isOpening || friends || finished) return { text: usualText(screen) };
  return { text: table.lot ?? _("The round has begun. This game counts."), tone: "news" };
}

export function notes(session: Session, first: Seated, signal: AbortSignal): Part<Seated> {
  const words = h("p", { role: "status" });
  const buttons = h("div.row");
  const clock = roundClock(signal);
  const el = h("div.notes", {}, words, buttons, clock.el);
  let latest = first;
  let isOpening = first.table.state.log.length === 0;
  new Alarm(signal).after(OPENING_MS, () => {
    isOpening = false;
    draw(latest);
  });

  function draw(screen: Seated): void {
    latest = screen;
    const note = noteFor(session, screen, isOpening);
    fill(words, [note.text, note.id], () => [h("span.few-lines", {}, note.text)]);
    fill(buttons, note.buttons && (screen.away || note.text), () => note.buttons?.() ?? []);
    set(el, { "data-tone": note.tone });
    clock.draw(screen);
  }
  return { el, draw };
}
