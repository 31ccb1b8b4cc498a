"""What a negotiator keeps of a conversation, so that it need read only what is new."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve, field, frozen

from civicgames.talk import Conversation, Pact, Pledge, Promise, PromiseStatus, Said


@frozen(eq=False)
class Gist:
    """A running summary of the conversation `heard`.

    Attributes:
        offered: The pledges of each pact that was ever proposed.
        spoken: The seats that have said anything.
        unanswered: By seat, how many of our offers it has had since it last spoke.
        breakers: The seats that have broken a promise.
        open_places: Where the open promises are among all of them.
        last_settled: Where the promise that settled last is, if any has.
    """

    heard: Conversation
    offered: frozenset[tuple[Pledge, ...]] = frozenset()
    spoken: frozenset[int] = frozenset()
    unanswered: Counter[int] = field(factory=Counter)
    breakers: frozenset[int] = frozenset()
    open_places: tuple[int, ...] = ()
    last_settled: int | None = None

    @property
    def open_promises(self) -> list[Promise]:
        """The promises that are not yet settled, oldest first."""
        return [self.heard.promises[place] for place in self.open_places]


def gist_of(heard: Conversation, earlier: Gist | None) -> Gist:
    """The gist of a conversation. An earlier one saves work, and never changes the result."""
    if earlier is None or not _continues(earlier, heard):
        earlier = Gist(evolve(heard, remarks=(), promises=()))
    known = earlier.heard
    gist = _after_remarks(evolve(earlier, heard=heard), heard.remarks[len(known.remarks) :])
    new_places = range(len(known.promises), len(heard.promises))
    return _after_promises(gist, [*earlier.open_places, *new_places])


def _continues(gist: Gist, heard: Conversation) -> bool:
    """Whether this is the same line of play, and not another game or one with a move undone.

    A match makes each remark and each settled promise once. So if the last of each is the very
    same object, all that came before it is the same too.
    """
    known, place = gist.heard, gist.last_settled
    return (
        0 < len(known.remarks) <= len(heard.remarks)
        and len(known.promises) <= len(heard.promises)
        and known.remarks[-1] is heard.remarks[len(known.remarks) - 1]
        and (place is None or known.promises[place] is heard.promises[place])
    )


def _after_remarks(gist: Gist, news: Sequence[Said]) -> Gist:
    unanswered = Counter(gist.unanswered)
    for said in news:
        unanswered[said.remark.seat] = 0
        if said.pact and isinstance(said.remark, Pact) and said.remark.seat == gist.heard.seat:
            unanswered.update(said.pact.waiting)
    offers = [said.pact.pledges for said in news if said.pact]
    return evolve(
        gist,
        offered=gist.offered.union(offers) if offers else gist.offered,
        spoken=gist.spoken.union(said.remark.seat for said in news),
        unanswered=unanswered,
    )


def _after_promises(gist: Gist, places: Sequence[int]) -> Gist:
    """The gist updated with the status of the promises at these indices."""
    promises = {place: gist.heard.promises[place] for place in places}
    settled = {place: it.settled for place, it in promises.items() if it.settled is not None}
    broken = [it for it in promises.values() if it.status is PromiseStatus.BROKEN]
    return evolve(
        gist,
        breakers=gist.breakers.union(it.pledge.seat for it in broken),
        open_places=tuple(place for place in places if place not in settled),
        last_settled=max(settled, key=settled.__getitem__, default=gist.last_settled),
    )
