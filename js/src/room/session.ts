/** A phone's side of the talk with a room: finding it, joining it, and coming back to it. */

import type { OpenedRoom } from "../board/protocol";
import { Requests } from "../common/requests";
import { _, speak } from "../common/text";
import type { Messages } from "../messages";
import type { Reply } from "../protocol";
import type { GuardPress } from "../ui/double-press";
import { LinkHealth } from "./link-health";
import * as memory from "./memory";
import type {
  Dismissed,
  Find,
  FriendsOrder,
  Greeting,
  Join,
  PhoneFrame,
  PhoneTable,
  Refused,
  Screen,
  ServerFrame,
  Welcome,
} from "./protocol";
import { Socket } from "./socket";

export type Seated = Screen & { table: PhoneTable };

/** How far a phone has got. A room that knew it but cannot take it back has "shut" it out. */
type Stage = "connecting" | "code" | "name" | "asking" | "shut" | "inside";

const UNDO_CHECK_MS = 3000;
const NOTHING_YET = { isWelcomed: false, isRejoining: false, isSeated: false };

export class Session {
  stage: Stage = "connecting";
  greeting: Greeting | null = null;
  welcome: Welcome | null = null;
  screen: Screen | null = null;
  refused: Refused | null = null;
  dismissed: Dismissed | null = null;
  takeHome = memory.keptTakeHome();
  /** What the player has submitted and the room has yet to settle. A new connection repeats it. */
  pending: Find | Join | null = null;
  /** The table on screen sets this, to get its replies. Null says that none will come. */
  onReply = (_reply: Reply | null): void => {};
  readonly link: LinkHealth;
  private readonly socket = new Socket<ServerFrame, PhoneFrame>({
    onFrame: (frame) => this.receive(frame),
    onLost: () => this.lose(),
    closesWhenHidden: true,
  });
  private readonly orders = new Requests<{ order: FriendsOrder }>(
    ({ order, id }) => this.send({ type: "friends", order, id }),
    () => {},
    new AbortController().signal,
  );
  /** What this connection has done so far. */
  private sofar = { ...NOTHING_YET };
  private wantsNewName = false;
  private isCoachSeen = false;
  private onAnswer = (): void => {};

  constructor(
    private readonly onChange: () => void,
    readonly guardPress: GuardPress,
  ) {
    this.link = new LinkHealth(onChange, adoptWords);
    this.socket.open();
  }

  /** Whether the room knows whose connection this is. Until then, a player's frames are dropped. */
  get isSeated(): boolean {
    return this.sofar.isSeated;
  }

  readonly send = (frame: PhoneFrame): void => {
    if (this.isSeated) this.socket.send(frame);
  };

  /** Sends what a press asked for, and ignores a repeat of that press until the room answers. */
  readonly act = (frame: PhoneFrame): void => {
    this.send(frame);
    if (this.isSeated) this.guardUntilAnswered();
  };

  readonly order = (order: FriendsOrder): Promise<Reply> => {
    const reply = this.orders.send({ order });
    if (!this.isSeated) this.orders.abandon();
    if (order.type !== "set_up") this.guardPress(reply);
    return reply;
  };

  readonly chooseLanguage = (language: string): void => {
    memory.keepLanguage(language);
    this.socket.send({ type: "language", language });
  };

  /** Tells the room whether the Coach tab is in view. It works the reasoning out only then. */
  readonly seeCoach = (isSeen: boolean): void => {
    this.isCoachSeen = isSeen;
    this.socket.send({ type: "working", wanted: isSeen });
  };

  find(code: string): void {
    this.submit({ type: "find", code });
  }

  join(type: Join["type"], code: string, name: string): void {
    const token = memory.tokenToJoinWith(this.welcome?.room ?? "");
    this.wantsNewName = false;
    this.submit({ type, code, name, token });
  }

  /** Goes to the table that this phone has just opened, whose token makes it the opener. */
  enterOwn({ room, code, token }: OpenedRoom): void {
    memory.keepToken(room, token);
    memory.keepRoom(code, room);
    this.find(code);
  }

  /** Connects afresh, which also withdraws a request for a seat. */
  startOver({ wantsNewName = false } = {}): void {
    Object.assign(this, { wantsNewName, screen: null, refused: null, dismissed: null });
    this.pending = null;
    this.stage = "connecting";
    this.guardPress();
    this.socket.open();
    this.lose();
  }

  /** Asks for the seat again, behind the same message, since a removal can be undone. */
  private askAgain(removal: Dismissed): void {
    if (this.dismissed !== removal) return;
    this.socket.open();
    this.lose();
  }

  private submit(frame: Find | Join): void {
    this.pending = frame;
    this.refused = null;
    if (this.socket.send(frame)) this.guardUntilAnswered();
    this.onChange();
  }

  private guardUntilAnswered(): void {
    this.onAnswer();
    this.guardPress(
      new Promise<void>((resolve) => {
        this.onAnswer = resolve;
      }),
    );
  }

  private lose(): void {
    this.sofar = { ...NOTHING_YET };
    this.link.down();
    this.orders.abandon();
    this.onReply(null);
    this.onAnswer();
    this.onChange();
  }

  private receive(frame: ServerFrame): void {
    switch (frame.type) {
      case "pong":
        return;
      case "reply":
        this.orders.receive(frame.reply);
        this.onReply(frame.reply);
        return;
      case "greeting":
        this.greet(frame);
        return;
      case "joined":
        if (this.pending) memory.keepRoom(this.pending.code, this.welcome?.room ?? "");
        return;
      case "messages":
        adoptWords(frame.messages);
        this.onChange();
        return;
      case "welcome":
        this.enter(frame);
        break;
      case "asked":
        this.stage = "asking";
        break;
      case "refused":
        this.takeRefusal(frame);
        break;
      case "dismissed":
        this.dismissed = frame;
        this.pending = null;
        this.socket.close();
        if (frame.reason === "removed") setTimeout(() => this.askAgain(frame), UNDO_CHECK_MS);
        break;
      case "screen":
        this.takeScreen(frame);
        break;
      case "take_home":
        this.takeHome = frame;
        memory.keepTakeHome(frame);
        break;
    }
    this.onAnswer();
    this.onChange();
  }

  private greet(greeting: Greeting): void {
    if (this.greeting && this.greeting.page !== greeting.page) {
      this.socket.close();
      location.reload();
      return;
    }
    this.greeting = greeting;
    this.link.up();
    const language = memory.chosenLanguage();
    if (language) this.socket.send({ type: "language", language });
    if (greeting.has_many_rooms && !this.rejoin(memory.knownRoom())) this.lookForRoom();
  }

  private lookForRoom(): void {
    const code = this.pending?.code ?? memory.codeInAddress();
    if (code) this.socket.send({ type: "find", code });
    else this.stage = "code";
  }

  /** Asks for the player's seat in a room, if this phone has a token for it. */
  private rejoin(room: string): boolean {
    const token = room && !this.wantsNewName && memory.tokenFor(room);
    if (token) this.socket.send({ type: "rejoin", token, room });
    this.sofar.isRejoining = Boolean(token);
    return this.sofar.isRejoining;
  }

  private enter(welcome: Welcome): void {
    this.welcome = welcome;
    this.sofar.isWelcomed = true;
    if (this.greeting?.has_many_rooms) {
      memory.keepRoom(this.pending?.code ?? memory.codeInAddress(), welcome.room);
    }
    if (this.pending?.type === "find") this.pending = null;
    this.seeCoach(this.isCoachSeen);
    if (!this.sofar.isRejoining && !this.rejoin(welcome.room)) this.askForName();
  }

  private askForName(): void {
    this.screen = null;
    if (this.pending) this.socket.send(this.pending);
    if (this.pending?.type !== "ask_seat") this.stage = "name";
  }

  private takeRefusal(refused: Refused): void {
    const { isWelcomed, isRejoining } = this.sofar;
    this.sofar.isRejoining = false;
    // The token stays: another tab may be joining with it, and it may be the opener's.
    if (refused.reason === "token") {
      if (isWelcomed) this.askForName();
      else this.lookForRoom();
      return;
    }
    Object.assign(this, { refused, pending: null, screen: null });
    if (isRejoining) this.stage = "shut";
    else this.stage = isWelcomed ? "name" : "code";
  }

  private takeScreen(screen: Screen): void {
    Object.assign(this, { screen, pending: null, refused: null, dismissed: null });
    Object.assign(this.sofar, { isRejoining: false, isSeated: true });
    this.stage = "inside";
    // The lesson has gone on, so newer results will come at its finish.
    if (this.takeHome && !screen.finished) {
      this.takeHome = null;
      memory.keepTakeHome(null);
    }
  }
}

function adoptWords(words: Messages): void {
  // A new connection starts in the browser's language, until it hears of the player's choice.
  const chosen = memory.chosenLanguage();
  if (chosen in words.languages && chosen !== words.language) return;
  speak(words);
  document.documentElement.lang = words.language;
  document.title = _("I Doubt It");
}
