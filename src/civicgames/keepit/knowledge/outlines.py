"""The part of a state that one seat's memory fixes, and filling in the rest from another deal."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Final, NamedTuple

from civicgames.core.base.log import Log
from civicgames.core.base.speed import freeze
from civicgames.core.base.values import replaced
from civicgames.core.decks import Cards, deal_hands, draw, without
from civicgames.core.setup import Setup
from civicgames.keepit.actions import Discard, HandIn, PlayPoint, UsePower
from civicgames.keepit.cards import HAND_SIZE, Pack
from civicgames.keepit.events import CardPresented, CardsDrawn, HandDiscarded, VoteCounted
from civicgames.keepit.knowledge.ballots import votes_behind
from civicgames.keepit.laws.clause_values import Ballot, Power
from civicgames.keepit.options import Rules
from civicgames.keepit.play import make
from civicgames.keepit.recall import Entry, Facedown, HandShown, SecretVotes, TotalsSeen
from civicgames.keepit.state import State, copy_for_move

_NO_SETUP: Final[Any] = None
_ABOUT_SECRETS: Final = frozenset(
    {CardPresented, CardsDrawn, HandDiscarded, HandShown, Facedown, SecretVotes, UsePower}
)


class Outline(NamedTuple):
    """A game that waits for an open move.

    Attributes:
        state: Only what the viewer knows of it counts. It has no setup, so it keeps no pack alive.
        ballots: The weights of the votes in each secret ballot so far.
    """

    state: State
    ballots: tuple[tuple[int, ...], ...]


def outline_of(start: State, later: Sequence[State], earlier: Outline | None) -> Outline:
    """The outline once a game has gone through some later states. `earlier` is that of `start`."""
    counts = [it for state in later for it in state.events if type(it) is VoteCounted]
    ballots = [it.motion.weights for it in counts if it.motion.ballot is Ballot.SECRET]
    draft = copy_for_move(later[-1] if later else start)
    draft.setup = _NO_SETUP
    return Outline(freeze(draft, State), (*(earlier.ballots if earlier else ()), *ballots))


def filled_in(
    outline: Outline,
    setup: Setup[Rules, Pack],
    viewer: int | None,
    cards: Iterator[str],
    move: Any,
    rng: Random,
) -> State:
    """The outline's state under another deal. It lists only `move`, which is to be made next.

    `cards` are those that left the hands unseen by the viewer, in order.
    """
    state = copy_for_move(outline.state)
    hidden = _Hidden(setup, viewer, cards, iter(outline.ballots), rng)
    terms = []
    for term in state.history:
        terms.append(hidden.follow(term))
        hidden.discard_hand_ins()
    state.history, state.recent = Log.of(terms), hidden.follow(state.recent)
    if not any(state.handed_in):
        hidden.discard_hand_ins()
    state.setup, state.deck, state.hands = setup, hidden.deck, tuple(hidden.hands)
    state.handed_in, state.point_cards = hidden.handed_in, tuple(hidden.point_cards)
    state.unseen_discards, state.moves = hidden.discards, ((move,),) * setup.players
    return freeze(state, State)


class _Hidden:
    """Where the cards of a deal lie, as they are followed through a history."""

    def __init__(
        self,
        setup: Setup[Rules, Pack],
        viewer: int | None,
        cards: Iterator[str],
        ballots: Iterator[tuple[int, ...]],
        rng: Random,
    ) -> None:
        self._viewer, self._cards, self._ballots, self._rng = viewer, cards, ballots, rng
        hands, self.deck = deal_hands(setup.deal["laws"], setup.players, HAND_SIZE)
        self.hands = list(hands)
        self.handed_in: tuple[str | None, ...] = (None,) * setup.players
        self.point_cards: list[Cards] = [()] * setup.players
        self.discards: Cards = ()

    def follow(self, term: tuple[Entry, ...]) -> tuple[Entry, ...]:
        """Move the cards as a term did, and give its entries as they read under this deal."""
        return tuple([self._follow(it) if type(it) in _ABOUT_SECRETS else it for it in term])

    def discard_hand_ins(self) -> None:
        """Discard the handed-in cards that are left, as the end of a term does."""
        self.discards += tuple(filter(None, self.handed_in))
        self.handed_in = (None,) * len(self.hands)

    def _follow(self, entry: Entry) -> Entry:
        match entry:
            case CardPresented() if self.handed_in[entry.owner] == entry.card:
                self.handed_in = replaced(self.handed_in, entry.owner, None)
            case CardPresented() | UsePower(power=Power.DECREE):
                self._take(entry.seat, entry.card)
            case CardsDrawn():
                drawn, self.deck = draw(self.deck, entry.count)
                self.hands[entry.seat] += drawn
            case HandShown():
                return make.HandShown(
                    seat=entry.seat, cards=self.hands[entry.seat], open=entry.open
                )
            case HandDiscarded():
                self.discards += self.hands[entry.seat]
                self.hands[entry.seat] = ()
            case Facedown():
                return self._facedown(entry)
            case SecretVotes():
                viewer = self._viewer
                seen = TotalsSeen(entry.tally, None if viewer is None else entry.votes[viewer])
                votes = votes_behind(seen, next(self._ballots), viewer, self._rng)
                return SecretVotes(votes, entry.tally)
        return entry

    def _facedown(self, entry: Facedown) -> Facedown:
        move = entry.move
        if entry.witnesses is not None and self._viewer not in entry.witnesses:
            move = type(move)(move.seat, next(self._cards))
        self._take(move.seat, move.card)
        match move:
            case Discard():
                self.discards += (move.card,)
            case HandIn():
                self.handed_in = replaced(self.handed_in, move.seat, move.card)
            case PlayPoint():
                self.point_cards[move.seat] += (move.card,)
        return Facedown(move, entry.witnesses)

    def _take(self, seat: int, card: Any) -> None:
        self.hands[seat] = without(self.hands[seat], card)
