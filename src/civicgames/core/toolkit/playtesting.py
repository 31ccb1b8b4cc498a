"""What a game can tell a playtest about its cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import frozen

from civicgames.core.base.values import FrozenMap
from civicgames.core.toolkit.story import Story


@frozen(kw_only=True)
class Role:
    """A kind of card that a player holds for a whole game, and that may make it easier to win.

    Attributes:
        title: A heading for these cards, such as "Parties".
        held: The ids of those that each seat held in a finished game. They are dealt by chance.
    """

    title: str
    held: Callable[[Story], Sequence[Sequence[str]]]


@frozen(kw_only=True)
class Fates:
    """A kind of card that comes up in some games, and may then succeed.

    Attributes:
        title: A heading that says what success is, such as "Laws: how often each passed".
        came_up: The ids of those that came up in a finished game.
        succeeded: Those of them that succeeded; `None` for cards that cannot.
    """

    title: str
    came_up: Callable[[Story], Iterable[str]]
    succeeded: Callable[[Story], Iterable[str]] | None = None


@frozen(kw_only=True)
class Playtesting:
    """What one game adds to `research.playtest`.

    Attributes:
        roles: Each under the name of the pack's list of those cards, like `fates`.
        takes_turns: Whether players move in turn, clockwise from the deal's `first` or from seat
            0. If they do not, no place at the table is compared with another.
    """

    roles: Mapping[str, Role] = FrozenMap()
    fates: Mapping[str, Fates] = FrozenMap()
    takes_turns: bool = True
