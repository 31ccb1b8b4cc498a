"""All the talk of one match, whispers included. It stays inside the `Match`."""

import json
from collections.abc import Iterable, Mapping
from hashlib import blake2s

from attrs import evolve, frozen

from civicgames.core.base.cache import cached
from civicgames.core.base.tape import Tape, extended
from civicgames.core.base.values import FrozenMap, Secret, replaced
from civicgames.core.data.wire import to_data
from civicgames.core.game import Game
from civicgames.core.toolkit.minutes import Minutes
from civicgames.core.toolkit.pledges import Pledge, PromiseStatus
from civicgames.talk import pledging
from civicgames.talk.conversation import Conversation, Promise, ProposedPact, Said
from civicgames.talk.remarks import Accept, Decline, Message, Pact, Remark

_RECORD_OVERHEAD = 40
"""The characters that a record spends on a remark's step and its line."""


@frozen(repr=False, eq=False)
class Heard(Secret):
    """What one listener has heard."""

    remarks: Tape[Said]
    promises: Tape[Promise]


@frozen(kw_only=True, repr=False, eq=False)
class Talk(Secret):
    """The talk up to a step.

    Attributes:
        step: The step of its last change.
        earlier: The talk as it stood before that step.
        said: Every remark.
        heard: By seat, and last a spectator's.
        pacts: The open ones, by id.
        promised: The open promises.
        spent: By seat, the size of all that it has said.
        repeats: By seat, how often it has proposed each pact at `step`.
    """

    step: int
    earlier: "Talk | None"
    said: Tape[Said]
    heard: tuple[Heard, ...]
    pacts: Mapping[str, ProposedPact]
    promised: tuple[Promise, ...]
    spent: tuple[int, ...]
    repeats: tuple[Mapping[str, int], ...]

    @staticmethod
    def silence(players: int) -> "Talk":
        """The talk of a match in which nobody has spoken."""
        return Talk(
            step=0,
            earlier=None,
            said=Tape(),
            heard=tuple(Heard(Tape(), Tape()) for _ in range(players + 1)),
            pacts=FrozenMap(),
            promised=(),
            spent=(0,) * players,
            repeats=(FrozenMap(),) * players,
        )

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.spent)

    def conversation(self, seat: int | None) -> Conversation:
        """What a seat, or a spectator, has heard."""
        heard = self.heard[self.players if seat is None else seat]
        return Conversation(
            seat=seat,
            remarks=heard.remarks,
            open_pacts=tuple(pact for pact in self.pacts.values() if hears(seat, pact)),
            promises=heard.promises,
        )

    def at(self, step: int) -> "Talk | None":
        """What had been said up to and at a step; `None` if that is nothing."""
        talk: Talk | None = self
        while talk is not None and talk.step > step:
            talk = talk.earlier
        return talk if talk is not None and talk.said else None

    def after_remark(self, remark: Remark, step: int) -> "Talk":
        """The talk with one more remark, which is not refused."""
        talk = self._moved_to(step)
        spent = replaced(talk.spent, remark.seat, talk.spent[remark.seat] + size_of(remark))
        talk = evolve(talk, spent=spent)
        match remark:
            case Message():
                return talk._delivered(Said(step, remark), remark)
            case Pact():
                talk, pact = talk._proposed(remark)
            case Accept():
                pact = talk.pacts[remark.pact]
                pact = evolve(pact, waiting=tuple(s for s in pact.waiting if s != remark.seat))
            case Decline():
                pact = talk.pacts[remark.pact]
        talk = talk._delivered(Said(step, remark, pact), pact)
        pacts = {**talk.pacts, pact.id: pact}
        if isinstance(remark, Decline) or not pact.waiting:
            del pacts[pact.id]
        talk = evolve(talk, pacts=FrozenMap(pacts))
        return talk if pact.waiting else talk._with_promises(pact)

    def after_move(self, game: Game, minutes: Minutes, *, is_over: bool) -> "Talk":
        """The talk once a move has settled its promises, and let the pacts on them lapse."""
        proposed = (pledge for pact in self.pacts.values() for pledge in pact.pledges)
        settled: dict[Pledge, PromiseStatus] = {}
        for pledge in {promise.pledge for promise in self.promised}.union(proposed):
            status = pledging.settle(game, pledge, minutes)
            if status is not PromiseStatus.OPEN:
                settled[pledge] = status
            elif is_over:
                settled[pledge] = PromiseStatus.VOID
        if not settled:
            return self

        @cached  # So that all who heard a promise go on sharing one value.
        def closed(promise: Promise) -> Promise:
            return evolve(promise, status=settled[promise.pledge], settled=minutes.step)

        def updated(promise: Promise) -> Promise:
            is_due = promise.settled is None and promise.pledge in settled
            return closed(promise) if is_due else promise

        still_open = (
            pact for pact in self.pacts.values() if settled.keys().isdisjoint(pact.pledges)
        )
        return evolve(
            self._moved_to(minutes.step),
            heard=tuple(Heard(it.remarks, Tape(map(updated, it.promises))) for it in self.heard),
            pacts=FrozenMap((pact.id, pact) for pact in still_open),
            promised=tuple(it for it in self.promised if it.pledge not in settled),
        )

    def _moved_to(self, step: int) -> "Talk":
        if step == self.step:
            return self
        return evolve(self, step=step, earlier=self, repeats=(FrozenMap(),) * self.players)

    def _proposed(self, pact: Pact) -> tuple["Talk", ProposedPact]:
        """Give a new pact its id, which is made only from what its recipients have heard."""
        content = _digest(json.dumps(to_data(pact)))
        repeats = self.repeats[pact.seat]
        before = repeats.get(content, 0)
        proposed = ProposedPact(
            id=_digest(f"{content} {self.step} {before}"),
            step=self.step,
            seat=pact.seat,
            pledges=pact.pledges,
            to=pact.to,
            text=pact.text,
            waiting=tuple(sorted({pledge.seat for pledge in pact.pledges} - {pact.seat})),
        )
        repeats = FrozenMap({**repeats, content: before + 1})
        return evolve(self, repeats=replaced(self.repeats, pact.seat, repeats)), proposed

    def _delivered(self, said: Said, audience: Message | ProposedPact) -> "Talk":
        heard = list(self.heard)
        for listener in self._listeners(audience):
            heard[listener] = Heard(
                extended(heard[listener].remarks, said), heard[listener].promises
            )
        return evolve(self, said=extended(self.said, said), heard=tuple(heard))

    def _with_promises(self, pact: ProposedPact) -> "Talk":
        heard, made = list(self.heard), new_promises(pact, self.step, self.promised)
        for promise in made:
            for listener in self._listeners(pact):
                remarks, promises = heard[listener].remarks, heard[listener].promises
                heard[listener] = Heard(remarks, extended(promises, promise))
        return evolve(self, heard=tuple(heard), promised=self.promised + made)

    def _listeners(self, audience: Message | ProposedPact) -> set[int]:
        if audience.to is None:
            return set(range(len(self.heard)))
        return {audience.seat, *audience.to}


def hears(seat: int | None, remark: Message | Pact | ProposedPact) -> bool:
    """Whether a seat, or with `None` a spectator, hears a remark."""
    return remark.to is None or seat == remark.seat or seat in remark.to


def new_promises(pact: ProposedPact, step: int, earlier: Iterable[Promise]) -> tuple[Promise, ...]:
    """A pact's pledges as promises, but for any that its hearers hold among the open ones."""
    held = held_by_hearers(pact, earlier)
    return tuple(
        Promise(
            pledge=pledge,
            status=PromiseStatus.OPEN,
            pact=pact.id,
            parties=pact.parties,
            to=pact.to,
            step=step,
            settled=None,
        )
        for pledge in pact.pledges
        if pledge not in held
    )


def held_by_hearers(pact: Pact | ProposedPact, promises: Iterable[Promise]) -> set[Pledge]:
    """The pledges of those promises that everyone who hears a pact has heard."""
    hearers = {pact.seat, *(pact.to or ())}
    return {
        it.pledge
        for it in promises
        if it.to is None or (pact.to is not None and hearers <= {*it.parties, *it.to})
    }


def size_of(remark: Remark) -> int:
    """The characters that a remark takes up in a record."""
    return len(json.dumps(to_data(remark))) + _RECORD_OVERHEAD


def _digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=8).hexdigest()
