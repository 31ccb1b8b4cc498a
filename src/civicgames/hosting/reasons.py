"""The reasons that a table's computers gave for their open votes."""

from collections.abc import Iterator, Sequence
from typing import Self

from attrs import evolve, field, frozen

from civicgames.bots.reasons import sentence_for
from civicgames.core.base.errors import SetupError
from civicgames.core.base.log import Log
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Secret, Value
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.motives import Motive
from civicgames.matches.match import AnyMatch
from civicgames.matches.reading import minutes_back_to


@frozen
class Reason(Value):
    """Why `seat` voted as it did. `step` is the one that counted the vote, once one has."""

    seat: int
    ground: str
    rival: int
    step: int | None = None


@frozen(repr=False)
class Reasons(Secret):
    """The reasons that have been `told`, oldest first, and those that are `sealed` until a count.

    They are noted as the bots vote, and never worked out again. So they stay true when a seat
    changes hands, or a later version has other bots.
    """

    told: Log[Reason] = field(factory=Log)
    sealed: tuple[Reason, ...] = ()

    @classmethod
    def restored(cls, saved: Sequence[Reason], match: AnyMatch) -> Self:
        """The reasons of a record, or `SetupError` if they do not fit its match."""
        seats, last = range(match.state.setup.players), 0
        for reason in saved:
            step = match.step if reason.step is None else reason.step
            is_seated = reason.seat in seats and reason.rival in seats
            if not (is_seated and last <= step <= match.step):
                raise SetupError("meta.progress has a reason for a vote that this game lacks.")
            if sentence_for(match.game, reason.ground) is None:
                raise SetupError(f"meta.progress has an unknown reason, {quoted(reason.ground)}.")
            last = step
        told = Log.of(it for it in saved if it.step is not None)
        return cls(told, tuple(it for it in saved if it.step is None))

    def __iter__(self) -> Iterator[Reason]:
        return iter((*self.told, *self.sealed))

    def noting(self, seat: int, motive: Motive) -> Self:
        """These reasons, and one for the vote that a seat is casting."""
        return evolve(self, sealed=(*self.sealed, Reason(seat, motive.ground, motive.rival)))

    def without(self, seat: int) -> Self:
        """These reasons, less one that would be told under the name of a seat's next player."""
        return evolve(self, sealed=tuple(it for it in self.sealed if it.seat != seat))

    def after_move(self, match: AnyMatch) -> Self:
        """These reasons, with the sealed ones told if the match's last move counted a vote."""
        counted = Toolkit.of(match.game).votes_counted
        if not (self.sealed and counted and any(counted(next(minutes_back_to(match, 0))))):
            return self
        told = self.told
        for reason in sorted(self.sealed, key=lambda it: it.seat):
            told = told.add(evolve(reason, step=match.step))
        return evolve(self, told=told, sealed=())
