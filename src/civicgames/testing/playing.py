"""How one generated game is dealt and played, from a script."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from attrs import field, frozen

from civicgames.core.base.annotations import fields_of
from civicgames.core.base.cache import cached
from civicgames.core.base.chance import pick
from civicgames.core.cards import BasePack, card_lists
from civicgames.core.deal import Deal
from civicgames.core.game import Game
from civicgames.core.setup import Setup
from civicgames.core.toolkit.kit import Toolkit
from civicgames.testing.players import move_limit
from civicgames.testing.styles import Style, is_yes, some_style


@frozen(kw_only=True)
class Config:
    """A game and the arguments of its `new_game`. `deal` is the part that the user gave."""

    game: Game = field(hash=False)
    players: int
    rules: Any
    pack: Any
    deal: Deal | None

    def new_game(self, seed: int | None) -> Any:
        """The first state. With no seed, what the deal leaves open is unshuffled."""
        return _unshuffled(self) if seed is None else self.dealt(self.deal, seed)

    def dealt(self, deal: Deal | None, seed: int = 0) -> Any:
        """The first state with another deal."""
        return self.game.new_game(
            self.players, seed=seed, deal=deal, rules=self.rules, pack=self.pack
        )


# Shrinking plays thousands of short games in a few configurations, so these are cached.
@cached(size=16)
def _unshuffled(config: Config) -> Any:
    return config.dealt(Deal.unshuffled(config.deal))


@cached(size=16)
def _most_moves(config: Config) -> int:
    return move_limit(config.game, _unshuffled(config))


@frozen(kw_only=True)
class Script:
    """All that decides one generated game, so that it can be played again.

    Attributes:
        shuffle: The seed of the deal, or `None` to leave it unshuffled.
        top: Cards that are dealt first, after any that the configuration's deal gives.
        wanted: Cards that the players try to bring into play.
        seed: The seed of the style and of every move.
        talk: The seed of each exchange of remarks.
    """

    config: Config
    shuffle: int | None
    top: tuple[str, ...]
    wanted: tuple[str, ...]
    seed: int
    talk: tuple[int, ...] = ()

    @property
    def style(self) -> Style:
        """How the seats choose their moves."""
        return some_style(self.config.game, Random(self.seed))


class Frame(NamedTuple):
    """A state, the action that led to it (`None` at first), and the cards that came into play."""

    action: Any
    state: Any
    entered: Collection[str]

    @property
    def kind(self) -> tuple[Any, ...]:
        """A key that is equal for frames that a frontend would treat alike."""
        return self.state.phase, type(self.action), frozenset(map(type, self.state.events))

    @property
    def named(self) -> list[str]:
        """The ids in its action and its events."""
        return _named_by(self.action, self.state)

    @property
    def traits(self) -> tuple[Hashable, ...]:
        """Its phase, and the types of its action and its events."""
        return self.state.phase, type(self.action), *map(type, self.state.events)


def play(script: Script) -> Iterator[Frame]:
    """Every frame of the game, from the deal to the end. Each example is played here."""
    game, style, rng = script.config.game, script.style, Random(script.seed + 1)
    action, state = None, _first_state(script)
    awaited, entering_play = set(script.wanted), Toolkit.of(game).entering_play
    backing = False  # Once an awaited card has been moved, all vote yes until all are in play.
    for _ in range(_most_moves(script.config) + 1):
        entered = tuple(entering_play(state)) if entering_play else _named_by(action, state)
        yield Frame(action, state, entered)
        listed = game.legal_actions(state)
        if not listed:
            return
        awaited.difference_update(entered)
        if awaited and (moving := _move_naming(awaited, listed, rng)):
            action, backing = moving, True
        elif awaited and backing and (yes_votes := [each for each in listed if is_yes(each)]):
            action = pick(yes_votes, rng)
        else:
            action = style.choose(game, state, listed, rng)
        state = game.apply(state, action)


def card_ids(setup: Setup[Any, Any]) -> list[str]:
    """Every card of a game: those of its pack, or with a bare pack those that are dealt."""
    pack = setup.pack
    if isinstance(pack, BasePack):
        return [card for name in card_lists(type(pack)) for card in pack.ids(name)]
    return [item for order in setup.deal.values() for item in order if isinstance(item, str)]


def named(value: Any) -> list[str]:
    """The ids, and any other plain text, in the fields of an action or an event."""
    values = (getattr(value, each.name) for each in fields_of(type(value)))
    return [each for each in values if type(each) is str]


def _first_state(script: Script) -> Any:
    state = script.config.new_game(script.shuffle)
    if not script.top:
        return state
    orders = {}
    for name, order in state.setup.deal.items():
        given = (script.config.deal or {}).get(name, ())
        early = [card for card in script.top if card in order]
        orders[name] = tuple(dict.fromkeys([*given, *early, *order]))
        if len(given) == len(order):  # An order that is no shuffle may repeat an item.
            orders[name] = order
    return script.config.dealt(Deal(orders))


def _named_by(action: Any, state: Any) -> list[str]:
    return [card for each in (action, *state.events) if each is not None for card in named(each)]


def _move_naming(awaited: set[str], listed: Sequence[Any], rng: Random) -> Any:
    """A move that names an awaited card. Games tend to list playing a card before discarding it."""
    moves = [action for action in listed if not awaited.isdisjoint(named(action))]
    if moves and rng.random() < 0.8:
        moves = [action for action in moves if type(action) is type(moves[0])]
    return pick(moves, rng) if moves else None
