"""Everything that passes between Python and a browser. js/src/protocol.ts is made from this.

Python is the only authority. The browser draws a `Snapshot`, and sends an `Intent` for all that
it wants done. All text is plain text, and may hold users' names.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from doubt_widget.text import Messages

Card: TypeAlias = str  # "QD", "10H" or "JK". With several decks a hand may hold a card twice.
Rank: TypeAlias = str  # "A", "2" … "10", "J", "Q" or "K".
Seat: TypeAlias = int  # Clockwise from 0; an index into `Snapshot.seats`.
Chance: TypeAlias = float  # From 0 to 1.
Verdict: TypeAlias = Literal["best", "fine", "inaccuracy", "mistake"]
MarkKind: TypeAlias = Literal["caught", "wrong", "bluff"]


class Figure(TypedDict):
    """A chance. Draw `value`, and print only `text`, so that it is rounded once."""

    value: Chance
    text: str


class SeatState(TypedDict):
    name: str
    player: str  # "human", or what to call the bot.
    face: str | None  # The name of an opponent of the ladder.
    human: bool
    stand_in: bool  # A stand-in is playing for this seat's person.
    size: int  # As `Snapshot.seat` sees it; true under x-ray.
    cards: list[Card] | None  # Under x-ray only.
    claimed: str | None  # A label for all that it has claimed on this pile: "4 in pile".
    says: str | None  # A speech bubble, until the next play: "Two Sevens", "Pass", "I doubt it!".
    dealer: bool
    out: bool  # It is rid of its cards, and the rest play on.
    place: str | None  # "1st", in a game for places, once that is settled.


class PilePlay(TypedDict):
    seat: Seat
    rank: Rank
    count: int
    cards: list[Card] | None  # Under x-ray only.
    bluff: bool | None  # Under x-ray only.


class Pile(TypedDict):
    size: int
    plays: list[PilePlay]  # The latest 12, oldest first.
    cards: list[Card] | None  # Under x-ray only: the whole pile, bottom first.
    aside: int  # How many cards are out of the game, unseen.


class Discard(TypedDict):
    """A complete set, which was shown and has left the game."""

    id: int
    seat: Seat
    rank: Rank
    cards: list[Card]
    text: str  # "West discards four Kings"


class Claim(TypedDict):
    id: int  # Changes with each play. An answer names it.
    seat: Seat
    rank: Rank
    count: int
    open: bool  # It can still be doubted.
    last: bool  # It emptied the claimer's hand.
    wins: bool  # If it stands, the claimer is the first out.
    bluff: bool | None  # Under x-ray only.


class Taker(TypedDict):
    seat: Seat
    count: int


class Reveal(TypedDict):
    id: int
    fresh: bool  # Nothing has been played since. Animate a fresh reveal with a new `id`.
    seat: Seat
    doubters: list[Seat]
    rank: Rank  # As claimed.
    cards: list[Card]
    matches: list[bool]  # For each card, whether it bears the claim out.
    truthful: bool
    takers: list[Taker]
    challenge: str  # "North doubts West’s two Sevens"
    verdict: str  # "Bluff!" or "Truth!"
    outcome: str  # "West takes 9 cards."


class LogLine(TypedDict):
    id: int
    kind: Literal[
        "played",
        "passed",
        "doubted",
        "revealed",
        "took",
        "set_aside",
        "discarded",
        "went_out",
        "won",
    ]
    seat: Seat | None
    text: str
    bluff: bool  # Known to be one, from a reveal or from x-ray.


class Result(TypedDict):
    winner: Seat
    text: str  # "You win!", "West wins!" or "West wins! You come 2nd."
    you: bool


class Score(TypedDict):
    """The running score over the games at a table."""

    title: str
    columns: list[str]
    rows: list[list[str]]  # The leader first. The first cell of a row is the name.


class Choice(TypedDict):
    key: str
    title: str
    text: str


class Climb(TypedDict):
    """What a finished game did on the ladder."""

    text: str
    next: Choice | None  # The opponent to `challenge` now, and the label of its button.


class Rung(Choice):
    tally: str  # "You won 2 of 5 games." Empty before the first.
    beaten: bool
    next: bool  # The next to beat.


class Ladder(TypedDict):
    """The opponents, the weakest first, with the player's record."""

    rungs: list[Rung]
    guesses: str  # Whether they are getting better.
    empty: bool  # There is nothing to save or erase.
    problems: list[str]  # With stored files that cannot be read.


class HabitMoment(TypedDict):
    move: int  # To `seek`.
    text: str  # "West doubted your two Kings."
    bluff: bool  # Whether that claim was one.


class Habit(TypedDict):
    """The habit of an opponent in a finished game."""

    face: str
    title: str
    text: str
    tally: str  # "It showed 7 times."
    moments: list[HabitMoment]  # Up to three.


class HelpSection(TypedDict):
    heading: str
    text: str


class RulesHelp(TypedDict):
    name: str
    help: list[HelpSection]


class PresetSwitch(TypedDict):
    key: str
    title: str
    chosen: bool


class Intro(TypedDict):
    goal: list[str]  # Three lines.
    presets: list[PresetSwitch]  # Empty for house rules, or a game that was handed over.
    waiting: bool  # A bot moves first, and waits for `start`. Otherwise `turn` is live.


class Guide(TypedDict):
    """A guided move. Show it so that it hides neither the turn, the claim nor the controls."""

    step: int  # From 1.
    steps: int
    text: str  # What to do or, once it is done, what came of it.
    next: str | None  # The label of the button that goes on. Null while a move is awaited.


class PlayOptions(TypedDict):
    ranks: list[Rank]  # Those that may be claimed.
    max_cards: int
    may_pass: bool
    count_lies: bool  # Offer a claimed count, from 1 to `max_cards`.
    true_cards: dict[Rank, list[Card]]  # For each of `ranks`, the hand's cards that bear it out.


class DoubtOptions(TypedDict):
    seats: list[Seat]  # The people at this screen who have yet to answer.
    together: bool  # Several may doubt at once: let them tick their names, and send one `doubt`.
    countdown: bool  # Run the countdown, if it is above 0, and send `believe` at its end.


class Turn(TypedDict):
    play: PlayOptions | None  # Beside `doubt`, it means that playing implies believing.
    doubt: DoubtOptions | None


class Step(TypedDict):
    beats: float  # Unless paused, wait `beats × pace` seconds, then send `step`.


class Curtain(TypedDict):
    seat: Seat
    text: str


class Notice(TypedDict):
    text: str
    detail: str


class Failure(Notice):
    seat: Seat


class DoneForYou(TypedDict):
    """What the clock or a stand-in did at the player's latest decision. Say it at a new `id`."""

    id: int
    timeout: bool  # They let a claim go, so keep a late tap off their next decision.
    text: str


class UnfinishedGame(TypedDict):
    key: str
    text: str  # "Cheat, 14 plays, 31 Dec 11:20"


class Resume(TypedDict):
    """The games that were saved automatically and can be resumed, this screen's own first."""

    text: str  # "You have 2 unfinished games."
    games: list[UnfinishedGame]  # Up to ten.
    prominent: bool  # Nothing has been played here yet, so offer them unasked.


class Abilities(TypedDict):
    undo: bool
    deal: bool  # Send `new_game`, `open` or `play_on`.
    xray: bool
    restore: str | None  # The label of a button that brings back the game before this one.
    earlier: list[str]  # A line on each game that `restore` can bring back, the latest first.
    hint: bool
    download: bool
    review: bool
    view_from: bool
    share: bool  # Several people play at this screen.
    unveil: list[Seat]  # The people who may look at their hands now.
    veil: bool


class AdviceStep(TypedDict):
    title: str
    text: str
    bayes: bool  # The Bayes table goes under this step.


class Bayes(TypedDict):
    columns: list[str]
    brief: list[int]  # The columns that a narrow panel shows.
    rows: list[list[str]]  # The first cell of a row is its heading.
    text: str  # The assumption about the claimer.
    caption: str  # The prior, the assumption, and the sums that give the chance of a lie.


class DoubtAdvice(TypedDict):
    title: str
    text: str
    working: list[str]  # One sum on each line.
    pays: bool


class Advice(TypedDict):
    bluff: Figure
    proof: Literal["lie", "truth"] | None
    steps: list[AdviceStep]
    bayes: Bayes
    doubt: DoubtAdvice


class GridRow(TypedDict):
    place: str  # A seat, the pile, or unknown.
    counts: list[int]  # The cards of each rank that are known to be there.


class Grid(TypedDict):
    ranks: list[str]  # Column headings: the ranks in play, then "JK" if there are Jokers.
    rows: list[GridRow]


class Upcoming(TypedDict):
    rank: Rank
    held: int


class Coach(TypedDict):
    claim: Advice | None  # For another seat's open claim, once any guess is made.
    grid: Grid | None  # Null while the hand is hidden.
    upcoming: list[Upcoming]  # The ranks that the seat will have to claim, as things stand.


class Risk(TypedDict):
    doubted: Figure
    bluff: bool
    text: str


class LastGuess(TypedDict):
    claim: str
    yours: Figure
    coach: Figure
    bluff: bool | None  # Null while the cards are hidden.


class Brier(TypedDict):
    yours: str
    coach: str


class CalibrationBin(TypedDict):
    said: Figure
    happened: Figure
    count: int


class Calibration(TypedDict):
    yours: list[CalibrationBin]
    coach: list[CalibrationBin]


class Guessing(TypedDict):
    asking: bool  # Ask for a `guess` now. `turn` and `step` are null until it is given or skipped.
    last: LastGuess | None
    made: int
    scored: int  # Those whose truth is known. The rest are scored when the game ends.
    brier: Brier | None
    calibration: Calibration | None  # At the end of the game.


class Hint(TypedDict):
    action: Literal["play", "pass", "doubt", "believe"]
    cards: list[int]  # For a play: indices into `Snapshot.hand` to select.
    rank: Rank | None
    count: int | None
    text: str  # The move in words.
    reason: str


class Timeline(TypedDict):
    """For a finished or loaded game, and while looking back. A move is one decision."""

    moves: int  # `seek` takes 0 to `moves`.
    at: int
    replaying: bool  # The past is on screen, so there is no `turn` or `step`.
    samples: list[int]  # Up to 80 moves.
    sizes: list[list[int]]  # `sizes[seat][i]` is the size of a hand at move `samples[i]`.
    marks: list[tuple[int, Seat, MarkKind]]  # Up to 80, each with its move.


class Grade(TypedDict):
    move: int
    verdict: Verdict
    title: str  # "Mistake at move 12, costing about 4% of a win"
    situation: str
    yours: str
    better: str
    note: str | None  # Why the verdict is what it is, where that is not plain.
    truth: str | None  # Keep it folded until asked for. Null while the cards are hidden.


class Review(TypedDict):
    seat: Seat
    title: str  # "Your play" or "West’s play"
    others: list[Seat]  # The other people who can be reviewed.
    done: int  # While it is under `total`, show progress and send `grade` again.
    total: int
    summary: str
    measure: str  # What the chart's chances are of.
    chart: list[tuple[int, Chance, Verdict]]  # At up to 60 moves.
    worst: list[Grade]  # Up to three, the costliest first.
    current: Grade | None  # For the decision that the timeline is at.


class Snapshot(TypedDict):
    """All that is on one screen."""

    position: int  # Goes up whenever the position on screen changes. Every message carries it.
    scene: int  # Goes up at a jump (new game, undo, seek, another seat): redraw, don't animate.
    phase: Literal["play", "doubt", "over"]  # With a tiny pack, a game can be over at the deal.
    finished: bool  # The game is over, even if an earlier position is on screen.
    seat: Seat  # The seat at the bottom, whose View is shown.
    seats: list[SeatState]
    actor: Seat | None  # Who must decide. Of several people at once, only this screen's own.
    status: str  # "Your turn", "West is thinking", "You win!"
    watching: bool  # Only bots play: offer play, pause, step, speed and the point of view.
    out: bool  # The people at this screen are out, and watch the rest play on.
    hand: list[Card] | None  # Sorted. Null behind the curtain, and for a spectator.
    picked_up: list[int]  # Indices into `hand` of the cards just picked up.
    pile: Pile
    discards: list[Discard]  # Oldest first.
    news: str | None  # Since the last play: "West discards four Kings. West goes out."
    claim: Claim | None
    headline: str  # "West claims two Sevens", or "No claim yet. North chooses the rank."
    reveal: Reveal | None  # The last one; it stays until the next.
    log: list[LogLine]  # The latest lines, oldest first. Announce those with a new `id`.
    result: Result | None
    score: Score | None  # At a notebook's table, once a game has been finished.
    climb: Climb | None
    habits: list[Habit]
    rules: RulesHelp
    intro: Intro | None  # Before the first move.
    guide: Guide | None  # This table is not the game, but one that teaches it.
    turn: Turn | None  # What a person at this screen may do now.
    step: Step | None  # A bot must decide, and this browser keeps the time.
    seconds_left: float | None  # For the people who must decide, if a server keeps the time.
    done_for_you: DoneForYou | None
    curtain: Curtain | None  # Cover the hand's place until its owner sends `unveil`.
    xray: bool  # This snapshot shows hidden cards. Mark that plainly.
    coach: Coach | None
    guess: Guessing | None
    hint: Hint | None
    timeline: Timeline | None
    review: Review | None
    failure: Failure | None  # A bot failed or is missing. Offer `replace` from `Menu.players`.
    notice: Notice | None  # Show it until `dismiss`.
    resume: Resume | None
    autosaved: bool  # This game can be resumed if the page or the kernel is lost.
    can: Abilities


class PresetChoice(Choice):
    includes: list[str]  # The house rules that would change nothing.


class LevelChoice(Choice):
    player: str  # Choosing the level puts this player in every bot's seat.


class SeatSetup(TypedDict):
    player: str  # A key of `Menu.players`.
    name: str  # Empty for the default.


class Setup(TypedDict):
    preset: str
    house_rules: list[str]
    seats: list[SeatSetup]
    hand_size: float | None  # As typed. Null deals every card.
    seed: str  # As typed. Empty for a random deal.


class Menu(TypedDict):
    """The choices of the Set up dialog."""

    presets: list[PresetChoice]  # With "current", if the rules are no preset with house rules.
    house_rules: list[Choice]
    players: list[Choice]  # "human", the built-in bots, and the user's own bots at this table.
    default_player: str
    levels: list[LevelChoice]
    ladder: list[Choice]  # The weakest first. Each key is a player, and has a face.
    min_players: int
    max_players: int
    short_deal: int  # A `hand_size` that makes a five-minute game.
    max_file_bytes: int  # Don't send the contents of a larger file.
    setup: Setup  # This table, to fill the dialog in. Its seed is always empty.


class Settings(TypedDict):
    """The traits that either side may write."""

    pace: float  # Seconds for a bot's move, 0 to 10. At 0 nothing waits, not even a reveal.
    countdown: float  # Seconds before the table believes for you, up to 60. 0 turns it off.
    paused: bool  # Stops the bots and the countdown.
    coach: bool
    xray: bool
    guess_first: bool


class Traits(Settings):
    """All that a notebook's table syncs."""

    language: str  # Either side may write it.
    messages: Messages  # It changes before `state` and `menu` do.
    state: Snapshot
    menu: Menu


class PlainIntent(TypedDict):
    """An intent with no fields. `grade` grades one more decision, and `ping` only replies."""

    type: Literal["veil", "dismiss", "hint", "grade", "close_review", "ping"]


class OwnersIntent(TypedDict):
    """An owner's intent with no fields. `download` replies with `file`."""

    type: Literal["start", "undo", "download"]


class StepIntent(TypedDict):
    """The bots' next visible move."""

    type: Literal["step"]
    manual: NotRequired[bool]  # From the Step button, which works while paused.


class AboutClaim(TypedDict):
    claim: NotRequired[int | None]  # The `Claim.id` being read. If that has closed, it is late.


class PlayChoice(TypedDict):
    cards: list[Card]
    rank: NotRequired[Rank]
    count: NotRequired[int]  # Only with `count_lies`.


class PlayIntent(PlayChoice, AboutClaim):
    """If someone doubts the open claim first, the cards stay in the hand: keep the selection.

    `risk` makes no play, and replies with `risk`.
    """

    type: Literal["play", "risk"]


class PassIntent(AboutClaim):
    type: Literal["pass"]


class AnswerIntent(AboutClaim):
    """On a shared screen a doubt ends the question: those who have not answered let it go."""

    type: Literal["believe", "doubt"]
    seats: NotRequired[list[Seat]]  # Without it, all of `DoubtOptions.seats` believe.


class GuessIntent(AboutClaim):
    type: Literal["guess"]
    chance: Chance | None  # Null skips this claim.


class SeatIntent(TypedDict):
    type: Literal["unveil", "view_from"]
    seat: Seat


class ReviewIntent(TypedDict):
    type: Literal["review"]
    seat: NotRequired[Seat]  # `Snapshot.seat` unless given.


class SeekIntent(TypedDict):
    """Look at the position after `move` moves. `Timeline.moves` is the present."""

    type: Literal["seek"]
    move: int


class SkipIntent(TypedDict):
    """One visible move back or forward along the timeline."""

    type: Literal["skip"]
    by: Literal[-1, 1]


class GuideIntent(TypedDict):
    """Go on with the guided moves, or leave them. Only a series can `start` them."""

    type: Literal["guide"]
    to: Literal["start", "next", "skip"]


MatchIntent: TypeAlias = (
    PlainIntent
    | GuideIntent
    | PlayIntent
    | PassIntent
    | AnswerIntent
    | GuessIntent
    | SeatIntent
    | ReviewIntent
    | SeekIntent
    | SkipIntent
)


class GreetIntent(TypedDict):
    """The table takes the first of these that it speaks, unless a language has been chosen."""

    type: Literal["greet"]
    languages: list[str]  # As in `navigator.languages`.


class PresetIntent(TypedDict):
    type: Literal["preset"]
    key: str


class NewGameIntent(TypedDict):
    type: Literal["new_game"]
    setup: NotRequired[Setup]  # Without it: the same table again, with the dealer moved on.


class PreviewIntent(TypedDict):
    """Replies with `code`, `names`, the notes and any `warning`, or with `error`."""

    type: Literal["preview"]
    setup: Setup


class RestoreIntent(TypedDict):
    type: Literal["restore"]
    back: NotRequired[int]  # Counts along `Abilities.earlier`, from 1.


class ResumeIntent(TypedDict):
    """Resume an unfinished game, or delete it."""

    type: Literal["resume", "forget"]
    key: str  # An `UnfinishedGame.key`.


class ChallengeIntent(TypedDict):
    """Deal a game against an opponent of the ladder."""

    type: Literal["challenge"]
    opponent: str


class RecordIntent(TypedDict):
    """Each replies with `ladder`, and `save_record` with `file` too."""

    type: Literal["record", "save_record", "erase_record"]


class OpenIntent(TypedDict):
    """The file's bytes go in the message's first buffer. `open_record` replies with `ladder`."""

    type: Literal["open", "open_record"]
    size: int


class ReplaceIntent(TypedDict):
    """Seat another bot, or a human, in place of a bot."""

    type: Literal["replace"]
    seat: Seat
    player: str


class PlayOnIntent(TypedDict):
    """Play a copy on from the position on screen, or retry a graded `move`."""

    type: Literal["play_on"]
    move: NotRequired[int]


SeriesIntent: TypeAlias = (
    OwnersIntent
    | StepIntent
    | GreetIntent
    | PresetIntent
    | NewGameIntent
    | PreviewIntent
    | RestoreIntent
    | ResumeIntent
    | ChallengeIntent
    | RecordIntent
    | OpenIntent
    | ReplaceIntent
    | PlayOnIntent
)
Intent: TypeAlias = MatchIntent | SeriesIntent


class Envelope(TypedDict):
    """A message is an Intent with these fields too."""

    type: str
    position: int  # That of the snapshot in which it was made.
    id: NotRequired[str]  # The Reply repeats it. Replies reach every view, so make it unique.


class RulesWarning(TypedDict):
    text: str
    mend: Choice  # A house rule to add, with the label of its button as the title.


class SavedFile(TypedDict):
    name: str
    text: str


class Reply(TypedDict):
    """Each message gets one, after any new snapshot. No reply means no kernel."""

    id: str
    stale: NotRequired[Literal[True]]  # Made in an earlier position, and dropped. Say nothing.
    error: NotRequired[str]  # It was refused, and nothing changed. Show this.
    late: NotRequired[Literal[True]]  # The error is that its claim had closed.
    code: NotRequired[str]
    names: NotRequired[list[str]]  # The default names of a previewed table.
    note: NotRequired[str]  # On the rules of a previewed table.
    rule_notes: NotRequired[dict[str, str]]  # More on some house rules, by their keys.
    warning: NotRequired[RulesWarning]  # That such a table's games mostly never end.
    ladder: NotRequired[Ladder]
    risk: NotRequired[Risk]
    file: NotRequired[SavedFile]
