// Written by scripts/write_protocol.py from doubt_widget/match/protocol.py. Do not edit.
import type { Messages } from "./messages";

/** "QD", "10H" or "JK". With several decks a hand may hold a card twice. */
export type Card = string;

/** "A", "2" … "10", "J", "Q" or "K". */
export type Rank = string;

/** Clockwise from 0; an index into `Snapshot.seats`. */
export type Seat = number;

/** From 0 to 1. */
export type Chance = number;

export type Verdict = "best" | "fine" | "inaccuracy" | "mistake";

export type MarkKind = "caught" | "wrong" | "bluff";

/** A chance. Draw `value`, and print only `text`, so that it is rounded once. */
export interface Figure {
  value: Chance;
  text: string;
}

export interface SeatState {
  name: string;
  /** "human", or what to call the bot. */
  player: string;
  /** The name of an opponent of the ladder. */
  face: string | null;
  human: boolean;
  /** A stand-in is playing for this seat's person. */
  stand_in: boolean;
  /** As `Snapshot.seat` sees it; true under x-ray. */
  size: number;
  /** Under x-ray only. */
  cards: Array<Card> | null;
  /** A label for all that it has claimed on this pile: "4 in pile". */
  claimed: string | null;
  /** A speech bubble, until the next play: "Two Sevens", "Pass", "I doubt it!". */
  says: string | null;
  dealer: boolean;
  /** It is rid of its cards, and the rest play on. */
  out: boolean;
  /** "1st", in a game for places, once that is settled. */
  place: string | null;
}

export interface PilePlay {
  seat: Seat;
  rank: Rank;
  count: number;
  /** Under x-ray only. */
  cards: Array<Card> | null;
  /** Under x-ray only. */
  bluff: boolean | null;
}

export interface Pile {
  size: number;
  /** The latest 12, oldest first. */
  plays: Array<PilePlay>;
  /** Under x-ray only: the whole pile, bottom first. */
  cards: Array<Card> | null;
  /** How many cards are out of the game, unseen. */
  aside: number;
}

/** A complete set, which was shown and has left the game. */
export interface Discard {
  id: number;
  seat: Seat;
  rank: Rank;
  cards: Array<Card>;
  /** "West discards four Kings" */
  text: string;
}

export interface Claim {
  /** Changes with each play. An answer names it. */
  id: number;
  seat: Seat;
  rank: Rank;
  count: number;
  /** It can still be doubted. */
  open: boolean;
  /** It emptied the claimer's hand. */
  last: boolean;
  /** If it stands, the claimer is the first out. */
  wins: boolean;
  /** Under x-ray only. */
  bluff: boolean | null;
}

export interface Taker {
  seat: Seat;
  count: number;
}

export interface Reveal {
  id: number;
  /** Nothing has been played since. Animate a fresh reveal with a new `id`. */
  fresh: boolean;
  seat: Seat;
  doubters: Array<Seat>;
  /** As claimed. */
  rank: Rank;
  cards: Array<Card>;
  /** For each card, whether it bears the claim out. */
  matches: Array<boolean>;
  truthful: boolean;
  takers: Array<Taker>;
  /** "North doubts West’s two Sevens" */
  challenge: string;
  /** "Bluff!" or "Truth!" */
  verdict: string;
  /** "West takes 9 cards." */
  outcome: string;
}

export interface LogLine {
  id: number;
  kind: "played" | "passed" | "doubted" | "revealed" | "took" | "set_aside" | "discarded" | "went_out" | "won";
  seat: Seat | null;
  text: string;
  /** Known to be one, from a reveal or from x-ray. */
  bluff: boolean;
}

export interface Result {
  winner: Seat;
  /** "You win!", "West wins!" or "West wins! You come 2nd." */
  text: string;
  you: boolean;
}

/** The running score over the games at a table. */
export interface Score {
  title: string;
  columns: Array<string>;
  /** The leader first. The first cell of a row is the name. */
  rows: Array<Array<string>>;
}

export interface Choice {
  key: string;
  title: string;
  text: string;
}

/** What a finished game did on the ladder. */
export interface Climb {
  text: string;
  /** The opponent to `challenge` now, and the label of its button. */
  next: Choice | null;
}

export interface Rung extends Choice {
  /** "You won 2 of 5 games." Empty before the first. */
  tally: string;
  beaten: boolean;
  /** The next to beat. */
  next: boolean;
}

/** The opponents, the weakest first, with the player's record. */
export interface Ladder {
  rungs: Array<Rung>;
  /** Whether they are getting better. */
  guesses: string;
  /** There is nothing to save or erase. */
  empty: boolean;
  /** With stored files that cannot be read. */
  problems: Array<string>;
}

export interface HabitMoment {
  /** To `seek`. */
  move: number;
  /** "West doubted your two Kings." */
  text: string;
  /** Whether that claim was one. */
  bluff: boolean;
}

/** The habit of an opponent in a finished game. */
export interface Habit {
  face: string;
  title: string;
  text: string;
  /** "It showed 7 times." */
  tally: string;
  /** Up to three. */
  moments: Array<HabitMoment>;
}

export interface HelpSection {
  heading: string;
  text: string;
}

export interface RulesHelp {
  name: string;
  help: Array<HelpSection>;
}

export interface PresetSwitch {
  key: string;
  title: string;
  chosen: boolean;
}

export interface Intro {
  /** Three lines. */
  goal: Array<string>;
  /** Empty for house rules, or a game that was handed over. */
  presets: Array<PresetSwitch>;
  /** A bot moves first, and waits for `start`. Otherwise `turn` is live. */
  waiting: boolean;
}

/** A guided move. Show it so that it hides neither the turn, the claim nor the controls. */
export interface Guide {
  /** From 1. */
  step: number;
  steps: number;
  /** What to do or, once it is done, what came of it. */
  text: string;
  /** The label of the button that goes on. Null while a move is awaited. */
  next: string | null;
}

export interface PlayOptions {
  /** Those that may be claimed. */
  ranks: Array<Rank>;
  max_cards: number;
  may_pass: boolean;
  /** Offer a claimed count, from 1 to `max_cards`. */
  count_lies: boolean;
  /** For each of `ranks`, the hand's cards that bear it out. */
  true_cards: Record<Rank, Array<Card>>;
}

export interface DoubtOptions {
  /** The people at this screen who have yet to answer. */
  seats: Array<Seat>;
  /** Several may doubt at once: let them tick their names, and send one `doubt`. */
  together: boolean;
  /** Run the countdown, if it is above 0, and send `believe` at its end. */
  countdown: boolean;
}

export interface Turn {
  /** Beside `doubt`, it means that playing implies believing. */
  play: PlayOptions | null;
  doubt: DoubtOptions | null;
}

export interface Step {
  /** Unless paused, wait `beats × pace` seconds, then send `step`. */
  beats: number;
}

export interface Curtain {
  seat: Seat;
  text: string;
}

export interface Notice {
  text: string;
  detail: string;
}

export interface Failure extends Notice {
  seat: Seat;
}

/** What the clock or a stand-in did at the player's latest decision. Say it at a new `id`. */
export interface DoneForYou {
  id: number;
  /** They let a claim go, so keep a late tap off their next decision. */
  timeout: boolean;
  text: string;
}

export interface UnfinishedGame {
  key: string;
  /** "Cheat, 14 plays, 31 Dec 11:20" */
  text: string;
}

/** The games that were saved automatically and can be resumed, this screen's own first. */
export interface Resume {
  /** "You have 2 unfinished games." */
  text: string;
  /** Up to ten. */
  games: Array<UnfinishedGame>;
  /** Nothing has been played here yet, so offer them unasked. */
  prominent: boolean;
}

export interface Abilities {
  undo: boolean;
  /** Send `new_game`, `open` or `play_on`. */
  deal: boolean;
  xray: boolean;
  /** The label of a button that brings back the game before this one. */
  restore: string | null;
  /** A line on each game that `restore` can bring back, the latest first. */
  earlier: Array<string>;
  hint: boolean;
  download: boolean;
  review: boolean;
  view_from: boolean;
  /** Several people play at this screen. */
  share: boolean;
  /** The people who may look at their hands now. */
  unveil: Array<Seat>;
  veil: boolean;
}

export interface AdviceStep {
  title: string;
  text: string;
  /** The Bayes table goes under this step. */
  bayes: boolean;
}

export interface Bayes {
  columns: Array<string>;
  /** The columns that a narrow panel shows. */
  brief: Array<number>;
  /** The first cell of a row is its heading. */
  rows: Array<Array<string>>;
  /** The assumption about the claimer. */
  text: string;
  /** The prior, the assumption, and the sums that give the chance of a lie. */
  caption: string;
}

export interface DoubtAdvice {
  title: string;
  text: string;
  /** One sum on each line. */
  working: Array<string>;
  pays: boolean;
}

export interface Advice {
  bluff: Figure;
  proof: "lie" | "truth" | null;
  steps: Array<AdviceStep>;
  bayes: Bayes;
  doubt: DoubtAdvice;
}

export interface GridRow {
  /** A seat, the pile, or unknown. */
  place: string;
  /** The cards of each rank that are known to be there. */
  counts: Array<number>;
}

export interface Grid {
  /** Column headings: the ranks in play, then "JK" if there are Jokers. */
  ranks: Array<string>;
  rows: Array<GridRow>;
}

export interface Upcoming {
  rank: Rank;
  held: number;
}

export interface Coach {
  /** For another seat's open claim, once any guess is made. */
  claim: Advice | null;
  /** Null while the hand is hidden. */
  grid: Grid | null;
  /** The ranks that the seat will have to claim, as things stand. */
  upcoming: Array<Upcoming>;
}

export interface Risk {
  doubted: Figure;
  bluff: boolean;
  text: string;
}

export interface LastGuess {
  claim: string;
  yours: Figure;
  coach: Figure;
  /** Null while the cards are hidden. */
  bluff: boolean | null;
}

export interface Brier {
  yours: string;
  coach: string;
}

export interface CalibrationBin {
  said: Figure;
  happened: Figure;
  count: number;
}

export interface Calibration {
  yours: Array<CalibrationBin>;
  coach: Array<CalibrationBin>;
}

export interface Guessing {
  /** Ask for a `guess` now. `turn` and `step` are null until it is given or skipped. */
  asking: boolean;
  last: LastGuess | null;
  made: number;
  /** Those whose truth is known. The rest are scored when the game ends. */
  scored: number;
  brier: Brier | null;
  /** At the end of the game. */
  calibration: Calibration | null;
}

export interface Hint {
  action: "play" | "pass" | "doubt" | "believe";
  /** For a play: indices into `Snapshot.hand` to select. */
  cards: Array<number>;
  rank: Rank | null;
  count: number | null;
  /** The move in words. */
  text: string;
  reason: string;
}

/** For a finished or loaded game, and while looking back. A move is one decision. */
export interface Timeline {
  /** `seek` takes 0 to `moves`. */
  moves: number;
  at: number;
  /** The past is on screen, so there is no `turn` or `step`. */
  replaying: boolean;
  /** Up to 80 moves. */
  samples: Array<number>;
  /** `sizes[seat][i]` is the size of a hand at move `samples[i]`. */
  sizes: Array<Array<number>>;
  /** Up to 80, each with its move. */
  marks: Array<[number, Seat, MarkKind]>;
}

export interface Grade {
  move: number;
  verdict: Verdict;
  /** "Mistake at move 12, costing about 4% of a win" */
  title: string;
  situation: string;
  yours: string;
  better: string;
  /** Why the verdict is what it is, where that is not plain. */
  note: string | null;
  /** Keep it folded until asked for. Null while the cards are hidden. */
  truth: string | null;
}

export interface Review {
  seat: Seat;
  /** "Your play" or "West’s play" */
  title: string;
  /** The other people who can be reviewed. */
  others: Array<Seat>;
  /** While it is under `total`, show progress and send `grade` again. */
  done: number;
  total: number;
  summary: string;
  /** What the chart's chances are of. */
  measure: string;
  /** At up to 60 moves. */
  chart: Array<[number, Chance, Verdict]>;
  /** Up to three, the costliest first. */
  worst: Array<Grade>;
  /** For the decision that the timeline is at. */
  current: Grade | null;
}

/** All that is on one screen. */
export interface Snapshot {
  /** Goes up whenever the position on screen changes. Every message carries it. */
  position: number;
  /** Goes up at a jump (new game, undo, seek, another seat): redraw, don't animate. */
  scene: number;
  /** With a tiny pack, a game can be over at the deal. */
  phase: "play" | "doubt" | "over";
  /** The game is over, even if an earlier position is on screen. */
  finished: boolean;
  /** The seat at the bottom, whose View is shown. */
  seat: Seat;
  seats: Array<SeatState>;
  /** Who must decide. Of several people at once, only this screen's own. */
  actor: Seat | null;
  /** "Your turn", "West is thinking", "You win!" */
  status: string;
  /** Only bots play: offer play, pause, step, speed and the point of view. */
  watching: boolean;
  /** The people at this screen are out, and watch the rest play on. */
  out: boolean;
  /** Sorted. Null behind the curtain, and for a spectator. */
  hand: Array<Card> | null;
  /** Indices into `hand` of the cards just picked up. */
  picked_up: Array<number>;
  pile: Pile;
  /** Oldest first. */
  discards: Array<Discard>;
  /** Since the last play: "West discards four Kings. West goes out." */
  news: string | null;
  claim: Claim | null;
  /** "West claims two Sevens", or "No claim yet. North chooses the rank." */
  headline: string;
  /** The last one; it stays until the next. */
  reveal: Reveal | null;
  /** The latest lines, oldest first. Announce those with a new `id`. */
  log: Array<LogLine>;
  result: Result | null;
  /** At a notebook's table, once a game has been finished. */
  score: Score | null;
  climb: Climb | null;
  habits: Array<Habit>;
  rules: RulesHelp;
  /** Before the first move. */
  intro: Intro | null;
  /** This table is not the game, but one that teaches it. */
  guide: Guide | null;
  /** What a person at this screen may do now. */
  turn: Turn | null;
  /** A bot must decide, and this browser keeps the time. */
  step: Step | null;
  /** For the people who must decide, if a server keeps the time. */
  seconds_left: number | null;
  done_for_you: DoneForYou | null;
  /** Cover the hand's place until its owner sends `unveil`. */
  curtain: Curtain | null;
  /** This snapshot shows hidden cards. Mark that plainly. */
  xray: boolean;
  coach: Coach | null;
  guess: Guessing | null;
  hint: Hint | null;
  timeline: Timeline | null;
  review: Review | null;
  /** A bot failed or is missing. Offer `replace` from `Menu.players`. */
  failure: Failure | null;
  /** Show it until `dismiss`. */
  notice: Notice | null;
  resume: Resume | null;
  /** This game can be resumed if the page or the kernel is lost. */
  autosaved: boolean;
  can: Abilities;
}

export interface PresetChoice extends Choice {
  /** The house rules that would change nothing. */
  includes: Array<string>;
}

export interface LevelChoice extends Choice {
  /** Choosing the level puts this player in every bot's seat. */
  player: string;
}

export interface SeatSetup {
  /** A key of `Menu.players`. */
  player: string;
  /** Empty for the default. */
  name: string;
}

export interface Setup {
  preset: string;
  house_rules: Array<string>;
  seats: Array<SeatSetup>;
  /** As typed. Null deals every card. */
  hand_size: number | null;
  /** As typed. Empty for a random deal. */
  seed: string;
}

/** The choices of the Set up dialog. */
export interface Menu {
  /** With "current", if the rules are no preset with house rules. */
  presets: Array<PresetChoice>;
  house_rules: Array<Choice>;
  /** "human", the built-in bots, and the user's own bots at this table. */
  players: Array<Choice>;
  default_player: string;
  levels: Array<LevelChoice>;
  /** The weakest first. Each key is a player, and has a face. */
  ladder: Array<Choice>;
  min_players: number;
  max_players: number;
  /** A `hand_size` that makes a five-minute game. */
  short_deal: number;
  /** Don't send the contents of a larger file. */
  max_file_bytes: number;
  /** This table, to fill the dialog in. Its seed is always empty. */
  setup: Setup;
}

/** The traits that either side may write. */
export interface Settings {
  /** Seconds for a bot's move, 0 to 10. At 0 nothing waits, not even a reveal. */
  pace: number;
  /** Seconds before the table believes for you, up to 60. 0 turns it off. */
  countdown: number;
  /** Stops the bots and the countdown. */
  paused: boolean;
  coach: boolean;
  xray: boolean;
  guess_first: boolean;
}

/** All that a notebook's table syncs. */
export interface Traits extends Settings {
  /** Either side may write it. */
  language: string;
  /** It changes before `state` and `menu` do. */
  messages: Messages;
  state: Snapshot;
  menu: Menu;
}

/** An intent with no fields. `grade` grades one more decision, and `ping` only replies. */
export interface PlainIntent {
  type: "veil" | "dismiss" | "hint" | "grade" | "close_review" | "ping";
}

/** An owner's intent with no fields. `download` replies with `file`. */
export interface OwnersIntent {
  type: "start" | "undo" | "download";
}

/** The bots' next visible move. */
export interface StepIntent {
  type: "step";
  /** From the Step button, which works while paused. */
  manual?: boolean;
}

export interface AboutClaim {
  /** The `Claim.id` being read. If that has closed, it is late. */
  claim?: number | null;
}

export interface PlayChoice {
  cards: Array<Card>;
  rank?: Rank;
  /** Only with `count_lies`. */
  count?: number;
}

/** If someone doubts the open claim first, the cards stay in the hand: keep the selection. `risk` makes no play, and replies with `risk`. */
export interface PlayIntent extends PlayChoice, AboutClaim {
  type: "play" | "risk";
}

export interface PassIntent extends AboutClaim {
  type: "pass";
}

/** On a shared screen a doubt ends the question: those who have not answered let it go. */
export interface AnswerIntent extends AboutClaim {
  type: "believe" | "doubt";
  /** Without it, all of `DoubtOptions.seats` believe. */
  seats?: Array<Seat>;
}

export interface GuessIntent extends AboutClaim {
  type: "guess";
  /** Null skips this claim. */
  chance: Chance | null;
}

export interface SeatIntent {
  type: "unveil" | "view_from";
  seat: Seat;
}

export interface ReviewIntent {
  type: "review";
  /** `Snapshot.seat` unless given. */
  seat?: Seat;
}

/** Look at the position after `move` moves. `Timeline.moves` is the present. */
export interface SeekIntent {
  type: "seek";
  move: number;
}

/** One visible move back or forward along the timeline. */
export interface SkipIntent {
  type: "skip";
  by: -1 | 1;
}

/** Go on with the guided moves, or leave them. Only a series can `start` them. */
export interface GuideIntent {
  type: "guide";
  to: "start" | "next" | "skip";
}

export type MatchIntent = PlainIntent | GuideIntent | PlayIntent | PassIntent | AnswerIntent | GuessIntent | SeatIntent | ReviewIntent | SeekIntent | SkipIntent;

/** The table takes the first of these that it speaks, unless a language has been chosen. */
export interface GreetIntent {
  type: "greet";
  /** As in `navigator.languages`. */
  languages: Array<string>;
}

export interface PresetIntent {
  type: "preset";
  key: string;
}

export interface NewGameIntent {
  type: "new_game";
  /** Without it: the same table again, with the dealer moved on. */
  setup?: Setup;
}

/** Replies with `code`, `names`, the notes and any `warning`, or with `error`. */
export interface PreviewIntent {
  type: "preview";
  setup: Setup;
}

export interface RestoreIntent {
  type: "restore";
  /** Counts along `Abilities.earlier`, from 1. */
  back?: number;
}

/** Resume an unfinished game, or delete it. */
export interface ResumeIntent {
  type: "resume" | "forget";
  /** An `UnfinishedGame.key`. */
  key: string;
}

/** Deal a game against an opponent of the ladder. */
export interface ChallengeIntent {
  type: "challenge";
  opponent: string;
}

/** Each replies with `ladder`, and `save_record` with `file` too. */
export interface RecordIntent {
  type: "record" | "save_record" | "erase_record";
}

/** The file's bytes go in the message's first buffer. `open_record` replies with `ladder`. */
export interface OpenIntent {
  type: "open" | "open_record";
  size: number;
}

/** Seat another bot, or a human, in place of a bot. */
export interface ReplaceIntent {
  type: "replace";
  seat: Seat;
  player: string;
}

/** Play a copy on from the position on screen, or retry a graded `move`. */
export interface PlayOnIntent {
  type: "play_on";
  move?: number;
}

export type SeriesIntent = OwnersIntent | StepIntent | GreetIntent | PresetIntent | NewGameIntent | PreviewIntent | RestoreIntent | ResumeIntent | ChallengeIntent | RecordIntent | OpenIntent | ReplaceIntent | PlayOnIntent;

export type Intent = MatchIntent | SeriesIntent;

/** A message is an Intent with these fields too. */
export interface Envelope {
  type: string;
  /** That of the snapshot in which it was made. */
  position: number;
  /** The Reply repeats it. Replies reach every view, so make it unique. */
  id?: string;
}

export interface RulesWarning {
  text: string;
  /** A house rule to add, with the label of its button as the title. */
  mend: Choice;
}

export interface SavedFile {
  name: string;
  text: string;
}

/** Each message gets one, after any new snapshot. No reply means no kernel. */
export interface Reply {
  id: string;
  /** Made in an earlier position, and dropped. Say nothing. */
  stale?: true;
  /** It was refused, and nothing changed. Show this. */
  error?: string;
  /** The error is that its claim had closed. */
  late?: true;
  code?: string;
  /** The default names of a previewed table. */
  names?: Array<string>;
  /** On the rules of a previewed table. */
  note?: string;
  /** More on some house rules, by their keys. */
  rule_notes?: Record<string, string>;
  /** That such a table's games mostly never end. */
  warning?: RulesWarning;
  ladder?: Ladder;
  risk?: Risk;
  file?: SavedFile;
}
