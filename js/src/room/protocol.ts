// Written by scripts/write_protocol.py from doubt_widget/room/protocol.py. Do not edit.
import type { Card, Choice, Envelope, Figure, Reply, Settings, Snapshot } from "../protocol";
import type { Messages } from "../messages";

/** From 1, in the order of joining. */
export type PlayerId = number;

export type QuizStage = "asking" | "class" | "coach" | "truth" | "scores";

export type Refusal = "code" | "name" | "locked" | "full" | "token";

export type Dismissal = "replaced" | "removed" | "freed" | "closed";

export interface Join {
  type: "join";
  /** As typed: case and spaces do not matter. */
  code: string;
  name: string;
}

export interface Rejoin {
  type: "rejoin";
  token: string;
}

/** A choice of the player's, to repeat on each connection. `messages` and any screen follow. */
export interface ChooseLanguage {
  type: "language";
  /** A tag such as "pt-BR". One that the room lacks gives the room's own. */
  language: string;
}

/** A message of the table, unchanged. Never send `grade`: the room sends each grade itself. */
export interface TableMessage {
  type: "table";
  /** `PhoneTable.key`. A message for another table is stale. */
  key: string;
  message: Envelope;
}

/** It may be changed for as long as the claim is being asked. */
export interface QuizGuess {
  type: "quiz_guess";
  /** `QuizClaim.step`. A guess for another step is dropped. */
  step: number;
  chance: number;
}

/** Say on each connection, and at each change, whether the coach's panel can be seen. While it cannot, `Advice.steps` and `Advice.bayes` are empty: they are half of the room's work. */
export interface WantWorking {
  type: "working";
  wanted: boolean;
}

/** `ping` is answered by `pong`, even before joining. `back` ends `Screen.away`. */
export interface PlainFrame {
  type: "ping" | "back";
}

export type PhoneFrame = Join | Rejoin | ChooseLanguage | TableMessage | QuizGuess | WantWorking | PlainFrame;

/** The first frame to a phone or a board, and again whenever its language changes. */
export interface Wording {
  type: "messages";
  /** A phone's are at first in its browser's language, if the room has that. */
  messages: Messages;
}

/** With a token stored under `room`, send `rejoin`; or else ask for a name. */
export interface Welcome {
  type: "welcome";
  room: string;
  /** In characters. */
  max_name: number;
}

/** Store the token. A `screen` follows, as it does a `rejoin`. */
export interface Joined {
  type: "joined";
  token: string;
}

/** The connection stays open. For "token", forget it and ask for a name. "code" comes slowly. */
export interface Refused {
  type: "refused";
  reason: Refusal;
  text: string;
}

/** The connection then closes: reconnect only on a tap. After any other close, do so at once. */
export interface Dismissed {
  type: "dismissed";
  reason: Dismissal;
  text: string;
}

export interface PhoneTable {
  /** When it changes, mount a new table: positions start again. */
  key: string;
  number: number;
  /** The phone cannot change them. */
  settings: Settings;
  /** Count `seconds_left` down from the frame's arrival. */
  state: Snapshot;
}

/** What phones and the board both show of the quiz. */
export interface QuizClaim {
  /** Goes up with every stage. */
  step: number;
  stage: QuizStage;
  /** "Claim 3 of 10" */
  title: string;
  /** "East claims two Sevens" */
  sentence: string;
  /** Cards to draw face down. */
  count: number;
  /** The pile, and the size of each hand. */
  situation: string;
  /** What happened before the claim. */
  earlier: Array<string>;
  hand: Array<Card>;
  /** The class's, from the stage "class" on, if anyone guessed. */
  mean: Figure | null;
  /** From "coach" on. */
  textbook: Figure | null;
  /** From "coach" on. */
  coach: Figure | null;
  /** From "truth" on. */
  cards: Array<Card> | null;
  /** From "truth" on. */
  bluff: boolean | null;
}

export interface PhoneQuiz extends QuizClaim {
  /** Your guess, once it is stored. */
  yours: Figure | null;
  /** A sentence on your score so far, from "truth" on. */
  score: string | null;
}

/** All that is on a phone. With no `table` and no `quiz`, it is the lobby. */
export interface Screen {
  type: "screen";
  name: string;
  wins: number;
  /** 0 before the first. */
  round: number;
  /** For the lobby: "You are in. Wait for the teacher to start." At a table, often "". */
  note: string;
  /** While names are hidden: "On the board you are Player 7." */
  alias: string | null;
  paused: boolean;
  /** A stand-in has the seat after two missed turns. Offer a button that sends `back`. */
  away: boolean;
  table: PhoneTable | null;
  quiz: PhoneQuiz | null;
}

/** Each `table` frame gets one, after any new `screen`. */
export interface TableReply {
  type: "reply";
  reply: Reply;
}

export interface Pong {
  type: "pong";
}

export type ServerFrame = Wording | Welcome | Joined | Refused | Dismissed | Screen | TableReply | Pong;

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
  /** The one of `addresses` that is in use. */
  host: string;
  /** Offer a choice if there are several. */
  addresses: Array<Address>;
  /** What to try. Empty unless nobody has joined for a while. */
  advice: Array<string>;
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
  /** "Waiting for Ana and Rui", "Ana wins", "Stopped". */
  status: string;
}

export interface RoundChoices {
  /** A key of `Board.presets`. */
  rules: string;
  table_size: number;
  /** Null deals every card. */
  hand_size: number | null;
  coach: boolean;
  guess_first: boolean;
}

export interface BoardRound {
  number: number;
  /** "Round 2: Cheat, with the coach" */
  title: string;
  /** Some table is still playing. */
  playing: boolean;
  /** Of play so far, when this state was made. */
  seconds: number;
  tables: Array<BoardTable>;
}

/** Draw it with the table's own front end. It takes no messages. */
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

export interface BoardQuiz extends QuizClaim {
  answered: number;
  present: number;
  /** From "class" on: how many guessed 0%, 10%, … 100%, to the nearest. */
  spread: Array<number> | null;
  /** At "scores": the best ten, among the yardsticks. */
  scores: Array<QuizScore> | null;
  /** The label of the button that sends `next`. */
  next: string;
}

/** All that is on the board: a `board` frame, or the widget's `state`, beside `messages`. */
export interface Board {
  language: string;
  invitation: Invitation;
  players: Array<BoardPlayer>;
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
  /** The latest, unless a quiz is on. */
  round: BoardRound | null;
  enlarged: Enlarged | null;
  quiz: BoardQuiz | null;
  /** To fill in the next round's form. */
  choices: RoundChoices;
  presets: Array<Choice>;
}

export interface StartRound {
  type: "start";
  /** `Board.rounds`, so that a double click starts one round. */
  rounds: number;
  choices?: RoundChoices;
}

/** `end` ends the round or the quiz. `quiz` starts one, with the next unused seed. */
export interface PlainOrder {
  type: "pause" | "resume" | "end" | "quiz" | "ping";
}

export interface NextStage {
  type: "next";
  /** `QuizClaim.step`, so that a double click goes one stage on. */
  step: number;
}

export interface Switch {
  type: "lock" | "hide_names" | "xray";
  on: boolean;
}

export interface PlayerOrder {
  type: "remove" | "free";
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

export type BoardIntent = StartRound | PlainOrder | NextStage | Switch | PlayerOrder | Rename | Enlarge | ChooseAddress;

/** A BoardIntent with this field too. The widget sends it as a custom message. */
export interface BoardMessage {
  type: string;
  id?: string;
}

/** Each BoardMessage gets one: as a custom message to the widget, or as a frame. */
export interface BoardReply {
  type: "reply";
  id: string;
  /** It was refused, and nothing changed. Show this. */
  error?: string;
}

/** The private page's first frame. Move the token from the address bar to sessionStorage. */
export interface BoardHello {
  type: "hello";
  token: string;
}

export interface BoardUpdate {
  type: "board";
  board: Board;
}

export type BoardFrame = Wording | BoardUpdate | BoardReply | Refused;
