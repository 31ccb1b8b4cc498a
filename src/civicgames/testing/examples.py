"""One example of the strategies: a game, where it stops, and perhaps a twin."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from random import Random
from typing import Any

from attrs import evolve, frozen

from civicgames.core.base.chance import pick
from civicgames.core.toolkit.secrets import Secrets
from civicgames.matches.match import Match, already_played
from civicgames.testing.playing import Frame, Script
from civicgames.testing.talking import with_talk
from civicgames.testing.twinning import A_DIVIDED_BALLOT, Twin, rarity, secrets_of, twin_of

_SIZE_OF_SHUFFLE = 30
"""An example's size is counted in moves. A shuffled deal is as hard to read as this many."""
_SIZE_OF_TOP_CARD = 6
"""The size of each of the first three cards on top of a deal. Any more count as 1 each."""

_GROUPINGS: tuple[Callable[[Frame], Hashable], ...] = (
    lambda frame: None,
    lambda frame: frame.state.phase,
    lambda frame: frame.kind,
    lambda frame: (frame.state.phase, bool(frame.entered)),
)


@frozen(eq=False)
class Example:
    """The frames of a game up to where it is stopped.

    Attributes:
        stops: The steps at which the game meets the hints. The last is where it is stopped.
    """

    script: Script
    line: Sequence[Frame]
    stops: Sequence[int]
    twin: Twin | None = None

    @staticmethod
    def stopped(
        script: Script, line: Sequence[Frame], stops: Sequence[int], stop: int
    ) -> "Example":
        """A game cut off at one of its stops."""
        return Example(script, line[: stop + 1], stops[: stops.index(stop) + 1])

    @cached_property
    def actions(self) -> list[Any]:
        """The moves that were made."""
        return [frame.action for frame in self.line[1:]]

    @cached_property
    def match(self) -> Match[Any, Any, Any]:
        """The match that a test is given."""
        moves = ((frame.action, frame.state) for frame in self.line[1:])
        match = already_played(self.script.config.game, self.line[0].state, moves)
        return with_talk(match, self.script.talk) if self.script.talk else match

    def secrets(self, seat: int | None) -> Secrets:
        """What the seat cannot know where the game is stopped."""
        return secrets_of(self.script.config.game, self.line[-1].state, self.actions, seat)

    def at_first_ballot(self, seat: int | None) -> "Example":
        """The game stopped at its first divided secret ballot, which it must have had.

        A ballot stays secret for ever, and is likeliest to slip out as it is counted.
        """

        def at(stop: int) -> Example:
            return Example.stopped(self.script, self.line, self.stops, stop)

        def rarity_at(stop: int) -> int:
            return rarity(at(stop).secrets(seat), self.actions)

        last = len(self.stops) - 1
        return at(self.stops[bisect_left(self.stops, A_DIVIDED_BALLOT, hi=last, key=rarity_at)])

    def twinned(self, seat: int | None, secrets: Secrets, rng: Random) -> "Example | None":
        """The example with a twin that differs in these secrets of the seat, if one does."""
        twin = twin_of(self.match, seat, secrets, rng)
        return evolve(self, twin=twin) if twin else None

    @cached_property
    def rarest_trait(self) -> Hashable:
        """Of the last frame's traits, the one that first appeared latest in the game."""
        firsts = _firsts(self.line)
        return max(self.line[-1].traits, key=firsts.__getitem__)

    @property
    def size(self) -> int:
        """How much there is to read, in moves."""
        return len(self.line) + size_of_deal(self.script)


def size_of_deal(script: Script) -> int:
    """The part of an example's size that is settled before its first move."""
    on_top = _SIZE_OF_TOP_CARD * len(script.top[:3]) + len(script.top[3:])
    return (
        script.config.players
        + on_top
        + len(script.talk)
        + _SIZE_OF_SHUFFLE * (script.shuffle is not None)
    )


def some_stop(line: Sequence[Frame], stops: Sequence[int], rng: Random) -> int:
    """One of the stops. A rare phase or kind of frame is at least as likely as a common one."""
    # A trait that first appears late in a game tends to be one that few games have.
    if rng.random() < 0.4 and (firsts := sorted({*_firsts(line).values()}.intersection(stops))):
        first = pick(firsts[-pick((1, 2, 4), rng) :], rng)
        if first > len(line) / 20:  # What comes at once comes in every game.
            return first
    key = pick(_GROUPINGS, rng)
    groups: dict[Hashable, list[int]] = {}
    for stop in stops:
        groups.setdefault(key(line[stop]), []).append(stop)
    return pick(pick(list(groups.values()), rng), rng)


def _firsts(line: Sequence[Frame]) -> dict[Hashable, int]:
    """The step at which each trait first appears."""
    firsts: dict[Hashable, int] = {}
    for step, frame in enumerate(line):
        for trait in frame.traits:
            firsts.setdefault(trait, step)
    return firsts
