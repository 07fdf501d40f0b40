// Written by scripts/write_protocol.py from doubt_widget/room/board_protocol.py. Do not edit.
import type { Choice, Figure, Snapshot } from "../protocol";
import type { AnswerRequest, Greeting, PlayerId, QuizClaim, Refused, Wording } from "../room/protocol";

export type ShowingKind = "practice" | "guess" | "slide" | "finish";

export type FileName = "room.sqlite" | "data.xlsx" | "debrief.html";

export interface Address {
  host: string;
  /** "192.168.1.20 (wlan0)" */
  label: string;
}

export interface Invitation {
  /** With the code. */
  url: string;
  /** To type: "192.168.1.20:8765". */
  address: string;
  code: string;
  /** A data: URL of an SVG, black on white, with its quiet zone. */
  qr: string;
  /** Who can reach the room. */
  reach: string;
  /** No phone can. Show `reach` and `advice` in place of the QR code. */
  is_unreachable: boolean;
  /** The address of a tunnel or a proxy, as the teacher gave it. */
  public_url: string;
  /** The one of `addresses` that is in use. */
  host: string;
  /** Offer a choice if there are several. */
  addresses: Array<Address>;
  /** What to try. Empty unless nobody has joined for a while. */
  advice: Array<string>;
}

export interface Hosting {
  invitation: Invitation;
  /** On a server with many rooms: it can be deleted, and takes no `public_url`. */
  hosted: boolean;
  /** A sentence with the date on which the server will delete the room. */
  deletion: string | null;
}

export interface NamedPlayer {
  id: PlayerId;
  name: string;
}

/** A player who was removed or cleared away, whom `restore` brings back. */
export interface GonePlayer extends NamedPlayer {
  /** Their name is out of the data. */
  erased: boolean;
}

export interface BoardPlayer {
  id: PlayerId;
  /** "Player 7" while names are hidden, here and everywhere else on the board. */
  name: string;
  connected: boolean;
  away: boolean;
  /** The seat waits for a new device to join under this name. */
  freed: boolean;
  simulated: boolean;
  table: number | null;
  wins: number;
}

export interface BoardSeat {
  name: string;
  /** Null for a bot. */
  player: PlayerId | null;
  size: number;
  /** The table is waiting for this seat. */
  awaited: boolean;
  /** A stand-in has it. */
  absent: boolean;
}

export interface BoardTable {
  /** From 1. */
  number: number;
  seats: Array<BoardSeat>;
  plays: number;
  pile: number;
  finished: boolean;
  /** "Waiting for Ana and Rui", "Ana wins", or who was ahead. */
  status: string;
}

/** Settings of a round. Any that is left out is the room's own. */
export interface RoundChoices {
  /** A key of `Board.presets`, or every option. */
  rules?: string | Record<string, unknown>;
  table_size?: number;
  /** Null deals every card. */
  hand_size?: number | null;
  coach?: boolean | "half";
  guess_first?: boolean;
  /** Null plays one game to its end. */
  minutes?: number | null;
  bot?: string;
  turn_seconds?: number;
  doubt_seconds?: number | null;
}

/** A warning that the next round's games would often never end, with a rule that mends it. */
export interface EndlessWarning {
  text: string;
  /** The label of its button is the title. */
  mend: Choice;
  /** With that rule, for `choose`. */
  rules: Record<string, unknown>;
}

export interface BoardRound {
  number: number;
  /** "Round 2: Cheat, with the coach" */
  title: string;
  playing: boolean;
  /** Of play so far, when this state was made. */
  seconds: number;
  /** In a round with a length. */
  seconds_left: number | null;
  tables: Array<BoardTable>;
}

/** One table, to draw with the table's own front end. It takes no messages. */
export interface Enlarged {
  /** As `PhoneTable.key`. */
  key: string;
  number: number;
  state: Snapshot;
}

export interface QuizScore {
  /** Null for a yardstick, such as the coach. */
  place: number | null;
  name: string;
  brier: string;
}

/** One claim's figures, from which the yardsticks' scores can be worked out. */
export interface QuizSummary {
  /** Null if nobody guessed, which counts as 50%. */
  mean: Figure | null;
  textbook: Figure;
  coach: Figure;
  bluff: boolean;
}

export interface BoardQuiz extends QuizClaim {
  /** "Cheat, quiz 4711" */
  about: string;
  answered: number;
  present: number;
  /** From "class" on: how many guessed 0%, 5%, … 100%. */
  spread: Array<number> | null;
  /** At "scores": the best ten, among the yardsticks. */
  scores: Array<QuizScore> | null;
  /** At "scores". */
  claims: Array<QuizSummary> | null;
  /** The label of the button that sends `next`. At "scores" there is none. */
  next: string | null;
}

export interface PlanStep {
  key: string;
  title: string;
  minutes: number;
}

export interface PlanNow {
  /** For `go_on` and `go_back`. */
  place: string;
  step: string;
  /** What to say to the class. */
  ask: string;
  /** The label of the button that sends `go_on`. At the finish there is none. */
  next: string | null;
  /** Going on, or to another step, cuts games short. Ask first. */
  ends_round: boolean;
  may_go_back: boolean;
}

export interface Plan {
  steps: Array<PlanStep>;
  /** Null until the teacher begins the plan. */
  now: PlanNow | null;
}

/** What the board shows in place of the round. For "practice", that is the lobby. */
export interface Showing {
  kind: ShowingKind;
  /** For "guess" and "slide". */
  slide: string;
  /** The slide with its own styles: null while it is made, and "" if that failed. */
  html: string | null;
  /** For "guess". */
  question: string | null;
  answered: number;
  present: number;
}

export interface SlideChoice {
  key: string;
  title: string;
  /** The class can be asked to guess it first. */
  has_question: boolean;
}

/** The board's whole state: a `board` frame, or the widget's `state`, beside `messages`. */
export interface Board extends Hosting {
  /** Its id. */
  room: string;
  language: string;
  players: Array<BoardPlayer>;
  gone: Array<GonePlayer>;
  /** Another phone asks for each of these seats. */
  requests: Array<NamedPlayer>;
  locked: boolean;
  hide_names: boolean;
  paused: boolean;
  /** `enlarged` shows hidden cards. It is off whenever another table is enlarged. */
  xray: boolean;
  closed: boolean;
  /** Some players are simulated. Say so plainly. */
  rehearsal: boolean;
  /** Such as a full disk. */
  warning: string | null;
  /** How many have been started. */
  rounds: number;
  /** The latest, until a quiz or the plan has moved on from it. */
  round: BoardRound | null;
  enlarged: Enlarged | null;
  quiz: BoardQuiz | null;
  /** `scores` would bring the last quiz's back. */
  may_show_scores: boolean;
  plan: Plan;
  showing: Showing | null;
  slides: Array<SlideChoice>;
  /** To fill in the next round's form. */
  choices: RoundChoices;
  presets: Array<Choice>;
  /** About `choices`. */
  endless: EndlessWarning | null;
}

export interface StartRound {
  type: "start";
  /** `Board.rounds`, so that a double click starts one round. */
  rounds?: number;
  choices?: RoundChoices;
}

/** Set the next round's form. Other boards follow it, and so does the phones' practice. */
export interface Choose {
  type: "choose";
  choices: RoundChoices;
}

export interface StartQuiz {
  type: "quiz";
  /** For its rules. */
  choices?: RoundChoices;
  /** A fresh one, unless given. */
  seed?: string;
}

/** An order with no fields. `end` ends the round or the quiz, and `close` the room. `scores` shows the last quiz's again. `clear_gone` takes away all who are not connected. `roster` replies with `players` and `settings`. `new_link` replies with a new `token`, and cuts off every other board. `finish_at_once` is a rehearsal's. */
export interface PlainOrder {
  type: "pause" | "resume" | "end" | "close" | "scores" | "clear_gone" | "roster" | "new_link" | "finish_at_once" | "ping";
}

export interface QuizStep {
  type: "next" | "previous";
  /** `QuizClaim.step`, so that a double click goes one stage on. */
  step: number;
}

/** Begin the plan, or repeat or skip to a step. It ends any round or quiz. */
export interface GoToStep {
  type: "plan";
  /** Null leaves the plan. */
  step: string | null;
}

export interface GoOn {
  type: "go_on" | "go_back";
  /** `PlanNow.place`, so that a double click goes one stop on. */
  place: string;
}

/** Put up a slide, its question or the finish, outside the plan. */
export interface Show {
  type: "show";
  /** Null takes it down. */
  kind: ShowingKind | null;
  slide?: string;
}

/** Change the room's own settings. */
export interface Configure {
  type: "configure";
  choices?: RoundChoices;
  seed?: string;
  language?: string;
  /** "" for none. */
  public_url?: string;
  reopen?: boolean;
}

export interface Enrol {
  type: "enrol";
  /** Simulated ones, for a rehearsal. */
  students: number;
}

export interface Switch {
  type: "lock" | "hide_names" | "xray";
  on: boolean;
}

export interface Remove {
  type: "remove" | "restore";
  player: PlayerId;
  /** Also take their name out of the data, for good. */
  erase?: boolean;
}

export interface FreeSeat {
  type: "free";
  player: PlayerId;
}

export interface Rename {
  type: "rename";
  player: PlayerId;
  name: string;
}

export interface Enlarge {
  type: "enlarge";
  table: number | null;
}

export interface ChooseAddress {
  type: "address";
  host: string;
}

export type BoardIntent = StartRound | Choose | StartQuiz | PlainOrder | QuizStep | GoToStep | GoOn | Show | Configure | Enrol | Switch | Remove | FreeSeat | Rename | AnswerRequest | Enlarge | ChooseAddress;

/** A BoardIntent with this field too. The widget sends it as a custom message. */
export interface BoardMessage {
  type: string;
  id?: string;
}

/** The reply to a BoardMessage: a custom message to the widget, a frame or a response. */
export interface BoardReply {
  type: "reply";
  id: string;
  /** It was refused, and nothing changed. Show this. */
  error?: string;
  /** Under their own names, even while those are hidden. */
  players?: Array<BoardPlayer>;
  /** The room's own, for a round. */
  settings?: Record<string, unknown>;
  token?: string;
}

/** A widget's request for a file, which comes as the one buffer of a BoardReply. */
export interface WantFile {
  type: "file";
  name: FileName;
  names: boolean;
}

/** The private page's first frame. The page takes the token out of its address bar. */
export interface BoardHello {
  type: "hello";
  token: string;
}

export interface BoardUpdate {
  type: "board";
  board: Board;
}

export type BoardFrame = Greeting | Wording | BoardUpdate | BoardReply | Refused;

export interface PolledBoard {
  version: string;
  board: Board;
}

export interface NewRoom {
  friends?: boolean;
  language?: string;
}

export interface OpenedRoom {
  room: string;
  code: string;
  /** The board's or, among friends, the one that the opener's phone must join with. */
  token: string;
}

export interface Problem {
  error: string;
}
