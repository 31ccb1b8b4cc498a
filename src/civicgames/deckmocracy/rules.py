"""The rulebook's "Trick taking rounds"."""

from collections.abc import Mapping

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.values import replaced
from civicgames.core.cards import Colour
from civicgames.core.decks import Cards
from civicgames.core.turns import EVERY_SEAT, Every, list_actions, next_seat, out_of_turn
from civicgames.deckmocracy.actions import Action, Play
from civicgames.deckmocracy.cards import Concept
from civicgames.deckmocracy.derived import card_played, cards_drawn, concepts_by_id, plays
from civicgames.deckmocracy.events import CardPlayed, Event, TrumpDrawn
from civicgames.deckmocracy.pile import Hands, draw_cards, holder
from civicgames.deckmocracy.refusals import not_in_hand
from civicgames.deckmocracy.state import State, make_state, trick_won


def to_act(state: State) -> tuple[int, ...]:
    """The seat whose turn it is, until the last card is played."""
    return state.waiting


def legal_actions(state: State, seat: int | Every | None = EVERY_SEAT) -> tuple[Action, ...]:
    """Any card in the hand: nobody has to follow suit."""
    return list_actions(plays, state, seat, state.setup.players, state.waiting)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`."""
    return None if _is_legal(state, action) else _refusal(state, action)


def apply(state: State, action: Action) -> State:
    """Play a card, clockwise. Once everyone has played one, the trick is settled."""
    if not _is_legal(state, action):
        raise IllegalAction(_refusal(state, action))
    seat, players = action.seat, state.setup.players
    hand = [*state.hands[seat]]
    card = hand.pop(hand.index(action.card))
    hands, trick = replaced(state.hands, seat, tuple(hand)), state.trick + (card,)
    played = card_played[seat](card)
    if len(trick) == players:
        return _settle_trick(state, hands, trick, played)
    return make_state(
        setup=state.setup,
        layout=state.layout,
        hands=hands,
        draw_pile=state.draw_pile,
        leader=state.leader,
        trick=trick,
        tricks=state.tricks,
        won=state.won,
        waiting=(next_seat(seat, players),),
        events=(played,),
    )


def winning_card(trick: Cards, trump: Colour, concepts: Mapping[str, Concept]) -> str:
    """The highest trump or, if none was played, the highest card of the suit that was led."""
    best = concepts[trick[0]]
    for played in trick[1:]:
        card = concepts[played]
        higher_in_same_suit = card.suit is best.suit and card.value > best.value
        first_trump = card.suit is trump and best.suit is not trump
        if higher_in_same_suit or first_trump:
            best = card
    return best.id


def _settle_trick(state: State, hands: Hands, trick: Cards, played: CardPlayed) -> State:
    """The winner collects the cards, is first to draw, and leads while there are cards in hand."""
    setup, layout, pile = state.setup, state.layout, state.draw_pile
    card = winning_card(trick, layout.trump, concepts_by_id(setup.pack))
    winner = next_seat(state.leader, setup.players, trick.index(card))
    side = layout.sides[winner]
    taken = trick_won(seat=winner, card=card, leader=state.leader, cards=trick)
    events: tuple[Event, ...] = (played, taken)
    if pile:
        hands, pile = draw_cards(hands, pile, winner)
        events += (cards_drawn(winner),)
        if not pile and (seat := holder(hands, layout.trump_card)) is not None:
            events += (TrumpDrawn(seat=seat, card=layout.trump_card),)
    return make_state(
        setup=setup,
        layout=layout,
        hands=hands,
        draw_pile=pile,
        leader=winner,
        trick=(),
        tricks=state.tricks + (taken,),
        won=replaced(state.won, side, state.won[side] + trick),
        waiting=(winner,) if hands[winner] else (),
        events=events,
    )


def _is_legal(state: State, action: Action) -> bool:
    """Whether it is the seat's turn, and the seat holds the card."""
    return (
        type(action) is Play
        and action.seat in state.waiting
        and isinstance(action.card, str)
        and action.card in state.hands[action.seat]
    )


def _refusal(state: State, action: Action) -> Refusal:
    refusal = out_of_turn(action, Play, state.setup.players, state.waiting)
    return refusal or not_in_hand(action.card, state.setup.pack)
