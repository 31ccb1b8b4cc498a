"""How often each seat has backed other players' laws in the Council."""

from collections.abc import Iterable
from typing import NamedTuple

from civicgames.core.base.cache import cached_fold
from civicgames.ontheboard.events import CouncilVoted, Event, LawSubmitted
from civicgames.ontheboard.view import View


class Favours(NamedTuple):
    """Each seat's votes on laws that others submitted.

    Attributes:
        asked: By seat, how many such votes it has cast.
        granted: By seat, how many of them were yes.
        proposer: The seat that submitted the latest law.
    """

    asked: tuple[int, ...]
    granted: tuple[int, ...]
    proposer: int | None = None


def count_favours(players: int, events: Iterable[Event], so_far: Favours | None = None) -> Favours:
    """Count the votes in these events, adding them to an earlier count if one is given."""
    so_far = so_far or Favours(asked=(0,) * players, granted=(0,) * players)
    asked, granted, proposer = list(so_far.asked), list(so_far.granted), so_far.proposer
    for event in events:
        if type(event) is LawSubmitted:
            proposer = event.seat
        elif type(event) is CouncilVoted:
            for seat, vote in enumerate(event.votes):
                if seat != proposer:
                    asked[seat] += 1
                    granted[seat] += vote == "yes"
    return Favours(tuple(asked), tuple(granted), proposer)


def recalled_favours(view: View) -> Favours:
    """The count for a view with recall. It is cached, so only the new events are read."""
    assert view.recall is not None
    return cached_fold(
        view.pack,
        (Favours, view.players),
        view.recall.history,
        lambda so_far, events: count_favours(view.players, events, so_far),
    )
