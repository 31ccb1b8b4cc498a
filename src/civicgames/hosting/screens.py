"""What one seat is sent. All its text is plain, and in the reader's language."""

from typing import Literal

from attrs import frozen

from civicgames.core.base.values import Value
from civicgames.core.bases import BaseAction, BaseView
from civicgames.core.pictures.html import to_markup
from civicgames.core.pictures.parts import Panel
from civicgames.core.scoring import Outcome
from civicgames.core.words.forms import Form
from civicgames.hosting.seating import Player
from civicgames.talk import Pledge, Promise, ProposedPact, Remark


@frozen(kw_only=True)
class Move(Value):
    """A move that the seat may make.

    Attributes:
        label: A few words for its button.
        explanation: What it would do.
        action: The move itself.
        token: What to send back to make it: at most 32 ASCII characters.
    """

    label: str
    explanation: str
    action: BaseAction
    token: str


@frozen(kw_only=True)
class News(Value):
    """Something that mattered, with its reason.

    Attributes:
        step: How many moves had been made.
        kind: It happened in the `game`; it is a computer's `reason` for a vote; a `promise` was
            settled; a pact of the seat's `lapsed` unanswered; or a `seat` was handed over.
            A reason is given only after an open vote. It is the heuristic's ground, or a promise
            that a negotiator made or saw broken aloud, if that left it no other vote.
    """

    step: int
    kind: Literal["game", "reason", "promise", "lapsed", "seat"]
    text: str


@frozen(kw_only=True)
class RemarkLine(Value):
    """A remark that the seat heard.

    Attributes:
        step: How many moves had been made.
        pact: The pact that it proposes or answers.
        reply_to: For a whisper, the other seats that heard it. A reply should go to them alone.
    """

    step: int
    text: str
    remark: Remark
    pact: ProposedPact | None
    reply_to: tuple[int, ...] | None


@frozen(kw_only=True)
class PactLine(Value):
    """An open pact that the seat has heard, and which answers it may give."""

    text: str
    pact: ProposedPact
    can_accept: bool
    can_decline: bool


@frozen(kw_only=True)
class PromiseLine(Value):
    """An open promise that the seat has heard.

    Attributes:
        due: Whether it binds this seat or its party, on a card that is under debate now.
    """

    text: str
    promise: Promise
    due: bool


@frozen(kw_only=True)
class PledgeLine(Value):
    """A pledge that the seat may put in a pact.

    Attributes:
        group: It is about a card that is `debated` now, a player's `next` card, or a `later` one.
    """

    text: str
    pledge: Pledge
    group: Literal["debated", "next", "later"]


@frozen(kw_only=True, repr=False)
class Screen(Value):
    """All that one seat, or a spectator, may be sent.

    Attributes:
        seat: Whose it is; `None` for a spectator's.
        title: The game's name for people.
        players: Who sits in each seat.
        names: Their names as the text here gives them.
        cursor: The position, to send back as `seen` with an action or a form's values.
        mark: Give it as `since` to leave out what this screen had. It changes whenever anything
            changes for this seat, and at no other time.
        since: The mark that `news` and `remarks` go on from. With `None` they start from the
            beginning, so drop any that were sent before.
        to_act: The seats that the game is waiting for.
        bargaining: The people whom the computers wait for, until each has voted or is ready.
        idle_partners: The computers in the seat's party, which leave their moves to it.
        prompt: What the seat is asked, or whom it waits for.
        moves: Those that the seat may make now.
        form: Its next several moves as one form, if it has one to fill in.
        news: Everything that mattered, oldest first.
        remarks: What the seat heard, oldest first.
        pacts: The open ones that it heard.
        promises: The open ones that it heard. Those that are settled come as news.
        pledges: What it may put in a pact, the card under debate first.
        free_text: Whether it may type words of its own.
        whispers: Whether it may whisper.
        panels: The picture's parts, the most important first.
        text: What the seat needs now, in at most 2,000 characters.
        help: How to play, under this table's options.
        view: What the seat may see, as the game's own data.
        outcome: The result, once the game is over.
        verdict: Who won and why, once the game is over.
    """

    seat: int | None
    title: str
    players: tuple[Player, ...]
    names: tuple[str, ...]
    cursor: str
    mark: str
    since: str | None
    to_act: tuple[int, ...]
    bargaining: tuple[int, ...]
    idle_partners: tuple[int, ...]
    prompt: str
    moves: tuple[Move, ...]
    form: Form | None
    news: tuple[News, ...]
    remarks: tuple[RemarkLine, ...]
    pacts: tuple[PactLine, ...]
    promises: tuple[PromiseLine, ...]
    pledges: tuple[PledgeLine, ...]
    free_text: bool
    whispers: bool
    panels: tuple[Panel, ...]
    text: str
    help: str
    view: BaseView
    outcome: Outcome | None
    verdict: str | None

    @property
    def html(self) -> str:
        """The panels as one `div` of HTML and SVG, with all text escaped."""
        return to_markup(self.panels)

    def __repr__(self) -> str:
        whose = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<Screen for {whose}: {len(self.moves)} moves, {len(self.news)} items of news>"

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html
