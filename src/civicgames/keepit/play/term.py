"""The rulebook's "Gameplay: Terms": how a term begins, the President's actions, and its end."""

from typing import Final

from civicgames.keepit import agenda, derived, lawbook, scoring
from civicgames.keepit.actions import Action, EndTerm, Flip, Present, Redraw
from civicgames.keepit.agenda import Step
from civicgames.keepit.business import Deed, Ending, Motion, Question
from civicgames.keepit.events import ActionAllowed, TermSkipped
from civicgames.keepit.laws.constitution import BASE, law_behind
from civicgames.keepit.laws.statutes import Statute, entrenched_by
from civicgames.keepit.options import Punishment
from civicgames.keepit.play import hands, justice, lawmaking, make, powers, variant, voting
from civicgames.keepit.state import NextState, Phase

DEBATE_MINUTES: Final = 3


def skip_if_punished(state: NextState) -> None:
    """A President who is being punished with no actions loses the whole term."""
    if sanction := justice.serving(state, state.president, Punishment.NO_ACTIONS):
        state.president_removed = True
        state.announce(TermSkipped(seat=state.president, law=sanction.law))
        state.skip_to(Step.END_TERM)


def draw_for_term(state: NextState) -> None:
    """The President draws as the term begins only if a law says so."""
    if count := state.constitution.draw_each_term:
        hands.draw(state, state.president, count, state.constitution.source("draw_each_term"))


def ask_president(state: NextState) -> None:
    """The President may take an action, use a power or end the term. With neither left, it ends."""
    seat = state.president
    actions = _actions_left(state)
    moves = actions + powers.usable(state, seat)
    if not moves:
        return
    must_go_on = state.setup.rules.must_act and actions and len(state.actions_taken) < BASE.actions
    if not must_go_on:
        moves.append(derived.move(EndTerm, seat))
    state.ask(Phase.TERM, seat, tuple(moves))
    state.come_back_to(Step.PRESIDENT_ACTS)


def _actions_left(state: NextState) -> list[Action]:
    """Up to two different actions, in any order: present a card, flip a law, redraw."""
    seat, constitution = state.president, state.constitution
    if len(state.actions_taken) >= constitution.actions:
        return []
    spent = () if constitution.repeats else state.actions_taken
    actions: list[Action] = []
    if Deed.PRESENT not in spent:
        cards = filter(None, state.handed_in) if state.setup.rules.variant else state.hands[seat]
        for card in cards:
            actions.append(derived.move(Present, seat, card))
    if Deed.FLIP not in spent:
        for law in state.laws:
            if _may_flip(state, law):
                actions.append(derived.move(Flip, seat, law.card))
    if Deed.REDRAW not in spent:
        actions.append(derived.move(Redraw, seat))
    return actions


def _may_flip(state: NextState, law: Statute) -> bool:
    """An entrenched law stays faceup, and a law that a faceup one contradicts stays facedown."""
    if not state.constitution.flip_own and law.owner == state.president:
        return False
    if law.faceup:
        return not entrenched_by(law, state.constitution)
    return not lawbook.rivals(state.setup.pack, law, state.laws)


def _spend(state: NextState, deed: Deed) -> None:
    """Count an action, and say which law allows it if the base rules would not."""
    seat, constitution = state.president, state.constitution
    if len(state.actions_taken) >= BASE.actions:
        state.announce(ActionAllowed(seat=seat, law=law_behind(constitution, "actions")))
    if deed in state.actions_taken:
        state.announce(ActionAllowed(seat=seat, law=law_behind(constitution, "repeats")))
    state.actions_taken += (deed,)


def present(state: NextState, action: Present) -> None:
    """Put a card before the table."""
    seat, card = action.seat, action.card
    _spend(state, Deed.PRESENT)
    if state.setup.rules.variant:
        owner = variant.take_handed_in(state, card)
    else:
        owner = seat
        hands.take(state, seat, card)
    presented = make.CardPresented(seat=seat, card=card, owner=owner)
    state.announce(presented)
    state.record(presented)
    state.last_active_term = state.term
    state.bill = make.Bill(card=card, owner=owner)
    state.schedule(agenda.AFTER_PRESENTING)


def flip(state: NextState, action: Flip) -> None:
    """Turn a law over, or put that to a vote if a law says so. A lost vote spends the action."""
    _spend(state, Deed.FLIP)
    if needs := state.constitution.flip_vote:
        motion = make.Motion(
            question=Question.FLIP,
            mover=action.seat,
            card=action.card,
            weights=voting.one_each(state),
            threshold=needs,
            laws=(law_behind(state.constitution, "flip_vote"),),
        )
        voting.call(state, motion)
    else:
        lawmaking.turn_over(state, action.card)
        state.schedule(agenda.AFTER_A_FLIP)


def settle_flip(state: NextState, motion: Motion, carried: bool) -> None:
    """Flip a law if the table agreed."""
    if carried:
        lawmaking.turn_over(state, motion.card)
    state.schedule(agenda.AFTER_A_FLIP)


def redraw(state: NextState, action: Redraw) -> None:
    """Discard the hand, which may be empty, in order to draw a new one."""
    _spend(state, Deed.REDRAW)
    hands.discard_all(state, action.seat)
    state.schedule(agenda.AFTER_DISCARDING_THE_HAND)


def draw_new_hand(state: NextState) -> None:
    """The President draws three cards, or as many as a law says."""
    count = state.constitution.redraw
    law = None if count == BASE.redraw else state.constitution.source("redraw")
    hands.draw(state, state.president, count, law)


def finish(state: NextState, action: EndTerm) -> None:
    """The President chooses to do no more in this term."""
    state.skip_to(Step.END_TERM)


def end(state: NextState) -> None:
    """End the term. After too many terms with no card presented or drawn, the game ends too."""
    constitution = state.constitution
    scoring.clear_table(state)
    cut_short = len(state.actions_taken) == constitution.actions < BASE.actions
    law = constitution.source("actions") if cut_short and not state.president_removed else None
    state.announce(make.TermEnded(seat=state.president, law=law))
    justice.release(state)
    if state.term - state.last_active_term >= scoring.QUIET_ROUNDS * state.setup.players:
        scoring.end_game(state, Ending.STALEMATE)
