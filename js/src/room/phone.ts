/** The entry point on a phone: shows whichever screen its session with the room calls for. */

import { _ } from "../common/text";
import css from "../styles/room/phone.css";
import { h, styles, write } from "../ui/dom";
import { guardDoublePresses } from "../ui/double-press";
import { followTheme } from "../ui/theme";
import { wakeLock } from "../ui/wake-lock";
import { askingForSeat, frontPage, joinForm } from "./entrance";
import { friendsLobby } from "./friends";
import { phoneQuiz, prediction } from "./guessing";
import { lobby } from "./lobby";
import { farewell, message, noConnection, shutOut } from "./messages";
import { troubleOf } from "./notes";
import type { Screen } from "./protocol";
import { seat } from "./seat";
import { type Seated, Session } from "./session";
import { takeHome } from "./take-home";
import { isBrowserTooOld } from "./too-old";
import { viewsIn } from "./views";

class Phone {
  private readonly place = h("div.place");
  private readonly trouble = h("p.trouble-bar", { role: "status" });
  readonly el = h("main.doubt-room", {}, this.trouble, this.place);
  private readonly show = viewsIn(this.place);
  private readonly session = new Session(() => this.draw(), guardDoublePresses(this.el));

  constructor(private readonly keepAwake: (isWanted: boolean) => void) {
    // Any touch takes the seat back from a stand-in, even one that does nothing else.
    for (const type of ["pointerdown", "keydown"]) {
      this.el.addEventListener(type, () => this.comeBack(), { capture: true });
    }
    this.draw();
  }

  private comeBack(): void {
    if (this.session.screen?.away) this.session.send({ type: "back" });
  }

  private draw(): void {
    const { session } = this;
    const { link, dismissed, takeHome: results } = session;
    const screen = dismissed ? null : session.screen;
    const isOver = dismissed ? dismissed.reason === "closed" : (screen?.finished ?? true);
    let trouble = "";
    if (results && isOver) this.show("results", () => takeHome(session), results);
    else if (dismissed) this.show(dismissed.reason, () => farewell(session, dismissed), null);
    else if (link.state === "blocked" || link.state === "unreachable") {
      this.show(link.state, () => noConnection(link.state === "blocked"), null);
    } else {
      if (screen) this.drawInside(screen);
      else this.drawOutside();
      // A table has a line of its own for this, which hides nothing.
      const isAtTable = this.place.querySelector(".served") !== null;
      if (!isAtTable && session.stage !== "connecting") trouble = troubleOf(session);
    }
    write(this.trouble, trouble);
    this.keepAwake(screen !== null);
  }

  /** Draws a phone that is not in the room yet. */
  private drawOutside(): void {
    const { session } = this;
    const { stage } = session;
    if (stage === "code") this.show(stage, () => frontPage(session), null);
    else if (stage === "name") this.show(stage, () => joinForm(session), null);
    else if (stage === "asking") this.show(stage, () => askingForSeat(session), null);
    else if (stage === "shut") this.show(stage, () => shutOut(session), null);
    else this.show("connecting", () => message(_("Connecting…")), null);
  }

  /** Draws a phone that is in the room: a question, its table, or the lobby. */
  private drawInside(screen: Screen): void {
    const { session } = this;
    const { quiz, table, friends, prediction: asked } = screen;
    if (quiz) this.show("quiz", (signal) => phoneQuiz(session, signal), quiz);
    else if (asked) this.show(asked.slide, (signal) => prediction(session, signal), asked);
    else if (table) {
      const seated: Seated = { ...screen, table };
      this.show(`table ${table.key}`, (signal) => seat(session, seated, signal), seated);
    } else if (friends) this.show("friends", () => friendsLobby(session), screen);
    else this.show("lobby", (signal) => lobby(session, signal), screen);
  }
}

// A browser that could not play must not connect, or the room would give it a seat.
if (!isBrowserTooOld()) {
  const { signal } = new AbortController();
  const { el } = new Phone(wakeLock(signal));
  document.body.replaceChildren(styles(css), el);
  followTheme(document.body, el, signal);
}
