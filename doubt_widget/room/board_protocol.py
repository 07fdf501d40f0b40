"""The messages between a room and its teacher's board. js/src/board/protocol.ts is made from this.

The board's page and `dw.Room` send the same orders. The page is at `./board#TOKEN`, its script at
`board.js` and its WebSocket at `board-socket`. The rest is plain HTTP, with `Authorization: Bearer`
and the token, where any status but 200 comes with a `Problem`:

    POST   api/rooms          NewRoom -> OpenedRoom. It takes the server's key, not a token.
    POST   api/order          BoardMessage -> BoardReply
    GET    api/board?after=V  PolledBoard, as soon as its `version` is not V, or after 20 seconds
    GET    api/file/NAME      room.sqlite, data.xlsx or debrief.html. ?names=0 leaves out names.
    DELETE api/room           Deletes a room from a server that has many.

A notebook's widget has no token, so it sends its kernel each order, and `WantFile` for a file.

All text is plain text, and may hold users' names, unless its field is called `html`.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from doubt_widget.match.protocol import Choice, Figure, Snapshot
from doubt_widget.room.protocol import (
    AnswerRequest,
    Greeting,
    PlayerId,
    QuizClaim,
    Refused,
    Wording,
)

ShowingKind: TypeAlias = Literal["practice", "guess", "slide", "finish"]
FileName: TypeAlias = Literal["room.sqlite", "data.xlsx", "debrief.html"]


class Address(TypedDict):
    host: str
    label: str  # "192.168.1.20 (wlan0)"


class Invitation(TypedDict):
    url: str  # With the code.
    address: str  # To type: "192.168.1.20:8765".
    code: str
    qr: str  # A data: URL of an SVG, black on white, with its quiet zone.
    reach: str  # Who can reach the room.
    is_unreachable: bool  # No phone can. Show `reach` and `advice` in place of the QR code.
    public_url: str  # The address of a tunnel or a proxy, as the teacher gave it.
    host: str  # The one of `addresses` that is in use.
    addresses: list[Address]  # Offer a choice if there are several.
    advice: list[str]  # What to try. Empty unless nobody has joined for a while.


class Hosting(TypedDict):
    invitation: Invitation
    hosted: bool  # On a server with many rooms: it can be deleted, and takes no `public_url`.
    deletion: str | None  # A sentence with the date on which the server will delete the room.


class NamedPlayer(TypedDict):
    id: PlayerId
    name: str


class GonePlayer(NamedPlayer):
    """A player who was removed or cleared away, whom `restore` brings back."""

    erased: bool  # Their name is out of the data.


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
    status: str  # "Waiting for Ana and Rui", "Ana wins", or who was ahead.


class RoundChoices(TypedDict):
    """Settings of a round. Any that is left out is the room's own."""

    rules: NotRequired[str | dict[str, object]]  # A key of `Board.presets`, or every option.
    table_size: NotRequired[int]
    hand_size: NotRequired[int | None]  # Null deals every card.
    coach: NotRequired[bool | Literal["half"]]
    guess_first: NotRequired[bool]
    minutes: NotRequired[float | None]  # Null plays one game to its end.
    bot: NotRequired[str]
    turn_seconds: NotRequired[float]
    doubt_seconds: NotRequired[float | None]


class EndlessWarning(TypedDict):
    """A warning that the next round's games would often never end, with a rule that mends it."""

    text: str
    mend: Choice  # The label of its button is the title.
    rules: dict[str, object]  # With that rule, for `choose`.


class BoardRound(TypedDict):
    number: int
    title: str  # "Round 2: Cheat, with the coach"
    playing: bool
    seconds: int  # Of play so far, when this state was made.
    seconds_left: int | None  # In a round with a length.
    tables: list[BoardTable]


class Enlarged(TypedDict):
    """One table, to draw with the table's own front end. It takes no messages."""

    key: str  # As `PhoneTable.key`.
    number: int
    state: Snapshot


class QuizScore(TypedDict):
    place: int | None  # Null for a yardstick, such as the coach.
    name: str
    brier: str


class QuizSummary(TypedDict):
    """One claim's figures, from which the yardsticks' scores can be worked out."""

    mean: Figure | None  # Null if nobody guessed, which counts as 50%.
    textbook: Figure
    coach: Figure
    bluff: bool


class BoardQuiz(QuizClaim):
    about: str  # "Cheat, quiz 4711"
    answered: int
    present: int
    spread: list[int] | None  # From "class" on: how many guessed 0%, 5%, … 100%.
    scores: list[QuizScore] | None  # At "scores": the best ten, among the yardsticks.
    claims: list[QuizSummary] | None  # At "scores".
    next: str | None  # The label of the button that sends `next`. At "scores" there is none.


class PlanStep(TypedDict):
    key: str
    title: str
    minutes: int


class PlanNow(TypedDict):
    place: str  # For `go_on` and `go_back`.
    step: str
    ask: str  # What to say to the class.
    next: str | None  # The label of the button that sends `go_on`. At the finish there is none.
    ends_round: bool  # Going on, or to another step, cuts games short. Ask first.
    may_go_back: bool


class Plan(TypedDict):
    steps: list[PlanStep]
    now: PlanNow | None  # Null until the teacher begins the plan.


class Showing(TypedDict):
    """What the board shows in place of the round. For "practice", that is the lobby."""

    kind: ShowingKind
    slide: str  # For "guess" and "slide".
    html: str | None  # The slide with its own styles: null while it is made, and "" if that failed.
    question: str | None  # For "guess".
    answered: int
    present: int


class SlideChoice(TypedDict):
    key: str
    title: str
    has_question: bool  # The class can be asked to guess it first.


class Board(Hosting):
    """The board's whole state: a `board` frame, or the widget's `state`, beside `messages`."""

    room: str  # Its id.
    language: str
    players: list[BoardPlayer]
    gone: list[GonePlayer]
    requests: list[NamedPlayer]  # Another phone asks for each of these seats.
    locked: bool
    hide_names: bool
    paused: bool
    xray: bool  # `enlarged` shows hidden cards. It is off whenever another table is enlarged.
    closed: bool
    rehearsal: bool  # Some players are simulated. Say so plainly.
    warning: str | None  # Such as a full disk.
    rounds: int  # How many have been started.
    round: BoardRound | None  # The latest, until a quiz or the plan has moved on from it.
    enlarged: Enlarged | None
    quiz: BoardQuiz | None
    may_show_scores: bool  # `scores` would bring the last quiz's back.
    plan: Plan
    showing: Showing | None
    slides: list[SlideChoice]
    choices: RoundChoices  # To fill in the next round's form.
    presets: list[Choice]
    endless: EndlessWarning | None  # About `choices`.


class StartRound(TypedDict):
    type: Literal["start"]
    rounds: NotRequired[int]  # `Board.rounds`, so that a double click starts one round.
    choices: NotRequired[RoundChoices]


class Choose(TypedDict):
    """Set the next round's form. Other boards follow it, and so does the phones' practice."""

    type: Literal["choose"]
    choices: RoundChoices


class StartQuiz(TypedDict):
    type: Literal["quiz"]
    choices: NotRequired[RoundChoices]  # For its rules.
    seed: NotRequired[str]  # A fresh one, unless given.


class PlainOrder(TypedDict):
    """An order with no fields.

    `end` ends the round or the quiz, and `close` the room. `scores` shows the last quiz's again.
    `clear_gone` takes away all who are not connected. `roster` replies with `players` and
    `settings`. `new_link` replies with a new `token`, and cuts off every other board.
    `finish_at_once` is a rehearsal's.
    """

    type: Literal[
        "pause",
        "resume",
        "end",
        "close",
        "scores",
        "clear_gone",
        "roster",
        "new_link",
        "finish_at_once",
        "ping",
    ]


class QuizStep(TypedDict):
    type: Literal["next", "previous"]
    step: int  # `QuizClaim.step`, so that a double click goes one stage on.


class GoToStep(TypedDict):
    """Begin the plan, or repeat or skip to a step. It ends any round or quiz."""

    type: Literal["plan"]
    step: str | None  # Null leaves the plan.


class GoOn(TypedDict):
    type: Literal["go_on", "go_back"]
    place: str  # `PlanNow.place`, so that a double click goes one stop on.


class Show(TypedDict):
    """Put up a slide, its question or the finish, outside the plan."""

    type: Literal["show"]
    kind: ShowingKind | None  # Null takes it down.
    slide: NotRequired[str]


class Configure(TypedDict):
    """Change the room's own settings."""

    type: Literal["configure"]
    choices: NotRequired[RoundChoices]
    seed: NotRequired[str]
    language: NotRequired[str]
    public_url: NotRequired[str]  # "" for none.
    reopen: NotRequired[bool]


class Enrol(TypedDict):
    type: Literal["enrol"]
    students: int  # Simulated ones, for a rehearsal.


class Switch(TypedDict):
    type: Literal["lock", "hide_names", "xray"]
    on: bool


class Remove(TypedDict):
    type: Literal["remove", "restore"]
    player: PlayerId
    erase: NotRequired[bool]  # Also take their name out of the data, for good.


class FreeSeat(TypedDict):
    type: Literal["free"]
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
    StartRound
    | Choose
    | StartQuiz
    | PlainOrder
    | QuizStep
    | GoToStep
    | GoOn
    | Show
    | Configure
    | Enrol
    | Switch
    | Remove
    | FreeSeat
    | Rename
    | AnswerRequest
    | Enlarge
    | ChooseAddress
)


class BoardMessage(TypedDict):
    """A BoardIntent with this field too. The widget sends it as a custom message."""

    type: str
    id: NotRequired[str]


class BoardReply(TypedDict):
    """The reply to a BoardMessage: a custom message to the widget, a frame or a response."""

    type: Literal["reply"]
    id: str
    error: NotRequired[str]  # It was refused, and nothing changed. Show this.
    players: NotRequired[list[BoardPlayer]]  # Under their own names, even while those are hidden.
    settings: NotRequired[dict[str, object]]  # The room's own, for a round.
    token: NotRequired[str]


class WantFile(TypedDict):
    """A widget's request for a file, which comes as the one buffer of a BoardReply."""

    type: Literal["file"]
    name: FileName
    names: bool


class BoardHello(TypedDict):
    """The private page's first frame. The page takes the token out of its address bar."""

    type: Literal["hello"]
    token: str


class BoardUpdate(TypedDict):
    type: Literal["board"]
    board: Board


BoardFrame: TypeAlias = Greeting | Wording | BoardUpdate | BoardReply | Refused


class PolledBoard(TypedDict):
    version: str
    board: Board


class NewRoom(TypedDict):
    friends: NotRequired[bool]
    language: NotRequired[str]


class OpenedRoom(TypedDict):
    room: str
    code: str
    token: str  # The board's or, among friends, the one that the opener's phone must join with.


class Problem(TypedDict):
    error: str
