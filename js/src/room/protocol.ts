// Written by scripts/write_protocol.py from doubt_widget/room/protocol.py. Do not edit.
import type { Card, Choice, Envelope, Figure, PresetChoice, Reply, RulesWarning, SavedFile, Settings, Snapshot } from "../protocol";
import type { Messages } from "../messages";

/** From 1, in the order of joining. */
export type PlayerId = number;

export type QuizStage = "asking" | "class" | "coach" | "truth" | "scores";

export type Refusal = "code" | "name" | "taken" | "locked" | "full" | "token" | "trouble";

export type Dismissal = "replaced" | "removed" | "freed" | "closed";

/** Look for a room on a server that has many. `welcome` follows, or a refusal. */
export interface Find {
  type: "find";
  /** As typed: case and spaces do not matter. */
  code: string;
}

/** Join under a new name or, with `ask_seat`, ask the teacher for the seat of a taken one. */
export interface Join {
  type: "join" | "ask_seat";
  code: string;
  name: string;
  /** Without it, the room makes one. */
  token?: string;
}

export interface Rejoin {
  type: "rejoin";
  token: string;
  room?: string;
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

/** A guess at a slide's figure. It may be changed until the slide is shown. */
export interface Predict {
  type: "predict";
  slide: string;
  chance: number;
}

/** Begin the guided moves, deal a practice game, or leave either. */
export interface Practise {
  type: "practise";
  to: "guide" | "game" | "leave";
  /** The `PhoneTable.key` of any practice on screen, so a double tap acts once. */
  after: string | null;
}

export interface FriendsChoices {
  preset: string;
  house_rules: Array<string>;
  /** The bots, each with a seat of its own. */
  opponents: Array<string>;
  /** Null deals every card. */
  hand_size: number | null;
  /** Where anyone may doubt, the first to call is the doubter. */
  first_caller: boolean;
}

export interface SetUp {
  type: "set_up";
  choices: FriendsChoices;
}

/** The opener's deals at once. Anyone else's asks for a rematch, which comes when all have. */
export interface Deal {
  type: "deal";
  /** `FriendsPanel.games`, so that a double tap deals once. */
  games: number;
}

export interface RemoveFriend {
  type: "remove";
  player: PlayerId;
}

/** Give a seat to the phone that has asked for it, or refuse. */
export interface AnswerRequest {
  type: "answer_request";
  player: PlayerId;
  allowed: boolean;
}

/** `stop` ends the game early, and `close` the table for good. */
export interface Leave {
  type: "stop" | "close";
}

export type FriendsOrder = SetUp | Deal | RemoveFriend | AnswerRequest | Leave;

/** An order among friends, which gets a `reply`. All but `deal` are for the opener alone. */
export interface ForFriends {
  type: "friends";
  order: FriendsOrder;
  id?: string;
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

export type PhoneFrame = Find | Join | Rejoin | ChooseLanguage | TableMessage | QuizGuess | Predict | Practise | ForFriends | WantWorking | PlainFrame;

/** The page's words. A phone or a board gets them at first, and when its language changes. */
export interface Wording {
  type: "messages";
  /** A phone's are at first in its browser's language, if the room has that. */
  messages: Messages;
}

/** The first frame of each connection. A server with only one room then sends its `welcome`. */
export interface Greeting {
  type: "greeting";
  /** It changes with the page's script. If it differs from the first one heard, reload. */
  page: string;
  /** Send `find`, `join` or `rejoin`. Rooms are opened at `./board`. */
  has_many_rooms: boolean;
  /** To open a room. */
  needs_key: boolean;
}

/** The room is found. With a token stored under `room`, `rejoin`; or else ask for a name. */
export interface Welcome {
  type: "welcome";
  room: string;
  /** In characters. */
  max_name: number;
  /** Say nothing of a teacher, a class or a round. */
  friends: boolean;
}

/** Store the token. A `screen` follows, as it does a `rejoin`. */
export interface Joined {
  type: "joined";
  token: string;
}

/** A refusal, after which the connection stays open. That of a "code" comes slowly. For "token", forget it and ask for a name. For "taken", offer to send `ask_seat`. */
export interface Refused {
  type: "refused";
  reason: Refusal;
  text: string;
}

/** The last frame of a connection. Reconnect only on a tap; after any other close, at once. */
export interface Dismissed {
  type: "dismissed";
  reason: Dismissal;
  text: string;
}

export interface PhoneTable {
  /** When it changes, mount a new table: positions start again. */
  key: string;
  /** Null at a practice table. */
  number: number | null;
  /** Where lots give the coach to half of the people, what this one drew. */
  lot: string | null;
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
  /** "Cheat" */
  rules: string;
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
  /** A guess would count now. After the board has gone back, it may not. */
  open: boolean;
  /** Your guess, once it is stored. */
  yours: Figure | null;
  /** A sentence on your score so far, from "truth" on. */
  score: string | null;
  /** A sentence on your place, at "scores". */
  place: string | null;
}

/** The class is asked to guess a slide's figure. It goes in front of a finished table. */
export interface PhonePrediction {
  slide: string;
  question: string;
  yours: Figure | null;
}

/** The coming game, for a player who is free to practise it. */
export interface PracticeOffer {
  /** "Cheat" */
  rules: string;
  /** Three lines. */
  goal: Array<string>;
  /** They have neither had the guided moves nor played here. */
  is_new: boolean;
}

export interface Friend {
  id: PlayerId;
  name: string;
  is_you: boolean;
  is_opener: boolean;
  connected: boolean;
  /** They have asked for a rematch. */
  ready: boolean;
  /** Another phone says that it is theirs. Only the opener is told. */
  asks_for_seat: boolean;
  wins: number;
  games: number;
}

export interface FriendsMenu {
  presets: Array<PresetChoice>;
  house_rules: Array<Choice>;
  opponents: Array<Choice>;
  most_bots: number;
  /** A `hand_size` that makes a five-minute game. */
  short_deal: number;
}

export interface FriendsLink {
  url: string;
  code: string;
  /** A data: URL of an SVG, black on white, with its quiet zone. */
  qr: string;
}

export interface FriendsPanel {
  /** Between games. */
  link: FriendsLink | null;
  is_opener: boolean;
  /** How many have been dealt. */
  games: number;
  is_playing: boolean;
  /** The running score, with the leader first. */
  friends: Array<Friend>;
  /** Of the chosen rules. */
  title: string;
  note: string;
  /** "5 cards each. Bots: Rebel and Expert." */
  deal: string;
  /** Why it cannot be dealt to those who are here. */
  problem: string | null;
  warning: RulesWarning | null;
  choices: FriendsChoices;
  /** For the opener, between games. */
  menu: FriendsMenu | null;
}

/** All that is on a phone. With no `table` and no `quiz`, it is the lobby. */
export interface Screen {
  type: "screen";
  name: string;
  wins: number;
  /** 0 before the first. */
  round: number;
  /** In a round with a length. It stands still while paused. */
  round_seconds_left: number | null;
  /** What happens next, for the lobby or for a table whose game is over. */
  note: string;
  /** While names are hidden: "On the board you are Player 7." */
  alias: string | null;
  paused: boolean;
  /** A stand-in has the seat after two missed turns. Offer a button that sends `back`. */
  away: boolean;
  /** The lesson is at its finish. Show the take-home page, once it has come. */
  finished: boolean;
  /** The room cannot save. Show this for as long as it is there. */
  trouble: string | null;
  table: PhoneTable | null;
  quiz: PhoneQuiz | null;
  prediction: PhonePrediction | null;
  practice: PracticeOffer | null;
  friends: FriendsPanel | null;
}

/** A student's own results. It comes at the finish and before the room closes, so keep it. */
export interface TakeHome {
  type: "take_home";
  /** With its own styles, for a shadow root at a phone's width. */
  html: string;
  /** To save: the page, and the student's own rows. */
  files: Array<SavedFile>;
}

/** The reply to a `table` or `friends` frame. A hint comes later, in a `screen` of its own. */
export interface TableReply {
  type: "reply";
  reply: Reply;
}

/** `pong` answers `ping`. `asked` answers `ask_seat`, and `joined` or `refused` comes later. */
export interface Acknowledged {
  type: "pong" | "asked";
}

export type ServerFrame = Greeting | Wording | Welcome | Joined | Refused | Dismissed | Screen | TakeHome | TableReply | Acknowledged;
