"""Moves and views as numbers, for the adapters."""

from heapq import nlargest

from civicgames.core.base.cache import cached, cached_per_owner
from civicgames.core.cards import Colour
from civicgames.core.decks import Cards
from civicgames.core.toolkit.features import (
    VERSION,
    Axis,
    Counts,
    Notebook,
    Row,
    Rows,
    as_lists,
    numbered,
    rows_behind,
    scaled,
)
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.actions import Action, Play
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.events import TrickWon
from civicgames.deckmocracy.options import Rules
from civicgames.deckmocracy.pile import HAND_SIZE
from civicgames.deckmocracy.scoring import COMPLETION_BONUS
from civicgames.deckmocracy.view import View

_COLOURS = Axis(Colour)


def all_actions(players: int, rules: Rules, pack: Pack, seat: int) -> tuple[Action, ...]:
    """A play of each concept, in the pack's order."""
    return tuple(Play(seat, card) for card in pack.ids("concepts"))


def max_moves(players: int, rules: Rules, pack: Pack) -> int:
    """Every card is played once."""
    return len(pack.concepts)


def score_bounds(players: int, rules: Rules, pack: Pack) -> tuple[int, int]:
    """At most, a side has the pack's largest objectives and completes them all."""
    worth = [len(objective.concepts) + COMPLETION_BONUS for objective in pack.objectives]
    return 0, sum(nlargest(rules.secret_objectives + rules.open_objectives, worth))


def features(view: View, *, version: int = VERSION) -> dict[str, list[float]]:
    """The view as named lists. Rows are by seat or by side, and columns in the pack's order.

    Recall gives who played each card and when, and whose tricks each seat's cards went to.
    `version` pins the layout.
    """
    return as_lists(_rows, view, version)


@cached_per_owner
def _axes(pack: Pack) -> tuple[Axis, Axis]:
    """The pack's concepts and objectives."""
    return Axis(pack.ids("concepts")), Axis(pack.ids("objectives"))


@rows_behind(features)
def _rows(view: View, notebook: Notebook) -> Rows:
    players, sides, seats = view.players, len(view.cards_won), numbered(view.players)
    concepts, objectives = _axes(view.pack)
    deck, last, revealed = len(view.pack.concepts), view.last_trick, view.revealed_objectives
    past = notebook.notes(_Tricks, view, view.recall.tricks if view.recall else ())
    return {
        "seat": seats.one_hot(view.seat),
        "to_act": seats.cached_many_hot(view.to_act),
        "hand": concepts.many_hot(view.hand),
        "hand_sizes": scaled(view.hand_sizes, HAND_SIZE),
        "trump": _COLOURS.one_hot(view.trump),
        "trump_card": concepts.one_hot(view.trump_card),
        "trump_holder": seats.one_hot(view.trump_holder),
        "draw_pile": scaled((view.draw_pile,), deck),
        "leader": seats.one_hot(view.leader),
        "trick": _trick(view.leader, view.trick, concepts, players),
        "last_trick": _trick(last.leader, last.cards, concepts, players)
        if last
        else concepts.blank(players),
        "cards_won": scaled(view.cards_won, deck),
        "recalled_won": past.won,
        "secret_objectives": objectives.cached_many_hot(view.secret_objectives),
        "open_objectives": objectives.cached_many_hot(view.open_objectives),
        "progress": concepts.many_hot([card for each in view.progress for card in each.won]),
        "revealed_objectives": objectives.table(revealed) if revealed else objectives.blank(sides),
        "played_by": past.played_by,
        "played_at": past.played_at,
        "gave": past.gave.row,
    }


@cached(size=16)
def _trick(leader: int, cards: Cards, concepts: Axis, players: int) -> Row:
    """By seat, the card that it played."""
    return concepts.grid(players, zip(clockwise(leader, players), cards, strict=False))


class _Tricks:
    """The cards that each side has won, and how each finished trick was played."""

    def __init__(self, view: View) -> None:
        self._concepts, self._sides = _axes(view.pack)[0], view.sides
        self._played, self._deck = 0, len(view.pack.concepts)
        self.won = self._concepts.grid(len(view.cards_won))
        self.played_by = self._concepts.grid(view.players)
        self.played_at = self._concepts.grid(1)
        self.gave = Counts(view.players)

    def read(self, trick: TrickWon) -> None:
        deck, side = self._deck, self._sides[trick.seat]
        for seat, card in zip(clockwise(trick.leader, len(self._sides)), trick.cards, strict=True):
            place = self._concepts.places[card]
            self._played += 1
            self.won[side * deck + place] = self.played_by[seat * deck + place] = 1.0
            self.played_at[place] = self._played / deck
            self.gave.add(seat, trick.seat)
