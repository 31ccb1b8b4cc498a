"""The rulebook's "Gameplay: Terms"."""

from typing import Final

from civicgames.keepit import scoring
from civicgames.keepit.actions import Action, EndTerm, Flip, Present, Redraw
from civicgames.keepit.business import Deed, Ending, Motion, Question, Window
from civicgames.keepit.events import ActionAllowed, TermSkipped
from civicgames.keepit.laws.constitution import BASE, law_behind
from civicgames.keepit.laws.lawbook import find
from civicgames.keepit.options import Punishment
from civicgames.keepit.play import hands, justice, lawmaking, make, powers, variant, voting, windows
from civicgames.keepit.state import Draft, Phase

DEBATE_MINUTES: Final = 3


def begin(draft: Draft) -> None:
    """Any draws, then the variant's hand-ins. A President who may take no actions is skipped."""
    seat, constitution, rules = draft.president, draft.constitution, draft.setup.rules
    if sanction := justice.serving(draft, seat, Punishment.NO_ACTIONS):
        draft.president_removed = True
        draft.tell(TermSkipped(seat=seat, law=sanction.law))
        draft.skip_to("end-term")
        return
    if rules.refill:
        variant.refill(draft)
    if constitution.draw_each_term and not draft.ending:
        hands.draw(draft, seat, constitution.draw_each_term, constitution.source("draw_each_term"))
    if rules.variant and not draft.ending:
        variant.ask_for_cards(draft)


def act(draft: Draft) -> None:
    """The President may take an action, use a power or end the term. With neither left, it ends."""
    seat = draft.president
    actions = _actions_left(draft)
    moves = actions + powers.usable(draft, seat)
    if not moves:
        return
    must_go_on = draft.setup.rules.must_act and actions and len(draft.actions_taken) < BASE.actions
    if not must_go_on:
        moves.append(draft.stock.end_term[seat])
    draft.ask(Phase.TERM, seat, tuple(moves))
    draft.then("act")


def _actions_left(draft: Draft) -> list[Action]:
    """Up to two different actions, in any order: present a card, flip a law, redraw."""
    seat, constitution, stock = draft.president, draft.constitution, draft.stock
    if len(draft.actions_taken) >= constitution.actions:
        return []
    spent = () if constitution.repeats else draft.actions_taken
    actions: list[Action] = []
    if Deed.PRESENT not in spent:
        cards = filter(None, draft.handed_in) if draft.setup.rules.variant else draft.hands[seat]
        for card in cards:
            actions.append(stock.present[seat][card])
    if Deed.FLIP not in spent:
        for card in draft.flippable:
            if constitution.flip_own or find(card, draft.laws).owner != seat:
                actions.append(stock.flip[seat][card])
    if Deed.REDRAW not in spent:
        actions.append(stock.redraw[seat])
    return actions


def _spend(draft: Draft, deed: Deed) -> None:
    """Count an action, and say which law allows it if the base rules would not."""
    seat, constitution = draft.president, draft.constitution
    if len(draft.actions_taken) >= BASE.actions:
        draft.tell(ActionAllowed(seat=seat, law=law_behind(constitution, "actions")))
    if deed in draft.actions_taken:
        draft.tell(ActionAllowed(seat=seat, law=law_behind(constitution, "repeats")))
    draft.actions_taken += (deed,)


def _then_let_others_act(draft: Draft) -> None:
    """Under `powers_any_time`, a window follows each flip and redraw."""
    if draft.setup.rules.powers_any_time:
        draft.then("window-mid-term")


def present(draft: Draft, action: Present) -> None:
    """Put a card before the table."""
    seat, card = action.seat, action.card
    _spend(draft, Deed.PRESENT)
    if draft.setup.rules.variant:
        owner = variant.take_handed_in(draft, card)
    else:
        owner = seat
        hands.take(draft, seat, card)
    presented = make.CardPresented(seat=seat, card=card, owner=owner)
    draft.tell(presented)
    draft.note(presented)
    draft.last_active_term = draft.term
    lawmaking.consider(draft, make.Bill(card=card, owner=owner))


def flip(draft: Draft, action: Flip) -> None:
    """Turn a law over, or put that to a vote if a law says so. A lost vote spends the action."""
    _spend(draft, Deed.FLIP)
    _then_let_others_act(draft)
    if needs := draft.constitution.flip_vote:
        motion = make.Motion(
            question=Question.FLIP,
            mover=action.seat,
            card=action.card,
            weights=voting.one_each(draft),
            threshold=needs,
            laws=(law_behind(draft.constitution, "flip_vote"),),
        )
        voting.call(draft, motion)
    else:
        lawmaking.turn_over(draft, action.card)


def settle_flip(draft: Draft, motion: Motion, carried: bool) -> None:
    """Flip a law if the table agreed."""
    if carried:
        lawmaking.turn_over(draft, motion.card)


def redraw(draft: Draft, action: Redraw) -> None:
    """Discard the hand, which may be empty, and draw a new one."""
    count = draft.constitution.redraw
    law = None if count == BASE.redraw else draft.constitution.source("redraw")
    _spend(draft, Deed.REDRAW)
    _then_let_others_act(draft)
    hands.discard_all(draft, action.seat)
    hands.draw(draft, action.seat, count, law)


def do_no_more(draft: Draft, action: EndTerm) -> None:
    """The President chooses to end the term."""
    draft.skip_to("end-term")


def end(draft: Draft) -> None:
    """End the term. Unless that makes a stalemate, any accusations follow."""
    constitution = draft.constitution
    scoring.clear_table(draft)
    cut_short = len(draft.actions_taken) == constitution.actions < BASE.actions
    law = constitution.source("actions") if cut_short and not draft.president_removed else None
    draft.tell(make.TermEnded(seat=draft.president, law=law))
    justice.release(draft)
    if draft.term - draft.last_active_term >= scoring.QUIET_ROUNDS * draft.setup.players:
        scoring.end_game(draft, Ending.STALEMATE)
    else:
        windows.hear_accusations(draft, Window.TERM_END)
