"""What one listener has heard and been told, in a form that is cheap to read from any point."""

from collections.abc import Callable
from typing import TypeAlias

from attrs import evolve, frozen

from civicgames.core.base.tape import Tape, extended
from civicgames.core.base.values import Secret, Value
from civicgames.talk.conversation import Arrival, Promise, ProposedPact, Said


@frozen
class Handover(Value):
    """Another player takes a seat.

    Attributes:
        step: How many moves had been made.
        former: The name of the player who left, if the host gave it.
    """

    step: int
    seat: int
    former: str


@frozen
class Lapse(Value):
    """An open pact can no longer be made."""

    step: int
    pact: ProposedPact


Notice: TypeAlias = Said | Promise | Lapse | Handover
"""Something that a listener learns. A promise is one when it is settled."""


@frozen(repr=False, eq=False)
class Heard(Secret):
    """What one listener has heard.

    Attributes:
        notices: All that it has learnt, in order.
        handovers: How many players had the seat before this one.
    """

    remarks: Tape[Said]
    promises: Tape[Promise]
    open_promises: tuple[Promise, ...]
    notices: Tape[Notice]
    handovers: int = 0
    arrivals: tuple[Arrival, ...] = ()

    @staticmethod
    def nothing() -> "Heard":
        """What a listener has heard before anyone speaks."""
        return Heard(Tape(), Tape(), (), Tape())

    def with_notice(self, notice: Notice) -> "Heard":
        """With one more notice."""
        return evolve(self, notices=extended(self.notices, notice))

    def with_remark(self, said: Said) -> "Heard":
        """With one more remark."""
        remarks, notices = extended(self.remarks, said), extended(self.notices, said)
        return Heard(
            remarks, self.promises, self.open_promises, notices, self.handovers, self.arrivals
        )

    def with_handover(self, handover: Handover) -> "Heard":
        """With a new player in some seat."""
        arrival = Arrival(handover.step, handover.seat, len(self.remarks))
        return evolve(self.with_notice(handover), arrivals=(*self.arrivals, arrival))

    def with_promise(self, promise: Promise) -> "Heard":
        """With one more open promise."""
        promises = extended(self.promises, promise)
        return evolve(self, promises=promises, open_promises=(*self.open_promises, promise))

    def with_verdicts(self, judged: Callable[[Promise], Promise]) -> "Heard":
        """With each open promise as `judged` leaves it, settled or not."""
        promises = [judged(each) for each in self.open_promises]
        still_open = tuple(each for each in promises if each.settled is None)
        if len(still_open) == len(promises):
            return self
        every = Tape(judged(each) if each.settled is None else each for each in self.promises)
        heard = evolve(self, promises=every, open_promises=still_open)
        for promise in promises:
            if promise.settled is not None:
                heard = heard.with_notice(promise)
        return heard
