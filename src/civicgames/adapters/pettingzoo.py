"""Any game as a PettingZoo AEC environment."""

from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex

from civicgames.catalog.lookup import find_game
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.extras import needs_extra
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.game import Game
from civicgames.core.toolkit.features import VERSION, check_version
from civicgames.matches.match import Match

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv

    from civicgames.adapters.encoding import Encoding
    from civicgames.adapters.episode import RENDER_MODES, Episode, result_info

__all__ = ["Env", "env"]


def env(
    name: Game | str,
    players: int,
    *,
    rules: Any = None,
    pack: Any = None,
    reward: Literal["win", "score"] = "win",
    render_mode: Literal["ansi", "html", "human"] | None = None,
    version: Literal[2] = VERSION,
) -> "Env":
    """An AEC environment in which the agent `player_<n>` has seat `n`.

    Args:
        name: A name in `GAMES`, or any game that has the members that adapters need.
        players: The number of seats.
        rules: The game's `Rules`, for every episode.
        pack: Its cards, for every episode.
        reward: What the last move pays. `"win"` splits 1 among the winners, and `"score"` gives
            each seat its final score. Every other move pays 0.
        render_mode: `render` draws a spectator's view: `"ansi"` as text and `"html"` as markup.
            `"human"` prints the text after each reset and move.
        version: Pins the layout of the observation, which is 2.

    Raises:
        SetupError: For an argument that does not fit the game.
    """
    check_version(version)
    return Env(Encoding(find_game(name), players, rules, pack), reward, render_mode)


class Env(AECEnv):  # type: ignore[misc]
    """A game as PettingZoo sees it. Make one with `env`.

    Seats that choose at the same time are asked one by one, and see nothing of each other's
    choices until the game reveals them.

    Attributes:
        parts: The slice of `observation["observation"]` that each named feature fills.
    """

    def __init__(self, encoding: Encoding, reward: str, render_mode: str | None) -> None:
        super().__init__()
        self._encoding, self.render_mode = encoding, render_mode
        self._episode = Episode(encoding, reward, render_mode)
        self._offered: Mapping[Any, Any] = {}
        self.metadata = {
            "name": f"civicgames_{encoding.game.NAME}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.parts: Mapping[str, slice] = dict(encoding.parts)
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.agents: list[str] = []
        self.action_spaces = {
            agent: spaces.Discrete(encoding.size) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (encoding.length,), np.float32),
                action_mask=spaces.Box(0, 1, (encoding.size,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(0, 1, (encoding.players * encoding.length,), np.float32)

    @property
    def match(self) -> Match[Any, Any, Any]:
        """The episode so far. It holds every secret, so it is for the host and not for agents."""
        return self._episode.match()

    def to_action(self, action_id: SupportsIndex, agent: str | None = None) -> Any:
        """The game's own move for an id, as made by an agent: by default, the selected one."""
        if agent is None:
            self._episode.position()
            agent = self.agent_selection
        return self._encoding.to_action(action_id, self._seat(agent))

    def to_id(self, action: Any) -> int:
        """The id of one of the game's own moves."""
        return self._encoding.to_id(action)

    def observation_space(self, agent: str) -> spaces.Dict:
        """A flat `observation` of numbers from 0 to 1, and an `action_mask`."""
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """The action ids. Each means the same for every agent, in every episode."""
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Begin an episode.

        Args:
            seed: Deals what `new_game` deals with it, and fixes the unseeded resets that follow.
            options: `"deal"` may be a `Deal`, whole or partial. Or `"start"` may be a `Match` to
                play on from, with every card as it lies there. Any other key gets a warning.
        """
        self._episode.restart(seed, options)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: result_info(None, seat) for agent, seat in self._seats.items()}
        self._skip_agent_selection = None
        self._move_on(self._episode.position())

    def step(self, action: SupportsIndex | None) -> None:
        """Make the selected agent's move. Once the game is over, each agent leaves with `None`.

        Raises:
            IllegalAction: For anything but an id that the mask allows. Nothing changes.
        """
        if not self.agents:
            self._episode.position()  # Before the first reset, this gives the better error.
            raise IllegalAction(Refusal("game-over", "Every agent has left. Call reset()."))
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                message = f"The game is over, so {agent} steps with None, not {quoted(action)}."
                raise IllegalAction(Refusal("game-over", message))
            self._was_dead_step(None)
            return
        # A game checks the very object that it listed faster than an equal one.
        move = self._offered.get(as_int(action)) or self._encoding.to_action(
            action, self._seats[agent]
        )
        self._move_on(self._episode.play(move))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """An agent's recall view as numbers, and its mask: all 0 unless it is the one to move."""
        encoding, position, seat = self._encoding, self._episode.position(), self._seat(agent)
        legal = {}
        if agent == self.agent_selection:
            legal = self._offered = encoding.legal_moves(position, seat)
        return {"observation": self._episode.vector(seat), "action_mask": encoding.mask(legal)}

    def last(self, observe: bool = True) -> Any:
        """The selected agent's observation, reward, termination, truncation and info."""
        if not self.agents:
            self._episode.position()  # Before the first reset, this gives the better error.
            raise SetupError("Every agent has left. Call reset().")
        agent = self.agent_selection
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """The selected agent, again and again, until every agent has left."""
        self._episode.position()
        return super().agent_iter(max_iter)

    def state(self) -> NDArray[np.float32]:
        """Every agent's observation, end to end, for a central critic. It holds their secrets."""
        return np.concatenate([self.observe(each)["observation"] for each in self.possible_agents])

    def render(self) -> str | None:
        """Draw what a spectator sees, as `render_mode` says."""
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        """Do nothing, since the environment holds no resource."""

    def _seat(self, agent: object) -> int:
        if not isinstance(agent, str) or agent not in self._seats:
            agents = self.possible_agents
            raise SetupError(f"The agents are {agents[0]} to {agents[-1]}, not {quoted(agent)}.")
        return self._seats[agent]

    def _move_on(self, position: Any) -> None:
        """Select the first seat that the game is waiting for, or else pay everyone."""
        game = self._encoding.game
        self._offered = {}
        if waiting := game.to_act(position):
            self.agent_selection = self.possible_agents[waiting[0]]
        else:
            outcome = game.outcome(position)
            assert outcome is not None
            paid = self._episode.payoff(outcome)
            for seat, agent in enumerate(self.possible_agents):
                self.rewards[agent] = paid[seat]
                self.terminations[agent] = True
                self.infos[agent] = result_info(outcome, seat)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
