"""All that passes between a room and a phone. js/src/room/protocol.ts is made from this.

The page is at `./?code=CODE`, its script at `phone.js` and its WebSocket at `socket`. A page whose
socket fails gets its `Messages` from `words?language=TAG`. Every address is relative, so that a
reverse proxy may put the server under a path. A frame is one JSON text, of at most 4 kB from a
browser. All text is plain text, and may hold users' names, unless its field is called `html`. Pages
may have inline styles, but no inline script.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from doubt_widget.match.protocol import (
    Card,
    Choice,
    Envelope,
    Figure,
    PresetChoice,
    Reply,
    RulesWarning,
    SavedFile,
    Settings,
    Snapshot,
)
from doubt_widget.text import Messages

PlayerId: TypeAlias = int  # From 1, in the order of joining.
QuizStage: TypeAlias = Literal["asking", "class", "coach", "truth", "scores"]
Refusal: TypeAlias = Literal["code", "name", "taken", "locked", "full", "token", "trouble"]
Dismissal: TypeAlias = Literal["replaced", "removed", "freed", "closed"]


class Find(TypedDict):
    """Look for a room on a server that has many. `welcome` follows, or a refusal."""

    type: Literal["find"]
    code: str  # As typed: case and spaces do not matter.


class Join(TypedDict):
    """Join under a new name or, with `ask_seat`, ask the teacher for the seat of a taken one."""

    type: Literal["join", "ask_seat"]
    code: str
    name: str
    # The phone's own new secret, of 20 characters or more. Store it before sending it: if the
    # answer is lost, `rejoin` or another `join` finds the same player.
    token: NotRequired[str]  # Without it, the room makes one.


class Rejoin(TypedDict):
    type: Literal["rejoin"]
    token: str
    # `Welcome.room`. It spares a `find`, which others' wrong codes can slow.
    room: NotRequired[str]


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


class Predict(TypedDict):
    """A guess at a slide's figure. It may be changed until the slide is shown."""

    type: Literal["predict"]
    slide: str
    chance: float


class Practise(TypedDict):
    """Begin the guided moves, deal a practice game, or leave either."""

    type: Literal["practise"]
    to: Literal["guide", "game", "leave"]
    after: str | None  # The `PhoneTable.key` of any practice on screen, so a double tap acts once.


class FriendsChoices(TypedDict):
    preset: str
    house_rules: list[str]
    opponents: list[str]  # The bots, each with a seat of its own.
    hand_size: int | None  # Null deals every card.
    first_caller: bool  # Where anyone may doubt, the first to call is the doubter.


class SetUp(TypedDict):
    type: Literal["set_up"]
    choices: FriendsChoices


class Deal(TypedDict):
    """The opener's deals at once. Anyone else's asks for a rematch, which comes when all have."""

    type: Literal["deal"]
    games: int  # `FriendsPanel.games`, so that a double tap deals once.


class RemoveFriend(TypedDict):
    type: Literal["remove"]
    player: PlayerId


class AnswerRequest(TypedDict):
    """Give a seat to the phone that has asked for it, or refuse."""

    type: Literal["answer_request"]
    player: PlayerId
    allowed: bool


class Leave(TypedDict):
    """`stop` ends the game early, and `close` the table for good."""

    type: Literal["stop", "close"]


FriendsOrder: TypeAlias = SetUp | Deal | RemoveFriend | AnswerRequest | Leave


class ForFriends(TypedDict):
    """An order among friends, which gets a `reply`. All but `deal` are for the opener alone."""

    type: Literal["friends"]
    order: FriendsOrder
    id: NotRequired[str]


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
    Find
    | Join
    | Rejoin
    | ChooseLanguage
    | TableMessage
    | QuizGuess
    | Predict
    | Practise
    | ForFriends
    | WantWorking
    | PlainFrame
)


class Wording(TypedDict):
    """The page's words. A phone or a board gets them at first, and when its language changes."""

    type: Literal["messages"]
    messages: Messages  # A phone's are at first in its browser's language, if the room has that.


class Greeting(TypedDict):
    """The first frame of each connection. A server with only one room then sends its `welcome`."""

    type: Literal["greeting"]
    page: str  # It changes with the page's script. If it differs from the first one heard, reload.
    has_many_rooms: bool  # Send `find`, `join` or `rejoin`. Rooms are opened at `./board`.
    needs_key: bool  # To open a room.


class Welcome(TypedDict):
    """The room is found. With a token stored under `room`, `rejoin`; or else ask for a name."""

    type: Literal["welcome"]
    room: str
    max_name: int  # In characters.
    friends: bool  # Say nothing of a teacher, a class or a round.


class Joined(TypedDict):
    """Store the token. A `screen` follows, as it does a `rejoin`."""

    type: Literal["joined"]
    token: str


class Refused(TypedDict):
    """A refusal, after which the connection stays open. That of a "code" comes slowly.

    For "token", forget it and ask for a name. For "taken", offer to send `ask_seat`.
    """

    type: Literal["refused"]
    reason: Refusal
    text: str


class Dismissed(TypedDict):
    """The last frame of a connection. Reconnect only on a tap; after any other close, at once."""

    type: Literal["dismissed"]
    reason: Dismissal
    text: str


class PhoneTable(TypedDict):
    key: str  # When it changes, mount a new table: positions start again.
    number: int | None  # Null at a practice table.
    lot: str | None  # Where lots give the coach to half of the people, what this one drew.
    settings: Settings  # The phone cannot change them.
    state: Snapshot  # Count `seconds_left` down from the frame's arrival.


class QuizClaim(TypedDict):
    """What phones and the board both show of the quiz."""

    step: int  # Goes up with every stage.
    stage: QuizStage
    title: str  # "Claim 3 of 10"
    rules: str  # "Cheat"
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
    open: bool  # A guess would count now. After the board has gone back, it may not.
    yours: Figure | None  # Your guess, once it is stored.
    score: str | None  # A sentence on your score so far, from "truth" on.
    place: str | None  # A sentence on your place, at "scores".


class PhonePrediction(TypedDict):
    """The class is asked to guess a slide's figure. It goes in front of a finished table."""

    slide: str
    question: str
    yours: Figure | None


class PracticeOffer(TypedDict):
    """The coming game, for a player who is free to practise it."""

    rules: str  # "Cheat"
    goal: list[str]  # Three lines.
    is_new: bool  # They have neither had the guided moves nor played here.


class Friend(TypedDict):
    id: PlayerId
    name: str
    is_you: bool
    is_opener: bool
    connected: bool
    ready: bool  # They have asked for a rematch.
    asks_for_seat: bool  # Another phone says that it is theirs. Only the opener is told.
    wins: int
    games: int


class FriendsMenu(TypedDict):
    presets: list[PresetChoice]
    house_rules: list[Choice]
    opponents: list[Choice]
    most_bots: int
    short_deal: int  # A `hand_size` that makes a five-minute game.


class FriendsLink(TypedDict):
    url: str
    code: str
    qr: str  # A data: URL of an SVG, black on white, with its quiet zone.


class FriendsPanel(TypedDict):
    link: FriendsLink | None  # Between games.
    is_opener: bool
    games: int  # How many have been dealt.
    is_playing: bool
    friends: list[Friend]  # The running score, with the leader first.
    title: str  # Of the chosen rules.
    note: str
    deal: str  # "5 cards each. Bots: Rebel and Expert."
    problem: str | None  # Why it cannot be dealt to those who are here.
    warning: RulesWarning | None
    choices: FriendsChoices
    menu: FriendsMenu | None  # For the opener, between games.


class Screen(TypedDict):
    """All that is on a phone. With no `table` and no `quiz`, it is the lobby."""

    type: Literal["screen"]
    name: str
    wins: int
    round: int  # 0 before the first.
    round_seconds_left: float | None  # In a round with a length. It stands still while paused.
    note: str  # What happens next, for the lobby or for a table whose game is over.
    alias: str | None  # While names are hidden: "On the board you are Player 7."
    paused: bool
    away: bool  # A stand-in has the seat after two missed turns. Offer a button that sends `back`.
    finished: bool  # The lesson is at its finish. Show the take-home page, once it has come.
    trouble: str | None  # The room cannot save. Show this for as long as it is there.
    table: PhoneTable | None
    quiz: PhoneQuiz | None
    prediction: PhonePrediction | None
    practice: PracticeOffer | None
    friends: FriendsPanel | None


class TakeHome(TypedDict):
    """A student's own results. It comes at the finish and before the room closes, so keep it."""

    type: Literal["take_home"]
    html: str  # With its own styles, for a shadow root at a phone's width.
    files: list[SavedFile]  # To save: the page, and the student's own rows.


class TableReply(TypedDict):
    """The reply to a `table` or `friends` frame. A hint comes later, in a `screen` of its own."""

    type: Literal["reply"]
    reply: Reply


class Acknowledged(TypedDict):
    """`pong` answers `ping`. `asked` answers `ask_seat`, and `joined` or `refused` comes later."""

    type: Literal["pong", "asked"]


ServerFrame: TypeAlias = (
    Greeting
    | Wording
    | Welcome
    | Joined
    | Refused
    | Dismissed
    | Screen
    | TakeHome
    | TableReply
    | Acknowledged
)
