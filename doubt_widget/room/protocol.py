"""All that passes between a room and a browser. js/src/room/protocol.ts is made from this.

Every address is relative to the page, so that a reverse proxy may put the room under a path.

    The class's port                       The teacher's port, on loopback only
    ./?code=CODE  static/phone.html        ./#TOKEN   static/board.html
    phone.js      static/phone.js          board.js   static/board.js
    socket        PhoneFrame, ServerFrame  socket     BoardHello then BoardMessage, BoardFrame

Nothing else is served. A frame is one JSON text, of at most 4 kB from a browser. All text is
plain text, and may hold users' names. Pages may have inline styles, but no inline script.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from doubt_widget.match.protocol import Card, Choice, Envelope, Figure, Reply, Settings, Snapshot
from doubt_widget.text import Messages

PlayerId: TypeAlias = int  # From 1, in the order of joining.
QuizStage: TypeAlias = Literal["asking", "class", "coach", "truth", "scores"]
Refusal: TypeAlias = Literal["code", "name", "locked", "full", "token"]
Dismissal: TypeAlias = Literal["replaced", "removed", "freed", "closed"]


class Join(TypedDict):
    type: Literal["join"]
    code: str  # As typed: case and spaces do not matter.
    name: str


class Rejoin(TypedDict):
    type: Literal["rejoin"]
    token: str


class ChooseLanguage(TypedDict):
    """A choice of the player's, to repeat on each connection. `messages` and any screen follow."""

    type: Literal["language"]
    language: str  # A tag such as "pt-BR". One that the room lacks gives the room's own.


class TableMessage(TypedDict):
    """A message of the table, unchanged. Never send `grade`: the room sends each grade itself."""

    type: Literal["table"]
    key: str  # `PhoneTable.key`. A message for another table is stale.
    message: Envelope


class QuizGuess(TypedDict):
    """It may be changed for as long as the claim is being asked."""

    type: Literal["quiz_guess"]
    step: int  # `QuizClaim.step`. A guess for another step is dropped.
    chance: float


class WantWorking(TypedDict):
    """Say on each connection, and at each change, whether the coach's panel can be seen.

    While it cannot, `Advice.steps` and `Advice.bayes` are empty: they are half of the room's work.
    """

    type: Literal["working"]
    wanted: bool


class PlainFrame(TypedDict):
    """`ping` is answered by `pong`, even before joining. `back` ends `Screen.away`."""

    type: Literal["ping", "back"]


PhoneFrame: TypeAlias = (
    Join | Rejoin | ChooseLanguage | TableMessage | QuizGuess | WantWorking | PlainFrame
)


class Wording(TypedDict):
    """The first frame to a phone or a board, and again whenever its language changes."""

    type: Literal["messages"]
    messages: Messages  # A phone's are at first in its browser's language, if the room has that.


class Welcome(TypedDict):
    """With a token stored under `room`, send `rejoin`; or else ask for a name."""

    type: Literal["welcome"]
    room: str
    max_name: int  # In characters.


class Joined(TypedDict):
    """Store the token. A `screen` follows, as it does a `rejoin`."""

    type: Literal["joined"]
    token: str


class Refused(TypedDict):
    """The connection stays open. For "token", forget it and ask for a name. "code" comes slowly."""

    type: Literal["refused"]
    reason: Refusal
    text: str


class Dismissed(TypedDict):
    """The connection then closes: reconnect only on a tap. After any other close, do so at once."""

    type: Literal["dismissed"]
    reason: Dismissal
    text: str


class PhoneTable(TypedDict):
    key: str  # When it changes, mount a new table: positions start again.
    number: int
    settings: Settings  # The phone cannot change them.
    state: Snapshot  # Count `seconds_left` down from the frame's arrival.


class QuizClaim(TypedDict):
    """What phones and the board both show of the quiz."""

    step: int  # Goes up with every stage.
    stage: QuizStage
    title: str  # "Claim 3 of 10"
    sentence: str  # "East claims two Sevens"
    count: int  # Cards to draw face down.
    situation: str  # The pile, and the size of each hand.
    earlier: list[str]  # What happened before the claim.
    hand: list[Card]
    mean: Figure | None  # The class's, from the stage "class" on, if anyone guessed.
    textbook: Figure | None  # From "coach" on.
    coach: Figure | None  # From "coach" on.
    cards: list[Card] | None  # From "truth" on.
    bluff: bool | None  # From "truth" on.


class PhoneQuiz(QuizClaim):
    yours: Figure | None  # Your guess, once it is stored.
    score: str | None  # A sentence on your score so far, from "truth" on.


class Screen(TypedDict):
    """All that is on a phone. With no `table` and no `quiz`, it is the lobby."""

    type: Literal["screen"]
    name: str
    wins: int
    round: int  # 0 before the first.
    note: str  # For the lobby: "You are in. Wait for the teacher to start." At a table, often "".
    alias: str | None  # While names are hidden: "On the board you are Player 7."
    paused: bool
    away: bool  # A stand-in has the seat after two missed turns. Offer a button that sends `back`.
    table: PhoneTable | None
    quiz: PhoneQuiz | None


class TableReply(TypedDict):
    """Each `table` frame gets one, after any new `screen`."""

    type: Literal["reply"]
    reply: Reply


class Pong(TypedDict):
    type: Literal["pong"]


ServerFrame: TypeAlias = (
    Wording | Welcome | Joined | Refused | Dismissed | Screen | TableReply | Pong
)


class Address(TypedDict):
    host: str
    label: str  # "192.168.1.20 (wlan0)"


class Invitation(TypedDict):
    url: str  # With the code.
    address: str  # To type: "192.168.1.20:8765".
    code: str
    qr: str  # A data: URL of an SVG, black on white, with its quiet zone.
    reach: str  # Who can reach the room.
    host: str  # The one of `addresses` that is in use.
    addresses: list[Address]  # Offer a choice if there are several.
    advice: list[str]  # What to try. Empty unless nobody has joined for a while.


class BoardPlayer(TypedDict):
    id: PlayerId
    name: str  # "Player 7" while names are hidden, here and everywhere else on the board.
    connected: bool
    away: bool
    freed: bool  # The seat waits for a new device to join under this name.
    simulated: bool
    table: int | None
    wins: int


class BoardSeat(TypedDict):
    name: str
    player: PlayerId | None  # Null for a bot.
    size: int
    awaited: bool  # The table is waiting for this seat.
    absent: bool  # A stand-in has it.


class BoardTable(TypedDict):
    number: int  # From 1.
    seats: list[BoardSeat]
    plays: int
    pile: int
    finished: bool
    status: str  # "Waiting for Ana and Rui", "Ana wins", "Stopped".


class RoundChoices(TypedDict):
    rules: str  # A key of `Board.presets`.
    table_size: int
    hand_size: int | None  # Null deals every card.
    coach: bool
    guess_first: bool


class BoardRound(TypedDict):
    number: int
    title: str  # "Round 2: Cheat, with the coach"
    playing: bool  # Some table is still playing.
    seconds: int  # Of play so far, when this state was made.
    tables: list[BoardTable]


class Enlarged(TypedDict):
    """Draw it with the table's own front end. It takes no messages."""

    key: str  # As `PhoneTable.key`.
    number: int
    state: Snapshot


class QuizScore(TypedDict):
    place: int | None  # Null for a yardstick, such as the coach.
    name: str
    brier: str


class BoardQuiz(QuizClaim):
    answered: int
    present: int
    spread: list[int] | None  # From "class" on: how many guessed 0%, 10%, … 100%, to the nearest.
    scores: list[QuizScore] | None  # At "scores": the best ten, among the yardsticks.
    next: str  # The label of the button that sends `next`.


class Board(TypedDict):
    """All that is on the board: a `board` frame, or the widget's `state`, beside `messages`."""

    language: str
    invitation: Invitation
    players: list[BoardPlayer]
    locked: bool
    hide_names: bool
    paused: bool
    xray: bool  # `enlarged` shows hidden cards. It is off whenever another table is enlarged.
    closed: bool
    rehearsal: bool  # Some players are simulated. Say so plainly.
    warning: str | None  # Such as a full disk.
    rounds: int  # How many have been started.
    round: BoardRound | None  # The latest, unless a quiz is on.
    enlarged: Enlarged | None
    quiz: BoardQuiz | None
    choices: RoundChoices  # To fill in the next round's form.
    presets: list[Choice]


class StartRound(TypedDict):
    type: Literal["start"]
    rounds: int  # `Board.rounds`, so that a double click starts one round.
    choices: NotRequired[RoundChoices]


class PlainOrder(TypedDict):
    """`end` ends the round or the quiz. `quiz` starts one, with the next unused seed."""

    type: Literal["pause", "resume", "end", "quiz", "ping"]


class NextStage(TypedDict):
    type: Literal["next"]
    step: int  # `QuizClaim.step`, so that a double click goes one stage on.


class Switch(TypedDict):
    type: Literal["lock", "hide_names", "xray"]
    on: bool


class PlayerOrder(TypedDict):
    type: Literal["remove", "free"]
    player: PlayerId


class Rename(TypedDict):
    type: Literal["rename"]
    player: PlayerId
    name: str


class Enlarge(TypedDict):
    type: Literal["enlarge"]
    table: int | None


class ChooseAddress(TypedDict):
    type: Literal["address"]
    host: str


BoardIntent: TypeAlias = (
    StartRound | PlainOrder | NextStage | Switch | PlayerOrder | Rename | Enlarge | ChooseAddress
)


class BoardMessage(TypedDict):
    """A BoardIntent with this field too. The widget sends it as a custom message."""

    type: str
    id: NotRequired[str]


class BoardReply(TypedDict):
    """Each BoardMessage gets one: as a custom message to the widget, or as a frame."""

    type: Literal["reply"]
    id: str
    error: NotRequired[str]  # It was refused, and nothing changed. Show this.


class BoardHello(TypedDict):
    """The private page's first frame. Move the token from the address bar to sessionStorage."""

    type: Literal["hello"]
    token: str


class BoardUpdate(TypedDict):
    type: Literal["board"]
    board: Board


BoardFrame: TypeAlias = Wording | BoardUpdate | BoardReply | Refused
