"""The rulebook's "Gameplay: Terms"."""

from typing import Final

from civicgames.core.decks import Cards, unseen
from civicgames.core.reuse import made, news
from civicgames.core.values import replaced
from civicgames.keepit import hands, justice, lawmaking, powers, steps, variant, voting
from civicgames.keepit.actions import Action, EndTerm, Flip, Present, Redraw
from civicgames.keepit.business import Bill, Deed, Ending, Motion, Question
from civicgames.keepit.constitution import BASE, law_behind
from civicgames.keepit.events import (
    ActionAllowed,
    CardPresented,
    HandDiscarded,
    TermEnded,
    TermSkipped,
)
from civicgames.keepit.options import PLAYERS, Punishment
from civicgames.keepit.scoring import QUIET_ROUNDS, clear_table, end
from civicgames.keepit.state import Phase, Position

DEBATE_MINUTES: Final = 3

_PRESENT, _FLIP, _REDRAW, _TERM = Deed.PRESENT, Deed.FLIP, Deed.REDRAW, Phase.TERM
_REDRAWS = tuple(Redraw(seat) for seat in range(PLAYERS[-1]))
_ENDS = tuple(EndTerm(seat) for seat in range(PLAYERS[-1]))
_term_ended = news(TermEnded)
_card_presented = news(CardPresented)
_hand_discarded = news(HandDiscarded)


def begin(game: Position) -> None:
    """Any draws, then the variant's hand-ins, then a window for powers."""
    seat, rules, options = game.president, game.constitution, game.table.rules
    if game.sanctions and (sanction := justice.serving(game, seat, Punishment.NO_ACTIONS)):
        game.removed = True
        game.tell(TermSkipped(seat=seat, law=sanction.law))
        game.skip_to(steps.END_TERM)
        return
    if rules.powers:
        game.then(steps.OPENING_WINDOW)
    if options.refill:
        variant.refill(game)
    if rules.draw_each_term and not game.ending:
        hands.draw(game, seat, rules.draw_each_term, rules.source("draw_each_term"))
    if options.variant and not game.ending:
        variant.ask_for_cards(game)


def act(game: Position) -> None:
    """Up to two different actions, in any order, and any powers. With none left, the term ends."""
    seat, rules, options, taken = game.president, game.constitution, game.table.rules, game.taken
    moves: list[Action] = []
    if len(taken) < rules.actions:
        pieces, spent = game.table.pieces, () if rules.repeats else taken
        if _PRESENT not in spent:
            for card in filter(None, game.handed) if options.variant else game.hands[seat]:
                moves.append(pieces.presents[seat][card])
        if _FLIP not in spent:
            for card in game.flippable if rules.flip_own else _not_own(game):
                moves.append(pieces.flips[seat][card])
        if _REDRAW not in spent:
            moves.append(_REDRAWS[seat])
    must_go_on = options.must_act and bool(moves) and len(taken) < BASE.actions
    if rules.powers:
        moves += powers.usable(game, seat)
    if moves:
        if not must_go_on:
            moves.append(_ENDS[seat])
        game.ask(_TERM, seat, tuple(moves), steps.ACT)


def _not_own(game: Position) -> Cards:
    own = [law.card for law in game.laws if law.owner == game.president]
    return tuple(unseen(game.flippable, own))


def _take(game: Position, deed: Deed) -> None:
    """Count an action, and say which law allows it if the base rules would not."""
    if len(game.taken) >= BASE.actions:
        _allowed_by(game, "actions")
    if deed in game.taken:
        _allowed_by(game, "repeats")
    game.taken += (deed,)


def _allowed_by(game: Position, clause: str) -> None:
    game.tell(made(ActionAllowed, seat=game.president, law=law_behind(game.constitution, clause)))


def present(game: Position, action: Present) -> None:
    """Put a card before the table."""
    seat, card = action.seat, action.card
    _take(game, _PRESENT)
    if game.table.rules.variant:
        owner = game.handed.index(card)
        game.handed = replaced(game.handed, owner, None)
    else:
        owner = seat
        hands.take(game, seat, card)
    game.active = game.term
    game.tell_and_record(_card_presented(seat, card, owner))
    lawmaking.consider(game, made(Bill, card, owner))


def flip(game: Position, action: Flip) -> None:
    """Turn a law over, or put that to a vote if a law says so. A lost vote spends the action."""
    _take(game, _FLIP)
    if needs := game.constitution.flip_vote:
        motion = Motion(
            question=Question.FLIP,
            mover=action.seat,
            card=action.card,
            weights=voting.one_each(game),
            threshold=needs,
            laws=(law_behind(game.constitution, "flip_vote"),),
        )
        voting.call(game, motion)
    else:
        lawmaking.turn_over(game, action.card)


def settle_flip(game: Position, motion: Motion, carried: bool) -> None:
    """Flip a law if the table agreed."""
    if carried:
        lawmaking.turn_over(game, motion.card)


def redraw(game: Position, action: Redraw) -> None:
    """Discard the hand, which may be empty, and draw a new one."""
    seat, rules = action.seat, game.constitution
    _take(game, _REDRAW)
    game.tell_and_record(_hand_discarded(seat, len(game.hands[seat])))
    game.buried += game.hands[seat]
    game.hands = replaced(game.hands, seat, ())
    law = None if rules.redraw == BASE.redraw else rules.source("redraw")
    hands.draw(game, seat, rules.redraw, law)


def give_up(game: Position, action: EndTerm) -> None:
    """The President does no more."""
    game.skip_to(steps.END_TERM)


def finish(game: Position) -> None:
    """End the term. Unless that makes a stalemate, players may accuse under any table law."""
    rules = game.constitution
    if game.bill or game.table.rules.variant:
        clear_table(game)
    cut_short = rules.actions <= len(game.taken) < BASE.actions and not game.removed
    law = rules.source("actions") if cut_short else None
    game.events += _term_ended(game.president, law)
    if game.sanctions:
        justice.release(game)
    if game.term - game.active >= QUIET_ROUNDS * game.table.players:
        end(game, Ending.STALEMATE)
    elif rules.table_laws:
        justice.hear_accusations(game)
