/** The entry point on a phone: joins the room, stays in it, and shows what the room sends. */

import { _, N_, speak, spoken } from "../common/text";
import css from "../styles/room/phone.css";
import { banner } from "../ui/controls";
import { button, type Child, fill, h, set, styles } from "../ui/dom";
import { followTheme } from "../ui/theme";
import { wakeLock } from "../ui/wake-lock";
import { joinForm, lobby, message } from "./entrance";
import type {
  Dismissal,
  Dismissed,
  Join,
  PhoneFrame,
  Refused,
  Screen,
  ServerFrame,
  Welcome,
} from "./protocol";
import { phoneQuiz } from "./quiz";
import { type Page, Seat, type Seated } from "./seat";
import { LOST, Socket } from "./socket";
import { recall, remember } from "./storage";
import { isBrowserTooOld } from "./too-old";
import { viewsIn } from "./views";

const LANGUAGE_KEY = "doubt-room language";
const WAYS_BACK: Record<Dismissal, string> = {
  replaced: N_("Play here"),
  removed: N_("Join again"),
  freed: N_("Join again"),
  closed: N_("Try again"),
};

class Phone implements Page {
  readonly el: HTMLElement;
  private readonly place = h("div.place");
  private readonly notices = h("div.notices", { role: "status" });
  private readonly show = viewsIn(this.place);
  private readonly socket = new Socket<ServerFrame, PhoneFrame>({
    onFrame: (frame) => this.receive(frame),
    onLost: () => this.lose(),
  });
  private welcome: Welcome | null = null;
  private screen: Screen | null = null;
  private seat: Seat | null = null;
  private refused: Refused | null = null;
  private dismissed: Dismissed | null = null;
  private isJoining = false;
  private isLost = false;
  private isCoachSeen = false;

  constructor(private readonly keepAwake: (isWanted: boolean) => void) {
    this.el = h("main.doubt-room", {}, this.place, this.notices);
    this.connect();
  }

  /** The player's secret. It is kept under the room's id, as next week's may have this address. */
  private get token(): string {
    return recall("localStorage", `doubt-room ${this.welcome?.room}`);
  }

  private set token(token: string) {
    remember("localStorage", `doubt-room ${this.welcome?.room}`, token);
  }

  private get language(): string {
    return recall("localStorage", LANGUAGE_KEY);
  }

  readonly chooseLanguage = (language: string): void => {
    remember("localStorage", LANGUAGE_KEY, language);
    this.send({ type: "language", language });
  };

  readonly send = (frame: PhoneFrame): boolean => this.socket.send(frame);

  private readonly connect = (): void => {
    this.welcome = null;
    this.screen = null;
    this.dismissed = null;
    this.socket.open();
    this.draw();
  };

  private readonly join = (frame: Join): void => {
    this.refused = null;
    this.isJoining = this.send(frame);
    this.draw();
  };

  /** Tells the room whether the Coach tab is in view. It works the reasoning out only then. */
  readonly seeCoach = (isSeen: boolean): void => {
    this.isCoachSeen = isSeen;
    this.send({ type: "working", wanted: isSeen });
  };

  private lose(): void {
    this.seat?.served.table.requests.abandon();
    this.isLost = true;
    this.isJoining = false;
    this.draw();
  }

  private receive(frame: ServerFrame): void {
    switch (frame.type) {
      case "messages":
        // A new connection starts in the browser's language, until it hears of the player's choice.
        if (this.language in frame.messages.languages && this.language !== frame.messages.language)
          return;
        speak(frame.messages);
        document.documentElement.lang = frame.messages.language;
        document.title = _("I Doubt It");
        break;
      case "welcome":
        this.welcome = frame;
        this.isLost = false;
        if (this.language) this.chooseLanguage(this.language);
        this.seeCoach(this.isCoachSeen);
        if (this.token) this.send({ type: "rejoin", token: this.token });
        else this.screen = null;
        break;
      case "joined":
        this.token = frame.token;
        return;
      case "refused":
        if (frame.reason === "token") this.token = "";
        else this.refused = frame;
        this.screen = null;
        this.isJoining = false;
        break;
      case "dismissed":
        this.dismissed = frame;
        this.socket.close();
        break;
      case "screen":
        this.screen = frame;
        this.isJoining = false;
        break;
      case "reply":
        this.seat?.served.reply(frame.reply);
        return;
      case "pong":
        return;
    }
    this.draw();
  }

  private draw(): void {
    const screen = this.dismissed ? null : this.screen;
    if (screen) this.drawInside(screen);
    else this.drawOutside();
    this.keepAwake(screen !== null);
    set(this.place, { inert: Boolean(screen) && this.isLost });
    fill(this.notices, [this.isLost, screen?.paused, screen?.away, spoken().language], () => [
      this.notice(screen),
    ]);
  }

  /** Draws a phone that is not in the room: connecting, joining, or sent away. */
  private drawOutside(): void {
    const { welcome, dismissed, refused, isJoining } = this;
    if (dismissed) {
      const { text, reason } = dismissed;
      this.show(reason, () => message(text, [_(WAYS_BACK[reason]), this.connect]), null);
    } else if (welcome && !this.token) {
      const joining = { maxName: welcome.max_name, refused, isWaiting: isJoining };
      this.show("join", () => joinForm(this.join, this.chooseLanguage), joining);
    } else this.show("connecting", () => message(_("Connecting…")), null);
  }

  /** Draws a phone that is in the room: the quiz, its table, or the lobby. */
  private drawInside(screen: Screen): void {
    const { quiz, table } = screen;
    if (quiz) this.show("quiz", () => phoneQuiz(this.send), quiz);
    else if (table) {
      const sit = (signal: AbortSignal): Seat => {
        this.seat = new Seat(screen as Seated, this, signal);
        return this.seat;
      };
      this.show(`table ${table.key}`, sit, screen as Seated);
    } else this.show("lobby", () => lobby(this.chooseLanguage), screen);
  }

  private notice(screen: Screen | null): Child {
    if (this.isLost) return banner(_(LOST));
    if (screen?.paused) return banner(_("The game is paused."));
    if (!screen?.away) return null;
    const back = button(_("I’m back"), () => this.send({ type: "back" }), {
      class: "button primary",
    });
    return banner(_("A stand-in is playing for you."), [back]);
  }
}

// A browser that could not play must not connect, or the room would give it a seat.
if (!isBrowserTooOld()) {
  const { signal } = new AbortController();
  const { el } = new Phone(wakeLock(signal));
  document.body.replaceChildren(styles(css), el);
  followTheme(document.body, el, signal);
}
