"""The powers that laws grant: who may use one and when, what it costs, and what it does."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Final

from attrs import evolve

from civicgames.core.base.values import replaced
from civicgames.core.decks import without
from civicgames.keepit import agenda
from civicgames.keepit.actions import Action, Discard, UsePower
from civicgames.keepit.agenda import Step
from civicgames.keepit.business import Claim, Enactment, Motion, Question, Window
from civicgames.keepit.events import CostPaid, Fate, Impeached, LawSeized, PowerUsed
from civicgames.keepit.laws.clause_values import Holder, Power
from civicgames.keepit.laws.constitution import grant_of, law_behind
from civicgames.keepit.laws.statutes import entrenched_by, find
from civicgames.keepit.options import Punishment
from civicgames.keepit.play import franchise, hands, justice, lawmaking, make, voting, windows
from civicgames.keepit.scoring import check_end, in_last_place, in_the_lead
from civicgames.keepit.state import NextState, Phase, Position

TAKE_A_CARD: Final = (Power.DECREE, Power.REPEAL, Power.SEIZE)

_OWN_TURN: Final = None
"""No window is open while the President has the floor."""
_ANY_TIME: Final = (_OWN_TURN, Window.TERM_START, Window.MID_TERM, Window.BEFORE_VOTE)
_MOMENTS: Final[dict[Power, tuple[Window | None, ...]]] = {
    Power.DECREE: _ANY_TIME,
    Power.REPEAL: _ANY_TIME,
    Power.SEIZE: _ANY_TIME,
    Power.IMPEACH: _ANY_TIME,
    Power.BLOCK: (Window.BEFORE_VOTE,),
    Power.VOTE_TWICE: (Window.BEFORE_VOTE,),
    Power.VETO: (Window.AFTER_VOTE,),
}


class Obstacle(Enum):
    """What keeps a player from a power that is in force."""

    NOT_NOW = auto()
    NOT_HOLDER = auto()
    SPENT = auto()
    PUNISHED = auto()
    CANNOT_PAY = auto()


def ask_next(state: NextState) -> None:
    """The next player who meets a power's conditions may use one."""
    windows.ask_next(state, Phase.WINDOW, usable)


def usable(position: Position, seat: int) -> list[Action]:
    """The powers that a seat can use now. Whether it has any depends only on public facts."""
    moves: list[Action] = []
    for power in position.constitution.powers:
        if obstacle(position, seat, power) is None:
            moves += [UsePower(seat, power, card) for card in _targets(position, seat, power)]
    return moves


def obstacle(position: Position, seat: int, power: Power) -> Obstacle | None:
    """The first of a power's conditions that a seat does not meet."""
    if position.window not in _MOMENTS[power]:
        return Obstacle.NOT_NOW
    grant = grant_of(position.constitution, power)
    if not _is_holder(position, seat, grant.holder):
        return Obstacle.NOT_HOLDER
    if (seat, power) in position.powers_used and not grant.repeatable:
        return Obstacle.SPENT
    if justice.serving(position, seat, Punishment.NO_ACTIONS):
        return Obstacle.PUNISHED
    cards_needed = grant.cost + 1 if power is Power.DECREE else grant.cost
    return Obstacle.CANNOT_PAY if len(position.hands[seat]) < cards_needed else None


def _is_holder(position: Position, seat: int, holder: Holder) -> bool:
    match holder:
        case Holder.PRESIDENT:
            return seat == position.president
        case Holder.OPPOSITION:
            return seat != position.president
        case Holder.ANYONE:
            return True
        case Holder.NEIGHBOURS:
            return seat in franchise.neighbours(position)
        case Holder.LEADER:
            return seat in in_the_lead(position)
        case Holder.LAST_PLACE:
            return seat in in_last_place(position)


def _targets(position: Position, seat: int, power: Power) -> Sequence[str | None]:
    """The cards that a power can be used on. One that takes no card has the one target `None`."""
    match power:
        case Power.DECREE:
            return position.hands[seat]
        case Power.REPEAL:
            constitution = position.constitution
            return [law.card for law in position.laws if not entrenched_by(law, constitution)]
        case Power.SEIZE:
            return [law.card for law in position.laws if law.owner != seat]
        case Power.IMPEACH:
            return [] if seat == position.president else [None]
        case Power.VOTE_TWICE:
            lost = franchise.disenfranchised(position, lawmaking.the_bill(position))
            return [] if seat in lost else [None]
        case Power.BLOCK | Power.VETO:
            return [None]


def use(state: NextState, action: UsePower) -> None:
    """Announce a power. It takes effect once its cost is paid."""
    seat, power, card = action.seat, action.power, action.card
    grant, law = grant_of(state.constitution, power), law_behind(state.constitution, power.clause)
    if (seat, power) not in state.powers_used:
        state.powers_used += ((seat, power),)
    state.claim = Claim(seat=seat, power=power, card=card, owed=grant.cost)
    state.announce(PowerUsed(seat=seat, power=power, card=card, law=law))
    if power is Power.DECREE and card:
        hands.take(state, seat, card)
    state.schedule(agenda.AFTER_ANNOUNCING_A_POWER)


def ask_for_payment(state: NextState) -> None:
    """The player pays the cost of a power one card at a time."""
    claim = state.claim
    assert claim is not None
    if claim.owed:
        state.ask(Phase.PAYMENT, claim.seat, hands.moves(state, claim.seat, Discard))
        state.come_back_to(Step.PAY_FOR_POWER)


def pay(state: NextState, action: Discard) -> None:
    """Discard a card, unseen."""
    assert state.claim is not None
    hands.take_facedown(state, action)
    state.unseen_discards += (action.card,)
    state.claim = evolve(state.claim, owed=state.claim.owed - 1)
    state.announce(CostPaid(seat=action.seat))


def carry_out(state: NextState) -> None:
    """A power that has been paid for takes effect."""
    claim, state.claim = state.claim, None
    assert claim is not None
    _EFFECTS[claim.power](state, claim)


def _decree(state: NextState, claim: Claim) -> None:
    assert claim.card is not None
    state.last_active_term = state.term
    state.enactment = Enactment(card=claim.card, owner=claim.seat, decreed=True)
    if claim.seat == state.president:
        state.passed_this_term = True
    state.schedule(agenda.AFTER_A_DECREE)


def _repeal(state: NextState, claim: Claim) -> None:
    law = find(claim.card, state.laws)
    lawmaking.discard(state, law.card, Fate.REPEALED)
    lawmaking.amend(state, without(state.laws, law), moved=(law,))
    check_end(state)


def _seize(state: NextState, claim: Claim) -> None:
    law = find(claim.card, state.laws)
    state.announce(LawSeized(seat=claim.seat, card=law.card, owner=law.owner))
    state.laws = replaced(state.laws, state.laws.index(law), evolve(law, owner=claim.seat))
    check_end(state)


def _impeach(state: NextState, claim: Claim) -> None:
    needs = grant_of(state.constitution, Power.IMPEACH).needs
    assert needs is not None
    motion = make.Motion(
        question=Question.IMPEACHMENT,
        mover=claim.seat,
        accused=state.president,
        weights=voting.one_each(state),
        threshold=needs,
        laws=(law_behind(state.constitution, "impeach"),),
    )
    voting.call(state, motion)


def settle_impeachment(state: NextState, motion: Motion, carried: bool) -> None:
    """An impeached President's term ends at once."""
    if carried:
        state.president_removed = True
        state.announce(Impeached(seat=state.president))
        state.skip_to(Step.END_TERM)


def _block(state: NextState, claim: Claim) -> None:
    state.skip_to(Step.PRESIDENT_ACTS)
    lawmaking.discard_bill(state, Fate.BLOCKED)


def _vote_twice(state: NextState, claim: Claim) -> None:
    bill = lawmaking.the_bill(state)
    state.bill = evolve(bill, doubled=(*bill.doubled, claim.seat))


def _veto(state: NextState, claim: Claim) -> None:
    state.skip_to(Step.PRESIDENT_ACTS)
    if override := state.constitution.override:
        voting.call_on_card(state, override)
    else:
        lawmaking.discard_bill(state, Fate.VETOED)


_EFFECTS: Final = {
    Power.DECREE: _decree,
    Power.REPEAL: _repeal,
    Power.SEIZE: _seize,
    Power.IMPEACH: _impeach,
    Power.BLOCK: _block,
    Power.VOTE_TWICE: _vote_twice,
    Power.VETO: _veto,
}
