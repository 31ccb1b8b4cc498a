"""The rulebook's "Trick taking rounds"."""

from collections.abc import Mapping

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.values import replaced
from civicgames.core.cards import Colour
from civicgames.core.decks import draw, without
from civicgames.core.turns import EVERY_SEAT, Every, clockwise, list_actions, out_of_turn
from civicgames.deckmocracy.actions import Action, Play, Plays
from civicgames.deckmocracy.cards import Concept
from civicgames.deckmocracy.refusals import not_in_hand
from civicgames.deckmocracy.state import Round, State, make_round, make_state


def to_act(state: State) -> tuple[int, ...]:
    """The seat whose turn it is, until the last card is played."""
    return state.waiting


def legal_actions(state: State, seat: int | Every | None = EVERY_SEAT) -> tuple[Action, ...]:
    """Any card in the hand: nobody has to follow suit."""
    return list_actions(_hand, state, seat, state.round.table.players, state.waiting)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`."""
    return None if _from_hand(state, action) else _refusal(state, action)


def apply(state: State, action: Action) -> State:
    """Play a card, clockwise. Once everyone has played one, the trick is settled."""
    play = _from_hand(state, action)
    if play is None:
        raise IllegalAction(_refusal(state, action))
    trick, seats = (*state.trick, play), state.round.seats
    if len(trick) < len(seats):
        return make_state(round=state.round, trick=trick, waiting=(seats[len(trick)],))
    return begin(_settle_trick(state.round, trick))


def begin(round: Round) -> State:
    """The starting player leads, unless the last hand card has been played."""
    leader = round.seats[0]
    return make_state(round=round, trick=(), waiting=(leader,) if round.hands[leader] else ())


def winning_play(trick: Plays, trump: Colour, concepts: Mapping[str, Concept]) -> Play:
    """The highest trump or, if none was played, the highest card of the suit that was led."""
    winning, best = trick[0], concepts[trick[0].card]
    for play in trick[1:]:
        card = concepts[play.card]
        higher_in_same_suit = card.suit is best.suit and card.value > best.value
        first_trump = card.suit is trump and best.suit is not trump
        if higher_in_same_suit or first_trump:
            winning, best = play, card
    return winning


def _settle_trick(round: Round, trick: Plays) -> Round:
    """The winner collects the cards, is first to draw one, and starts the next round."""
    table, hands = round.table, list(round.hands)
    winner = winning_play(trick, table.trump, table.lookups.concepts).seat
    side, seats = table.sides[winner], clockwise(winner, table.players)
    for play in trick:
        hands[play.seat] = without(hands[play.seat], play)
    drawn, draw_pile = draw(round.draw_pile, table.players)
    for place, card in enumerate(drawn):
        seat = seats[place]
        hands[seat] += (table.lookups.plays[seat][card],)
    return make_round(
        table=table,
        seats=seats,
        hands=tuple(hands),
        draw_pile=draw_pile,
        tricks=(*round.tricks, trick),
        won=replaced(round.won, side, round.won[side] + trick),
    )


def _hand(state: State, seat: int) -> Plays:
    return state.round.hands[seat]


def _from_hand(state: State, action: Action) -> Play | None:
    """The card that the action names, if the seat whose turn it is holds it."""
    if type(action) is Play and action.seat in state.waiting and isinstance(action.card, str):
        for play in state.round.hands[action.seat]:
            if play.card == action.card:
                return play
    return None


def _refusal(state: State, action: Action) -> Refusal:
    refusal = out_of_turn(action, Play, state.round.table.players, state.waiting)
    return refusal or not_in_hand(action.card, state.setup.pack)
