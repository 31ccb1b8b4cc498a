"""Base classes for a game's actions, events, rules, state and view."""

from collections.abc import Sequence
from functools import singledispatch
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypedDict, TypeVar

from attrs import field, fields, frozen

from civicgames.core.data.checked import Checked
from civicgames.core.packs.base import BasePack
from civicgames.core.pictures.html import to_markup
from civicgames.core.pictures.parts import Grid, Panel
from civicgames.core.pictures.plain import to_plain
from civicgames.core.scoring import Outcome
from civicgames.core.setup import Setup
from civicgames.core.values import Secret, Tagged, Value, exact_int
from civicgames.core.words.languages import voice_for
from civicgames.core.words.phrases import Phrasebook

say = Phrasebook("core")

R = TypeVar("R")
P = TypeVar("P")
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
class BaseView(Value):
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
        return to_plain(picture(self, voice_for("en", players=self.players).names))

    def _repr_html_(self) -> str:
        return to_markup(picture(self, voice_for("en", players=self.players).names))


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
    """The arguments that every view takes: those of `BaseView`, phase, rules, pack and events.

    Unpack them after a view's own, which is quicker if those are many.
    """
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


@singledispatch
def picture(view: Any, names: Sequence[str]) -> Sequence[Panel]:
    """The panels that show a view. They list its fields, unless its game has a drawing.

    To give it one, put `@picture.register(View)` on a function with these two arguments.
    """
    rows = [(each.name, getattr(view, each.name)) for each in fields(type(view))]
    return [Panel(say("The table"), [Grid((say("Field"), say("Value")), rows)], wide=True)]


def _title(value: object) -> str:
    kind = type(value)
    return f"{kind.__module__.removeprefix('civicgames.').split('.')[0]}.{kind.__name__}"
