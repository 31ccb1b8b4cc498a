"""The fifth game with the `Encoded` members: a game outside the package that adapters take."""

from civicgames import core
from tests.docs.town_meeting import *  # noqa: F403
from tests.docs.town_meeting import Move, Vote


def all_actions(players, rules, pack, seat):
    moves = [Move(seat, project) for project in pack.ids("projects")]
    return (*moves, *(Vote(seat, choice) for choice in core.Choice))


def features(view):
    projects, seats = view.pack.ids("projects"), range(view.players)
    moved = _padded(view.moved, view.players)
    return {
        "seat": [float(seat == view.seat) for seat in seats],
        "to_act": [float(seat in view.to_act) for seat in seats],
        "hand": [float(project in view.hand) for project in projects],
        "moved": [float(project == each) for each in moved for project in projects],
        "own_vote": [float(choice == view.own_vote) for choice in core.Choice],
    }


def max_moves(players, rules, pack):
    return players * (1 + players)


def _padded(items, length):
    return [*items, *[None] * (length - len(items))]
