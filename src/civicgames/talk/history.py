"""All the talk of one match, whispers included. It stays inside the `Match`."""

import json
from collections.abc import Callable, Iterable, Mapping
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
from civicgames.talk.hearing import Handover, Heard, Lapse
from civicgames.talk.remarks import Accept, Decline, Message, Pact, Remark

_RECORD_OVERHEAD = 40
"""The characters that a record spends on a remark's step and its line."""


@frozen(kw_only=True, repr=False, eq=False)
class Talk(Secret):
    """The talk up to a step.

    Attributes:
        step: The step of its last change.
        earlier: The talk as it stood before that step.
        said: Every remark and hand-over.
        heard: By seat, and last a spectator's.
        pacts: The open ones, by id.
        promised: The open promises. Their `parties` and `to` leave out seats handed over since.
        spent: By seat, the size of all that it has said.
        repeats: By seat, how often it has proposed each pact at `step`.
    """

    step: int
    earlier: "Talk | None"
    said: Tape[Said | Handover]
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
            heard=tuple(Heard.nothing() for _ in range(players + 1)),
            pacts=FrozenMap(),
            promised=(),
            spent=(0,) * players,
            repeats=(FrozenMap(),) * players,
        )

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.spent)

    def heard_by(self, seat: int | None) -> Heard:
        """What a seat, or a spectator, has heard and been told."""
        return self.heard[self.players if seat is None else seat]

    def conversation(self, seat: int | None) -> Conversation:
        """What a seat, or a spectator, has heard."""
        heard = self.heard_by(seat)
        return Conversation(
            seat=seat,
            remarks=heard.remarks,
            open_pacts=tuple(pact for pact in self.pacts.values() if hears(seat, pact)),
            promises=heard.promises,
            arrivals=heard.arrivals,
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

    def after_move(
        self, game: Game, minutes: Minutes, *, is_over: bool, had_stand_in: Callable[[int], bool]
    ) -> "Talk":
        """The talk once a move has settled its promises, and let the pacts on them lapse.

        A seat that `had_stand_in` for its latest vote breaks no promise by it.
        """
        verdicts: dict[Pledge, PromiseStatus] = {}
        for pledge in self._open_pledges():
            status = pledging.settle(game, pledge, minutes)
            if status is PromiseStatus.BROKEN and had_stand_in(pledge.seat):
                verdicts[pledge] = PromiseStatus.VOID
            elif status is not PromiseStatus.OPEN:
                verdicts[pledge] = status
            elif is_over:
                verdicts[pledge] = PromiseStatus.VOID
        return self._moved_to(minutes.step)._settled(verdicts) if verdicts else self

    def after_stop(self, step: int) -> "Talk":
        """The talk once the game is stopped: every open promise is void."""
        return self._moved_to(step)._settled(
            dict.fromkeys(self._open_pledges(), PromiseStatus.VOID)
        )

    def after_handover(self, handover: Handover) -> "Talk":
        """The talk once a seat has a new player, who has heard only what a spectator has.

        The seat's promises are void. Open pacts lapse if it is a party, or if it was whispered to.
        """
        seat, talk = handover.seat, self._moved_to(handover.step)
        own = (pledge for pledge in talk._open_pledges() if pledge.seat == seat)
        talk = talk._settled(dict.fromkeys(own, PromiseStatus.VOID))
        talk = talk._lapsed(lambda pact: seat in (*pact.parties, *(pact.to or ())))
        heard = tuple(each.with_handover(handover) for each in talk.heard)
        newcomer = evolve(heard[talk.players], handovers=heard[seat].handovers + 1)
        return evolve(
            talk,
            said=extended(talk.said, handover),
            heard=replaced(heard, seat, newcomer),
            promised=tuple(_unheard_by(seat, promise) for promise in talk.promised),
            spent=replaced(talk.spent, seat, 0),
        )

    def _open_pledges(self) -> set[Pledge]:
        proposed = (pledge for pact in self.pacts.values() for pledge in pact.pledges)
        return {promise.pledge for promise in self.promised}.union(proposed)

    def _settled(self, verdicts: Mapping[Pledge, PromiseStatus]) -> "Talk":
        @cached  # So that all who heard a promise go on sharing one value.
        def judged(promise: Promise) -> Promise:
            status = verdicts.get(promise.pledge)
            return evolve(promise, status=status, settled=self.step) if status else promise

        return evolve(
            self,
            heard=tuple(each.with_verdicts(judged) for each in self.heard),
            promised=tuple(it for it in self.promised if it.pledge not in verdicts),
        )._lapsed(lambda pact: not verdicts.keys().isdisjoint(pact.pledges))

    def _lapsed(self, lapses: Callable[[ProposedPact], bool]) -> "Talk":
        """The talk without some of its open pacts. Their parties are told."""
        heard, pacts = list(self.heard), dict(self.pacts)
        for pact in filter(lapses, self.pacts.values()):
            del pacts[pact.id]
            for seat in pact.parties:
                heard[seat] = heard[seat].with_notice(Lapse(self.step, pact))
        return evolve(self, heard=tuple(heard), pacts=FrozenMap(pacts))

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
            heard[listener] = heard[listener].with_remark(said)
        return evolve(self, said=extended(self.said, said), heard=tuple(heard))

    def _with_promises(self, pact: ProposedPact) -> "Talk":
        heard, made = list(self.heard), new_promises(pact, self.step, self.promised)
        for promise in made:
            for listener in self._listeners(pact):
                heard[listener] = heard[listener].with_promise(promise)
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


def _unheard_by(seat: int, promise: Promise) -> Promise:
    def others(seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(each for each in seats if each != seat)

    return evolve(promise, parties=others(promise.parties), to=promise.to and others(promise.to))


def size_of(remark: Remark) -> int:
    """The characters that a remark takes up in a record."""
    return len(json.dumps(to_data(remark))) + _RECORD_OVERHEAD


def _digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=8).hexdigest()
