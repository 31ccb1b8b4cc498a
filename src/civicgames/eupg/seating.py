"""Who plays which party. The parties are numbered from 0, clockwise from the first player."""

from attrs import frozen

from civicgames.core.base.values import Value
from civicgames.core.decks import Cards, unseen
from civicgames.core.turns import clockwise, next_seat
from civicgames.eupg.cards import Pack
from civicgames.eupg.events import PartiesDrawn


@frozen(kw_only=True, repr=False)
class Team(Value):
    """The players of one party, and the cards that it starts with.

    Attributes:
        seats: Its members, in ascending order.
        seats_after: Every seat, clockwise from the next party.
    """

    number: int
    party: str
    seats: tuple[int, ...]
    seats_after: tuple[int, ...]
    amendments: Cards
    opinions: Cards


@frozen(kw_only=True, repr=False)
class Seating(Value):
    """What the drawing of the parties settles for the whole game.

    Attributes:
        drawn: The first player, each seat's party, and the party that is left out, if any.
        teams: The teams, by number.
        team_of: Each seat's team.
    """

    drawn: PartiesDrawn
    teams: tuple[Team, ...]
    team_of: tuple[Team, ...]


def seat_parties(pack: Pack, parties: Cards, first: int) -> Seating:
    """Form the teams from each seat's party, and give each team its cards."""
    players = len(parties)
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
            amendments=tuple([card.id for card in pack.amendments if card.party == party]),
            opinions=tuple([card.id for card in pack.opinions if card.party == party]),
        )
    absent = next(iter(unseen(pack.ids("parties"), order)), None)
    return Seating(
        drawn=PartiesDrawn(first=first, parties=parties, absent=absent),
        teams=tuple(teams.values()),
        team_of=tuple(teams[party] for party in parties),
    )
