"""What one seat has heard."""

from collections.abc import Sequence

from attrs import frozen

from civicgames.core.base.values import Value
from civicgames.core.toolkit.pledges import Pledge, PromiseStatus
from civicgames.talk.remarks import Remark


@frozen(kw_only=True)
class ProposedPact(Value):
    """A pact on the table.

    Attributes:
        id: What `Accept` and `Decline` call it.
        step: How many moves had been made when it was proposed.
        seat: Who proposed it.
        to: As in its `Pact`, like `pledges` and `text`.
        waiting: The pledged seats that have yet to accept. With none, it is made.
    """

    id: str
    step: int
    seat: int
    pledges: tuple[Pledge, ...]
    to: tuple[int, ...] | None
    text: str
    waiting: tuple[int, ...]

    @property
    def parties(self) -> tuple[int, ...]:
        """Its proposer and the seats that it pledges, in order."""
        return tuple(sorted({self.seat, *(pledge.seat for pledge in self.pledges)}))


@frozen
class Said(Value):
    """A remark in its place.

    Attributes:
        step: How many moves had been made.
        pact: The pact that it proposes or answers, as the remark left it.
    """

    step: int
    remark: Remark
    pact: ProposedPact | None = None


@frozen(kw_only=True)
class Promise(Value):
    """A pledge in a pact that was made.

    A pledge that two pacts share is one promise, unless the later pact has new hearers.

    Attributes:
        pact: That pact's id.
        parties: The seats that made it.
        to: The seats that the pact was whispered to. `None` is the whole table.
        step: How many moves had been made by then.
        settled: The step of the move that settled it, once one has.
    """

    pledge: Pledge
    status: PromiseStatus
    pact: str
    parties: tuple[int, ...]
    to: tuple[int, ...] | None = None
    step: int
    settled: int | None


@frozen
class Arrival(Value):
    """A new player in a seat, who did not say or do what that seat did before.

    Attributes:
        step: How many moves had been made.
        remarks: How many of the conversation's remarks came before.
    """

    step: int
    seat: int
    remarks: int


@frozen(kw_only=True)
class Conversation(Value):
    """All the talk that one seat has heard. Its sequences equal tuples, and slice into them.

    Attributes:
        seat: Whose it is; `None` for a spectator's.
        remarks: Oldest first, and only ever added to. So `remarks[n:]` is what a client that has
            `n` of them has missed. Only a hand-over removes any: the seat's whispers.
        open_pacts: Those that are waiting for an answer, oldest first.
        promises: The pledges of every pact that was made, oldest first.
        arrivals: One for each hand-over, oldest first.
    """

    seat: int | None
    remarks: Sequence[Said]
    open_pacts: tuple[ProposedPact, ...]
    promises: Sequence[Promise]
    arrivals: tuple[Arrival, ...] = ()


def by_step(conversation: Conversation) -> dict[int, list[Promise | Said]]:
    """For each step, the promises that its move settled, and then what was said."""
    found: dict[int, list[Promise | Said]] = {}
    for promise in conversation.promises:
        if promise.settled is not None:
            found.setdefault(promise.settled, []).append(promise)
    for said in conversation.remarks:
        found.setdefault(said.step, []).append(said)
    return found
