"""The contract that every game satisfies."""

from random import Random
from typing import Any, Protocol, TypeAlias

from typing_extensions import TypeVar

from civicgames.core.base.errors import Refusal, SetupError
from civicgames.core.base.text import listing, quoted
from civicgames.core.bases import BaseView
from civicgames.core.deal import Deal
from civicgames.core.scoring import Outcome

S = TypeVar("S", default=Any)
A = TypeVar("A", default=Any)
V = TypeVar("V", covariant=True, default=Any)
R = TypeVar("R", default=Any)
P = TypeVar("P", default=Any)


class Game(Protocol[S, A, V, R, P]):
    """A game: pure functions over an immutable state. A module will do.

    The type arguments are its state, action, view, rules and pack. This protocol never gains a
    required member; `core.Toolkit` lists the optional ones that tools can use.
    """

    @property
    def NAME(self) -> str:
        """The name that records and packs know the game by."""

    @property
    def PLAYERS(self) -> range:
        """The numbers of players that it is for."""

    @property
    def Action(self) -> Any:
        """The closed union of its actions."""

    @property
    def Event(self) -> Any:
        """The closed union of its events."""

    @property
    def Rules(self) -> type[R]:
        """Its options. The defaults are the rulebook's game."""

    def default_pack(self) -> P:
        """The shipped cards."""

    def new_game(
        self,
        players: int,
        *,
        seed: int | None = None,
        deal: Deal | None = None,
        rules: R | None = None,
        pack: P | None = None,
    ) -> S:
        """The first state. What the deal leaves open comes from the seed, or else from entropy."""

    def to_act(self, state: S, /) -> tuple[int, ...]:
        """The seats that the game is waiting for; empty only when it is over."""

    def legal_actions(self, state: S, /, seat: int | None = ...) -> tuple[A, ...]:
        """A seat's moves, in a stable order. `None` has none; left out, it means every seat."""

    def apply(self, state: S, action: A, /) -> S:
        """The next state, or `IllegalAction`."""

    def why_illegal(self, state: S, action: A, /) -> Refusal | None:
        """Why `apply` would refuse the action, or `None`."""

    def view(self, state: S, /, seat: int | None, *, recall: bool = False) -> V:
        """What a seat, or with `None` a spectator, may see. `recall` adds what it saw earlier."""

    def sample_state(self, view: Any, rng: Random, /) -> S:
        """A random state that the owner of a recall view cannot tell from the real one."""

    def outcome(self, state: S, /) -> Outcome | None:
        """The result, or `None` while the game goes on."""

    def check_invariants(self, state: S, /) -> None:
        """Raise `InvariantError` unless everything is conserved and the game's own laws hold."""


AnyGame: TypeAlias = Game[Any, Any, BaseView, Any, Any]
"""Any game whose view is a `BaseView`, as all in `GAMES` are. A bare `Game` takes any at all."""

_MEMBERS = tuple(name for name in vars(Game) if not name.startswith("_"))


def check_is_game(game: object) -> None:
    """Raise `SetupError` unless the object has every member of `Game`."""
    if isinstance(game, str):
        raise SetupError(f"Give the game itself, such as civicgames.GAMES[{quoted(game)}].")
    if missing := [name for name in _MEMBERS if not hasattr(game, name)]:
        raise SetupError(f"{quoted(game)} is not a game: it lacks {listing(missing)}.")


def is_view_of(game: Game, view: object) -> bool:
    """Whether this can be a view of the game. The contract does not make a view hold its rules."""
    if hasattr(view, "rules"):
        return isinstance(view.rules, game.Rules)
    return not hasattr(view, "setup") and not hasattr(view, "state")
