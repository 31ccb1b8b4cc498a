"""The rulebook's "Gameplay: Terms"."""

from typing import Final

from civicgames.core.decks import Cards, unseen
from civicgames.core.reuse import made, news, remembered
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
from civicgames.keepit.polls import poll
from civicgames.keepit.scoring import QUIET_ROUNDS, clear_table, end
from civicgames.keepit.state import Phase, Position
from civicgames.keepit.succession import find_successor

DEBATE_MINUTES: Final = 3

_PRESENT, _FLIP, _REDRAW, _TERM = Deed.PRESENT, Deed.FLIP, Deed.REDRAW, Phase.TERM
_NO_ACTIONS = Punishment.NO_ACTIONS
_REDRAWS = tuple(Redraw(seat) for seat in range(PLAYERS[-1]))
_ENDS = tuple(EndTerm(seat) for seat in range(PLAYERS[-1]))
_TERM_ENDED = tuple((TermEnded(seat=seat, law=None),) for seat in range(PLAYERS[-1]))
_hand_discarded = news(HandDiscarded)


def begin(game: Position) -> None:
    """Any draws, then the variant's hand-ins, then a window for powers."""
    seat, rules, options = game.president, game.constitution, game.table.rules
    if game.sanctions and (sanction := justice.serving(game, seat, _NO_ACTIONS)):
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
            presents = pieces.presents[seat]
            for card in filter(None, game.handed) if options.variant else game.hands[seat]:
                moves.append(presents[card])
        if game.flippable and _FLIP not in spent:
            flips = pieces.flips[seat]
            for card in game.flippable if rules.flip_own else _not_own(game):
                moves.append(flips[card])
        if _REDRAW not in spent:
            moves.append(_REDRAWS[seat])
    must_go_on = options.must_act and bool(moves) and len(taken) < BASE.actions
    if rules.powers:
        moves += powers.usable(game, seat)
    if moves:
        if not must_go_on:
            moves.append(_ENDS[seat])
        # This is `game.ask`, spelt out for the commonest question of all.
        game.phase, game.waiting = _TERM, (seat,)
        game.moves, game.agenda = (tuple(moves),) * game.table.players, (steps.ACT, game.agenda)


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
    bill, presented = _presentation(seat, card, owner)
    game.active = game.term
    game.events += presented
    game.recent += presented
    lawmaking.consider(game, bill)


@remembered
def _presentation(seat: int, card: str, owner: int) -> tuple[Bill, tuple[CardPresented]]:
    return Bill(card, owner), (CardPresented(seat=seat, card=card, owner=owner),)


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
        voting.call(game, poll(motion))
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
    discarded = _hand_discarded(seat, len(game.hands[seat]))
    game.events += discarded
    game.recent += discarded
    game.buried += game.hands[seat]
    game.hands = replaced(game.hands, seat, ())
    law = None if rules.redraw == BASE.redraw else rules.source("redraw")
    hands.draw(game, seat, rules.redraw, law)


def give_up(game: Position, action: EndTerm) -> None:
    """The President does no more."""
    game.skip_to(steps.END_TERM)


def finish(game: Position) -> None:
    """End the term. Unless that makes a stalemate, any accusations follow, then the next term."""
    rules = game.constitution
    if game.bill or game.table.rules.variant:
        clear_table(game)
    if rules.actions < BASE.actions and len(game.taken) == rules.actions and not game.removed:
        game.tell(made(TermEnded, seat=game.president, law=rules.source("actions")))
    else:
        game.events += _TERM_ENDED[game.president]
    if game.sanctions:
        justice.release(game)
    if game.term - game.active >= QUIET_ROUNDS * game.table.players:
        end(game, Ending.STALEMATE)
    elif rules.table_laws:
        game.then(steps.SUCCESSION)
        justice.hear_accusations(game)
    else:
        find_successor(game)
