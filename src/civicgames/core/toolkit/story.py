"""A finished game as everyone saw it, and what a game can add to its debrief."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

from attrs import frozen

from civicgames.core.base.values import Tagged, Value
from civicgames.core.pictures.parts import Panel
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.votes import Choice

E = TypeVar("E")


@frozen(kw_only=True, repr=False)
class Story:
    """What a debrief is made from.

    Attributes:
        views: A spectator's, for each step from 0.
        votes: Every vote, oldest first.
        pack: The cards, in the reader's language.
        names: The players'.
        stand_ins: The steps of the open moves that were made for a player, as by a time-out.
            Nobody is praised or blamed for those.
        stopped: Whether the host ended the game early. The last view shows what the end would.
    """

    views: Sequence[Any]
    votes: Sequence[VoteRecord]
    pack: Any
    names: Sequence[str]
    stand_ins: Collection[int] = ()
    stopped: bool = False

    @property
    def end(self) -> Any:
        """The last view."""
        return self.views[-1]

    def events(self, kind: type[E]) -> Iterator[tuple[int, E]]:
        """Every event of one class with its step, oldest first."""
        for step, view in enumerate(self.views):
            yield from ((step, event) for event in view.events if isinstance(event, kind))

    def deeds(self, kind: type[E]) -> Iterator[tuple[int, E]]:
        """Those `events` that came of a player's own move."""
        return (each for each in self.events(kind) if each[0] not in self.stand_ins)


@frozen
class Contender(Value):
    """A player, or the `seats` that score as one, with a `name` for people.

    It is a `former` one if a seat of its has since been handed over.
    """

    seats: tuple[int, ...]
    name: str
    former: bool = False


@frozen
class Background(Value):
    """The `title` of a `card`, and a `text` on what it stands for."""

    card: str
    title: str
    text: str


class Teller(Protocol):
    """What a fact needs to be put into words for one reader."""

    @property
    def story(self) -> Story:
        """The game, with the reader's cards and names."""

    def who(self, seats: Iterable[int], step: int | None = None) -> str:
        """The names of the players or teams that had these seats at the fact's step, or another."""

    def label(self, action: Any) -> str:
        """A few words for a move."""

    def name(self, contender: int) -> str:
        """The name of one of the debrief's `contenders`, by its place among them."""

    def when(self, step: int) -> str:
        """A name for a step, such as "Term 4"."""

    def title(self, card: str) -> str:
        """The name of a card that can be voted on."""


@frozen(kw_only=True)
class Fact(Tagged):
    """Something that a debrief claims. Its sentences are made from its fields alone.

    Attributes:
        step: The move that it is about. A fact about the whole game has the last.
        seats: Those whose doing it tells of, if anyone's. A team has all its seats here.
    """

    step: int
    seats: tuple[int, ...] = ()

    def reason(self, teller: Teller) -> str:
        """Why its move mattered, if it can be a turning point."""
        raise NotImplementedError(f"{type(self).__name__} has no `reason`.")

    def question(self, teller: Teller) -> str:
        """The fact with a question on it, if it can be put to the group."""
        raise NotImplementedError(f"{type(self).__name__} has no `question`.")


@frozen(kw_only=True)
class Debriefing:
    """What one game adds to `analysis.debrief`, which has a plain fallback for the rest.

    Attributes:
        contenders: Those who score as one. Otherwise each seat stands alone.
        has_no_teams: Whether it is known that each seat plays for itself. Without this or
            `contenders`, several winners may be a team, so no tie is claimed.
        scores: Each seat's score at each step. Otherwise they are the views' `scores`.
        when: A name for a step, such as "Term 4".
        background: The background of a card that was voted on.
        recount: Whether a vote would have passed had one voter made another choice; `None` if it
            could not have, or if nobody can tell. Otherwise the vote's threshold decides.
        cast_at: The step at which a voter made its choice in a vote. Otherwise, or with `None`, it
            is that voter's last move up to the count that `PLEDGES` takes for a vote.
        turning_points: Steps that mattered for more than the score, each as a `Fact`, or as a step
            with a sentence on why.
        questions: Questions for the group, the best first, each as a `Fact` or as a sentence.
        facts: The classes of those facts, for the schema.
        details: A value with whatever else the game has to tell.
        details_type: The type of that value, for the schema.
        panels: The picture of that value.
    """

    contenders: Callable[[Story], Sequence[Contender]] | None = None
    has_no_teams: bool = False
    scores: Callable[[Story], Sequence[Sequence[int]]] | None = None
    when: Callable[[Story, int], str] | None = None
    background: Callable[[Story, str], Background] | None = None
    recount: Callable[[Story, VoteRecord, int, Choice], bool | None] | None = None
    cast_at: Callable[[Story, VoteRecord, int], int | None] = lambda _, __, ___: None
    turning_points: Callable[[Story], Iterable[Fact | tuple[int, str]]] = lambda _: ()
    questions: Callable[[Story], Iterable[Fact | str]] = lambda _: ()
    facts: tuple[type[Fact], ...] = ()
    details: Callable[[Story], Any] = lambda _: None
    details_type: Any = Any
    panels: Callable[[Story, Any], Sequence[Panel]] = lambda _, __: ()
