"""Values that play needs again and again, each worked out once and then cached."""

from collections.abc import Callable
from typing import Final, ParamSpec

from civicgames.core import votes
from civicgames.core.base.cache import cached, cached_per_owner
from civicgames.core.base.values import FrozenMap
from civicgames.core.decks import Cards
from civicgames.core.sealed import Sealed
from civicgames.core.turns import clockwise
from civicgames.core.votes import Choice
from civicgames.keepit.actions import Accuse, Action, Elect, Vote
from civicgames.keepit.cards import Pack
from civicgames.keepit.laws.constitution import Constitution
from civicgames.keepit.laws.meanings import Meaning, amended_by, meaning_of
from civicgames.keepit.state import Moves, SealedMove

Fields = ParamSpec("Fields")

tally: Final = cached(votes.tally, size=2048)


@cached_per_owner
def meanings(pack: Pack) -> FrozenMap[str, tuple[Meaning, ...]]:
    """What each card of a pack means, by its id and then by reading."""
    return FrozenMap(
        (law.id, tuple(meaning_of(law.id, each, law.contradicts) for each in law.settings))
        for law in pack.laws
    )


@cached_per_owner(size=256)
def constitution(pack: Pack, faceup: tuple[tuple[str, int], ...]) -> Constitution:
    """The constitution that these cards make, each under the given reading."""
    by_card = meanings(pack)
    return amended_by([by_card[card][reading] for card, reading in faceup])


@cached(size=8192)
def move(kind: Callable[Fields, Action], *fields: Fields.args, **named: Fields.kwargs) -> Action:
    """The move of this kind with these fields, as in `move(Flip, seat, card)`."""
    return kind(*fields, **named)


@cached
def ways_to_vote(players: int, abstaining: bool) -> tuple[Moves, ...]:
    """By seat, a vote for, a vote against and, if it is allowed, an abstention."""
    choices = [choice for choice in Choice if abstaining or choice is not Choice.ABSTAIN]
    return tuple(tuple(Vote(seat, choice) for choice in choices) for seat in range(players))


@cached
def ways_to_elect(players: int) -> tuple[Moves, ...]:
    """By seat, a vote for each player, and an abstention."""
    seats = range(players)
    return tuple(tuple(Elect(seat, candidate) for candidate in (*seats, None)) for seat in seats)


@cached(size=2048)
def ways_to_accuse(seat: int, players: int, laws: Cards) -> Moves:
    """An accusation against each other player, under each of these laws."""
    others = [other for other in range(players) if other != seat]
    return tuple(Accuse(seat, other, law) for other in others for law in laws)


@cached(size=2048)
def ballot_box(weights: tuple[int, ...], first: int) -> Sealed[SealedMove]:
    """An empty box that waits for the seats whose vote has any weight, clockwise from `first`."""
    voters = [seat for seat in clockwise(first, len(weights)) if weights[seat]]
    return Sealed.among(voters, len(weights))
