"""Table laws: accusations and punishments."""

from attrs import evolve

from civicgames.core.decks import Cards, without
from civicgames.keepit.actions import Accuse
from civicgames.keepit.business import Influence, Motion, Question, Sanction, Window
from civicgames.keepit.events import Disqualified, Punished, PunishmentEnded
from civicgames.keepit.options import Punishment, penalty_for
from civicgames.keepit.play import make, voting, windows
from civicgames.keepit.state import Draft, Moves, Phase, Position


def ask_next(draft: Draft) -> None:
    """The next player may accuse one other, under any faceup table law."""
    windows.ask_next(draft, Phase.ACCUSATIONS, _accusations)


def _accusations(position: Position, seat: int) -> Moves:
    return _ways_to_accuse(seat, position.setup.players, position.constitution.table_laws)


@make.reused
def _ways_to_accuse(seat: int, players: int, laws: Cards) -> Moves:
    others = [other for other in range(players) if other != seat]
    return tuple(Accuse(seat, other, law) for other in others for law in laws)


def accuse(draft: Draft, action: Accuse) -> None:
    """The remaining players decide. With two players there are none, so the accused does."""
    players = draft.setup.players
    excluded = (action.seat, action.accused) if players > 2 else (action.seat,)
    motion = make.Motion(
        question=Question.ACCUSATION,
        mover=action.seat,
        accused=action.accused,
        card=action.card,
        weights=tuple([0 if seat in excluded else 1 for seat in range(players)]),
    )
    voting.call(draft, motion)


def settle_accusation(draft: Draft, motion: Motion, carried: bool) -> None:
    """Punish a player who is found to have broken the law."""
    assert motion.accused is not None
    assert motion.card is not None
    if carried and draft.window is Window.DEBATE:
        _disqualify(draft, motion.accused, motion.card)
    elif carried:
        _punish(draft, motion.accused, motion.card)


def _disqualify(draft: Draft, seat: int, law: str) -> None:
    """Whoever is found guilty in a debate cannot vote on its card. That is all their punishment."""
    bill = draft.bill
    assert bill is not None
    if all(each.seat != seat for each in bill.disqualified):
        lost = Influence(seat=seat, times=0, law=law, punished=True)
        draft.bill = evolve(bill, disqualified=(*bill.disqualified, lost))
    draft.tell(Disqualified(seat=seat, card=bill.card, law=law))


def _punish(draft: Draft, seat: int, law: str) -> None:
    """A forfeit is only announced. Any other punishment lasts a round, and a repeat starts anew."""
    penalty = penalty_for(law, draft.setup.rules)
    punishment, forfeit = penalty.punishment, penalty.forfeit
    terms = 0 if punishment is Punishment.FORFEIT else draft.setup.players
    if terms:
        if earlier := serving(draft, seat, punishment):
            draft.sanctions = without(draft.sanctions, earlier)
        until = draft.term + terms
        draft.sanctions += (Sanction(seat=seat, punishment=punishment, law=law, until=until),)
    draft.tell(Punished(seat=seat, law=law, punishment=punishment, terms=terms, forfeit=forfeit))


def serving(position: Position, seat: int, punishment: Punishment) -> Sanction | None:
    """The punishment of this kind that a seat is under, if any."""
    for sanction in position.sanctions:
        if sanction.seat == seat and sanction.punishment is punishment:
            return sanction
    return None


def release(draft: Draft) -> None:
    """Lift the punishments that end with this term."""
    for sanction in draft.sanctions:
        if sanction.until <= draft.term:
            draft.sanctions = without(draft.sanctions, sanction)
            draft.tell(PunishmentEnded(seat=sanction.seat, punishment=sanction.punishment))
