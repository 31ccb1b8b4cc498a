"""Base classes for a game's actions, events, rules, state and view."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypedDict, TypeVar

from attrs import field, frozen

from civicgames.core.base.checked import Checked
from civicgames.core.base.display import Drawable
from civicgames.core.base.errors import SetupError
from civicgames.core.base.speed import drafter
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Secret, Tagged, exact_int
from civicgames.core.cards import BasePack
from civicgames.core.scoring import Outcome
from civicgames.core.setup import Setup

R = TypeVar("R")
P = TypeVar("P")
V = TypeVar("V")
Phase = TypeVar("Phase", covariant=True)
Event = TypeVar("Event", covariant=True)


@frozen
class BaseAction(Tagged):
    """A move by one seat. Give any further int field the converter `exact_int`."""

    seat: int = field(converter=exact_int)


class BaseEvent(Tagged):
    """Something that everyone at the table saw happen."""

    __slots__ = ()


@frozen(kw_only=True)
class BaseRules(Checked):
    """A game's options. A value of the wrong type is a `SetupError`."""


class BaseState(Secret):
    """A whole position, secrets included. It needs `setup`, `phase` and `events`.

    Decorate a subclass with `@frozen(repr=False)` to keep a repr that shows no secret.
    """

    __slots__ = ()

    def __repr__(self: Any) -> str:
        return f"<{_title(self)}: {self.setup.players} players, phase {self.phase}>"


@frozen(kw_only=True, repr=False)
class BaseView(Drawable):
    """What one seat may know. A subclass declares `phase`, `rules`, `pack` and `events` again.

    `print(view)` draws it as text, and a notebook draws it as HTML.

    Attributes:
        seat: Whose view it is, or `None` for a spectator's.
        players: The number of seats.
        to_act: The seats that the game is waiting for.
        outcome: The result, once the game is over.
        phase: What the game is waiting for.
        rules: The table's options.
        pack: The cards being played with.
        events: What the last move caused.
    """

    _DRAWING: ClassVar[str | None] = None  # The path of a shipped game's own picture, for `load`.

    seat: int | None
    players: int
    to_act: tuple[int, ...]
    outcome: Outcome | None

    if TYPE_CHECKING:  # Each game's view has these too, with types of its own.
        phase: str
        rules: BaseRules
        pack: BasePack
        events: tuple[BaseEvent, ...]

    def __repr__(self: Any) -> str:
        whose = "a spectator" if self.seat is None else f"seat {self.seat} of {self.players}"
        return f"<{_title(self)} for {whose}: phase {self.phase}, to act {self.to_act}>"

    def __str__(self) -> str:
        return self._as_text()


class _State(Protocol[R, P, Phase, Event]):
    @property
    def setup(self) -> Setup[R, P]: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def events(self) -> tuple[Event, ...]: ...


class _CommonView(TypedDict, Generic[R, P, Phase, Event]):
    seat: int | None
    players: int
    to_act: tuple[int, ...]
    outcome: Outcome | None
    phase: Phase
    rules: R
    pack: P
    events: tuple[Event, ...]


def common_view(
    state: _State[R, P, Phase, Event],
    seat: int | None,
    to_act: tuple[int, ...],
    outcome: Outcome | None,
) -> _CommonView[R, P, Phase, Event]:
    """The arguments that every view takes: those of `BaseView`, phase, rules, pack and events."""
    setup = state.setup
    return {
        "seat": seat,
        "players": setup.players,
        "to_act": to_act,
        "outcome": outcome,
        "phase": state.phase,
        "rules": setup.rules,
        "pack": setup.pack,
        "events": state.events,
    }


def view_drafter(
    kind: type[V],
) -> Callable[[_State[Any, Any, Any, Any], int | None, tuple[int, ...], Outcome | None], V]:
    """A function like `common_view`, which gives a draft of a view with those fields set.

    Set the view's other fields, and then `freeze` it.
    """
    blank: Callable[[], Any] = drafter(kind)

    def draft(state: Any, seat: int | None, to_act: tuple[int, ...], outcome: Any) -> Any:
        seen, setup = blank(), state.setup
        seen.seat, seen.to_act, seen.outcome = seat, to_act, outcome
        seen.players, seen.rules, seen.pack = setup.players, setup.rules, setup.pack
        seen.phase, seen.events = state.phase, state.events
        return seen

    return draft


def recall_of(view: Any, kind: type) -> Any:
    """The `recall` of a view of this kind, which `sample_state` cannot do without."""
    if not isinstance(view, kind):
        raise SetupError(f"sample_state takes a view of this game, not {quoted(view)}.")
    recall = getattr(view, "recall", None)
    if recall is None:
        raise SetupError("sample_state needs a view made with recall=True.")
    return recall


def _title(value: object) -> str:
    kind = type(value)
    return f"{kind.__module__.removeprefix('civicgames.').split('.')[0]}.{kind.__name__}"
