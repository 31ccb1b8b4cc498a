"""Table laws: accusations and punishments."""

from attrs import evolve

from civicgames.core.decks import without
from civicgames.keepit import derived
from civicgames.keepit.actions import Accuse
from civicgames.keepit.business import Influence, Motion, Question, Sanction, Window
from civicgames.keepit.events import Disqualified, Punished, PunishmentEnded
from civicgames.keepit.options import Punishment, penalty_for
from civicgames.keepit.play import make, voting, windows
from civicgames.keepit.state import Moves, NextState, Phase, Position


def ask_next(state: NextState) -> None:
    """The next player may accuse one other, under any faceup table law."""
    windows.ask_next(state, Phase.ACCUSATIONS, _accusations)


def _accusations(position: Position, seat: int) -> Moves:
    return derived.ways_to_accuse(seat, position.setup.players, position.constitution.table_laws)


def accuse(state: NextState, action: Accuse) -> None:
    """The remaining players decide. With two players there are none, so the accused does."""
    players = state.setup.players
    excluded = (action.seat, action.accused) if players > 2 else (action.seat,)
    motion = make.Motion(
        question=Question.ACCUSATION,
        mover=action.seat,
        accused=action.accused,
        card=action.card,
        weights=tuple([0 if seat in excluded else 1 for seat in range(players)]),
    )
    voting.call(state, motion)


def settle_accusation(state: NextState, motion: Motion, carried: bool) -> None:
    """Punish a player who is found to have broken the law."""
    assert motion.accused is not None
    assert motion.card is not None
    if carried and state.window is Window.DEBATE:
        _disqualify(state, motion.accused, motion.card)
    elif carried:
        _punish(state, motion.accused, motion.card)


def _disqualify(state: NextState, seat: int, law: str) -> None:
    """Whoever is found guilty in a debate cannot vote on its card. That is all their punishment."""
    bill = state.bill
    assert bill is not None
    if all(each.seat != seat for each in bill.disqualified):
        lost = Influence(seat=seat, times=0, law=law, punished=True)
        state.bill = evolve(bill, disqualified=(*bill.disqualified, lost))
    state.announce(Disqualified(seat=seat, card=bill.card, law=law))


def _punish(state: NextState, seat: int, law: str) -> None:
    """A forfeit is only announced. Any other punishment lasts a round, and a repeat starts anew."""
    penalty = penalty_for(law, state.setup.rules)
    punishment, forfeit = penalty.punishment, penalty.forfeit
    terms = 0 if punishment is Punishment.FORFEIT else state.setup.players
    if terms:
        if earlier := serving(state, seat, punishment):
            state.sanctions = without(state.sanctions, earlier)
        until = state.term + terms
        state.sanctions += (Sanction(seat=seat, punishment=punishment, law=law, until=until),)
    state.announce(
        Punished(seat=seat, law=law, punishment=punishment, terms=terms, forfeit=forfeit)
    )


def serving(position: Position, seat: int, punishment: Punishment) -> Sanction | None:
    """The punishment of this kind that a seat is under, if any."""
    for sanction in position.sanctions:
        if sanction.seat == seat and sanction.punishment is punishment:
            return sanction
    return None


def release(state: NextState) -> None:
    """Lift the punishments that end with this term."""
    for sanction in state.sanctions:
        if sanction.until <= state.term:
            state.sanctions = without(state.sanctions, sanction)
            state.announce(PunishmentEnded(seat=sanction.seat, punishment=sanction.punishment))
