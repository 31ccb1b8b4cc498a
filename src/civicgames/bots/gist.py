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
        breakers: The seats whose present player has broken a promise.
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
        earlier = Gist(evolve(heard, remarks=(), promises=(), arrivals=()))
    known = earlier.heard
    gist, read = evolve(earlier, heard=heard), len(known.remarks)
    for arrival in heard.arrivals[len(known.arrivals) :]:
        gist = _without(_after_remarks(gist, heard.remarks[read : arrival.remarks]), arrival.seat)
        read = arrival.remarks
    gist = _after_remarks(gist, heard.remarks[read:])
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
        and known.arrivals == heard.arrivals
        and len(known.promises) <= len(heard.promises)
        and known.remarks[-1] is heard.remarks[len(known.remarks) - 1]
        and (place is None or known.promises[place] is heard.promises[place])
    )


def _without(gist: Gist, seat: int) -> Gist:
    """The gist with nothing left of what a seat's former player said or was offered."""
    return evolve(
        gist,
        offered=frozenset(it for it in gist.offered if all(each.seat != seat for each in it)),
        spoken=gist.spoken - {seat},
        unanswered=Counter({**gist.unanswered, seat: 0}),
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
    arrived = {it.seat: it.step for it in gist.heard.arrivals}
    broken = [
        it
        for place, it in promises.items()
        if it.status is PromiseStatus.BROKEN and settled[place] > arrived.get(it.pledge.seat, -1)
    ]
    return evolve(
        gist,
        breakers=gist.breakers.union(it.pledge.seat for it in broken),
        open_places=tuple(place for place in places if place not in settled),
        last_settled=max(settled, key=settled.__getitem__, default=gist.last_settled),
    )
