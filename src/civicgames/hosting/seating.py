"""Who sits at a table, and what talk the host allows there."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from attrs import frozen

from civicgames.core.base.checked import Checked
from civicgames.core.base.errors import SetupError
from civicgames.core.base.phrases import player
from civicgames.core.base.strict import structure
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Value
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.match import Match
from civicgames.storage.migrations import seating_as_saved

META_KEYS: Final = ("names", "bots", "talk", "progress")
"""The keys that a table uses in its record's `meta`."""


@frozen
class Player(Checked):
    """A person or, with `bot`, a computer.

    Attributes:
        name: What the table calls this player.
        bot: `"random"`, `"heuristic"`, `"search"`, `"negotiator"`, or a key of the host's `bots`.
    """

    name: str
    bot: str | None = None

    def check(self) -> None:
        if not self.name.strip():
            raise SetupError("A player needs a name.")


@frozen
class AllowedTalk(Checked):
    """Whether players may type words of their own, and whether they may whisper."""

    free_text: bool = True
    whispers: bool = True


@frozen
class Seating(Value):
    """The players of one game.

    Attributes:
        parties: For each seat, the seats that may make its moves.
    """

    players: tuple[Player, ...]
    parties: tuple[tuple[int, ...], ...]

    @staticmethod
    def of(match: Match[Any, Any, Any], players: Sequence[Player]) -> "Seating":
        """The players in the seats of a match."""
        view, members = match.view(None), Toolkit.of(match.game).party_members
        seats = range(match.state.setup.players)
        if len(players) != len(seats):
            raise SetupError(f"This game has {len(seats)} seats, so give as many players.")
        return Seating(tuple(players), tuple(tuple(members(view, seat)) for seat in seats))

    @property
    def names(self) -> tuple[str, ...]:
        """Each seat's name."""
        return tuple(each.name for each in self.players)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that have a person."""
        return tuple(seat for seat, each in enumerate(self.players) if each.bot is None)

    @property
    def playing_computers(self) -> tuple[int, ...]:
        """The computers that move. One in a person's party leaves its moves to that person."""
        people = set(self.people)
        return tuple(seat for seat, party in enumerate(self.parties) if people.isdisjoint(party))


def check_players(players: object) -> tuple[Player, ...]:
    """The players as a tuple, or `SetupError`."""
    if not isinstance(players, Sequence) or not all(isinstance(it, Player) for it in players):
        raise SetupError(f"Give a list with a Player for each seat, not {quoted(players)}.")
    return tuple(players)


def check_hosts_meta(meta: Mapping[str, Any]) -> None:
    """Refuse a host's data under a key that the table would overwrite."""
    if taken := [key for key in META_KEYS if key in meta]:
        raise SetupError(f"A table keeps its own {taken[0]!r} in meta. Choose another key.")


def hosts_meta(match: Match[Any, Any, Any]) -> dict[str, Any]:
    """What a match's `meta` holds besides a table's own data."""
    meta = seating_as_saved(match.meta, match.state.setup.players)
    return {key: value for key, value in meta.items() if key not in META_KEYS}


def seating_meta(players: Sequence[Player], talk: AllowedTalk) -> dict[str, Any]:
    """The players and the allowed talk, as a record's `meta` holds them."""
    return {
        "names": [each.name for each in players],
        "bots": [each.bot for each in players],
        "talk": {"free_text": talk.free_text, "whispers": talk.whispers},
    }


def saved_players(match: Match[Any, Any, Any]) -> tuple[Player, ...] | None:
    """The players that a match's `meta` tells of; `None` if it does not say who the people are."""
    seats = range(match.state.setup.players)
    meta = seating_as_saved(match.meta, len(seats))
    if "bots" not in meta:
        return None
    bots = structure(meta["bots"], tuple[str | None, ...], "meta.bots")
    names = structure(meta.get("names", [*map(player, seats)]), tuple[str, ...], "meta.names")
    if not len(bots) == len(names) == len(seats):
        raise SetupError(f"meta.names and meta.bots need an item for each of {len(seats)} seats.")
    return tuple(map(Player, names, bots))


def saved_talk(match: Match[Any, Any, Any]) -> AllowedTalk:
    """The talk that a match's `meta` allows."""
    allowed: AllowedTalk = structure(match.meta.get("talk", {}), AllowedTalk, "meta.talk")
    return allowed
