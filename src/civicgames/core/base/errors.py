"""Every error that the library raises."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final

import attrs
from attrs import frozen

from civicgames.core.base.text import counted, printable
from civicgames.core.base.values import Value

TOOL_REFUSALS: Final = (
    *("malformed-action", "not-your-seat", "malformed-form", "no-form"),
    *("unknown-cursor", "already-acted", "stale-move", "nothing-to-undo"),
)
"""The codes of the refusals from `action_from_data`, a form and `Match`, whatever the game."""


@frozen
class Refusal(Value):
    """Why a move is not allowed. It tells the actor nothing secret.

    Attributes:
        code: A stable name for the rule, such as `"not-your-turn"`.
        message: A sentence in English. Its wording may change. `Narrator.refusal` translates it.
        law: The id of the law or amendment that the refusal is about, or that causes it.
        card: The id of any other card that it is about.
        seat: The seat that it is about.
    """

    code: str
    message: str
    law: str | None = attrs.field(default=None, kw_only=True)
    card: str | None = attrs.field(default=None, kw_only=True)
    seat: int | None = attrs.field(default=None, kw_only=True)


@frozen
class Problem(Value):
    """One fault in a pack.

    Attributes:
        card: The card's name, or `None` for the pack as a whole.
        field: The field at fault.
        message: What is wrong.
        suggestion: The nearest valid spelling, if there is one.
        lacks: The card list that something is missing from, if that is the fault. The reader
            does not report a card as missing from a list that has an unreadable card.
        sheet: In a workbook, the title of the sheet.
        cell: In a workbook, the cell, such as `"C7"`.
    """

    card: str | None
    field: str
    message: str
    suggestion: str | None = attrs.field(default=None, kw_only=True)
    lacks: str | None = attrs.field(default=None, kw_only=True, repr=False)
    sheet: str | None = attrs.field(default=None, kw_only=True, repr=False)
    cell: str | None = attrs.field(default=None, kw_only=True, repr=False)

    def __str__(self) -> str:
        cell = self.sheet and f'sheet "{self.sheet}", cell {self.cell}'
        place = ", ".join(filter(None, [cell, self.card and f'card "{self.card}"', self.field]))
        hint = f' Did you mean "{self.suggestion}"?' if self.suggestion else ""
        return printable(f"{place or 'the pack'}: {self.message}{hint}")


class _Reraisable(type):
    """Makes `type(error)(error)` the error itself, with all its attributes.

    That is how Gymnasium, among others, raises a worker's error again.
    """

    if not TYPE_CHECKING:  # A type checker is to read each error's own signature.

        def __call__(cls, *arguments, **options):
            if len(arguments) == 1 and not options and type(arguments[0]) is cls:
                return arguments[0]
            return super().__call__(*arguments, **options)


class CivicGamesError(Exception, metaclass=_Reraisable):
    """The base of all our errors."""


class IllegalAction(CivicGamesError, ValueError):
    """A move that the rules do not allow. `refusal` says why."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return self.refusal.message


class SetupError(CivicGamesError, ValueError):
    """Players, rules, a deal or another argument that does not fit the game."""


class PackError(CivicGamesError, ValueError):
    """A pack that cannot be played with. `problems` lists every fault found."""

    def __init__(self, problems: Iterable[Problem] | str, source: str = "The pack") -> None:
        self.problems = (
            (Problem(None, "", problems),) if isinstance(problems, str) else tuple(problems)
        )
        self.source = source
        super().__init__(self.problems, source)

    def __str__(self) -> str:
        heading = f"{printable(self.source)} has {counted(len(self.problems), 'problem')}:"
        return "\n- ".join([heading, *map(str, self.problems)])


class RecordError(CivicGamesError, ValueError):
    """A saved match or campaign that cannot be read or written.

    Attributes:
        step: If a recorded move is illegal, the number of moves before it.
        refusal: Why that move is illegal.
        prefix: The `Match` up to that move.
    """

    def __init__(
        self,
        message: str,
        *,
        step: int | None = None,
        refusal: Refusal | None = None,
        prefix: Any = None,
    ) -> None:
        super().__init__(message)
        self.step = step
        self.refusal = refusal
        self.prefix = prefix


class InvariantError(CivicGamesError):
    """A state that no legal play can reach, or a game that breaks its contract."""


class MissingExtra(CivicGamesError, ImportError):
    """An optional dependency is not installed. The message has the command that installs it."""


def require(holds: object, law: str) -> None:
    """Raise `InvariantError` unless a law of the game holds."""
    if not holds:
        raise InvariantError(f"Broken invariant: {law}.")
