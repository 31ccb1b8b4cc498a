"""Who plays which party. The parties are numbered from 0, clockwise from the first player."""

from attrs import frozen

from civicgames.core.base.cache import cached
from civicgames.core.base.values import Value
from civicgames.core.decks import Cards, unseen
from civicgames.core.perpack import PerPack
from civicgames.core.sealed import Sealed
from civicgames.core.turns import clockwise, next_seat
from civicgames.eupg.cards import Pack
from civicgames.eupg.connections import Connections
from civicgames.eupg.events import PartiesDrawn, PartyPassed, SelectionSealed
from civicgames.eupg.options import Rules, votes_missing
from civicgames.eupg.placements import Placement


@frozen(kw_only=True, repr=False)
class Team(Value):
    """The players of one party, and the cards that it starts with.

    Attributes:
        seats: Its members, in ascending order.
        seats_after: Every seat, clockwise from the next party.
        sealed: The event of its selecting, as `passed` is of its passing.
    """

    number: int
    party: str
    seats: tuple[int, ...]
    seats_after: tuple[int, ...]
    amendments: Cards
    opinions: Cards
    sealed: SelectionSealed
    passed: PartyPassed


@frozen(kw_only=True, repr=False)
class Seating(Value):
    """What the draw settles for a whole game.

    Attributes:
        seats: Every seat, clockwise from the first player.
        team_of: Each seat's team.
        missing: How many more parties must support an amendment, by its number of supporters.
        unselected: The box of selections while it is empty.
    """

    drawn: PartiesDrawn
    seats: tuple[int, ...]
    teams: tuple[Team, ...]
    team_of: tuple[Team, ...]
    missing: tuple[int, ...]
    unselected: Sealed[Placement]
    connections: Connections


class Seatings(PerPack[Pack]):
    """Games that drew alike share one seating."""

    __slots__ = ("seating",)

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.seating = cached(self._seating, size=256)

    def _seating(self, rules: Rules, parties: Cards, first: int) -> Seating:
        players, connections = len(parties), Connections.of(self.pack)
        seats = clockwise(first, players)
        order = list(dict.fromkeys(parties[seat] for seat in seats))
        teams: dict[str, Team] = {}
        for number, party in enumerate(order):
            members = tuple(seat for seat in range(players) if parties[seat] == party)
            onwards = clockwise(min(members, key=seats.index), players)
            next_party = order[next_seat(number, len(order))]
            following = next(seat for seat in onwards if parties[seat] == next_party)
            teams[party] = Team(
                number=number,
                party=party,
                seats=members,
                seats_after=clockwise(following, players),
                amendments=connections.amendments[party],
                opinions=connections.opinions[party],
                sealed=SelectionSealed(party=party, seats=members),
                passed=PartyPassed(party=party, seats=members),
            )
        absent = next(iter(unseen(self.pack.ids("parties"), order)), None)
        counts = range(len(teams) + 1)
        return Seating(
            drawn=PartiesDrawn(first=first, parties=parties, absent=absent),
            seats=seats,
            teams=tuple(teams.values()),
            team_of=tuple(teams[party] for party in parties),
            missing=tuple(votes_missing(rules, len(teams), supporters) for supporters in counts),
            unselected=Sealed.among(range(len(teams)), len(teams)),
            connections=connections,
        )
