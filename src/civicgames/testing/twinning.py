"""Twins: matches, reached by legal play, that differ only in what one seat cannot know."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

import attrs
from attrs import evolve, frozen

from civicgames.core.base.chance import pick, shuffled
from civicgames.core.deal import Deal
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit, required
from civicgames.core.toolkit.secrets import Secrets
from civicgames.matches.match import AnyMatch, Match
from civicgames.matches.reading import remarks_by_step
from civicgames.testing.clauses import Broken
from civicgames.testing.guesses import reseated
from civicgames.testing.talking import with_other_whispers

_TRIES = 4
A_DIVIDED_BALLOT = 2
"""The highest `rarity`."""


@frozen(eq=False)
class Twin:
    """A match that `seat` cannot tell from another, and the secrets that were changed for it."""

    match: AnyMatch
    seat: int | None
    changed: Secrets

    @property
    def size(self) -> int:
        """How many things may differ."""
        groups = [self.changed.moves, *self.changed.swapped]
        return sum(map(len, groups)) + sum(len(items) for _, items in self.changed.shuffled)


def secrets_of(game: Game, state: Any, actions: Sequence[Any], seat: int | None) -> Secrets:
    """What the game says that the seat cannot know."""
    secrets: Secrets = required(Toolkit.of(game).secrets, "secrets", game, "A twin")(
        state, tuple(actions), seat
    )
    return secrets


def some_viewer(players: int, rng: Random) -> int | None:
    """A seat, or `None` for a spectator."""
    return pick([None, *range(players)], rng)


def rarity(secrets: Secrets, actions: Sequence[Any]) -> int:
    """How rare the rarest kind of these secrets is, as a rank.

    Hidden cards are common, sealed choices less so, and a divided secret ballot is the rarest.
    """
    for group in secrets.swapped:
        if len(reseated([actions[index] for index in group], 0)) > 1:
            return A_DIVIDED_BALLOT
    return 1 if secrets.moves else 0


def twin_of(match: AnyMatch, seat: int | None, secrets: Secrets, rng: Random) -> Twin | None:
    """A twin that differs in these secrets, and in a move if it can. `None` if none differs.

    If the match has talk, the twin may also differ in whispers that the seat does not hear.
    """
    found = None
    for _ in range(_TRIES):
        *_, twin = twin_steps(match, seat, rng, secrets)
        if twin.step < match.step:
            continue
        if remarks_by_step(match):
            twin = with_other_whispers(twin, match, seat, rng)
        if twin != match:
            found = Twin(twin, seat, secrets)
            if twin.actions != match.actions or not rarity(secrets, match.actions):
                break
    return found


def fewer(secrets: Secrets, rng: Random) -> Secrets:
    """One part of the secrets: the hidden moves, one ballot, or some of the cards of one order."""
    nothing = Secrets(moves_tell=secrets.moves_tell)
    parts = [evolve(nothing, moves=secrets.moves)] if secrets.moves else []
    parts += [evolve(nothing, swapped=[group]) for group in secrets.swapped if len(group) > 1]
    for name, items in secrets.shuffled:
        if len(items) > 1:
            some: Any = rng.sample(items, max(2, len(items) // pick((1, 2, 4), rng)))
            parts.append(evolve(nothing, shuffled=[(name, some)]))
    return pick(parts or [nothing], rng)


def twin_steps(
    match: AnyMatch, seat: int | None, rng: Random, secrets: Secrets | None = None
) -> Iterator[AnyMatch]:
    """Each step of a game, reached by legal play, that differs only in the seat's secrets.

    `secrets` may be a part of those. It stops short if `moves_tell` and a move rules the twin out.
    """
    game, setup, actions = match.game, match.state.setup, list(match.actions)
    secrets = secrets or secrets_of(game, match.state, actions, seat)
    orders = dict(setup.deal)
    renames: dict[str, str] = {}
    for name, items in secrets.shuffled:
        places: dict[Any, Any] = dict(zip(items, shuffled(items, rng), strict=True))
        orders[name] = tuple(places.get(item, item) for item in orders[name])
        renames |= {old: new for old, new in places.items() if isinstance(old, str)}
    for group in secrets.swapped:
        choices = shuffled([actions[index] for index in group], rng)
        for index, choice in zip(group, choices, strict=True):
            actions[index] = evolve(choice, seat=actions[index].seat)

    twin = Match.start(game, setup.players, deal=Deal(orders), rules=setup.rules, pack=setup.pack)
    yield twin
    hidden = set(secrets.moves)
    for index, action in enumerate(actions):
        legal = game.legal_actions(twin.state, action.seat)
        if index in hidden:
            options = [each for each in legal if type(each) is type(action)]
        else:  # The same id can be in two orders, so a renamed action may be nonsense.
            options = [each for each in (_renamed(action, renames), action) if each in legal][:1]
        if not options:
            if secrets.moves_tell:
                return
            raise Broken(
                f"with seat {seat}'s secrets changed, the move at step {index}, {action}, is "
                "illegal: either it gives a secret away, or `secrets` claims too much"
            )
        twin = twin.play(pick(options, rng))
        yield twin


def _renamed(value: Any, renames: Mapping[str, str]) -> Any:
    if type(value) is str:
        return renames.get(value, value)
    if type(value) is tuple:
        return tuple(_renamed(item, renames) for item in value)
    if attrs.has(type(value)):
        fields = attrs.asdict(value, recurse=False)
        return evolve(value, **{key: _renamed(item, renames) for key, item in fields.items()})
    return value
