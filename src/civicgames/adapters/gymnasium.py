"""Any game as a Gymnasium environment, for one learner against bots."""

from collections.abc import Mapping, Sequence
from inspect import iscoroutinefunction
from random import Random
from typing import Any, Final, Literal, SupportsIndex

from civicgames.bots import Bot, HeuristicBot, RandomBot
from civicgames.bots.seating import bot_for_game, check_bots, has_method
from civicgames.catalog.games import GAMES
from civicgames.catalog.lookup import find_game
from civicgames.core.base.chance import pick
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.extras import needs_extra
from civicgames.core.base.text import quoted
from civicgames.core.data.wire import pack_from_data, rules_from_data, to_data
from civicgames.core.deal import check_seed
from civicgames.core.game import Game
from civicgames.core.toolkit.features import VERSION, check_version
from civicgames.core.toolkit.kit import Toolkit, required
from civicgames.core.turns import check_seat
from civicgames.matches.match import Match

with needs_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium.envs.registration import EnvSpec
    from numpy.typing import NDArray

    from civicgames.adapters.choices import check_choice
    from civicgames.adapters.encoding import Encoding
    from civicgames.adapters.episode import RENDER_MODES, Episode, result_info

__all__ = ["Env", "env"]

_ILLEGAL_REWARD: Final = -1.0
"""What a masked id pays when it ends the episode, as in PettingZoo's classic games."""
_NAMED_BOTS: Final[Mapping[str, Bot]] = {"heuristic": HeuristicBot(), "random": RandomBot()}


def env(
    name: Game | str,
    players: int,
    *,
    seat: int = 0,
    opponents: Bot | str | Sequence[Bot | str] | None = None,
    on_illegal: Literal["terminate", "random", "raise"] = "terminate",
    rules: Any = None,
    pack: Any = None,
    reward: Literal["win", "score"] = "win",
    render_mode: Literal["ansi", "html", "human"] | None = None,
    version: Literal[2] = VERSION,
) -> "Env":
    """An environment in which a learner has one seat, and bots have the others.

    Args:
        name: A name in `GAMES`, or any game that has the members that adapters need.
        players: The number of seats.
        seat: The learner's.
        opponents: One bot for all the other seats, or a list with one for each, in seat order.
            By default, `HeuristicBot`. `"heuristic"` and `"random"` name those two bots.
        on_illegal: What becomes of an id that the mask forbids. `"terminate"` ends the episode
            with a reward of -1, and `"random"` makes a random legal move in its place. Both set
            `info["illegal"]`. `"raise"` raises `IllegalAction`.
        rules: The game's `Rules`, or their JSON data, for every episode.
        pack: Its cards, or their JSON data, for every episode.
        reward: What the last step pays. `"win"` is the learner's share of 1, split among the
            winners, and `"score"` is its final score. Every other step pays 0.
        render_mode: `render` draws a spectator's view: `"ansi"` as text and `"html"` as markup.
            `"human"` prints the text after each reset and step.
        version: Pins the layout of the observation, which is 2.

    Raises:
        SetupError: For an argument that does not fit the game.
    """
    check_version(version)
    game = find_game(name)
    rules = rules_from_data(game, rules) if isinstance(rules, dict) else rules
    pack = pack_from_data(game, pack) if isinstance(pack, dict) else pack
    encoding = Encoding(game, players, rules, pack)
    return Env(encoding, seat, opponents, on_illegal, reward, render_mode)


class Env(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    """A game as Gymnasium sees it. Make one with `env`.

    A step is the learner's move, and then the bots' moves until the game waits for the learner
    again. Where it waits for several seats, the learner moves first.

    Attributes:
        seat: The learner's.
        parts: The slice of an observation that each named feature fills.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        encoding: Encoding,
        seat: int,
        opponents: Bot | str | Sequence[Bot | str] | None,
        on_illegal: str,
        reward: str,
        render_mode: str | None,
    ) -> None:
        check_choice("on_illegal", on_illegal, ("terminate", "random", "raise"))
        self._encoding, self._on_illegal, self.render_mode = encoding, on_illegal, render_mode
        self._episode = Episode(encoding, reward, render_mode)
        self.seat = check_seat(seat, encoding.players)
        self._opponents = _by_seat(opponents, encoding, self.seat)
        self._bots: dict[int, Any] = {}
        self._luck: list[Random] = []
        self._legal: list[int] = []
        self._needs_reset = True
        self.parts: Mapping[str, slice] = dict(encoding.parts)
        self.action_space = gymnasium.spaces.Discrete(encoding.size)
        self.observation_space = gymnasium.spaces.Box(0, 1, (encoding.length,), np.float32)
        self.metadata = dict(self.metadata)  # A vector environment writes in it.
        self.spec = _spec(
            encoding,
            seat=self.seat,
            opponents=_with_names(opponents),
            on_illegal=on_illegal,
            reward=reward,
            render_mode=render_mode,
        )

    @property
    def match(self) -> Match[Any, Any, Any]:
        """The episode so far. It holds every secret, so it is for the host and not the learner."""
        return self._episode.match()

    def to_action(self, action_id: SupportsIndex) -> Any:
        """The game's own move for one of the learner's ids."""
        return self._encoding.to_action(action_id, self.seat)

    def to_id(self, action: Any) -> int:
        """The id of one of the game's own moves."""
        return self._encoding.to_id(action)

    def action_masks(self) -> NDArray[np.bool_]:
        """`True` at each id that is legal for the learner, as sb3-contrib asks for it."""
        return self._encoding.mask(self._legal).astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Begin an episode, and let the bots play until it is the learner's turn.

        Args:
            seed: Deals what `new_game` deals with it. It also fixes the bots' luck, and the
                unseeded resets that follow, which draw their deals from `np_random`.
            options: `"deal"` may be a `Deal`, whole or partial. Or `"start"` may be a `Match` to
                play on from, with every card as it lies there. Any other key gets a warning.
        """
        seed = None if seed is None else check_seed(seed)
        self._episode.restart(self._drawn_seed() if seed is None else seed, options)
        super().reset(seed=seed)
        self._needs_reset, self._legal = True, []
        self._luck = [Random(self.np_random.bytes(16)) for _ in range(self._encoding.players)]
        self._bots = {seat: bot_for_game(bot, seat) for seat, bot in self._opponents.items()}
        self._let_bots_play()
        return self._episode.vector(self.seat), self._info(None, illegal=False)

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Make the learner's move, and the bots' replies. No episode is truncated.

        Raises:
            IllegalAction: For anything outside the action space, for a step after the end, and
                under `on_illegal="raise"` for an id that the mask forbids. Nothing changes.
        """
        self._episode.position()
        if self._needs_reset:
            raise IllegalAction(Refusal("game-over", "This episode is over. Call reset()."))
        move, illegal = self.to_action(action), False
        if self._legal:  # There is none if the bots ended the game before the learner's turn.
            illegal = self.to_id(move) not in self._legal
            if illegal and self._on_illegal == "terminate":
                self._needs_reset, self._legal = True, []
                info = self._info(None, illegal)
                return self._episode.vector(self.seat), _ILLEGAL_REWARD, True, False, info
            if illegal and self._on_illegal == "random":
                move = self.to_action(pick(self._legal, self._luck[self.seat]))
            self._episode.play(move)
            self._let_bots_play()
        outcome = self._encoding.game.outcome(self._episode.position())
        over = self._needs_reset = outcome is not None
        reward = self._episode.payoff(outcome)[self.seat] if outcome else 0.0
        return self._episode.vector(self.seat), reward, over, False, self._info(outcome, illegal)

    def render(self) -> Any:
        """Draw what a spectator sees, as `render_mode` says."""
        return self._episode.render(self.render_mode)

    def _drawn_seed(self) -> int:
        """The seed of a deal, from `np_random`. An unused generator gives its own seed."""
        bits = self.np_random.bit_generator
        own = getattr(getattr(bits, "seed_seq", None), "entropy", self.np_random_seed)
        if isinstance(own, int) and own >= 0 and bits.state == np.random.PCG64(own).state:
            return own
        return int.from_bytes(self.np_random.bytes(32))

    def _let_bots_play(self) -> None:
        """Play on to the learner's turn or the end. If a bot fails, the episode is over."""
        game, episode = self._encoding.game, self._episode
        self._needs_reset, self._legal = True, []
        while (waiting := game.to_act(episode.position())) and self.seat not in waiting:
            episode.play(self._choice_of(waiting[0]))
        self._needs_reset = False
        self._legal = self._encoding.legal_ids(episode.position(), self.seat)
        if self.render_mode == "human":
            self.render()

    def _choice_of(self, seat: int) -> Any:
        game, position, bot = self._encoding.game, self._episode.position(), self._bots[seat]
        view, actions = game.view(position, seat, recall=True), game.legal_actions(position, seat)
        # A bot that speaks expects a conversation, although nobody is asked to speak here.
        heard = {"conversation": self.match.conversation(seat)} if has_method(bot, "speak") else {}
        action = bot.choose(game, view, actions, self._luck[seat], **heard)
        if action not in actions:
            raise SetupError(
                f"The bot in seat {seat}, {type(bot).__name__}, chose {quoted(action)}, which is "
                "not one of its legal moves."
            )
        return actions[actions.index(action)]

    def _info(self, outcome: Any, illegal: bool) -> dict[str, Any]:
        mask = self._encoding.mask(self._legal)
        return {"action_mask": mask, "illegal": illegal, **result_info(outcome, self.seat)}


# `gymnasium.make` reads the modes from the entry point, to offer `"ansi_list"` and the like.
env.metadata = Env.metadata  # type: ignore[attr-defined]


def _spec(encoding: Encoding, **options: Any) -> EnvSpec:
    """How to make such an environment again. For a shipped game it is plain data."""
    game = encoding.game
    if game is not GAMES.get(game.NAME):
        return EnvSpec("civicgames", Env, kwargs={"encoding": encoding, **options})  # type: ignore[arg-type]
    table = {
        "name": game.NAME,
        "players": encoding.players,
        "rules": to_data(encoding.rules),
        "pack": None if encoding.pack == game.default_pack() else to_data(encoding.pack),
        "version": VERSION,
    }
    return EnvSpec("civicgames", f"{__name__}:env", kwargs=table | options)


def _with_names(opponents: object) -> object:
    """The opponents, with its name in place of each bot that has one."""
    if isinstance(opponents, list | tuple):
        return list(map(_with_names, opponents))
    return next((name for name, bot in _NAMED_BOTS.items() if bot == opponents), opponents)


def _by_seat(opponents: object, encoding: Encoding, learner: int) -> dict[int, Bot]:
    seats = [seat for seat in range(encoding.players) if seat != learner]
    if opponents is None:
        required(
            Toolkit.of(encoding.game).heuristic,
            "heuristic",
            encoding.game,
            "An environment without `opponents`",
        )
        opponents = HeuristicBot()
    if isinstance(opponents, str) or not isinstance(opponents, Sequence):
        opponents = [opponents] * len(seats)
    bots = check_bots([_named(each) if isinstance(each, str) else each for each in opponents])
    if len(bots) != len(seats):
        raise SetupError(
            f"Give one opponent, or a list of {len(seats)}: one for each seat but the learner's. "
            f"This list has {len(bots)}."
        )
    if any(iscoroutinefunction(getattr(bot, "choose", None)) for bot in bots):
        raise SetupError("An environment cannot wait for a bot whose `choose` is `async def`.")
    return dict(zip(seats, bots, strict=True))


def _named(name: str) -> Bot:
    check_choice("An opponent's name", name, tuple(_NAMED_BOTS))
    return _NAMED_BOTS[name]
