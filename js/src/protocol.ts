/**
 * Everything that passes between the kernel and the browser.
 *
 * The kernel is the only authority. The browser draws `Traits.state`, writes the settings, and
 * sends an `Intent` for everything else. All text is plain text, and may hold users' names.
 */

/** "QD", "10H" or "JK". With several decks a hand may hold the same card twice. */
export type Card = string;
/** "A", "2" … "10", "J", "Q" or "K". */
export type Rank = string;
/** Clockwise from 0; an index into `Snapshot.seats`. */
export type Seat = number;
/** From 0 to 1. */
export type Chance = number;

/** The synced traits. */
export interface Traits extends Settings {
  state: Snapshot;
  menu: Menu;
}

/** Written by either side (`model.set`, then `model.save_changes`). */
export interface Settings {
  /** Seconds for a bot's move, 0 to 10. At 0 nothing waits, not even a reveal. */
  pace: number;
  /** Seconds before the table believes for you, 0 to 60; 0 turns the countdown off. */
  countdown: number;
  /** Stops the bots and the countdown. */
  paused: boolean;
  coach: boolean;
  xray: boolean;
  guess_first: boolean;
}

// What is on screen

export interface Snapshot {
  /** Goes up whenever the position on screen changes. Every intent carries it. */
  position: number;
  /** Goes up when the story breaks (new game, undo, seek, other seat): redraw, don't animate. */
  scene: number;
  phase: "play" | "doubt" | "over";
  /** The seat drawn at the bottom, whose eyes we look through. */
  seat: Seat;
  seats: SeatState[];
  /** Who must decide. */
  actor: Seat | null;
  /** One line on whose turn it is: "Your turn", "West is thinking", "You win!". */
  status: string;
  /** Only bots play: offer play, pause, step, speed and the point of view. */
  watching: boolean;
  /** The sorted hand of `seat`; null while it is hidden from the other humans at the screen. */
  hand: Card[] | null;
  /** Indices into `hand` of the cards just picked up. */
  picked_up: number[];
  pile: Pile;
  claim: Claim | null;
  /** "West claims two Sevens", or "No claim yet. North chooses the rank." */
  headline: string;
  /** The last reveal; it stays until the next. */
  reveal: Reveal | null;
  /** The latest lines, oldest first. Announce those with a new `id`. */
  log: LogLine[];
  /** `text` is "You win!" or "West wins!". */
  result: { winner: Seat; text: string; you: boolean } | null;
  rules: { name: string; help: { heading: string; text: string }[] };
  /** Before the first move. */
  intro: Intro | null;
  /** What a human may do now. */
  turn: Turn | null;
  /** A bot must decide: unless paused, wait `beats × pace` seconds, then send `step`. */
  step: { beats: number } | null;
  /** Cover the hand's place until its owner sends `unveil`. */
  curtain: { seat: Seat; text: string } | null;
  /** True when this snapshot shows hidden cards. Mark that plainly. */
  xray: boolean;
  coach: Coach | null;
  guess: Guessing | null;
  hint: Hint | null;
  timeline: Timeline | null;
  review: Review | null;
  /** A bot failed and the table has stopped. Offer `replace` from `Menu.players`. */
  failure: { seat: Seat; text: string; detail: string } | null;
  /** Something to show until `dismiss`, such as an exception in a user's callback. */
  notice: { text: string; detail: string } | null;
  can: Abilities;
}

export interface SeatState {
  name: string;
  /** "human", or the bot's name. */
  player: string;
  /** As `Snapshot.seat` sees it; true under x-ray. */
  size: number;
  /** Under x-ray only. */
  cards: Card[] | null;
  /** How many cards this seat has claimed on this pile. */
  claimed: number;
  /** A speech bubble for its latest word on this pile: "Two Sevens", "Pass", "I doubt it!". */
  says: string | null;
  dealer: boolean;
}

export interface Pile {
  size: number;
  /** The latest 12 plays on it, oldest first. `cards` and `bluff` are for x-ray only. */
  plays: { seat: Seat; rank: Rank; count: number; cards: Card[] | null; bluff: boolean | null }[];
  /** Under x-ray only: the whole pile, bottom first. */
  cards: Card[] | null;
  /** How many cards are out of the game. */
  aside: number;
}

export interface Claim {
  /** Changes with each play. */
  id: number;
  seat: Seat;
  rank: Rank;
  count: number;
  /** It can still be doubted. */
  open: boolean;
  /** It emptied the claimer's hand. */
  last: boolean;
  /** Under x-ray only. */
  bluff: boolean | null;
}

export interface Reveal {
  id: number;
  /** Nothing has been played since. A fresh reveal with a new `id` is the one to animate. */
  fresh: boolean;
  seat: Seat;
  doubters: Seat[];
  /** The claimed rank, and for each card whether it bears the claim out. */
  rank: Rank;
  cards: Card[];
  matches: boolean[];
  truthful: boolean;
  takers: { seat: Seat; count: number }[];
  /** "North doubts West's two Sevens" */
  challenge: string;
  /** "Bluff!" or "Truth!" */
  verdict: string;
  /** "West takes 9 cards." */
  outcome: string;
}

export interface LogLine {
  id: number;
  kind: "played" | "passed" | "doubted" | "revealed" | "took" | "set_aside" | "won";
  seat: Seat | null;
  text: string;
  /** A lie: known from a reveal, or from x-ray. */
  bluff: boolean;
}

export interface Intro {
  /** The goal, in three lines. */
  goal: string[];
  /** The switch; choosing one sends `preset`. Empty for house rules, or a game handed over. */
  presets: { key: string; title: string; chosen: boolean }[];
  /** A bot moves first, and waits for `start`. Otherwise `turn` is live, and Start optional. */
  waiting: boolean;
}

export interface Turn {
  /** May play. Beside `doubt`, it means that playing implies believing. */
  play: PlayOptions | null;
  doubt: DoubtOptions | null;
}

export interface PlayOptions {
  /** The ranks that may be claimed. */
  ranks: Rank[];
  max_cards: number;
  may_pass: boolean;
  /** Offer a claimed count, from 1 to `max_cards`. */
  count_lies: boolean;
  /** The card that counts as any rank, when telling a bluff from the truth. */
  wild: Card;
}

export interface DoubtOptions {
  /** The humans who may doubt. With several, give each a button; `believe` speaks for all. */
  seats: Seat[];
  /** Several may doubt at once: let them tick their names, then send one `doubt`. */
  together: boolean;
  /** Run the countdown, if `Settings.countdown` is above 0, and send `believe` at its end. */
  countdown: boolean;
}

export interface Abilities {
  undo: boolean;
  /** The label of a button that brings back the game that this one replaced. */
  restore: string | null;
  /** A line on each game that `restore` can bring back, the latest first. */
  earlier: string[];
  hint: boolean;
  download: boolean;
  review: boolean;
  /** `view_from` is allowed. */
  view_from: boolean;
  /** Humans who may `unveil` their hand now, and whether `veil` would hide the one shown. */
  unveil: Seat[];
  veil: boolean;
}

// Teaching

export interface Coach {
  /** Null without an open claim by another seat, and while a guess is awaited. */
  claim: Advice | null;
  /** Ranks by places. Null while the hand is hidden. */
  grid: Grid | null;
  /** The ranks that `seat` will have to claim, soonest first; empty if they are not fixed. */
  upcoming: { rank: Rank; held: number }[];
}

export interface Advice {
  bluff: Chance;
  proof: "lie" | "truth" | null;
  /** Could they hold it, what counting proves, this opponent's record. */
  steps: { title: string; text: string }[];
  bayes: {
    columns: string[];
    /** Ready to print; the first cell of a row is its heading. */
    rows: string[][];
    /** The assumption about the claimer. */
    text: string;
    /** The prior, the assumption, and the sums that give the chance of a lie. */
    caption: string;
    /** The title of the step that the table belongs to. A proof has no such step. */
    step: string;
  };
  /** Whether doubting pays, and the chance of a bluff above which it does. */
  doubt: { pays: boolean; break_even: Chance | null; text: string };
}

export interface Grid {
  /** Column headings: ranks, then "JK" if there are Jokers. */
  ranks: string[];
  /** A row per place (your hand, each other seat, the pile, unknown): cards known to be there. */
  rows: { place: string; counts: number[] }[];
}

export interface Risk {
  /** The chance that the play is doubted. */
  doubted: Chance;
  bluff: boolean;
  text: string;
}

export interface Guessing {
  /** Ask for a `guess` now. `turn` and `step` are null until it is given or skipped. */
  asking: boolean;
  /** The latest guess. `bluff` is null while the cards are hidden. */
  last: { claim: string; yours: Chance; coach: Chance; bluff: boolean | null } | null;
  /** Guesses made, and those whose truth is known. The rest are scored when the game ends. */
  made: number;
  scored: number;
  /** Brier scores; lower is better. */
  brier: { yours: number; coach: number } | null;
  /** At the end of the game. */
  calibration: { yours: CalibrationBin[]; coach: CalibrationBin[] } | null;
}

export interface CalibrationBin {
  said: Chance;
  happened: Chance;
  count: number;
}

export interface Hint {
  action: "play" | "pass" | "doubt" | "believe";
  /** For a play: indices into `Snapshot.hand` to select, and what to claim. */
  cards: number[];
  rank: Rank | null;
  count: number | null;
  /** The move in words, and why. */
  text: string;
  reason: string;
}

/** Present for a finished or loaded game, and while looking back. A move is one decision. */
export interface Timeline {
  /** `seek` takes 0 to `moves`. */
  moves: number;
  at: number;
  /** The past is on screen: there is no `turn` or `step`. Offer "Play on from here". */
  replaying: boolean;
  /** Hand sizes at up to 80 moves: `sizes[seat][i]` is the size at move `samples[i]`. */
  samples: number[];
  sizes: number[][];
  /** A doubt that caught a lie, a wrong doubt, a bluff that got through. Thinned to 80. */
  marks: [move: number, seat: Seat, kind: "caught" | "wrong" | "bluff"][];
}

export type Verdict = "best" | "fine" | "inaccuracy" | "mistake";

export interface Review {
  seat: Seat;
  /** "Your" or "West’s" */
  whose: string;
  /** While `done < total`, show progress and send `grade` again. */
  done: number;
  total: number;
  summary: string;
  /** The expert's chance of winning at each decision, thinned to 60. `seek` to one to read it. */
  chart: [move: number, chance: Chance, verdict: Verdict][];
  /** Up to three, the costliest first. */
  worst: Grade[];
  /** The grade of the decision that the timeline is at. */
  current: Grade | null;
}

export interface Grade {
  move: number;
  verdict: Verdict;
  /** In chance of winning. */
  loss: Chance;
  /** Sentences. Keep `truth` folded until asked for; it is null while the cards are hidden. */
  situation: string;
  yours: string;
  better: string;
  truth: string | null;
}

// The new game dialog

export interface Menu {
  /**
   * The key "current" appears when the table's rules are not a preset with house rules.
   * `includes` are the house rules that would change nothing.
   */
  presets: (Choice & { includes: string[] })[];
  house_rules: (Choice & { excludes: string[] })[];
  /** Who can sit in a seat: "human", the built-in bots, and the user's own bots at this table. */
  players: Choice[];
  /** Easy, normal, hard. Choosing one puts `player` in every bot's seat. */
  levels: (Choice & { player: string })[];
  min_players: number;
  max_players: number;
  /** A `hand_size` that makes a five-minute game. */
  short_deal: number;
  /** Don't send the contents of a larger file. */
  max_file_bytes: number;
  /** This table, to fill the dialog in. Its seed is always empty. */
  setup: Setup;
}

export interface Choice {
  key: string;
  title: string;
  text: string;
}

export interface Setup {
  preset: string;
  house_rules: string[];
  /** `player` is a key of `Menu.players`; an empty name gets the default. */
  seats: { player: string; name: string }[];
  /** Null deals every card. */
  hand_size: number | null;
  /** As typed; empty for a random deal. */
  seed: string;
}

// What the browser asks for

/** Send with `model.send`. One made in an earlier position is dropped. */
export type Message = Intent & {
  position: number;
  /** Any text; the `Reply` repeats it. Replies reach every view, so make it unique. */
  id: string;
};

export interface PlayChoice {
  cards: Card[];
  rank: Rank;
  /** Only with `count_lies`. */
  count?: number;
}

export type Intent =
  | { type: "start" }
  | { type: "preset"; key: string }
  /** The bots' next visible move. Dropped while paused, unless `manual` (the Step button). */
  | { type: "step"; manual?: boolean }
  /** If someone doubts the open claim first, the cards stay in the hand: keep the selection. */
  | ({ type: "play" } & PlayChoice)
  | { type: "pass" }
  | { type: "believe" }
  /** `seats` may be left out when only one human is asked. */
  | { type: "doubt"; seats?: Seat[] }
  | { type: "unveil"; seat: Seat }
  | { type: "veil" }
  | { type: "undo" }
  /** Without `setup`: the same table again, with the dealer moved on. `restore` undoes it. */
  | { type: "new_game"; setup?: Setup }
  /** `back` counts along `Abilities.earlier`, from 1. */
  | { type: "restore"; back?: number }
  /** Replies with `code` and the default `names`, or with `error`. Changes nothing. */
  | { type: "preview"; setup: Setup }
  /** The file's bytes go in the message's first buffer. */
  | { type: "open"; size: number }
  /** Replies with `file`. */
  | { type: "download" }
  /** Seat another bot, or a human, in place of a bot. */
  | { type: "replace"; seat: Seat; player: string }
  | { type: "dismiss" }
  | { type: "view_from"; seat: Seat }
  /** Look at the position after `move` moves; `Timeline.moves` is the present. Never stale. */
  | { type: "seek"; move: number }
  /** One visible move back or forward along the timeline. */
  | { type: "skip"; by: -1 | 1 }
  /** Play on from the position on screen, or retry a graded `move`. `restore` undoes it. */
  | { type: "play_on"; move?: number }
  /** Replies with `risk`. Send it a moment after the selection changes, with the coach on. */
  | ({ type: "risk" } & PlayChoice)
  /** Null skips this claim. */
  | { type: "guess"; chance: Chance | null }
  | { type: "hint" }
  /** Open the review of `Snapshot.seat`'s decisions, grade one more, or close it. */
  | { type: "review" }
  | { type: "grade" }
  | { type: "close_review" }
  /** Does nothing but reply. */
  | { type: "ping" };

/** Each message gets one, as `msg:custom`, after any new snapshot. No reply means no kernel. */
export interface Reply {
  id: string;
  /** It was made in an earlier position, and dropped. Say nothing. */
  stale?: true;
  /** It was refused, and nothing changed. Show this. */
  error?: string;
  code?: string;
  names?: string[];
  risk?: Risk;
  file?: { name: string; text: string };
}
