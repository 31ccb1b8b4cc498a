"""Moves and views as numbers, for the adapters."""

from collections.abc import Sequence

from civicgames.core.features import joined, many_hot, one_hot, scaled, seat_features
from civicgames.core.pictures.parts import Colour
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.actions import Action, Play
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.options import Rules
from civicgames.deckmocracy.state import HAND_SIZE
from civicgames.deckmocracy.view import View


def all_actions(players: int, rules: Rules, pack: Pack, seat: int) -> tuple[Action, ...]:
    """A play of each concept, in the pack's order."""
    return tuple(Play(seat, card) for card in pack.ids("concepts"))


def max_moves(players: int, rules: Rules, pack: Pack) -> int:
    """Every card is played once."""
    return len(pack.concepts)


def features(view: View) -> dict[str, list[float]]:
    """The view as named lists. Rows are by seat or by side, and columns in the pack's order."""
    concepts, objectives = view.pack.ids("concepts"), view.pack.ids("objectives")
    seats, sides, last = range(view.players), range(len(view.cards_won)), view.last_trick

    def by_seat(leader: int, cards: Sequence[str]) -> list[float]:
        played = dict(zip(clockwise(leader, view.players), cards, strict=False))
        return joined(one_hot(played.get(seat), concepts) for seat in seats)

    won: list[list[str]] = [[] for _ in sides]
    for trick in view.recall.tricks if view.recall else ():
        won[view.sides[trick.seat]] += trick.cards
    revealed = view.revealed_objectives or [()] * len(sides)
    return seat_features(view) | {
        "hand": many_hot(view.hand, concepts),
        "hand_sizes": scaled(view.hand_sizes, HAND_SIZE),
        "trump": one_hot(view.trump, Colour),
        "trump_card": one_hot(view.trump_card, concepts),
        "trump_holder": one_hot(view.trump_holder, seats),
        "draw_pile": scaled([view.draw_pile], len(concepts)),
        "leader": one_hot(view.leader, seats),
        "trick": by_seat(view.leader, view.trick),
        "last_trick": by_seat(last.leader, last.cards) if last else by_seat(0, ()),
        "cards_won": scaled(view.cards_won, len(concepts)),
        "recalled_won": joined(many_hot(cards, concepts) for cards in won),
        "secret_objectives": many_hot(view.secret_objectives, objectives),
        "open_objectives": many_hot(view.open_objectives, objectives),
        "progress": many_hot([card for each in view.progress for card in each.won], concepts),
        "revealed_objectives": joined(many_hot(cards, objectives) for cards in revealed),
    }
