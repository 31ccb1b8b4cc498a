"""What `pyspiel.load_game` returns."""

from collections.abc import Mapping
from typing import Any, Final, SupportsIndex

import pyspiel
from attrs import frozen

from civicgames.adapters.choices import payoff_for
from civicgames.adapters.encoding import Encoding
from civicgames.adapters.openspiel.chance import Chance
from civicgames.adapters.openspiel.observer import observer_for
from civicgames.adapters.openspiel.parameters import Scalar, parameters_of, rules_with
from civicgames.adapters.openspiel.state import Node, State, label
from civicgames.catalog.lookup import portable
from civicgames.core.deal import Deal
from civicgames.core.game import Game as CivicGame
from civicgames.core.toolkit.features import VERSION, check_version
from civicgames.core.toolkit.kit import Toolkit, required

_OURS: Final[Mapping[str, Any]] = {"version": VERSION, "reward": "win"}
"""The adapter's own parameters. A game with an option of the same name keeps it for that."""


@frozen(eq=False)
class Definition:
    """What a name was registered as. Its players and rules are the defaults of the parameters."""

    name: str
    game: CivicGame
    players: int
    rules: Any
    pack: Any
    deal: Deal | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        config = self.players, self.rules, self.pack, self.deal
        return Definition, (self.name, portable(self.game), *config)

    def game_type(self, reward: str = "win") -> Any:
        """OpenSpiel's description of the game."""
        kind = pyspiel.GameType
        return kind(
            short_name=self.name,
            long_name=self.name,
            dynamics=kind.Dynamics.SEQUENTIAL,
            chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kind.Information.IMPERFECT_INFORMATION,
            utility=kind.Utility.CONSTANT_SUM if reward == "win" else kind.Utility.GENERAL_SUM,
            reward_model=kind.RewardModel.TERMINAL,
            min_num_players=self.game.PLAYERS[0],
            max_num_players=self.game.PLAYERS[-1],
            provides_information_state_string=True,
            provides_information_state_tensor=True,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification={
                "players": self.players,
                **_OURS,
                **parameters_of(self.rules),
            },
        )


class Game(pyspiel.Game):  # type: ignore[misc]
    """A game as OpenSpiel sees it. Get one from `pyspiel.load_game`, after `register`."""

    def __init__(self, definition: Definition, parameters: Mapping[str, Any]) -> None:
        rules = rules_with(definition.rules, parameters)
        options = parameters_of(rules)
        version, reward = (
            default if name in options else parameters.get(name, default)
            for name, default in _OURS.items()
        )
        check_version(version)
        self._payoff = payoff_for(reward)
        encoding = Encoding(definition.game, parameters["players"], rules, definition.pack)
        chance = Chance(encoding, definition.deal)
        lowest, highest = (0, 1) if reward == "win" else _score_bounds(encoding)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.size,
            max_chance_outcomes=len(chance.outcomes),
            num_players=encoding.players,
            min_utility=float(lowest),
            max_utility=float(highest),
            utility_sum=1.0 if reward == "win" else None,
            max_game_length=encoding.max_moves,
        )
        super().__init__(definition.game_type(reward), info, dict(parameters))
        self._definition, self._chance, self._encoding = definition, chance, encoding
        self._root = Node(chance, (), chance.first_state(()))

    def __reduce__(self) -> tuple[Any, ...]:
        parameters: dict[str, Scalar] = self.get_parameters()
        return Game, (self._definition, parameters)

    def to_action(self, action_id: SupportsIndex, seat: int) -> Any:
        """The game's own move for an id, as made by a seat."""
        return self._encoding.to_action(action_id, seat)

    def to_id(self, action: Any) -> int:
        """The id of one of the game's own moves."""
        return self._encoding.to_id(action)

    def action_to_string(self, player: int, action: int) -> str:
        """A move or a draw in words."""
        return label(self._chance, player, action)

    def max_chance_nodes_in_history(self) -> int:
        """How many draws make the deal."""
        return self._chance.nodes

    def new_initial_state(self) -> State:
        """The state before the deal."""
        return State(self, self._root, self._payoff)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Any:
        """An observer of a seat's view, or of its public or private part; otherwise `None`."""
        if isinstance(kind, dict):  # From C++, the parameters come first when there is no kind.
            kind, params = None, kind
        return observer_for(self._encoding, kind, params)


def _score_bounds(encoding: Encoding) -> tuple[float, float]:
    bounds = required(
        Toolkit.of(encoding.game).score_bounds, "score_bounds", encoding.game, "reward=score"
    )
    lowest, highest = bounds(encoding.players, encoding.rules, encoding.pack)
    return lowest, highest
