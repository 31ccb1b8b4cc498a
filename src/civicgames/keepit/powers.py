"""The powers that laws grant: who may use one and when, what it costs, and what it does."""

from collections.abc import Callable, Collection, Sequence
from typing import Final

from attrs import frozen

from civicgames.core.quick import maker
from civicgames.core.reuse import made, news, remembered
from civicgames.core.values import replaced
from civicgames.keepit import franchise, hands, lawmaking, steps, voting
from civicgames.keepit.actions import Action, Discard, UsePower
from civicgames.keepit.business import Claim, Enactment, Motion, Question, Window, changed_bill
from civicgames.keepit.constitution import Grant, Holder, Power, law_behind
from civicgames.keepit.events import CostPaid, Fate, Impeached, LawSeized, PowerUsed
from civicgames.keepit.justice import serving
from civicgames.keepit.options import Punishment
from civicgames.keepit.polls import poll
from civicgames.keepit.scoring import check_end, in_last_place, in_the_lead
from civicgames.keepit.state import Phase, Position
from civicgames.keepit.statutes import Statute, entrenched_by, place_of

_DECREE, _NO_ACTIONS, _PAYMENT = Power.DECREE, Punishment.NO_ACTIONS, Phase.PAYMENT
_use_power, _law_seized = remembered(UsePower), news(LawSeized)
_claim, _power_used, _cost_paid = maker(Claim), maker(PowerUsed), news(CostPaid)

Targets = Sequence[str | None]
"""The cards that a power can be used on. A power that takes no card has the one target `None`."""


def usable(game: Position, seat: int) -> list[Action]:
    """The powers that a seat can use now. Whether it has any depends only on public facts."""
    moves: list[Action] = []
    for power in game.constitution.powers:
        if obstacle(game, seat, power) is None:
            for card in KINDS[power].targets(game, seat):
                moves.append(_use_power(seat, power, card))
    return moves


def obstacle(game: Position, seat: int, power: Power) -> str | None:
    """The refusal code for what keeps a seat from a power that is in force, if anything does."""
    if game.window not in KINDS[power].moments:
        return "not-now"
    grant = grant_of(game, power)
    if not _HOLDS[grant.holder](game, seat):
        return "not-holder"
    if (seat, power) in game.used:
        return "power-spent"
    if game.sanctions and serving(game, seat, _NO_ACTIONS):
        return "punished"
    if len(game.hands[seat]) < grant.cost + (power is _DECREE):
        return "cannot-pay"
    return None


def grant_of(game: Position, power: Power) -> Grant:
    """The terms of a power that is in force."""
    grant: Grant = getattr(game.constitution, _CLAUSES[power])
    return grant


_HOLDS: Final[dict[Holder, Callable[[Position, int], bool]]] = {
    Holder.ANYONE: lambda game, seat: True,
    Holder.PRESIDENT: lambda game, seat: seat == game.president,
    Holder.OPPOSITION: lambda game, seat: seat != game.president,
    Holder.NEIGHBOURS: lambda game, seat: abs(seat - game.president) in (1, game.table.players - 1),
    Holder.LEADER: lambda game, seat: seat in in_the_lead(game),
    Holder.LAST_PLACE: lambda game, seat: seat in in_last_place(game),
}


def use(game: Position, action: UsePower) -> None:
    """Announce a power. It takes effect once its cost is paid."""
    seat, power, card = action.seat, action.power, action.card
    game.used += ((seat, power),)
    game.claim = _claim(seat, power, card, grant_of(game, power).cost)
    law = law_behind(game.constitution, _CLAUSES[power])
    game.tell(_power_used(seat=seat, power=power, card=card, law=law))
    if power is _DECREE and card:
        hands.take(game, seat, card)
    game.then(steps.PAYMENT)


def collect(game: Position) -> None:
    """Ask for the next card of the cost or, when none is owed, carry the power out."""
    claim = game.claim
    assert claim is not None
    if claim.owed:
        game.ask(_PAYMENT, claim.seat, hands.moves(game, claim.seat, Discard), steps.PAYMENT)
    else:
        game.claim = None
        KINDS[claim.power].effect(game, claim)


def pay(game: Position, action: Discard) -> None:
    """Discard a card, unseen."""
    claim = game.claim
    assert claim is not None
    hands.take_facedown(game, action)
    game.buried += (action.card,)
    game.claim = _claim(claim.seat, claim.power, claim.card, claim.owed - 1)
    game.events += _cost_paid(action.seat)


def _decree(game: Position, claim: Claim) -> None:
    assert claim.card is not None
    game.active = game.term
    lawmaking.pass_card(game, Enactment(claim.card, claim.seat, decreed=True))


def _repeal(game: Position, claim: Claim) -> None:
    place = place_of(claim.card, game.laws)
    law = game.laws[place]
    lawmaking.discard(game, law.card, Fate.REPEALED)
    lawmaking.amend(game, game.laws[:place] + game.laws[place + 1 :], (law,))
    check_end(game)


def _seize(game: Position, claim: Claim) -> None:
    place = place_of(claim.card, game.laws)
    law = game.laws[place]
    game.events += _law_seized(claim.seat, law.card, law.owner)
    game.laws = replaced(
        game.laws, place, made(Statute, law.card, claim.seat, law.reading, law.faceup)
    )
    check_end(game)


def _impeach(game: Position, claim: Claim) -> None:
    needs = grant_of(game, Power.IMPEACH).needs
    assert needs is not None
    motion = Motion(
        question=Question.IMPEACHMENT,
        mover=claim.seat,
        accused=game.president,
        weights=voting.one_each(game),
        threshold=needs,
        laws=(law_behind(game.constitution, "impeach"),),
    )
    voting.call(game, poll(motion))


def settle_impeachment(game: Position, motion: Motion, carried: bool) -> None:
    """An impeached President's term ends at once."""
    if carried:
        game.removed = True
        game.tell(Impeached(seat=game.president))
        game.skip_to(steps.END_TERM)


def _block(game: Position, claim: Claim) -> None:
    game.skip_to(steps.ACT)
    lawmaking.discard_bill(game, Fate.BLOCKED)


def _vote_twice(game: Position, claim: Claim) -> None:
    bill = lawmaking.the_bill(game)
    game.bill = changed_bill(bill, doubled=(*bill.doubled, claim.seat))


def _veto(game: Position, claim: Claim) -> None:
    game.skip_to(steps.ACT)
    if override := game.constitution.override:
        voting.call_under_laws(game, lawmaking.the_bill(game), override)
    else:
        lawmaking.discard_bill(game, Fate.VETOED)


def _own_cards(game: Position, seat: int) -> Targets:
    return game.hands[seat]


def _unentrenched_laws(game: Position, seat: int) -> Targets:
    return [law.card for law in game.laws if not entrenched_by(law, game.constitution)]


def _others_laws(game: Position, seat: int) -> Targets:
    return [law.card for law in game.laws if law.owner != seat]


def _unless_president(game: Position, seat: int) -> Targets:
    return () if seat == game.president else (None,)


def _if_voting(game: Position, seat: int) -> Targets:
    return () if seat in franchise.disenfranchised(game, lawmaking.the_bill(game)) else (None,)


def _always(game: Position, seat: int) -> Targets:
    return (None,)


@frozen
class Kind:
    """A power's `moments`, where `None` is the President's own turn; its targets; its effect."""

    moments: Collection[Window | None]
    targets: Callable[[Position, int], Targets]
    effect: Callable[[Position, Claim], None]


_ANY_TIME = {None, Window.TERM_START, Window.BEFORE_VOTE}
_CLAUSES = {power: power.clause for power in Power}

KINDS: Final = {
    Power.DECREE: Kind(_ANY_TIME, _own_cards, _decree),
    Power.REPEAL: Kind(_ANY_TIME, _unentrenched_laws, _repeal),
    Power.SEIZE: Kind(_ANY_TIME, _others_laws, _seize),
    Power.IMPEACH: Kind(_ANY_TIME, _unless_president, _impeach),
    Power.BLOCK: Kind({Window.BEFORE_VOTE}, _always, _block),
    Power.VOTE_TWICE: Kind({Window.BEFORE_VOTE}, _if_voting, _vote_twice),
    Power.VETO: Kind({Window.AFTER_VOTE}, _always, _veto),
}
TAKE_A_CARD: Final = (Power.DECREE, Power.REPEAL, Power.SEIZE)
