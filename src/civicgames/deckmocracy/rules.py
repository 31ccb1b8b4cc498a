"""The rulebook's "Trick taking rounds"."""

from collections.abc import Mapping

from civicgames.core.decks import without
from civicgames.core.errors import IllegalAction, Refusal
from civicgames.core.pictures.parts import Colour
from civicgames.core.text import quoted
from civicgames.core.turns import EVERY_SEAT, Every, list_actions, out_of_turn
from civicgames.deckmocracy.actions import Action, Play
from civicgames.deckmocracy.cards import Concept
from civicgames.deckmocracy.state import Plays, State, make_state


def to_act(state: State) -> tuple[int, ...]:
    """The seat whose turn it is, until the last card is played."""
    return (state.turn,) if state.hands[state.turn] else ()


def legal_actions(state: State, seat: int | Every | None = EVERY_SEAT) -> tuple[Action, ...]:
    """Any card in the hand: nobody has to follow suit."""
    if seat is state.turn:
        return state.hands[state.turn]
    return list_actions(legal_actions, state, seat, state.table.players, to_act(state))


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`."""
    return None if _held(state, action) else _refusal(state, action)


def apply(state: State, action: Action) -> State:
    """Play a card. The last card of a trick settles it."""
    for play in state.hands[state.turn]:
        if play is action:  # As it usually is, and comparing by value is slower.
            break
    else:
        if (held := _held(state, action)) is None:
            raise IllegalAction(_refusal(state, action))
        play = held
    table, trick = state.table, state.trick + (play,)  # noqa: RUF005 (unpacking is slower)
    if len(trick) == table.players:
        return _settle_trick(state, trick)
    following = (state.turn + 1) % table.players
    return make_state(table, state.hands, trick, following, state.tricks, state.won)


def winning_play(trick: Plays, trump: Colour, concepts: Mapping[str, Concept]) -> Play:
    """The highest trump or, if there is none, the highest card of the suit that was led."""
    winning = trick[0]
    best = concepts[winning.card]
    for play in trick:
        rival = concepts[play.card]
        if rival.value > best.value if rival.suit is best.suit else rival.suit is trump:
            winning, best = play, rival
    return winning


def _held(state: State, action: Action) -> Play | None:
    """The play in the hand that equals this action. Only that goes into a state."""
    if type(action) is Play and action.seat == state.turn and isinstance(action.card, str):
        for play in state.hands[state.turn]:
            if play.card == action.card:
                return play
    return None


def _refusal(state: State, action: Action) -> Refusal:
    return out_of_turn(action, Play, state.table.players, to_act(state)) or Refusal(
        "not-in-hand", f"You can only play a card that you hold, not {quoted(action.card)}."
    )


def _settle_trick(state: State, trick: Plays) -> State:
    """The winner collects the cards, draws first, and leads the next trick."""
    table, players = state.table, len(trick)
    winner = winning_play(trick, table.trump, table.pieces.concepts).seat
    won, hands = [*state.won], [*state.hands]
    won[winner % table.sides] += trick

    top = len(state.tricks) * players
    if top < len(table.pile):
        for play in trick:
            seat = play.seat
            a, b, c = hands[seat]
            new = table.pieces.plays[seat][table.pile[top + (seat - winner) % players]]
            hands[seat] = (b, c, new) if play is a else (a, c, new) if play is b else (a, b, new)
    else:
        for play in trick:
            hands[play.seat] = without(hands[play.seat], play)
    return make_state(table, tuple(hands), (), winner, (*state.tricks, trick), tuple(won))
